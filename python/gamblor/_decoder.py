"""What librosa's and hmmlearn's conventions share: checked arrays, and the decoding of one sequence."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _cells, _native, _options, _values
from ._errors import InputError
from ._values import Array


def real(name: str, value: ArrayLike, shape: tuple[int, ...] | None = None) -> Array:
    """The argument as an array of real numbers, of the given shape, with at least one number."""
    value = _cells.array_like(value, f"`{name}`")
    if np.ma.is_masked(value):
        raise InputError(f"`{name}` has masked cells, which mean nothing to a decoder: fill them")
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise InputError(f"`{name}` must hold real numbers, not {array.dtype}")
    if shape is not None and array.shape != shape:
        raise InputError(f"`{name}` has shape {array.shape}, but for {shape[0]} states it must have shape {shape}")
    if array.size == 0:
        raise InputError(f"`{name}` is empty: its shape is {array.shape}")
    return array


def refuse(name: str, array: Array, is_right: Array, wanted: str) -> InputError:
    """The error for the first cell that is not right."""
    at = np.unravel_index(np.argmin(is_right), array.shape)
    found = "NaN" if np.isnan(array[at]) else array[at]
    return InputError(f"`{name}[{', '.join(map(str, at))}]` is {found}, but must be {wanted}")


def rules(options: Mapping[str, Any]) -> _native.Rules:
    return _options.rules(options, _state)


def _state(option: str, state: Any) -> int | str:
    return "any" if isinstance(state, str) and state == "any" else _values.count(option, state)


def build(log_transition: Array, at: Array | None, log_init: Array, resources: _native.Resources) -> _native.Decoder:
    """From the whole matrix, or from its possible entries and their flat positions."""
    transition, init = (np.require(logs, np.float64, ["C", "A"]).ravel() for logs in (log_transition, log_init))
    return _native.Decoder(transition, None if at is None else at.astype(np.int64, copy=False), init, resources)


def decode(decoder: _native.Decoder, logs: Array, rules: _native.Rules) -> tuple[float, Array]:
    """The best path through logarithms of steps × states, in any layout, and the logarithm of its probability."""
    logs = logs if logs.dtype.kind == "f" else logs.astype(np.float64)
    logp, states = decoder.decode(_cells.table(logs).with_places(None), rules)
    return logp, states.view(np.int32)
