"""Lists the public items of a released crate that are gone, or whose signature is no longer the same.

usage: rust_api.py RELEASED.json CURRENT.json

cargo-semver-checks knows many ways to break a caller, but does not compare types. This does little else.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Items that are compared one by one, and what no caller can depend on.
PASSED_OVER = {"id", "items", "impls", "implementations", "variants", "kind", "has_stripped_variants", "has_body"}
PASSED_OVER |= {"const", "value", "expr", "is_const", "is_stripped", "is_crate"}
# The compiler implements these by itself, and no program on a stable one can name them.
UNSTABLE = {"Freeze", "UnsafeUnpin"}


class Api:
    def __init__(self, path: str) -> None:
        self.doc = json.loads(Path(path).read_text())

    def items(self, ids: list[int | None]) -> list[dict[str, Any]]:
        return [self.doc["index"][str(number)] for number in ids if str(number) in self.doc["index"]]

    def plain(self, value: Any) -> Any:
        """A signature without its arguments' names, or the modules that its types are defined in."""
        if isinstance(value, list):
            return [self.plain(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "path" in value:
            value = value | {"path": self.doc["paths"].get(str(value["id"]), {"path": [value["path"]]})["path"][-1]}
        if "is_c_variadic" in value:
            value = value | {"inputs": [(name == "self", self.plain(kind)) for name, kind in value["inputs"]]}
        return {key: self.plain(each) for key, each in value.items() if key not in PASSED_OVER}

    def promises(self, item: dict[str, Any], path: str) -> Iterator[tuple[str, str]]:
        """What is public at or below an item, as pairs of a name and its signature."""
        ((kind, details),) = item["inner"].items()
        yield path, json.dumps([kind, self.plain(details)])
        shape = details.get("kind") if isinstance(details, dict) else None
        layout = next(iter(shape.values())) if isinstance(shape, dict) else []
        fields = self.items(layout["fields"] if isinstance(layout, dict) else layout)
        members = fields + self.items(details.get("variants", []) + details.get("items", []))
        is_open = kind in ("enum", "variant", "trait")
        shown = [each for each in members if (is_open or each["visibility"] == "public") and not is_hidden(each)]
        if kind == "trait":
            required = [each["name"] for each in members if each["inner"].get("function", {}).get("has_body") is False]
            yield f"what {path} requires", str(sorted(required))
        elif kind in ("struct", "enum", "variant") and shown == members and "non_exhaustive" not in item["attrs"]:
            yield f"the exhaustive list of members of {path}", str(sorted(each["name"] for each in members))
        for member in shown:
            yield from self.member(member, path)
        for block in [each["inner"]["impl"] for each in self.items(details.get("impls", [])) if not is_hidden(each)]:
            if not block["trait"]:
                methods = [each for each in self.items(block["items"]) if each["visibility"] == "public"]
                yield from (pair for each in methods if not is_hidden(each) for pair in self.member(each, path))
            elif not block["blanket_impl"] and not block["is_negative"]:
                signature = self.plain([block["trait"], block["for"]])
                if signature[0]["path"] not in UNSTABLE:
                    yield f"{signature[0]['path']} for {path}", json.dumps(signature)

    def member(self, item: dict[str, Any], parent: str) -> Iterator[tuple[str, str]]:
        if not (use := item["inner"].get("use")):
            yield from self.promises(item, f"{parent}::{item['name']}")
            return
        for target in self.items([use["id"]]):
            yield from self.promises(target, parent if use["is_glob"] else f"{parent}::{use['name']}")

    def all(self) -> set[tuple[str, str]]:
        (root,) = self.items([self.doc["root"]])
        return set(self.promises(root, root["name"]))


def is_hidden(item: dict[str, Any]) -> bool:
    return "doc(hidden)" in str(item["attrs"])


def main() -> None:
    old, new = (Api(path).all() for path in sys.argv[1:3])
    names = {name for name, _ in new}
    if breaks := sorted({f"{'changed' if name in names else 'gone'}: {name}" for name, _ in old - new}):
        sys.exit("\n".join(breaks))
    print(f"{len(old)} items and impls are as they were")


if __name__ == "__main__":
    main()
