"""A real Home Assistant with only the integrations that control needs. It serves HTTPS on loopback until it is stopped.

usage: server.py FOLDER PORT

The folder holds `server.pem` and `server.key`. The first start writes a long-lived token to `token.txt` there.
The usual launcher is not used, because it also loads the front end and integrations that look at the network.
"""

import asyncio
import datetime
import ipaddress
import sys
from pathlib import Path
from typing import Any

from homeassistant import auth, bootstrap, config_entries, core, core_config, loader
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN
from homeassistant.components.network import util as network
from homeassistant.helpers import recorder
from homeassistant.setup import async_setup_component

LOOPBACK = "127.0.0.1"

REMEMBER_MODE = {
    "action": "input_text.set_value",
    "target": {"entity_id": "input_text.inverter"},
    "data": {"value": "{{ mode }} {{ watts }}"},
}


def refuse_other_addresses(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook: this process may use no network address but loopback."""
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    try:
        is_loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    if not is_loopback:
        print(f"refused {event} for {host}", file=sys.stderr)
        raise PermissionError(f"{host} is not loopback")


def configuration(folder: Path, port: int) -> dict[str, Any]:
    tls = {"ssl_certificate": str(folder / "server.pem"), "ssl_key": str(folder / "server.key")}
    return {
        "homeassistant": {},
        "http": {"server_host": [LOOPBACK], "server_port": port, **tls},
        "recorder": {"commit_interval": 1},
        "api": {},
        "history": {},
        "input_boolean": {"charger": {}},
        "input_number": {
            "car_need": {"min": 0, "max": 500, "unit_of_measurement": "kWh"},
            "battery_level": {"min": 0, "max": 100, "initial": 50, "unit_of_measurement": "%"},
            "house_power": {"min": 0, "max": 20000, "initial": 400, "unit_of_measurement": "W"},
        },
        "input_text": {"inverter": {}},
        "script": {"inverter": {"sequence": [REMEMBER_MODE]}},
    }


def add_forecasts(hass: core.HomeAssistant) -> None:
    """A sensor whose prices rise from this hour on, and an action that answers with a forecast of solar power."""
    start = datetime.datetime.now(datetime.UTC).replace(minute=0, second=0, microsecond=0)
    hours = [start + datetime.timedelta(hours=count) for count in range(49)]
    data = [
        {"start_time": hours[step], "end_time": hours[step + 1], "price_per_kwh": round(0.1 + step / 100, 2)}
        for step in range(48)
    ]
    hass.states.async_set("sensor.price", "0.1", {"unit_of_measurement": "€/kWh", "data": data})

    async def forecast(call: core.ServiceCall) -> core.ServiceResponse:
        return {"watts": {hour.isoformat(): 100 + step for step, hour in enumerate(hours)}}

    hass.services.async_register("roof", "get_forecast", forecast, supports_response=core.SupportsResponse.ONLY)


async def write_token(hass: core.HomeAssistant, path: Path) -> None:
    user = await hass.auth.async_create_user("gamblor", group_ids=["system-admin"])
    refresh_token = await hass.auth.async_create_refresh_token(
        user,
        client_name="gamblor",
        token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
        access_token_expiration=datetime.timedelta(days=1),
    )
    path.write_text(hass.auth.async_create_access_token(refresh_token))


async def serve(folder: Path, port: int) -> int:
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    config = configuration(folder, port)
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    await bootstrap.async_load_base_functionality(hass)
    settings = {"time_zone": "Europe/Berlin", "internal_url": f"https://{LOOPBACK}:{port}"}
    await core_config.async_process_ha_core_config(hass, settings)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    recorder.async_initialize_recorder(hass)
    for integration in config:
        if not await async_setup_component(hass, integration, config):
            sys.exit(f"the integration {integration} did not start")
    add_forecasts(hass)
    if not (folder / "token.txt").exists():
        await write_token(hass, folder / "token.txt")
    return int(await hass.async_run())


if __name__ == "__main__":
    sys.addaudithook(refuse_other_addresses)
    # Home Assistant would find its own address by asking for the route to a public one.
    network.async_get_source_ip = lambda target: LOOPBACK
    sys.exit(asyncio.run(serve(Path(sys.argv[1]), int(sys.argv[2]))))
