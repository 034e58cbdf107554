"""The add-on's nodes in real Godot. Each script in nodes/ makes many checks in one run, and reports those that fail."""
import shutil
import unittest
from contextlib import closing

from project import HERE, Project

SETTINGS = """[autoload]
Thud="*res://addons/thud/world.gd"
[physics]
3d/physics_engine="%s"
"""
# Jolt says this when its threads are kept waiting.
BUSY_MACHINE = "job system exceeded"


class UnderJolt(unittest.TestCase):
    ENGINE = "Jolt Physics"

    @classmethod
    def setUpClass(cls):
        cls.project = cls.enterClassContext(closing(Project()))
        shutil.copytree(HERE / "nodes", cls.project.folder / "nodes")
        cls.project.write(".godot/extension_list.cfg", "res://addons/thud/thud.gdextension\n")
        cls.project.configure(SETTINGS % cls.ENGINE)
        cls.project.godot("--import")

    def check(self, script, *tests, fps=60):
        report = self.project.report("--fixed-fps", fps, "--script", f"nodes/{script}.gd", "--", *tests,
                                     expected=BUSY_MACHINE)
        self.assertGreater(report["checks"], 0)
        self.assertFalse(report["failures"], "\n" + "\n".join(report["failures"]))

    def test_movers(self):
        self.check("movers")

    def test_bodies(self):
        self.check("bodies")

    def test_the_referee(self):
        self.check("referee", fps=120)


class UnderGodotPhysics(UnderJolt):
    ENGINE = "GodotPhysics3D"

    def test_grounds(self):
        self.check("grounds")

    def test_2d(self):
        self.check("plane")

    def test_frames_that_are_not_physics_steps(self):
        for fps in (25, 144):
            with self.subTest(fps=fps):
                self.check("movers", "test_a_character_walks_and_jumps_on_either_clock",
                           "test_a_guard_follows_a_path_over_a_ramp", "test_steps_come_from_foot_bones", fps=fps)


if __name__ == "__main__":
    unittest.main()
