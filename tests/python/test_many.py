"""`plan_many`, at once and through Dask."""

import os
import time
import warnings

import dask.array as da
import networkx as nx
import numpy as np
import pandas as pd
import psutil
import pytest
import xarray as xr
import zarr
from distributed import Client, LocalCluster

import gamblor

rng = np.random.default_rng(0)
PROBLEMS = np.where(rng.random((48, 12, 6)) < 0.35, np.nan, rng.integers(-9, 10, (48, 12, 6)))
RULES = {"line": True, "length": 9, "start": 0, "move_cost": 1}


def assert_same(ours, expected):
    for name in "total", "route", "playing", "legal":
        np.testing.assert_array_equal(getattr(ours, name), getattr(expected, name), strict=True)


@pytest.mark.parametrize("rules", [RULES, {"grid": (2, 3), "windows": 2}, {"edges": [(0, 5, 1, 3)], "length": "all"}])
def test_each_plan_is_the_one_that_plan_gives(rules):
    plans = gamblor.plan_many(PROBLEMS, **rules)
    for index, problem in enumerate(PROBLEMS):
        try:
            with warnings.catch_warnings(action="ignore", category=gamblor.Note):
                one = gamblor.plan(problem, **rules)
            expected = True, one.total, one.route, one.playing
        except gamblor.NoLegalPlan:
            expected = False, np.nan, np.full(12, -1), np.zeros(12, bool)
        np.testing.assert_equal([a[index] for a in (plans.legal, plans.total, plans.route, plans.playing)], expected)


def test_every_kind_of_array():
    expected = gamblor.plan_many(PROBLEMS, **RULES)
    assert 0 < expected.legal.sum() < len(PROBLEMS)
    masked = np.ma.array(np.nan_to_num(PROBLEMS).astype("i2"), mask=np.isnan(PROBLEMS))
    for rewards in np.asfortranarray(PROBLEMS), PROBLEMS.tolist(), zarr.array(PROBLEMS, chunks=(5, 5, 5)), masked:
        assert_same(gamblor.plan_many(rewards, **RULES).compute(), expected)
    for rewards in list(masked), [list(problem) for problem in masked]:
        assert_same(gamblor.plan_many(rewards, **RULES), expected)
    hours = pd.date_range("2024", periods=12, freq="h")
    labelled = xr.DataArray(PROBLEMS, {"time": hours, "site": [*"abcdef"]}, ("member", "time", "site"))
    for rewards in labelled, labelled.transpose(..., "time").chunk(member=7):
        assert_same(gamblor.plan_many(rewards, **RULES | {"length": "9h", "start": "a"}).compute(), expected)
    assert_same(gamblor.plan_many(PROBLEMS.reshape(48, 12, 2, 3)), gamblor.plan_many(PROBLEMS, grid=(2, 3)))


def test_problems_lie_along_the_first_axis_whatever_it_is_called():
    expected = gamblor.plan_many(PROBLEMS, **RULES)
    days = {"date": pd.date_range("2024", periods=48)}
    for dims, coords in (("day", "t", "site"), {}), (("date", "hour", "site"), days):
        assert_same(gamblor.plan_many(xr.DataArray(PROBLEMS, coords, dims), **RULES), expected)
    with pytest.warns(gamblor.Note, match='problems lie along "date"'):
        assert_same(gamblor.plan_many(xr.DataArray(PROBLEMS, days, ("date", "member", "site")), **RULES), expected)


@pytest.mark.parametrize("convert", [np.asarray, da.from_array])
@pytest.mark.parametrize("dtype", ["i4", "i8", "f8"])
def test_gaps_are_closed_as_plan_closes_them(convert, dtype):
    times = {"time": pd.date_range("2024-06-01", periods=4, freq="h").delete(2)}
    gapped = xr.DataArray(convert(np.arange(6, dtype=dtype).reshape(2, 3, 1)), times, ("member", "time", "site"))
    with pytest.warns(gamblor.Note, match="absent"):
        plans = gamblor.plan_many(gapped).compute()
    assert (plans.total.tolist(), plans.playing.tolist()) == ([2, 7], [[0, 0, 0, 1], [1, 1, 0, 0]])
    assert gamblor.plan_many(gapped, gaps="join").compute().total.tolist() == [3, 12]


def test_what_is_no_array_of_problems_is_explained():
    with pytest.raises(gamblor.InputError, match=r"np\.load"):
        gamblor.plan_many("problems.npy")
    with pytest.raises(gamblor.InputError, match="labelled arrays"):
        gamblor.plan_many(PROBLEMS, gaps="join")
    with pytest.warns(gamblor.Note, match="only positions"):
        gamblor.plan_many([pd.DataFrame(problem) for problem in PROBLEMS], **RULES)


def test_no_total_is_rounded():
    large = np.array([[[2**60], [1]]])
    assert gamblor.plan_many(large).total.tolist() == [2**60 + 1]
    with pytest.raises(gamblor.InputError, match="round"):
        gamblor.plan_many(da.from_array(large)).compute()


@pytest.mark.parametrize("convert", [np.asarray, da.from_array])
def test_wrong_input_fails_at_once(convert):
    with pytest.raises(gamblor.InputError, match="problems × steps"):
        gamblor.plan_many(convert(PROBLEMS[0]))
    with pytest.raises(gamblor.InputError, match="empty"):
        gamblor.plan_many(convert(PROBLEMS[:0]))
    with pytest.raises(gamblor.InputError, match="no place 6"):
        gamblor.plan_many(convert(PROBLEMS), line=True, start=6)


def test_dask_is_lazy_with_one_task_a_chunk():
    read = []
    chunks = da.from_array(PROBLEMS, (10, 5, 6)).map_blocks(lambda c: read.append(c) or c, meta=PROBLEMS[:0])
    plans = gamblor.plan_many(chunks, edges=((place, place + 1) for place in range(5)), **RULES | {"line": False})
    assert not read
    assert plans.route.chunks == ((10, 10, 10, 10, 8), (12,))
    assert sum(key[0].startswith("plan_many") for key in plans.total.dask) == 5
    assert_same(plans.compute(), gamblor.plan_many(PROBLEMS, **RULES))


def test_a_cluster_that_loses_a_worker_gives_the_same_plans(tmp_path):
    gate = tmp_path / "gate"

    def held(chunk, block_id=None):
        """Each worker does one chunk, and is then held in mid-task until the gate opens."""
        if (tmp_path / str(os.getpid())).exists():
            (tmp_path / f"{block_id[0]}.held").touch()
            while not gate.exists():
                time.sleep(0.02)
        (tmp_path / str(os.getpid())).touch()
        return chunk

    plans = gamblor.plan_many(da.from_array(PROBLEMS, (4, 12, 6)).map_blocks(held, meta=PROBLEMS[:0]), **RULES)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path / "workers"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        worker = psutil.Process(min(client.run(os.getpid).values()))
        futures = client.compute([plans.total, plans.route, plans.playing, plans.legal])
        try:
            deadline = time.monotonic() + 60
            while len(list(tmp_path.glob("*.held"))) < 2:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            worker.kill()
        finally:
            gate.touch()
        assert_same(gamblor.Plans(*client.gather(futures)), gamblor.plan_many(PROBLEMS, **RULES))


def test_lazy_plans_keep_the_options_that_they_were_given():
    rewards = da.from_array(np.array([[[5, 0], [0, 7]]] * 2), chunks=1)
    edges = [(0, 1)]
    pin = {0: 0}
    graph = nx.DiGraph(edges)
    forms = edges, graph, graph.edges, graph.edges(data="cost")
    lazy = [gamblor.plan_many(rewards, edges=form, pin=pin.items()) for form in forms]
    edges.clear()
    graph.clear_edges()
    pin[0] = 1
    assert [plans.compute().total.tolist() for plans in lazy] == [[12, 12]] * len(forms)
