"""Another platform's tool beside this one's. CTest gives the command that runs it in OTHER_THUD."""
import math
import os
import shlex
import shutil
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tool"))
from harness import FIXTURES, ToolTest, knock, samples_of  # noqa: E402

OTHER = shlex.split(os.environ["OTHER_THUD"])


class OtherPlatform(ToolTest):
    def assert_renders_alike(self, *words):
        ours = self.cues("render", *words, "-o", "ours.wav")
        theirs = self.cues("render", *words, "-o", "thé 音.wav", tool=OTHER)
        self.assertGreater(len(ours), 5)
        self.assertEqual(len(ours), len(theirs))
        for our, their in zip(ours, theirs):
            self.assertEqual(our.keys(), their.keys())
            for key, value in our.items():
                if isinstance(value, float):
                    self.assertAlmostEqual(value, their[key], delta=1e-4 * abs(value), msg=key)
                else:
                    self.assertEqual(value, their[key], key)
        signal, other = samples_of(self.path("ours.wav")), samples_of(self.path("thé 音.wav"))
        self.assertEqual(len(signal), len(other))
        difference = math.dist(signal, other) / math.hypot(*signal)
        print(f"{words[0]}: the difference is {20 * math.log10(difference + 1e-20):.0f} dB")
        self.assertLess(difference, 1e-3)

    def test_plays_the_gym_alike(self):
        self.thud("demo", "--record", "gym.jsonl", "-o", "gym.wav")
        self.assert_renders_alike("gym.jsonl")

    def test_opens_format_1(self):
        shutil.copytree(FIXTURES / "v1", self.folder, dirs_exist_ok=True)
        self.assert_renders_alike("trace.jsonl", "--bank", "bank.thud")

    def test_goes_from_a_folder_to_a_pack_in_any_script(self):
        for take in range(4):
            self.clip(f"Zoë's 足音/пол/footstep_wood_é{take}.wav", knock(seed=take))
        self.assertRegex(self.thud("init", "Zoë's 足音", tool=OTHER), r"\nwood +4 ")
        self.thud("check", "Zoë's 足音/bank.toml", tool=OTHER)
        self.thud("pack", "Zoë's 足音/bank.toml", "-o", "игра.thud", tool=OTHER)
        self.assertEqual(self.clips_of("wood", "step", bank="игра.thud"),
                         {f"пол/footstep_wood_é{take}.wav" for take in range(4)})
        self.trace("шаги.jsonl", *8 * [{"op": "play", "surface": "wood", "kind": "step"}, {"op": "update", "dt": 0.2}])
        self.assert_renders_alike("шаги.jsonl", "--bank", "Zoë's 足音/bank.toml")
        self.write("ошибка.toml", "[surfaces.wood]\nstep.clips = 'нет.wav'")
        self.assertRegex(self.thud("check", "ошибка.toml", tool=OTHER, status=1), "ошибка.toml:2: .*нет.wav")


if __name__ == "__main__":
    unittest.main()
