"""A model's transitions in each of their forms: a dense matrix, a sparse one, and a stack."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from .. import _cells, _native, _values
from .._errors import InputError, ShapeError
from .._values import Array
from . import arrays
from .labels import StateLabels

#: A stack of more numbers than this is read where it lies.
LARGEST_COPY = 2**20


@dataclass(frozen=True)
class Dense:
    #: Doubles, from × to.
    matrix: Array

    @property
    def states(self) -> int:
        return len(self.matrix)

    def native(self) -> Array:
        return self.matrix.ravel()

    def room_for_counts(self) -> Array:
        return np.zeros(self.matrix.shape)

    def shaped_counts(self, counts: Array) -> Any:
        return counts


@dataclass(frozen=True)
class Sparse:
    states: int
    sources: Array
    targets: Array
    scores: Array

    def native(self) -> tuple[Array, Array, Array]:
        return self.sources.astype(np.uintp), self.targets.astype(np.uintp), self.scores

    def room_for_counts(self) -> Array:
        return np.zeros(len(self.scores))

    def shaped_counts(self, counts: Array) -> Any:
        from scipy import sparse

        return sparse.csr_array((counts, (self.sources, self.targets)), (self.states, self.states))


@dataclass(frozen=True)
class Stack:
    #: Matrices × from × to, of any type and in any storage.
    matrices: Any
    are_logarithms: bool
    #: If the matrices were given as a ragged list: how many states each step really has.
    candidates: list[int] | None = None

    @property
    def states(self) -> int:
        """0 for an empty list of matrices."""
        return int(self.matrices.shape[-1])

    def owned(self) -> Self:
        """With a copy of the matrices, unless they are large."""
        if math.prod(self.matrices.shape) > LARGEST_COPY:
            return self
        return replace(self, matrices=arrays.doubles(self.matrices, are_logarithms=self.are_logarithms))

    def native(self) -> _native.ScoreSource | None:
        count = self.matrices.shape[0]
        size = self.states**2
        if count * size == 0:
            return None
        if arrays.lies_in_order(self.matrices, np.float64):
            return _native.ScoreSource.lent(np.asarray(self.matrices).reshape(count, size))

        def read(first: int, end: int) -> Array:
            return arrays.doubles(self.matrices[first:end], are_logarithms=self.are_logarithms).reshape(-1, size)

        return arrays.in_blocks(read, count, size, _cells.block_size(self.matrices))

    def room_for_counts(self) -> Array:
        return np.zeros(self.matrices.shape)

    def shaped_counts(self, counts: Array) -> Any:
        return counts


Transitions: TypeAlias = Dense | Sparse | Stack


def converted(name: str, given: Any, labels: StateLabels, *, are_logarithms: bool) -> Transitions:
    if _values.is_sparse(given):
        return _sparse(name, given)
    if _is_list_of_matrices(given):
        return _from_list(name, given, labels, are_logarithms)
    array = arrays.unread(name, labels.aligned_matrix(name, given))
    shape = tuple(array.shape)
    if len(shape) not in (2, 3) or shape[-1] != shape[-2]:
        raise ShapeError(f"`{name}` has shape {shape}, but must be states × states, or a stack of those")
    if len(shape) == 3:
        return Stack(array, are_logarithms)
    return Dense(arrays.doubles(array, are_logarithms=are_logarithms))


def _sparse(name: str, matrix: Any) -> Sparse:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ShapeError(f"`{name}` has shape {matrix.shape}, but must be states × states, or a dense stack of those")
    if matrix.dtype.kind not in "biuf":
        raise InputError(f"`{name}` must hold real numbers, not {matrix.dtype}")
    entries = _cells.stored_entries(matrix, name, is_never_empty=True)
    return Sparse(matrix.shape[0], entries.row, entries.col, np.array(entries.data, np.float64))


def _is_list_of_matrices(given: Any) -> bool:
    """Whether it is a list that is empty, or whose first item has two axes."""
    if not isinstance(given, list | tuple):
        return False
    if not given or getattr(given[0], "ndim", 0) == 2 or _values.is_a(given[0], "polars", "DataFrame"):
        return True
    return isinstance(given[0], list | tuple) and (not given[0] or np.iterable(given[0][0]))


def _from_list(name: str, given: Any, labels: StateLabels, are_logarithms: bool) -> Stack:
    """A map matcher's matrices need not be square. They are filled out with impossible transitions."""
    if not given:
        return Stack(np.empty((0, 0, 0)), are_logarithms)
    matrices = [arrays.in_memory(f"{name}[{at}]", matrix) for at, matrix in enumerate(given)]
    # A list of no rows is the matrix out of a fix with no candidates.
    matrices = [matrix.reshape(0, 0) if matrix.shape == (0,) else matrix for matrix in matrices]
    for at, matrix in enumerate(matrices):
        if matrix.ndim != 2:
            raise ShapeError(f"`{name}[{at}]` has shape {matrix.shape}, but must be a matrix, from × to")
    states = max(max(matrix.shape) for matrix in matrices)
    if all(matrix.shape == (states, states) for matrix in matrices):
        matrices = [arrays.in_memory(name, labels.aligned_matrix(name, matrix)) for matrix in given]
        candidates = None
    else:
        candidates = _candidates(name, matrices)
    scores = [arrays.doubles(matrix, are_logarithms=are_logarithms) for matrix in matrices]
    return Stack(
        arrays.padded(scores, (states, states), -np.inf if are_logarithms else 0.0), are_logarithms, candidates
    )


def _candidates(name: str, matrices: list[Array]) -> list[int]:
    for at, (before, after) in enumerate(itertools.pairwise(matrices)):
        if len(before) and before.shape[1] != len(after):
            raise ShapeError(
                f"`{name}[{at}]` leads to {before.shape[1]} states, but `{name}[{at + 1}]` leads from {len(after)}"
            )
    return [len(matrix) for matrix in matrices] + [matrices[-1].shape[1]]
