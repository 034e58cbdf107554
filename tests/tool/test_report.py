import html
import json
import os
import re
import shutil
import subprocess
import unittest

from harness import ToolTest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAME = "</script><img src=x onerror=alert(1)>&amp;"

# Added to the page: it uses it as a reader would, and leaves what it saw in the title.
VISIT = """<script type="module">
const run = JSON.parse(document.getElementById("run").textContent);
const lane = document.querySelector("canvas");
const box = lane.getBoundingClientRect();
const pixels = lane.getContext("2d").getImageData(0, 0, lane.width, lane.height).data;
for (const type of ["pointerdown", "pointerup"])
  lane.dispatchEvent(new PointerEvent(type, { clientX: box.left + box.width / 2, pointerId: 1, bubbles: true }));
document.title = JSON.stringify({
  sought: document.querySelector("audio").currentTime / run.seconds,
  bright: pixels.filter((value, index) => index % 4 === 0 && value > 200).length,
  playable: document.querySelector("audio").canPlayType("audio/ogg; codecs=vorbis") && atob(run.audio).slice(0, 4),
  images: document.images.length,
  background: getComputedStyle(document.body).backgroundColor,
  text: document.body.innerText,
});
</script>"""


@unittest.skipUnless(CHROMIUM, "needs Chromium")
class Report(ToolTest):
    def visit(self, *flags):
        self.write("visited.html", self.read("report.html") + VISIT)
        command = [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                   "--disable-background-networking", "--disable-component-update", "--window-size=1200,800",
                   f"--user-data-dir={self.path('profile')}", "--dump-dom", *flags, self.path("visited.html").as_uri()]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        page = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
        return json.loads(html.unescape(re.search("<title>(.*?)</title>", page)[1]))

    def test_shows_a_run_and_keeps_names_as_text(self):
        self.write("bank.toml", f"[surfaces.'{NAME}']\nsynth = 'wood'")
        play = {"op": "play", "surface": NAME, "kind": "impact"}
        self.trace("trace.jsonl", play, {**play, "pos": [900, 0, 0]}, {"op": "update", "dt": 2})
        self.thud("render", "trace.jsonl", "--bank", "bank.toml", "--report", "report.html")
        self.assertNotRegex(self.read("report.html"), r"https?://|<link|<script[^>]* src=")
        seen = self.visit()
        self.assertAlmostEqual(seen["sought"], 0.5, delta=0.01)
        self.assertGreater(seen["bright"], 100)
        self.assertEqual((seen["images"], seen["playable"], seen["background"]), (0, "OggS", "rgb(255, 255, 255)"))
        for words in [NAME, "too_far", "no listener was within", "voices in use, at most 1"]:
            self.assertIn(words, seen["text"])
        self.assertEqual(self.visit("--force-dark-mode")["background"], "rgb(20, 23, 28)")


if __name__ == "__main__":
    unittest.main()
