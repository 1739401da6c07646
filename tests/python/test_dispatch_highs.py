"""Random sites, against an integer program in HiGHS."""

from collections import Counter
from math import inf

import numpy as np
import pytest
from suite import site_call
from suite.site_model import Battery, Load, Site
from suite.site_program import SiteProgram

import gamblor

SITES = 80


def random_battery(random):
    capacity = random.integers(2, 21) / 2
    low, high = np.sort(random.integers(0, 5, 2)) * capacity / 4 if random.random() < 0.5 else (0, capacity)
    initial = random.integers(0, 5) * capacity / 4
    return Battery(
        capacity,
        charge_power=random.integers(1, 50) / 10,
        discharge_power=random.integers(1, 50) / 10,
        charge_efficiency=random.choice([0.7, 0.96, 1]),
        discharge_efficiency=random.choice([0.7, 0.96, 1]),
        min_level=low,
        headroom=capacity - high,
        initial=initial,
        final=random.choice([0, min(initial, high), high]),
        final_value=random.choice([0, 0, 0.15]),
        wear=random.choice([0, 0.02]),
        no_grid_charging=bool(random.random() < 0.25),
        no_export=bool(random.random() < 0.25),
    )


def random_load(random, name, minutes, is_under_way):
    power = random.integers(2, 9) / 2
    whole_steps = int(random.integers(2, 4))
    energy = power * minutes / 60 * (whole_steps + random.choice([0.25, 0.5, 0.75]))
    kinds = [
        Load(name, power, energy=energy),
        Load(name, power, energy=energy, least_length=2, window_cost=random.choice([0, 0.1])),
        Load(name, power, quota=whole_steps, hours=(1, 7), window_cost=0.05),
        Load(name, power, quota=whole_steps + 1, least_length=2, longest_rest=4),
    ]
    # The program knows a short first step only for a load that has no rules about its windows.
    return kinds[0 if is_under_way else random.integers(len(kinds))]


def random_site(seed):
    random = np.random.default_rng(seed)
    steps = random.integers(6, 13)
    minutes = int(random.choice([15, 30, 60]))
    is_under_way = random.random() < 0.25
    buy = random.integers(-15, 40, steps) / 100
    loads = tuple(random_load(random, f"load {index}", minutes, is_under_way) for index in range(seed % 4))
    return Site(
        minutes,
        buy,
        sell=buy if random.random() < 0.3 else random.integers(-10, 25, steps) / 100,
        demand=random.integers(0, 30, steps) / 10,
        solar=random.integers(-30, 60, steps).clip(0) / 10,
        battery=random_battery(random) if not loads or random.random() < 0.8 else None,
        loads=loads,
        import_limit=random.choice([inf, 2.5, 4, 6]),
        export_limit=random.choice([inf, inf, 0, 2]),
        curtail=bool(random.random() < 0.3),
        minutes_passed=int(random.integers(1, minutes)) if is_under_way else 0,
    )


def test_random_sites_cost_what_highs_proves():
    seen = Counter()
    for seed in range(SITES):
        site = random_site(seed)
        best = SiteProgram(site).solve().total
        if best == inf:
            with pytest.raises(gamblor.NoLegalPlan):
                gamblor.dispatch(**site_call.keywords(site))
            seen["infeasible"] += 1
            continue
        dispatch = gamblor.dispatch(**site_call.keywords(site))
        assert site_call.audited_total(site, dispatch) == pytest.approx(best, abs=1e-5), f"seed {seed}"
        assert dispatch.bound == dispatch.total, f"seed {seed}"

        steps = dispatch.to_frame()
        seen["a short step"] += any(((steps[load.name] % load.power) > 1e-6).any() for load in site.loads)
        seen["a short first step"] += site.minutes_passed > 0
        seen["the import limit"] += np.isclose(steps.grid, site.import_limit).any()
        seen["the export limit"] += np.isclose(steps.grid, -site.export_limit).any()
        seen["curtailing"] += steps.curtailed.any()
        seen["charging at a negative price"] += ((steps.battery > 0) & (steps.buy < 0)).any()
        seen["selling above buying"] += ((steps.grid < 0) & (steps.sell > steps.buy)).any()
    assert len(seen) == 8
    assert min(seen.values()) >= 3, seen
