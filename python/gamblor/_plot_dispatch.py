"""A dispatch's prices, flows and level, or its calendar. This module imports matplotlib, so it is imported late."""

import json
from typing import Any

import numpy as np
from mpl_toolkits.axes_grid1 import make_axes_locatable

from . import _axes, _native
from ._axes import BLUE, PALE_BLUE, VERMILION, Sketch
from ._errors import InputError
from ._values import Array

#: More days than this are drawn as a calendar, unless lines are asked for.
MOST_DAYS_AS_LINES = 31

#: As in the report.
DEMAND_COLOUR = "#2a8c7f"
LOADS_COLOUR = "#b0559b"
SOLAR_COLOUR = "#f0c23b"


def draw(dispatch: _native.Dispatch, kind: str | None, ax: Any) -> Any:
    if kind not in (None, "calendar", "lines"):
        raise InputError(f'`kind` is {kind!r}, but must be "calendar", "lines" or None')
    sketch = json.loads(dispatch.sketch())
    if kind == "calendar" and not sketch["calendar"]:
        raise InputError("a calendar needs a week or more, with several steps a day")

    if kind == "calendar" or (kind is None and len(sketch["days"]) > MOST_DAYS_AS_LINES):
        ax = ax or _axes.new_axes(_axes.calendar_height(sketch["calendar"]))
        _draw_calendar(ax, sketch)
        top = ax
    else:
        ax = ax or _axes.new_axes(7)
        top = _draw_lines(ax, sketch)
    top.set_title(_axes.plain(f"bill {sketch['bill']}"), loc="left")
    return ax


def _draw_lines(ax: Any, sketch: Sketch) -> Any:
    """Draws the flows on `ax`, with the prices above and the level beneath. It gives the axes of the prices."""
    flows = sketch["flows"]
    timeline = sketch["timeline"]
    edges = np.arange(timeline["columns"] + 1) - 0.5
    divider = make_axes_locatable(ax)
    above = divider.append_axes("top", "50%", pad=0.35, sharex=ax)
    _draw_prices(above, flows, edges, sketch["unit"])
    _draw_flows(ax, flows, edges)
    above.tick_params(labelbottom=False)
    if flows["battery"]:
        _draw_level(divider.append_axes("bottom", "40%", pad=0.15, sharex=ax), flows["battery"], edges)
        ax.tick_params(labelbottom=False)
    ax.set_xlim(edges[0], edges[-1])
    _axes.name_steps(ax, timeline["columns"], timeline["labels"].__getitem__, are_times=True)
    return above


def _draw_prices(ax: Any, flows: Sketch, edges: Array, unit: str | None) -> None:
    has_one_price = flows["buy"] == flows["sell"]
    ax.stairs(_axes.unpack(flows["buy"]), edges, baseline=None, color="black", label="buying")
    if not has_one_price:
        ax.stairs(_axes.unpack(flows["sell"]), edges, baseline=None, color=VERMILION, label="selling")
        _axes.add_legend(ax)
    ax.set_ylabel(_axes.in_unit("price", f"{unit}/kWh" if unit else "per kWh"))


def _supplies(flows: Sketch) -> list[tuple[str, str, Array]]:
    """Each flow's name, colour and power, which is positive where it supplies the site."""
    supplies = []
    if flows["demand"]:
        supplies.append(("demand", DEMAND_COLOUR, -_axes.unpack(flows["demand"])))
    if flows["loads"]:
        name = _axes.plain(flows["loads"][0][0]) if len(flows["loads"]) == 1 else "loads"
        supplies.append((name, LOADS_COLOUR, -np.sum([_axes.unpack(power) for _, power in flows["loads"]], axis=0)))
    if flows["solar"]:
        used = _axes.unpack(flows["solar"]) - _axes.unpack(flows["curtailed"] or "0")
        supplies.append(("solar", SOLAR_COLOUR, used))
    if flows["battery"]:
        supplies.append(("battery", BLUE, -_axes.unpack(flows["battery"]["power"])))
    return [*supplies, ("grid", _axes.GREY, _axes.unpack(flows["grid"]))]


def _draw_flows(ax: Any, flows: Sketch, edges: Array) -> None:
    """Where the power comes from is stacked above zero, and where it goes is stacked below."""
    above = np.zeros(len(edges) - 1)
    below = np.zeros(len(edges) - 1)
    for name, colour, supply in _supplies(flows):
        ax.stairs(above + supply.clip(min=0), edges, baseline=above, fill=True, color=colour, label=name)
        ax.stairs(below + supply.clip(max=0), edges, baseline=below, fill=True, color=colour)
        above = above + supply.clip(min=0)
        below = below + supply.clip(max=0)
    if flows["curtailed"]:
        top = above + _axes.unpack(flows["curtailed"])
        ax.stairs(top, edges, baseline=above, hatch="////", linewidth=0, color=SOLAR_COLOUR, label="curtailed")
    ax.axhline(0, color="black", linewidth=0.8)
    ax.use_sticky_edges = False
    ax.set_ylabel("power (kW)\n← used    supplied →")
    _axes.add_legend(ax)


def _draw_level(ax: Any, battery: Sketch, edges: Array) -> None:
    levels = [battery["initial"], *_axes.unpack(battery["level"])]
    ax.fill_between(edges, levels, color=PALE_BLUE)
    ax.plot(edges, levels, color=BLUE)
    ax.set(ylim=(0, 1.05 * battery["capacity"] or 1), ylabel="level (kWh)")


def _draw_calendar(ax: Any, sketch: Sketch) -> None:
    calendar = sketch["calendar"]
    value_name = "battery charging (kW)" if sketch["flows"]["battery"] else "import (kW)"
    image, beside = _axes.draw_calendar(ax, calendar, "RdBu_r", value_name)
    reach = max(map(abs, image.get_clim())) or 1
    image.set_clim(-reach, reach)

    bills = [day["bill"] for day in sketch["days"]]
    no_battery = [day["noBattery"] for day in sketch["days"] if day["noBattery"] is not None]
    _axes.draw_totals(beside, bills, no_battery, "no battery", _axes.bar_height(calendar))
    beside.set_xlabel(_axes.in_unit("bill", sketch["unit"]))
