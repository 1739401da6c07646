"""A load of a site obeys the rules of `plan`, and falls short only as far as the site's limits force it to."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gamblor

START = pd.Timestamp("2024-01-01", tz="UTC")

RULES = [
    {"energy": "5kWh"},
    {"energy": "5kWh", "windows": 1},
    {"energy": "7kWh", "length": "2h..", "window_cost": 0.2},
    {"energy": "3kWh", "efficiency": "90%", "per": "day"},
    {"energy": "3kWh..9kWh", "worth": "0.05/kWh"},
    {"energy": "30kWh", "max_price": "0.05/kWh", "short": "fill", "per": "day"},
    {"energy": "3kWh", "on": "2024-01-01T05:00Z..2024-01-01T06:00Z"},
    {"quota": 4, "step_cost": 0.1},
    {"length": "2h..3h", "rest": "1h..6h", "running": "1h", "windows": "1.."},
    {"power": None, "profile": "3kW:1h,0kW:1h,500W:2h", "windows": 2},
]


@pytest.mark.filterwarnings("ignore::gamblor.Note")
@pytest.mark.parametrize("minutes_passed", [0, 20])
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_load_on_its_own_runs_as_plan_has_it(rules, minutes_passed):
    load = {"power": "2kW"} | rules
    at = START + pd.Timedelta(minutes=minutes_passed)
    for seed in range(3):
        cells = np.random.default_rng(seed).uniform(-0.05, 0.4, 48).round(6)
        prices = pd.Series(cells, pd.date_range(START, periods=48, freq="h"), name="price [€/kWh]")
        plan = gamblor.plan(prices, minimize=True, at=at, **load)
        dispatch = gamblor.dispatch(prices, at=at, loads=[{"name": "pump"} | load])
        assert dispatch.bound == dispatch.total == pytest.approx(plan.total)
        assert dispatch.loads["pump"].windows == [tuple(window) for window in plan.windows]
        assert dispatch.loads["pump"].energy == pytest.approx(plan.energy)


FUSED_SITE = """
prices = "series.csv:price"
demand = "series.csv:demand"
sell = "0/kWh"
import-limit = "4kW"

[[load]]
name = "car"
power = "3kW"
energy = "9kWh"
short = "fill"
"""


@pytest.fixture
def fused_site(tmp_path):
    """The house leaves room for the car in two hours of four, and one of them is very dear."""
    series = {"price [€/kWh]": [0.1, 0.2, 900, 0.3], "demand [kW]": [2, 0, 0, 2]}
    pd.DataFrame(series, pd.date_range(START, periods=4, freq="h", name="time")).to_csv(tmp_path / "series.csv")
    site = tmp_path / "site.toml"
    site.write_text(FUSED_SITE, encoding="utf-8")
    return site


def test_a_load_that_the_fuse_leaves_short_gets_all_that_it_can(fused_site):
    dispatch = gamblor.dispatch(fused_site)
    assert dispatch.loads["car"] == ([(1, 2)], 6, 3)
    assert dispatch.bound == dispatch.total == pytest.approx(0.2 + 0.6 + 2700 + 0.6)


def test_check_accepts_that_shortfall_and_no_greater_one(fused_site):
    def check(dispatch):
        saved = fused_site.with_name("saved.json")
        saved.write_text(dispatch.to_json(), encoding="utf-8")
        words = [sys.executable, "-m", "gamblor", "check", fused_site, "--plan", saved, "--format=summary"]
        return subprocess.run(words, capture_output=True, encoding="utf-8", check=False)

    best = gamblor.dispatch(fused_site)
    assert json.loads(check(best).stdout)["total"] == pytest.approx(best.total)
    refused = check(gamblor.dispatch(fused_site, loads=[{"name": "car", "power": "3kW", "energy": "3kWh"}]))
    assert refused.returncode == 1
    assert "lack 6.000 kWh" in refused.stderr


def test_two_loads_that_fall_short_share_the_fuse_so_as_to_get_the_most(fused_site):
    car = {"name": "car", "power": "3kW", "energy": "9kWh", "short": "fill"}
    boiler = {"name": "boiler", "power": "2kW", "quota": 3, "short": "fill"}
    dispatch = gamblor.dispatch(fused_site, loads=[boiler, car])
    assert dispatch.loads == {"boiler": ([(0, 0), (3, 3)], 4, 1), "car": ([(1, 2)], 6, 3)}
