import unittest

from harness import SHARED, ToolTest


class Init(ToolTest):
    def test_places_files_as_packs_and_games_name_them(self):
        places = {
            "footstep_wood_000.wav": ("wood", "step"),
            "impactMetal_heavy_002.wav": ("metal", "impact"),
            "walk_grass/walk_grass_1.wav": ("grass", "step"),
            "FS Concrete Run 03.WAV": ("stone", "step"),
            "mod_snow_step.2.wav": ("snow", "step"),
            "Gravel/Landing/01.wav": ("gravel", "land"),
            "шаги/stepsand 足音.wav": ("sand", "step"),
        }
        for name in [*places, "theme.wav"]:
            self.clip(name)
        self.write("footstep_ice.wav", "not audio")
        said = self.thud("init", ".")
        self.assertRegex(said, "not placed: theme.wav: .*no surface")
        self.assertRegex(said, "not placed: footstep_ice.wav")
        for name, (surface, kind) in places.items():
            self.assertEqual(self.clips_of(surface, kind), {name})
        self.assertEqual(self.clips_of("ice", "step"), {""}, "the built-in bank fills the gaps")

    def test_avoids_the_last_two_of_four(self):
        for take in range(4):
            self.clip(f"sounds/step_wood_{take}.wav")
        self.thud("init", "sounds")
        plays = self.plays("audition", "wood", "--bank", "sounds/bank.toml", "--every", 0.2, "--count", 200)
        clips = [cue["clip"] for cue in plays]
        self.assertEqual({len(set(clips[i:i + 3])) for i in range(198)}, {3})

    def test_strengths_follow_speed(self):
        self.clip("hit_wood_light.wav")
        self.clip("hit_wood_heavy.wav")
        self.thud("init", ".")
        self.assertEqual(self.clips_of("wood", "impact", "--speed", 1), {"hit_wood_light.wav"})
        self.assertEqual(self.clips_of("wood", "impact", "--speed", 7), {"hit_wood_heavy.wav"})

    def test_writes_a_starter_and_never_overwrites(self):
        self.thud("init")
        self.assertIn("warnings 0", self.thud("check", "bank.toml"))
        self.write("bank.toml", "mine")
        self.assertIn("is there already", self.thud("init", status=1))
        self.assertEqual(self.read("bank.toml"), "mine")

    @unittest.skipUnless(SHARED.exists(), "needs real recordings")
    def test_real_recordings_play_the_demo(self):
        for name in ["kenney", "cdda"]:
            self.thud("init", SHARED / "recordings" / name, "-o", f"{name}.toml")
            self.thud("check", f"{name}.toml")
            plays = self.plays("demo", "--bank", f"{name}.toml", "-o", "out.wav")
            recorded = {(cue["kind"], cue["surface"]) for cue in plays if cue.get("clip")}
            self.assertLessEqual({("step", "stone"), ("step", "grass"), ("impact", "metal")}, recorded)


if __name__ == "__main__":
    unittest.main()
