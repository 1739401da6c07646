"""A headless Firefox, driven by WebDriver BiDi. Playwright can drive only its own builds of Firefox."""

import base64
import json
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect


class Firefox:
    """One tab. `complaints` gathers whatever its pages log or throw."""

    def __init__(self, socket):
        self.socket = socket
        self.complaints = []
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=120)))["type"] == "event":
            self.complaints.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, path, width):
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": 900})
        self.send("browsingContext.navigate", context=self.tab, url=path.as_uri(), wait="complete")

    def evaluate(self, expression):
        """The value of an expression that gives a number, a string or nothing."""
        reply = self.send("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=False)
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def pdf(self):
        return base64.b64decode(self.send("browsingContext.print", context=self.tab)["data"])


@contextmanager
def launch(program, profile):
    words = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announcement = profile / "WebDriverBiDiServer.json"
            deadline = time.monotonic() + 120
            while not (announcement.exists() and announcement.stat().st_size):
                assert process.poll() is None, f"{program} ended at once"
                assert time.monotonic() < deadline, f"{program} did not start"
                time.sleep(0.1)
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(announcement.read_text()))
            with connect(address, max_size=None, proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
