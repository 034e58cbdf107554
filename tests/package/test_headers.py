import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path.append(str(SOURCE / "scripts"))
import c_api  # noqa: E402
import check_abi  # noqa: E402
import tables  # noqa: E402


class Headers(unittest.TestCase):
    def test_each_compiles_alone(self):
        for compiler in filter(shutil.which, ["gcc", "clang-16"]):
            for language, standard, pattern in [("c", "c99", "*.h"), ("c++", "c++11", "*"), ("c++", "c++20", "*")]:
                subprocess.run([compiler, "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-x", language,
                                f"-std={standard}", f"-I{SOURCE}/include", *SOURCE.glob(f"include/thud/{pattern}")],
                               check=True)

    def test_box2d_3_is_refused_by_name(self):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "box2d").mkdir()
            (Path(folder) / "box2d/box2d.h").write_text("#define B2_LITERAL(T) T\n")
            done = subprocess.run(["g++", "-fsyntax-only", "-x", "c++", f"-I{folder}", f"-I{SOURCE}/include",
                                   SOURCE / "adapters/include/thud/adapters/box2d.hpp"], capture_output=True, text=True)
        [error] = re.findall(": error: .*", done.stderr)
        self.assertIn("is for Box2D 2.4", error)

    def test_what_is_drawn_from_them_is_in_step(self):
        subprocess.run([sys.executable, "-B", SOURCE / "scripts/regenerate.py", "--check"], check=True)

    def test_every_field_and_command_has_its_row(self):
        self.assertEqual(list(tables.problems(c_api.declarations(), tables.tables())), [])

    def test_what_the_tables_lack_is_found(self):
        known = {item.name: item for item in c_api.declarations()}
        for added, problem in [
                ([replace(known["thud_walker.phase"], name="thud_walker.limp")], "thud_walker.limp has no row"),
                ([replace(known["thud_contact_side.mass"], name="thud_contact_side.heat")], "heat has no row"),
                ([replace(known["thud_sound.gain"], comment="Louder. Default: 2.")], "the default 2, and its row 1"),
                ([replace(known["thud_walker_jump"], name="thud_walker_dance")], "thud_walker_dance has no command"),
                ([replace(known["thud_bus"], name="thud_tram"), replace(known["thud_bus_init"], name="thud_tram_init")],
                 "thud_tram has no table")]:
            [found] = tables.problems(added, tables.tables())
            self.assertIn(problem, found)

    def test_only_additions_pass_the_abi_check(self):
        old = check_abi.listing(check_abi.LIST.read_text())
        size = check_abi.first_number(old["struct thud_walker"])
        grown = {**old, "struct thud_walker": f"{size + 8} bytes", "function thud_new": "void (void)"}
        self.assertEqual(check_abi.breaks(old, {**grown, "field thud_walker.new": f"{size} float"}), [])
        for change in [{"field thud_walker.new": f"{size - 2} bool"}, {"struct thud_pos": "32 bytes"},
                       {"constant THUD_OK": "1"}, {"field thud_walker.id": "8 double"},
                       {"function thud_update": "thud_result (thud_engine *, float)"}]:
            self.assertEqual(len(check_abi.breaks(old, {**grown, **change})), 1, change)
        self.assertEqual(check_abi.breaks(grown, old), ["function thud_new is gone"])

    def test_the_readme_has_the_example(self):
        program = re.search("```c\n(.*?)```", (SOURCE / "README.md").read_text(), re.S)[1]
        self.assertEqual(program, (SOURCE / "examples/first_footstep.c").read_text())
        self.assertLess(program.count("\n"), 30)


if __name__ == "__main__":
    unittest.main()
