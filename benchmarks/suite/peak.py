"""Runs a command, and prints its time, memory and output as JSON.

This is a small process of its own because Linux counts a parent's memory in its child's peak.
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def main() -> None:
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        own = 0
        process = subprocess.Popen(sys.argv[1:], stdout=output)
        while process.poll() is None:
            found = re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            own = max(own, int(found[1]) if found else 0)
            time.sleep(0.001)
        seconds = time.perf_counter() - began
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        output.seek(0)
        print(json.dumps({"seconds": seconds, "peak": peak * 1024, "own": own * 1024, "text": output.read().decode()}))
    sys.exit(process.returncode)


if __name__ == "__main__":
    main()
