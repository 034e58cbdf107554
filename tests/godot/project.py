"""A Godot project in a folder of its own, with the add-on's zip unpacked in it. CTest names Godot in GODOT."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
GYM = HERE.parents[1] / "integrations" / "godot" / "gym"
ZIP = Path(os.environ["THUD_BUILD"]) / "thud-godot.zip"


class Project:
    def __init__(self, start=None):
        self.home = tempfile.TemporaryDirectory()
        self.folder = Path(self.home.name) / "Zoë's game"
        if start:
            shutil.copytree(start, self.folder)
        else:
            self.write("project.godot", "config_version=5\n")
        zipfile.ZipFile(ZIP).extractall(self.folder)
        for script in HERE.glob("*.gd"):
            shutil.copy(script, self.folder)

    def close(self):
        self.home.cleanup()

    def write(self, name, text, mode="w"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open(self.folder / name, mode, encoding="utf-8") as file:
            file.write(text)

    def configure(self, text):
        self.write("project.godot", f"\n{text}\n", "a")

    def godot(self, *words, folder=None, expected="$^"):
        """Returns what it printed. It must exit cleanly, with no error, warning or leak but those expected."""
        settings = {f"XDG_{kind}_HOME": self.home.name for kind in ("CONFIG", "DATA", "CACHE")}
        settings["GODOT_SILENCE_ROOT_WARNING"] = "1"
        done = subprocess.run(["timeout", "400", os.environ["GODOT"], "--headless", *map(str, words)],
                              cwd=folder or self.folder, env={**os.environ, **settings},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        said = re.sub(r"(?m)^(REPORT |\[ *\d+% \]).*\n", "", done.stdout)
        faults = [line for line in re.findall("(?i).*(?:error|warning|leak).*", said) if not re.search(expected, line)]
        assert done.returncode == 0 and not faults, f"{words} gave {done.returncode}:\n{said[-6000:]}"
        return done.stdout

    def report(self, *words, **options):
        return json.loads(re.search("REPORT (.*)", self.godot(*words, **options))[1])


def plays(part, *kinds):
    return [cue for cue in part["cues"] if cue["op"] == "play" and (not kinds or cue["kind"] in kinds)]


def stops(part):
    return {cue["voice"] for cue in part["cues"] if cue["op"] == "stop"}
