"""A dispatch of many years: rounding must not build up, and memory must grow no faster than the steps."""

import json
import sys
from pathlib import Path
from typing import Any

import pandas as pd

import gamblor

from . import machine, site_call, sites
from .page import Results, duration


def _command(keywords: dict[str, Any], path: Path) -> list[object]:
    """The command for the same site. It writes the series to a file."""
    series = {key: value for key, value in keywords.items() if isinstance(value, pd.Series)}
    pd.concat(series.values(), axis=1).to_csv(path, index_label="time")
    values = keywords | {key: f"{path}:{value.name}" for key, value in series.items()}
    prices = values.pop("prices")
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in values.items() if isinstance(value, str)]
    return [machine.BINARY, "dispatch", prices, *flags, "--format=summary"]


def _measure(results: Results, years: int, work: str) -> int:
    """Adds a row, and gives its peak memory."""
    site = sites.five_minute_home(years)
    keywords = site_call.keywords(site)
    total = site_call.audited_total(site, gamblor.dispatch(**keywords))

    path = machine.WORK / "site.csv"
    command = _command(keywords, path)
    with machine.cores(1):
        run = json.loads(machine.output(sys.executable, Path(__file__).with_name("peak.py"), *command))
    path.unlink()
    printed = json.loads(run["text"])["total"]
    machine.require(abs(printed - total) <= 1e-9 * abs(total), f"the command gives {printed}, not {total}")
    results.scale.append([work, duration(run["seconds"]), f"{run['peak'] / 1e6:,.0f} MB"])
    return int(run["peak"])


def ten_years(results: Results) -> None:
    one = _measure(results, 1, "a home's dispatch, a year of five-minute prices")
    ten = _measure(results, 10, "the same for ten years: 1,054,080 steps")
    machine.require(ten <= 10 * one, "memory grows faster than the steps")
