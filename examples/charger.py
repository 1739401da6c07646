"""Says whether a car should be charging now. Run it every hour, with the energy that the car still needs.

usage: python examples/charger.py examples/tariff.csv 30 --at 2025-10-24T18:00
"""

import argparse
import json
import subprocess
import sys
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

POWER = "7kW"
READY_BY = time(7, 0)
ZONE = ZoneInfo("Europe/Berlin")


def decide(prices: str, needed_kwh: float, now: datetime) -> dict[str, Any]:
    """Plans what is left of the charge, from the step in progress. It keeps nothing between calls."""
    day = now.date() + timedelta(days=now.time() >= READY_BY)
    deadline = datetime.combine(day, READY_BY, ZONE)
    command = ["gamblor", "plan", prices, "--tz", ZONE.key, "--minimize", "--format", "summary"]
    command += ["--at", now.isoformat(), "--until", deadline.isoformat()]
    command += ["--power", POWER, "--energy", f"{max(needed_kwh, 0):.3f}kWh"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    sys.stderr.write(done.stderr)
    if done.returncode != 0:
        # Time has run short, or there are no prices. A dear charge is better than an empty car.
        return {"charge": needed_kwh > 0, "until": None, "cost": None, "saving": None}
    plan = json.loads(done.stdout)
    saving = None if plan["at_once"] is None else round(plan["at_once"] - plan["total"], 2)
    return {"charge": plan["now"]["playing"], "until": plan["now"]["until"], "cost": plan["total"], "saving": saving}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prices", help="a file of prices that reaches the next morning")
    parser.add_argument("needed", type=float, help="the kWh that the car still needs")
    parser.add_argument("--at", type=datetime.fromisoformat, default=datetime.now(ZONE), help="a time other than now")
    given = parser.parse_args()
    now = given.at.astimezone(ZONE) if given.at.tzinfo else given.at.replace(tzinfo=ZONE)
    print(json.dumps(decide(given.prices, given.needed, now)))


if __name__ == "__main__":
    main()
