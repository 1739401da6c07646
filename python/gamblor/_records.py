"""A list of dictionaries, such as a service's reply holds, written as the JSON records that the reader knows."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _labels, _values


def are_records(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(item, Mapping) for item in value)


def as_json(value: Any) -> str:
    """Numbers keep their digits, as a `Decimal` has them. Times and other values are spelt as in a frame."""
    if isinstance(value, Mapping):
        members = (f"{json.dumps(_labels.name(key))}:{as_json(member)}" for key, member in value.items())
        return "{" + ",".join(members) + "}"
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim):
        return "[" + ",".join(map(as_json, value)) + "]"
    spelling = _labels.spelt(value)
    # In quotes, `1.250` could be read as 1250.
    is_finite = _values.is_number(value) and spelling[-1:].isdigit() and "/" not in spelling
    return spelling if is_finite else json.dumps(spelling)
