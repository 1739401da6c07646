"""`gamblor.dispatch` beside HiGHS on the same site, in quarter hours.

gamblor's time is that of the whole call, from pandas series. HiGHS's is that of the solve alone, with its program built
beforehand. It is stopped after a minute, so each row that reaches the limit takes a minute or two.
"""

import json
import os
import statistics
import subprocess
import time
from dataclasses import asdict, dataclass
from math import inf

import gamblor

from . import machine, site_call, sites
from .page import Results, duration, faster_or_slower
from .site_model import Site
from .site_program import SiteProgram, Solved

#: The seconds after which HiGHS is stopped. A shorter limit serves to try the rows out.
LIMIT = float(os.environ.get("HIGHS_SECONDS", "60"))
#: The interpreter of an environment that has EMHASS. Without it, EMHASS is left out.
EMHASS_PYTHON = os.environ.get("EMHASS_PYTHON")
MAY_DAY = 130
AUGUST_DAY = 220
PEERS = {False: "HiGHS", True: "HiGHS, with binaries only where a price needs them"}


@dataclass
class Timed:
    seconds: float
    answer: Solved

    @property
    def is_proven(self) -> bool:
        return self.answer.bound >= self.answer.total

    def __str__(self) -> str:
        total = self.answer.total
        if total == inf:
            return "no plan"
        if self.is_proven:
            return f"{total:,.4f}, proven"
        if self.answer.bound == -inf:
            return f"{total:,.4f}"
        return f"{total:,.4f}, bound {self.answer.bound:,.4f}"


def _ours(site: Site) -> Timed:
    keywords = site_call.keywords(site)
    [(seconds, dispatch)] = machine.fastest_of((lambda: gamblor.dispatch(**keywords), 1))
    total = site_call.audited_total(site, dispatch)
    return Timed(seconds, Solved(total, total - (dispatch.total - dispatch.bound)))


def _highs(site: Site, ours: Timed, *, lean: bool) -> Timed:
    """The best of three solves, or of one if it is slow. Neither answer may beat the other's bound."""
    program = SiteProgram(site, lean=lean)
    seconds: list[float] = []
    while len(seconds) < 3 and sum(seconds) < 1:
        with machine.cores(1):
            began = time.perf_counter()
            theirs = program.solve(LIMIT)
            seconds.append(time.perf_counter() - began)
    slack = 1e-6 * max(1, abs(ours.answer.total))
    machine.require(theirs.total >= ours.answer.bound - slack, f"HiGHS found {theirs.total}, below gamblor's bound")
    machine.require(ours.answer.total >= theirs.bound - slack, f"HiGHS proved {theirs.bound}, above gamblor's total")
    return Timed(min(seconds), theirs)


def _add(results: Results, work: str, ours: Timed, peers: dict[str, Timed]) -> None:
    own = [work, duration(ours.seconds), str(ours)]
    for name, theirs in peers.items():
        ratio = faster_or_slower(theirs.seconds / ours.seconds)
        seconds = duration(theirs.seconds)
        if theirs.seconds >= LIMIT:
            ratio = f"over {faster_or_slower(LIMIT / ours.seconds)}"
            seconds = f"stopped after {LIMIT:g} s"
        results.dispatch.append([*own, name, seconds, str(theirs), ratio])
        own = [""] * len(own)


def _race(results: Results, work: str, site: Site) -> None:
    ours = _ours(site)
    _add(results, work, ours, {name: _highs(site, ours, lean=lean) for lean, name in PEERS.items()})


def _emhass(python: str, site: Site, ours: Timed) -> dict[str, Timed]:
    given = json.dumps(asdict(site), default=lambda series: series.tolist())
    with machine.cores(1):
        command = [python, str(machine.ROOT / "benchmarks/emhass_home.py")]
        done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    machine.require(done.returncode == 0, f"EMHASS failed:\n{done.stderr}")
    printed = json.loads(done.stdout)
    # By default it stops within 1% of the best.
    gap = 0.01 * abs(printed["total"])
    machine.require(-1e-6 <= printed["total"] - ours.answer.total <= gap, f"EMHASS gives {printed['total']}")
    answer = Solved(printed["total"], -inf)
    name = f"EMHASS {printed['version']}"
    return {name: Timed(printed["first"], answer), f"{name}, solving it again": Timed(printed["later"], answer)}


def two_days(results: Results) -> None:
    site = sites.home(MAY_DAY, 48)
    ours = _ours(site)
    peers = {name: _highs(site, ours, lean=lean) for lean, name in PEERS.items()}
    if EMHASS_PYTHON:
        peers |= _emhass(EMHASS_PYTHON, site, ours)
    _add(results, "a home with a battery, 48 hours", ours, peers)


def arbitrage(results: Results) -> None:
    _race(results, "arbitrage for a year, a store of 2 hours", sites.arbitrage(2))


def home_year(results: Results) -> None:
    _race(results, "the home for a year", sites.home())


def selling_pays(results: Results) -> None:
    _race(results, "a year in which selling often pays more than buying", sites.home_without_fees())


def long_store(results: Results) -> None:
    _race(results, "arbitrage for a year, a store of 100 hours", sites.arbitrage(100))


def three_loads(results: Results) -> None:
    """Each program's median day, of twelve."""
    days = [sites.with_three_loads(day) for day in sites.DOZEN]
    ours = [_ours(site) for site in days]
    machine.require(all(timed.is_proven for timed in ours), "a day is not proven")

    def cells(timings: list[Timed]) -> tuple[float, str]:
        proven = sum(timed.is_proven for timed in timings)
        slowest = duration(max(timed.seconds for timed in timings))
        return statistics.median(timed.seconds for timed in timings), f"{proven} proven, the slowest in {slowest}"

    our_median, our_words = cells(ours)
    own = ["36 hours, three loads and a fuse: the median of 12 days", duration(our_median), our_words]
    for lean, name in PEERS.items():
        median, words = cells([_highs(site, timed, lean=lean) for site, timed in zip(days, ours, strict=True)])
        results.dispatch.append([*own, name, duration(median), words, faster_or_slower(median / our_median)])
        own = [""] * len(own)


def six_loads_in_may(results: Results) -> None:
    _race(results, "36 hours, six loads with a heat pump, in May", sites.with_six_loads(MAY_DAY))


def six_loads_in_august(results: Results) -> None:
    _race(results, "the same in August, the hardest of 12 days", sites.with_six_loads(AUGUST_DAY))
