"""Rewards as arrays of every type and layout, and as storage that is read in blocks."""

import io
import tracemalloc
from decimal import Decimal

import dask.array as da
import h5py
import numpy as np
import pytest
import zarr

import gamblor
from gamblor import _cells

CELLS = np.random.default_rng(0).integers(0, 100, (60, 12))
RULES = {"line": True, "move_cost": 7, "step_cost": 70}


@pytest.fixture(params=["one block", "many blocks"], autouse=True)
def _blocks(request, monkeypatch):
    if request.param == "many blocks":
        monkeypatch.setattr(_cells, "BLOCK_CELLS", 80)


def assert_same_plan(rewards, plain=CELLS):
    ours = gamblor.plan(rewards, **RULES)
    expected = gamblor.plan(plain, **RULES)
    assert (ours.total, ours.windows, ours.route.tolist()) == (
        expected.total,
        expected.windows,
        expected.route.tolist(),
    )
    assert ours.to_frame()["running"].iloc[-1] == expected.total > 0


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdgO", ">i4", ">f8"])
def test_every_numeric_type(dtype):
    assert_same_plan(CELLS.astype(dtype))


def test_every_layout(tmp_path):
    assert_same_plan(CELLS.tolist())
    assert_same_plan(np.asfortranarray(CELLS))
    assert_same_plan(CELLS[::-1, ::-1].copy()[::-1, ::-1])
    assert_same_plan(CELLS.repeat(2, axis=1)[:, ::2])
    assert_same_plan(np.frombuffer(b"x" + CELLS.tobytes(), CELLS.dtype, offset=1).reshape(CELLS.shape))
    assert_same_plan(np.broadcast_to(CELLS[0], CELLS.shape), np.tile(CELLS[0], (60, 1)))
    np.save(tmp_path / "cells.npy", CELLS)
    assert_same_plan(np.load(tmp_path / "cells.npy", mmap_mode="r"))
    assert_same_plan(tmp_path / "cells.npy")


@pytest.mark.parametrize("dtype", "bHiIlLfdO")
def test_masked_cells_are_closed(dtype):
    masked = np.ma.array(CELLS.astype(dtype), mask=CELLS > 90)
    assert_same_plan(masked, np.where(CELLS > 90, np.nan, CELLS))
    assert_same_plan(list(masked), masked)
    assert_same_plan([list(row) for row in masked], masked)


def test_sums_are_exact_however_wide():
    def total(cells):
        return gamblor.plan(cells, line=True, length="all").total

    assert total(np.full((3, 1), 2**31 - 1, np.int32)) == 3 * (2**31 - 1)
    assert total(np.full((3, 1), 2**64 - 1, np.uint64)) == 3 * (2**64 - 1)
    assert total(np.ma.array([[-(2**63), 0]] * 2, mask=[[False, True]] * 2)) == -(2**64)
    assert total(np.ma.array([[-(2**31), 0]], np.int32, mask=[[False, True]])) == -(2**31)
    assert total([[2**63 + 1], [-1]]) == 2**63
    assert total([[10**30], [1]]) == 10**30 + 1
    assert total([[Decimal("0.1")], [Decimal("0.2")]]) == 0.3
    assert total([[0.1], [0.2]]) == 0.1 + 0.2
    assert total([[True], [True]]) == 2
    with pytest.raises(gamblor.InputError, match="128 bits"):
        total([[10**40]])


def test_three_axes_imply_a_grid():
    cube = CELLS.reshape(60, 3, 4)
    assert gamblor.plan(cube).total == gamblor.plan(CELLS, grid=(3, 4)).total < gamblor.plan(cube, diagonals=True).total
    assert gamblor.plan(cube, line=True).total == gamblor.plan(CELLS, line=True).total
    assert gamblor.regret(cube).shape == cube.shape


@pytest.mark.parametrize("dtype", ["i4", "i8", "f8"])
def test_a_native_array_is_not_copied(dtype):
    cells = np.ones((500, 500), dtype)
    tracemalloc.start()
    try:
        assert gamblor.plan(cells, line=True).total == 500
        assert tracemalloc.get_traced_memory()[1] < cells.nbytes / 10
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", [(2, 10**9), (1, 2 * 10**9), (2, 30_000, 30_000)])
def test_what_is_too_large_is_refused_before_any_of_it_is_converted(shape):
    tracemalloc.start()
    try:
        with pytest.raises(gamblor.InputError, match="of memory"):
            gamblor.plan(np.broadcast_to(np.int8(1), shape), line=True, memory="100M")
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_zarr_hdf5_and_dask(tmp_path):
    assert_same_plan(zarr.create_array(tmp_path / "cells.zarr", data=CELLS, chunks=(11, 5)))
    assert_same_plan(da.from_array(CELLS, (9, 5)))
    assert_same_plan(da.ma.masked_greater(da.from_array(CELLS, 9), 90), np.ma.masked_greater(CELLS, 90))
    with h5py.File(tmp_path / "cells.h5", "w") as file:
        assert_same_plan(file.create_dataset("cells", data=CELLS.astype("f4")))


class Slices:
    def __init__(self, shape, give):
        self.shape = shape
        self.give = give
        self.longest = 0

    def __getitem__(self, steps):
        self.longest = max(self.longest, steps.stop - steps.start)
        return self.give(steps)


def test_anything_with_slices_is_read_a_block_at_a_time(monkeypatch):
    monkeypatch.setattr(_cells, "BLOCK_CELLS", 80)
    storage = Slices(CELLS.shape, lambda steps: CELLS[steps].tolist())
    assert_same_plan(storage)
    assert storage.longest == 7


@pytest.mark.parametrize(
    ("later", "error", "message"),
    [
        (lambda _: 1 / 0, ZeroDivisionError, "division"),
        (lambda cells: cells[1:], gamblor.InputError, "has shape"),
        (lambda cells: cells + 0.5, gamblor.InputError, "same type"),
    ],
)
def test_storage_that_fails_midway_is_heard(monkeypatch, later, error, message):
    monkeypatch.setattr(_cells, "BLOCK_CELLS", 80)
    with pytest.raises(error, match=message):
        gamblor.plan(Slices(CELLS.shape, lambda steps: later(CELLS[steps]) if steps.start else CELLS[steps]), **RULES)


@pytest.mark.parametrize(
    ("rewards", "message"),
    [
        (np.zeros((2, 2, 2, 2)), "steps × places"),
        (None, "steps × places"),
        ({"a": [1, 2]}, "DataFrame"),
        (io.StringIO("a\n1"), "path of a file"),
        (np.zeros((0, 3)), "empty"),
        (np.zeros((3, 0)), "empty"),
        ([[1, 2], [3]], "equal length"),
        ([["a", "b"]], "real numbers"),
        (np.zeros((2, 2), complex), "real numbers"),
        (np.zeros((2, 2), "m8[s]"), "real numbers"),
        ([[1, object()]], "a number"),
        ([[1, np.inf]], "inf"),
    ],
)
def test_wrong_rewards_are_named(rewards, message):
    with pytest.raises(gamblor.InputError, match=message):
        gamblor.plan(rewards, line=True)


def test_a_file_that_shrinks_under_a_plan_is_an_error(tmp_path):
    np.save(path := tmp_path / "rewards.npy", np.ones((5000, 4)))
    plan = gamblor.plan(path, line=True)
    np.save(path, np.ones((2, 2)))
    with pytest.raises(gamblor.InputError, match="changed"):
        plan.to_frame()
