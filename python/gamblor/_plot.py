"""A plan drawn over its rewards. This module imports matplotlib, so it is itself imported late."""

import json
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import patheffects, ticker
from mpl_toolkits.axes_grid1 import make_axes_locatable

from . import _axes, _native
from ._axes import BLUE, PALE_BLUE, VERMILION, Sketch
from ._errors import InputError
from ._values import Array

#: No figure has the pixels for more.
MOST_STEPS = 10_000
MOST_PLACES = 500
#: Up to this many places are drawn as lines unless a map is asked for, as in the report.
FEW_PLACES = 3
#: matplotlib has ten colours.
MOST_LINES = 10


def draw(plan: _native.Plan, table: _native.Table, kind: str | None, ax: Any) -> Any:
    if kind not in (None, "calendar", "lines", "map"):
        raise InputError(f'`kind` is {kind!r}, but must be "calendar", "lines", "map" or None')
    places = table.shape[1]
    sketch = json.loads(plan.sketch(kind in (None, "calendar")))
    kind = kind or ("calendar" if sketch["calendar"] else "lines" if places <= FEW_PLACES else "map")
    if kind == "calendar" and not sketch["calendar"]:
        raise InputError("a calendar needs several periods: plan with `per`")
    if kind == "lines" and places > MOST_LINES:
        raise InputError(f'{places} places are too many for lines, which take {MOST_LINES}: give `kind="map"`')

    if kind == "calendar":
        ax = ax or _axes.new_axes(_axes.calendar_height(sketch["calendar"]))
        _draw_calendar(ax, sketch)
    elif kind == "lines":
        ax = ax or _axes.new_axes(4.5)
        _draw_lines(ax, plan, table, sketch)
    else:
        ax = ax or _axes.new_axes(min(2.5 + places / 6, 7), "constrained")
        _draw_map(ax, plan, table, sketch)
    ax.set_title(_axes.plain(f"total {sketch['total']}"), loc="left")
    return ax


@dataclass
class _Sample:
    """The steps that are drawn, and the first and last step that are in sight at first."""

    drawn: range
    first: int
    last: int

    @classmethod
    def around_windows(cls, plan: _native.Plan, steps: int) -> "_Sample":
        """The windows and as much again on either side, since three days of a year would be a thin line."""
        windows = plan.windows()
        first = windows[0][0] if windows else 0
        last = windows[-1][1] if windows else steps - 1
        margin = max(last + 1 - first, 48)
        first = max(first - margin, 0)
        last = min(last + margin, steps - 1)
        stride = math.ceil((last + 1 - first) / MOST_STEPS)
        return cls(range(steps) if steps <= MOST_STEPS else range(first, last + 1, stride), first, last)

    def edges(self) -> Array:
        """Both ends of each step, so that a stay of one step shows."""
        return np.add.outer(self.drawn, [-0.5, self.drawn.step - 0.5]).ravel()

    def in_sight(self, cells: Array) -> Array:
        """Those rows of `cells`, which has one for each drawn step, that are in sight."""
        steps = np.array(self.drawn)
        seen: Array = cells[(steps >= self.first) & (steps <= self.last)]
        return seen

    def show(self, ax: Any, table: _native.Table) -> None:
        ax.set_xlim(self.first - 0.5, self.last + 0.5)
        _axes.name_steps(ax, table.shape[0], lambda step: table.label(step) or str(step), are_times=bool(table.until))


def _draw_map(ax: Any, plan: _native.Plan, table: _native.Table, sketch: Sketch) -> None:
    steps, places = table.shape
    sample = _Sample.around_windows(plan, steps)
    drawn = sample.drawn
    stride = math.ceil(places / MOST_PLACES)
    cells = np.array([table.row(step, stride) for step in drawn])
    extent = (drawn[0] - 0.5, drawn[-1] + drawn.step - 0.5, cells.shape[1] * stride - 0.5, -0.5)
    image = _axes.draw_heat(ax, cells.T, sample.in_sight(cells), "cividis", extent)
    ax.figure.colorbar(image, ax=ax, label=_value_name(sketch), extend="both", pad=0.02)

    _draw_route(ax, plan, sample, sketch)
    sample.show(ax, table)
    ax.set_ylim(places - 0.5, -0.5)
    ax.yaxis.set(major_locator=ticker.MaxNLocator(30, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(lambda at, _: _place_name(table, int(at)) if 0 <= at < places else "")


def _draw_route(ax: Any, plan: _native.Plan, sample: _Sample, sketch: Sketch) -> None:
    route = plan.route()
    places = np.where(route < 0, np.nan, route)[sample.drawn].repeat(2)
    played = np.where(plan.playing()[sample.drawn].repeat(2), places, np.nan)
    outline = [patheffects.withStroke(linewidth=4.5, foreground="white")]
    ax.plot(sample.edges(), places, color=VERMILION, linewidth=1, linestyle=":", label="not playing")
    played_line = _with_gaps(_played_edges(plan, sample, sketch), played)
    ax.plot(*played_line, color=VERMILION, linewidth=2.5, path_effects=outline, label="playing")
    _axes.add_legend(ax)


def _draw_lines(ax: Any, plan: _native.Plan, table: _native.Table, sketch: Sketch) -> None:
    sample = _Sample.around_windows(plan, table.shape[0])
    cells = np.array([table.row(step, 1) for step in sample.drawn])
    played_at = np.where(plan.playing(), plan.route(), -1)[sample.drawn]
    played_edges = _played_edges(plan, sample, sketch)
    for place, rewards in enumerate(cells.T):
        played = np.where(played_at == place, rewards, np.nan)
        ax.plot(sample.edges(), rewards.repeat(2), color=f"C{place}", linewidth=1, label=_place_name(table, place))
        ax.plot(*_with_gaps(played_edges, played.repeat(2)), color=f"C{place}", linewidth=3, solid_capstyle="butt")
    spans = [(start - 0.5, end - start) for start, end in sketch["windows"]]
    ax.broken_barh(spans, (0, 1), transform=ax.get_xaxis_transform(), color=PALE_BLUE, linewidth=0, label="playing")
    _axes.add_legend(ax)
    sample.show(ax, table)
    ax.set_ylabel(_value_name(sketch))
    _fit_values(ax, sample.in_sight(cells))
    if sketch["gauge"]:
        _draw_power(ax, sketch, table.shape[0])


def _played_edges(plan: _native.Plan, sample: _Sample, sketch: Sketch) -> Array:
    """The edges of the drawn steps, with those of each short step moved to its switching times."""
    edges = sample.edges()
    if sample.drawn.step == 1:
        for (first, last), (start, end) in zip(plan.windows(), sketch["windows"], strict=True):
            edges[2 * (first - sample.drawn.start)] = start - 0.5
            edges[2 * (last - sample.drawn.start) + 1] = end - 0.5
    return edges


def _with_gaps(edges: Array, values: Array) -> tuple[Array, Array]:
    """Breaks a line wherever one step ends before the next begins."""
    gaps = 2 * np.flatnonzero(edges[1:-1:2] < edges[2::2]) + 2
    return np.insert(edges, gaps, np.nan), np.insert(values, gaps, np.nan)


def _fit_values(ax: Any, values: Array) -> None:
    if np.isfinite(values).any():
        low = np.nanmin(values)
        high = np.nanmax(values)
        margin = (high - low or abs(high) or 1) / 20
        ax.set_ylim(low - margin, high + margin)


def _draw_power(ax: Any, sketch: Sketch, steps: int) -> None:
    changes, readings = zip(*sketch["readings"], strict=True)
    beneath = make_axes_locatable(ax).append_axes("bottom", "25%", pad=0.1, sharex=ax)
    beneath.stairs(readings, np.array([*changes, steps]) - 0.5, fill=True, color=BLUE)
    beneath.set_ylabel(_axes.in_unit(sketch["gauge"]["name"], sketch["gauge"]["unit"]))
    ax.tick_params(labelbottom=False)


def _draw_calendar(ax: Any, sketch: Sketch) -> None:
    calendar = sketch["calendar"]
    height = _axes.bar_height(calendar)
    image, beside = _axes.draw_calendar(ax, calendar, "Oranges" if sketch["minimize"] else "Blues", _value_name(sketch))
    image.set_alpha(0.7)
    row, first, end = np.reshape(sketch["marking"]["played"], (-1, 3)).T
    ax.barh(row, end - first, height, first, color="black", label="playing")
    _axes.add_legend(ax)

    periods = sketch["marking"]["rows"]
    totals = [float(period["total"]) for period in periods]
    at_once = [float(period["atOnce"]) for period in periods if period["atOnce"] is not None]
    _axes.draw_totals(beside, totals, at_once, "at once", height, minimize=sketch["minimize"])
    beside.set_xlabel(_axes.in_unit("total", sketch["unit"]))


def _place_name(table: _native.Table, place: int) -> str:
    return _axes.plain(table.names([place])[0].split(" [")[0])


def _value_name(sketch: Sketch) -> str:
    name = "cost" if sketch["minimize"] else "reward"
    return _axes.in_unit(name + sketch["surcharges"], sketch["reward_unit"])
