"""The sites of the dispatch benchmarks, on a made-up year of quarter hours in a sunny market."""

from dataclasses import replace
from functools import cache

import numpy as np

from .site_model import Array, Battery, Load, Site

DAYS = 366
#: The steps in a day.
DAY = 96
#: Twelve days, spread over the year.
DOZEN = range(10, DAYS - 10, 30)

HOME_BATTERY = Battery(10, 5, 5, min_level=0.5, initial=5, final=5, wear=0.02)
THREE_LOADS = (
    Load("car", 11, quota=11, hours=(18, 7)),
    Load("boiler", 3, quota=12, least_length=4),
    Load("washer", 2, quota=8, least_length=8, hours=(7, 22)),
)
SIX_LOADS = (
    *THREE_LOADS,
    Load("heat pump", 2.5, quota=40, least_length=4, longest_rest=16, window_cost=0.05),
    Load("dishwasher", 1.8, quota=6, least_length=6, hours=(19, 7)),
    Load("pool", 1.1, quota=16, least_length=2, hours=(8, 20)),
)


@cache
def _year() -> tuple[Array, Array, Array]:
    """The spot price, and a house's demand and solar power. Sun and wind push one price in twenty below 0."""
    generator = np.random.default_rng(27)
    step = np.arange(DAYS * DAY)
    hour = step % DAY / 4
    summer = -np.cos(2 * np.pi * (step / DAY + 10) / DAYS)

    def weather(low: float, high: float) -> Array:
        return np.interp(step, np.arange(DAYS + 1) * DAY, generator.uniform(low, high, DAYS + 1))

    def peak(at: float) -> Array:
        return np.exp(-(((hour - at) / 2) ** 2))

    sun = np.maximum(0, 0.3 * summer + 0.65 * np.cos(2 * np.pi * (hour - 12.5) / 24)) * weather(0.25, 1)
    spot = weather(0.03, 0.14) + 0.035 * peak(8) + 0.06 * peak(19) - 0.15 * sun + generator.normal(0, 0.006, step.size)
    demand = (0.35 - 0.08 * summer + 0.4 * peak(7.5) + 0.9 * peak(19)) * generator.lognormal(0, 0.3, step.size)
    solar = 8 * sun * generator.uniform(0.8, 1, step.size)
    return spot.round(5), demand.round(3), solar.round(3)


def home(first_day: int = 0, hours: int = DAYS * 24) -> Site:
    """A house with solar and a battery. It buys at spot with fees and tax, and sells at a fixed price."""
    spot, demand, solar = (series[first_day * DAY :][: 4 * hours] for series in _year())
    return Site(15, ((spot + 0.17) * 1.19).round(5), np.full(len(spot), 0.08), demand, solar, HOME_BATTERY)


def home_without_fees() -> Site:
    """It buys at spot, so selling pays more than buying costs on about half of the steps."""
    return replace(home(), buy=_year()[0])


def five_minute_home(years: int) -> Site:
    """The home without fees, whose year comes round again and again with new noise in its prices."""
    home = home_without_fees()
    buy, sell, demand, solar = (
        np.tile(series.repeat(3), years) for series in (home.buy, home.sell, home.demand, home.solar)
    )
    noise = np.random.default_rng(5).normal(0, 0.003, len(buy))
    return Site(5, (buy + noise).round(5), sell, demand, solar, HOME_BATTERY)


def arbitrage(hours_stored: int) -> Site:
    spot = _year()[0]
    return Site(15, spot, spot, 0 * spot, 0 * spot, Battery(1000 * hours_stored, 1000, 1000))


def with_three_loads(first_day: int) -> Site:
    return replace(home(first_day, 36), loads=THREE_LOADS, import_limit=12)


def with_six_loads(first_day: int) -> Site:
    return replace(home(first_day, 36), loads=SIX_LOADS, import_limit=14)
