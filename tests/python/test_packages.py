"""What the registries show of each package. They have no copy of the repository, so a relative link would be broken."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def manifest(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def relative_links(path):
    return re.findall(r"\]\((?!https://)[^)]*\)", path.read_text(encoding="utf-8"))


PUBLISHED = [
    path.parent for path in sorted(ROOT.glob("crates/*/Cargo.toml")) if manifest(path)["package"].get("publish", True)
]


@pytest.mark.parametrize("crate", PUBLISHED, ids=lambda crate: crate.name)
def test_a_crate_carries_the_licence_and_a_readme(crate):
    assert (crate / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert relative_links(crate / "README.md") == []


def test_the_python_description_has_no_relative_links():
    assert relative_links(ROOT / manifest(ROOT / "pyproject.toml")["project"]["readme"]) == []
