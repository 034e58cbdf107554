"""Plays the gym in real time: under each physics engine, and from an exported pack with recorded clips."""
import itertools
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from project import GYM, HERE, Project, plays, stops

BANK = """built_in = true
[surfaces.wood]
step.clips = "Sounds/step_*.wav"
"""
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
"""


def from_source(physics):
    with closing(Project(GYM)) as project:
        project.configure(f'[physics]\n3d/physics_engine="{physics}"')
        project.godot("--import")
        return project.report("--script", "drive_gym.gd")


def exported():
    with closing(Project(GYM)) as project:
        project.write("audio/bank.toml", BANK)
        (project.folder / "audio/sounds").mkdir()
        for clip in (HERE.parent / "fixtures" / "v1").glob("step_*.wav"):
            shutil.copy(clip, project.folder / "audio/sounds")
        project.write("export_presets.cfg", PRESET)
        project.godot("--import")
        project.configure('[thud]\nbank="res://audio/bank.toml"')
        game = project.folder.with_name("exported")
        shutil.copytree(project.folder / "addons/thud/bin", game / "addons/thud/bin")
        project.godot("--export-pack", "Linux", game / "gym.pck")
        shutil.rmtree(project.folder)
        return project.report("--main-pack", "gym.pck", "--script", "res://drive_gym.gd", folder=game)


# They mostly wait, so they run side by side.
POOL = ThreadPoolExecutor(3)


class Checks:
    def setUp(self):
        self.heard = self.run_of_gym.result()

    def assert_silent(self, title):
        self.assertEqual((plays(self.heard[title]), self.heard[title]["peak"]), ([], 0), title)

    def assert_ended(self, title, loops):
        self.assertTrue(loops)
        self.assertLessEqual({cue["voice"] for cue in loops}, stops(self.heard[title]))
        self.assertEqual(self.heard[title]["voices"], 0)

    def test_each_lane_has_its_surface(self):
        for lane in ["Wood", "Tile", "Metal", "Carpet", "Gravel", "Grass and sand", "Water", "Snow and ice"]:
            with self.subTest(lane):
                # Feet stay wet for a while after the water lane, which adds a layer to each step.
                steps = [cue for cue in plays(self.heard[lane], "step", "wade") if cue["surface"] != "wet"]
                in_order = [surface for surface, _ in itertools.groupby(cue["surface"] for cue in steps)]
                self.assertEqual(in_order, lane.lower().split(" and "))
                self.assertIn(len(steps), range(4, 9))
                self.assertFalse(plays(self.heard[lane], "land", "jump"))
                self.assertTrue(0.002 < self.heard[lane]["peak"] <= 1)

    def test_stairs_are_steps(self):
        self.assertGreater(self.heard["stairs"]["height"], 1)
        self.assertGreater(len(plays(self.heard["stairs"], "step")), 3)
        self.assertFalse(plays(self.heard["stairs"], "land", "jump"))

    def test_landings_grow_with_height(self):
        ledges = [self.heard[f"ledge {height}"] for height in (1, 2, 3)]
        (low,), (middle,), (high,) = [[cue["loudness"] for cue in plays(ledge, "land")] for ledge in ledges]
        self.assertTrue(low < middle < high, (low, middle, high))
        step = self.heard["stairs"]["energy"] / len(plays(self.heard["stairs"]))
        self.assertGreater(ledges[2]["energy"], 1.5 * step)

    def test_a_jump_is_a_jump_and_a_landing(self):
        self.assertEqual([cue["kind"] for cue in plays(self.heard["jump"])], ["jump", "land"])

    def test_rest_and_the_platform_are_silent(self):
        self.assertGreater(self.heard["platform"]["travel"], 1)
        self.assert_silent("rest")
        self.assert_silent("platform")

    def test_the_guard_hears_a_sprint_on_metal_and_not_a_sneak_on_carpet(self):
        self.assertTrue(plays(self.heard["guard Carpet"], "step"))
        self.assertFalse(self.heard["guard Carpet"]["alert"])
        self.assertTrue(self.heard["guard Metal"]["alert"])
        self.assertGreater(self.heard["guard Metal"]["facing"], 0.9)

    def test_low_health_pulls_steps_down(self):
        self.assertTrue(0 < self.heard["low health"]["energy"] < 0.6 * self.heard["healthy"]["energy"])

    def test_a_ball_lands_rolls_and_stops(self):
        hit = plays(self.heard["ball"], "impact")[0]
        self.assertEqual((hit["source"], hit["surface"], hit["other"]), ("Ball", "metal", "stone"))
        self.assert_ended("ball", plays(self.heard["ball"], "roll"))
        self.assertEqual(self.heard["ball"]["peak"], 0)

    def heard_of(self, title, source):
        own = [cue for cue in plays(self.heard[title]) if cue["source"] == source]
        return {(cue["kind"], cue["surface"], cue["other"]) for cue in own}

    def test_the_marble_rolls_down_each_trough(self):
        self.assertLess(self.heard["dropped"]["marble_height"], 0.2)
        for kind in ("impact", "roll"):
            others = {other for what, _, other in self.heard_of("dropped", "Marble") if what == kind}
            self.assertLessEqual({"wood", "metal", "plastic"}, others)

    def test_things_slide_and_roll_down_the_ramp_and_splash_in_the_pool(self):
        self.assertIn(("slide", "hollow_wood", "wood"), self.heard_of("dropped", "Crate"))
        self.assertIn(("roll", "metal", "metal"), self.heard_of("dropped", "Ball"))
        self.assertIn(("splash", "water"), {heard[:2] for heard in self.heard_of("dropped", "Ball")})

    def test_the_player_wades_and_then_has_wet_steps_with_one_signal_each(self):
        self.assertTrue(plays(self.heard["pool"], "splash") and plays(self.heard["pool"], "wade"))
        surfaces = [cue["surface"] for cue in plays(self.heard["wet"], "step")]
        self.assertIn("wet", surfaces)
        self.assertEqual(self.heard["wet"]["signalled"], ["step stone"] * surfaces.count("stone"))

    def test_the_tunnel_has_reverb(self):
        self.assertGreater(self.heard["tunnel"]["reverb"], 1e-4)

    def test_the_car_has_tyres_for_each_road_and_skids(self):
        heard = {heard[:2] for heard in self.heard_of("car", "Car")}
        self.assertLessEqual({("tyre", "asphalt"), ("tyre", "gravel"), ("skid", "gravel")}, heard)

    def test_the_2d_room_has_its_tiles_water_and_crates(self):
        steps = [cue["surface"] for cue in plays(self.heard["room"], "step", "wade")]
        self.assertEqual(list(dict.fromkeys(steps))[:3], ["wood", "metal", "grass"])
        self.assertIn("water", {cue["surface"] for cue in plays(self.heard["room"])})
        self.assertIn(("hollow_wood", "wood"),
                      {(cue["surface"], cue["other"]) for cue in plays(self.heard["room crate"])})

    def test_a_slide_pauses_and_ends_when_its_body_is_freed(self):
        self.assert_silent("paused")
        self.assertGreater(self.heard["resumed"]["peak"], 0)
        self.assert_ended("freed", plays(self.heard["sliding"], "slide"))
        self.assertEqual(self.heard["freed"]["peak"], 0)

    def test_a_change_of_scene_ends_its_loops(self):
        self.assert_ended("scene change", plays(self.heard["scene change"], "slide"))
        self.assertEqual({cue["surface"] for cue in plays(self.heard["new scene"], "step")}, {"stone"})


class Jolt(Checks, unittest.TestCase):
    run_of_gym = POOL.submit(from_source, "Jolt Physics")


class GodotPhysics(Checks, unittest.TestCase):
    run_of_gym = POOL.submit(from_source, "GodotPhysics3D")


class Exported(Checks, unittest.TestCase):
    run_of_gym = POOL.submit(exported)

    def test_plays_the_recordings(self):
        clips = {cue["clip"] for cue in plays(self.heard["Wood"], "step")}
        self.assertEqual(clips, {"sounds/step_1.wav", "sounds/step_2.wav"})


if __name__ == "__main__":
    unittest.main()
