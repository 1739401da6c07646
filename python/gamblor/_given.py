"""A plan that is to be checked, from the forms that it takes in Python."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _errors, _labels, _native, _options, _values
from ._errors import InputError
from ._plan import Plan
from ._rewards import Rewards

#: Each step's place, or None in transit; and each window's first and last step, or else whether each step is played.
_Given: TypeAlias = tuple[list[int | str | None], list[tuple[int, int]] | _values.Array]


def score(problem: _native.Problem, plan: Any, rewards: Rewards) -> _native.Plan:
    if isinstance(plan, Mapping):
        plan = _as_json(plan)
    if not _values.is_path(plan):
        route, when = _route_and_windows(plan, rewards)
        return (
            problem.check_playing(route, when.tolist()) if isinstance(when, np.ndarray) else problem.check(route, when)
        )
    text = plan if isinstance(plan, str) and (plan.lstrip().startswith("{") or "\n" in plan) else None
    if text is None:
        rewards.files = [*rewards.files, os.path.abspath(plan)]
    scored, notes = problem.check_saved(text, plan if text is None else "", not rewards.is_named)
    _errors.warn(notes)
    return scored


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


def _route_and_windows(plan: Any, rewards: Rewards) -> _Given:
    if isinstance(plan, Plan):
        # By name where both sides have names, so that the order of the columns does not matter.
        names = plan._names if rewards.is_named else None
        return [None if at < 0 else names[at] if names else at for at in plan.route.tolist()], plan.windows
    if _values.is_a(plan, "pandas", "DataFrame") or _values.is_a(plan, "polars", "DataFrame"):
        return _from_frame(plan, rewards)
    if not isinstance(plan, tuple | list) or len(plan) != 2 or np.isscalar(plan[0]):
        raise _values.wrong("plan", plan, "a Plan, a pair (route, windows), a frame, or a saved plan")

    def place(at: Any) -> int | str | None:
        """Integers are positions here, as in `Plan.route`."""
        if _values.is_missing(at) or (_values.is_whole(at) and at == -1):
            return None
        return _values.count("plan", at) if _values.is_whole(at) else _find(at, rewards)

    route = [place(at) for at in _options.several(plan[0])]
    windows: list[Any] = list(plan[1]) if np.iterable(plan[1]) else [None]
    if windows and all(isinstance(flag, bool | np.bool_) for flag in windows):
        if len(windows) != len(route):
            raise InputError(
                f"`plan` has {len(route)} steps in its route, but says of {len(windows)} whether they play"
            )
        return route, np.array(windows)
    if any(len(_options.several(window)) != 2 for window in windows):
        raise _values.wrong("plan", plan[1], "windows as pairs (first, last), or True or False for each step")
    return route, [(_values.count("plan", first), _values.count("plan", last)) for first, last in windows]


def _from_frame(frame: Any, rewards: Rewards) -> _Given:
    columns = set(frame.columns)
    if "place" not in columns or not columns & {"window", "playing"}:
        raise InputError('`plan` as a frame needs the column "place", and "window" or "playing"')
    order = _order_of_rows(frame, rewards)

    def column(name: str) -> list[Any]:
        cells = frame[name].to_list()
        return [cells[row] for row in order]

    route = [None if _values.is_missing(at) else _find(at, rewards) for at in column("place")]
    marks: list[Any] = []
    if "window" in columns:
        marks = [None if _values.is_missing(window) else window for window in column("window")]
    if "playing" in columns:
        playing = [not _values.is_missing(flag) and _values.flag("plan", flag) for flag in column("playing")]
        if "window" not in columns:
            return route, np.array(playing)
        if wrong := [step for step, flag in enumerate(playing) if flag != (marks[step] is not None)]:
            raise InputError(f'`plan`: "playing" and "window" disagree on step {wrong[0]}; drop one of those columns')
    return route, _runs(marks)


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
