import signal
import subprocess
import unittest

from harness import NO_DEVICE, THUD, ToolTest, knock, peak_of, samples_of


class Audition(ToolTest):
    def test_walks_runs_and_sweeps(self):
        self.assertEqual(round(self.plays("audition", "wood")[-1]["speed"]), 2)
        self.assertEqual(round(self.plays("audition", "wood", "--run")[-1]["speed"]), 7)
        speeds = [cue["speed"] for cue in self.plays("audition", "metal", "impact")]
        self.assertEqual((speeds[0], speeds[-1], speeds), (0.5, 8, sorted(speeds)))

    def test_repeats_from_start_or_from_end(self):
        self.clip("hit.wav", knock(seconds=0.3))
        self.write("bank.toml", "surfaces.wood.step = { clips = 'hit.wav', random_cents = [0, 0] }")
        for flag, period in {"--every": 0.5, "--gap": 0.8}.items():
            plays = self.plays("audition", "wood", "--bank", "bank.toml", flag, 0.5, "--count", 3)
            self.assertEqual([round(cue["t"] / period, 1) for cue in plays], [0, 1, 2])

    def test_names_what_the_bank_has(self):
        self.assertIn("gravel", self.thud("audition", "gravle", status=1))
        self.assertIn("impact", self.thud("audition", "wood", "bang", status=1))
        self.assertIn("default", self.thud("audition", "wood", "--walker", "unicorn", status=1))

    def test_watch_follows_saves_and_outlives_an_error(self):
        def wait_for(words):
            self.assertTrue(any(words in line for line in watch.stdout), words)

        def peak():
            wait_for("Peak")
            return peak_of(samples_of(self.path("out.wav")))

        bank = "surfaces.wood.step.clips = 'hit.wav'\n"
        self.clip("hit.wav", knock(0.1))
        self.write("bank.toml", bank)
        command = [THUD, "audition", "wood", "--bank", "bank.toml", "--watch", "-o", "out.wav"]
        with subprocess.Popen(command, cwd=self.folder, env=NO_DEVICE, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True) as watch:
            try:
                first = peak()
                self.clip("hit.wav", knock(0.4))
                self.assertAlmostEqual(peak() / first, 4, delta=0.05)
                self.write("bank.toml", bank + "oops")
                wait_for("bank.toml:2:")
                self.write("bank.toml", bank + "defaults.volume_db = -12")
                self.assertAlmostEqual(peak() / first, 1, delta=0.05)
            finally:
                watch.send_signal(signal.SIGINT)
        self.assertEqual(watch.returncode, 0)


if __name__ == "__main__":
    unittest.main()
