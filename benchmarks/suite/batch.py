"""Ten thousand puzzles: nine places on a grid, thirty steps, starting in the corner."""

from typing import Any

import numba
import numpy as np

import gamblor

from . import arrays
from .arrays import UNREACHED, Array
from .race import Peer, Race


@numba.njit(cache=True)
def loop(tables: Array, first: Array, source: Array) -> tuple[Array, Array]:
    """The totals and routes, one problem after another, with nothing allocated in between."""
    count, steps, places = tables.shape
    best = np.zeros(count, np.int32)
    routes = np.empty((count, steps), np.int32)
    totals = np.full((steps, places), UNREACHED, np.int32)
    for problem in range(count):
        table = tables[problem]
        totals[0, 0] = table[0, 0]
        peak = table[0, 0]
        last = 0
        at = 0
        for step in range(1, steps):
            for place in range(places):
                top = totals[step - 1, place]
                for edge in range(first[place], first[place + 1]):
                    top = max(top, totals[step - 1, source[edge]])
                totals[step, place] = total = top if top == UNREACHED else max(top, 0) + table[step, place]
                if total > peak:
                    peak = total
                    last = step
                    at = place
        best[problem] = max(peak, 0)
        routes[problem, last:] = at
        for step in range(last - 1, -1, -1):
            for edge in range(first[at], first[at + 1]):
                if totals[step, source[edge]] > totals[step, at]:
                    at = np.int64(source[edge])
            routes[problem, step] = at
    return best, routes


def puzzles() -> Race:
    tables = arrays.rewards(10_000, 30, 3, 3)
    row, column = np.divmod(np.arange(9), 3)
    target, source = np.nonzero(abs(row[:, None] - row) + abs(column[:, None] - column) == 1)
    lists = np.searchsorted(target, np.arange(10)).astype(np.uint32), source.astype(np.uint32)

    def ours(threads: int) -> Any:
        plans = gamblor.plan_many(tables, start=0, threads=threads)
        return plans.total, plans.route

    def verdict(answer: Any) -> Any:
        arrays.check_on_grid(tables, *answer)
        return answer[0]

    peer = Peer("the loop in numba", lambda: loop(tables.reshape(-1, 30, 9), *lists))
    return Race("10,000 problems of 9 places × 30 steps", ours, [peer], verdict, two_threads=True)
