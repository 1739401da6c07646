"""Noticing that the caller has changed rewards that were not copied, so that no answer mixes old numbers with new."""

import numpy as np

from . import _native
from ._errors import InputError
from ._values import Array


class Fingerprints:
    """Remembers a hash of each block of the rewards, as it was when first seen."""

    def __init__(self) -> None:
        self._first_seen: dict[int, int] = {}

    def require_unchanged(self, cells: Array, block: int = 0) -> None:
        """`cells` must be in C order."""
        fingerprint = _native.fingerprint(cells.reshape(-1).view(np.uint8))
        if self._first_seen.setdefault(block, fingerprint) != fingerprint:
            raise InputError("the rewards have changed since this plan was made: plan on a copy of them")
