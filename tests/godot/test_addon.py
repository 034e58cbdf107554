"""The zip in an empty project: enabled in the editor, and then used."""
import re
import shutil
import subprocess
import unittest
from contextlib import closing

from project import GYM, Project, plays

HELPER = """[plugin]
name="User"
description=""
author=""
version=""
script="use_editor.gd"
"""
BUSES = """[gd_resource type="AudioBusLayout" format=3]
[resource]
bus/1/name = &"Effects"
bus/1/send = &"Master"
"""
LOAD_ALL = """extends SceneTree
func _initialize() -> void:
\tfor path: String in OS.get_cmdline_user_args():
\t\tResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
\tquit.call_deferred()
"""
WARNINGS = """untyped_declaration unused_variable unused_local_constant unused_private_class_variable unused_parameter
shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code standalone_expression
incompatible_ternary unsafe_property_access unsafe_method_access unsafe_void_return static_called_on_instance
integer_division narrowing_conversion int_as_enum_without_cast confusable_local_declaration redundant_await"""


class NewUser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        project = cls.enterClassContext(closing(Project()))
        project.write("addons/user/plugin.cfg", HELPER)
        (project.folder / "use_editor.gd").rename(project.folder / "addons/user/use_editor.gd")
        project.write("broken.toml", "[surfaces.deck]\nbsae = 'wood'")
        project.write("other.toml", "built_in = true\n[surfaces.hull]\nbase = 'metal'")
        project.write("bank.toml", "built_in = true")
        project.write("tool.sh", '#!/bin/sh\nprintf "<%s>" "$@"\nexec sleep 100\n')
        (project.folder / "tool.sh").chmod(0o755)
        project.write("default_bus_layout.tres", BUSES)
        project.configure('[editor_plugins]\nenabled=PackedStringArray("res://addons/user/plugin.cfg")')
        cls.editor = project.report("--editor")
        project.configure('[thud]\nall_bodies=true\nbus="Effects"\nbank="res://bank.toml"')
        cls.heard = project.report("--script", "drive_nodes.gd", expected="bank.toml:3: |push_error")
        cls.library = project.folder / "addons/thud/bin/linux-x86_64/libthud_godot.so"

    def sounds(self, title, field="surface"):
        return [cue[field] for cue in plays(self.heard[title], "step")]

    def test_needs_only_the_system_libraries(self):
        headers = subprocess.check_output(["objdump", "-p", self.library], text=True)
        needed = re.findall(r"NEEDED +(?:lib)?([a-z+_]+)", headers)
        self.assertIn("c", needed)
        self.assertLessEqual(set(needed), {"c", "m", "stdc++", "gcc_s", "ld"})

    def test_the_dock_plays_and_shows_errors(self):
        self.assertGreater(self.editor["buttons"], 100)
        self.assertGreater(self.editor["peak"], 0.001)
        self.assertRegex("\n".join(self.editor["shown"]), "res://broken.toml:2: .*bsae")

    def test_the_dock_makes_a_bank_and_follows_the_inspector(self):
        self.assertEqual(self.editor["new_bank"], "res://thud_bank.tres")
        self.assertRegex(self.editor["inspector_error"], 'res://thud_bank.tres: surface "porch": .*wod')

    def test_the_dock_starts_the_studio_on_a_trace(self):
        self.assertRegex(self.editor["studio"],
                         "<studio></[^<]*thud_inspector_bank.toml><--follow></[^<]*thud_trace.jsonl>")
        self.assertEqual(self.editor["trace"], ["user://thud_trace.jsonl", ""])

    def test_the_inspector_helps(self):
        self.assertIn("gravel", self.editor["choices"].split(","))
        self.assertEqual(self.editor["misplaced"], ["Put it under the 3D node that moves. In 2D, use ThudFootsteps2D."])

    def test_one_node_gives_steps(self):
        first = self.heard["first"]
        self.assertIn(len(self.sounds("first")), range(3, 7))
        self.assertEqual(len(first["signalled"]), len(self.sounds("first")))
        self.assertLess(max(map(abs, first["signalled"])), 0.05)
        self.assertGreater(first["peak"], 0.002)
        self.assertIn("by default", first["overlay"])

    def test_a_blend_gives_one_step_at_each_marker(self):
        self.assertEqual(self.sounds("animation", "x"), [-5, 5, -5, 5])

    def test_each_surface_of_a_mesh_has_its_material(self):
        self.assertEqual(self.sounds("mesh"), ["wood" if x < 0 else "gravel" for x in self.sounds("mesh", "x")])
        self.assertEqual(set(self.sounds("mesh")), {"wood", "gravel"})

    def test_every_body_sounds_unless_it_opts_out(self):
        self.assertEqual({cue["source"] for cue in plays(self.heard["bodies"], "impact")}, {"Plain"})

    def test_the_bus_and_the_camera_decide_what_is_heard(self):
        self.assertTrue(plays(self.heard["muted"]))
        self.assertEqual([self.heard[title]["peak"] > 0 for title in ("muted", "camera at 0", "camera at 200")],
                         [False, False, True])

    def test_slow_motion_keeps_the_stride(self):
        self.assertEqual(len(self.sounds("slow")), len(self.sounds("first")))

    def test_a_saved_bank_plays_and_a_broken_one_leaves_it(self):
        self.assertEqual(self.sounds("saved base") + self.sounds("saved bsae") + self.sounds("resource"),
                         ["deck", "deck", "hull"])


class FirstImport(unittest.TestCase):
    def test_exits_cleanly_before_the_plug_in_is_enabled(self):
        with closing(Project()) as project:
            # The second import finds Godot's help in its cache, which is when Godot crashes most readily.
            for _ in range(2):
                shutil.rmtree(project.folder / ".godot", ignore_errors=True)
                project.godot("--import")


class Scripts(unittest.TestCase):
    def test_are_typed_and_give_no_warning(self):
        with closing(Project(GYM)) as project:
            for script in project.folder.glob("*.gd"):
                if not (GYM / script.name).exists():
                    script.unlink()
            scripts = [f"res://{path.relative_to(project.folder)}" for path in project.folder.rglob("*.gd")]
            project.godot("--import")
            project.configure("[debug]\ngdscript/warnings/directory_rules={}\n" +
                              "".join(f"gdscript/warnings/{name}=2\n" for name in WARNINGS.split()))
            project.write("load_all.gd", LOAD_ALL)
            project.godot("--script", "load_all.gd", "--", *scripts)


if __name__ == "__main__":
    unittest.main()
