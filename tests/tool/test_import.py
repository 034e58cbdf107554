import shutil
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
                         "random_cents = [-50, 250]"]:
                self.assertIn(line, self.read("bank.toml"))
            for words in ["automatic trigger", "disabled element", "own volume of take 2.wav"]:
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

    def test_refuses_other_files_with_their_line(self):
        self.write("broken.txt", '"a"\n{\n"b" {\n')
        self.assertRegex(self.thud("import", "broken.txt", status=1), r"broken.txt:\d: .*;")
        self.assertFalse(self.path("bank.toml").exists())


if __name__ == "__main__":
    unittest.main()
