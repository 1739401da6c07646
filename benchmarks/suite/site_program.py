"""A site's dispatch as an integer program, solved by HiGHS. The tests use it too."""

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from scipy import optimize, sparse

from .site_model import Array, Battery, Load, Site

#: A block of variables, and its coefficients: a number, a number for each step, or a matrix.
Term = tuple[int, Any]


@dataclass
class Solved:
    #: The best total found, or infinity.
    total: float
    #: No dispatch has a lower total.
    bound: float


class Program:
    """An integer program whose variables come in blocks of one for each step. None is negative."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.costs: list[Array] = []
        self.most: list[Array] = []
        self.is_integer: list[Array] = []
        self.rows: list[tuple[dict[int, Any], Array, Array]] = []

    def block(self, most: Any, cost: Any = 0, is_integer: Any = False) -> int:
        self.costs.append(np.broadcast_to(cost, self.steps))
        self.most.append(np.broadcast_to(most, self.steps))
        self.is_integer.append(np.broadcast_to(is_integer, self.steps))
        return len(self.costs) - 1

    def require(self, *terms: Term, least: Any = -inf, most: Any = inf, where: Any = True) -> None:
        """Bounds the sum of the terms, in the rows that `where` chooses."""
        matrices: dict[int, Any] = {}
        for block, factor in terms:
            if not sparse.issparse(factor):
                factor = sparse.diags_array(np.broadcast_to(factor, self.steps).astype(float))
            matrices[block] = matrices[block] + factor if block in matrices else factor
        height = factor.shape[0]
        chosen = np.flatnonzero(np.broadcast_to(where, height))
        rows = {block: sparse.csr_array(matrix)[chosen] for block, matrix in matrices.items()}
        self.rows.append((rows, np.broadcast_to(least, height)[chosen], np.broadcast_to(most, height)[chosen]))

    def earlier(self, steps: int = 1) -> Any:
        """The matrix that gives each variable's value this many steps before."""
        return sparse.eye_array(self.steps, k=-steps) if abs(steps) < self.steps else 0 * self.earlier(0)

    def latest(self, steps: int) -> Any:
        """The matrix that sums each variable over this many steps, up to the present one."""
        return sum(self.earlier(back) for back in range(steps))

    def summed(self, weights: Any = 1.0) -> Any:
        """The matrix of one row that sums a block."""
        return sparse.csr_array(np.broadcast_to(weights, (1, self.steps)))

    def arguments(self) -> dict[str, Any]:
        """The arguments of SciPy's `milp`."""
        blocks = range(len(self.costs))
        matrix = [
            [terms.get(block, sparse.csr_array((len(least), self.steps))) for block in blocks]
            for terms, least, _ in self.rows
        ]
        least = np.concatenate([least for _, least, _ in self.rows])
        most = np.concatenate([most for _, _, most in self.rows])
        return {
            "c": np.concatenate(self.costs),
            "constraints": optimize.LinearConstraint(sparse.block_array(matrix, format="csc"), least, most),
            "integrality": np.concatenate(self.is_integer),
            "bounds": optimize.Bounds(0, np.concatenate(self.most)),
        }


class SiteProgram:
    """The program of one site, ready to be solved.

    A binary on each step keeps the battery from going both ways at once, and another does so for the meter. A `lean`
    program has them only on the steps whose prices or rules could make going both ways pay.
    """

    def __init__(self, site: Site, *, lean: bool = False) -> None:
        self._site = site
        self._battery = site.battery or Battery(0, 0, 0)
        self._program = Program(site.steps)
        has_rules = self._battery.no_grid_charging or self._battery.no_export or site.export_limit < inf
        self._needs_binaries = has_rules or not lean
        self._add_battery()
        loads = [self._add_load(load) for load in site.loads]
        self._add_meter([term for mean, _ in loads for term in mean], [term for _, cut in loads for term in cut])
        self._arguments = self._program.arguments()

    def solve(self, seconds: float = inf) -> Solved:
        solved = optimize.milp(**self._arguments, options={"mip_rel_gap": 0, "time_limit": seconds})
        if solved.status == 2:
            return Solved(inf, inf)
        constant = self._battery.final_value * self._battery.initial
        total = inf if solved.x is None else solved.fun + constant
        bound = -inf if solved.mip_dual_bound is None else solved.mip_dual_bound + constant
        return Solved(total, total if solved.status == 0 else bound)

    def _add_battery(self) -> None:
        program = self._program
        battery = self._battery
        hours = self._site.hours
        is_first = np.arange(program.steps) == 0
        is_last = is_first[::-1]
        self._charge = program.block(battery.charge_power)
        self._discharge = program.block(battery.discharge_power, battery.wear * hours)
        level = program.block(max(battery.max_level, battery.initial), -battery.final_value * is_last)
        program.require(
            (level, program.earlier(0) - program.earlier()),
            (self._charge, -hours * battery.charge_efficiency),
            (self._discharge, hours / battery.discharge_efficiency),
            least=battery.initial * is_first,
            most=battery.initial * is_first,
        )
        program.require((level, 1), least=np.maximum(min(battery.min_level, battery.initial), battery.final * is_last))

        is_outside = not battery.min_level <= battery.initial <= battery.max_level
        chooses = (np.minimum(self._site.buy, self._site.sell) < 0) | self._needs_binaries | is_outside
        self._charging = program.block(chooses, is_integer=True)
        program.require((self._charge, 1), (self._charging, -battery.charge_power), most=0, where=chooses)
        most = battery.discharge_power
        program.require((self._discharge, 1), (self._charging, most), most=most, where=chooses)
        # From outside its limits, a battery may only move toward them.
        if battery.initial < battery.min_level:
            program.require((level, 1), (self._active(self._discharge, most), -battery.min_level), least=0)
        if battery.initial > battery.max_level:
            charges = self._active(self._charge, battery.charge_power)
            program.require((level, 1), (charges, battery.headroom), most=battery.capacity)

    def _active(self, flow: int, most: Any) -> int:
        """A block of binaries that are 1 wherever a flow is not 0."""
        active = self._program.block(1, is_integer=True)
        self._program.require((flow, 1), (active, -most), most=0)
        return active

    def _add_load(self, load: Load) -> tuple[list[Term], list[Term]]:
        """The terms of its mean power, and of what a short step takes off its full power."""
        program = self._program
        on = program.block(self._site.is_open(load), is_integer=True)
        whole: list[Term] = [(on, 1)]
        cut: list[Term] = []
        if load.energy is None:
            program.require((on, program.summed()), least=load.quota, most=load.quota)
        else:
            is_short, share_lost = self._add_short_step(load, on)
            whole.append((is_short, -1))
            cut.append((share_lost, load.power))
        if load.window_cost:
            opens = program.block(1, load.window_cost)
            program.require((on, program.earlier(0) - program.earlier()), (opens, -1), most=0)
        if load.least_length > 1:
            # The tight form of unit commitment: it runs on each step that soon follows a start.
            starts = program.block(np.arange(program.steps) <= program.steps - load.least_length, is_integer=True)
            change = program.earlier(0) - program.earlier()
            program.require(*((block, sign * change) for block, sign in whole), (starts, -1), most=0)
            program.require(*whole, (starts, -program.latest(load.least_length)), least=0)
        if load.longest_rest is not None:
            is_covered = np.arange(program.steps) >= load.longest_rest
            program.require((on, program.latest(load.longest_rest + 1)), least=1, where=is_covered)
        return [(on, load.power), *((block, -power) for block, power in cut)], cut

    def _add_short_step(self, load: Load, on: int) -> tuple[int, int]:
        """Lets one step be cut short, so that the energy is exact. Gives the blocks that say which, and by how much."""
        program = self._program
        is_short = program.block(1, is_integer=True)
        share_lost = program.block(1)
        program.require((is_short, program.summed()), most=1)
        program.require((is_short, 1), (on, -1), most=0)
        program.require((share_lost, 1), (is_short, -1), most=0)
        energies = program.summed(load.power * self._site.hours)
        program.require((on, energies), (share_lost, -energies), least=load.energy, most=load.energy)
        if load.least_length > 1:
            # It is at one end of a window, so exactly one of its neighbours is on.
            neighbours = program.earlier(1) + program.earlier(-1)
            program.require((is_short, 1), (on, -neighbours), most=0)
            program.require((is_short, 1), (on, neighbours), most=2)
        return is_short, share_lost

    def _add_meter(self, load_power: list[Term], cut_power: list[Term]) -> None:
        program = self._program
        site = self._site
        battery = self._battery
        most_needed = site.demand + sum(load.power for load in site.loads) + battery.charge_power
        may_curtail = site.curtail or site.export_limit < inf
        most_bought = np.clip(most_needed - (0 if site.curtail else site.solar), 0, site.import_limit)
        most_sold = np.clip(site.solar - site.demand + battery.discharge_power, 0, site.export_limit)
        bought = program.block(most_bought, site.buy * site.hours)
        sold = program.block(most_sold, -site.sell * site.hours)
        curtailed = program.block(site.solar * may_curtail)
        flows = [(bought, -1), (sold, 1), (curtailed, 1), (self._charge, 1), (self._discharge, -1), *load_power]
        program.require(*flows, least=site.solar - site.demand, most=site.solar - site.demand)
        if cut_power:
            program.require((bought, 1), (sold, -1), *cut_power, most=site.import_limit)

        chooses = (site.sell > site.buy) | self._needs_binaries
        importing = program.block(chooses, is_integer=True)
        program.require((bought, 1), (importing, -most_bought), most=0, where=chooses)
        program.require((sold, 1), (importing, most_sold), most=most_sold, where=chooses)
        if may_curtail and not site.curtail:
            is_curtailing = self._active(curtailed, site.solar)
            program.require((sold, 1), (is_curtailing, -site.export_limit), least=0)
            program.require((bought, 1), (is_curtailing, most_bought), most=most_bought)
        if battery.no_grid_charging:
            program.require((self._charge, 1), (importing, battery.charge_power), most=battery.charge_power)
        if battery.no_export:
            program.require((self._discharge, 1), (importing, -battery.discharge_power), most=0)
