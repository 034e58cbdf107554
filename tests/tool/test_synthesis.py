import cmath
import json
import math
import re
import unittest
import wave

from harness import RATE, ToolTest, knock


class Fit(ToolTest):
    MODES = [(220, 0.9, 0.3), (587, 0.5, 0.2), (612, 0.7, 0.15), (1931, 0.25, 0.15), (5200, 0.08, 0.15)]

    def setUp(self):
        super().setUp()
        noise = knock(0.01, 1.2)
        self.clip("anvil.wav", [0] * 500 + [
            noise[i] + sum(level * 1000 ** (-i / RATE / t60) * math.sin(2 * math.pi * hz * i / RATE)
                           for hz, t60, level in self.MODES) for i in range(len(noise))])

    def test_recovers_known_modes(self):
        found = [json.loads(row) for row in re.findall(r"^  (\[.*\]),$", self.thud("fit", "anvil.wav"), re.M)]
        self.assertEqual(len(found), len(self.MODES))
        for (hz, t60, _), (found_hz, found_t60, _) in zip(self.MODES, found):
            self.assertAlmostEqual(found_hz / hz, 1, delta=0.01)
            self.assertAlmostEqual(found_t60 / t60, 1, delta=0.15)

    def test_prints_a_surface_that_knocks_and_scrapes(self):
        self.write("bank.toml", self.thud("fit", "anvil.wav", "--name", 'my "anvil"'))
        for kind in ["impact", "slide"]:
            self.assertRegex(self.thud("audition", 'my "anvil"', kind, "--bank", "bank.toml"), r"Peak -[123]?\d\.")

    def test_splits_several_hits_into_impacts_and_bodies_that_bend(self):
        for take, hz in enumerate([500, 700]):
            noise = knock(0.3, 0.5)
            self.clip(f"crate_{take}.wav", [0] * 300 + [
                noise[i] + 0.4 * 1000 ** (-i / RATE / 0.4) * math.sin(2 * math.pi * hz * i / RATE)
                for i in range(len(noise))])
        self.write("bank.toml", self.thud("fit", "crate_0.wav", "crate_1.wav", "--size", 0.5, "--modes", 1))
        self.assertIn("clips 2, warnings 0", self.thud("check", "bank.toml"))

        def level(name, hz):
            with wave.open(str(self.path(name))) as clip:
                data = clip.readframes(RATE // 5)
            samples = [int.from_bytes(data[i:i + 3], "little", signed=True) for i in range(0, len(data), 3)]
            return abs(sum(x * cmath.exp(2j * math.pi * hz * i / RATE) for i, x in enumerate(samples))) ** 2 / (
                len(samples) * sum(x * x for x in samples))

        self.assertLess(level("crate/crate_impact_01.wav", 500), 0.01, "the ringing is taken out of the impact")
        self.thud("pack", "bank.toml", "-o", "crate.thud")
        for bank in ["bank.toml", "crate.thud"]:
            self.assertRegex(self.thud("audition", "crate", "impact", "--size", 2, "--bank", bank), r"Peak -[12]?\d\.")

    def test_refuses_silence(self):
        self.clip("silence.wav", [0] * 9600)
        self.assertIn("nothing in it rings", self.thud("fit", "silence.wav", status=1))


class Bake(ToolTest):
    def test_writes_variations_and_loops_that_pass_check(self):
        self.thud("bake", "metal", "step", "slide", "roll", "--count", 4, "-o", "baked")
        steps = {path.read_bytes() for path in self.path("baked").glob("metal_step_*.wav")}
        self.assertEqual(len(steps), 4)
        with wave.open(str(self.path("baked/metal_slide_01.wav"))) as loop:
            self.assertEqual(loop.getparams()[:4], (1, 3, RATE, 4 * RATE))
        self.thud("init", "baked")
        self.assertIn("clips 6, warnings 0", self.thud("check", "baked/bank.toml"))


if __name__ == "__main__":
    unittest.main()
