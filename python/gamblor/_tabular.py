"""The columns of a pandas or a polars frame, as the reader asks for them. It decides what each is for."""

import datetime
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from . import _cells, _labels, _native, _values
from ._values import Array

#: The reader is shown about this many cells to decide by, in at least 8 rows and at most 1,000.
_HEAD_CELLS = 2**12


class Columns(ABC):
    """An index that labels the rows counts as the first column."""

    frame: Any
    names: list[Any]
    levels = 0

    def head(self) -> list[list[str]]:
        rows = self._rows(min(1000, max(8, _HEAD_CELLS // len(self.names))))
        # Durations are times where they come first, and are otherwise no more than remarks.
        for row in rows:
            row[0] = datetime.datetime(1970, 1, 1) + row[0] if isinstance(row[0], datetime.timedelta) else row[0]
        header = ["" if name is None else _labels.name(name) for name in self.names]
        return [header, *([_labels.spelt(cell) for cell in row] for row in rows)]

    def column(self, at: int) -> _labels.Column:
        return _labels.column(self.labels(at))

    def rewards(self, columns: list[int]) -> _native.Table | None:
        cells = self.cells(columns)
        return None if cells is None else _cells.table(cells)

    @abstractmethod
    def _rows(self, count: int) -> list[list[Any]]: ...

    @abstractmethod
    def labels(self, at: int) -> Any:
        """A column as a pandas index or a polars series."""

    @abstractmethod
    def cells(self, columns: list[int]) -> Array | None:
        """Some columns as steps × places, if they hold numbers."""

    @abstractmethod
    def like(self, columns: list[int], cells: Array) -> Any:
        """The frame with other cells in some columns."""


class Pandas(Columns):
    def __init__(self, frame: Any) -> None:
        index = frame.index
        # Rows that are merely numbered, as they still are once some are dropped, have no labels.
        self.frame = frame
        self.levels = int(index.dtype.kind not in "iu" or index.name is not None)
        self.names = [*[index.name] * self.levels, *frame.columns]

    def _rows(self, count: int) -> list[list[Any]]:
        head = self.frame.iloc[:count]
        rows = head.astype(object).to_numpy().tolist()
        return [[label] * self.levels + row for label, row in zip(head.index, rows, strict=True)]

    def labels(self, at: int) -> Any:
        import pandas as pd

        return self.frame.index if at < self.levels else pd.Index(self.frame.iloc[:, at - self.levels])

    def cells(self, columns: list[int]) -> Array | None:
        is_whole = len(columns) == self.frame.shape[1]
        values = self.frame if is_whole else self.frame.iloc[:, [at - self.levels for at in columns]]
        types = set(values.dtypes)
        if len(types) == 1 and isinstance(dtype := types.pop(), np.dtype) and dtype.kind in "biuf":
            return np.asarray(values.to_numpy())
        parts: list[Array] = []
        for _, column in values.items():
            if column.dtype.kind in "biuf":
                plain = getattr(column.dtype, "numpy_dtype", None) or np.asarray(column[:0]).dtype
                mask = column.isna().to_numpy()
                parts.append(np.ma.array(column.to_numpy(plain, na_value=0), mask=mask).shrink_mask())
            elif all(_values.is_number(cell) or _values.is_missing(cell) for cell in column):
                parts.append(np.asarray(column.astype(object)))
            else:
                return None
        return _cells.stacked(parts).T

    def like(self, columns: list[int], cells: Array) -> Any:
        import pandas as pd

        frame = self.frame
        changed = np.array(columns) - self.levels
        result = pd.DataFrame(cells, frame.index, copy=False)
        kept = np.setdiff1d(range(frame.shape[1]), changed)
        whole = pd.concat([result, frame.iloc[:, kept]], axis=1) if len(kept) else result
        return whole.iloc[:, np.argsort([*changed, *kept])].set_axis(frame.columns, axis=1)


class Polars(Columns):
    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.names = frame.columns

    def _rows(self, count: int) -> list[list[Any]]:
        return [list(row) for row in self.frame.head(count).rows()]

    def labels(self, at: int) -> Any:
        return self.frame.to_series(at)

    def cells(self, columns: list[int]) -> Array | None:
        import polars as pl

        parts: list[Array] = []
        for column in map(self.labels, columns):
            if column.dtype.is_decimal() or str(column.dtype).endswith("Int128"):
                parts.append(np.array(column.to_list(), object))
            elif column.dtype.is_numeric() or column.dtype in (pl.Boolean, pl.Null):
                filled = (column if column.dtype.is_numeric() else column.cast(pl.Int8)).fill_null(0)
                parts.append(np.ma.array(filled.to_numpy(), mask=column.is_null().to_numpy()).shrink_mask())
            else:
                return None
        return _cells.stacked(parts).T

    def like(self, columns: list[int], cells: Array) -> Any:
        import polars as pl

        return self.frame.with_columns(pl.Series(self.names[at], new) for at, new in zip(columns, cells.T, strict=True))
