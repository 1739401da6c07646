"""The keywords of `dispatch`, spelt as the keys of a site file. The library checks their values."""

import os
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _frames, _native, _options, _read, _rewards, _values
from ._options import ResourceOptions, SeriesOptions
from ._values import Time

Settings: TypeAlias = list[tuple[str, object]]

#: The kind and the line of help of each key, from the library's table.
KEYS = {name: (kind, help_line) for name, kind, help_line in _native.Dispatch.site_keys()}


class DispatchOptions(ResourceOptions, SeriesOptions, total=False):
    fee: Any
    tax: str | None
    sell: Any
    demand: Any
    solar: Any
    import_limit: str | None
    export_limit: str | None
    curtail: bool | None
    exact: bool | None
    from_: Time | None
    at: Time | None
    to: Time | None
    until: Time | None

    capacity: str | None
    power: str | None
    charge_power: str | None
    discharge_power: str | None
    efficiency: str | None
    charge_efficiency: str | None
    discharge_efficiency: str | None
    min_level: str | None
    max_level: str | None
    initial: str | None
    final: str | None
    final_value: str | None
    wear: str | None
    no_grid_charging: bool | None
    no_export: bool | None

    unit: str | None
    rows: str | None


def of_site(options: Mapping[str, Any], allowed: _native.Resources) -> Settings:
    """The keys of the site and of its battery. One that is repeated comes once for each value."""
    settings: Settings = []
    for keyword, value in options.items():
        key = _key(keyword)
        kind, _ = KEYS.get(key, ("", ""))
        if keyword in ResourceOptions.__annotations__:
            continue
        if kind == "Fees":
            settings += [(key, _series(keyword, fee, allowed)) for fee in (value if type(value) is list else [value])]
        elif kind in ("Prices", "Powers"):
            settings.append((key, _series(keyword, value, allowed)))
        elif kind == "Flag":
            settings.append((key, str(_values.flag(keyword, value)).lower()))
        elif isinstance(value, list | tuple | set):
            settings += [(key, _plain(keyword, each)) for each in value]
        else:
            settings.append((key, _plain(keyword, value)))
    return settings


def of_loads(loads: Iterable[Mapping[str, Any]]) -> list[Settings]:
    """The keys of each load."""
    each_load = [loads] if isinstance(loads, str | Mapping) else list(loads)
    if isinstance(loads, Mapping) or not all(isinstance(load, Mapping) for load in each_load):
        raise _values.wrong("loads", loads, "a list of dictionaries, each with a `name`")
    return [
        [(_key(keyword), _load_value(keyword, value)) for keyword, value in load.items() if value is not None]
        for load in each_load
    ]


def _key(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def _load_value(keyword: str, value: Any) -> object:
    option = _options.RULE_OPTIONS.get(keyword.replace("-", "_"))
    if option is not None:
        spelt = _options.spellings(option, value)
        return spelt if option.repeats else spelt[0]
    return [str(span) for span in _options.several(value)] if keyword == "hours" else _plain(keyword, value)


def _plain(keyword: str, value: Any) -> str:
    if keyword in ("tz", "file_tz"):
        return _values.zone(value)
    if keyword == "every":
        return _values.span(keyword, value)
    return os.fspath(value) if isinstance(value, os.PathLike) else _values.label(value)


def _series(keyword: str, value: Any, allowed: _native.Resources) -> object:
    """Text, a dictionary of a file's options, or a table with the unit that is stated beside it."""
    has_unit = isinstance(value, tuple) and len(value) == 2 and isinstance(value[1], str)
    values, unit = value if has_unit else (value, None)
    if _values.is_path(values):
        return os.fspath(values) if unit is None else {"file": os.fspath(values), "unit": unit}
    if _values.is_number(values):
        return f"{values}{unit or ''}"
    if isinstance(values, Mapping):
        spelt = {name: [_plain(name, each) for each in _options.several(given)] for name, given in values.items()}
        return {_key(name): texts[0] if len(texts) == 1 else texts for name, texts in spelt.items()}
    return _table(keyword, values, allowed), unit


def _table(keyword: str, values: Any, allowed: _native.Resources) -> _native.Table:
    if isinstance(values, _read.Table):
        return values._table
    if _values.is_a(values, "pandas", "Series") and (table := _regular_table(values)) is not None:
        return table
    labelled = _frames.take_apart(values)
    if labelled.steps is None and labelled.columns is None:
        raise _values.wrong(keyword, values, "a pandas Series with times for its index, a path, or a constant")
    return _rewards.from_memory(labelled, {}, allowed).table


def _regular_table(series: Any) -> _native.Table | None:
    """A series of numbers at even steps of at most an hour leaves the reader nothing to decide, so it is spared."""
    index = series.index
    if not _values.is_a(index, "pandas", "DatetimeIndex") or len(index) < 2 or series.dtype != np.float64:
        return None
    times = (index if index.tz is None else index.tz_convert(None)).to_numpy().astype("M8[us]").view(np.int64)
    steps = np.diff(times)
    zone = None if index.tz is None else _values.zone_name(index.tz)
    is_regular = 0 < steps[0] <= 3_600_000_000 and bool((steps == steps[0]).all())
    if not is_regular or (zone is None and index.tz is not None):
        return None
    return _native.Dispatch.table(times, series.to_numpy(), zone, str(series.name))


def describe(function: Callable[..., object]) -> None:
    """Puts a line on each key where a function's docstring says `{keys}`."""
    lines = []
    for key, (_, help_line) in KEYS.items():
        keyword = "from_" if key == "from" else key.replace("-", "_")
        if keyword in DispatchOptions.__annotations__:
            lines += textwrap.wrap(f"{keyword}: {help_line}.", 110, subsequent_indent="    ")
    if function.__doc__:
        function.__doc__ = re.sub(
            r"( *)\{keys\}", lambda mark: textwrap.indent("\n".join(lines), mark[1]), function.__doc__
        )
