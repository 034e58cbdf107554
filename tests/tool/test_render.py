import json
import os
import re
import resource
import subprocess
import unittest

from harness import FIXTURES, THUD, ToolTest, peak_of, samples_of

PLAY = {"op": "play", "surface": "wood", "kind": "impact"}
UPDATE = {"op": "update", "dt": 0.1}
SANITIZED = b"__asan_init" in open(THUD, "rb").read()


class Render(ToolTest):
    def test_a_recording_gives_the_demos_cues(self):
        for scene in ["gym", "factory", "ragdoll", "car"]:
            heard = self.cues("demo", scene, "--record", "trace.jsonl", "-o", "out.wav")
            self.assertTrue(heard and heard == self.cues("render", "trace.jsonl"), scene)

    def test_a_live_demo_gives_the_same_cues(self):
        command = [THUD, "demo", "topple", "--cues", self.path("live.jsonl")]
        subprocess.run(command, env={**os.environ, "SDL_AUDIODRIVER": "dummy"}, cwd=self.folder, check=True)
        self.assertFalse(self.path("demo.wav").exists())
        self.assertIn("writing demo.wav", self.thud("demo", "topple", "--cues", "written.jsonl"))
        self.assertEqual(self.read("live.jsonl"), self.read("written.jsonl"))
        self.assertGreater(peak_of(samples_of(self.path("demo.wav"))), 0.01)

    def test_full_cues_say_how_a_voice_is_heard(self):
        turn = {"op": "listener", "pos": [4, 0, 0]}
        self.trace("trace.jsonl", {**PLAY, "pos": [2, 0, 0]}, UPDATE, turn, UPDATE)
        self.assertNotIn("mix", [cue["op"] for cue in self.cues("render", "trace.jsonl")])
        full = self.cues("render", "trace.jsonl", "--full-cues")
        self.assertEqual([(cue["op"], cue["right"]) for cue in full if "voice" in cue], [("play", 1), ("mix", -1)])

    def test_explains_silence_and_surfaces(self):
        self.trace("trace.jsonl", PLAY, {**PLAY, "pos": [900, 0, 0]}, UPDATE)
        said = self.thud("render", "trace.jsonl", "--explain")
        self.assertIn("wood by caller: 1", said)
        self.assertIn("impact too_far: 1", said)

    def test_a_failure_leaves_outputs_as_they_were(self):
        self.trace("trace.jsonl", PLAY, UPDATE, {"op": "dance"})
        self.write("out.wav", "earlier")
        self.assertIn("trace.jsonl:4:", self.thud("render", "trace.jsonl", "-o", "out.wav", status=1))
        self.assertEqual(self.read("out.wav"), "earlier")
        self.assertEqual(sorted(os.listdir(self.folder)), ["out.wav", "trace.jsonl"])

    def test_every_command_has_an_example(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.thud("--help"), re.M)
        self.assertEqual(len(commands), 11)
        for command in commands:
            self.assertIn(f"\n  thud {command}", self.thud(command, "--help"))


class Released(ToolTest):
    """The files under fixtures/v1 were stored by a release, and never change."""

    def test_format_1_opens_whole(self):
        stored = FIXTURES / "v1"
        wanted = [json.loads(line) for line in (stored / "plays.jsonl").read_text().splitlines()]
        for bank in ["bank.toml", "bank.thud"]:
            plays = self.plays("render", stored / "trace.jsonl", "--bank", stored / bank, "-o", bank + ".wav")
            self.assertEqual([{key: cue.get(key) for key in wanted[0]} for cue in plays], wanted)
        self.assertGreater(peak_of(samples_of(self.path("bank.thud.wav"))), 0.01)
        self.assertTrue(samples_of(self.path("bank.thud.wav")) == samples_of(self.path("bank.toml.wav")))


@unittest.skipIf(SANITIZED, "a sanitizer needs more address space")
class Limits(ToolTest):
    def refusal(self, *words):
        return self.thud(*words, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2))

    def test_huge_files_are_refused_within_a_gigabyte(self):
        for name, command in {"a.toml": "check", "a.jsonl": "render", "a.asset": "import"}.items():
            self.write(name, "")
            os.truncate(self.path(name), 3 << 30)
            self.assertRegex(self.refusal(command, name), "limit|UTF-16")

    def test_a_huge_clip_is_refused(self):
        self.clip("long.wav")
        with open(self.path("long.wav"), "r+b") as file:
            file.seek(40)
            file.write((2 << 30).to_bytes(4, "little"))
            file.truncate(3 << 30)
        self.write("bank.toml", "surfaces.a.step.clips = 'long.wav'")
        self.assertRegex(self.refusal("check", "bank.toml"), "bank.toml:1: .*limit")

    def test_huge_numbers_and_nesting_are_refused(self):
        for record in [{"op": "update", "dt": 1e9}, {"op": "object", "id": 1, "parts": [[[[[[[[[[1]]]]]]]]]]},
                       {"op": "voxels", "object": 1, "cells": [100000] * 3, "types": [1]}]:
            self.trace("trace.jsonl", record)
            self.assertIn("trace.jsonl:2:", self.refusal("render", "trace.jsonl"))
        self.write("bank.toml", "a" + ".a" * 200000 + " = 1")
        self.assertRegex(self.refusal("check", "bank.toml"), "bank.toml:1: .*limit")

    def test_a_longer_trace_takes_the_same_memory(self):
        def kilobytes(frames):
            self.trace("trace.jsonl", *[PLAY, UPDATE] * frames)
            command = ["/usr/bin/time", "-f", "%M", THUD, "render", "trace.jsonl", "--cues", "cues.jsonl"]
            return int(subprocess.run(command, cwd=self.folder, capture_output=True, check=True).stderr.split()[-1])

        self.assertLess(kilobytes(100000) - kilobytes(10000), 1000)


if __name__ == "__main__":
    unittest.main()
