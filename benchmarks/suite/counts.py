"""What a large count costs, beside the same request without it. Each plan is scored again by `check`."""

import json
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import gamblor

from . import job, machine
from .arrays import Array
from .page import Results, duration, times
from .race import Peer, Race

HOURS = 8_784
QUARTER_HOURS = 35_040


def _quarter_hours() -> Array:
    hourly = job.hourly_prices(HOURS)[:, :1].repeat(4, axis=0)
    return np.round(hourly + np.random.default_rng(4).normal(0, 3, hourly.shape), 2)


def large_counts(results: Results) -> None:
    one = ("one place, quarter hours", _quarter_hours())
    zones = ("15 places, hours", job.hourly_prices(HOURS))
    # A ring of zones, each of which also borders the hub.
    edges = [(0, zone) for zone in range(1, 15)] + [(zone, zone % 14 + 1) for zone in range(1, 15)]
    requests: list[tuple[tuple[str, Array], dict[str, Any], dict[str, Any]]] = [
        (one, {"quota": 8_000}, {}),
        (one, {"quota": 8_000}, {"window_cost": 1}),
        (one, {"quota": 8_000}, {"length": (8, 48), "rest": 8}),
        (zones, {"quota": 2_000}, {"length": (4, None), "rest": 4, "min_stay": 6}),
        (zones, {"quota": 2_000}, {"min_stay": 24, "move_cost": 10}),
        (zones, {"windows": (52, 52)}, {"length": 24, "rest": 48, "min_stay": 6}),
    ]
    for (name, prices), count, others in requests:
        plain = {"minimize": True, "windows": "any", **others, **({"edges": edges} if prices.shape[1] > 1 else {})}
        works = [
            (lambda prices=prices, rules=rules: gamblor.plan(prices, threads=1, **rules), 1)
            for rules in (plain, plain | count)
        ]
        (without, _), (seconds, plan) = machine.fastest_of(*works)
        scored = gamblor.check(prices, plan, **plain | count).total
        machine.require(np.isclose(scored, plan.total, rtol=1e-9), f"the plan costs {scored}, not {plan.total}")
        stated = ", ".join(f"{rule}={value}" for rule, value in (count | others).items())
        results.counts.append([f"{name}: `{stated}`", duration(seconds), duration(without), times(seconds / without)])


def _two_places(steps: int) -> Array:
    hourly = job.hourly_prices(QUARTER_HOURS // 4)[:, :2].repeat(4, axis=0)
    return np.round(hourly + np.random.default_rng(5).normal(0, 3, hourly.shape), 2)[:steps]


def _cheapest_quarter(prices: Array) -> float:
    """Moves are free, so the best plan plays the cheapest quarter of the steps, each at its cheaper place."""
    return float(np.sort(prices.min(axis=1))[: len(prices) // 4].sum())


def _report(folder: Path, steps: int) -> float:
    quota = ["--complete", "--minimize", "--quota", steps // 4, "--threads", 1]
    outputs = ["--report", folder / "report.html", "--format", "summary"]
    summary = machine.output(machine.BINARY, "plan", folder / f"{steps}.npy", *quota, *outputs)
    return float(json.loads(summary)["total"])


def report_growth(results: Results) -> None:
    """A report draws the regret of every cell, so it cannot drop the cells that lie on no best path."""
    sizes = (QUARTER_HOURS // 10, QUARTER_HOURS)
    with tempfile.TemporaryDirectory() as name:
        for steps in sizes:
            np.save(Path(name, f"{steps}.npy"), _two_places(steps))
        runs = machine.fastest_of(*((partial(_report, Path(name), steps), 1) for steps in sizes))
    for steps, (_, total) in zip(sizes, runs, strict=True):
        machine.require(np.isclose(total, _cheapest_quarter(_two_places(steps))), f"{total} is not the lowest total")
    (before, _), (after, _) = runs
    work = "steps and `quota` of a `--report` on two places, from 3,504 and 876; whole process"
    results.growth.append([work, duration(before), duration(after), times(after / before)])


def late() -> Race:
    prices = _two_places(QUARTER_HOURS)
    rules: dict[str, Any] = {"complete": True, "minimize": True, "quota": QUARTER_HOURS // 4}

    def ours(threads: int) -> Any:
        return gamblor.plan(prices, prefer="late", threads=threads, **rules)

    def checked(plan: Any) -> float:
        total = float(prices[plan.playing, plan.route[plan.playing]].sum())
        machine.require(plan.playing.sum() == rules["quota"], "the plan misses its quota")
        machine.require(np.isclose(total, _cheapest_quarter(prices)), f"{total} is not the lowest total")
        return total

    early = Peer("the same without it", lambda: gamblor.plan(prices, threads=1, **rules))
    return Race('`prefer="late"`, two places, a quota of 8,760 of 35,040 steps', ours, [early], checked, tolerance=1e-9)
