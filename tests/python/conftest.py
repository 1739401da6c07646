import json
import signal
import subprocess
import sys

import pytest

# Tests run in a script's background ignore Ctrl-C, and would hand that on to the programs that they interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def command():
    """Runs `gamblor plan` and gives its JSON."""

    def run(*arguments):
        words = [sys.executable, "-m", "gamblor", "plan", *map(str, arguments), "--format", "json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    return run
