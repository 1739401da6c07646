"""How time grows with ten times the steps, the places, or one rule's layers. Each plan is scored again by `check`."""

from typing import Any

import gamblor

from . import arrays, machine
from .page import Results, duration, times

STEPS = 4_000
SIDE = 16


def _time(steps: int = STEPS, rows: int = SIDE, **rules: Any) -> float:
    table = arrays.rewards(steps, rows, SIDE)
    [(seconds, plan)] = machine.fastest_of((lambda: gamblor.plan(table, move_cost=20, threads=1, **rules), 1))
    scored = gamblor.check(table, plan, move_cost=20, **rules)
    machine.require(scored.total == plan.total, f"the plan earns {scored.total}, not {plan.total}")
    return seconds


def tenfold(results: Results) -> None:
    cases: list[tuple[str, str, int, dict[str, Any]]] = [
        ("steps", "steps", 10 * STEPS, {}),
        ("steps, with `length=72`", "steps", STEPS, {"length": 72}),
        ("rows of 16 places", "rows", 10 * SIDE, {}),
        *((f"`{rule}`", rule, 20, {}) for rule in ("length", "quota", "windows", "min_stay", "max_moves")),
        *((f"`{rule}`", rule, 100, {}) for rule in ("quota", "windows")),
        ("`rest`", "rest", 20, {"windows": "any", "step_cost": 70}),
    ]
    for name, grown, size, rules in cases:
        before, after = (_time(**{grown: size * factor}, **rules) for factor in (1, 10))
        timings = [duration(before), duration(after), times(after / before)]
        results.growth.append([f"{name}, from {size:,}", *timings])
