"""The cheapest 72 hours for a job that may move between 15 places, at 20 a move."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import optimize, sparse

import gamblor

from . import machine
from .arrays import Array
from .race import Peer, Race

PLACES = 15
LENGTH = 72
MOVE_COST = 20


def hourly_prices(hours: int) -> Array:
    """Prices to the cent, with a daily swing, weather that lasts for days, and noise."""
    generator = np.random.default_rng(5)
    hour = np.arange(hours)[:, None]
    days = generator.normal(0, 20, (hours // 48 + 1, PLACES)) + generator.normal(0, 20, (hours // 48 + 1, 1))
    swing = 30 * np.sin(2 * np.pi * hour / 24 + generator.random(PLACES))
    return np.round(80 + swing + days[hour[:, 0] // 48] + generator.normal(0, 12, (hours, PLACES)), 2)


def numpy_program(prices: Array) -> tuple[float, int, Array]:
    """The total, the first hour and the 72 places. Every first hour advances at once, in place."""
    by_place = np.ascontiguousarray(prices.T)
    starts = len(prices) - LENGTH + 1
    totals = by_place[:, :starts].copy()
    for hour in range(1, LENGTH):
        np.minimum(totals, totals.min(axis=0) + MOVE_COST, out=totals)
        totals += by_place[:, hour : hour + starts]
    first = int(totals.min(axis=0).argmin())

    rows = [prices[first]]
    for hour in range(1, LENGTH):
        rows.append(np.minimum(rows[-1], rows[-1].min() + MOVE_COST) + prices[first + hour])
    route = [rows[-1].argmin()]
    for row in reversed(rows[:-1]):
        route.append(route[-1] if row[route[-1]] <= row.min() + MOVE_COST else row.argmin())
    return rows[-1].min(), first, np.array(route[::-1])


def integer_program(prices: Array) -> tuple[float, int, Array]:
    """The same by HiGHS. For each hour and place: the job runs there, it begins there, it moves there."""
    hours = len(prices)
    cells = prices.size
    one = sparse.eye_array(cells)
    in_hour = sparse.kron(sparse.eye_array(hours), np.ones((1, PLACES)))
    change = one - sparse.eye_array(cells, k=-PLACES)
    begins_less_ends = in_hour @ (one - sparse.eye_array(cells, k=-PLACES * LENGTH))
    matrix = sparse.block_array(
        [
            [change, -one, -one],  # It is newly at a place only by beginning or moving there.
            [in_hour @ change, -begins_less_ends, None],  # It runs in the 72 hours from its beginning.
            [None, np.ones((1, cells)), None],  # It begins once.
        ]
    )
    low = np.r_[np.full(cells, -np.inf), np.zeros(hours), 1]
    may_begin = np.arange(cells) < (hours - LENGTH + 1) * PLACES
    solved = optimize.milp(
        np.r_[prices.ravel(), np.zeros(cells), np.full(cells, MOVE_COST)],
        constraints=optimize.LinearConstraint(matrix, low, np.maximum(low, 0)),
        integrality=np.repeat([1, 1, 0], cells),
        bounds=optimize.Bounds(0, np.r_[np.ones(cells), may_begin, np.ones(cells)]),
        options={"mip_rel_gap": 0},
    )
    when, route = np.nonzero(solved.x[:cells].reshape(prices.shape) > 0.5)
    return solved.fun, when[0], route


def _race(work: str, hours: int, peer: str, program: Callable[[Array], Any]) -> Race:
    prices = hourly_prices(hours)

    def ours(threads: int) -> Any:
        plan = gamblor.plan(prices, complete=True, minimize=True, length=LENGTH, move_cost=MOVE_COST, threads=threads)
        return plan.total, plan.windows[0][0], plan.route[plan.playing]

    def verdict(answer: Any) -> Any:
        total, first, route = answer
        paid = prices[first + np.arange(LENGTH), route].sum() + MOVE_COST * np.count_nonzero(np.diff(route))
        machine.require(abs(paid - total) < 1e-3, "the route does not cost the total")
        return paid

    peers = [Peer(peer, lambda: program(prices))]
    return Race(work, ours, peers, verdict, two_threads=True, tolerance=1e-9)


def year() -> Race:
    return _race("a job of 72 hours, 15 places, a year", 8_784, "NumPy, for this one problem", numpy_program)


def month() -> Race:
    return _race("a job of 72 hours, 15 places, a month", 744, "an integer program in HiGHS", integer_program)
