"""Saved plans of arrays. Python counts an array's places from 0; a saved plan, like the command, names them from 1."""

import csv
import json
import re
from typing import Any

from . import _errors
from ._errors import InputError

_PLACE = re.compile(r'(?<="place": ")\d+(?=")')


def named_from_one(saved: str) -> str:
    """The JSON that the binding wrote, with the names that the command gives the same array as a `.npy` file."""
    return _PLACE.sub(lambda place: str(int(place[0]) + 1), saved)


def named_from_zero(saved: str, places: int) -> str:
    """A saved plan, as JSON with the names that the binding gives an array. Its places count as its steps do."""
    plan: Any
    try:
        is_json = saved.lstrip().startswith(("{", "["))
        plan = json.loads(saved) if is_json else list(csv.DictReader(saved.splitlines()))
        route = plan["route"] if isinstance(plan, dict) else plan
        step, names = route[0].get("step"), [str(entry["place"]).strip() for entry in route]
    except (ValueError, LookupError, TypeError, AttributeError, csv.Error):
        raise InputError(
            '`plan`: for an array, a saved plan must be JSON, or CSV with commas, in UTF-8, with a "place" on each step'
        ) from None
    if any(None in entry for entry in route):
        raise InputError("`plan` has a row with more cells than its header")
    # The steps of `to_frame()` count from 0, and so do its places.
    first = 0 if str(step).strip() in ("0", "0.0") else 1
    if first == 0 or step in (None, ""):
        _errors.warn([f'the saved plan has no "step" that counts from 1; its places are taken to count from {first}'])
    for entry, name in zip(route, names, strict=True):
        if name.removeprefix("+").isdecimal():
            if not 0 <= int(name) - first < places:
                raise InputError(f'`plan` has no place "{name}": its places count from {first} to {first + places - 1}')
            entry["place"] = str(int(name) - first)
    return json.dumps(plan)
