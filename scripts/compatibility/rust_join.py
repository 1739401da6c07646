"""Prints a crate's rustdoc JSON as if the items of our inner crates were defined in it.

usage: rust_join.py DOC_FOLDER CRATE

Rustdoc describes one crate, and gives only the path of what it re-exports from another. Without this, an item that has
moved to an inner crate would look removed, and changes to it would go unseen.
"""

import json
import sys
from pathlib import Path
from typing import Any

# The keys under which a number, or a list of numbers, identifies items.
ID_KEYS = {"id", "root", "parent", "items", "impls", "implementations", "fields", "variants", "tuple"}


def renumbered(value: Any, ids: Any, is_id: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: {} if key == "links" else renumbered(each, ids, key in ID_KEYS) for key, each in value.items()}
    if isinstance(value, list):
        return [renumbered(each, ids, is_id) for each in value]
    return ids(value) if is_id and type(value) is int else value


def joined(folder: Path, crate: str) -> dict[str, Any]:
    outer = json.loads((folder / f"{crate}.json").read_text())
    used = {each["name"] for each in outer["external_crates"].values()}
    inner = sorted(name for name in used if name.startswith("gamblor_") and (folder / f"{name}.json").exists())
    docs = {crate: outer} | {name: json.loads((folder / f"{name}.json").read_text()) for name in inner}
    crates = sorted({each["name"] for doc in docs.values() for each in doc["external_crates"].values()} - set(docs))
    numbers: dict[Any, int] = {}
    result = outer | {"index": {}, "paths": {}, "external_crates": {}}
    for name, doc in docs.items():

        def ids(old: int | str, name: str = name, doc: dict[str, Any] = doc) -> int:
            """An item that has a path gets the same number from every crate that mentions it."""
            known = doc["paths"].get(str(old))
            return numbers.setdefault((known["kind"], *known["path"]) if known else (name, int(old)), len(numbers))

        crate_ids = {0: 0}
        for old, each in doc["external_crates"].items():
            crate_ids[int(old)] = 0 if each["name"] in docs else crates.index(each["name"]) + 1
            if each["name"] not in docs:
                result["external_crates"][crate_ids[int(old)]] = each
        for old, item in doc["index"].items():
            if item["crate_id"] == 0 or ids(old) not in result["index"]:
                result["index"][ids(old)] = renumbered(item, ids) | {"crate_id": crate_ids[item["crate_id"]]}
        for old, each in doc["paths"].items():
            path = [crate, *each["path"]] if each["path"][0] in inner else each["path"]
            result["paths"][ids(old)] = each | {"crate_id": crate_ids[each["crate_id"]], "path": path}
        if name == crate:
            result["root"] = ids(doc["root"])
    attach_impls(result["index"])
    return result


def attach_impls(index: dict[int, Any]) -> None:
    """One crate may implement a trait for another's type, whose own list of impls then lacks it."""
    for number, item in index.items():
        owner = index.get(item["inner"].get("impl", {}).get("for", {}).get("resolved_path", {}).get("id"))
        for details in owner["inner"].values() if owner else []:
            if "impls" in details and number not in details["impls"]:
                details["impls"].append(number)


if __name__ == "__main__":
    json.dump(joined(Path(sys.argv[1]), sys.argv[2]), sys.stdout)
