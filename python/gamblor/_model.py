"""A model in logarithms, and the sequences that it is to decode, checked against each other."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _cells, _decoder, _native, _options, _values
from ._decoder import Observations
from ._errors import InputError, warn
from ._values import Array

#: A stack of more numbers than this is read where it lies.
LARGEST_COPY = 2**20


@dataclass(frozen=True)
class Model:
    #: A matrix or a stack of them; or the entries of a matrix at the flat positions `at`.
    transition: Any
    at: Array | None
    init: Array
    final: list[float] | None
    emission: list[int] | None
    stays: tuple[list[int], list[int]]
    is_strict: bool

    @classmethod
    def checked(
        cls,
        log_transition: Any,
        log_init: ArrayLike | None,
        log_final: ArrayLike | None,
        emission: ArrayLike | None,
        stays: tuple[Any, Any],
        strict: bool,
    ) -> Self:
        """The numbers in a stack are left to be checked as they are read."""
        transition, at, states = _transition(log_transition)
        init, final = (
            None if logs is None else _decoder.logarithms(name, _decoder.real(name, logs, (states,))).astype(np.float64)
            for name, logs in (("log_init", log_init), ("log_final", log_final))
        )
        if emission is not None:
            emission = _decoder.whole("emission", _decoder.real("emission", emission, (states,)))
        return cls(
            transition,
            at,
            np.zeros(states) if init is None else init,
            None if final is None else final.tolist(),
            None if emission is None else emission.tolist(),
            (_stays("min_stay", stays[0], states, 1), _stays("max_stay", stays[1], states, _values.LARGEST_COUNT)),
            _values.flag("strict", strict),
        )

    @property
    def states(self) -> int:
        return len(self.init)

    @property
    def is_changing(self) -> bool:
        return len(self.transition.shape) == 3

    def kept(self) -> Self:
        """This model with its stack checked, and with arrays of its own unless that is large."""
        if self.is_changing:
            size = _cells.block_size(self.transition)
            for first in range(0, self.transition.shape[0], size):
                _decoder.logarithms("log_transition", np.asarray(self.transition[first : first + size]), (first, 0, 0))
            if math.prod(self.transition.shape) > LARGEST_COPY:
                return self
        return replace(self, transition=np.array(np.asarray(self.transition), np.float64))

    def build(self, resources: _native.Resources) -> _native.Decoder:
        if self.is_changing:
            decoder = _native.Decoder.changing(_decoder.table(self.transition), self.init, resources)
        else:
            decoder = _decoder.build(self.transition, self.at, self.init, resources)
        return decoder.completed(self.final, self.emission, self.stays, self.is_strict)

    def observations(self, logs: Any, lengths: ArrayLike | None, index: ArrayLike | None) -> Observations | None:
        """From logarithms of steps × columns, or of batch × steps × columns. `None` if there are no steps at all."""
        *batch, steps, columns = shape = tuple(logs.shape)
        if self.emission is None and columns != self.states:
            hint = ": transpose it" if steps == self.states else ""
            raise InputError(
                f"`log_prob` has shape {shape}, but `log_transition` is for {self.states} states, "
                f"and each needs a column{hint}"
            )
        if self.emission is not None and max(self.emission) >= columns:
            emission = np.array(self.emission)
            raise _decoder.refuse("emission", emission, emission < columns, f"one of `log_prob`'s {columns} columns")
        if lengths is not None:
            lengths = _lengths(lengths, batch, steps).view(np.uintp)
        if index is not None:
            index, wanted = _decoder.whole("transition_index", index, None), (*batch, max(steps - 1, 0))
            if index.shape != wanted:
                raise InputError(
                    f"`transition_index` has shape {index.shape}, but for a `log_prob` of {shape} it must have {wanted}"
                )
            index = index.ravel().view(np.uintp)
        if 0 in shape:
            return None
        return Observations(_decoder.table(logs, bool(batch)), lengths, steps if batch else None, index)


def _transition(matrix: Any) -> tuple[Any, Array | None, int]:
    is_sparse = _values.is_sparse(matrix)
    matrix = matrix if is_sparse else _decoder.filled("log_transition", _decoder.unread("log_transition", matrix))
    shape = tuple(matrix.shape)
    if len(shape) not in ((2,) if is_sparse else (2, 3)) or shape[-1] != shape[-2]:
        raise InputError(f"`log_transition` has shape {shape}, but must be states × states, or a dense stack of those")
    if not is_sparse:
        return matrix if len(shape) == 3 else _decoder.logarithms("log_transition", np.asarray(matrix)), None, shape[-1]
    if matrix.dtype.kind not in "iuf":
        raise InputError(f"`log_transition` must hold real numbers, not {matrix.dtype}")
    entries = _cells.stored_entries(matrix, "log_transition", is_never_empty=True)
    for wrong in np.flatnonzero(~(entries.data < np.inf))[:1]:
        _decoder.logarithms("log_transition", entries.data[wrong : wrong + 1], (entries.row[wrong], entries.col[wrong]))
    if entries.data.min(initial=0) == -np.inf:
        note = (
            "`log_transition` is sparse and stores -inf, as when it is made from dense logarithms. That drops "
            "each 0, so the transitions of probability 1 are now impossible: pass the dense array, or take the "
            "logarithms of a sparse matrix's `.data`"
        )
        warn([note])
    return entries.data, entries.row.astype(np.int64) * shape[0] + entries.col, shape[0]


def _stays(name: str, value: Any, states: int, default: int) -> list[int]:
    """One number of steps, or one for each state. None is no limit, and so is infinity as a maximum."""
    value = value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
    given = _options.several(value)
    is_one = len(given) == 1 and given[0] is value
    if not is_one and (len(given) != states or getattr(value, "ndim", 1) != 1):
        raise InputError(f"`{name}` must be one number, or one for each of the {states} states, not {len(given)}")
    stays = []
    for state, steps in enumerate(given):
        if steps is None or (name == "max_stay" and isinstance(steps, float | np.floating) and steps == math.inf):
            steps = default
        steps = int(steps) if isinstance(steps, str) and steps.strip().isdecimal() else steps
        if not _values.is_whole(steps) or steps < 1:
            raise _values.wrong(name if is_one else f"{name}[{state}]", steps, "a whole number of steps, at least 1")
        stays.append(min(int(steps), _values.LARGEST_COUNT))
    return stays


def _lengths(given: ArrayLike, batch: list[int], steps: int) -> Array:
    lengths = _decoder.whole("lengths", given)
    if lengths.ndim != 1 or (batch and lengths.shape != tuple(batch)):
        count = f"each of the {batch[0]} sequences" if batch else "each sequence"
        raise InputError(f"`lengths` has shape {lengths.shape}, but must have one number for {count}")
    if lengths.max(initial=0) > steps:
        raise _decoder.refuse("lengths", lengths, lengths <= steps, f"at most the {steps} steps of `log_prob`")
    if not batch and lengths.sum() != steps:
        raise InputError(f"`lengths` must sum to the {steps} steps of `log_prob`, not {lengths.sum()}")
    return lengths
