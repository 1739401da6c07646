"""The example controller, through whole nights."""

import csv
import json
import os
import runpy
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

CHARGER = runpy.run_path("examples/charger.py")
TARIFF = "examples/tariff.csv"


@pytest.fixture(autouse=True)
def built_command(monkeypatch):
    if binary := os.environ.get("GAMBLOR"):
        monkeypatch.setenv("PATH", str(Path(binary).parent), prepend=os.pathsep)


# The second night is an hour longer, as the clocks go back. Cron fires a little after the hour.
@pytest.mark.parametrize(("day", "hours", "needed", "late"), [(24, 13, 30, 0), (25, 14, 45.5, 2), (26, 13, 14, 59)])
def test_planning_again_each_hour_ends_with_the_full_charge_at_the_cost_of_the_first_plan(day, hours, needed, late):
    rows = list(csv.reader(Path(TARIFF).read_text("utf-8").splitlines()))[1:]
    prices = {datetime.fromisoformat(time): float(price) for time, price in rows}
    evening = datetime(2025, 10, day, 18, tzinfo=CHARGER["ZONE"]).astimezone(UTC)
    paid, promised = 0, []
    for hour in (evening + timedelta(hours=count) for count in range(hours)):
        decision = CHARGER["decide"](TARIFF, needed, (hour + timedelta(seconds=late)).astimezone(CHARGER["ZONE"]))
        promised.append(paid + decision["cost"])
        drawn = min(7, needed) if decision["charge"] else 0
        needed, paid = needed - drawn, paid + drawn * prices[hour]
    assert needed == 0
    assert promised == pytest.approx([paid] * hours)


@pytest.mark.parametrize("now", ["2025-10-25T05:00", "2025-11-25T20:00"], ids=["too late", "no prices"])
def test_without_a_plan_it_charges_and_says_why(now):
    words = [sys.executable, "examples/charger.py", TARIFF, "30", "--at", now]
    done = subprocess.run(words, capture_output=True, check=True)
    assert json.loads(done.stdout) == {"charge": True, "until": None, "cost": None, "saving": None}
    assert done.stderr
