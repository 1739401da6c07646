"""Series that are given as pandas, polars or xarray objects, turned into tables for the library to align."""

from collections.abc import Mapping
from typing import Any

from . import _native, _options, _read, _records, _rewards, _values
from ._errors import InputError


def with_tables(options: Mapping[str, Any], allowed: _native.Resources) -> dict[str, Any]:
    """The options, with a table in place of each series that is held in memory."""

    def converted(keyword: str, value: Any) -> Any:
        return table(keyword, value, options, allowed) if is_in_memory(value) else value

    result = dict(options)
    for keyword, value in options.items():
        option = _options.RULE_OPTIONS.get(keyword)
        if option is not None and option.kind == "Series":
            is_several = option.repeats and isinstance(value, list | tuple) and not _records.are_records(value)
            result[keyword] = [converted(keyword, each) for each in value] if is_several else converted(keyword, value)
    return result


def is_in_memory(value: object) -> bool:
    """Whether it holds numbers together with their times."""
    return (
        isinstance(value, _read.Table)
        or _records.are_records(value)
        or _values.is_a(value, "pandas", "Series", "DataFrame")
        or _values.is_a(value, "polars", "DataFrame", "LazyFrame")
        or _values.is_a(value, "xarray", "DataArray")
    )


def table(keyword: str, series: Any, options: Mapping[str, Any], allowed: _native.Resources) -> _native.Table:
    """A series as a table. Of the call's options only `tz` applies to it."""
    zone = {"tz": options["tz"]} if "tz" in options and not isinstance(series, _read.Table) else {}
    try:
        return _rewards.settle(series, zone, allowed).table
    except InputError as error:
        raise InputError(f"`{keyword}`: {error}") from error
