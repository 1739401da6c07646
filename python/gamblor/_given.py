"""A plan that is to be checked, from the forms that it takes in Python."""

from typing import Any

import numpy as np

from . import _options, _values
from ._errors import InputError
from ._plan import Plan
from ._rewards import Rewards


def route_and_windows(plan: Any, rewards: Rewards) -> tuple[list[int | str | None], list[tuple[int, int]]]:
    """Each step's place, or None in transit, and each window's first and last step."""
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
        return _values.count("plan", at) if _values.is_whole(at) else rewards.find("plan", at)

    route = [place(at) for at in _options.several(plan[0])]
    windows: list[Any] = list(plan[1]) if np.iterable(plan[1]) else [None]
    if windows and all(isinstance(flag, bool | np.bool_) for flag in windows):
        if len(windows) != len(route):
            raise InputError(
                f"`plan` has {len(route)} steps in its route, but says of {len(windows)} whether they play"
            )
        return route, _runs([0 if flag else None for flag in windows])
    if any(len(_options.several(window)) != 2 for window in windows):
        raise _values.wrong("plan", plan[1], "windows as pairs (first, last), or True or False for each step")
    return route, [(_values.count("plan", first), _values.count("plan", last)) for first, last in windows]


def _from_frame(frame: Any, rewards: Rewards) -> tuple[list[int | str | None], list[tuple[int, int]]]:
    columns = set(frame.columns)
    if "place" not in columns or not columns & {"window", "playing"}:
        raise InputError('`plan` as a frame needs the column "place", and "window" or "playing"')
    route = [None if _values.is_missing(at) else rewards.find("plan", at) for at in frame["place"].to_list()]
    marks: list[Any] = [0] * len(route)
    if "window" in columns:
        marks = [None if _values.is_missing(window) else window for window in frame["window"].to_list()]
    if "playing" in columns:
        playing = [not _values.is_missing(flag) and _values.flag("plan", flag) for flag in frame["playing"].to_list()]
        if "window" not in columns:
            marks = [0 if flag else None for flag in playing]
        elif wrong := [step for step, flag in enumerate(playing) if flag != (marks[step] is not None)]:
            raise InputError(f'`plan`: "playing" and "window" disagree on step {wrong[0]}; drop one of those columns')
    return route, _runs(marks)


def _runs(marks: list[Any]) -> list[tuple[int, int]]:
    """Each run of equal marks other than None."""
    firsts = [step for step, mark in enumerate(marks) if step == 0 or mark != marks[step - 1]]
    ends = [*firsts[1:], len(marks)]
    return [(first, end - 1) for first, end in zip(firsts, ends, strict=False) if marks[first] is not None]
