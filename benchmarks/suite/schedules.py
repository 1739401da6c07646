"""A year of hourly prices at one place, for a load that must run every day."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import optimize, sparse

import gamblor

from . import job, machine
from .arrays import Array
from .race import Peer, Race

YEAR = 365
NIGHT = 13


@dataclass(frozen=True)
class Load:
    """The rules in hours, as every program here reads them."""

    quota: int
    least_length: int = 1
    shortest_rest: int | None = None
    longest_rest: int | None = None
    window_cost: int = 0


def _prices(days: int, open_hours: int) -> Array:
    """Only the first hours of each day are open, as if days began at 18:00."""
    prices = job.hourly_prices(days * 24)[:, :1].copy()
    prices.reshape(-1, 24)[:, open_hours:] = np.nan
    return prices


def numpy_program(order: Callable[[Array], Array], prices: Array, load: Load) -> tuple[float, Array]:
    """The total, and whether each hour is played: the cheapest of each night, as no other rule links them."""
    cheapest = order(prices.reshape(-1, 24)[:, :NIGHT])[:, : load.quota] + np.arange(0, len(prices), 24)[:, None]
    playing = np.zeros(len(prices), bool)
    playing[cheapest] = True
    return prices.take(cheapest).sum(), playing


def integer_program(prices: Array, load: Load) -> tuple[float, Array]:
    """The same by HiGHS, in the tight form used for unit commitment. For each hour: it runs, and it starts."""
    hours = len(prices)
    hour = np.arange(hours) % 24
    one = sparse.eye_array(hours, format="csr")

    def last(count: int) -> Any:
        return sum(sparse.eye_array(hours, k=-back, format="csr") for back in range(count))

    hour_before = sparse.diags_array((hour > 0)[1:].astype(float), offsets=-1)
    rows = [
        ([sparse.kron(sparse.eye_array(hours // 24), np.ones((1, 24))), None], load.quota, load.quota),
        ([one - hour_before, -one], -np.inf, 0),  # It runs only by starting, or by going on within the day.
        ([-one, last(load.least_length)], -np.inf, 0),
    ]
    if rest := load.shortest_rest:
        rows.append(([sparse.eye_array(hours, k=-rest), last(rest)], -np.inf, 1))
    if rest := load.longest_rest:
        rows.append(([one[:-rest], last(rest)[rest:]], 1, np.inf))  # It runs, or soon starts.
    low, high = (np.concatenate([np.full(row[0][0].shape[0], row[end]) for row in rows]) for end in (1, 2))
    solved = optimize.milp(
        np.r_[np.nan_to_num(prices[:, 0]), np.full(hours, load.window_cost)],
        constraints=optimize.LinearConstraint(sparse.block_array([row[0] for row in rows]), low, high),
        integrality=np.ones(2 * hours),
        bounds=optimize.Bounds(0, np.r_[~np.isnan(prices[:, 0]), hour <= 24 - load.least_length]),
        options={"mip_rel_gap": 0},
    )
    return solved.fun, solved.x[:hours] > 0.5


def _cost(prices: Array, load: Load, answer: tuple[float, Array]) -> float:
    """What the played hours cost, once they are known to obey the rules and to come to the stated total."""
    total, playing = answer
    days = playing.reshape(-1, 24)
    # A window ends with its day.
    edges = np.diff(days.astype(int), axis=1, prepend=0, append=0)
    firsts, ends = (np.argwhere(edges == sign) @ [24, 1] for sign in (1, -1))
    rests = np.r_[firsts, len(playing)] - np.r_[0, ends]
    machine.require((days.sum(axis=1) == load.quota).all(), "a day misses its quota")
    machine.require((ends - firsts).min() >= load.least_length, "a window is too short")
    machine.require(rests[1:-1].min() >= (load.shortest_rest or 0), "a rest is too short")
    machine.require(rests.max() <= (load.longest_rest or len(playing)), "a rest is too long")
    paid = float(prices[playing].sum()) + load.window_cost * len(firsts)
    machine.require(abs(paid - total) < 1e-3, "the played hours do not cost the total")
    return paid


def _race(work: str, prices: Array, load: Load, programs: dict[str, Callable[..., Any]]) -> Race:
    rules: dict[str, Any] = {"minimize": True, "per": 24, "quota": load.quota}
    if load != Load(load.quota):
        rest = load.shortest_rest, load.longest_rest
        rules |= {"length": (load.least_length, None), "rest": rest, "window_cost": load.window_cost}

    def ours(threads: int) -> tuple[float, Array]:
        plan = gamblor.plan(prices, threads=threads, **rules)
        return plan.total, plan.playing

    peers = [Peer(name, partial(program, prices, load)) for name, program in programs.items()]
    return Race(work, ours, peers, partial(_cost, prices, load), tolerance=1e-9)


def nights() -> Race:
    programs: dict[str, Callable[..., Any]] = {
        "NumPy's argsort, for this one problem": partial(numpy_program, np.argsort),
        "NumPy's argpartition, for this one problem": partial(numpy_program, partial(np.argpartition, kth=3)),
    }
    return _race("4 hours every night, a year", _prices(YEAR, NIGHT), Load(4), programs)


def rested_nights() -> Race:
    work = "the same, running and resting 2 hours or more"
    load = Load(4, least_length=2, shortest_rest=2)
    return _race(work, _prices(YEAR, NIGHT), load, {"an integer program in HiGHS": integer_program})


def heat_pump() -> Race:
    work = "a heat pump, 12 hours a day, a year"
    load = Load(12, least_length=2, longest_rest=4, window_cost=15)
    return _race(work, _prices(YEAR, 24), load, {"an integer program in HiGHS": integer_program})
