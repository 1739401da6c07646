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
    """The text beside the summary. The text also searches twice more, for its two closing comparisons."""
    with _briefly(10**8, 2) as path:
        # A high cost for a move gives a few very long stays, which the text must add up in full.
        for route, move_cost in [("many short stays", 200), ("a few long stays", 100_000)]:
            options = ["--complete", "--move-cost", move_cost]
            summary = _plan(path, *options, "--format", "summary")
            text = _plan(path, *options)
            best = _best_of_two_places(np.asarray(np.load(path, mmap_mode="r")), move_cost)
            last_running_total = int(re.findall(r"^  \S.* (\d+)$", text.text, re.MULTILINE)[-1])
            machine.require(json.loads(summary.text)["total"] == last_running_total == best, f"the total is {best}")
            seconds, memory = text.cells()
            beside = f"{seconds}; the summary takes {duration(summary.seconds)}"
            results.scale.append([f"10⁸ steps: 2 places, text output, {route}", beside, memory])
