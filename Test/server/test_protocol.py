"""The life cycle, malformed messages, and the two ways to count columns."""

import subprocess
import unittest

from client import Client, ResponseError
from support import SERVER, ServerTest

SHADER = "#version 450\nvoid main() { /* é😀 */ float a = 1.0; gl_Position = vec4(a); }\n"
START = {"line": 0, "character": 0}


class Protocol(unittest.TestCase):
    def setUp(self):
        self.client = Client(SERVER)
        self.addCleanup(self.client.process.kill)

    def code_of(self, method, params=None):
        with self.assertRaises(ResponseError) as raised:
            self.client.request(method, params)
        return raised.exception.code

    def test_life_cycle(self):
        self.assertEqual(self.code_of("textDocument/hover"), -32002)
        self.assertEqual(self.client.initialize()["serverInfo"]["name"], "shale-lsp")
        self.assertEqual((self.code_of("initialize"), self.code_of("no/such")), (-32600, -32601))
        self.assertIsNone(self.client.request("shutdown"))
        self.assertEqual(self.code_of("textDocument/hover"), -32600)
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 0)
        self.client.finish()

    def test_ending_without_shutdown_is_a_failure(self):
        self.client.initialize()
        self.client.write(b"Content-Length: 100\r\n\r\n{")
        self.assertEqual(self.client.finish(), 1)

    def test_malformed_messages(self):
        self.client.initialize()
        deep = b"[" * 200000 + b"]" * 200000
        for body, code in ((b"{", -32700), (b'"\xff"', -32700), (b"", -32700), (b"[]", -32600), (b"3", -32600),
                           (b'{"id": 1}', -32600), (b'{"id": 1, "method": 2}', -32600), (deep, -32600),
                           (b'{"method": "shutdown", "id": %s}' % deep, -32600),
                           (b'{"id": 1, "method": "textDocument/hover", "params": %s}' % deep, -32602)):
            self.client.send(body)
            self.assertEqual(self.client.receive()["error"]["code"], code, body[:60])
        for frame in (b"Content-Type: x\r\n\r\n", b"Content-Length: -1\r\n\r\n",
                      b"Content-Length: 99999999999\r\n\r\n"):
            self.client.write(frame)
            self.assertEqual(self.client.receive()["error"]["code"], -32700, frame)
        self.client.write(b"stray words")
        self.assertEqual(self.client.shut_down(), 0)

    def test_bad_parameters(self):
        self.client.initialize(capabilities=[1])
        self.client.open("untitled:a.vert", SHADER)
        document = {"uri": "untitled:a.vert"}
        for params in ({}, {"textDocument": {"uri": 1}}, {"textDocument": {"uri": "untitled:b"}, "position": START},
                       {"textDocument": document, "position": {"line": -1, "character": 1e300}}):
            self.assertEqual(self.code_of("textDocument/hover", params), -32602, params)
        self.assertIsNone(self.client.ask("hover", document["uri"], {"line": 2**60, "character": 2**60}))
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": "x"}, {}]})
        self.client.notify("$/cancelRequest", {"id": 1})
        self.assertEqual([one["name"] for one in self.client.ask("documentSymbol", document["uri"])], ["main"])
        self.assertEqual([one["method"] for one in self.client.notifications], ["window/logMessage"])
        self.assertEqual(self.client.shut_down(), 0)

    def test_a_plain_client(self):
        self.client.initialize(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        request = self.client.receive()
        self.assertIn("compile_flags.txt", str(request["params"]))
        self.client.send({"id": request["id"], "result": None})
        self.client.open("untitled:a.vert", "#version 450\n// a_b\nvoid main() {}\n")
        self.assertEqual(self.client.ask("hover", "untitled:a.vert", {"line": 2, "character": 6})["contents"],
                         {"kind": "plaintext", "value": "void main()\n\na_b"})
        self.assertIn("location", self.client.ask("documentSymbol", "untitled:a.vert")[0])
        self.assertEqual(self.client.shut_down(), 0)

    def test_arguments(self):
        self.client.finish()
        for argument, status in (("--version", 0), ("--help", 0), ("--port=1", 1)):
            done = subprocess.run([SERVER, argument], stdin=subprocess.DEVNULL, capture_output=True, text=True)
            self.assertEqual(done.returncode, status)
            self.assertIn("shale-lsp", done.stderr if status else done.stdout)


class Positions(ServerTest):
    def test_utf16_by_default(self):
        self.assertEqual(self.server["positionEncoding"], "utf-16")
        self.open("é #1%.vert", SHADER)
        [location] = self.ask("definition", "vec4(|a")
        self.assertEqual((location["uri"], location["range"]["start"]), (self.current, {"line": 1, "character": 30}))
        self.replace("float a", "float b")
        self.assertEqual(self.text_in(self.diagnostics(severity=1)[0]["range"]), "a")

    def test_utf8_if_the_client_offers_it(self):
        client = Client(SERVER)
        agreed = client.initialize(capabilities={"general": {"positionEncodings": ["utf-16", "utf-8"]}})
        self.assertEqual(agreed["capabilities"]["positionEncoding"], "utf-8")
        client.open(self.uri("a.vert"), SHADER)
        client.change(self.uri("a.vert"), "int", {"line": 1, "character": 27}, {"line": 1, "character": 32})
        found = client.ask("hover", self.uri("a.vert"), {"line": 1, "character": 31})
        self.assertEqual((found["contents"]["value"], found["range"]["end"]["character"]), ("int a", 32))
        self.assertEqual(client.shut_down(), 0)

    def test_halves_of_surrogate_pairs(self):
        uri = self.uri("a.vert")

        def at(character):
            return {"line": 1, "character": character}

        def comment():
            return self.client.ask("hover", uri, {"line": 2, "character": 6})["contents"]["value"].split("\n")[-1]

        self.client.open(uri, "#version 450\n// \ud83d😀\udc00\\ud83d z\nvoid main() {}\n")
        self.assertEqual(comment(), "\ufffd😀\ufffd\\\\ud83d z")
        self.client.change(uri, "\ud800", at(7), at(13))
        self.client.change(uri, "x", at(5))
        self.client.change(uri, "y", at(10), at(11))
        self.assertEqual(comment(), "\ufffd\ufffdx\ufffd\ufffd\ufffd y")
        self.assertIsNone(self.client.ask("hover", uri, START, workDoneToken="\udfff"))

    def test_line_ends(self):
        for end in ("\r\n", "\r"):
            self.open("a.vert", SHADER.replace("\n", end))
            self.client.change(self.current, " vec2 b = vec2(0); b.", {"line": 1, "character": 13})
            offered = self.client.ask("completion", self.current, {"line": 1, "character": 34})
            self.assertIn("xy", [item["label"] for item in offered])

    def test_a_header_in_another_encoding(self):
        self.open("a.vert", '#version 450\n#include "a.h"\nvoid main() { gl_Position = vec4(v); }\n')
        for data, comment in (("// é\nfloat v;".encode("utf-16"), "é"), (b"// \xe9\nfloat v;", "\ufffd")):
            (self.folder / "a.h").write_bytes(data)
            self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.current}})
            self.assertEqual(self.hover("(|v)")[-1], comment)
