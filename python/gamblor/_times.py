"""Times as the table spells them, in ISO 8601, and as NumPy and pandas hold them."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ._values import Array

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


def from_text(labels: Any) -> tuple[Array | None, str | None]:
    """The times and zone of a frame's labels, if all are ISO 8601 dates that were left as text."""
    if not len(labels) or not all(isinstance(label, str) and _DATE.fullmatch(label) for label in labels):
        return None, None
    try:
        return instants(labels), "UTC" if _OFFSET.search(labels[0]) else None
    except ValueError:
        return None, None


def pandas_index(labels: list[str] | None, are_times: bool, zone: str | None) -> Any:
    import pandas as pd

    if labels is None or not are_times:
        return labels
    try:
        index = pd.DatetimeIndex(instants(labels))
    except ValueError:
        # Times of day, with no date.
        return labels
    return index.tz_localize("UTC").tz_convert(zone or "UTC") if _OFFSET.search(labels[0]) else index


def step_of_each_row(labels: list[str], times: Array, are_instants: bool, are_gathered: bool) -> Array:
    """Where the rows at `times` went when they were sorted, gathered or spaced out; −1 for those left out."""
    begins = instants(labels) if are_instants else _walls_and_offsets(labels)[0]
    order = np.argsort(begins, kind="stable")
    first, end = (np.searchsorted(begins[order], times, side) for side in ("left", "right"))

    # The hour that clocks repeat is two steps with one time on the wall, which its rows take in turn.
    forwards = slice(None, None, 1 if times[0] <= times[-1] else -1)
    rows = np.arange(len(times))[forwards][np.argsort(times[forwards], kind="stable")]
    turn = np.empty(len(times), np.intp)
    turn[rows] = np.arange(len(times)) - np.searchsorted(times[rows], times[rows])
    found = np.minimum(first + turn, end - 1)
    return np.where((end > first) | (are_gathered & (end > 0)), order[found], -1)
