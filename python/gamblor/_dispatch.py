"""`dispatch`: the cheapest way to run a battery, solar panels and loads behind one meter."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple, NoReturn, Unpack

from . import _errors, _native, _options, _site_keys, _times, _values
from ._resources import resources
from ._site_keys import DispatchOptions
from ._values import Path


class PlannedLoad(NamedTuple):
    """A load of a dispatch: each window's first and last step, the kWh that it draws, and how much it is short."""

    windows: list[tuple[int, int]]
    energy: float
    short: float


class Baselines(NamedTuple):
    """The bills with no battery, and with one that only follows the house. Each is None if it would break a limit."""

    no_battery: float | None
    following: float | None


class Dispatch:
    """How a site is best run, as `dispatch` gives it. `print` shows it as the command does.

    Attributes:
        total: the bill, the wear and the loads' window costs, less the final value of what the battery gained.
        bound: no legal dispatch has a lower total. It equals `total` if that is proven to be the least.
        bill: the money at the meter alone.
        unit: the currency, if the prices show one.
        stored_value: what one more kWh in the battery at the start would save, or None without a battery.
        bought, sold, curtailed: energies in kWh.
        cycles: the energy taken from the battery, as a multiple of its capacity.
    """

    total: float
    bound: float
    bill: float
    unit: str | None
    stored_value: float | None
    bought: float
    sold: float
    curtailed: float
    cycles: float

    def __init__(self, dispatch: _native.Dispatch) -> None:
        """Use `dispatch`."""
        self._dispatch = dispatch
        self.total, self.bound, self.bill = dispatch.totals
        self.unit = dispatch.unit
        self.stored_value = dispatch.stored_value
        self.bought, self.sold, self.curtailed, self.cycles = dispatch.sums()

    @cached_property
    def loads(self) -> dict[str, PlannedLoad]:
        """Each load by its name. Steps count from 0."""
        return {name: PlannedLoad(windows, energy, short) for name, windows, energy, short in self._dispatch.loads()}

    def baselines(self) -> Baselines:
        """The bills that this one is compared with. It plans the loads again."""
        return Baselines(*self._dispatch.baselines())

    def to_frame(self) -> Any:
        """A pandas frame with a row for each step.

        `buy` and `sell` are per kWh. `demand`, `solar`, `curtailed`, `battery`, `grid` and a column for each load are
        mean powers in kW, with import and charging positive. `level` is in kWh at the step's end. `mode` and `cost`
        are as in the command's output. It raises ImportError without pandas.
        """
        import pandas as pd

        index = _times.pandas_index(self._dispatch.labels(), True, self._dispatch.zone)
        return pd.DataFrame(self._dispatch.columns(), index).rename_axis("time")

    def summary(self) -> dict[str, Any]:
        """What `--format summary` prints, as a dictionary. Its `now` says what to do at once. Steps count from 1."""
        return dict(json.loads(self._dispatch.summary()))

    def to_json(self) -> str:
        """What `--format json` prints, which `gamblor check` reads. Steps count from 1."""
        return self._dispatch.json()

    def plot(self, ax: Any = None, *, kind: Literal["calendar", "lines"] | None = None) -> Any:
        """Draws the dispatch with matplotlib, on `ax` or a new figure, and gives the axes.

        Args:
            kind: `"lines"` has the flows on those axes, with the prices above and the battery's level beneath.
                `"calendar"` has a row a day, and each day's bill beside that with no battery. The default is a
                calendar for more than 31 days.

        Raises:
            ImportError: without matplotlib.
            InputError: for a calendar of less than a week.
        """
        from . import _plot_dispatch

        return _plot_dispatch.draw(self._dispatch, kind, ax)

    def report(self, path: Path, *, force: bool = False) -> None:
        """Writes the self-contained HTML report, whole or not at all.

        Args:
            force: replace the file even if it is not one of gamblor's reports or plans.

        Raises:
            InputError: if `path` is one of the files that were read, or is a file that only `force` may replace.
            OSError: if it cannot be written.
        """
        self._dispatch.report(path, force)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a gamblor.Dispatch does not pickle: send its `to_frame()` or its `summary()`")

    def __str__(self) -> str:
        return self._dispatch.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"<gamblor.Dispatch with a total of {self.total:.2f}{' ' + self.unit if self.unit else ''}>"


def dispatch(
    prices: Any, *, loads: Iterable[Mapping[str, Any]] | None = None, **options: Unpack[DispatchOptions]
) -> Dispatch:
    """The cheapest way to run a site: at most one battery and any on/off loads, with its own demand and solar.

    >>> best = dispatch("examples/tariff.csv", capacity="10kWh", power="5kW")
    >>> round(best.bill, 2), best.unit
    (-7.84, '€')

    A *series* is a pandas Series with times for its index, a constant such as `"0.08/kWh"` or `"300W"`, a path,
    `"FILE:COLUMN"`, or a dictionary of `file` and reading options. Its unit is in its name or heading, as in
    `"demand [kW]"`; or it is given as a pair, as in `(series, "kW")`.

    Args:
        prices: a series of what a kWh bought costs, before fees and tax; or the path of a site file, whose name ends
            in `.toml` and whose keys the keywords overrule.
        loads: for each load, its `name`, its `hours` and the options of `plan` for one place, as in
            `{"name": "car", "power": "11kW", "energy": "30kWh", "hours": "18:00..07:00", "per": "day"}`.

    Keyword Args:
        {keys}
        unit, value, only, …: for the prices, the options of `read`, and their unit, such as `"€/MWh"`.
        memory, progress: by default the memory at hand, and no bar.

    Raises:
        InputError: for a wrong value, a missing unit, or a series that does not cover a step.
        NoLegalPlan: with the step, and the limit or load that blocks.

    With a battery alone, time and memory are in proportion to the steps.
    """
    stated = _options.stated(options, DispatchOptions.__annotations__)
    is_site_file = _values.is_path(prices) and os.fspath(prices).lower().endswith(".toml")
    with resources(stated) as allowed:
        settings = _site_keys.of_site(stated if is_site_file else {"prices": prices, **stated}, allowed)
        spelt_loads = None if loads is None else _site_keys.of_loads(loads)
        best = _native.Dispatch(prices if is_site_file else None, settings, spelt_loads, allowed)
    _errors.warn(best.notes)
    return Dispatch(best)


_site_keys.describe(dispatch)
