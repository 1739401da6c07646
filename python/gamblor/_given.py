"""A plan that is to be checked, from the forms that it takes in Python."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _errors, _labels, _native, _options, _values
from ._errors import InputError
from ._plan import Plan
from ._rewards import Rewards


class _Given(NamedTuple):
    #: Each step's place, or None in transit.
    route: list[int | str | None]
    #: Each window's first and last step, or else whether each step is played.
    when: list[tuple[int, int]] | _values.Array
    #: For how much of each step it plays, if it says.
    shares: list[float] | None = None


def score(problem: _native.Problem, plan: Any, rewards: Rewards) -> _native.Plan:
    if isinstance(plan, Mapping):
        plan = _as_json(plan)
    if _values.is_path(plan):
        text, path = (None, plan) if is_file(plan) else (str(plan), "")
        scored, notes = problem.check_saved(text, path, not rewards.is_named)
        _errors.warn(notes)
        return scored
    route, when, shares = _take_apart(plan, rewards)
    if isinstance(when, np.ndarray):
        return problem.check_playing(route, when.tolist(), shares)
    return problem.check(route, when, shares)


def is_file(plan: Any) -> bool:
    """Whether it is the path of a saved plan, and not the text of one."""
    is_text = isinstance(plan, str) and (plan.lstrip().startswith("{") or "\n" in plan)
    return _values.is_path(plan) and not is_text


def _as_json(plan: Mapping[Any, Any]) -> str:
    if "route" not in plan:
        raise InputError('`plan` as a dictionary is a saved plan, which has a "route"; give columns as a frame')
    try:
        return json.dumps(plan, default=lambda cell: cell.tolist() if hasattr(cell, "tolist") else str(cell))
    except (TypeError, ValueError) as error:
        raise InputError(f"`plan` as a dictionary is a saved plan, which must be fit for JSON: {error}") from None


def _find(place: Any, rewards: Rewards) -> int | str:
    if not rewards.is_named and isinstance(place, str) and place.strip().isdecimal():
        raise InputError(f'`plan`: an array has no place named "{place}"; give positions from 0, as integers')
    return rewards.find("plan", place)


def _take_apart(plan: Any, rewards: Rewards) -> _Given:
    if isinstance(plan, Plan):
        # By name where both sides have names, so that the order of the columns does not matter.
        names = plan._names if rewards.is_named else None
        route = [None if at < 0 else names[at] if names else at for at in plan.route.tolist()]
        return _Given(route, plan.windows, plan.share.tolist())
    if _values.is_a(plan, "pandas", "DataFrame") or _values.is_a(plan, "polars", "DataFrame"):
        return _from_frame(plan, rewards)
    if not isinstance(plan, tuple | list) or len(plan) not in (2, 3) or np.isscalar(plan[0]):
        raise _values.wrong("plan", plan, "a Plan, a pair (route, windows), a frame, or a saved plan")
    route = [_place(at, rewards) for at in _options.several(plan[0])]
    shares = _shares(_options.several(plan[2]), len(route)) if len(plan) == 3 else None
    return _Given(route, _when(plan[1], len(route)), shares)


def _place(at: Any, rewards: Rewards) -> int | str | None:
    """Integers are positions here, as in `Plan.route`."""
    if _values.is_missing(at) or (_values.is_whole(at) and at == -1):
        return None
    return _values.count("plan", at) if _values.is_whole(at) else _find(at, rewards)


def _when(given: Any, steps: int) -> list[tuple[int, int]] | _values.Array:
    windows: list[Any] = list(given) if np.iterable(given) else [None]
    if windows and all(isinstance(flag, bool | np.bool_) for flag in windows):
        if len(windows) != steps:
            raise InputError(f"`plan` has {steps} steps in its route, but says of {len(windows)} whether they play")
        return np.array(windows)
    if any(len(_options.several(window)) != 2 for window in windows):
        raise _values.wrong("plan", given, "windows as pairs (first, last), or True or False for each step")
    return [(_values.count("plan", first), _values.count("plan", last)) for first, last in windows]


def _shares(cells: list[Any], steps: int) -> list[float]:
    """An empty cell becomes 0, which on a played step states no share."""
    if len(cells) != steps:
        raise InputError(f"`plan` has {steps} steps in its route, but shares for {len(cells)}")
    for cell in cells:
        if not (_values.is_missing(cell) or _values.is_number(cell)):
            raise _values.wrong("plan", cell, "shares as numbers from 0 to 1")
    return [0.0 if _values.is_missing(cell) else float(cell) for cell in cells]


def _from_frame(frame: Any, rewards: Rewards) -> _Given:
    columns = set(frame.columns)
    if "place" not in columns or not columns & {"window", "playing"}:
        raise InputError('`plan` as a frame needs the column "place", and "window" or "playing"')
    order = _order_of_rows(frame, rewards)

    def column(name: str) -> list[Any]:
        cells = frame[name].to_list()
        return [cells[row] for row in order]

    route = [None if _values.is_missing(at) else _find(at, rewards) for at in column("place")]
    shares = _shares(column("share"), len(route)) if "share" in columns else None
    marks: list[Any] = []
    if "window" in columns:
        marks = [None if _values.is_missing(window) else window for window in column("window")]
    if "playing" in columns:
        playing = [not _values.is_missing(flag) and _values.flag("plan", flag) for flag in column("playing")]
        if "window" not in columns:
            return _Given(route, np.array(playing), shares)
        if wrong := [step for step, flag in enumerate(playing) if flag != (marks[step] is not None)]:
            raise InputError(f'`plan`: "playing" and "window" disagree on step {wrong[0]}; drop one of those columns')
    return _Given(route, _runs(marks), shares)


def _order_of_rows(frame: Any, rewards: Rewards) -> list[int]:
    """The rows of a plan's frame in the order of their steps: by "step", or else by their labels."""
    rows = list(range(len(frame)))
    if "step" in frame.columns:
        steps = [_values.count("plan", step) for step in frame["step"].to_list()]
        # The command counts steps from 1, and its places are names even where they look like positions.
        has_names = rewards.has_whole_labels or not any(map(_values.is_whole, frame["place"].to_list()))
        if sorted(steps) != rows and not (has_names and sorted(steps) == [row + 1 for row in rows]):
            raise InputError('`plan`: "step" must have each step once, from 0; give a saved plan by its path')
        return sorted(rows, key=steps.__getitem__)

    keys = list(frame["time"] if "time" in frame.columns else getattr(frame, "index", rows))
    if keys == rows or len(set(keys)) < len(keys):
        return rows
    labels = list(rewards.table.labels() or []) if rewards.steps is None else list(rewards.steps)
    if len(labels) == len(keys) and set(labels) == set(keys):
        row_of = dict(zip(keys, rows, strict=True))
        return [row_of[label] for label in labels]
    found = keys if all(map(_values.is_whole, keys)) else rewards.table.steps([_labels.spelt(key) for key in keys])
    return rows if found is None else list(np.argsort(found))


def _runs(marks: list[Any]) -> list[tuple[int, int]]:
    """Each run of equal marks other than None."""
    firsts = [step for step, mark in enumerate(marks) if step == 0 or mark != marks[step - 1]]
    ends = [*firsts[1:], len(marks)]
    return [(first, end - 1) for first, end in zip(firsts, ends, strict=False) if marks[first] is not None]
