"""The example, on a file laid out as the published prices are."""

import subprocess
import sys

import pandas as pd


def test_from_the_price_file_to_a_plotted_plan(tmp_path):
    prices, borders, picture = (tmp_path / name for name in ("prices.csv", "borders.csv", "plan.png"))
    lines = ["Datum von;Datum bis;Belgien [€/MWh];∅ Anrainer [€/MWh];Frankreich [€/MWh]"]
    for hour, time in enumerate(pd.date_range("2024-01-13", periods=120, freq="h")):
        ends = (f"{end:%d.%m.%Y %H:%M}" for end in (time, time + pd.Timedelta("1h")))
        lines.append(";".join([*ends, "10,50" if hour < 40 else "90,00", "0,00", "90,00" if hour < 40 else "20,25"]))
    prices.write_text("\n".join(lines), encoding="utf-8-sig")
    borders.write_text("source,target\nBelgien,Frankreich\n")

    printed = subprocess.check_output([sys.executable, "examples/plot_prices.py", prices, borders, picture])
    assert b"1088" in printed.replace(b",", b"")  # 40 × 10.50 + 20 + 32 × 20.25
    assert picture.read_bytes().startswith(b"\x89PNG")
