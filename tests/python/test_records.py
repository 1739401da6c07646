"""Lists of dictionaries, and frames that come from meters."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import gamblor

START = datetime.datetime(2026, 2, 3, tzinfo=datetime.UTC)


def records(values, **constant):
    return [
        {"start": START + datetime.timedelta(hours=hour), "price": {"net": value}, **constant}
        for hour, value in enumerate(values)
    ]


def test_a_list_of_dictionaries_is_read_as_json_records():
    rows = records([Decimal("80.500"), np.float64(41.25), 38, None], unit="EUR/MWh")
    with pytest.warns(gamblor.Note, match="empty cell"):
        plan = gamblor.plan(rows, minimize=True, length="2h", power="1MW")
    assert plan.total == 79.25
    assert list(plan.playing) == [False, True, True, False]


def test_records_take_the_reading_options():
    rows = records([3, 1, 2], tax=0.5)
    with pytest.raises(gamblor.InputError, match="`value="):
        gamblor.plan(rows, minimize=True, length=2)
    assert gamblor.plan(rows, value="price.net", minimize=True, length=2).total == 3


def test_records_serve_as_a_series():
    prices = records([30, 10], unit="EUR/MWh")
    fee = records([0, 50], unit="EUR/MWh")
    assert gamblor.plan(prices, fee=fee, minimize=True, quota="1h", power="1MW").total == 30


def test_a_frame_has_its_unit_and_its_ends_as_a_file_has():
    ends = pd.date_range("2026-02-03 00:30", periods=48, freq="30min")
    frame = pd.DataFrame({"time": ends, "price": range(2, 50), "unit": "EUR/MWh"})
    with pytest.warns(gamblor.Note, match="when its step ends"):
        plan = gamblor.plan(frame, minimize=True, length="30m", power="1MW", until="2026-02-03 00:30")
    assert plan.total == 1

    hourly = pd.Series(range(24), pd.date_range("2026-02-03 01:00", periods=24, freq="h"))
    with pytest.raises(gamblor.InputError, match='labels="end"'):
        gamblor.plan(hourly, length=1)
    assert gamblor.plan(hourly, length=1, labels="end", until="2026-02-03 03:00").total == 2
