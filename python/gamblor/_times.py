"""Times as the table spells them, in ISO 8601, and as NumPy and pandas hold them."""

import datetime
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _values
from ._errors import InputError
from ._values import Array

#: The zone of times whose offsets from UTC change, by rules that have no name.
UNNAMED = "unnamed"

_OFFSET = re.compile(r"[T ].*?(Z|([+-])(\d\d):(\d\d)(?::(\d\d))?)$")
_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:[\d:.]+(Z|[+-]\d\d:\d\d)?)?")


def _walls_and_offsets(labels: Iterable[str]) -> tuple[Array, Array]:
    walls, seconds = [], []
    for label in labels:
        found = _OFFSET.search(label)
        sign, hours, minutes, rest = found.groups("0")[1:] if found else ("+", "0", "0", "0")
        walls.append(label[: found.start(1)] if found else label)
        seconds.append((int(hours) * 3600 + int(minutes) * 60 + int(rest)) * (-1 if sign == "-" else 1))
    return np.array(walls, "M8[us]"), np.array(seconds, "m8[s]")


def instants(labels: Iterable[str]) -> Array:
    """The labels as `datetime64`: in UTC, if they have offsets."""
    return np.asarray(np.subtract(*_walls_and_offsets(labels)))


def has_offset(label: str) -> bool:
    return _OFFSET.search(label) is not None


def walls(labels: Iterable[str]) -> Array:
    """The labels as `datetime64`, as their own clocks show them."""
    return _walls_and_offsets(labels)[0]


def zone_of(offsets: Array) -> str:
    """The zone that these offsets from UTC describe."""
    distinct = np.unique(offsets[~np.isnat(offsets)]).astype("m8[s]").tolist()
    return _values.zone(datetime.timezone(distinct[0])) if len(distinct) == 1 else UNNAMED


def from_labels(labels: Any) -> tuple[Array | None, str | None]:
    """The times and zone of a frame's labels, if all are dates and times, as objects or as ISO 8601 text."""
    spelt, given = [], []
    for label in labels:
        spelt.append("NaT" if _values.is_missing(label) else _values.label(label))
        if not _values.is_missing(label) and not _DATE.fullmatch(spelt[-1]):
            return None, None
        given += [has_offset(spelt[-1])] * (spelt[-1] != "NaT")
    if any(given) and not all(given):
        raise InputError("only some of the rewards' times have an offset from UTC: give one to all, or to none")
    try:
        times, offsets = _walls_and_offsets(spelt)
        return (times - offsets, zone_of(offsets) if any(given) else None) if given else (None, None)
    except ValueError:
        return None, None


def pandas_index(labels: list[str] | None, are_times: bool, zone: str | None) -> Any:
    import pandas as pd

    if labels is None or not are_times:
        return labels
    try:
        times, offsets = _walls_and_offsets(labels)
    except ValueError:
        # Times of day, with no date.
        return labels
    if not has_offset(labels[0]):
        return pd.DatetimeIndex(times)
    zone = zone or zone_of(offsets)
    return pd.DatetimeIndex(times - offsets, tz="UTC").tz_convert("UTC" if zone == UNNAMED else zone)


def step_of_each_row(labels: list[str], times: Array, are_instants: bool, until: str | None) -> Array:
    """Where the rows at `times` went when they were sorted, gathered or spaced out; −1 for those left out.

    `until` is when the last step ends, if rows were gathered.
    """
    begins = instants(labels) if are_instants else walls(labels)
    order = np.argsort(begins, kind="stable")
    rising, starts = begins[order], times
    if until is not None:
        is_within = times < begins[-1] + np.diff(instants([labels[-1], until]))
        starts = np.where(is_within, rising[np.maximum(np.searchsorted(rising, times, "right") - 1, 0)], times)
        starts = np.minimum(starts, times)
    first, end = (np.searchsorted(rising, starts, side) for side in ("left", "right"))

    # The hour that clocks repeat is two steps with one time on the wall, which its rows take in turn.
    forwards = slice(None, None, 1 if times[0] <= times[-1] else -1)
    rows = np.arange(len(times))[forwards][np.argsort(times[forwards], kind="stable")]
    turn = np.empty(len(times), np.intp)
    turn[rows] = np.arange(len(times)) - np.searchsorted(times[rows], times[rows])
    found = np.minimum(first + turn, end - 1)
    return np.where(end > first, order[found], -1)
