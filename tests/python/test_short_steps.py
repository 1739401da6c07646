"""Parts of steps and finer steps, as Python takes and gives them."""

import datetime
import json
import pickle

import dask.array as da
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr

import gamblor

HOURS = pd.date_range("2026-02-03", periods=4, freq="h", tz="Europe/Berlin", name="time")
PRICES = pd.Series([100, 300, 100, 900], HOURS, name="price [€/MWh]")
LOAD = {"minimize": True, "power": "2kW"}
CAR = LOAD | {"energy": "5kWh"}

finer_steps = pytest.mark.filterwarnings("ignore:each step of:gamblor.Note")


def at(clock):
    return datetime.datetime.fromisoformat(f"2026-02-03T{clock}+01:00")


def test_the_dearest_step_is_cut_short():
    plan = gamblor.plan(PRICES, **CAR)
    assert (plan.total, plan.energy, plan.short, plan.emissions, plan.incomplete) == (0.7, 5, None, None, False)
    assert plan.times == [(at("00:00"), at("01:30")), (at("02:00"), at("03:00"))]
    assert plan.share.tolist() == [1, 0.5, 1, 0]
    frame = plan.to_frame()
    assert frame.index.equals(HOURS)
    assert frame[["share", "kw", "kwh"]].to_numpy().tolist() == [[1, 2, 2], [0.5, 2, 1], [1, 2, 2], [0, 0, 0]]


def test_without_a_power_or_times_there_are_only_shares():
    plan = gamblor.plan([-1, 2, 3, -4])
    assert list(plan.to_frame().columns[-2:]) == ["running", "share"]
    assert (plan.share.tolist(), plan.times, plan.energy) == ([0, 1, 1, 0], None, None)
    assert plan.now == gamblor.Now(playing=False, place=0, until=1)


def test_the_step_in_progress_counts_for_what_is_left_of_it():
    plan = gamblor.plan(PRICES, at=at("00:30:59"), **LOAD, energy="3kWh")
    assert (plan.total, plan.share.tolist()) == (0.3, [0.5, 0, 1, 0])
    assert plan.now == gamblor.Now(playing=True, place=0, until=at("01:00"))


def test_times_with_no_date_are_times_of_day():
    plan = gamblor.plan(PRICES.set_axis(["22:00", "23:00", "00:00", "01:00"]), **CAR)
    assert plan.times == [(datetime.time(22), datetime.time(23, 30)), (datetime.time(0), datetime.time(1))]


def test_times_can_be_subtracted_across_a_clock_change():
    hours = pd.date_range("2025-10-26 01:00", periods=4, freq="h", tz="Europe/Berlin")
    [(on, off)] = gamblor.plan(PRICES.set_axis(hours), **LOAD, length="3h").times
    assert off - on == datetime.timedelta(hours=3)


def test_each_period_says_what_it_lacks():
    plan = gamblor.plan(PRICES, **LOAD, per="2h", energy="3kWh", max_price="0.5/kWh", short="fill")
    assert [(period.total, period.short) for period in plan.periods] == [(0.5, 0), (0.2, 1)]
    assert plan.short == 1


def test_a_plan_is_incomplete_if_the_prices_end_before_the_deadline():
    with pytest.warns(gamblor.Note, match="`until`"):
        assert gamblor.plan(PRICES, until=at("07:00"), **CAR).incomplete


def test_a_pickle_keeps_all_of_it():
    plan = gamblor.plan(PRICES, at=at("00:15"), carbon=300, short="fill", **CAR)
    loaded = pickle.loads(pickle.dumps(plan))
    assert (loaded.energy, loaded.emissions, loaded.short, loaded.incomplete) == (5, 1500, 0, False)
    assert (loaded.times, loaded.now, loaded.share.tolist()) == (plan.times, plan.now, plan.share.tolist())


@pytest.mark.parametrize("more", [{}, {"windows": 1}, {"at": at("00:20")}, {"energy": "4.1kWh", "efficiency": "90%"}])
def test_check_takes_the_shares_of_every_form(more):
    options = CAR | more
    plan = gamblor.plan(PRICES, **options)
    frame = plan.to_frame()
    forms = [plan, pickle.loads(pickle.dumps(plan)), plan.to_json(), frame, frame[::-1], frame.to_csv()]
    for given in *forms, frame.drop(columns="window"), (plan.route, plan.windows, plan.share):
        scored = gamblor.check(PRICES, given, **options)
        assert (scored.total, scored.times, scored.shortfall()) == (plan.total, plan.times, 0)


def test_a_plan_that_states_no_share_is_cut_on_its_last_played_step():
    frame = gamblor.plan(PRICES, **CAR).to_frame().drop(columns="window")
    moved = frame.assign(playing=[True, False, True, True])
    for given in moved, moved.assign(share=np.nan), moved.drop(columns="share"), ([0] * 4, moved["playing"]):
        assert gamblor.check(PRICES, given, **CAR).share.tolist() == [1, 0, 1, 0.5]


@pytest.mark.parametrize(
    ("shares", "error", "said"),
    [
        ([1, 0.25, 1, 0], gamblor.IllegalPlan, "does not make up `energy`"),
        ([1, 1, 1, 0], gamblor.IllegalPlan, "6 kWh"),
        ([1, 50, 1, 0], gamblor.InputError, "not from 0 to 1"),
        ([1, "half", 1, 0], gamblor.InputError, "shares as numbers"),
        ([1, 0.5], gamblor.InputError, "shares for 2"),
    ],
)
def test_wrong_shares_are_refused(shares, error, said):
    with pytest.raises(error, match=said):
        gamblor.check(PRICES, ([0] * 4, [(0, 2)], shares), **CAR)


def as_polars(series):
    times = pl.Series("time", series.index.tz_convert(None).to_numpy()).dt.replace_time_zone("UTC")
    return pl.DataFrame([times.dt.convert_time_zone("Europe/Berlin"), pl.Series(series.name, series.to_numpy())])


def as_xarray(series):
    return xr.DataArray(series.to_numpy(), {"time": series.index}, "time")


@pytest.mark.parametrize("convert", [pd.Series, pd.Series.to_frame, as_polars, as_xarray])
@pytest.mark.parametrize(
    ("options", "total", "steps"),
    [
        ({"length": "90m"}, 0.5, 8),
        ({"quota": "2h", "until": at("02:30")}, 0.6, 5),
        # There are as many steps as rows, but they are other ones.
        ({"length": "90m", "until": at("02:00")}, 0.5, 4),
    ],
)
@finer_steps
def test_finer_steps_have_labels_of_their_own(convert, options, total, steps):
    rewards = convert(PRICES)
    options = LOAD | options | {"unit": "MWh"}
    halves = list(pd.date_range(HOURS[0], periods=steps, freq="30min"))
    plan = gamblor.plan(rewards, **options)
    frame = plan.to_frame()
    assert plan.total == total
    assert list(frame["time"] if convert is as_polars else frame.index) == halves
    assert gamblor.check(rewards, frame[::-1], **options).total == total
    assert list(gamblor.regret(rewards, **options).index) == halves


@finer_steps
def test_a_frame_in_finer_steps_is_put_in_order_by_its_labels():
    plan = gamblor.plan(PRICES, **LOAD, length="90m")
    assert gamblor.check(PRICES, plan.to_frame().drop(columns="step")[::-1], **LOAD, length="90m").times == plan.times


@finer_steps
def test_a_plan_saved_without_shares_keeps_its_whole_steps():
    saved = json.loads(gamblor.plan(PRICES, **LOAD, quota="1h", until=at("02:00")).to_json())
    saved["route"] = [{key: entry[key] for key in ("place", "window", "running")} for entry in saved["route"]]
    scored = gamblor.check(PRICES, saved, **LOAD, quota="1h", until=at("02:30"))
    assert (scored.total, list(scored.to_frame().index)) == (0.2, list(HOURS[:2]))


FEE = pd.Series(np.arange(12) % 5, pd.date_range("2026-02-03", periods=12, freq="30min"), name="ct/kWh")


@pytest.mark.parametrize(
    "options",
    [
        {"energy": "5kWh"},
        {"energy": "4kWh", "fee": "0.1/kWh@02:00..04:00", "tax": "19%", "max_price": "0.7/kWh"},
        {"quota": "1h", "per": "3h", "fee": FEE[::2].rename("EUR/kWh") / 64, "max_price": "0.5/kWh"},
        {"energy": ("1kWh", "7kWh"), "worth": "0.3/kWh"},
        {"energy": "9kWh", "max_price": "0.4/kWh", "short": "fill"},
        {"length": "2h", "carbon": FEE[::2].rename("kg/kWh"), "carbon_price": "100/t"},
        {"energy": "2.5kWh", "fee": FEE.rename("EUR/kWh") / 64},
        {"length": "90m"},
    ],
)
@pytest.mark.parametrize("convert", [np.asarray, lambda cells: da.from_array(cells, (3, -1, -1))])
@finer_steps
def test_plan_many_gives_each_load_the_plan_that_plan_gives(options, convert):
    cells = np.random.default_rng(0).integers(0, 900, (8, 6, 2))
    coords = {"time": FEE.index[::2]}
    options = LOAD | options | {"unit": "MWh", "complete": True, "move_cost": 0.125}
    plans = gamblor.plan_many(xr.DataArray(convert(cells), coords, ("member", "time", "site")), **options).compute()
    assert plans.legal.any()
    assert (plans.share is None) == ("energy" not in options)
    for index, problem in enumerate(cells):
        try:
            one = gamblor.plan(xr.DataArray(problem, coords, ("time", "site")), **options)
        except gamblor.NoLegalPlan:
            assert not plans.legal[index]
            continue
        assert (plans.total[index], plans.route[index].tolist()) == (one.total, one.route.tolist())
        assert (plans.playing if plans.share is None else plans.share)[index].tolist() == one.share.tolist()
