"""Which files of a Rust crate use which others.

A file uses the file that defines an item if it names the item by a path, in a `use` or in code. Re-exports are followed
to the definition. `mod child;` is not a use, and modules under `#[cfg(test)]` are left out.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Names = tuple[str, ...]
Tokens = deque[str]

TOKEN = re.compile(
    r"""(?P<ignored>
            //[^\n]* | /\*.*?\*/
            | b?r(?P<hashes>\#*)".*?"(?P=hashes) | "(?:\\.|[^"\\])*" | '(?:\\.[^']*|[^'\\])'
            | pub\s*\([^)]*\) | pub\b )
        | \#\[cfg\(test\)\] | :: | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)
DEFINING_KEYWORDS = {"const", "enum", "fn", "static", "struct", "trait", "type"}


@dataclass(eq=False)
class Module:
    file: Path
    folder: Path
    """Where the files of its children are."""
    parent: "Module | None" = None
    children: dict[str, "Module"] = field(default_factory=dict)
    defined: set[str] = field(default_factory=set)
    aliases: dict[str, Names] = field(default_factory=dict)
    globs: list[Names] = field(default_factory=list)
    paths: set[Names] = field(default_factory=set)

    def root(self) -> "Module":
        return self.parent.root() if self.parent else self

    def with_descendants(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.with_descendants()


def imports(root_file: Path) -> Iterator[tuple[Path, Path, str]]:
    """Each use in the crate: the file that it is in, the file that it leads to, and the name used."""
    root = Module(root_file, root_file.parent)
    read_block(root, tokens_of(root_file))
    for module in root.with_descendants():
        for path in module.paths:
            if home := home_of(path, module):
                yield module.file, home.file, path[-1]


def tokens_of(file: Path) -> Tokens:
    matches = TOKEN.finditer(file.read_text(encoding="utf-8"))
    # With a closing brace, a file ends as an inline module does.
    return deque([*(match[0] for match in matches if not match["ignored"]), "}"])


def read_block(module: Module, tokens: Tokens) -> None:
    """Takes the tokens up to the block's closing brace, and notes in the module what they define and name."""
    while (token := tokens.popleft()) != "}":
        if token == "{":
            read_block(module, tokens)
        elif token == "#[cfg(test)]" and tokens[0] == "mod":
            skip_module(module, tokens)
        elif token == "mod":
            read_child(module, tokens)
        elif token == "use":
            read_use(module, (), tokens)
        elif token in DEFINING_KEYWORDS:
            module.defined.add(tokens[0])
        elif token.isidentifier() and tokens[0] == "::":
            module.paths.add(read_path(token, tokens))


def skip_module(parent: Module, tokens: Tokens) -> None:
    _keyword, _name, opening = (tokens.popleft() for _ in range(3))
    if opening == "{":
        read_block(Module(parent.file, parent.folder), tokens)


def read_child(parent: Module, tokens: Tokens) -> None:
    name = tokens.popleft()
    folder = parent.folder / name
    if tokens.popleft() == "{":
        file = parent.file
    else:
        file = folder / "mod.rs" if (folder / "mod.rs").exists() else folder.with_suffix(".rs")
        tokens = tokens_of(file)
    parent.children[name] = Module(file, folder, parent)
    read_block(parent.children[name], tokens)


def read_path(first: str, tokens: Tokens) -> Names:
    path = [first]
    while tokens[0] == "::" and tokens[1].isidentifier():
        tokens.popleft()
        path.append(tokens.popleft())
    return tuple(path)


def read_use(module: Module, prefix: Names, tokens: Tokens) -> None:
    token = tokens.popleft()
    if token == "{":
        while tokens[0] != "}":
            read_use(module, prefix, tokens)
            if tokens[0] == ",":
                tokens.popleft()
        tokens.popleft()
    elif token == "*":
        module.globs.append(prefix)
        module.paths.add((*prefix, "*"))
    elif tokens[0] == "::":
        tokens.popleft()
        read_use(module, (*prefix, token), tokens)
    else:
        path = prefix if token == "self" else (*prefix, token)
        name = path[-1]
        if tokens[0] == "as":
            tokens.popleft()
            name = tokens.popleft()
        module.paths.add(path)
        # `use name;` only exports a macro that this file defines.
        if path != (name,):
            module.aliases[name] = path


def module_at(path: Names, scope: Module) -> Module | None:
    """The module that a path names. It is None for a type, and for anything outside the crate."""
    for name in path:
        alias = scope.aliases.get(name)
        if name == "crate":
            found: Module | None = scope.root()
        elif name == "super":
            found = scope.parent
        elif name == "self":
            found = scope
        elif name in scope.children:
            found = scope.children[name]
        else:
            found = module_at(alias, scope) if alias and alias[0] != name else None
        if found is None:
            return None
        scope = found
    return scope


def home_of(path: Names, scope: Module) -> Module | None:
    """The module that defines the item of a path. It is None for a module, and for anything outside the crate."""
    for length in range(len(path) - 1, 0, -1):
        if module := module_at(path[:length], scope):
            return home_of_item(path[length], module)
    return None


def home_of_item(name: str, module: Module) -> Module | None:
    if name in module.aliases:
        return home_of(module.aliases[name], module)
    if name in module.children:
        return None
    if name not in module.defined:
        for glob in module.globs:
            source = module_at(glob, module)
            if source and (name in source.defined or name in source.aliases):
                return home_of_item(name, source)
    return module
