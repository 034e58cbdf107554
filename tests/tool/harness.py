"""Runs the tool as a user does, in a folder of its own. CTest names the tool in THUD."""
import array
import json
import math
import os
import random
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

THUD = os.environ["THUD"]
SOURCE = Path(__file__).resolve().parents[2]
FIXTURES = SOURCE / "tests" / "fixtures"
SHARED = SOURCE.parent / "shared"
RATE = 48000
NO_DEVICE = {**os.environ, "SDL_AUDIODRIVER": "none"}


def knock(level=0.5, seconds=0.1, seed=1):
    draw = random.Random(seed)
    return [level * draw.uniform(-1, 1) * math.exp(-40 * i / RATE) for i in range(int(seconds * RATE))]


def tone(hz, seconds, level=0.5):
    return [level * math.sin(2 * math.pi * hz * i / RATE) for i in range(int(seconds * RATE))]


def samples_of(path):
    """Of a float WAV, interleaved."""
    data = Path(path).read_bytes()
    return array.array("f", data[data.index(b"data") + 8:])


def peak_of(samples):
    return max(map(abs, samples))


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def thud(self, *words, status=0, tool=(THUD,), **options):
        """Returns all that it printed."""
        done = subprocess.run([*tool, *map(str, words)], cwd=self.folder, env=NO_DEVICE, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", timeout=300, **options)
        self.assertEqual(done.returncode, status, done.stdout)
        self.assertNotRegex(done.stdout, "Sanitizer|runtime error")
        return done.stdout

    def path(self, name):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, name, text):
        self.path(name).write_bytes(text.encode())

    def read(self, name):
        return self.path(name).read_text(encoding="utf-8")

    def clip(self, name, samples=None):
        with wave.open(str(self.path(name)), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array.array("h", [round(32767 * max(-1, min(1, s))) for s in samples or knock()]))

    def trace(self, name, *records):
        self.write(name, "".join(json.dumps(r) + "\n" for r in [{"op": "start", "format": 1}, *records]))

    def cues(self, *words, **options):
        self.thud(*words, "--cues", "cues.jsonl", **options)
        return [json.loads(line) for line in self.read("cues.jsonl").splitlines()]

    def plays(self, *words):
        return [cue for cue in self.cues(*words) if cue["op"] == "play"]

    def clips_of(self, surface, kind, *flags, bank="bank.toml"):
        """Those that it plays, when played often enough to hear them all."""
        plays = self.plays("audition", surface, kind, "--bank", bank, "--every", 0.2, "--count", 60, *flags)
        return {cue.get("clip", "") for cue in plays}
