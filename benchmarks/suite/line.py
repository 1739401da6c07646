"""The puzzle on a line of a few places, where the overhead of a step is everything."""

from typing import Any

import numba
import numpy as np

import gamblor

from . import arrays
from .arrays import UNREACHED, Array
from .race import Peer, Race

STEPS = 2_000_000


@numba.njit(cache=True)
def loop(table: Array) -> tuple[int, Array]:
    """The total and the route from the first place. A pointer says which neighbour, or that the window begins."""
    steps, places = table.shape
    pointers = np.zeros((steps, places), np.int8)
    before = np.full(places + 2, UNREACHED, np.int64)
    now = np.full(places + 2, UNREACHED, np.int64)
    before[1] = peak = table[0, 0]
    last = at = 0
    for step in range(1, steps):
        for place in range(min(places, step + 1)):
            top = before[place + 1]
            pointer = 0
            if before[place] > top:
                top = before[place]
                pointer = -1
            if before[place + 2] > top:
                top = before[place + 2]
                pointer = 1
            if top <= 0:
                top = 0
                pointer = 2
            now[place + 1] = top + table[step, place]
            pointers[step, place] = pointer
            if now[place + 1] > peak:
                peak = now[place + 1]
                last = step
                at = place
        for place in range(places):
            before[place + 1] = now[place + 1]
    route = np.empty(steps, np.int32)
    route[last:] = at
    while last > 0 and pointers[last, at] != 2:
        at = at + pointers[last, at]
        last = last - 1
        route[last] = at
    for step in range(last):
        route[step] = min(step, at)
    return max(peak, 0), route


def puzzle(places: int) -> Race:
    table = arrays.rewards(STEPS, places)

    def ours(threads: int) -> Any:
        plan = gamblor.plan(table, line=True, start=0, threads=threads)
        return plan.total, plan.route

    def verdict(answer: Any) -> Any:
        arrays.check_on_grid(table[:, None], *answer)
        return answer[0]

    work = f"the puzzle on a line of {places}, 2·10⁶ steps"
    return Race(work, ours, [Peer("numba, one-byte pointers", lambda: loop(table))], verdict)
