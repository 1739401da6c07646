"""Labels of any type, in the two that the reader takes: text, and microseconds. What they mean is for it to say."""

import datetime
import re
from typing import Any, TypeAlias

import numpy as np

from . import _errors, _native, _values
from ._errors import InputError
from ._values import Array

#: Text; or times, with their offsets from UTC and the name of their zone if they have those.
Column: TypeAlias = list[str] | tuple[Array, Array | None, str | None]

_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_EPOCH = np.datetime64(0, "us")


def name(label: Any) -> str:
    if isinstance(label, tuple):
        return f"({', '.join(map(name, label))})"
    return str(int(label)) if _values.is_whole(label) else _values.label(label)


def spelt(cell: Any) -> str:
    """A cell as a file would hold it."""
    if type(cell) in (int, float, str):
        return str(cell) if cell == cell else ""
    if _values.is_missing(cell):
        return ""
    if isinstance(cell, bool | np.bool_):
        return str(int(cell))
    return name(cell.to_timestamp() if _values.is_a(cell, "pandas", "Period") else cell)


def times(labels: Any) -> tuple[Array | None, Array | None, str | None]:
    """An index or a polars series as `datetime64`, if that is its type: in UTC, with offsets, if it has a zone."""
    if _values.is_a(labels, "polars", "Series"):
        if not labels.dtype.is_temporal() or str(labels.dtype) == "Time":
            return None, None, None
        zone = getattr(labels.dtype, "time_zone", None)
        instants = labels.to_numpy()
        walls = labels.dt.replace_time_zone(None).to_numpy() if zone else None
    else:
        labels = labels.to_timestamp() if _values.is_a(labels, "pandas", "PeriodIndex") else labels
        labels = _without_arrow(labels)
        if labels.dtype.kind not in "Mm":
            return None, None, None
        tz = getattr(labels, "tz", None)
        zone = _values.zone_name(tz) if tz else None
        instants = labels.tz_convert(None).to_numpy() if tz else labels.to_numpy()
        walls = labels.tz_localize(None).to_numpy() if tz else None
    instants = (_EPOCH + instants if instants.dtype.kind == "m" else instants).astype("M8[us]")
    return instants, None if walls is None else walls.astype("M8[us]") - instants, zone


def _without_arrow(index: Any) -> Any:
    """An index of times that Arrow holds, as one of pandas' own. Only that tells its zone."""
    if index.dtype.kind != "M" or not _values.is_a(index.dtype, "pandas", "ArrowDtype"):
        return index
    import pandas as pd

    return pd.DatetimeIndex(index)


def column(labels: Any) -> Column:
    instants, offsets, zone = times(labels)
    if instants is None:
        return [spelt(label) for label in labels]
    if len(labels) and isinstance(labels[0], datetime.timedelta):
        _errors.warn(["the steps are labelled by durations, which are taken as times since 1970-01-01"])
    return instants.view(np.int64), None if offsets is None else offsets.view(np.int64), zone


class Calendar:
    """The dates of a climate model, whose years may have 365 or 360 days. The reader knows only our calendar, so it
    is given the same spans of time from a day of ours, and its labels are counted back.
    """

    def __init__(self, index: Any) -> None:
        self.first = index[0].replace(hour=0, minute=0, second=0, microsecond=0)
        self.ours = np.datetime64(f"{self.first.year:04}-{self.first.month:02}", "us") + np.timedelta64(
            self.first.day - 1, "D"
        )
        self.times: Array = self.ours + np.array([time - self.first for time in index], "m8[us]")

    def to_ours(self, label: str) -> str:
        def date(found: re.Match[str]) -> str:
            try:
                theirs = self.first.replace(year=int(found[1]), month=int(found[2]), day=int(found[3]))
            except ValueError:
                raise InputError(f"{found[0]} is no date of the {self.first.calendar} calendar") from None
            return str((self.ours + np.timedelta64(theirs - self.first)).astype("M8[D]"))

        return _DATE.sub(date, label)

    def relabelled(self, table: _native.Table) -> _native.Table:
        """The table under its own dates, which are still times if our calendar has them all."""

        def date(found: re.Match[str]) -> str:
            return str((self.first + (np.datetime64(found[0], "us") - self.ours).item()).isoformat()[:10])

        labels = [_DATE.sub(date, label) for label in table.labels() or []]
        try:
            return table.with_times(np.array(labels, "M8[us]").view(np.int64))
        except ValueError:
            return table.with_labels(labels)
