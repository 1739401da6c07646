"""Lists the breaks that griffe finds between two versions of the Python package.

usage: python_api.py RELEASED_FOLDER FOLDER
"""

import sys

import griffe


def spell_out_options(holder: griffe.Object | griffe.Alias) -> None:
    """Replaces each `**options: Unpack[...]` with its keys, since griffe lets `**` stand in for any lost keyword.

    Griffe's own extension for this leaves out inherited keys.
    """
    for member in [member for member in holder.members.values() if member.is_public]:
        if member.is_class:
            spell_out_options(member)
        for parameter in list(member.parameters) if member.is_function else []:
            if str(parameter.annotation).startswith("Unpack["):
                del member.parameters[parameter.name]
                for key in holder.modules_collection[parameter.annotation.slice.canonical_path].all_members:
                    member.parameters.add(griffe.Parameter(key, kind=griffe.ParameterKind.keyword_only, default="..."))


def package(folder: str) -> griffe.Object | griffe.Alias:
    # Only the sources and stubs are read, so neither version needs its native module.
    loaded = griffe.load("gamblor", search_paths=[folder], allow_inspection=False)
    spell_out_options(loaded)
    return loaded


def main() -> None:
    if breaks := [each.explain() for each in griffe.find_breaking_changes(*map(package, sys.argv[1:3]))]:
        sys.exit("\n".join(breaks))


if __name__ == "__main__":
    main()
