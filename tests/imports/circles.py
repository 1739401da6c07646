"""Finds files that import each other in a circle. `python tests/imports/circles.py [FOLDER]...` lists them.

Each folder is checked apart, with each of its subfolders taken as one file. So two folders may not import each other
either, even through different files.
"""

import ast
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import rust_imports

ROOT = Path(__file__).resolve().parents[2]
SOURCE_FOLDERS = ["benchmarks", "crates", "fuzz", "python", "tests"]


class Import(NamedTuple):
    importer: Path
    imported: Path
    name: str


def python_imports(file: Path) -> Iterator[Import]:
    """Imports inside functions count, and so do those that are only for type checking."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if imported := python_file(file, node, alias.name):
                    yield Import(file, imported, alias.name)


def python_file(importer: Path, statement: ast.Import | ast.ImportFrom, name: str) -> Path | None:
    """The file that a name of an import statement comes from, if it is the project's."""
    if isinstance(statement, ast.ImportFrom) and statement.level:
        start = importer.parents[statement.level - 1]
    else:
        start = next(folder for folder in importer.parents if not (folder / "__init__.py").exists())
    if isinstance(statement, ast.ImportFrom):
        module = start.joinpath(*(statement.module or "").split("."))
        candidates = [module / name, module]
    else:
        candidates = [start.joinpath(*name.split("."))]
    files = (Path(f"{candidate}{ending}") for candidate in candidates for ending in ["/__init__.py", ".py", ".pyi"])
    return next((file for file in files if file.exists()), None)


def javascript_imports(file: Path) -> Iterator[Import]:
    for names, source in re.findall(r'^import (.*) from "(.*)";', file.read_text(encoding="utf-8"), re.MULTILINE):
        yield Import(file, (file.parent / source).resolve(), names)


def imports_under(folder: Path) -> Iterator[Import]:
    for file in sorted(folder.rglob("*")):
        if file.name in {"lib.rs", "main.rs"}:
            yield from map(Import._make, rust_imports.imports(file))
        elif file.suffix == ".py":
            yield from python_imports(file)
        elif file.suffix == ".js":
            yield from javascript_imports(file)


def siblings(found: Import) -> tuple[Path, Path]:
    """The two entries of one folder that hold the two ends of an import."""
    depth = len(Path(os.path.commonpath([found.importer, found.imported])).parts) + 1
    return Path(*found.importer.parts[:depth]), Path(*found.imported.parts[:depth])


def reachable(start: Path, successors: dict[Path, set[Path]]) -> set[Path]:
    reached: set[Path] = set()
    frontier = {start}
    while frontier:
        reached |= frontier
        frontier = {successor for entry in frontier for successor in successors[entry]} - reached
    return reached


def on_circles(imports: Iterable[Import]) -> list[Import]:
    """The imports from whose far end other imports lead back."""
    arcs = {found: siblings(found) for found in imports if found.importer != found.imported}
    successors: dict[Path, set[Path]] = defaultdict(set)
    for importer, imported in arcs.values():
        successors[importer].add(imported)
    return sorted(found for found, (importer, imported) in arcs.items() if importer in reachable(imported, successors))


def describe(imports: Iterable[Import]) -> str:
    """A line for each pair of siblings, with the files that import and the names that they take."""
    names: dict[tuple[Path, Path], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for found in imports:
        importer, imported = siblings(found)
        names[importer, imported][found.importer.relative_to(importer.parent).as_posix()].append(found.name)
    lines = []
    for (importer, imported), by_file in names.items():
        details = "; ".join(f"{file}: {', '.join(taken)}" for file, taken in by_file.items())
        lines.append(f"{os.path.relpath(importer, ROOT)} -> {imported.name}  ({details})")
    return "\n".join(lines)


def main(folders: list[str]) -> int:
    every_import = (found for folder in SOURCE_FOLDERS for found in imports_under(ROOT / folder))
    wanted = [Path(folder).resolve() for folder in folders] or [ROOT]
    circular = [found for found in on_circles(every_import) if any(map(found.importer.is_relative_to, wanted))]
    print(describe(circular) or "No circles.")
    return 1 if circular else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
