"""librosa's checks on probabilities, and its logarithms of them, in as few passes over memory as may be."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _decoder, _resources, _values
from ._errors import InputError
from ._values import Array

#: Few enough that a block stays in cache from its check to its logarithm.
BLOCK_CELLS = 2**16


def tiny(prob: Array) -> np.floating[Any]:
    """What librosa adds to every probability, so that no logarithm is −∞."""
    return np.finfo(prob.dtype if prob.dtype.kind == "f" else np.float32).tiny


def require_range(name: str, array: Array, most: float = 1) -> Array:
    # NaN fails both comparisons.
    if not (array.min() >= 0 and (most == np.inf or array.max() <= most)):
        raise _decoder.refuse(name, array, (array >= 0) & (array <= most), "a probability, from 0 to 1")
    return array


def require_sums(name: str, array: Array, axis: int) -> Array:
    sums = np.atleast_1d(require_range(name, array, np.inf).sum(axis=axis))
    # The extremes decide, and np.allclose is slow on long arrays.
    if not np.isclose([sums.min(), sums.max()], np.ones(2, sums.dtype)).all() and not np.allclose(sums, 1):
        raise _decoder.refuse(f"{name}.sum(axis={axis})", sums, np.isclose(sums, 1), "1")
    return array


def distribution(name: str, given: ArrayLike | None, states: int) -> Array:
    if given is None:
        return np.full(states, 1 / states)
    return require_sums(name, _decoder.real(name, given, (states,)), axis=0)


def _sum_type(name: str, array: Array, tiny: np.floating[Any]) -> np.dtype[Any]:
    dtype = np.result_type(array, tiny)
    if dtype not in (np.float32, np.float64):
        raise InputError(f"`{name}` is {array.dtype}: convert it to float32 or float64")
    return dtype


def log(name: str, array: Array, tiny: np.floating[Any]) -> Array:
    sums: Array = np.add(array, tiny, dtype=_sum_type(name, array, tiny))
    np.log(sums, out=sums)
    return sums


def log_type(prob: Array, tiny: np.floating[Any], log_marginal: Array | None) -> np.dtype[Any]:
    """The type in which librosa holds the logarithms of `prob`."""
    dtype = _sum_type("prob", prob, tiny)
    return dtype if log_marginal is None else np.promote_types(dtype, log_marginal.dtype)


def log_by_step(
    prob: Array, index: tuple[int, ...], tiny: np.floating[Any], log_marginal: Array | None, threads: int
) -> Array:
    """The logarithms of one sequence, as doubles of steps × states. Without a marginal, it checks their range too."""
    sequence, dtype = prob[index], _sum_type("prob", prob, tiny)
    states, steps = sequence.shape
    logs, size = np.empty((steps, states)), max(BLOCK_CELLS // states, 16)

    def fill(first: int) -> None:
        source, out = sequence[:, first : first + size], logs[first : first + size]
        block = out if dtype == out.dtype else np.empty(out.shape, dtype)
        if states <= 4:
            # NumPy's inner loop runs along a row of the target, and these are too short to pay for entering it.
            for state, row in enumerate(source):
                block[:, state] = row
        else:
            np.copyto(block, source.T)
        if log_marginal is None and not (block.min() >= 0 and block.max() <= 1):
            require_range("prob", prob)
        np.log(np.add(block, tiny, out=block), out=block)
        if log_marginal is not None:
            np.subtract(block, log_marginal, out=out)
        elif block is not out:
            np.copyto(out, block)

    _resources.share(fill, range(0, steps, size), threads)
    return logs


def log_transition(given: ArrayLike, states: int, tiny: np.floating[Any], least: Any) -> tuple[Array, Array | None]:
    """The logarithms of the whole matrix; or, under a `least` probability, of what it allows and where that stands."""
    transition = require_sums("transition", _decoder.real("transition", given, (states, states)), axis=1)
    if least is not None and not _decoder.real("transition_min_prob", least).min() >= 0:
        raise _values.wrong("transition_min_prob", least, "None or a probability")
    if not least or not np.isfinite(threshold := np.float64(np.log(least + tiny))):
        return log("transition", transition, tiny), None

    # librosa compares rounded logarithms. Taking only those that are anywhere near passing saves most of them.
    near = np.flatnonzero(transition >= float(least) / 2 - 2 * float(tiny))
    logs = log("transition", transition.ravel()[near], tiny)
    allowed = logs >= threshold
    at = near[allowed]
    entered = np.zeros(states, bool)
    entered[at % states] = True
    if not entered.all():
        raise InputError(f"`transition_min_prob={least}` leaves no way into state {entered.argmin()}: lower it")
    return logs[allowed], at
