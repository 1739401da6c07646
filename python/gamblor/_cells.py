"""Arrays of any type and layout as the binding's tables, with no copy where none is needed."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np

from . import _native, _values
from ._errors import InputError, warn
from ._values import Array

#: Rewards that need fetching or converting are taken about this many cells at a time.
BLOCK_CELLS = 2**18
#: Blocks grow to whole chunks of the storage, so that none is unpacked twice, up to this many cells.
LARGEST_BLOCK = 2**25
#: Rewards are not copied, so this refusal keeps an answer from mixing old numbers with new.
CHANGED = "the rewards have changed since this plan was made: plan on a copy of them"
_READ_IN_PLACE = np.dtype(np.float64), np.dtype(np.int64), np.dtype(np.int32)


def array_like(value: Any, what: str) -> Any:
    """Anything with a shape and slices as it is, and anything else as an array."""
    if _values.is_sparse(value):
        raise InputError(f"{what} must be dense: use `.toarray()` on a sparse matrix")
    if hasattr(value, "shape") and hasattr(value, "__getitem__") and not isinstance(value, np.matrix | memoryview):
        if not all(_values.is_whole(size) for size in value.shape):
            raise InputError(f"{what} must have a known shape, not {value.shape}")
        return value
    try:
        if _holds_masks(value):
            return stacked([np.asanyarray(array_like(part, what)) for part in value])
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{what} must have rows of equal length") from None
    # NumPy makes doubles of Python's integers when some need the 64th bit and others the sign.
    if array.dtype.kind == "f" and np.any(array >= 2**63):
        objects = np.asarray(value, object)
        return objects if all(isinstance(cell, int) for cell in objects.flat) else array
    return array


def _holds_masks(value: Any) -> bool:
    """Whether nested lists hold a masked array, whose mask NumPy would drop."""
    kinds = set(map(type, value)) if isinstance(value, list | tuple) else set()
    if any(issubclass(kind, np.ma.MaskedArray) for kind in kinds):
        return True
    return any(issubclass(kind, list | tuple) for kind in kinds) and any(map(_holds_masks, value))


def stacked(parts: list[Array]) -> Array:
    """The arrays along a new first axis, with their masks and with no integer rounded."""
    dtype = np.result_type(*{part.dtype for part in parts})
    # Signed beside unsigned 64-bit integers would become doubles.
    rounds = dtype.kind == "f" and all(part.dtype.kind != "f" or part is np.ma.masked for part in parts)
    whole: Array = np.ma.stack([part.astype(object if rounds else dtype) for part in parts])
    return whole


def in_place(array: Any) -> Array | None:
    """The array itself, if the planner can read it where it lies."""
    is_in_order = isinstance(array, np.ndarray) and array.flags.c_contiguous and array.flags.aligned
    is_usable = is_in_order and array.dtype in _READ_IN_PLACE and np.ma.getmask(array) is np.ma.nomask
    return np.asarray(array) if is_usable else None


def table(array: Any, step_axes: int = 1) -> _native.Table:
    """The first `step_axes` axes, end to end, are the steps; the others, row by row, are the places."""
    shape = tuple(array.shape)
    steps = math.prod(shape[:step_axes])
    places = math.prod(shape[step_axes:])
    if steps * places == 0:
        raise InputError(f"the rewards are empty: their shape is {shape}")
    if (cells := in_place(array)) is not None:
        return _native.Table.from_array(cells.reshape(steps, places), steps)

    blocks = _Blocks(array, places)
    if blocks.need_exact_numbers():
        return _native.Table.from_rows(blocks.exact_rows())
    if steps * places <= BLOCK_CELLS:
        return _native.Table.from_array(blocks.converted(0), steps, blocks.masked)
    # Even one step may take seconds to convert, so none is until the work is known to fit in memory.
    like = np.broadcast_to(blocks.cell_type(), (math.prod(blocks.first.shape[:step_axes]), places))
    return _native.Table.from_array(like, steps, blocks.masked, blocks.converted)


class _Blocks:
    """Rewards that are fetched, and converted to one of the planner's types, a block of their first axis at a time."""

    def __init__(self, array: Any, places: int) -> None:
        self._array = array
        self._shape = tuple(array.shape)
        self._places = places
        self._size = block_size(array)
        #: A hash of each block, as it was when first seen.
        self._fingerprints: dict[int, int] = {}
        self.first = self._fetch(0)
        # The later blocks of a lazy array may have a mask, even if the first has none.
        may_have_mask = np.ma.getmask(self.first) is not np.ma.nomask or not isinstance(array, np.ndarray)
        self.masked = np.ma.isMaskedArray(self.first) and may_have_mask
        self.cell_type = _cell_type(self.first.dtype, self.masked)

    def _fetch(self, number: int) -> Array:
        first = number * self._size
        end = min(first + self._size, self._shape[0])
        piece = self._array[first:end]
        cells: Array = np.asanyarray(piece.compute() if _values.is_a(piece, "dask.array", "Array") else piece)
        if cells.shape != (end - first, *self._shape[1:]):
            raise InputError(
                f"the rewards' shape is {self._shape}, but their slice {first}:{end} has shape {cells.shape}"
            )
        return cells

    def _all(self) -> Iterator[Array]:
        return map(self._fetch, range(math.ceil(self._shape[0] / self._size)))

    def need_exact_numbers(self) -> bool:
        """Whether the cells are Python's objects, or integers that none of the planner's array types holds."""
        dtype = self.first.dtype
        may_overflow = dtype.kind in "iu" and dtype.itemsize == 8 and (self.masked or dtype.kind == "u")
        return self.cell_type is object or (may_overflow and not all(map(_fits, self._all())))

    def exact_rows(self) -> list[list[float | str]]:
        rows = (row for block in self._all() for row in block.reshape(-1, self._places).tolist())
        return [[_exact(cell) for cell in row] for row in rows]

    def converted(self, number: int) -> Array:
        cells = self._fetch(number) if number else self.first
        if not np.can_cast(cells.dtype, self.first.dtype) or (np.ma.is_masked(cells) and not self.masked):
            raise InputError("every slice of the rewards must be of the same type as the first")
        plain = np.array(cells, self.cell_type, order="C")
        if self.masked:
            closed = np.nan if self.cell_type is np.float64 else np.iinfo(self.cell_type).min
            plain[np.ma.getmaskarray(cells)] = closed
        fingerprint = _native.fingerprint(plain.reshape(-1).view(np.uint8))
        if self._fingerprints.setdefault(number, fingerprint) != fingerprint:
            raise InputError(CHANGED)
        return plain.reshape(-1, self._places)


def block_size(array: Any) -> int:
    """How much of the first axis makes a block."""
    cells = math.prod(array.shape[1:])
    size = math.ceil(BLOCK_CELLS / cells)
    # Zarr and HDF5 give one size for each axis, and Dask the size of each chunk.
    chunks = getattr(array, "chunks", None)
    chunk = int(np.max(chunks[0])) if isinstance(chunks, tuple) and chunks else 1
    return min(math.ceil(size / chunk) * chunk, max(size, LARGEST_BLOCK // cells))


def _cell_type(dtype: np.dtype[Any], masked: bool) -> Any:
    """The narrowest of the planner's types that holds the values, and a mark for closed cells if they need one."""
    if dtype.kind in "biu":
        return np.int32 if np.can_cast(dtype, np.int16 if masked else np.int32) else np.int64
    if dtype.kind in "fO":
        return np.float64 if dtype.kind == "f" else object
    raise InputError(f"the rewards must be real numbers, not {dtype}")


def _fits(cells: Array) -> bool:
    """Whether 64-bit integers fit a signed type whose least value is kept for closed cells."""
    cells = np.ma.filled(cells, 0)
    return int(cells.min()) > -(2**63) and int(cells.max()) < 2**63


def _exact(cell: Any) -> float | str:
    if _values.is_missing(cell):
        return math.nan
    if isinstance(cell, Decimal) and cell.is_infinite():
        return float(cell)
    return int(cell) if isinstance(cell, bool | np.bool_) else _values.number("rewards", cell)


def stored_entries(matrix: Any, name: str, *, is_never_empty: bool = False) -> Any:
    """A sparse matrix by coordinates, each stated once. Stored zeros are kept, as they are free edges, but not those
    of a block or a diagonal, which cannot be told from padding. Diagonals of zeros count only if they are all that
    there is of a matrix that `is_never_empty`.
    """
    if matrix.format == "dia":
        # SciPy drops this format's zeros when converting it, so the positions come from a copy that has none.
        stored = type(matrix)((np.ones(matrix.data.shape, matrix.dtype), matrix.offsets), matrix.shape).tocoo()
        entries = matrix.tocoo()
        if is_never_empty and entries.nnz == 0:
            stored.data[:] = 0
            return stored
        if matrix.dtype != bool:
            for offset in np.setdiff1d(stored.col - stored.row, entries.col - entries.row)[:1]:
                cure = "to keep zeros, store them in a `coo_array`"
                warn([f"diagonal {offset} of `{name}` holds only zeros, which in the DIA format are padding; {cure}"])
        return entries
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    if matrix.format == "bsr" and matrix.blocksize != (1, 1):
        rows.eliminate_zeros()
    return rows.tocoo()
