"""`plan`, `check` and `regret`: three questions about one problem."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Unpack

import numpy as np

from . import _edges, _errors, _given, _native, _options, _rewards, _series, _values
from ._options import PlanOptions
from ._plan import Plan
from ._resources import resources
from ._rewards import Rewards


@contextmanager
def _problem(given: Any, options: Mapping[str, Any]) -> Iterator[tuple[_native.Problem, Rewards]]:
    stated = _options.stated(options, PlanOptions.__annotations__)
    with resources(stated) as allowed:
        rewards = _rewards.settle(given, stated, allowed)
        edges = _edges.settle(stated, rewards, allowed)
        if _values.is_path(file := stated.get("edges")):
            rewards.files = [*rewards.files, os.path.abspath(file)]
        rules = _options.rules(_series.with_tables(stated, allowed), rewards.find)
        rewards.files = [*rewards.files, *map(os.path.abspath, rules.paths)]
        problem = _native.Problem(rewards.table, edges, rules, allowed)
        _errors.warn(problem.notes)
        yield problem, rewards
        if rewards.watched is not None:
            rewards.watched.finish()


def plan(rewards: Any, **options: Unpack[PlanOptions]) -> Plan:
    """The best plan: a route, and the windows in which to play along it.

    >>> best = plan("examples/gamblor.txt")
    >>> best.total, best.windows
    (1745, [(0, 29)])
    >>> plan([[5, 9], [2, 1], [4, 8], [1, 2]], complete=True, minimize=True, quota=2).playing.tolist()
    [False, True, False, True]

    Args:
        rewards: steps × places, or steps × rows × columns for a grid: an array, a pandas or polars frame, an xarray
            `DataArray`, a path, the result of `read`, or anything with a `shape` and slices, which is read a block at
            a time. NaN and masked cells are closed. A C-ordered array of int32, int64 or float64 is not copied.

    Keyword Args:
        edges: tuples `(source, target[, cost[, duration]])`, a frame, a networkx graph, a SciPy sparse matrix of
            costs, or a path. Or instead `grid=(rows, columns)`, `line=True` or `complete=True`.
        directed, diagonals, unknown_places: one-way edges; eight neighbours on a grid; "error", "drop" or "pass".
        {rules}
        threads, memory, progress: by default every core, the memory at hand, and no bar. None changes the result.
        tz, from_, …: for a path, the options of `read`.

    A rule takes a string as the command line spells it. A duration may also be a timedelta; a range is a pair
    `(least, most)`; a repeatable rule takes a list; `pin` takes `{step: place}`; and a series may be a pandas Series.

    Raises:
        InputError: for a wrong shape, type or value, an unknown place, or rules that need more memory than there is.
        NoLegalPlan: if no plan obeys the rules.

    Time is in proportion to steps × edges, and memory to √steps × places, each times what the rules count up to.
    """
    with _problem(rewards, options) as (problem, settled):
        best = problem.plan()
    _errors.warn(best.notes)
    return Plan(best, settled)


_options.describe_rules(plan)


def check(rewards: Any, plan: Any, **options: Unpack[PlanOptions]) -> Plan:
    """The given plan, scored by code that shares nothing with the planner.

    >>> mine = check([[5, 1], [1, 2], [1, 7]], ([1, 1, 1], [(1, 2)]), line=True)
    >>> mine.total, mine.shortfall()
    (9, 5)

    Args:
        rewards: as for `plan`, and so are the options.
        plan: a `Plan`; a pair `(route, windows)`, where the windows are pairs or a flag for each step;
            `(route, windows, share)`; a frame as `to_frame` gives; or a saved plan, as a path, JSON text or its
            dictionary. Without shares, a period that would draw too much energy has its last played step cut short.

    Raises:
        IllegalPlan: with the first rule that it breaks.
        InputError: as for `plan`.

    It reads the rewards along the route once.
    """
    with _problem(rewards, options) as (problem, settled):
        scored = _given.score(problem, plan, settled.in_steps_of(problem.table))
    if _given.is_file(plan):
        settled.files = [*settled.files, os.path.abspath(plan)]
    return Plan(scored, settled)


def regret(rewards: Any, **options: Unpack[PlanOptions]) -> Any:
    """For each cell, how much worse the best total gets if the route must pass there; NaN where no legal route can.

    >>> regret([[5, 1], [1, 2], [1, 7]], line=True, start=0).tolist()
    [[0.0, nan], [1.0, 0.0], [6.0, 0.0]]

    The result holds doubles, and is shaped and labelled like `rewards`; for a file it is a pandas frame, if pandas is
    installed. So it is if the rules need finer steps, and it then has a row for each of those, as `Plan.to_frame` does.
    The arguments and errors are those of `plan`, and it takes about four times as long.
    """
    with _problem(rewards, options) as (problem, settled):
        # The edges may have added places, which the rewards lack.
        cells = np.empty((problem.table.shape[0], settled.table.shape[1]))
        problem.regret(cells.reshape(-1), cells.shape[1])
    return settled.in_steps_of(problem.table).like(cells)
