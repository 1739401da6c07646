"""The largest inputs, and the memory that the command takes. Each total is checked against a plain program."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numba
import numpy as np

from . import arrays, grid, grid_peers, machine
from .page import Results, duration


@dataclass
class Run:
    seconds: float
    #: The most bytes resident, and the most that were not of a mapped file.
    peak: int
    own: int
    text: str

    def cells(self) -> list[str]:
        return [duration(self.seconds), f"{self.peak / 1e6:,.0f} MB; {self.own / 1e6:,.0f} MB beside the mapped file"]


def _plan(path: Path, *options: object) -> Run:
    """A run on one thread: the faster of two, unless the first is so long that a cold start does not count."""
    command = [sys.executable, Path(__file__).with_name("peak.py"), machine.BINARY, "plan", path, "--threads", 1]
    runs = [Run(**json.loads(machine.output(*command, *options)))]
    if runs[0].seconds < 5:
        runs.append(Run(**json.loads(machine.output(*command, *options))))
    return min(runs, key=lambda run: run.seconds)


def _plan_grid(path: Path, *options: object) -> Run:
    run = _plan(path, "--start", 1, "--format", "json", *options)
    table = np.load(path, mmap_mode="r")
    best = grid_peers.forward(np.asarray(table), len(table))[0]
    machine.require(grid.check_json(table, run.text) == best, f"the best total is {best}")
    return run


@contextmanager
def _briefly(*shape: int) -> Iterator[Path]:
    path = arrays.saved(*shape)
    try:
        yield path
    finally:
        path.unlink()


def grid_memory(results: Results) -> None:
    run = _plan_grid(arrays.saved(*grid.SHAPE))
    work = "grid 256 × 256, 2,048 steps"
    results.scale.append([work, *run.cells()])


def many_cells(results: Results) -> None:
    with _briefly(16_384, 256, 256) as path:
        free = _plan_grid(path)
        held = _plan_grid(path, "--memory", "256M")
    machine.require(json.loads(free.text)["route"] == json.loads(held.text)["route"], "--memory changes the plan")
    results.scale += [
        ["10⁹ cells: that grid, 16,384 steps, 4.3 GB", *free.cells()],
        ["the same with `--memory 256M`", *held.cells()],
    ]


def many_places(results: Results) -> None:
    with _briefly(16, 2_500, 4_000) as path:
        run = _plan(path, "--length", "all", "--format", "json")
        table = np.load(path, mmap_mode="r")
        totals = np.array(table[0])
        for rewards in table[1:]:
            near = np.pad(totals, 1, mode="edge")
            for shifted in near[2:, 1:-1], near[:-2, 1:-1], near[1:-1, 2:], near[1:-1, :-2]:
                np.maximum(totals, shifted, out=totals)
            totals += rewards
    machine.require(json.loads(run.text)["total"] == totals.max(), f"the best total is {totals.max()}")
    results.scale.append(["10⁷ places: grid 2,500 × 4,000, 16 steps", *run.cells()])


@numba.njit(cache=True)
def _best_of_two_places(table: arrays.Array, move_cost: int) -> int:
    best = left = right = 0
    for step in range(len(table)):
        fresh = max(left, right, move_cost) - move_cost
        left = max(left, fresh) + table[step, 0]
        right = max(right, fresh) + table[step, 1]
        best = max(best, left, right)
    return best


def many_steps(results: Results) -> None:
    with _briefly(10**8, 2) as path:
        run = _plan(path, "--complete", "--move-cost", 200)
        best = _best_of_two_places(np.asarray(np.load(path, mmap_mode="r")), 200)
    machine.require(str(best) in re.findall(r"\d+", run.text.replace(",", "")), f"the best total is {best}")
    results.scale.append(["10⁸ steps: 2 places, text output", *run.cells()])
