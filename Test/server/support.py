"""A server with a folder of its own for each test. A place is named by the text around it, as "light.|color"."""

import os
import tempfile
import unittest
from pathlib import Path

from client import CAPABILITIES, Client, offset_at, position_at

SERVER = os.environ.get("SHALE_SERVER", str(Path(__file__).parents[2] / "build/bin/shale-lsp"))
ERROR, WARNING, INFORMATION = 1, 2, 3


class ServerTest(unittest.TestCase):
    capabilities = CAPABILITIES

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve() / "my shaders"
        self.folder.mkdir()
        self.texts = {}
        self.client = Client(SERVER)
        self.addCleanup(self.stop)
        self.server = self.client.initialize(self.folder, self.capabilities)["capabilities"]

    def stop(self):
        self.assertEqual(self.client.shut_down(), 0)

    def uri(self, name):
        return (self.folder / name).as_uri()

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())
            self.texts[self.uri(name)] = text

    def open(self, name, text=None):
        """The file then is the one that places are looked for in."""
        self.current = self.uri(name)
        self.texts[self.current] = self.texts[self.current] if text is None else text
        self.client.open(self.current, self.texts[self.current])

    def replace(self, old, new):
        text = self.texts[self.current]
        begin = text.index(old)
        self.client.change(self.current, new, position_at(text, begin), position_at(text, begin + len(old)))
        self.texts[self.current] = text.replace(old, new, 1)

    def ask(self, method, place=None, **more):
        text = self.texts[self.current]
        position = place and position_at(text, text.index(place.replace("|", "")) + place.index("|"))
        return self.client.ask(method, self.current, position, **more)

    def ask_typing(self, method, old, new, **more):
        """Asks while `new`, which holds the cursor, stands in place of `old`."""
        original = self.texts[self.current]
        position = position_at(original.replace(old, new, 1), original.index(old) + new.index("|"))
        self.replace(old, new.replace("|", ""))
        result = self.client.ask(method, self.current, position, **more)
        self.client.change(self.current, original)
        self.texts[self.current] = original
        return result

    def hover(self, place):
        return self.ask("hover", place)["contents"]["value"]

    def completions(self, old, new, **more):
        return {item["label"]: item for item in self.ask_typing("completion", old, new, **more)}

    def diagnostics(self, name=None, severity=None):
        self.client.settle()
        listed = self.client.diagnostics.get(self.uri(name) if name else self.current, [])
        return [one for one in listed if severity in (None, one["severity"])]

    def errors(self, name=None):
        return [one["message"] for one in self.diagnostics(name, ERROR)]

    def text_in(self, span, uri=None):
        text = self.texts[uri or self.current]
        return text[offset_at(text, span["start"]):offset_at(text, span["end"])]

    def marked(self, location):
        """The file's name and the line, with a '|' where the range starts."""
        start = location["range"]["start"]
        line = self.texts[location["uri"]].split("\n")[start["line"]]
        marked = line[:start["character"]] + "|" + line[start["character"]:]
        return location["uri"].rpartition("/")[2], marked.strip()
