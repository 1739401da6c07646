"""Times as the table spells them, in ISO 8601, and as NumPy and pandas hold them."""

import datetime
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ._values import Array

_OFFSET = re.compile(r"[T ].*?(Z|([+-])(\d\d):(\d\d)(?::(\d\d))?)$")


def _walls_and_offsets(labels: Iterable[str]) -> tuple[Array, Array]:
    walls = []
    seconds = []
    for label in labels:
        found = _OFFSET.search(label)
        sign, hours, minutes, rest = found.groups("0")[1:] if found else ("+", "0", "0", "0")
        walls.append(label[: found.start(1)] if found else label)
        seconds.append((int(hours) * 3600 + int(minutes) * 60 + int(rest)) * (-1 if sign == "-" else 1))
    return np.array(walls, "M8[us]"), np.array(seconds, "m8[s]")


def instants(labels: Iterable[str]) -> Array:
    """The labels as `datetime64`: in UTC, if they have offsets."""
    return np.asarray(np.subtract(*_walls_and_offsets(labels)))


def are_dates(labels: list[str]) -> bool:
    return all(re.match(r"\d{4}-\d\d-\d\d(T|$)", label) for label in labels)


def has_offset(label: str) -> bool:
    return _OFFSET.search(label) is not None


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
    # Offsets that change follow rules which have no name.
    fixed = datetime.timezone(offsets[0].item()) if np.all(offsets == offsets[0]) else "UTC"
    return pd.DatetimeIndex(times - offsets, tz="UTC").tz_convert(zone or fixed)
