"""Times EMHASS on a home with a battery. It reads the site as JSON, and prints the seconds and the total as JSON.

EMHASS needs other versions of NumPy and SciPy than the benchmarks do, so this runs in an environment of its own.
"""

import json
import logging
import sys
import time
from importlib import metadata, resources
from typing import Any

import pandas as pd
from emhass.optimization import Optimization

RUNS = 3


def configuration(site: dict[str, Any]) -> dict[str, Any]:
    """EMHASS's defaults, with the site's figures in W and Wh."""
    battery = site["battery"]
    defaults = json.loads((resources.files("emhass") / "data/config_defaults.json").read_text(encoding="utf-8"))
    return defaults | {
        "optimization_time_step": pd.Timedelta(minutes=site["minutes"]),
        "time_zone": "UTC",
        "num_threads": 1,
        "number_of_deferrable_loads": 0,
        "maximum_power_from_grid": 20_000,
        "maximum_power_to_grid": 20_000,
        "set_use_pv": True,
        "set_use_battery": True,
        "set_nodischarge_to_grid": False,
        "battery_nominal_energy_capacity": 1000 * battery["capacity"],
        "battery_charge_power_max": 1000 * battery["charge_power"],
        "battery_discharge_power_max": 1000 * battery["discharge_power"],
        "battery_charge_efficiency": battery["charge_efficiency"],
        "battery_discharge_efficiency": battery["discharge_efficiency"],
        "battery_minimum_state_of_charge": battery["min_level"] / battery["capacity"],
        "battery_maximum_state_of_charge": 1,
        "weight_battery_discharge": battery["wear"],
    }


def main() -> None:
    site = json.load(sys.stdin)
    battery = site["battery"]
    times = pd.date_range("2024-01-01", periods=len(site["buy"]), freq=f"{site['minutes']}min", tz="UTC")
    series = pd.DataFrame({name: site[name] for name in ("buy", "sell", "demand", "solar")}, index=times)
    settings = configuration(site)
    logger = logging.getLogger("emhass")
    levels = {"soc_init": battery["initial"] / battery["capacity"], "soc_final": battery["final"] / battery["capacity"]}

    def timed(optimization: Optimization) -> tuple[float, pd.DataFrame]:
        began = time.perf_counter()
        plan = optimization.perform_dayahead_forecast_optim(series, 1000 * series.solar, 1000 * series.demand, **levels)
        return time.perf_counter() - began, plan

    first_runs = []
    later_runs = []
    for _ in range(RUNS):
        optimization = Optimization(
            settings, settings, settings, "buy", "sell", "profit", {}, logger, num_timesteps=len(series)
        )
        first_runs.append(timed(optimization)[0])
        # It keeps the problem that it has built, and starts from its last answer.
        seconds, plan = timed(optimization)
        later_runs.append(seconds)

    grid = plan["P_grid"] / 1000
    bill = grid.clip(lower=0) @ series.buy + grid.clip(upper=0) @ series.sell
    wear = battery["wear"] * plan["P_batt"].clip(lower=0).sum() / 1000
    total = (bill + wear) * site["minutes"] / 60
    version = metadata.version("emhass")
    json.dump({"version": version, "first": min(first_runs), "later": min(later_runs), "total": total}, sys.stdout)


if __name__ == "__main__":
    main()
