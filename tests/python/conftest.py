import json
import subprocess
import sys

import pytest


@pytest.fixture
def command():
    """Runs `gamblor plan` and gives its JSON."""

    def run(*arguments):
        words = [sys.executable, "-m", "gamblor", "plan", *map(str, arguments), "--format", "json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    return run
