import json
import re
import shutil
import subprocess
import unittest

from harness import SHARED, SOURCE, ToolTest, knock, tone


class Check(ToolTest):
    def findings(self, text, status=0):
        self.write("bank.toml", text)
        return json.loads(self.thud("check", "bank.toml", "--json", status=status))

    def warnings(self, text):
        return "\n".join(warning["message"] for warning in self.findings(text)["warnings"])

    def test_a_good_bank_has_no_warning(self):
        for take in range(4):
            self.clip(f"step{take}.wav", knock(seed=take))
        self.clip("loop.wav", tone(200, 0.5))
        self.assertEqual(self.warnings('[surfaces.wood]\nstep.clips = "step*.wav"\nslide.clips = "loop.wav"'), "")

    def test_reports_every_error_with_its_line(self):
        self.write("pointer.wav", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
        found = self.findings("""[surfaces.a]
base = "b"
[surfaces.b]
base = "a"
[surfaces.a.step]
clips = ["pointer.wav"]
random_db = [0, -2]
avoid_lats = 1
""", status=1)
        errors = {error["line"]: error["message"] for error in found["errors"]}
        for line, words in {4: "cycle", 6: "Git LFS", 7: "reversed", 8: "avoid_last"}.items():
            self.assertIn(words, errors[line])

    def test_warns_of_what_a_designer_would_hear(self):
        clips = {"clipping": tone(100, 0.1, 2), "late": [0] * 4800 + knock(), "clicks": tone(100, 0.1025),
                 "padded": [0] * 1105 + tone(200, 0.5), "quiet1": knock(0.05), "quiet2": knock(0.05),
                 "loud": knock(0.9), "spare": knock()}
        for name, samples in clips.items():
            self.clip(name + ".wav", samples)
        said = self.warnings("""buses.combat.volume_db = -6
[surfaces.wood]
impact.clips = "clipping.wav"
imapct.clips = "late.wav"
slide.clips = "clicks.wav"
roll.clips = "padded.wav"
step.clips = ["quiet*.wav", "loud.wav"]
""")
        for words in ['"clipping.wav" is clipping', '"late.wav" has 100 ms of silence', '"clicks.wav" clicks',
                      '"padded.wav" has 23 ms of silence or codec padding', '"loud.wav" is 25 dB louder',
                      "fewer than four clips", 'did you mean "impact"', '"spare.wav" is unused',
                      "6 dB louder than the combat bus"]:
            self.assertIn(words, said)

    def test_the_manuals_examples_are_good_banks(self):
        for name in ["hit", "step_1", "step_2"]:
            self.clip(f"pier/{name}.wav")
        examples = re.findall(r"```toml\n(.*?)```", (SOURCE / "docs/bank.md").read_text(encoding="utf-8"), re.S)
        self.assertGreater(len(examples), 3)
        for example in examples:
            self.assertTrue(self.findings(example)["ok"], example)

    def test_a_pack_has_no_unused_files(self):
        self.clip("used.wav")
        self.clip("spare.wav")
        self.write("bank.toml", 'surfaces.wood.impact.clips = "used.wav"')
        self.thud("pack", "bank.toml", "-o", "game.thud")
        self.assertIn("warnings 0", self.thud("check", "game.thud"))

    @unittest.skipUnless(SHARED.exists(), "needs real files")
    def test_every_flavour_of_wav_loads(self):
        flavours = [path for path in (SHARED / "audio-files").rglob("*") if path.suffix.lower() == ".wav"]
        self.assertGreater(len(flavours), 30)
        for path in flavours:
            with self.subTest(path.name):
                self.findings(f"surfaces.wood.impact.clips = {json.dumps(str(path))}")


class Coverage(ToolTest):
    def setUp(self):
        super().setUp()
        self.clip("a.wav")
        self.write("bank.toml", """default_surface = "stone"
[surfaces.stone]
synth = "stone"
[surfaces.wood]
step = { clips = "a.wav", sneak.volume_db = -6, left.priority = 1 }
slide.clips = []
[surfaces.deck]
base = "wood"
impact.event = "hit"
""")

    def test_says_what_will_really_play(self):
        entries = json.loads(self.thud("check", "bank.toml", "--coverage", "--json"))["coverage"]
        found = {f"{e['surface']}.{e['kind']}": (e["from"], e["sound"], e["clips"], e["synthesis"]) for e in entries}
        for name, wanted in {"wood.step": ("own", "wood.step", 1, False),
                             "wood.land": ("stand-in", "wood.step", 1, False),
                             "deck.step": ("base", "wood.step", 1, False),
                             "wood.impact": ("default", "stone.impact", 0, True),
                             "wood.slide": ("own", "wood.slide", 0, False),
                             "wood.wade": ("none", "", 0, False)}.items():
            self.assertEqual(found[name], wanted, name)
        text = self.thud("check", "bank.toml", "--coverage")
        for line in [r"own clips \(1\), with 2 variants +step\n",
                     r"stand-in wood.step: clips.* jump, land, scuff\n",
                     r"the event hit +impact\n", r"silence, as the bank asks +slide\n", r"  silence +wade"]:
            self.assertRegex(text, line)

    def test_lists_what_a_game_asked_for_and_did_not_get(self):
        asked = [("wood", "step"), ("deck", "step"), ("wood", "land"), ("wood", "land"), ("wood", "wade"),
                 ("wood", "creak")]
        self.trace("game.jsonl", {"op": "object", "id": 1, "material": "Zorblax"},
                   *[{"op": "play", "surface": surface, "kind": kind} for surface, kind in asked],
                   {"op": "play", "surface": "wood", "kind": "impact", "pos": [9000, 0, 0]},
                   {"op": "walker", "id": 1, "grounded": True, "drive": "animation", "ground": {"object": 1}},
                   {"op": "foot", "id": 1, "foot": 0}, {"op": "update", "dt": 0.1})
        lacking = json.loads(self.thud("check", "bank.toml", "--trace", "game.jsonl", "--json"))["lacking"]
        self.assertEqual({(e["surface"], e["kind"], e["times"]) for e in lacking["sounds"]},
                         {("wood", "land", 2), ("wood", "wade", 1), ("wood", "impact", 1), ("stone", "step", 1)})
        self.assertRegex("".join(lacking["unknown_names"]), "Zorblax.*creak|creak.*Zorblax")
        self.assertEqual(lacking["without_surface"], 1)
        said = self.thud("check", "bank.toml", "--coverage", "game.jsonl")
        self.assertIn("wood.land, 2 times, played stand-in", said)


@unittest.skipUnless(shutil.which("jsonschema"), "needs python3-jsonschema")
class Schema(ToolTest):
    def is_valid(self, text):
        import tomllib
        self.write("bank.json", json.dumps(tomllib.loads(text)))
        command = ["jsonschema", "-i", self.path("bank.json"), SOURCE / "docs" / "bank.schema.json"]
        return subprocess.run(command, capture_output=True).returncode == 0

    def test_takes_the_built_in_bank(self):
        parts = [SOURCE / "src/bank/built_in" / f"{name}.toml" for name in ["surfaces", "solids", "grounds"]]
        self.assertTrue(self.is_valid("".join(part.read_text() for part in parts)))

    def test_refuses_what_the_parser_does(self):
        for text in ["colour = 1", "surfaces.a.step.mode = 'loud'", "surfaces.a.step.priority = 101"]:
            self.write("bank.toml", "built_in = true\n" + text)
            self.thud("check", "bank.toml", status=1)
            self.assertFalse(self.is_valid(text), text)


if __name__ == "__main__":
    unittest.main()
