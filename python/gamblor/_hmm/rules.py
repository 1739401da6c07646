"""The decoders' rules, as the whole numbers that the binding takes."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from .. import _options, _values
from .._errors import InputError
from . import tensors

Pins: TypeAlias = Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None


class RuleOptions(_options.ResourceOptions, total=False):
    min_stay: Any
    max_moves: int | None
    pin: Pins
    end: Any
    as_given: bool


def _plain(value: Any) -> Any:
    """A tensor as an array, and an array of no axes as its number."""
    value = tensors.to_array(value) if tensors.is_tensor(value) else value
    return value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value


def count(name: str, value: Any) -> int:
    return _values.count(name, _plain(value))


def optional_count(name: str, value: Any) -> int | None:
    return None if value is None else count(name, value)


def stays(name: str, value: Any) -> list[int | None]:
    """One number of steps, or one for each state. None is no limit, and so is infinity as a maximum."""
    value = _plain(value)
    if getattr(value, "ndim", 1) > 1:
        raise _values.wrong(name, value, "one number, or one for each state")
    given = _options.several(value)
    is_one = len(given) == 1 and given[0] is value
    return [_stay(name if is_one else f"{name}[{state}]", steps) for state, steps in enumerate(given)]


def _stay(name: str, steps: Any) -> int | None:
    if steps is None or (name.startswith("max_stay") and isinstance(steps, float | np.floating) and steps == math.inf):
        return None
    steps = int(steps) if isinstance(steps, str) and steps.strip().isdecimal() else steps
    if not _values.is_whole(steps) or steps < 0:
        raise _values.wrong(name, steps, "a whole number of steps, at least 1")
    return min(int(steps), _values.LARGEST_COUNT)


def pins(given: Pins) -> list[tuple[int, int]]:
    """Each pin's step and state."""
    if given is None:
        return []
    pairs = [_options.several(pin) for pin in (given.items() if hasattr(given, "items") else _options.several(given))]
    if any(len(pair) != 2 for pair in pairs):
        raise _values.wrong("pin", given, "a mapping of steps to states")
    return [(count("pin", step), count("pin", state)) for step, state in pairs]


def end(given: Any) -> list[int] | None:
    """The states that a sequence may end in, or None for all."""
    if given is None or (isinstance(given, str) and given == "any"):
        return None
    states = _options.several(_plain(given))
    if any(isinstance(state, float | np.floating) for state in states):
        raise InputError(
            "`end` takes the numbers of the states that a path may end in, not floats: "
            "to score each last state, give `log_final` to `viterbi_log` or `Decoder`"
        )
    return [count("end", state) for state in states]
