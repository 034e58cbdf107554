"""Follows docs/tutorial.md in an empty folder. The files and the commands are taken from the page itself."""
import array
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PAGE = (Path(__file__).resolve().parents[2] / "docs/tutorial.md").read_text()
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```$", PAGE, re.S | re.M)


def joined(language):
    return "".join(text for tag, text in BLOCKS if tag == language)


class Tutorial(unittest.TestCase):
    def test_has_no_code_that_is_not_run(self):
        self.assertEqual({tag for tag, _ in BLOCKS}, {"cmake", "cpp", "sh", "text"})
        self.assertEqual(PAGE.count("```"), 2 * len(BLOCKS))

    def test_builds_prints_what_the_page_says_and_is_heard(self):
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        subprocess.run(["cmake", "--install", os.environ["THUD_BUILD"], "--prefix", home / "thud"],
                       stdout=subprocess.DEVNULL, check=True)
        project = home / "yard"
        project.mkdir()
        (project / "CMakeLists.txt").write_text(joined("cmake"))
        (project / "main.cpp").write_text(joined("cpp"))

        # SDL's disk driver calls the audio callback in real time, and writes what it gets to a file.
        environment = {**os.environ, "HOME": str(home), "CMAKE_GENERATOR": "Ninja", "CXXFLAGS": "-Wall -Werror",
                       "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(home / "heard.raw")}
        done = subprocess.run(["sh", "-ec", joined("sh")], cwd=project, env=environment, capture_output=True,
                              text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("Thud:", done.stderr)

        printed = iter(done.stdout.splitlines())
        for line in joined("text").splitlines():
            self.assertIn(line, printed, f"in this order, in:\n{done.stdout}")
        samples = array.array("f", (home / "heard.raw").read_bytes())
        self.assertGreater(max(samples), 0.02)
        self.assertLessEqual(max(map(abs, samples)), 1)


if __name__ == "__main__":
    unittest.main()
