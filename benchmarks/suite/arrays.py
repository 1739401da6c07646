"""Seeded rewards, and the score of a route over them."""

import math
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import machine

Array = NDArray[Any]

#: Below any total, and far enough from the end of the type that no run of rewards wraps it.
UNREACHED = -(2**30)


def rewards(*shape: int) -> Array:
    """32-bit integers from −99 to 99."""
    return np.random.default_rng(shape).integers(-99, 100, shape, np.int32)


def saved(*shape: int) -> Path:
    """A `.npy` file of such rewards, written unless it is there."""
    path = machine.WORK / f"{'x'.join(map(str, shape))}.npy"
    if not path.exists():
        generator = np.random.default_rng(shape)
        cells = math.prod(shape)
        piece = 2**27
        with path.with_suffix(".part").open("wb") as file:
            np.lib.format.write_array_header_1_0(file, {"descr": "<i4", "fortran_order": False, "shape": shape})
            # Large pieces, as numpy.save writes: a file written in small ones maps at half the speed.
            for done in range(0, cells, piece):
                generator.integers(-99, 100, min(piece, cells - done), np.int32).tofile(file)
            os.fsync(file.fileno())
        path.with_suffix(".part").replace(path)
    return path


def best_window(earned: Array) -> Array:
    """The highest sum of a run of steps, or 0. Steps are the last axis."""
    running = np.cumsum(earned, axis=-1, dtype=np.int64)
    return np.asarray((running - np.minimum.accumulate(np.minimum(running, 0), axis=-1)).max(axis=-1))


def check_on_grid(table: Array, total: Any, route: Array) -> None:
    """Requires routes over `(…, steps, rows, columns)` to leave the first place, keep to edges, and earn `total`."""
    row, column = np.divmod(route, table.shape[-1])
    strides = np.abs(np.diff(row)) + np.abs(np.diff(column))
    machine.require(np.all(route[..., 0] == 0) and strides.max() <= 1, "the route leaves the edges")
    earned = np.take_along_axis(table.reshape(*route.shape, -1), route[..., None], axis=-1)[..., 0]
    machine.require(np.array_equal(best_window(earned), total), "the route does not earn the total")
