"""Writes the workbooks and Parquet files beside it, with the libraries that users' own come from.

usage: python3 make.py    (needs pandas, pyarrow, openpyxl and XlsxWriter)
"""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter
from openpyxl import Workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HERE = Path(__file__).parent
DAYS = [date(2024, 3, 12), date(2024, 3, 13), date(2024, 3, 14)]
TOWNS = {"Aarhus": [-12.5, 1250.75, 3], "Köln": [40, -3, 7.25]}
WIDE: list[list[object]] = [["date", *TOWNS], *map(list, zip(DAYS, *TOWNS.values(), strict=True))]


def save(name: str, sheets: dict[str, list[list[object]]], from_1904: bool = False) -> None:
    book = Workbook()
    book.remove(book.active)
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(HERE / name)


def workbooks() -> None:
    total = [None, "Total", "=SUM(C4:C6)", "=SUM(D4:D6)"]
    merged = [[None if at else town, DAYS[at], takings[at]] for town, takings in TOWNS.items() for at in range(3)]
    hours = [[DAYS[1], time(23), 0.1], [DAYS[2], time(0), 1.25], [DAYS[2], time(1), "#N/A"]]
    sheets = {
        "Report": [["Takings", DAYS[2]], [], *([None, *row] for row in WIDE), total],
        "By place": [list(column) for column in zip(*WIDE, strict=True)],
        "Merged": [["town", "date", "takings"], *merged],
        "Text": [WIDE[0], ["12.03.2024", "-12,50 €", 40], ["13.03.2024", "1.250,75", -3], ["14.03.2024", "3", 7.25]],
        "Hours": [["Date", "Time", "A"], *hours],
        "Formula": [["step", "A"], [1, "=1+1"], [2, 5]],
    }
    save("sheets.xlsx", sheets)
    edges = [["source", "target", "cost"], ["Aarhus", "Köln", 2.5]]
    save("1904.xlsx", {"Read me": [["Takings by town"]], "Roads": edges, "Takings": WIDE}, from_1904=True)


def parquet_files() -> None:
    times = [datetime(2024, 3, 13, 23), datetime(2024, 3, 14)]
    columns = {unit: pa.array(times, pa.timestamp(unit)) for unit in ["ms", "us", "ns"]} | {
        "utc": pa.array(times, pa.timestamp("us", "UTC")),
        "date": pa.array([moment.date() for moment in times]),
        "clock": pa.array([moment.time() for moment in times], pa.time64("ns")),
        "nested": pa.array([{"n": 1}, None]),
        "list": pa.array([[1, 2], []]),
        "f32": pa.array([0.1, float("nan")], pa.float32()),
        "f16": pa.array(np.array([0.5, -2], np.float16)),
        "u32": pa.array([2**32 - 1, 0], pa.uint32()),
        "u64": pa.array([2**64 - 1, 0], pa.uint64()),
        "i8": pa.array([-128, 127], pa.int8()),
        "decimal": pa.array([Decimal("-12.50"), Decimal("0.01")], pa.decimal128(30, 2)),
    }
    codecs = dict(zip(columns, ["snappy", "gzip", "zstd", "lz4", "brotli"], strict=False))
    table = pa.table(columns)
    pq.write_table(table, HERE / "types.parquet", compression=codecs, store_schema=False, write_statistics=False)
    frame = pd.DataFrame(TOWNS, index=pd.DatetimeIndex(DAYS).tz_localize("Europe/Berlin"))
    frame.to_parquet(HERE / "pandas.parquet", row_group_size=2)


def marked_workbook() -> None:
    """XlsxWriter gives each formula the value 0, and asks for them all to be calculated."""
    midnight = datetime(2024, 3, 14)
    sheets: dict[str, list[list[object]]] = {
        "Formula": [["step", "A"], [1, "=1+1"], [2, 5]],
        "Hidden": [["step", "A", "B"], [1, 2, 3]],
        "Brief": [["time", "A"], [midnight, 1], [midnight + timedelta(milliseconds=10), 2]],
        "Drifted": [["time", "A"], [midnight, 1], [midnight + timedelta(hours=1, milliseconds=-3), 2]],
    }
    with xlsxwriter.Workbook(HERE / "marks.xlsx", {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.set_column("C:C", options={"hidden": True})
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)


def parquet_without_places() -> None:
    columns = {
        "time": pa.array([datetime(2024, 3, 13, 23), datetime(2024, 3, 14)]),
        "lead": pa.array([timedelta(hours=1), timedelta(hours=5)]),
        "A": pa.array([1, 2]),
        "key": pa.array([(255).to_bytes(16)] * 2, pa.uuid()),
    }
    plain = {"compression": "none", "use_dictionary": False, "write_statistics": False, "write_page_checksum": True}
    pq.write_table(pa.table(columns), HERE / "int96.parquet", use_deprecated_int96_timestamps=True, **plain)
    levels = pd.MultiIndex.from_tuples([(1, 1), (1, 2)], names=["season", "game"])
    pd.DataFrame({"A": [5, 6]}, levels).to_parquet(HERE / "levels.parquet")


if __name__ == "__main__":
    workbooks()
    marked_workbook()
    parquet_files()
    parquet_without_places()
