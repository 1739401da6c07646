"""`gamblor.dispatch`: its series, its keywords and its result."""

import datetime
import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gamblor
from gamblor import _site_keys

HOURS = pd.date_range("2024-05-01", periods=5, freq="h", tz="Europe/Berlin")
PRICES = pd.Series([10.0, 50, 20, 21, 100], HOURS, name="price [€/kWh]")
BATTERY = {"capacity": "1kWh", "power": "1kW", "charge_efficiency": "100%", "discharge_efficiency": "90%"}
CAR = {"name": "car", "power": "2kW", "energy": "3kWh"}


def test_the_frame_has_the_steps_on_the_index_of_the_prices():
    best = gamblor.dispatch(PRICES, **BATTERY)
    frame = best.to_frame()
    assert (best.total, best.bound, best.bill) == pytest.approx((-105, -105, -105))
    assert (best.unit, best.bought, best.sold, best.cycles) == ("€", *map(pytest.approx, (2, 1.8, 2)))
    assert list(frame.index) == list(HOURS)
    assert str(frame.index.tz) == "Europe/Berlin"
    assert frame["battery"].tolist() == pytest.approx([1, -0.9, 1, 0, -0.9])
    assert frame["mode"].tolist()[:2] == ["charge", "discharge"]
    assert frame["cost"].sum() == pytest.approx(best.total)
    assert best.baselines() == (0, 0)


@pytest.mark.parametrize(
    "prices",
    [
        PRICES.astype(int),
        PRICES.iloc[::-1],
        PRICES.to_frame(),
        PRICES.tz_convert(datetime.timezone(datetime.timedelta(hours=2))),
        PRICES.tz_localize(None),
        (PRICES.rename(None), "€/kWh"),
        (PRICES * 1000).rename("spot [€/MWh]"),
    ],
)
def test_every_form_of_a_series_gives_the_same_dispatch(prices):
    assert gamblor.dispatch(prices, **BATTERY).total == pytest.approx(-105)


def test_series_are_aligned_by_time_and_the_finest_gives_the_steps():
    halves = pd.date_range(HOURS[0], periods=10, freq="30min").tz_convert("UTC")
    solar = pd.Series([500.0] * 4 + [0] * 6, halves, name="roof [Wh]")
    demand = pd.Series([0.0, 0, 1, 1, 1], HOURS)
    battery = {"capacity": "1kWh", "power": "1kW", "efficiency": "100%"}
    best = gamblor.dispatch(PRICES * 0 + 2, fee=["1/kWh"], sell="1/kWh", solar=solar, demand=(demand, "kW"), **battery)
    assert best.total == pytest.approx(5)
    assert best.to_frame()["solar"].tolist() == [1] * 4 + [0] * 6


def test_times_cut_the_steps_and_the_one_in_progress_is_short():
    best = gamblor.dispatch(PRICES, at=HOURS[2] + pd.Timedelta("30min"), initial="0%", **BATTERY)
    assert best.to_frame()["level"].tolist() == pytest.approx([0.5, 1, 0])
    assert best.summary()["now"]["mode"] == "charge"


def test_a_load_takes_the_options_of_plan():
    best = gamblor.dispatch(PRICES, loads=[CAR | {"length": (datetime.timedelta(hours=1), None), "windows": 1}])
    assert best.loads["car"] == ([(2, 3)], pytest.approx(3), 0)
    assert best.to_frame()["car"].tolist() == pytest.approx([0, 0, 2, 1, 0])


def test_a_site_file_gives_what_the_command_does_and_keywords_overrule_it():
    words = [sys.executable, "-m", "gamblor", "dispatch", "examples/home.toml", "--capacity=5kWh", "--format=json"]
    printed = subprocess.run(words, capture_output=True, check=True).stdout
    assert json.loads(gamblor.dispatch("examples/home.toml", capacity="5kWh").to_json()) == json.loads(printed)


@pytest.mark.parametrize(
    ("prices", "options", "words"),
    [
        (PRICES.rename("price"), {}, "unit"),
        (PRICES.where(PRICES != 20), {}, "has no price"),
        (PRICES.replace(20, np.inf), {}, "step 2"),
        (PRICES.to_numpy(), {}, "times"),
        (PRICES, {"capacity": 10, "power": "1kW"}, "`capacity`"),
        (PRICES, {"demand": "300W"}, "sell="),
        (PRICES, {"demand": PRICES.rename("use [kW]").iloc[:3], "sell": "prices"}, "03:00"),
        (PRICES, {"loads": CAR}, "a list of dictionaries"),
        (PRICES, {"loads": [CAR | {"enrgy": "1kWh"}]}, 'did you mean "energy"'),
    ],
)
def test_a_mistake_names_its_cause(prices, options, words):
    with pytest.raises(gamblor.InputError, match=words):
        gamblor.dispatch(prices, **options)


def test_other_failures_have_their_own_types():
    with pytest.raises(gamblor.NoLegalPlan, match="car"):
        gamblor.dispatch(PRICES, loads=[CAR], import_limit="1kW")
    with pytest.raises(TypeError, match="did you mean `capacity`"):
        gamblor.dispatch(PRICES, capasity="1kWh")
    with pytest.raises(TypeError, match="to_frame"):
        pickle.dumps(gamblor.dispatch(PRICES))


def test_every_key_of_a_site_is_a_keyword():
    keywords = {keyword.rstrip("_").replace("_", "-") for keyword in _site_keys.DispatchOptions.__annotations__}
    assert _site_keys.KEYS.keys() - keywords == {"prices"}
