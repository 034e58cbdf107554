import os
import signal
import subprocess
import time
import unittest

from harness import NO_DEVICE, THUD, ToolTest


class Interrupts(ToolTest):
    def names(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def start(self, *words, until=".thud-*", **options):
        """Gives the running tool once it has made a file of that name."""
        tool = subprocess.Popen([THUD, *words], cwd=self.folder, env={**NO_DEVICE, "TMPDIR": str(self.folder)},
                                stderr=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.addCleanup(tool.communicate)
        self.addCleanup(tool.kill)
        while not list(self.folder.rglob(until)):
            if tool.poll() is not None:
                self.fail(f"it ended first: {tool.stderr.read()}")
            time.sleep(0.002)
        return tool

    def assert_leaves_all_as_it_was(self, *words):
        self.write("out", "earlier")
        before = self.names()
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            with self.subTest(number.name):
                tool = self.start(*words, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
                tool.send_signal(number)
                self.assertEqual(tool.wait(60), 130)
                self.assertIn(b"no file was changed", tool.stderr.read())
                self.assertEqual(self.names(), before)
                self.assertEqual(self.read("out"), "earlier")

    def test_render(self):
        self.trace("long.jsonl", *20000 * [{"op": "update", "dt": 1}])
        self.assert_leaves_all_as_it_was("render", "long.jsonl", "-o", "out", "--cues", "cues", "--report", "page")

    def test_render_that_waits_for_its_trace(self):
        os.mkfifo(self.path("pipe"))
        self.assert_leaves_all_as_it_was("render", "pipe", "-o", "out")

    def test_pack_that_waits_for_its_bank(self):
        os.mkfifo(self.path("pipe"))
        self.assert_leaves_all_as_it_was("pack", "pipe", "-o", "out")

    def test_bake_with_its_new_folders(self):
        self.assert_leaves_all_as_it_was("bake", "metal", "--count", "256", "--rate", "192000", "-o", "new/baked")

    def test_a_reader_that_leaves(self):
        tool = self.start("audition", "wood", "step", "--count", "40", "-o", "-")
        tool.stdout.read(1)
        tool.stdout.close()
        self.assertEqual(tool.wait(60), 130)
        self.assertEqual(self.names(), [])

    def test_it_is_how_a_watch_ends(self):
        self.write("bank.toml", "built_in = true")
        tool = self.start("audition", "wood", "step", "--bank", "bank.toml", "--watch", "-o", "out.wav",
                          until="out.wav")
        tool.send_signal(signal.SIGINT)
        self.assertEqual(tool.wait(60), 0)
        self.assertEqual(self.names(), ["bank.toml", "out.wav"])


if __name__ == "__main__":
    unittest.main()
