import math
import unittest

from harness import SHARED, ToolTest, knock, peak_of, samples_of, tone

STEADY = "defaults = { random_db = [0, 0], random_cents = [0, 0] }\n"


def error_db(samples, original):
    return 10 * math.log10(sum((a - b) ** 2 for a, b in zip(samples, original)) / sum(b * b for b in original))


class Pack(ToolTest):
    def size(self, *flags):
        self.thud("pack", "bank.toml", "-o", "game.thud", *flags)
        return self.path("game.thud").stat().st_size

    def heard(self, bank, kind, seconds=0.3):
        self.trace("trace.jsonl", {"op": "play", "surface": "a", "kind": kind, "id": 1},
                   *round(seconds * 10) * [{"op": "update", "dt": 0.1}])
        self.thud("render", "trace.jsonl", "--bank", bank, "-o", "out.wav")
        return samples_of(self.path("out.wav"))[::2]

    def test_each_quality_is_larger_and_closer_than_the_last(self):
        self.clip("hit.wav", [sum(parts) for parts in zip(knock(0.1, 0.5), tone(300, 0.5, 0.2))])
        self.write("bank.toml", STEADY + "surfaces.a.step.clips = 'hit.wav'")
        original = self.heard("bank.toml", "step")
        sizes, errors = zip(*[(self.size("--quality", quality), error_db(self.heard("game.thud", "step"), original))
                              for quality in [0, 2, 5, 8]])
        self.assertEqual(list(sizes), sorted(set(sizes)))
        self.assertEqual(list(errors), sorted(errors, reverse=True))
        self.assertLess(errors[0], -15)
        self.assertEqual(self.size(), sizes[2])
        self.assertGreater(self.size("--lossless"), 4 * sizes[3])
        self.assertTrue(self.heard("game.thud", "step") == original)

    def test_the_same_bank_gives_the_same_bytes(self):
        self.clip("hit.wav")
        self.write("bank.toml", "surfaces.a.step.clips = 'hit.wav'")
        for name in ["first.thud", "second.thud"]:
            self.thud("pack", "bank.toml", "-o", name)
        self.assertEqual(self.path("first.thud").read_bytes(), self.path("second.thud").read_bytes())

    def test_a_loop_stays_in_step_and_does_not_click(self):
        self.clip("hum.wav", (2 * tone(100, 0.25))[120:12120])
        self.write("bank.toml", STEADY + "surfaces.a.slide.clips = 'hum.wav'")
        self.size("--quality", 0)
        heard, original = (self.heard(bank, "slide", 3)[24000:120000] for bank in ["game.thud", "bank.toml"])
        self.assertLess(error_db(heard[-12000:], original[-12000:]), -25)
        steps = [peak_of([b - a for a, b in zip(samples, samples[1:])]) for samples in [heard, original]]
        self.assertLess(steps[0], 1.3 * steps[1])

    def test_odd_clips_survive(self):
        for name, samples in {"one": [0.5], "silent": 5000 * [0], "faint": tone(500, 0.2, 0.0005)}.items():
            self.clip(name + ".wav", samples)
        self.write("bank.toml", STEADY + "[surfaces.a]\nland.clips = '*.wav'\nstep.clips = 'faint.wav'")
        self.size()
        self.assertLess(error_db(self.heard("game.thud", "step"), self.heard("bank.toml", "step")), -20)

    @unittest.skipUnless(SHARED.exists(), "needs real recordings")
    def test_is_smaller_than_real_ogg_files(self):
        files = sorted((SHARED / "recordings/cdda").rglob("*.ogg"))[::5]
        self.write("bank.toml", "surfaces.a.step.clips = [" + "".join(f"'{path}',\n" for path in files) + "]")
        self.assertLess(self.size(), sum(path.stat().st_size for path in files))


if __name__ == "__main__":
    unittest.main()
