"""A client of the Language Server Protocol. It never sleeps: it waits for replies."""

import json
import subprocess
from pathlib import Path

CAPABILITIES = {"textDocument": {"hover": {"contentFormat": ["markdown"]},
                                 "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    def __init__(self, server):
        self.process = subprocess.Popen([server], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests = 0
        self.versions = {}
        self.diagnostics = {}  # The latest for each URI.
        self.notifications = []

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive_bytes(self):
        header = self.process.stdout.readline()
        if not header:
            raise EOFError(f"the server has ended with status {self.process.wait()}")
        self.process.stdout.readline()
        return self.process.stdout.read(int(header.split(b":")[1]))

    def receive(self):
        message = json.loads(self.receive_bytes().decode())
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message:
            self.notifications.append(message)
        return message

    def notify(self, method, params=None):
        self.send({"method": method, "params": params or {}})

    def request(self, method, params=None):
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params or {}})
        while True:
            message = self.receive()
            if "method" not in message and message["id"] == self.requests:
                if "error" in message:
                    raise ResponseError(message["error"])
                return message["result"]

    def initialize(self, folder=None, capabilities=CAPABILITIES):
        result = self.request("initialize", {"rootUri": folder and Path(folder).as_uri(), "capabilities": capabilities})
        self.notify("initialized")
        return result

    def settle(self):
        """The server publishes what is due before it answers a request, even one that it does not know."""
        try:
            self.request("$/nothing")
        except ResponseError:
            pass

    def open(self, uri, text, language=""):
        self.versions[uri] = 1
        self.notify("textDocument/didOpen",
                    {"textDocument": {"uri": uri, "languageId": language, "version": 1, "text": text}})

    def change(self, uri, text, start=None, end=None):
        """Replaces the range, or without one the whole text."""
        self.versions[uri] += 1
        change = {"text": text, "range": {"start": start, "end": end or start}} if start else {"text": text}
        self.notify("textDocument/didChange",
                    {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": [change]})

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def ask(self, method, uri, position=None, **more):
        params = {"textDocument": {"uri": uri}, **more}
        return self.request("textDocument/" + method, {**params, "position": position} if position else params)

    def shut_down(self):
        """Returns the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.finish()

    def finish(self):
        self.process.communicate()
        return self.process.returncode


def position_at(text, offset):
    before = text[:offset]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


def offset_at(text, position):
    lines = text.split("\n")
    units = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]]
    return sum(len(line) + 1 for line in lines[:position["line"]]) + len(units.decode("utf-16-le"))


def apply_edits(text, edits):
    spans = [(offset_at(text, edit["range"]["start"]), offset_at(text, edit["range"]["end"]), edit["newText"])
             for edit in edits]
    for begin, end, replacement in sorted(spans, reverse=True):
        text = text[:begin] + replacement + text[end:]
    return text
