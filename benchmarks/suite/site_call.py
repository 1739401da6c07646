"""Gives a site to gamblor, and checks the answer with code of its own. The tests use it too."""

from math import inf
from typing import Any

import numpy as np
import pandas as pd

from .site_model import Array, Battery, Load, Site

START = pd.Timestamp("2024-01-01", tz="UTC")
SLACK = 1e-7


def keywords(site: Site) -> dict[str, Any]:
    """The arguments of `gamblor.dispatch`."""
    times = pd.date_range(START, periods=site.steps, freq=f"{site.minutes}min")
    options: dict[str, Any] = {"prices": pd.Series(site.buy, times, name="buy [€/kWh]")}
    if site.demand.any() or site.solar.any() or site.sell is not site.buy:
        options["sell"] = pd.Series(site.sell, times, name="sell [€/kWh]")
        options["demand"] = pd.Series(site.demand, times, name="demand [kW]")
        options["solar"] = pd.Series(site.solar, times, name="solar [kW]")
    if site.import_limit < inf:
        options["import_limit"] = f"{site.import_limit}kW"
    if site.export_limit < inf:
        options["export_limit"] = f"{site.export_limit}kW"
    if site.minutes_passed:
        options["at"] = START + pd.Timedelta(minutes=site.minutes_passed)
    if site.battery:
        options |= _battery_keywords(site.battery)
    return options | {"curtail": site.curtail, "loads": [_load_keywords(load) for load in site.loads]}


def _battery_keywords(battery: Battery) -> dict[str, Any]:
    return {
        "capacity": f"{battery.capacity}kWh",
        "charge_power": f"{battery.charge_power}kW",
        "discharge_power": f"{battery.discharge_power}kW",
        "charge_efficiency": f"{100 * battery.charge_efficiency:g}%",
        "discharge_efficiency": f"{100 * battery.discharge_efficiency:g}%",
        "min_level": f"{battery.min_level}kWh",
        "max_level": f"{battery.max_level}kWh",
        "initial": f"{battery.initial}kWh",
        "final": f"{battery.final}kWh",
        "final_value": f"{battery.final_value}/kWh",
        "wear": f"{battery.wear}/kWh",
        "no_grid_charging": battery.no_grid_charging,
        "no_export": battery.no_export,
    }


def _load_keywords(load: Load) -> dict[str, Any]:
    return {
        "name": load.name,
        "power": f"{load.power}kW",
        "quota": load.quota,
        "energy": None if load.energy is None else f"{load.energy}kWh",
        "length": (load.least_length, None) if load.least_length > 1 else None,
        "rest": None if load.longest_rest is None else (None, load.longest_rest),
        "window_cost": load.window_cost or None,
        "hours": load.hours and "{:02}:00..{:02}:00".format(*load.hours),
    }


def audited_total(site: Site, dispatch: Any) -> float:
    """What a dispatch's steps cost. It raises ValueError if they break a rule, or do not add up to its total."""
    steps = {name: column.to_numpy() for name, column in dispatch.to_frame().items()}
    grid = steps["grid"]
    total = site.hours @ (grid * np.where(grid > 0, site.buy, site.sell))
    total += sum(_window_costs(site, load, steps[load.name]) for load in site.loads)
    total += _battery_costs(site, site.battery or Battery(0, 0, 0), steps)

    curtailed = steps["curtailed"]
    mean_load = sum(steps[load.name] for load in site.loads)
    full_load = sum(load.power * (steps[load.name] > 0) for load in site.loads)
    _require(_near(grid, site.demand + mean_load - site.solar + curtailed + steps["battery"]), "the power balance")
    _require(_within(-site.export_limit, grid, site.import_limit - full_load + mean_load), "the grid's limits")
    _require(_within(0, curtailed, site.solar * (site.curtail | (grid < SLACK - site.export_limit))), "curtail")
    _require(np.isclose(total, dispatch.total, rtol=1e-9, atol=1e-9), f"its total, as its steps cost {total}")
    return float(total)


def _battery_costs(site: Site, battery: Battery, steps: dict[str, Array]) -> float:
    power = steps["battery"]
    rate = np.where(power > 0, battery.charge_efficiency, 1 / battery.discharge_efficiency)
    level = battery.initial + np.cumsum(power * rate * site.hours)
    _require(_within(-battery.discharge_power, power, battery.charge_power), "the battery's power")
    _require(_near(level, steps["level"]), "the battery's level")
    _require((power >= 0) | _within(battery.min_level, level, inf), "min-level")
    _require((power <= 0) | _within(-inf, level, battery.max_level), "max-level")
    _require(_within(battery.final, level[-1], inf), "final")
    _require((not battery.no_grid_charging) | (np.minimum(power, steps["grid"]) < SLACK), "no-grid-charging")
    _require((not battery.no_export) | (np.maximum(power, steps["grid"]) > -SLACK), "no-export")
    return float(
        battery.wear * site.hours @ np.maximum(-power, 0) - battery.final_value * (level[-1] - battery.initial)
    )


def _window_costs(site: Site, load: Load, power: Array) -> float:
    is_on = power > 0
    is_whole = _near(power, load.power)
    edges = np.flatnonzero(np.diff(is_on, prepend=False, append=False))
    firsts = edges[::2]
    ends = edges[1::2]
    _require(site.is_open(load) | ~is_on, f"{load.name}'s hours")
    if load.energy is None:
        _require(is_on.sum() == is_whole.sum() == load.quota, f"{load.name}'s quota")
    else:
        _require(_near(power @ site.hours, load.energy) and is_on.sum() <= is_whole.sum() + 1, f"{load.name}'s energy")
    if load.least_length > 1:
        lengths = np.array([is_whole[first:end].sum() for first, end in zip(firsts, ends, strict=True)])
        _require(lengths >= load.least_length, f"{load.name}'s length")
    if load.longest_rest is not None:
        _require(np.r_[firsts, site.steps] - np.r_[0, ends] <= load.longest_rest, f"{load.name}'s rest")
    return load.window_cost * len(firsts)


def _near(found: Any, expected: Any) -> Any:
    return np.isclose(found, expected, rtol=1e-9, atol=SLACK)


def _within(least: Any, value: Any, most: Any) -> Any:
    return (least - SLACK <= value) & (value <= most + SLACK)


def _require(holds: Any, rule: str) -> None:
    if not np.all(holds):
        raise ValueError(f"the dispatch breaks {rule}")
