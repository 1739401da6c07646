"""What a large count costs, beside the same request without it. Each plan is scored again by `check`."""

from typing import Any

import numpy as np

import gamblor

from . import job, machine
from .arrays import Array
from .page import Results, duration, times

HOURS = 8_784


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
