"""What fees and tax add to the time of a plan: a year of quarter hours, for a car that charges every night."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import gamblor

from . import job, machine
from .arrays import Array
from .race import Peer, Race

#: The table runs from one evening to another, so that every night is whole.
TIMES = pd.date_range("2025-01-01 18:00", periods=365 * 96, freq="15min")
NIGHT = 13 * 4
CAR: dict[str, Any] = {"minimize": True, "per": "day", "energy": "28kWh", "power": "7kW"}
BILL: dict[str, Any] = {"fee": ["0.09/kWh", "6ct/kWh@Mon-Fri 05:00..23:00"], "tax": "19%"}


def _least_cost(prices: Array) -> float:
    """The 16 cheapest quarter hours of each night, at 7 kW."""
    nights = np.sort(prices.reshape(-1, 96)[:, :NIGHT])
    return float(nights[:, :16].sum()) * 7 / 4 / 1000


def billed_nights() -> Race:
    spot = job.hourly_prices(len(TIMES))[:, 0].round(2)
    is_day_rate = (TIMES.weekday < 5) & (TIMES.hour >= 5) & (TIMES.hour < 23)
    billed = _least_cost((spot + 90 + 60 * is_day_rate) * 1.19)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "prices.csv")
        pd.Series(spot, TIMES, name="price [€/MWh]").to_csv(path, index_label="time")
        table = gamblor.read(path, hours="18:00..07:00")

    def ours(threads: int) -> float:
        return gamblor.plan(table, threads=threads, **CAR, **BILL).total

    def checked(total: float) -> float:
        machine.require(abs(total - billed) < 1e-6, f"the bill is {total}, not {billed}")
        return total

    unbilled = Peer(
        "gamblor without the fees and tax",
        lambda: gamblor.plan(table, threads=1, **CAR).total,
        expected=lambda: _least_cost(spot),
    )
    return Race(
        "28 kWh every night with fees and tax, a year of quarter hours", ours, [unbilled], checked, tolerance=1e-9
    )
