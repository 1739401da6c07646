"""The options that the planning calls and the decoders take, and the rules that they make."""

import datetime
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from decimal import Decimal
from functools import partial
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

from . import _native, _values
from ._errors import InputError

Amount: TypeAlias = float | Decimal | str
Span: TypeAlias = int | str | datetime.timedelta | np.timedelta64
Limit: TypeAlias = Span | tuple[Span | None, Span | None]
#: Checks the value of an option that means a place, and gives its position or its name.
FindPlace: TypeAlias = Callable[[str, Any], int | str]


class ResourceOptions(TypedDict, total=False):
    threads: int | None
    memory: int | str | None
    progress: bool


class DecoderOptions(ResourceOptions, total=False):
    min_stay: Span | None
    max_moves: int | None
    pin: Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None
    end: Any


class TimeOptions(TypedDict, total=False):
    gaps: Literal["closed", "join", "hold"] | None
    tz: str | datetime.tzinfo | None


class ReadOptions(TimeOptions, total=False):
    places_in: Literal["rows", "columns", "none"] | None
    time: str | None
    place: str | None
    value: str | None
    sheet: str | Iterable[str] | None
    join: bool
    rows: str | tuple[int | None, int | None] | None
    na: str | float | Iterable[str | float] | None
    labels: Literal["start", "end"] | None
    file_tz: str | datetime.tzinfo | None
    only: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    keep: str | Iterable[str] | None
    from_: str | datetime.date | np.datetime64 | None
    at: str | datetime.date | np.datetime64 | None
    to: str | datetime.date | np.datetime64 | None
    until: str | datetime.date | np.datetime64 | None
    hours: str | None
    missing: Literal["closed", "zero"] | None
    repeats: Literal["sum", "mean", "min", "max", "count"] | None
    every: str | datetime.timedelta | np.timedelta64 | None
    encoding: str | None
    decimal: Literal["point", "comma"] | None
    date_order: Literal["dmy", "mdy"] | None


class BatchOptions(DecoderOptions, TimeOptions, total=False):
    edges: Any
    grid: tuple[int, int] | None
    line: bool
    complete: bool
    diagonals: bool
    directed: bool | None
    unknown_places: Literal["error", "drop", "pass"] | None
    start: Any
    length: Limit | None
    quota: Limit | None
    windows: Limit | None
    rest: Limit | None
    profile: str | Iterable[Amount] | None
    prefer: Literal["early", "late"] | None
    per: Span | None
    short: Literal["error", "skip"] | None
    power: str | None
    energy: str | None
    unit: Literal["Wh", "kWh", "MWh"] | None
    running: Span | None
    rested: Span | None
    window_cost: Amount | None
    step_cost: Amount | None
    move_cost: Amount | None
    edge_cost: Amount | None
    hops: int | None
    minimize: bool


class PlanOptions(BatchOptions, ReadOptions, total=False):
    alternatives: int | None


def _per(option: str, value: Any) -> str:
    """A timedelta of one day is the calendar's day, as `"1d"` is."""
    span = _values.span(option, value)
    return "day" if span == "86400s" and not isinstance(value, str) else span


def _rest(option: str, value: Any) -> str:
    """Unlike other limits, its least of 0 differs from none."""
    limit = _values.limit(option, value)
    return f"0{limit}" if isinstance(value, tuple | list) and value[0] == 0 else limit


def _profile(option: str, value: Any) -> str:
    if isinstance(value, Mapping | Set):
        raise _values.wrong(option, value, "weights or powers in their order")
    return ",".join(str(_values.number(option, weight)) for weight in several(value))


def _measure(example: str, option: str, value: Any) -> str:
    if not isinstance(value, str):
        raise _values.wrong(option, value, f'a string with its unit, such as "{example}"')
    return value


def _word(words: tuple[str, str], option: str, value: Any) -> str:
    if not isinstance(value, str) or value not in words:
        raise _values.wrong(option, value, '"{}" or "{}"'.format(*words))
    return value


_RULES: dict[str, Callable[[str, Any], object]] = {
    **dict.fromkeys(["length", "quota", "windows"], _values.limit),
    **dict.fromkeys(["min_stay", "running", "rested"], _values.span),
    **dict.fromkeys(["step_cost", "window_cost", "move_cost", "edge_cost"], _values.number),
    **dict.fromkeys(["hops", "max_moves", "alternatives"], _values.count),
    "minimize": _values.flag,
    "per": _per,
    "rest": _rest,
    "profile": _profile,
    "prefer": partial(_word, ("early", "late")),
    "short": partial(_word, ("error", "skip")),
    "power": partial(_measure, "7kW"),
    "energy": partial(_measure, "30kWh"),
    "unit": partial(_measure, "kWh"),
}


def stated(options: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The options that are not None. An unknown one is a TypeError, as for any function."""
    for option in options:
        if option not in known:
            import difflib

            hints = [f"; did you mean `{near}`?" for near in difflib.get_close_matches(option, known, 1)]
            raise TypeError(f"`{option}` is not an option of this call{''.join(hints)}")
    given = {option: value for option, value in options.items() if value is not None}
    # An option may be read more than once.
    return {option: list(value) if isinstance(value, Iterator) else value for option, value in given.items()}


def several(value: Any) -> list[Any]:
    """The values of an option that takes one or many."""
    if isinstance(value, np.ndarray):
        return list(value.ravel())
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def pins(options: Mapping[str, Any]) -> Iterator[tuple[int | str, Any]]:
    """Each pin's step, as a position or a label, and its place as it was given."""
    given = options.get("pin", ())
    for pin in given.items() if hasattr(given, "items") else several(given):
        if len(pair := several(pin)) != 2:
            raise _values.wrong("pin", given, "a mapping of steps to places")
        step, place = pair
        is_label = (
            isinstance(step, str | np.datetime64) or _values.is_time(step) or _values.is_a(step, "pandas", "Period")
        )
        yield _values.label(step) if is_label else _values.count("pin", step), place


def rules(options: Mapping[str, Any], find: FindPlace) -> _native.Rules:
    settings = [(option, _RULES[option](option, value)) for option, value in options.items() if option in _RULES]
    for option in sorted(options.keys() & {"start", "end"}):
        if not (places := several(options[option])):
            raise InputError(f"`{option}` names no place")
        settings += [(option, find(option, place)) for place in places]
    if "pin" in options:
        settings += [("pin", (step, find("pin", place))) for step, place in pins(options)]
    return _native.Rules(settings)
