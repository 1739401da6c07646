"""Fees, tax, carbon and the other options on money, from Python."""

import datetime

import pandas as pd
import pytest

import gamblor

HOURS = pd.date_range("2024-11-12 01:00", periods=4, freq="h", tz="Europe/Berlin")
PRICES = pd.Series([0.30, 0.10, 0.20, 0.40], HOURS, name="price [€/kWh]")
LOAD = {"minimize": True, "power": "1kW", "quota": "1h"}


def test_a_fee_may_be_a_series_in_another_zone_and_unit():
    fee = pd.Series([0, 15, 1, 0], HOURS.tz_convert("UTC"), name="grid [ct/kWh]")
    plan = gamblor.plan(PRICES, fee=[fee, "0.09/kWh"], tax="20%", **LOAD)
    assert (plan.total, plan.windows) == (pytest.approx(0.36), [(2, 2)])


@pytest.mark.filterwarnings("ignore:each step of:gamblor.Note")
def test_a_finer_series_gives_finer_steps():
    halves = pd.date_range(HOURS[0], periods=8, freq="30min")
    fee = pd.Series([0, 0, 0, 1, 0, 0, 0, 0], halves, name="€/kWh")
    plan = gamblor.plan(PRICES, fee=fee, **LOAD)
    assert plan.total == pytest.approx(0.15)
    assert list(plan.to_frame().query("playing").index) == [halves[2], halves[4]]
    assert list(gamblor.regret(PRICES, fee=fee, **LOAD).index) == list(halves)


@pytest.mark.filterwarnings("ignore::gamblor.Note")
def test_a_bare_count_of_steps_beside_a_finer_series_must_say_which_steps():
    carbon = pd.Series(300, pd.date_range(HOURS[0], periods=16, freq="15min"))
    load = LOAD | {"quota": 2, "carbon": carbon}
    with pytest.raises(gamblor.InputError, match=r'`quota` counts steps, but .* 1h, .* 15m; give `every="15m"`'):
        gamblor.plan(PRICES, **load)
    assert gamblor.plan(PRICES, every="15m", **load).energy == 0.5
    assert gamblor.plan(PRICES, **load | {"quota": "2h"}).energy == 2


def test_carbon_chooses_the_place_and_the_total_stays_money():
    prices = pd.DataFrame({"North [€/kWh]": PRICES, "South [€/kWh]": PRICES + 0.01})
    carbon = pd.DataFrame({"South": 50, "North": 500}, HOURS)
    plan = gamblor.plan(prices, complete=True, carbon=carbon, carbon_price="100/t", **LOAD)
    assert (plan.total, plan.route[1], plan.emissions) == (pytest.approx(0.11), 1, 50)


def test_a_series_file_is_an_input_that_no_report_replaces(tmp_path):
    path = tmp_path / "fees.csv"
    PRICES.to_csv(path, index_label="time")
    plan = gamblor.plan(PRICES, fee=path, **LOAD)
    assert plan.total == pytest.approx(0.2)
    with pytest.raises(gamblor.InputError):
        plan.report(path, force=True)
    plan.report(tmp_path / "plan.html")
    assert str(tmp_path) not in (tmp_path / "plan.html").read_text()


def test_ranges_and_intervals_may_be_pairs():
    load = {"minimize": True, "power": "1kW"}
    assert gamblor.plan(PRICES, energy=("1kWh", "3kWh"), worth="0.25/kWh", **load).windows == [(1, 2)]
    assert gamblor.plan(PRICES, quota="2h", on=(HOURS[3], datetime.time(5)), **load).windows == [(1, 1), (3, 3)]
    assert gamblor.plan(PRICES, quota="2h", hours=["1..2", "Tue 4..5"], **load).windows == [(0, 0), (3, 3)]
    profile = [("2kW", datetime.timedelta(hours=1)), ("1kW", "1h")]
    assert gamblor.plan(PRICES, minimize=True, profile=profile).total == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"fee": PRICES[:3]}, "ends too early, and has no value at 2024-11-12T04:00"),
        ({"fee": PRICES.rename("grid")}, "in the series' name"),
        ({"fee": PRICES.reset_index(drop=True)}, "its steps are not times"),
        ({"fee": 0.17}, "needs its unit"),
        ({"fee": PRICES.to_numpy()}, "a path, or a pandas Series"),
        ({"tax": 0.19}, '`tax` takes a string with its unit, such as "19%"'),
        ({"short": "sometimes"}, '"error", "skip" or "fill"'),
    ],
)
def test_a_wrong_value_is_refused_with_its_cause(options, said):
    with pytest.raises(gamblor.InputError, match=said):
        gamblor.plan(PRICES, **LOAD, **options)


def test_a_frame_in_utc_does_not_say_whose_hours_are_meant():
    with pytest.raises(gamblor.InputError, match='tz="UTC"'):
        gamblor.plan(PRICES.tz_convert("UTC"), hours="02:00..04:00", **LOAD)
    assert gamblor.plan(PRICES.tz_convert("UTC"), hours="02:00..04:00", tz="UTC", **LOAD).total == pytest.approx(0.2)
