"""What a frame's columns are for. Where that is a guess, a note says so."""

import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from . import _errors
from ._errors import InputError
from ._values import Array

#: The commonest of the file reader's words for steps. A counter by any other name is noted by `note_doubtful_places`.
_STEPS = re.compile(
    r"((time.?)?step|(date.?)?time|timestamp|date|minute|hour|day|week|month|quarter|year|period|round|turn|slot)"
    r"([ _](no\.?|number|utc))?( ?[(\[].*)?",
    re.IGNORECASE,
)
#: What pandas and polars call an index that has become a column.
_INDEX = re.compile(r"index|unnamed: \d+|", re.IGNORECASE)
_TOTAL = re.compile(r"(grand.)?total|sum", re.IGNORECASE)
#: `12`, `-1,5e3`, `$1,200.50` and `(7%)`, but not `14.03.2024`.
_NUMBER = re.compile(r"(?!\d\d?\.\d\d?\.\d)\W*\d[\d\s.,']*(e[+-]?\d+)?\W*", re.IGNORECASE)


def is_number(cell: Any) -> bool:
    return isinstance(cell, Real | Decimal | np.bool_) and not isinstance(cell, np.timedelta64)


def _is_for_labels(name: Any) -> bool:
    return bool(_STEPS.fullmatch(str(name).strip()) or _INDEX.fullmatch(str(name).strip()))


def labels_the_steps(name: Any, holds_numbers: bool, cells: Iterable[Any]) -> bool:
    """Whether the first column of a frame with no index stands in for one. `cells` are those that may be text."""
    if _is_for_labels(name) or holds_numbers:
        return _is_for_labels(name)
    for cell in cells:
        if _NUMBER.fullmatch(cell) if isinstance(cell, str) else is_number(cell) and cell == cell:
            raise InputError(
                f'the column "{name}" is not numeric, but holds {cell!r}: '
                f'convert it to numbers if it is a place, or name it "step" if it labels the steps'
            )
    return True


def order_of_rows(name: Any, labels: Array) -> Array | None:
    """The order that a column of labels other than times gives the rows, if not their own."""
    note, order = f'the column "{name}" is taken to label the steps, not as a place', None
    if labels.dtype.kind in "iuf" and len(labels) > 1:
        falls = np.flatnonzero(~(labels[1:] > labels[:-1]))
        # Weekdays, hours and months start again, as in 22, 23, 0, 1.
        turns = len(falls) == 1 and labels[falls[0]] >= 6 and labels[falls[0] + 1] <= 1 and labels[-1] < labels[0]
        rising = np.unique(labels[labels == labels])
        if len(falls) and (turns or len(rising) < len(labels) or _INDEX.fullmatch(str(name))):
            note += "; it does not rise throughout, and the rows are left in their order"
        else:
            if len(falls):
                note, order = f"{note}; the rows are sorted by it", np.argsort(labels)
            if not np.allclose(strides := np.diff(rising), strides[0]):
                at = strides.argmax()
                note += f"; it skips from {rising[at]} to {rising[at + 1]}, which are taken for neighbours"
    _errors.warn([note])
    return order


def note_doubtful_places(names: list[Any], first: Any) -> None:
    """Notes the places that look like labels or totals. `first` is the first column, if the steps have no labels."""
    doubtful = [name for name in names if isinstance(name, str) and (_is_for_labels(name) or _TOTAL.fullmatch(name))]
    if first is not None and isinstance(first.name, str) and _counts(first.head(1000).to_numpy()):
        doubtful.insert(0, first.name)
    if len(names) > 1:
        _errors.warn(f'the column "{name}" is taken for a place; if it is not one, drop it' for name in doubtful)


def _counts(cells: Array) -> bool:
    """Whether three or more integers rise evenly."""
    return cells.dtype.kind in "iu" and len(cells) > 2 and cells[1] > cells[0] and not np.diff(cells, 2).any()
