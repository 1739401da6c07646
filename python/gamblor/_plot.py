"""A plan drawn over its rewards. This module imports matplotlib, so it is itself imported late."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import patheffects, ticker

from . import _native
from ._values import Array

#: No figure has the pixels for more.
MOST_STEPS, MOST_PLACES = 10_000, 500


def draw(
    table: _native.Table, route: Array, playing: Array, windows: list[tuple[int, int]], title: str, ax: Any
) -> Any:
    steps, places = table.shape
    if ax is None:
        ax = plt.figure(figsize=(10, min(2.5 + places / 6, 7)), layout="constrained").add_subplot()

    # It opens on the windows and as much again on either side, as three days of a year would be a hairline.
    first, last = (windows[0][0], windows[-1][1]) if windows else (0, steps - 1)
    margin = max(last + 1 - first, 20)
    first, last = max(first - margin, 0), min(last + margin, steps - 1)
    drawn = range(steps) if steps <= MOST_STEPS else range(first, last + 1, math.ceil((last + 1 - first) / MOST_STEPS))
    stride = math.ceil(places / MOST_PLACES)
    cells = np.array([table.row(step, stride) for step in drawn])

    seen = cells[(np.array(drawn) >= first) & (np.array(drawn) <= last)]
    low, high = np.nanpercentile(seen, [1, 99]) if np.isfinite(seen).any() else (0, 1)
    extent = (drawn[0] - 0.5, drawn[-1] + drawn.step - 0.5, cells.shape[1] * stride - 0.5, -0.5)
    colours = plt.get_cmap("cividis").with_extremes(bad="white")
    image = ax.imshow(cells.T, colours, aspect="auto", interpolation="nearest", extent=extent, vmin=low, vmax=high)
    ax.figure.colorbar(image, ax=ax, label="reward", extend="both", pad=0.02)

    # Each step spans its cell, so that a stay of one step shows.
    x = np.add.outer(drawn, [-0.5, drawn.step - 0.5]).ravel()
    y = np.where(route < 0, np.nan, route)[drawn].repeat(2)
    outline = [patheffects.withStroke(linewidth=4.5, foreground="white")]
    ax.plot(x, y, color="#d55e00", linewidth=1, linestyle=":", label="not playing")
    played = np.where(playing[drawn].repeat(2), y, np.nan)
    ax.plot(x, played, color="#d55e00", linewidth=2.5, path_effects=outline, label="playing")
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderaxespad=0)
    ax.set(xlim=(first - 0.5, last + 0.5), ylim=(places - 0.5, -0.5))
    ax.set_title(title, loc="left")

    def step_label(at: float, _: object) -> str:
        label = (table.label(int(at)) or str(int(at))) if 0 <= at < steps else ""
        return label.replace("T", "\n") if table.until else _plain(label)

    def place_name(at: float, _: object) -> str:
        return _plain(table.names([int(at)])[0].split(" [")[0] if 0 <= at < places else "")

    ax.xaxis.set(major_locator=ticker.MaxNLocator(7, integer=True, min_n_ticks=1))
    ax.yaxis.set(major_locator=ticker.MaxNLocator(30, integer=True, min_n_ticks=1))
    ax.xaxis.set_major_formatter(step_label)
    ax.yaxis.set_major_formatter(place_name)
    return ax


def _plain(text: str) -> str:
    """matplotlib would read the text between two dollar signs as a formula."""
    return text.replace("$", r"\$")
