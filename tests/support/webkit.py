"""Drives WebKitGTK, which has Safari's engine, through WebDriver. Playwright drives only a WebKit of its own."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 180  # seconds
ENTER = "\ue007"


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return result


class WebKit:
    def __init__(self, port):
        self._port, self._session = port, "/session"
        until(self._is_listening)
        self._session += "/" + self._send("", capabilities={})["sessionId"]

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0

    def _send(self, command, **body):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        connection.request("POST", self._session + command, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def go(self, url):
        self._send("/url", url=url)

    def evaluate(self, expression, *arguments):
        return self._send("/execute/sync", script=f"return {expression}", args=arguments)

    def find(self, selector, words=""):
        """Waits until one shows, with the words in it."""
        script = """[...document.querySelectorAll(arguments[0])]
            .find((each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""
        [element] = until(lambda: self.evaluate(script, selector, words)).values()
        return element

    def click(self, selector, words=""):
        self._send(f"/element/{self.find(selector, words)}/click")

    def type(self, keys):
        presses = [{"type": way, "value": key} for key in keys.replace("\n", ENTER) for way in ("keyDown", "keyUp")]
        self._send("/actions", actions=[{"type": "key", "id": "keyboard", "actions": presses}])


@contextmanager
def webkit(driver, xvfb_run, home):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [xvfb_run, "--auto-servernum", "--server-args=-screen 0 1366x768x24", driver, f"--port={port}"]
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield WebKit(port)
        finally:
            os.killpg(process.pid, signal.SIGTERM)  # with its display and its browser
