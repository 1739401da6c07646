"""The manual lists exactly the names that the Rust library exports."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "crates/gamblor/src"


def exported(module, path):
    """The names of a module and of its public submodules, each with its module."""
    text = path.read_text(encoding="utf-8")
    names = set()
    for used in re.findall(r"^pub use ([^;]+);", text, re.MULTILINE):
        last_parts = used.rpartition("::")[2].strip("{}").split(",")
        names |= {(module, part.split()[-1]) for part in last_parts if part.strip()}
    for child in re.findall(r"^pub mod (\w+);", text, re.MULTILINE):
        file = path.parent / f"{child}.rs"
        names |= exported(f"{module}::{child}", file if file.exists() else path.parent / child / "mod.rs")
    return names


def test_the_manual_lists_every_public_name_and_no_other():
    page = (ROOT / "docs/rust.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(gamblor[:\w]*)` \|.*\|(.*)\|$", page, re.MULTILINE)
    listed = {(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)}
    assert listed == exported("gamblor", SOURCE / "lib.rs")
