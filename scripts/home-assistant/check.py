"""Starts a real Home Assistant on loopback, has gamblor control it, and says what that showed.

usage: check.py GAMBLOR
"""

import json
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SITE = """\
tz = "Europe/Berlin"
prices = {{ entity = "sensor.price", attribute = "data" }}
solar = {{ action = "roof.get_forecast", unit = "W" }}
demand = {{ entity = "input_number.house_power" }}
sell = "0.05/kWh"

[home-assistant]
url = "https://127.0.0.1:{port}"
token-file = "token.txt"
ca-file = "server.pem"
poll = "1s"

[battery]
capacity = "10kWh"
power = "5kW"
initial = {{ entity = "input_number.battery_level" }}
on-follow = "script.inverter"
on-charge = "script.inverter"

[[load]]
name = "car"
power = "11kW"
energy = {{ entity = "input_number.car_need" }}
switch = "input_boolean.charger"
"""


class HomeAssistant:
    """A server in a folder of its own, and a client of it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -keyout server.key -out server.pem"
        extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
        subprocess.run(["openssl", *request.split(), *extensions.split()], cwd=folder, check=True, capture_output=True)
        context = ssl.create_default_context(cafile=folder / "server.pem")
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        no_proxy = urllib.request.ProxyHandler({})
        self.opener = urllib.request.build_opener(no_proxy, urllib.request.HTTPSHandler(context=context))

    @property
    def token(self) -> str:
        return (self.folder / "token.txt").read_text()

    @contextmanager
    def running(self) -> Iterator[None]:
        command = [sys.executable, str(Path(__file__).with_name("server.py")), str(self.folder), str(self.port)]
        with subprocess.Popen(command) as server:
            try:
                wait_until("Home Assistant runs", lambda: self.ask("core/state").get("state") == "RUNNING", 120)
                yield
            finally:
                server.terminate()

    def ask(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """The reply to a request, or an empty one if it fails."""
        try:
            data = None if body is None else json.dumps(body).encode()
            headers = {"Authorization": f"Bearer {self.token}"}
            request = urllib.request.Request(f"https://127.0.0.1:{self.port}/api/{path}", data, headers)
            with self.opener.open(request, timeout=10) as reply:
                return json.load(reply)
        except OSError:
            return {}

    def state(self, entity: str) -> str | None:
        state: str | None = self.ask(f"states/{entity}").get("state")
        return state

    def set_need(self, kilowatt_hours: float) -> None:
        self.ask("services/input_number/set_value", {"entity_id": "input_number.car_need", "value": kilowatt_hours})


def wait_until(what: str, holds: Callable[[], bool], seconds: float = 70) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.2)
    print(f"ok: {what}", flush=True)


def require(what: str, holds: bool) -> None:
    wait_until(what, lambda: holds, 0)


def once(gamblor: str, home: HomeAssistant, site: str, *flags: str) -> subprocess.CompletedProcess[str]:
    (home.folder / "once.toml").write_text(site)
    command = [gamblor, "control", "once.toml", "--once", *flags]
    done = subprocess.run(command, cwd=home.folder, capture_output=True, text=True, check=False)
    if home.token in done.stdout + done.stderr:
        sys.exit("FAILED: the token is in the output")
    print(*(f"    {line}" for line in done.stderr.splitlines()), sep="\n")
    return done


def check_single_rounds(gamblor: str, home: HomeAssistant, site: str) -> None:
    home.set_need(400)
    for what, wrong, words in [
        ("an unknown certificate", site.replace('ca-file = "server.pem"', ""), "no secure connection"),
        ("an unknown entity", site.replace("sensor.price", "sensor.prize"), "no entity sensor.prize"),
        ("an unknown action", site.replace("roof.get_forecast", "roof.get"), "no action roof.get"),
        ("a wrong token", site.replace("token.txt", "wrong.txt"), "refuses the token"),
    ]:
        (home.folder / "wrong.txt").write_text("wrong")
        done = once(gamblor, home, wrong)
        require(f"{what} gives status 2 and its cause", done.returncode == 2 and words in done.stderr)
    require("a dry run would charge", "would turn on" in once(gamblor, home, site, "--dry-run").stderr)
    require("nothing has been switched", home.state("input_boolean.charger") == "off")
    require("nothing has been published", home.state("sensor.gamblor_status") is None)

    summary = json.loads(once(gamblor, home, site).stdout)
    require("one round plans in euros, with the car on", summary["unit"] == "€" and summary["now"]["loads"]["car"] > 0)
    require("the switch is on", home.state("input_boolean.charger") == "on")
    require("the car's sensor is on", home.state("binary_sensor.gamblor_car") == "on")
    require("the battery's sensor has its mode", home.state("sensor.gamblor_battery") == summary["now"]["mode"])
    plan = home.ask("states/sensor.gamblor_status")["attributes"]
    require("the plan has the sensor's prices", plan["buy"][1] - plan["buy"][0] > 0.009)
    require("the plan has the action's solar power", 0.1 <= plan["solar"][0] < plan["solar"][1])
    wait_until("the battery's script has run", lambda: home.state("input_text.inverter") not in ("unknown", ""))


def check_history(gamblor: str, home: HomeAssistant, site: str) -> None:
    """The charger has been on since the last round, and only the recorder knows that once it is off."""
    time.sleep(20)
    home.ask("services/input_boolean/turn_off", {"entity_id": "input_boolean.charger"})
    # What a load has done is counted up to the last whole minute.
    time.sleep(61 - time.time() % 60)
    fixed = site.replace('{ entity = "input_number.car_need" }', '"1kWh"\nper = "month"')
    energy = json.loads(once(gamblor, home, fixed, "--dry-run").stdout)["loads"][0]["energy"]
    require(f"of a fixed 1 kWh, the switch's history leaves {energy:.2f} kWh", 0.8 < energy % 1 < 0.95)


def main(gamblor: str, folder: Path) -> None:
    home = HomeAssistant(folder)
    site = SITE.format(port=home.port)
    (folder / "home.toml").write_text(site)
    log = folder / "control.log"
    with home.running():
        check_single_rounds(gamblor, home, site)
        check_history(gamblor, home, site)

    with log.open("w") as out, subprocess.Popen([gamblor, "control", "home.toml"], cwd=folder, stderr=out) as control:
        try:
            with home.running():
                wait_until(
                    "a controller that started first charges", lambda: home.state("input_boolean.charger") == "on"
                )
                home.set_need(0)
                wait_until("it stops when the need is 0", lambda: home.state("input_boolean.charger") == "off", 60)
            with home.running():
                wait_until("its sensors are back after a restart", lambda: bool(home.state("sensor.gamblor_status")))
                home.set_need(400)
                wait_until("it charges for a new need", lambda: home.state("input_boolean.charger") == "on", 60)
                control.terminate()
                require("it stops with status 0", control.wait(30) == 0)
                require("it leaves the charger off", home.state("input_boolean.charger") == "off")
                wait_until("it leaves the battery following", lambda: home.state("input_text.inverter") == "follow 0")
        finally:
            control.kill()
    require("the token is not in its log", home.token not in log.read_text())
    print(log.read_text(), end="")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(str(Path(sys.argv[1]).resolve()), Path(scratch))
