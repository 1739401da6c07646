"""The keywords that the calls take, and the rules that they make."""

import datetime
import os
import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np

from . import _native, _values
from ._errors import InputError
from ._rule_keywords import RuleKeywords
from ._values import Span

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


class SeriesOptions(TimeOptions, total=False):
    """The reading options that `dispatch` takes just as `read` does."""

    places_in: Literal["rows", "columns", "none"] | None
    time: str | None
    place: str | None
    value: str | None
    sheet: str | Iterable[str] | None
    na: str | float | Iterable[str | float] | None
    labels: Literal["start", "end"] | None
    file_tz: str | datetime.tzinfo | None
    only: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    keep: str | Iterable[str] | None
    missing: Literal["closed", "zero"] | None
    repeats: Literal["sum", "mean", "min", "max", "count"] | None
    every: str | datetime.timedelta | np.timedelta64 | None
    encoding: str | None
    decimal: Literal["point", "comma"] | None
    date_order: Literal["dmy", "mdy"] | None


class ReadOptions(SeriesOptions, total=False):
    join: bool
    rows: str | tuple[int | None, int | None] | None
    from_: str | datetime.date | np.datetime64 | None
    at: str | datetime.date | np.datetime64 | None
    to: str | datetime.date | np.datetime64 | None
    until: str | datetime.date | np.datetime64 | None
    hours: str | Iterable[str] | None


class BatchOptions(RuleKeywords, ResourceOptions, TimeOptions, total=False):
    edges: Any
    grid: tuple[int, int] | None
    line: bool
    complete: bool
    diagonals: bool
    directed: bool | None
    unknown_places: Literal["error", "drop", "pass"] | None


class PlanOptions(BatchOptions, ReadOptions, total=False):
    pass


class RuleOption(NamedTuple):
    """A row of the library's table of planning options."""

    keyword: str
    kind: str
    #: The words that it takes, or an example of its value.
    words: list[str]
    repeats: bool
    help: str


RULE_OPTIONS = {row[0]: RuleOption(*row) for row in _native.Rules.options()}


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
    settings: list[tuple[str, object]] = []
    for keyword, value in options.items():
        option = RULE_OPTIONS.get(keyword)
        if option is None:
            continue
        if option.kind == "Pin":
            settings += [(keyword, (step, find(keyword, place))) for step, place in pins(options)]
        elif option.kind == "Place":
            if not (places := several(value)):
                raise InputError(f"`{keyword}` names no place")
            settings += [(keyword, find(keyword, place)) for place in places]
        else:
            settings += [(keyword, spelling) for spelling in spellings(option, value)]
    return _native.Rules(settings)


def spellings(option: RuleOption, value: Any) -> list[str | _native.Table]:
    """Each value of an option that names no place, as the command line spells it."""
    return [_spelt(option, each) for each in _values_of(option, value)]


def _values_of(option: RuleOption, value: Any) -> list[Any]:
    """Each value of an option. Two times in a tuple are one interval, not two values."""
    is_pair = option.kind == "Interval" and isinstance(value, tuple) and ".." not in str(value[:1])
    return list(value) if option.repeats and isinstance(value, list | tuple) and not is_pair else [value]


def _spelt(option: RuleOption, value: Any) -> str | _native.Table:
    """One value as the command line spells it. The library checks the rest."""
    keyword = option.keyword
    match option.kind:
        case "Flag":
            return str(_values.flag(keyword, value)).lower()
        case "Count":
            return str(_values.count(keyword, value))
        case "Number":
            return str(_values.number(keyword, value))
        case "Span":
            return _values.span(keyword, value)
        case "Limit":
            return _limit(keyword, value)
        case "Period":
            return _period(keyword, value)
        case "Profile":
            return _profile(keyword, value)
        case "Energy":
            return _energy(keyword, value)
        case "Interval":
            return _interval(keyword, value)
        case "Series":
            return _series(keyword, value)
        case "Word":
            return _text(keyword, value, " or ".join(f'"{word}"' for word in option.words))
        case _:
            return _text(keyword, value, f'a string with its unit, such as "{option.words[0]}"')


def _text(keyword: str, value: Any, wanted: str) -> str:
    if not isinstance(value, str):
        raise _values.wrong(keyword, value, wanted)
    return value


def _limit(keyword: str, value: Any) -> str:
    """For a rest, unlike other limits, a least of 0 differs from none."""
    limit = _values.limit(keyword, value)
    return f"0{limit}" if keyword == "rest" and isinstance(value, tuple | list) and value[0] == 0 else limit


def _period(keyword: str, value: Any) -> str:
    """A timedelta of one day is the calendar's day, as `"1d"` is."""
    span = _values.span(keyword, value)
    return "day" if span == "86400s" and not isinstance(value, str) else span


def _profile(keyword: str, value: Any) -> str:
    if isinstance(value, Mapping | Set):
        raise _values.wrong(keyword, value, "weights or powers in their order")

    def part(each: Any) -> str:
        if isinstance(each, tuple | list) and len(each) == 2:
            return f"{each[0]}:{_values.span(keyword, each[1])}"
        return str(_values.number(keyword, each))

    return ",".join(map(part, several(value)))


def _energy(keyword: str, value: Any) -> str:
    wanted = 'a string with its unit, such as "30kWh", or a pair (least, most)'
    if isinstance(value, tuple | list) and len(value) == 2:
        return "..".join("" if end is None or end == 0 else _text(keyword, end, wanted) for end in value)
    return _text(keyword, value, wanted)


def _interval(keyword: str, value: Any) -> str:
    if isinstance(value, tuple | list) and len(value) == 2:
        return "..".join(map(_values.label, value))
    return _text(keyword, value, 'a string such as "06:30..07:00", or a pair of times')


def _series(keyword: str, value: Any) -> str | _native.Table:
    if isinstance(value, _native.Table):
        return value
    if _values.is_path(value):
        return os.fspath(value)
    if _values.is_number(value):
        return str(_values.number(keyword, value))
    raise _values.wrong(keyword, value, 'a string such as "0.17/kWh", a path, or a pandas Series')


def describe_rules(function: Callable[..., object]) -> None:
    """Puts a line on each planning option where a function's docstring says `{rules}`."""
    lines = []
    for option in RULE_OPTIONS.values():
        text = re.sub(r"--([a-z-]+)", lambda flag: f"`{flag[1].replace('-', '_')}`", option.help)
        words = f" One of {', '.join(map(repr, option.words))}." if option.kind == "Word" else ""
        lines += textwrap.wrap(f"{option.keyword}: {text}.{words}", 110, subsequent_indent="    ")
    if function.__doc__:
        function.__doc__ = re.sub(
            r"( *)\{rules\}", lambda mark: textwrap.indent("\n".join(lines), mark[1]), function.__doc__
        )
