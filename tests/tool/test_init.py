import random
import struct
import tomllib
import unittest

from harness import RATE, SHARED, ToolTest, knock, tone


def take(onsets, seconds, noise=0.0):
    """Steps of uneven level, each a heel and then a toe, in a room."""
    draw = random.Random(1)
    samples = [noise * draw.uniform(-1, 1) for _ in range(int(seconds * RATE))]
    for seed, onset in enumerate(onsets):
        level = draw.uniform(0.25, 0.6)
        for delay, share in [(0, 1), (0.11, 0.6)]:
            for i, sample in enumerate(knock(level * share, seed=seed), int((onset + delay) * RATE)):
                samples[i] += sample
    return samples


class Init(ToolTest):
    def tables(self):
        """Maps each table of the bank that has clips, such as "wood.step.left", to them."""
        def walk(path, table):
            if "clips" in table:
                yield ".".join(path), table["clips"]
            for key, inner in table.items():
                yield from walk([*path, key], inner) if isinstance(inner, dict) else []
        return dict(walk([], tomllib.loads(self.read("bank.toml").lstrip("\ufeff")).get("surfaces", {})))

    def expect_places(self, places):
        """Each file must be in the given tables and no other. None means left out, with a word."""
        for name in places:
            self.clip(name)
        said = self.thud("init", ".")
        self.thud("check", "bank.toml")
        for name, wanted in places.items():
            tables = [path for path, clips in self.tables().items() if name in clips]
            self.assertEqual(" ".join(tables) or None, wanted, name)
            self.assertEqual(f"not placed: {name}: " in said, wanted is None, name)
        return said

    def test_keeps_sets_apart(self):
        self.expect_places({
            "FS_Wood_Walk_01.wav": "wood.step",
            "FS_Wood_Run_01.wav": "wood.step.strength.run",
            "FS_Wood_Sprint_01.wav": "wood.step.strength.sprint",
            "FS_Wood_Sneak_01.wav": "wood.step.sneak",
            "FS_Wood_Crouch_Walk_01.wav": "wood.step.crouch",
            "FS_Wood_Walk_Stop_01.wav": "wood.scuff",
            "FS_Wood_Jump_Start_01.wav": "wood.jump",
            "FS_Wood_Jump_End_01.wav": "wood.land",
            "FS_Wood_Wet_Walk_01.wav": "wood.step.wet",
            "Leather Boots/Wood/Walk 1.wav": "wood.step.footwear.boot",
            "Leather Boots/Wood/Run 1.wav": "wood.step.footwear.boot.strength.run",
            "Tile_Walk_L_01.wav": "tile.step tile.step.left",
            "Tile_Walk_R_01.wav": "tile.step tile.step.right",
            "snow_step_L.wav": "snow.step",
            "Metal_Hit_Soft.wav": "metal.impact",
            "Metal_Hit_Hard.wav": "metal.impact.strength.heavy",
            "Metal on Wood Hit.wav": "metal.impact.against.wood",
            "step_stone_1.wav": "stone.step",
            "step_concrete_1.wav": "concrete.step",
        })

    def test_reads_library_names_and_joined_words(self):
        self.expect_places({
            "FEETHmn_Sneakers On Gravel Run_AB_Metal Library.wav": "gravel.step",
            "METLImpt_Pipe Dropped_AB_Music.wav": "metal.impact",
            "WOODFric_Crate Scrape_AB_LIB.wav": "hollow_wood.slide",
            "WOODFric_Old Floor_AB_LIB.wav": None,
            "GLASBrk_Bottle Hit_AB_LIB.wav": None,
            "BLLTImpt_Concrete Hit_AB_LIB.wav": None,
            "footstepssandstone2.wav": "stone.step",
            "woodimpact.wav": "wood.impact",
            "fsmud1.wav": "mud.step",
            "stepdirt_1.wav": "dirt.step",
            "Rubber Boots Snow 1.wav": "snow.step",
            "One Shots/Ice_Hit_Close.wav": "ice.impact",
            "boardwalk_hit.wav": "hollow_wood.impact",
            "Footstep\u00a0Linoleum.wav": "plastic.step",
            "Footsteps_Broken_Glass.wav": "glass.step",
            "water_impact.wav": "water.splash",
        })

    def test_leaves_other_sounds_alone_and_says_why(self):
        said = self.expect_places({name: None for name in [
            "Hits/Wood/Wood_Creak.wav", "Hits/Glass/glassbreak1.wav", "Footsteps/Wood/Creak_01.wav",
            "Doors/Metal_Slide.wav",
            "Music/Snow_Walk.wav", "Hits/Metal/Voice_Grunt.wav", "bullet_impact_metal.wav", "Wood_Metal_Hit.wav",
            "Running_Water.wav", "Stone_Scrape_Start.wav", "step_office.wav", "thud-sounds/Wood_01.wav"]})
        for reason in ["a creak", "breakage", "a door", "music", "a voice", "both wood and", "no surface", "no kind"]:
            self.assertIn(reason, said)

    def test_says_what_it_guessed_or_mixed_and_ends_with_a_table(self):
        said = self.expect_places({"step_hard.wav": "stone.step", "male_step_wood_1.wav": "wood.step",
                                   "female_step_wood_1.wav": "wood.step", "hit_wood.wav": "wood.impact"})
        self.assertIn('"hard" was taken for stone: step_hard*', said)
        self.assertIn("wood.step mixes female_step_wood*, male_step_wood*", said)
        self.assertRegex(said, r"step +jump +land +impact.*\n.*\nwood +2 +- +- +1 ")

    def test_cuts_an_uneven_take_in_a_noisy_room(self):
        onsets = [0.3, 0.75, 1.6, 2.05, 2.7, 3.1, 4.0]
        self.clip("wood_walk.wav", take(onsets, 4.6, noise=0.03))
        self.clip("stone_walk.wav", take([0.01], 1))
        self.clip("metal_run.wav", tone(440, 4))
        before = self.path("wood_walk.wav").read_bytes()
        self.assertRegex(self.thud("init", "."), "not placed: metal_run.wav: .*no single step")
        cuts = self.tables()["wood.step"]
        self.assertEqual(len(cuts), len(onsets))
        for cut, onset in zip(cuts, onsets):
            self.assertAlmostEqual(cut["start"], onset - 0.01, delta=0.015)
            self.assertAlmostEqual(cut["end"], onset + 0.23, delta=0.1)
        self.assertEqual(self.tables()["stone.step"], ["stone_walk.wav"], "a heel and a toe are one step")
        self.assertEqual(self.path("wood_walk.wav").read_bytes(), before)

    def test_cuts_a_take_of_hits_but_not_the_humps_of_one_splash(self):
        draw = random.Random(1)
        self.clip("hit_metal.wav", take([0.2, 1.3, 2.1, 3.4], 4, noise=0.03))
        humps = [0.6, 0.1, 0.5, 0.1, 0.5, 0.1, 0.4, 0.1, 0.01, 0.001]
        self.clip("water_jump.wav", [level * draw.uniform(-1, 1) for level in humps for _ in range(RATE // 3)])
        self.thud("init", ".")
        self.assertEqual([len(self.tables()[name]) for name in ["metal.impact", "water.jump"]], [4, 1])

    def test_honours_markers_and_regions(self):
        self.clip("wood_walk.wav", take([0.3, 0.9, 1.5, 2.1], 2.6))
        points = [struct.pack("<II4sIII", n, 0, b"data", 0, 0, int(at * RATE)) for n, at in [(1, 0.85), (2, 2.05)]]
        region = b"adtl" + struct.pack("<4sIII4s8x", b"ltxt", 20, 1, int(0.15 * RATE), b"rgn ")
        data = self.path("wood_walk.wav").read_bytes()[8:] + struct.pack("<4sII", b"cue ", 52, 2) + b"".join(points)
        data += struct.pack("<4sI", b"LIST", len(region)) + region
        self.path("wood_walk.wav").write_bytes(struct.pack("<4sI", b"RIFF", len(data)) + data)
        self.thud("init", ".")
        first, second = self.tables()["wood.step"]
        self.assertEqual((first["start"], first["end"], second["start"]), (0.85, 1.0, 2.05))
        self.assertAlmostEqual(second["end"], 2.33, delta=0.05)

    def test_adds_new_files_and_keeps_every_edit(self):
        for name in ["step_wood_1.wav", "step_wood_2.wav", "step_boots_ice.wav"]:
            self.clip(name)
        self.thud("init", ".")
        edited = self.read("bank.toml").replace('  "step_wood_2.wav",\n', "").replace('_1.wav",', '_1.wav" # très bon')
        edited += '[surfaces.Pier]\nnotes = "é"\nstep = { clips = "step_wood_1.wav" }\n'
        edited += '[surfaces.tile.step]\nvolume_db = -3\n[surfaces.mud.step]\nclips = []\n'
        edited = "\ufeff" + edited.replace("\n", "\r\n")
        self.write("bank.toml", edited)
        for name in ["step_wood_3", "run_wood_1", "step_pier", "step_tile", "step_mud", "step_ice"]:
            self.clip(name + ".wav")
        said = self.thud("init", ".", "--add")
        self.assertEqual(self.tables(), {
            "wood.step": ["step_wood_1.wav", "step_wood_3.wav"], "wood.step.strength.run": ["run_wood_1.wav"],
            "Pier.step": ["step_wood_1.wav", "step_pier.wav"], "tile.step": ["step_tile.wav"], "mud.step": [],
            "ice.step": ["step_boots_ice.wav"]})
        self.assertRegex(said, "step_mud.wav: .*silenced")
        self.assertRegex(said, "step_ice.wav: .*holds another set")
        added = self.path("bank.toml").read_bytes().decode()
        letters = iter(added)
        self.assertTrue(all(letter in letters for letter in edited), "text is only inserted")
        self.assertEqual(added.count("\n"), added.count("\r\n"))
        self.thud("init", ".", "--add")
        self.assertEqual(self.path("bank.toml").read_bytes().decode(), added)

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
        self.assertRegex(said, "not placed: theme.wav: .*music")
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
