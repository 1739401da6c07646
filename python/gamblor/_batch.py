"""Many independent problems with the same edges and rules, at once or through Dask."""

import copy
import dataclasses
import math
from collections.abc import ItemsView, KeysView, Mapping, ValuesView
from typing import Any, Unpack

import numpy as np

from . import _cells, _edges, _errors, _frames, _native, _options, _rewards, _series, _values
from ._errors import InputError
from ._options import BatchOptions, TimeOptions
from ._resources import resources
from ._values import Array


@dataclasses.dataclass(frozen=True, eq=False)
class Plans:
    """The best plans that `plan_many` found: NumPy arrays, or lazy Dask arrays if the rewards were one.

    Attributes:
        total: a double for each problem, NaN where no plan is legal. If an integer total is beyond 2⁵³, the array holds
            Python's numbers instead, so that none is rounded; through Dask that is an `InputError`.
        route: problems × steps: the place, or −1 in transit and where no plan is legal.
        playing: problems × steps: whether the step is in a window.
        legal: whether each problem has a legal plan.
        share: problems × steps: for how much of the step it plays. None without `energy=`: steps are then whole.
    """

    total: Any
    route: Any
    playing: Any
    legal: Any
    share: Any = None

    def compute(self, **options: Any) -> "Plans":
        """The same with NumPy arrays. The options go to `dask.compute`, which plans each chunk once for all of them."""
        if isinstance(self.total, np.ndarray):
            return self
        import dask

        return Plans(*dask.compute(self.total, self.route, self.playing, self.legal, self.share, **options))


def plan_many(rewards: Any, **options: Unpack[BatchOptions]) -> Plans:
    """The best plan of each of many problems, exactly as `plan` would give it.

    >>> plans = plan_many([[[1, 0], [0, 5]], [[None, 2], [None, None]]], line=True, length="all")
    >>> plans.total.tolist(), plans.route.tolist(), plans.legal.tolist()
    ([6.0, nan], [[0, 1], [-1, -1]], [True, False])

    Args:
        rewards: problems × steps × places, or problems × steps × rows × columns, as any array that `plan` takes.
            A Dask array gives lazy arrays, with one task for each chunk of problems.
        **options: those of `plan`, but for `alternatives`; of the reading options, `gaps` and `tz`. A Dask task uses
            one thread, unless `threads` says otherwise.

    Raises:
        InputError: as for `plan`. A problem with no legal plan raises nothing, and does not stop the rest.

    Small problems are planned side by side in vector lanes, so this is much faster than a loop over `plan`.
    """
    stated = _options.stated(options, BatchOptions.__annotations__)
    labelled = _frames.take_apart(rewards, step_axis=1)
    cells = labelled.cells
    shape = tuple(cells.shape)
    if len(shape) not in (3, 4):
        raise InputError(f"the rewards must be problems × steps × places (or rows × columns), but have shape {shape}")
    if math.prod(shape) == 0:
        raise InputError(f"the rewards are empty: their shape is {shape}")
    _rewards.refuse_unusable(stated.keys() & TimeOptions.__annotations__.keys(), labelled)
    if labelled.times is not None and not np.all(labelled.times[1:] > labelled.times[:-1]):
        raise InputError("the times of the steps must rise: sort the rewards by them")
    labels = _frames.Labelled(
        None, places=labelled.places, steps=labelled.steps, times=labelled.times, zone=labelled.zone
    )
    if _values.is_a(cells, "dask.array", "Array"):
        return _lazily(cells, labels, stated)
    with resources(stated) as allowed:
        return _run(_batch(cells, labels, stated, allowed), stated)


def _batch(
    cells: Any, labels: _frames.Labelled, options: Mapping[str, Any], allowed: _native.Resources
) -> _native.Batch:
    # One problem's worth of zeros, which take no memory, stands for the steps and places that all have.
    one = dataclasses.replace(labels, cells=np.broadcast_to(np.int32(0), cells.shape[1:]))
    settled = _rewards.from_memory(one, options, allowed)
    steps = settled.table.shape[0]
    if settled.rows is not None and not np.all(np.diff(settled.rows, prepend=-1) > 0):
        raise InputError("the times of the steps must rise: sort the rewards by them")
    if options.get("gaps") == "hold":
        raise InputError('`gaps="hold"` is not for many problems: fill the rewards forward first')
    if settled.rows is not None and steps != cells.shape[1]:
        cells = _SpacedOut(cells, settled.rows, steps)
    edges = _edges.settle(options, settled, allowed)
    rules = _options.rules(_series.with_tables(options, allowed), settled.find)
    batch = _native.Batch(_cells.table(cells, step_axes=2), settled.table, edges, rules, allowed)
    _errors.warn(batch.notes)
    return batch


class _SpacedOut:
    """Problems whose rows are some of their steps. The other steps are closed."""

    def __init__(self, cells: Any, rows: Array, steps: int) -> None:
        self.cells = cells
        self.rows = rows
        self.shape = (cells.shape[0], steps, *cells.shape[2:])

    def __getitem__(self, problems: slice) -> Array:
        given = np.asanyarray(self.cells[problems])
        spaced: Array = np.ma.array(np.zeros((len(given), *self.shape[1:]), given.dtype), mask=True)
        spaced[:, self.rows] = given
        return spaced


def _run(batch: _native.Batch, options: Mapping[str, Any]) -> Plans:
    total, route, playing, short_steps = batch.plan()
    route = route.reshape(-1, batch.steps)
    playing = playing.reshape(-1, batch.steps)
    plans = Plans(total, route, playing, route[:, 0] >= 0)
    if "energy" not in options:
        return plans
    shares = playing.astype(float)
    for problem, step, share in short_steps:
        shares[problem, step] = share
    return dataclasses.replace(plans, share=shares)


def _as_it_is(value: Any) -> Any:
    return list(value) if isinstance(value, ItemsView | KeysView | ValuesView) else copy.deepcopy(value)


def _lazily(cells: Any, labels: _frames.Labelled, options: dict[str, Any]) -> Plans:
    # The tasks run later, by when the caller may have changed a graph or a list.
    options = {option: _as_it_is(value) for option, value in options.items()}
    options = {"threads": 1, **options, "progress": False}
    # Wrong options fail here, and notes are issued here, rather than on every worker.
    zeros = np.broadcast_to(np.zeros((), cells.dtype), (1, *cells.shape[1:]))
    with resources(options) as allowed:
        steps = _batch(zeros, labels, options, allowed).steps

    # A task gives one array, with a record for each problem.
    fields: list[Any] = [("total", "f8"), ("route", "i4", (steps,)), ("playing", "?", (steps,)), ("legal", "?")]
    if "energy" in options:
        fields.append(("share", "f8", (steps,)))
    record = np.dtype(fields)
    within = range(1, cells.ndim)
    whole_problems = cells.rechunk(dict.fromkeys(within, -1))
    task = _Task(labels, options, record)
    records = whole_problems.map_blocks(task, drop_axis=list(within), meta=np.empty(0, record), token="plan_many")
    return Plans(*(records[name] for name, *_ in fields))


class _Task:
    """Plans one chunk. As an object, it keeps Dask from looking into the options for tasks and keys."""

    def __init__(self, labels: _frames.Labelled, options: Mapping[str, Any], record: np.dtype[Any]) -> None:
        self.labels = labels
        self.options = options
        self.record = record

    def __call__(self, chunk: Array) -> Array:
        records = np.empty(len(chunk), self.record)
        if len(chunk):
            with _errors.no_notes(), resources(self.options) as allowed:
                plans = _run(_batch(chunk, self.labels, self.options, allowed), self.options)
            if plans.total.dtype == object:
                raise InputError("a total is beyond 2**53, which a double would round: plan these without Dask")
            for name in self.record.names or ():
                records[name] = getattr(plans, name)
        return records
