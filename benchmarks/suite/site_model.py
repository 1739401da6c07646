"""A site as numbers, in hours, kW, kWh and money per kWh. gamblor and its peers are all given this."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Battery:
    capacity: float
    charge_power: float
    discharge_power: float
    charge_efficiency: float = 0.95
    discharge_efficiency: float = 0.95
    min_level: float = 0
    #: How far below the capacity it stops charging.
    headroom: float = 0
    initial: float = 0
    final: float = 0
    final_value: float = 0
    wear: float = 0
    no_grid_charging: bool = False
    no_export: bool = False

    @property
    def max_level(self) -> float:
        return self.capacity - self.headroom


@dataclass(frozen=True)
class Load:
    """A load with a quota of whole steps, or else with an energy, for which one step may be cut short."""

    name: str
    power: float
    quota: int | None = None
    energy: float | None = None
    least_length: int = 1
    longest_rest: int | None = None
    window_cost: float = 0
    #: The hours of the day from which and until which it may run.
    hours: tuple[int, int] | None = None


@dataclass(frozen=True)
class Site:
    #: The first step begins at midnight.
    minutes: int
    buy: Array
    sell: Array
    demand: Array
    solar: Array
    battery: Battery | None = None
    loads: tuple[Load, ...] = ()
    import_limit: float = inf
    export_limit: float = inf
    curtail: bool = False
    #: How much of the first step has passed.
    minutes_passed: int = 0

    @property
    def steps(self) -> int:
        return len(self.buy)

    @property
    def hours(self) -> Array:
        """How long each step lasts."""
        return np.r_[self.minutes - self.minutes_passed, np.full(self.steps - 1, self.minutes)] / 60

    def is_open(self, load: Load) -> Array:
        """Whether each step lies within the load's hours."""
        if load.hours is None:
            return np.ones(self.steps, bool)
        since, until = load.hours
        return (np.arange(self.steps) * self.minutes - since * 60) % 1440 < (until - since) % 24 * 60
