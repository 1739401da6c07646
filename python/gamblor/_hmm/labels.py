"""Arguments that name their states, as pandas, polars and xarray let them, are aligned by those names."""

from typing import Any

import numpy as np

from .. import _values
from .._errors import InputError


class StateLabels:
    """The order of the states, which the first argument that names them sets."""

    def __init__(self, order: list[Any] | None = None) -> None:
        self.order = order

    def aligned(self, name: str, value: Any, *axes: int) -> Any:
        """The argument, with the states along these axes in order."""
        for axis in axes:
            labels = _labels_along(value, axis)
            if labels is None:
                continue
            if self.order is None:
                self.order = labels
            elif (positions := _positions(name, labels, self.order)) is not None:
                value = _taken(value, positions, axis)
        return value

    def aligned_matrix(self, name: str, matrix: Any) -> Any:
        """A matrix from × to, or a stack of them. A polars frame names only its columns, and its rows are the same."""
        if not _values.is_a(matrix, "polars", "DataFrame") or matrix.height != matrix.width:
            return self.aligned(name, matrix, -2, -1)
        aligned = self.aligned(name, matrix, -1)
        return aligned[[matrix.columns.index(label) for label in aligned.columns]]


def _labels_along(value: Any, axis: int) -> list[Any] | None:
    """`axis` counts from the last, which is −1."""
    if isinstance(value, np.ndarray):
        return None
    if _values.is_a(value, "pandas", "DataFrame", "Series"):
        return list(value.axes[axis]) if value.ndim >= -axis else None
    if _values.is_a(value, "polars", "DataFrame"):
        return list(value.columns) if axis == -1 else None
    if _values.is_a(value, "xarray", "DataArray") and value.ndim >= -axis and value.dims[axis] in value.indexes:
        return list(value.indexes[value.dims[axis]])
    return None


def _positions(name: str, labels: list[Any], order: list[Any]) -> list[int] | None:
    """Where each state of `order` is among the labels. None if they are to be taken as they stand."""
    if labels == order or len(labels) != len(order) or set(labels).isdisjoint(order):
        return None
    position_of = {label: position for position, label in enumerate(labels)}
    if len(position_of) == len(labels) and position_of.keys() == set(order):
        return [position_of[label] for label in order]
    # Numbers from 0 are what a frame has when nobody has named anything.
    if list(range(len(order))) in (labels, order):
        return None
    unknown = [label for label in labels if label not in order]
    fault = f"has a state {unknown[0]!r}, which the other arguments lack" if unknown else "names a state twice"
    raise InputError(f"`{name}` {fault}: give all the same labels, or pass an array to go by position")


def _taken(value: Any, positions: list[int], axis: int) -> Any:
    if _values.is_a(value, "polars", "DataFrame"):
        return value[:, positions]
    if _values.is_a(value, "xarray", "DataArray"):
        return value.isel({value.dims[axis]: positions})
    return value.take(positions, axis=value.ndim + axis)
