"""Installs the packed npm package in an empty folder, and uses it from Node and from a browser."""

import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGE = Path(os.environ["SHALE_BUILD"]) / "npm"


class InstalledPackage(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        (self.folder / "package.json").write_text('{"type": "module"}')
        self.archive = self.folder / self.call("npm", "pack", PACKAGE).split()[-1]
        self.call("npm", "install", "--offline", "--no-audit", "--no-fund", self.archive)
        shutil.copy(HERE / "checks.js", self.folder)

    def call(self, *command):
        done = subprocess.run(command, cwd=self.folder, input="", capture_output=True, text=True,
                              env={**os.environ, "npm_config_update_notifier": "false"})
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        return done.stdout


class Node(InstalledPackage):
    def test_the_checks_pass(self):
        script = ("import * as shale from 'shale-compiler'; import {runChecks} from './checks.js';"
                  "console.log(JSON.stringify(runChecks(shale)));")
        self.assertEqual(json.loads(self.call("node", "--input-type=module", "--eval", script)), [])

    def test_the_manuals_example(self):
        manual = (HERE.parents[1] / "docs/web.md").read_text()
        (self.folder / "example.js").write_text(manual.split("```js")[1].split("```")[0])
        self.assertEqual(self.call("node", "example.js"), "light is at binding 2\n")

    def test_it_is_under_a_megabyte(self):
        self.assertLess(self.archive.stat().st_size, 1_000_000)


class Browser(InstalledPackage):
    @unittest.skipUnless(shutil.which("chromium"), "Chromium is not installed")
    def test_the_checks_and_the_example_page(self):
        shutil.copy(HERE / "browser.html", self.folder)
        shutil.copy(PACKAGE / "index.html", self.folder / "node_modules/shale-compiler")
        results = queue.Queue()

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_POST(self):
                results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(204)
                self.end_headers()

            def log_message(self, *arguments):
                pass

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=self.folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        flags = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
                 "--disable-component-update --disable-sync").split() + ["--no-sandbox"] * (os.geteuid() == 0)
        flags += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = subprocess.Popen(["chromium", *flags, f"--user-data-dir={self.folder}/profile",
                                    f"http://127.0.0.1:{server.server_port}/browser.html"], start_new_session=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(browser.wait)
        self.addCleanup(os.killpg, browser.pid, signal.SIGKILL)
        self.assertEqual(results.get(timeout=600), [])
