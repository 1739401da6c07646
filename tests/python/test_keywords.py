"""The keywords of the planning calls follow from the library's table of options.

Run this file as a script to write `_rule_keywords.py` anew.
"""

from pathlib import Path

import gamblor
from gamblor._options import RULE_OPTIONS, RuleOption

MODULE = Path(__file__).parents[2] / "python/gamblor/_rule_keywords.py"

HEAD = '''"""The types of the planning options. Do not edit: `python tests/python/test_keywords.py` writes this file."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from ._values import Amount, Interval, Limit, Span


class RuleKeywords(TypedDict, total=False):
'''

TYPES = {
    "Flag": "bool | None",
    "Count": "int | None",
    "Number": "Amount | None",
    "Span": "Span | None",
    "Limit": "Limit | None",
    "Period": "Span | None",
    "Profile": "str | Iterable[Amount | tuple[str, Span]] | None",
    "Place": "Any",
    "Pin": "Mapping[Any, Any] | Iterable[tuple[Any, Any]] | None",
    "Measure": "str | None",
    "Energy": "str | tuple[str | None, str | None] | None",
    "Interval": "Interval | Iterable[Interval] | None",
    "Series": "Any",
}


def annotation(option: RuleOption) -> str:
    if option.kind == "Word":
        return "Literal[{}] | None".format(", ".join(f'"{word}"' for word in option.words))
    return TYPES[option.kind]


def module_text() -> str:
    return HEAD + "".join(f"    {option.keyword}: {annotation(option)}\n" for option in RULE_OPTIONS.values())


def test_the_typed_keywords_are_current():
    assert MODULE.read_text() == module_text(), f"run `python {__file__}`"


def test_the_docstring_describes_every_rule():
    described = {line.split(":")[0].strip() for line in gamblor.plan.__doc__.splitlines()}
    assert described >= RULE_OPTIONS.keys()
    assert "--" not in gamblor.plan.__doc__


if __name__ == "__main__":
    MODULE.write_text(module_text())
