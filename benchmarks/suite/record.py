"""Each row's latest figures, in benchmarks/results.json. The manual's tables are made from that file."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from . import machine, page
from .page import Comparison, Results, Speedup

FILE = machine.ROOT / "benchmarks/results.json"


@dataclass
class Measurement:
    """One row's figures, and the machine and versions that gave them."""

    setup: str
    results: Results


def joined(parts: Iterable[Results]) -> Results:
    """The figures of several rows, in order."""
    whole = Results()
    for part in parts:
        for name, table in vars(part).items():
            if isinstance(table, dict):
                getattr(whole, name).update(table)
            else:
                getattr(whole, name).extend(table)
    return whole


def update(name: str, measurement: Measurement, *, order: Iterable[str]) -> None:
    """Replaces one row's figures, and rewrites the pages. Only the rows in `order` are kept."""
    known = _load() | {name: measurement}
    rows = {row: known[row] for row in order if row in known}
    _save(rows)
    page.rewrite(joined(row.results for row in rows.values()), _rows_by_setup(rows))


def _rows_by_setup(rows: dict[str, Measurement]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name, row in rows.items():
        names.setdefault(row.setup, []).append(name)
    return names


def _load() -> dict[str, Measurement]:
    rows = {}
    for group in json.loads(FILE.read_text(encoding="utf-8")):
        for name, tables in group["rows"].items():
            rows[name] = Measurement(group["setup"], _results(tables))
    return rows


def _results(tables: dict[str, Any]) -> Results:
    speed = [Comparison(**row) for row in tables.pop("speed", [])]
    threads = [Speedup(**row) for row in tables.pop("threads", [])]
    return Results(speed=speed, threads=threads, **tables)


def _save(rows: dict[str, Measurement]) -> None:
    groups = []
    for setup, names in _rows_by_setup(rows).items():
        groups.append({"setup": setup, "rows": {name: _tables(rows[name].results) for name in names}})
    FILE.write_text(json.dumps(groups, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def _tables(results: Results) -> dict[str, Any]:
    return {table: rows for table, rows in asdict(results).items() if rows}
