"""A route and its windows."""

import copy
import datetime
import json
import zlib
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _display, _native, _times
from ._errors import InputError
from ._rewards import Rewards
from ._values import Array, Path

#: A time with its offset from UTC, if the table's times have one. It is a time of day if they have no dates.
Moment: TypeAlias = datetime.datetime | datetime.time

#: The columns of `to_frame` that the library works out. The last two are there only with a power.
_AMOUNT_COLUMNS = ("reward", "cost", "running", "share", "kw", "kwh")

#: What is worked out from the rewards when it is first needed. A pickle holds all of it.
_PICKLED = (
    *("windows", "times", "share", "now", "periods", "energy", "emissions", "short"),
    *("_names", "_places", "_labels", "_amounts", "_packed_json"),
)


class Period(NamedTuple):
    """One period of `per=`.

    Attributes:
        first, last: its steps, both included.
        planned: whether the rules hold in it. If not, it was passed over.
        total: what it adds to the plan's total.
        short: as `Plan.short`, for this period alone.
    """

    first: int
    last: int
    planned: bool
    total: int | float
    short: int | float | None = None


class Now(NamedTuple):
    """What a plan does at the time of `at=`, or else at the start of step 0.

    Attributes:
        playing: whether the load is on. It is not if that time lies before the table.
        place: the position of the place on step 0.
        until: when either next changes: a time, or a step if the steps are not times. None if neither does.
    """

    playing: bool
    place: int
    until: Moment | int | None


class Plan:
    """A legal route, its windows and its total, as `plan` and `check` give it. `print` shows it as the command does.

    It does not copy a large array of rewards. Whatever needs their numbers, as `periods`, `to_frame` and `plot` do,
    reads the array again, and raises `InputError` if it has changed since. It pickles without its rewards, so an
    unpickled plan has no `plot`, `report`, `summary` or `shortfall`.

    Attributes:
        total: an int if it was summed from integers, and else the nearest float.
        route: the place on each step, by its position from 0, or −1 in transit.
        playing: whether each step is in a window.
        alternatives: the further plans that `alternatives=` asked for, best first.
        incomplete: whether the table ends before the deadline or a planned period does. If so, plan again when it has
            more steps.
    """

    total: int | float
    route: NDArray[np.int32]
    playing: NDArray[np.bool_]
    alternatives: list["Plan"]
    incomplete: bool

    def __init__(self, plan: _native.Plan, rewards: Rewards) -> None:
        """Use `plan` or `check`."""
        table = plan.table
        rewards = rewards.in_steps_of(table)
        self.total = plan.total
        self.route = _read_only(plan.route())
        self.playing = _read_only(plan.playing())
        self.alternatives = [Plan(other, rewards) for other in plan.alternatives]
        self.incomplete = plan.is_incomplete
        self._live: tuple[_native.Plan, _native.Table, Rewards] | None = (plan, table, rewards)
        self._steps = rewards.steps
        self._zone = rewards.zone
        self._is_polars = rewards.is_polars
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

    @cached_property
    def windows(self) -> list[tuple[int, int]]:
        """Each window's first and last step, both included."""
        return self._parts("windows")[0].windows()

    @cached_property
    def times(self) -> list[tuple[Moment, Moment]] | None:
        """When to switch on and off for each window, to the second. None if the steps are not times."""
        if not self._are_times:
            return None
        return [(_moment(on), _moment(off)) for on, off in self._parts("times")[0].switching_times()]

    @cached_property
    def share(self) -> NDArray[np.float64]:
        """For how much of each step it plays: 0, 1, or between them on a short step."""
        return _read_only(self._parts("share")[0].shares())

    @cached_property
    def now(self) -> Now:
        """What it does at present, and until when."""
        playing, next_step, until = self._parts("now")[0].now()
        return Now(playing, int(self.route[0]), next_step if until is None else _moment(until))

    @cached_property
    def energy(self) -> int | float | None:
        """The kWh that it draws. None without a power."""
        return self._unchanged_parts("energy")[0].energy()

    @cached_property
    def emissions(self) -> int | float | None:
        """The grams that its energy emits. None without `carbon=`."""
        return self._unchanged_parts("emissions")[0].emissions()

    @cached_property
    def short(self) -> int | float | None:
        """What it lacks of its least amount: kWh of `energy=`, or steps of `quota=`. None without `short="fill"`."""
        return self._unchanged_parts("short")[0].short()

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
        return self.__dict__ | {name: getattr(self, name) for name in _PICKLED} | {"_live": None}

    def __copy__(self) -> Self:
        """Unlike a pickle, a copy shares the rewards."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        twin.windows = list(self.windows)
        twin.alternatives = copy.deepcopy(self.alternatives, memo)
        return twin

    def to_frame(self) -> Any:
        """One row a step, with `step`, `place`, `playing`, `window`, `reward`, `cost`, the `running` total and `share`.
        With a power, `kw` is what the load draws while it is on, and `kwh` what it draws in that step.

        It is a pandas frame whose index is the steps' labels; for polars rewards, a polars frame that has them as
        `time`. `place` is missing in transit, and `window`, a position in `windows`, when not playing.
        """
        window: list[int | None] = [None] * len(self.route)
        for number, (first, last) in enumerate(self.windows):
            window[first : last + 1] = [number] * (last + 1 - first)
        place = [None if at < 0 else self._places.get(at, at) for at in self.route.tolist()]
        columns = {"step": np.arange(len(place)), "place": place, "playing": self.playing, "window": window}
        columns |= dict(zip(_AMOUNT_COLUMNS, self._amounts, strict=False))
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
        """What `--format summary` prints, as a dictionary. As in `to_json`, steps count from 1.

        It also has the `unit`, the `average` price, and the total of playing `at_once`. Finding that may take as long
        as `plan`.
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


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def _moment(label: str) -> Moment:
    """The offset stays a fixed one. Within a named zone, Python would subtract two times by the clock on the wall."""
    is_time_of_day = label[2] == ":"
    return datetime.time.fromisoformat(label) if is_time_of_day else datetime.datetime.fromisoformat(label)
