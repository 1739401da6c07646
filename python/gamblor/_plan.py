"""A route and its windows."""

import copy
import json
import zlib
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from . import _display, _native, _times
from ._errors import InputError
from ._rewards import Rewards
from ._values import Array, Path


class Period(NamedTuple):
    """One period of `per=`: its first and last step, whether it was planned or passed over, and its total."""

    first: int
    last: int
    planned: bool
    total: int | float


class Plan:
    """A legal route, its windows and its total, as `plan` and `check` give it. `print` shows it as the command does.

    It does not copy a large array of rewards, and reads it again for `print`, `periods`, `summary`, `shortfall`,
    `to_frame`, `to_json`, `plot` and `report`. These raise `InputError` if the array has changed since. It pickles
    without its rewards, so an unpickled plan has no `plot`, `report`, `summary` or `shortfall`.

    Attributes:
        total: an int if it was summed from integers, and else the nearest float.
        route: the place on each step, by its position from 0, or −1 in transit.
        playing: whether each step is in a window.
        alternatives: the further plans that `alternatives=` asked for, best first.
    """

    total: int | float
    route: NDArray[np.int32]
    playing: NDArray[np.bool_]
    alternatives: list["Plan"]

    def __init__(self, plan: _native.Plan, table: _native.Table, rewards: Rewards) -> None:
        """Use `plan` or `check`."""
        self.total, self.route, self.playing = plan.total, plan.route(), plan.playing()
        self.route.flags.writeable = self.playing.flags.writeable = False
        self.alternatives = [Plan(other, table, rewards) for other in plan.alternatives]
        self._live: tuple[_native.Plan, _native.Table, Rewards] | None = (plan, table, rewards)
        self._steps, self._zone, self._is_polars = rewards.steps, rewards.zone, rewards.is_polars
        self._are_times = table.until is not None

    def _parts(self, call: str) -> tuple[_native.Plan, _native.Table, Rewards]:
        if self._live is None:
            raise InputError(
                f"this plan was unpickled, and a plan pickles without its rewards, so it has no {call}(); "
                f"`gamblor.check(rewards, plan, **options)` gives one that has"
            )
        return self._live

    def _unchanged_parts(self, call: str) -> tuple[_native.Plan, _native.Table, Rewards]:
        """The same, for a call that reads the rewards again."""
        plan, table, rewards = self._parts(call)
        rewards.require_unchanged()
        return plan, table, rewards

    # What follows is made when first needed, and before pickling.

    @cached_property
    def windows(self) -> list[tuple[int, int]]:
        """Each window's first and last step, both included."""
        return self._parts("windows")[0].windows()

    @cached_property
    def periods(self) -> list[Period]:
        """The periods of `per=`, or none without it. Their totals add up to the plan's."""
        return [Period(*period) for period in self._unchanged_parts("periods")[0].periods()]

    @cached_property
    def _names(self) -> dict[int, str] | None:
        """The name of each place on the route, if places have names."""
        _, table, rewards = self._parts("to_frame")
        visited = np.unique(self.route[self.route >= 0]).tolist()
        return dict(zip(visited, table.names(visited), strict=True)) if rewards.is_named else None

    @cached_property
    def _places(self) -> dict[int, Any]:
        """The caller's own label for each place on the route, where it has one."""
        own = self._parts("to_frame")[2].places or []
        return {at: own[at] if at < len(own) else name for at, name in (self._names or {}).items()}

    @cached_property
    def _labels(self) -> list[str] | None:
        return self._parts("to_frame")[1].labels() if self._steps is None else None

    @cached_property
    def _amounts(self) -> list[Array]:
        return self._unchanged_parts("to_frame")[0].amounts()

    @cached_property
    def _packed_json(self) -> bytes:
        return zlib.compress(self.to_json().encode(), 1)

    def __getstate__(self) -> dict[str, Any]:
        kept = ("windows", "periods", "_names", "_places", "_labels", "_amounts", "_packed_json")
        return self.__dict__ | {name: getattr(self, name) for name in kept} | {"_live": None}

    def __copy__(self) -> Self:
        """Unlike a pickle, a copy shares the rewards."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        twin.windows, twin.alternatives = list(self.windows), copy.deepcopy(self.alternatives, memo)
        return twin

    def to_frame(self) -> Any:
        """One row a step, with `step`, `place`, `playing`, `window`, `reward`, `cost` and the `running` total.

        It is a pandas frame whose index is the steps' labels; for polars rewards, a polars frame that has them as
        `time`. `place` is missing in transit, and `window`, a position in `windows`, when not playing.
        """
        window: list[int | None] = [None] * len(self.route)
        for number, (first, last) in enumerate(self.windows):
            window[first : last + 1] = [number] * (last + 1 - first)
        place = [None if at < 0 else self._places.get(at, at) for at in self.route.tolist()]
        columns = {"step": np.arange(len(place)), "place": place, "playing": self.playing, "window": window}
        columns |= dict(zip(("reward", "cost", "running"), self._amounts, strict=True))
        if self._is_polars:
            return _display.polars_frame(columns, self._steps, self._labels, self._zone)
        index = _times.pandas_index(self._labels, self._are_times, self._zone) if self._steps is None else self._steps
        return _display.pandas_frame(columns, index)

    def to_json(self) -> str:
        """The saved plan that the command writes and `check` reads. Numbers are exact.

        As on the command line, steps count from 1, and so do an array's places.
        """
        if self._live is None:
            return zlib.decompress(self._packed_json).decode()
        plan, _, rewards = self._unchanged_parts("to_json")
        return (plan if rewards.is_named else plan.counting_from_one()).json()

    def summary(self) -> dict[str, Any]:
        """What `--format summary` prints, as a dictionary: `total`, `unit`, `energy`, `average`, `windows`, `periods`,
        `at_once` and `now`. As in `to_json`, steps count from 1. Finding `at_once` may take as long as `plan`.
        """
        plan, _, rewards = self._unchanged_parts("summary")
        summary: dict[str, Any] = json.loads((plan if rewards.is_named else plan.counting_from_one()).summary())
        return summary

    def shortfall(self) -> int | float:
        """How much worse its total is than the best. It costs a little less than `plan`, and has the same errors."""
        return self._unchanged_parts("shortfall")[0].shortfall()

    def plot(self, ax: Any = None, *, kind: Literal["calendar", "lines", "map"] | None = None) -> Any:
        """Draws the plan with matplotlib, on `ax` or a new figure, and gives the axes. A large table is sampled.

        Args:
            kind: `"calendar"` has a row a period, and each period's total beside that of playing at once. `"lines"`
                has the rewards of up to ten places, with the played steps shaded and the power beneath. `"map"` has
                the route over the rewards. The default is a calendar with `per`, or else lines for up to 3 places.

        Raises:
            ImportError: without matplotlib.
            InputError: if the plan cannot be drawn as that kind.
        """
        plan, table, _ = self._unchanged_parts("plot")
        from . import _plot

        return _plot.draw(plan, table, kind, ax)

    def report(self, path: Path, *, force: bool = False) -> None:
        """Writes the self-contained HTML report, whole or not at all. It takes several times as long as `plan`.

        Args:
            force: replace the file even if it is not one of gamblor's reports or plans.

        Raises:
            InputError: if `path` is one of the files that were read, or is a file that only `force` may replace.
            OSError: if it cannot be written.
        """
        plan, _, rewards = self._unchanged_parts("report")
        plan.report(path, rewards.files, rewards.settings, force)

    def __repr__(self) -> str:
        windows = ", ".join([*map(str, self.windows[:4]), *["…"] * (len(self.windows) > 4)])
        return f"<gamblor.Plan total={self.total} windows=[{windows}] over {len(self.route):,} steps>"

    def __str__(self) -> str:
        return self._unchanged_parts("print")[0].text().rstrip() if self._live else repr(self)

    def _repr_html_(self) -> str:
        def label(step: int) -> str:
            labels = self._labels if self._steps is None else self._steps
            return str(step if labels is None else labels[step])

        return _display.html(self.total, self.route, self.windows, label, lambda at: self._places.get(at, at))
