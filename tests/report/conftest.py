"""Reports made by the built command, and opened in a headless Chromium that has no network.

GAMBLOR names the command (by default the debug build), and CHROMIUM the browser (by default the one on PATH).
The tests of printing also run in the Firefox that FIREFOX names, or that is on PATH.
"""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from screen import KEEP_LABELS

ROOT = Path(__file__).resolve().parents[2]
GAMBLOR = os.environ.get("GAMBLOR") or ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "gamblor"
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]


@dataclass
class Report:
    path: Path
    plan: dict


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """Runs a command with --report, and gives the page with the JSON plan."""

    def run(*arguments):
        path = tmp_path_factory.mktemp("report") / "report.html"
        words = [GAMBLOR, *map(str, arguments), "--format", "json", "--report", path]
        done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return Report(path, json.loads(done.stdout, parse_float=Decimal))

    return run


@pytest.fixture(scope="session")
def puzzle(report):
    return report("plan", "examples/gamblor.txt")


@pytest.fixture(scope="session")
def regions(report):
    rules = "--edges examples/region-links.csv --minimize --length 72h --move-cost 10 --alternatives 2"
    return report("plan", "examples/regions.csv", *rules.split())


@pytest.fixture(scope="session")
def three_regions(report):
    rules = "--only Lakes --only Capital --only Delta --complete --minimize --quota 60h"
    return report("plan", "examples/regions.csv", *rules.split())


@pytest.fixture(scope="session")
def shifts(report, tmp_path_factory):
    """Five shifts in a week along a line of 83 stops: a map taller than a screen, and more stays than one shows."""
    hours = np.datetime64("2025-09-08T00:00") + np.arange(168) * np.timedelta64(1, "h")
    riders = np.random.default_rng(3).integers(0, 3000, (168, 83))
    table = tmp_path_factory.mktemp("shifts") / "week.csv"
    names = ",".join(["time", *(f"Stop {stop}" for stop in range(83))])
    np.savetxt(table, np.column_stack([hours.astype(str), riders]), "%s", ",", header=names, comments="")
    rules = "--line --windows 5 --length ..8h --rest 12h --alternatives 2"
    return report("plan", table, *rules.split())


@pytest.fixture(scope="session")
def nights(report, tmp_path_factory):
    """A year in which 04:00 on the wall is the cheapest hour of each night."""
    start = datetime(2023, 12, 31, 23, tzinfo=UTC)
    berlin = ZoneInfo("Europe/Berlin")
    hours = [(start + timedelta(hours=hour)).astimezone(berlin) for hour in range(8784 - 6)]
    table = tmp_path_factory.mktemp("nights") / "year.csv"
    prices = "".join(f"{hour.isoformat()},{50 if hour.hour == 4 else 90}\n" for hour in hours)
    table.write_text(f"time,price [€/MWh]\n{prices}")
    rules = "--tz Europe/Berlin --minimize --hours 18:00..07:00 --per day --energy 7kWh --power 7kW"
    # The table begins within the first night, which is planned only if the user makes that cut.
    return report("plan", table, "--from", "2024-01-01", *rules.split())


# Playwright keeps an event loop running on this thread, which the tests of other folders must not inherit.
@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    assert chromium, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page logs anything, throws, or asks for anything but itself."""
    contexts = []
    complaints = []

    def open_page(report, width=1200, **surroundings):
        contexts.append(browser.new_context(offline=True, viewport={"width": width, "height": 1000}, **surroundings))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", lambda request: request.url == report.path.as_uri() or complaints.append(request.url))
        page.add_init_script(KEEP_LABELS)
        page.goto(report.path.as_uri())
        assert complaints == []
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
