import shutil
import tomllib
import unittest

from harness import FIXTURES, ToolTest


class Import(ToolTest):
    def project(self, name, *clips, saved_on_windows=False):
        shutil.copytree(FIXTURES / name, self.folder, dirs_exist_ok=True)
        for path in filter(lambda path: path.is_file() and saved_on_windows, self.folder.rglob("*")):
            path.write_bytes(b"\xEF\xBB\xBF" + path.read_bytes().replace(b"\n", b"\r\n"))
        for clip in clips:
            self.clip(clip)

    def convert(self, *files):
        self.path("bank.toml").unlink(missing_ok=True)
        said = self.thud("import", *files)
        self.thud("check", "bank.toml")
        return said

    def test_unity(self):
        clips = {"Assets/Clips/take 1.wav", "Assets/Clips/take 2.wav"}
        for saved_on_windows in [False, True]:
            self.project("unity", *clips, saved_on_windows=saved_on_windows)
            said = self.convert("Assets/FootstepsGravel.asset")
            self.assertEqual(self.clips_of("gravel", "step"), clips)
            for line in ['mode = "random"', "avoid_last = 1", "volume_db = -3.0", "random_db = [-4, 1]",
                         "random_cents = [-50, 250]", '{ file = "Assets/Clips/take 2.wav", volume_db = -2.0 }']:
                self.assertIn(line, self.read("bank.toml"))
            for words in ["automatic trigger", "disabled element"]:
                self.assertIn(words, said)

    def test_godot(self):
        clips = {"audio/One.wav", "audio/two.wav"}
        for saved_on_windows in [False, True]:
            self.project("godot", *clips, saved_on_windows=saved_on_windows)
            self.assertIn("res://audio/lost.wav was not found", self.convert("audio/wood_impact.tres"))
            self.assertEqual(self.clips_of("wood", "impact"), clips)
            for line in ["avoid_last = 0", "weights = [1, 3]", "random_db = [-2, 2]", "random_cents = [-165, 165]"]:
                self.assertIn(line, self.read("bank.toml"))

    def test_source(self):
        steps = {"sound/steps/Left1.wav", "sound/steps/left2.wav", "sound/steps/right.wav"}
        for saved_on_windows in [False, True]:
            self.project("source", *steps, "sound/hard.wav", "sound/soft.wav", saved_on_windows=saved_on_windows)
            said = self.convert("scripts/surfaceproperties.txt", "scripts/game_sounds.txt")
            self.assertEqual(self.clips_of("pier", "step"), steps, "from its base")
            self.assertEqual(self.clips_of("pier", "impact", "--against", "stone"), {"sound/hard.wav"})
            self.assertEqual(self.clips_of("pier", "impact", "--against", "carpet"), {"sound/soft.wav"})
            self.assertIn("random_cents = [-182.4, 165]", self.read("bank.toml"))
            for words in ['"Pier.Scrape" is in none of these files', "friction"]:
                self.assertIn(words, said)

    def test_unity_says_what_it_clamps_and_where_yaml_is_broken(self):
        self.project("unity", "Assets/Clips/take 1.wav", "Assets/Clips/take 2.wav")
        name = "Assets/FootstepsGravel.asset"
        asset = self.read(name)
        self.write(name, asset.replace("y: 1}", "y: 80}").replace("m_Name: FootstepsGravel", "m_Name: 'Steps: Gravel'")
                   .replace("111, type", "111,\n    type"))
        self.assertIn("random_db of 80 is out of range, and was clamped to 3", self.convert(name))
        self.assertEqual(len(self.clips_of("gravel", "step")), 2)
        self.write(name, asset.replace("  m_Pitch: 100", "<<<<<<< HEAD\n  m_Pitch: 100"))
        self.assertRegex(self.thud("import", name, "-o", "other.toml", status=1), r"asset:21: .*merge conflict")

    def test_godot_players_of_a_scene_become_a_walk_and_a_run(self):
        scene = '[gd_scene format=3]\n'
        for gait in ["Run", "Walk"]:
            self.clip(f"{gait}.wav")
            scene += (f'[ext_resource type="AudioStream" path="{gait}.wav" id="{gait}"]\n'
                      f'[sub_resource type="AudioStreamRandomizer" id="R{gait}"]\n'
                      f'stream_0/stream = ExtResource("{gait}")\n'
                      f'[node name="Snow{gait}" type="AudioStreamPlayer"]\n'
                      f'stream = SubResource("R{gait}")\nvolume_db = -6\n')
        self.write("player.tscn", scene)
        self.convert("player.tscn")
        step = tomllib.loads(self.read("bank.toml"))["surfaces"]["snow"]["step"]
        self.assertEqual([step["clips"], step["strength"]["run"]["clips"], step["random_db"]],
                         [["Walk.wav"], ["Run.wav"], [-6, -6]])

    def test_source_keeps_each_foot_through_a_base(self):
        self.project("source", "sound/steps/left1.wav", "sound/steps/right.wav", "sound/male.wav")
        self.write("scripts/more.txt",
                   'metal { stepright "Loud" audiohardnessfactor 3 } Loud { volume 0.25 wave $gender.wav }')
        said = self.convert("scripts/surfaceproperties.txt", "scripts/game_sounds.txt", "scripts/more.txt")
        step = tomllib.loads(self.read("bank.toml"))["surfaces"]["metal"]["step"]
        self.assertEqual([(step[foot]["clips"], step[foot]["random_db"]) for foot in ["left", "right"]],
                         [(["sound/steps/left1.wav"], [-6, 0]), (["sound/male.wav"], [-12, -12])])
        self.assertIn("metal: hardness of 3 is out of range", said)

    def test_refuses_other_files_with_their_line(self):
        self.write("broken.txt", '"a"\n{\n"b" {\n')
        self.assertRegex(self.thud("import", "broken.txt", status=1), r"broken.txt:\d: .*;")
        self.assertFalse(self.path("bank.toml").exists())


if __name__ == "__main__":
    unittest.main()
