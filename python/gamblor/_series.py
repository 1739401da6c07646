"""Rows in memory that have times, arranged by the file reader as a file's would be."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _cells, _errors, _native, _options, _read, _times, _values
from ._errors import InputError
from ._values import Array


def arrange(
    table: _native.Table, times: Array, zone: str | None, options: Mapping[str, Any], allowed: _native.Resources
) -> tuple[_native.Table, str | None, Array | None]:
    """The table with its times; its zone; and each row's step, or −1, unless the rows are the steps as they stand."""
    if np.isnat(times).any():
        raise InputError(f"row {np.isnat(times).argmax()} of the rewards has no time")
    times, are_instants = times.astype("M8[us]"), zone is not None
    if "tz" in options:
        zone = _values.zone(options["tz"])
    elif zone == _times.UNNAMED:
        zone = _utc_if_it_will_do(options)
    try:
        table = _read.reader(options, allowed).timed(table, times.view(np.int64), zone if are_instants else None)
    except InputError as error:
        raise InputError(str(error).replace("give `place`", "pivot so that each place is a column")) from None
    _errors.warn(table.notes)
    if table.shape[0] == len(times) and np.all(times[1:] > times[:-1]) and not options.keys() & {"every", "tz"}:
        return table, zone, None

    labels = table.labels() or []
    if are_instants and not _times.has_offset(labels[0]):
        # Steps such as days follow the clock on the wall, so the rows must be looked up by it.
        distinct, back = np.unique(times, return_inverse=True)
        blank = _cells.table(np.zeros((len(distinct), 1)))
        spelt = _read.reader({"gaps": "join"}, allowed).timed(blank, distinct.view(np.int64), zone).labels()
        times = _times.walls(spelt or [])[back]
    until = table.until if "every" in options else None
    return table, zone, _times.step_of_each_row(labels, times, are_instants, until)


def _utc_if_it_will_do(options: Mapping[str, Any]) -> str:
    """Instants are right in any zone, but an option that speaks of the local clock needs the true one."""
    cause, cure = "the rewards' times have several offsets from UTC", 'give their zone, as in `tz="Europe/Berlin"`'
    said = [(option, _values.label(options[option])) for option in ("from_", "at", "to", "until") if option in options]
    said += [("pin", step) for step, _ in _options.pins(options) if isinstance(step, str)]
    local = [option for option, time in said if time != "now" and not _times.has_offset(time)] + sorted(
        options.keys() & {"hours", "every"}
    )
    local += ["per"] * _options.follows_calendar(options)
    if local:
        raise InputError(f"{cause}, and `{local[0]}` needs to know the local time: {cure}")
    _errors.warn([f"{cause}, so they are taken in UTC; for local times, {cure}"])
    return "UTC"
