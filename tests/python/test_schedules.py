"""Periods, profiles, powers and planning again, as Python spells them."""

import json
import pickle
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

import gamblor

HOURS = pd.date_range("2024-03-30", periods=71, freq="h", tz="Europe/Berlin", name="time")
PRICES = pd.Series(np.random.default_rng(1).integers(-20, 200, len(HOURS)), HOURS, name="price [€/MWh]")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"per": "day", "energy": "30kWh", "power": "7kW"}, "--per day --energy 30kWh --power 7kW"),
        ({"per": timedelta(days=1), "quota": 3, "prefer": "late"}, "--per day --quota 3 --prefer late"),
        ({"per": 10, "length": 2, "short": "skip"}, "--per 10 --length 2 --short skip"),
        ({"profile": ["2kW", "500W"], "unit": "MWh"}, "--profile 2kW,500W --unit MWh"),
        ({"profile": np.array([3, 0.5, 1]), "running": "90m"}, "--profile 3,0.5,1 --running 1"),
        ({"rest": (None, "4h"), "windows": "any", "rested": 3}, "--rest ..4 --windows any --rested 3"),
        (
            {"rest": (0, 9), "quota": 30, "length": 2, "window_cost": 1.5},
            "--rest 0..9 --quota 30 --length 2 --window-cost 1.5",
        ),
        ({"quota": 0, "length": 2}, "--quota 0 --length 2"),
    ],
)
@pytest.mark.filterwarnings("ignore::gamblor.Note")
def test_each_option_means_what_its_flag_means_in_every_call(tmp_path, command, options, flags):
    PRICES.to_csv(tmp_path / "prices.csv")
    expected = command(tmp_path / "prices.csv", "--minimize", *flags.split())
    plan = gamblor.plan(PRICES, minimize=True, **options)
    assert json.loads(plan.to_json()) == expected
    assert gamblor.check(PRICES, plan, minimize=True, **options).total == plan.total
    assert (gamblor.regret(PRICES, minimize=True, **options) == 0).all()


def test_periods_follow_the_clock_and_the_summary_states_the_saving():
    plan = gamblor.plan(PRICES, minimize=True, per="day", quota="2h", power="500W")
    days = PRICES.groupby(HOURS.date)
    assert [period[:3] for period in plan.periods] == [(0, 23, True), (24, 46, True), (47, 70, True)]
    assert [period.total for period in plan.periods] == [day.nsmallest(2).sum() / 2000 for _, day in days]
    summary = plan.summary()
    assert (summary["total"], summary["unit"], summary["energy"]) == (plan.total, "€", 3)
    assert summary["at_once"] == days.head(2).sum() / 2000
    assert summary["now"] == {"playing": False, "place": PRICES.name, "until": summary["windows"][0]["from"]}
    copy = pickle.loads(pickle.dumps(plan))
    assert (copy.periods, copy.windows) == (plan.periods, plan.windows)
    assert gamblor.plan([1, 2]).periods == []


def test_plan_many_passes_over_each_problems_own_periods_and_check_takes_its_flags():
    costs = np.array([[np.nan, np.nan, 5, 4], [9, 1, 1, 9], [3, 2, np.nan, np.nan]])[..., None]
    options = {"minimize": True, "per": 2, "profile": [2]}
    plans = gamblor.plan_many(costs, **options)
    assert plans.total.tolist() == [8, 4, 4]
    assert gamblor.check(costs[1], (plans.route[1], plans.playing[1]), **options).windows == [(1, 1), (2, 2)]


def test_periods_that_are_passed_over_or_cut_short_are_noted():
    with pytest.warns(gamblor.Note, match="the period from step 2 has no open step"):
        gamblor.plan([1, 2, None, None], per=2, quota=1)
    with pytest.warns(gamblor.Note, match="ends within the period from step 2"):
        gamblor.plan([1, 2, 3], per=2, quota=1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"power": 7}, '`power` takes a string with its unit, such as "7kW"'),
        ({"power": "7hp"}, "`power`: .* is not a power"),
        ({"energy": "7kWh"}, "`energy` needs `power`"),
        ({"profile": [1, -1]}, "`profile`: -1 is negative"),
        ({"profile": {1, 2}}, "`profile` takes weights or powers in their order"),
        ({"profile": [1, None]}, "`profile` takes a number"),
        ({"prefer": "soon"}, '`prefer`: "soon" is not "early" or "late"'),
        ({"per": "fortnight"}, "`per`: .* is no period"),
        ({"rest": "all"}, "is no rest"),
    ],
)
def test_a_wrong_value_names_its_option(options, words):
    with pytest.raises(gamblor.InputError, match=words):
        gamblor.plan(PRICES, **options)


def test_days_follow_the_offsets_that_the_times_show():
    spelt = PRICES.set_axis([time.isoformat() for time in HOURS])
    assert gamblor.plan(spelt, per="day", quota=1).periods == gamblor.plan(PRICES, per="day", quota=1).periods
