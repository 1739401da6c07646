"""The `gamblor` command, also run by `python -m gamblor`."""

import sys

from . import _native


def main() -> int:
    return _native.run(["gamblor", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
