"""A sparse planar graph with edge costs: the Delaunay triangulation of 20,000 random points."""

from typing import Any

import numba
import numpy as np
from scipy import sparse, spatial

import gamblor

from . import arrays, machine
from .arrays import Array
from .race import Peer, Race


@numba.njit(cache=True)
def loop(table: Array, first: Array, source: Array, cost: Array) -> tuple[int, Array, int, int]:
    """The total, the route and the window's ends. It keeps totals, not pointers, so the inner loop has no branch."""
    steps, places = table.shape
    totals = np.empty_like(table)
    totals[0] = table[0]
    for step in range(1, steps):
        before = totals[step - 1]
        now = totals[step]
        rewards = table[step]
        for place in range(places):
            top = max(before[place], np.int32(0))
            for edge in range(first[place], first[place + 1]):
                top = max(top, np.int32(before[source[edge]] - cost[edge]))
            now[place] = top + rewards[place]
    last = np.array([row.max() for row in totals]).argmax()
    place = totals[last].argmax()
    route = np.full(steps, place)
    step = last
    while totals[step, place] > table[step, place]:
        wanted = totals[step, place] - table[step, place]
        step -= 1
        for edge in range(first[place], first[place + 1]):
            if totals[step, source[edge]] - cost[edge] == wanted:
                place = np.int64(source[edge])
                break
        route[step] = place
    route[:step] = place
    return totals[last].max(), route, step, last


def planar() -> Race:
    steps = 2_000
    places = 20_000
    generator = np.random.default_rng(1)
    first, neighbours = spatial.Delaunay(generator.random((places, 2))).vertex_neighbor_vertices
    upper = sparse.triu(sparse.csr_array((generator.integers(1, 21, len(neighbours)), neighbours, first)))
    costs = (upper + upper.T).tocsr()
    lists = costs.indptr.astype(np.uint32), costs.indices.astype(np.uint32), costs.data.astype(np.int32)
    table = arrays.rewards(steps, places)

    def ours(threads: int) -> Any:
        plan = gamblor.plan(table, edges=costs, threads=threads)
        return plan.total, plan.route, *plan.windows[0]

    def verdict(answer: Any) -> Any:
        total, route, begin, last = answer
        fares = costs[route[:-1], route[1:]]
        machine.require(np.array_equal(fares > 0, route[:-1] != route[1:]), "the route leaves the edges")
        earned = table[np.arange(steps), route][begin : last + 1].sum()
        machine.require(earned - fares.sum() == total, "the route does not earn the total")
        return total

    peer = Peer("the loop in numba", lambda: loop(table, *lists))
    return Race("planar graph, 20,000 places, 2,000 steps, edge costs", ours, [peer], verdict, two_threads=True)
