"""How the add-on fits into Godot: buses and areas, viewports and cameras, banks, autoloads and platforms."""
import json
import math
import os
import re
import shutil
import subprocess
import unittest
from contextlib import closing
from pathlib import Path

from project import GYM, HERE, Project, plays, stops

THUD = os.environ["THUD"]
SETTINGS = """[autoload]
Early="*res://early.tscn"
Thud="*res://addons/thud/world.gd"
[thud]
bank="res://bank.tres"
buses={"sfx/footsteps": "Steps"}
trace="res://play.jsonl"
2d/pixels_per_metre=100.0
"""
OTHER_SETTINGS = """config_version=5
[autoload]
Thud="*res://addons/thud/world.gd"
[physics]
3d/run_on_separate_thread=true
[thud]
bank="res://files.thud"
area_mask=2
overlay=true
time_pitch=0.0
limits/max_voices=4
"""
EARLY = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/thud/nodes/body.gd" id="body"]
[ext_resource type="Script" path="res://addons/thud/nodes/volume.gd" id="volume"]
[sub_resource type="BoxShape3D" id="box"]
[node name="Early" type="StaticBody3D"]
[node name="Shape" type="CollisionShape3D" parent="."]
shape = SubResource("box")
[node name="Crate" type="RigidBody3D" parent="."]
position = Vector3(0, 3, 0)
[node name="Shape" type="CollisionShape3D" parent="Crate"]
shape = SubResource("box")
[node name="ThudBody" type="Node" parent="Crate"]
script = ExtResource("body")
[node name="Pool" type="Area3D" parent="."]
position = Vector3(20, 0, 0)
script = ExtResource("volume")
[node name="Shape" type="CollisionShape3D" parent="Pool"]
shape = SubResource("box")
"""
INSPECTOR_BANK = """[gd_resource type="Resource" script_class="ThudBank" format=3]
[ext_resource type="Script" path="res://addons/thud/bank.gd" id="bank"]
[ext_resource type="Script" path="res://addons/thud/bank_surface.gd" id="surface"]
[ext_resource type="Script" path="res://addons/thud/bank_walker.gd" id="walker"]
[ext_resource type="AudioStream" path="res://tone.wav" id="wav"]
[ext_resource type="AudioStream" path="res://tone.ogg" id="ogg"]
[ext_resource type="AudioStream" path="res://tone.mp3" id="mp3"]
[sub_resource type="AudioStreamRandomizer" id="steps"]
playback_mode = 2
streams_count = 2
stream_0/stream = ExtResource("ogg")
stream_1/stream = ExtResource("mp3")
[sub_resource type="AudioStreamRandomizer" id="hits"]
playback_mode = 1
random_pitch = 1.2
streams_count = 2
stream_0/stream = ExtResource("ogg")
stream_0/weight = 0.0
stream_1/stream = ExtResource("wav")
[sub_resource type="Resource" id="deck"]
script = ExtResource("surface")
name = "Deck"
base = "wood"
materials = PackedStringArray("Zork*")
noise_radius = 30.0
volume_db = -6.0
step = Array[AudioStream]([SubResource("steps"), null])
impact = Array[AudioStream]([SubResource("hits")])
slide = Array[AudioStream]([ExtResource("wav")])
other_kinds = Dictionary[String, AudioStream]({"ping": ExtResource("mp3")})
[sub_resource type="Resource" id="ogre"]
script = ExtResource("walker")
name = "ogre"
base = "knight"
footwear = "bare"
weight = 300.0
speed = Vector2(1, 5)
step_length = Vector2(1.2, 2.5)
first_person = true
[resource]
script = ExtResource("bank")
surfaces = [SubResource("deck"), null]
walker_types = [SubResource("ogre")]
"""
FILES_BANK = """[defaults]
random_cents = [0, 0]
[surfaces.tone]
wav.clips = "tone.wav"
ogg.clips = "tone.ogg"
mp3.clips = "tone.mp3"
"""
# Each file in tones/ is a sine of this frequency, at a sample rate of its own.
TONE_HERTZ = 1000
USE_EVERYTHING = """extends SceneTree
func _initialize():
\tchange_scene_to_file("res://gym.tscn")
\tawait scene_changed
\tvar thud = ThudWorld.current
\tthud.overlay = true
\tthud.bank = ThudBank.new()
\tthud.stop(thud.play("wood", "slide", Vector3.ZERO))
\tthud.set_snapshot("low_health", 1)
\tthud.set_occlusion(current_scene, 1)
\tthud.refresh(current_scene)
\tcall_group("droppers", "drop")
\tcurrent_scene.get_node("Player/ThudFootsteps").step()
\tawait create_timer(0.3).timeout
\tvar report = {surface = thud.surface_at(current_scene, Vector3.ZERO), plays = thud.stats().plays}
\tchange_scene_to_file("res://room_2d/room_2d.tscn")
\tawait create_timer(0.3).timeout
\tprint("REPORT ", JSON.stringify(report))
\tquit()
"""


class Engine(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.project = project = cls.enterClassContext(closing(Project()))
        shutil.copytree(HERE / "tones", project.folder, dirs_exist_ok=True)
        project.write("early.tscn", EARLY)
        project.write("bank.tres", INSPECTOR_BANK)
        project.write("files.toml", FILES_BANK)
        subprocess.run([THUD, "pack", "files.toml", "-o", "files.thud"], cwd=project.folder, check=True,
                       capture_output=True)
        project.godot("--import")
        project.configure(SETTINGS)
        cls.said = project.godot("--script", "drive_engine.gd", expected='nothing listens|push_warning|"Steps"')
        cls.heard = json.loads(re.search("REPORT (.*)", cls.said)[1])
        project.write("project.godot", OTHER_SETTINGS)
        cls.said_otherwise = project.godot("--script", "drive_settings.gd", expected="max_voices")
        otherwise = json.loads(re.search("REPORT (.*)", cls.said_otherwise)[1])
        cls.heard.update({"other " + title: part for title, part in otherwise.items()})

    def sources(self, title):
        return {cue["source"] for cue in plays(self.heard[title])}

    def buses(self, title):
        return {bus for bus in ("Master", "Cave", "Echo", "Steps", "Contacts") if max(self.heard[title][bus]) > 1e-4}

    def level(self, title):
        return math.hypot(*self.heard[title]["Master"])

    def test_nodes_work_in_an_earlier_autoload(self):
        self.assertEqual((self.sources("early"), self.heard["early"]["pool"]), ({"Crate"}, "water"))

    def test_a_played_loop_can_be_changed_and_stopped(self):
        (loop,) = plays(self.heard["loop left"])
        before, after = self.heard["loop left"]["Master"], self.heard["loop right"]["Master"]
        self.assertGreater(before[0], 2 * before[1])
        self.assertGreater(after[1], 2 * after[0])
        self.assertLess(after[1], 0.6 * before[0])
        self.assertEqual(loop["source"], "")
        self.assertEqual(stops(self.heard["loop stopped"]), {loop["voice"]})
        self.assertEqual(self.heard["loop stopped"]["voices"], 0)

    def test_each_listening_viewport_hears_its_own_world(self):
        self.assertEqual(self.sources("worlds"), {"Main", "At 300", "Other near"})
        self.assertEqual(self.heard["worlds"]["surface"], "stone")
        self.assertEqual(re.findall(r"/(\w+) is silent, because nothing listens", self.said), ["Preview"])

    def test_the_only_camera_listens_without_being_asked(self):
        self.assertEqual(self.sources("forgotten"), {"Pixel art"})

    def test_an_engine_goes_with_its_world(self):
        self.assertEqual([self.heard[title]["spaces"] for title in ("worlds", "forgotten")], [3, 2])

    def test_a_distant_camera_hears_its_subject_as_a_near_one_does(self):
        for title in ("high", "orthographic", "focused", "chosen", "nobody"):
            with self.subTest(title):
                self.assertTrue(0.4 < self.level(title) / self.level("near") < 2.5)

    def test_a_camera_on_the_ground_does_not_hear_far_things(self):
        self.assertEqual((self.sources("standing"), self.level("standing")), (set(), 0))

    def test_a_2d_game_is_heard_from_the_screen_or_its_listener(self):
        left, right = self.heard["2d left"]["Master"]
        self.assertGreater(left, 1.3 * right)
        self.assertEqual(self.level("2d far"), 0)
        left, right = self.heard["2d listener"]["Master"]
        self.assertGreater(right, 1.3 * left)
        self.assertEqual(self.heard["2d listener"]["at"], [10, 20])

    def test_a_bank_from_the_inspector_plays_its_streams(self):
        heard = self.heard["inspector"]
        self.assertEqual([cue["clip"] for cue in plays(heard)],
                         ["tone.ogg", "tone.mp3", "tone.ogg", "tone.mp3", "tone.wav", "tone.mp3"])
        self.assertEqual(heard["surface"].lower(), "deck")
        self.assertIn("ogre", heard["walkers"])

    def test_each_kind_of_file_plays_in_tune(self):
        for title in [f"files.{bank} {clip}" for bank in ("toml", "thud") for clip in ("wav", "ogg", "mp3")]:
            self.assertAlmostEqual(self.heard[title]["hertz"], TONE_HERTZ, delta=2, msg=title)

    def test_the_banks_buses_go_to_godots(self):
        self.assertEqual([self.buses(title) for title in ("routed", "namesake", "rerouted")],
                         [{"Steps"}, {"Contacts"}, {"Master"}])
        self.assertEqual(self.said.count('no audio bus "Steps"'), 1)

    def test_an_area_overrides_the_bus_or_adds_reverb(self):
        self.assertEqual([self.buses(title) for title in ("cave", "hall", "masked")],
                         [{"Cave"}, {"Master", "Echo"}, {"Master"}])
        self.assertAlmostEqual(max(self.heard["hall"]["Echo"]) / max(self.heard["hall"]["Master"]), 0.5, delta=0.05)

    def test_uniform_reverb_has_no_direction_and_no_distance(self):
        (dry_left, dry_right), (left, right) = self.heard["uniform"]["Master"], self.heard["uniform"]["Echo"]
        self.assertGreater(dry_right, 2 * dry_left)
        self.assertAlmostEqual(left / right, 1, delta=0.02)
        self.assertAlmostEqual(math.hypot(left, right) / self.level("uniform"), 1, delta=0.1)

    def test_areas_work_in_2d_and_on_other_layers_and_with_threaded_physics(self):
        self.assertEqual([self.buses("cellar"), self.buses("other cave")], [{"Cave"}, {"Cave"}])

    def test_slow_motion_lowers_the_pitch_unless_told_not_to(self):
        self.assertAlmostEqual(self.heard["slow"]["hertz"], TONE_HERTZ / 2, delta=2)
        self.assertAlmostEqual(self.heard["other slow"]["hertz"], TONE_HERTZ, delta=2)

    def test_a_limit_applies_and_its_warning_names_the_setting(self):
        self.assertEqual(len(plays(self.heard["other crowd"])), 4)
        self.assertIn("thud/limits/max_voices", self.said_otherwise)
        self.assertTrue(self.heard["other crowd"]["overlay"])

    def test_occlusion_muffles_a_body(self):
        self.assertTrue(0 < self.level("other occlusion 1") < 0.5 * self.level("other occlusion 0"))

    def test_a_loop_changes_bus_as_it_passes_through_an_area(self):
        self.assertEqual([self.buses("loop in"), self.buses("loop out")], [{"Cave"}, {"Master"}])

    def test_the_trace_replays(self):
        (bank,) = Path(self.project.home.name).rglob("thud_inspector_bank.toml")
        subprocess.run([THUD, "render", "play.jsonl", "--bank", bank, "--cues", "cues.jsonl"],
                       cwd=self.project.folder, check=True, capture_output=True)
        cues = map(json.loads, (self.project.folder / "cues.jsonl").read_text().splitlines())
        self.assertEqual([cue["kind"] for cue in cues if cue["op"] == "play" and cue["clip"]],
                         ["step"] * 4 + ["impact", "ping"] + ["wav", "ogg", "mp3"] * 2 + ["wav"])


class NoLibrary(unittest.TestCase):
    def test_the_game_runs_silent_with_one_warning(self):
        with closing(Project(GYM)) as project:
            shutil.rmtree(project.folder / "addons/thud/bin")
            (project.folder / "addons/thud/thud.gdextension").unlink()
            project.write("use_everything.gd", USE_EVERYTHING)
            project.godot("--import")
            said = project.godot("--script", "use_everything.gd", expected="has no library|push_warning")
            self.assertEqual(said.count("Thud is silent"), 1)
            self.assertIn('REPORT {"plays":0,"surface":""}', said)


if __name__ == "__main__":
    unittest.main()
