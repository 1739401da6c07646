"""The sequences of one call: from each form that users have them in, and back to that form for the results."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .._errors import InputError, ShapeError
from .._values import Array
from . import arrays, rules
from .labels import StateLabels
from .model import Model


@dataclass(frozen=True)
class Observations:
    """A table of scores, and where its sequences lie. The binding reads these fields by name."""

    table: arrays.Table
    #: The shape in which the scores were given; for a ragged list, that of its sequences end to end.
    shape: tuple[int, ...]
    lengths: Array | None = None
    #: The number of sequences, if each has the same number of rows.
    padded: int | None = None
    is_ragged: bool = False
    transition_index: Array | None = None
    pins: list[tuple[int, int]] = field(default_factory=list)
    end: list[int] | None = None
    require_paths: bool = False

    @classmethod
    def of_array(cls, name: str, scores: Any, lengths: ArrayLike | None = None) -> Self:
        """From steps × columns, or batch × steps × columns."""
        array = arrays.unread(name, scores)
        shape = tuple(array.shape)
        if len(shape) not in (2, 3):
            raise ShapeError(f"`{name}` must be steps × columns, or a batch of those, but has shape {shape}")
        if lengths is not None:
            lengths = arrays.indexes(arrays.whole("lengths", arrays.vector("lengths", lengths)))
        return cls(arrays.table(array), shape, lengths, padded=shape[0] if len(shape) == 3 else None)

    @classmethod
    def of_ragged(cls, name: str, sequences: list[Array]) -> Self:
        """From a list of steps × columns. A sequence of no steps may be an empty list."""
        columns = next(sequence.shape[-1] for sequence in sequences if sequence.ndim == 2)
        for at, sequence in enumerate(sequences):
            if sequence.shape[1:] != (columns,) and sequence.shape != (0,):
                raise ShapeError(f"`{name}[{at}]` has shape {sequence.shape}, but must be steps × {columns} columns")
        table = np.concatenate([arrays.doubles(sequence).reshape(len(sequence), columns) for sequence in sequences])
        return cls(table, table.shape, np.array([len(sequence) for sequence in sequences], np.uintp), is_ragged=True)

    @property
    def is_batch(self) -> bool:
        return self.padded is not None or self.lengths is not None

    @property
    def rows(self) -> int:
        return self.shape[-2] * (1 if self.padded is None else self.padded)

    def with_rules(self, transition_index: Any, pin: rules.Pins, end: Any) -> Self:
        index = None if transition_index is None else arrays.indexes(self.flat("transition_index", transition_index, 1))
        return replace(self, transition_index=index, pins=rules.pins(pin), end=rules.end(end))

    def flat(self, name: str, given: Any, steps_less: int = 0) -> Array:
        """Whole numbers for each step, end to end. With `steps_less`, each sequence has so many fewer."""
        if not self.is_ragged:
            return _whole_of_shape(name, given, (*self.shape[:-2], max(self.shape[-2] - steps_less, 0))).ravel()
        assert self.lengths is not None
        if not hasattr(given, "__len__") or len(given) != len(self.lengths):
            raise ShapeError(f"`{name}` must be a list with an item for each of the {len(self.lengths)} sequences")
        shapes = [(max(steps - steps_less, 0),) for steps in self.lengths.tolist()]
        return np.concatenate([_whole_of_shape(f"{name}[{at}]", given[at], shape) for at, shape in enumerate(shapes)])

    def by_sequence(self, scores: Array) -> Any:
        """One number for a lone sequence, and an array for a batch."""
        return scores if self.is_batch else scores.item()

    def by_step(self, values: Array, axis: int = 0) -> Any:
        """Results whose `axis` is the table's rows, in the form in which the sequences were given."""
        if self.is_ragged:
            assert self.lengths is not None
            return np.split(values, np.cumsum(self.lengths[:-1], dtype=np.int64), axis)
        return values.reshape(*values.shape[:axis], *self.shape[:-1], *values.shape[axis + 1 :])

    def as_steps(self, rows: list[int]) -> Any:
        """Some of the table's rows, in order, as a pin would name them. With a batch axis each sequence has its own."""
        found = np.array(rows, np.int64)
        if self.is_ragged:
            assert self.lengths is not None
            firsts = np.cumsum(self.lengths, dtype=np.int64) - self.lengths.astype(np.int64)
        elif self.padded is not None:
            firsts = np.arange(self.padded) * self.shape[1]
        else:
            return found
        parts = np.split(found, np.searchsorted(found, firsts[1:]))
        return [part - first for part, first in zip(parts, firsts, strict=False)]


def _whole_of_shape(name: str, given: Any, shape: tuple[int, ...]) -> Array:
    array = arrays.whole(name, given, None)
    if array.shape != shape:
        raise ShapeError(f"`{name}` has shape {array.shape}, but for this `log_prob` it must have shape {shape}")
    return array


def observed(model: Model, log_prob: Any, lengths: ArrayLike | None = None, first_step: int = 0) -> Observations:
    """`log_prob` as a model reads it. In a stream, it begins on `first_step`."""
    # With `emission`, the columns are not the states.
    labels = StateLabels(model.labels if model.emission is None else None)
    if not isinstance(log_prob, list | tuple):
        log_prob = labels.aligned("log_prob", log_prob, -1)
    elif log_prob and not isinstance(log_prob[0], list | tuple | np.ndarray):
        log_prob = [labels.aligned("log_prob", part, -1) for part in log_prob]
    if arrays.is_ragged(log_prob):
        parts = [arrays.in_memory(f"log_prob[{at}]", part) for at, part in enumerate(log_prob)]
        if any(part.ndim == 2 for part in parts):
            if lengths is not None:
                raise InputError("`log_prob` is a ragged list of sequences, so it takes no `lengths`")
            return Observations.of_ragged("log_prob", parts)
        log_prob = _padded_rows(model, parts, first_step)
    elif model.stack is not None and model.stack.candidates and model.emission is None:
        log_prob = arrays.unread("log_prob", log_prob)
        if len(log_prob.shape) == 2 and log_prob.shape[1] < model.states:
            log_prob = _padded_rows(model, list(np.asarray(log_prob)), first_step)
    return Observations.of_array("log_prob", log_prob, lengths)


def _padded_rows(model: Model, rows: list[Array], first_step: int) -> Array:
    """A map matcher's rows have a score for each candidate of their fix. The other states are impossible."""
    if model.stack is None or model.emission is not None or any(row.ndim != 1 for row in rows):
        raise ShapeError("`log_prob` must have rows of equal length")
    candidates = (model.stack.candidates or [])[first_step:]
    for at, row in enumerate(rows):
        wanted = candidates[at] if at < len(candidates) else model.states
        if len(row) > wanted or (len(row) < wanted and at < len(candidates)):
            raise ShapeError(f"`log_prob[{at}]` has {len(row)} scores, but the matrices give that step {wanted} states")
    return arrays.padded([arrays.doubles(row) for row in rows], (model.states,), -np.inf)
