"""Lists what flags.txt promises and a build of the command no longer offers.

usage: flags.py BINARY [--record]

flags.txt is what --record prints for the released binary, so the check needs neither that binary nor the history.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def entries(binary: str, *command: str) -> list[str]:
    """Each argument, option or subcommand of the short help, with its wrapped lines joined."""
    text = subprocess.run([binary, *command, "-h"], capture_output=True, encoding="utf-8", check=True).stdout
    listed = re.split(r"\n\nExamples:", text)[0]
    return [" ".join(entry.split()) for entry in re.findall(r"^ {2}(?: {4}(?=--))?\S.*(?:\n {8,}.*)*", listed, re.M)]


def promises(binary: str) -> Iterator[str]:
    """A line for each subcommand, flag, choice and default."""
    for command in [entry.split()[0] for entry in entries(binary) if not entry.startswith(("-", "help "))]:
        yield command
        position = 0
        for entry in entries(binary, command):
            if flag := re.match(r"(?:(-\w), )?(--[\w-]+)( ?\[?=?<)?", entry):
                name = f"{command} {flag[2]}"
                yield f"{name} VALUE" if flag[3] else name
                yield from [f"{command} {flag[1]}"] if flag[1] else []
            else:
                position += 1
                name = f"{command} argument {position}"
                yield name
            for choices in re.findall(r"\[possible values: (.*?)\]", entry):
                yield from (f"{name} can be {choice}" for choice in choices.split(", "))
            # A default of several words is a description, whose wording is free.
            yield from (f"{name} is {value} by default" for value in re.findall(r"\[default: (\S+?)\]", entry))


def main() -> None:
    offered = list(promises(sys.argv[1]))
    if "--record" in sys.argv:
        print(*offered, sep="\n")
    elif lost := [
        line for line in Path(__file__).with_name("flags.txt").read_text().splitlines() if line not in offered
    ]:
        sys.exit("\n".join(f"no longer true: gamblor {line}" for line in lost))


if __name__ == "__main__":
    main()
