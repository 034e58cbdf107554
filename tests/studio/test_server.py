"""What the studio's server lets in, reads and writes, tried without a browser."""
import array
import http.client
import json
import os
import unittest
from urllib.parse import urlsplit

from browser import ServerTest
from harness import knock, peak_of, samples_of

BANK = 'built_in = true\n[surfaces.wood.step]\nclips = ["a.wav"]\n'
STEP = [{"type": "play", "surface": "wood", "kind": "step"}]


class Server(ServerTest):
    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        self.addCleanup(connection.close)
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        return response.status, response.read()

    def call(self, operation, data=b"", status=200, **fields):
        """Returns the answer with its samples, or the reason for a refusal."""
        body = json.dumps(fields).encode() + b"\n" + data
        found, answer = self.request("POST", f"{urlsplit(self.url).path}api/{operation}", body)
        self.assertEqual(found, status, answer[:300])
        line, _, samples = answer.partition(b"\n")
        return {**json.loads(line), "samples": array.array("f", samples)} if status == 200 else answer.decode()

    def errors_in(self, text):
        findings = self.call("check", text=text, with_advice=False, names=[])["findings"]
        return [finding["text"] for finding in findings if finding["is_error"]]

    def test_lets_in_only_its_own_page(self):
        address = urlsplit(self.serve())
        self.assertEqual(address.hostname, "127.0.0.1")
        self.assertEqual(self.request("GET", address.path)[0], 200)
        self.assertEqual(self.request("GET", address.path, Origin=f"http://{address.netloc}")[0], 200)
        for path in ["/", "/cli/studio/page/main.js", address.path[:-2] + "x/"]:
            self.assertEqual(self.request("GET", path)[0], 403)
        self.assertEqual(self.request("POST", "/api/hello", b"{}")[0], 403)
        for header in [{"Host": f"example.invalid:{address.port}"}, {"Origin": "http://example.invalid"},
                       {"Origin": "null"}]:
            self.assertEqual(self.request("POST", address.path + "api/hello", b"{}", **header)[0], 403)
        self.write("bank.toml", BANK)
        for name in ["bank.toml", "../bank.toml", "cli/studio/studio.cpp"]:
            self.assertEqual(self.request("GET", address.path + name)[0], 404)
        self.assertEqual(self.request("POST", address.path + "api/upload", Content_Length=str(1 << 30))[0], 413)

    def test_hands_the_browser_an_address_that_works_once(self):
        self.write("bin/xdg-open", '#!/bin/sh\necho "$1" >opened')
        self.path("bin/xdg-open").chmod(0o755)
        os.mkfifo(self.path("opened"))
        home = urlsplit(self.serve(flags=(), PATH=str(self.path("bin")))).path
        handed = urlsplit(self.read("opened").strip()).path
        self.assertNotIn(home.strip("/"), handed)
        self.assertEqual([self.request("GET", handed)[0] for _ in range(2)], [302, 403])

    def test_a_second_studio_gets_a_port_and_a_token_of_its_own(self):
        first, second = urlsplit(self.serve()), urlsplit(self.serve())
        self.assertNotEqual(first.port, second.port)
        self.assertNotEqual(first.path, second.path)
        self.assertIn("choose another with --port", self.thud("studio", "--no-browser", "--port", first.port, status=1))

    def test_says_what_it_cannot_open(self):
        self.path("old.toml").write_bytes("# é".encode("latin-1"))
        self.assertIn("save it as UTF-8", self.thud("studio", "old.toml", status=1))
        self.assertIn("name the bank, or its folder", self.thud("studio", "missing", status=1))

    def test_saves_only_a_valid_bank_over_the_text_that_it_expects(self):
        self.clip("a.wav")
        self.write("bank.toml", BANK)
        self.serve()
        self.assertIn("volume_db", self.call("save", text=BANK + "volume_db = 99", base=BANK, status=400))
        for base in [None, "# older"]:
            self.assertFalse(self.call("save", text=BANK + "volume_db = 1", base=base)["is_saved"])
        self.assertEqual((self.read("bank.toml"), sorted(os.listdir(self.folder))), (BANK, ["a.wav", "bank.toml"]))
        self.assertTrue(self.call("save", text=BANK + "volume_db = 1", base=BANK)["is_saved"])
        self.assertEqual(self.read("bank.toml"), BANK + "volume_db = 1")

    def test_an_upload_replaces_nothing_and_stays_in_the_folder(self):
        self.write("bank/Step.wav", "first")
        self.write("outside/note.txt", "")
        self.path("bank/link").symlink_to(self.path("outside"))
        self.serve("bank")
        self.assertEqual(self.call("upload", b"second", file="step.wav")["file"], "step_2.wav")
        self.assertEqual(self.call("upload", b"first", file="step.wav")["file"], "Step.wav")
        for name in ["../a.wav", str(self.path("outside/a.wav")), "link/a.wav", ".git/a.wav", "bank.toml", ""]:
            self.call("upload", b"x", file=name, status=400)
        self.call("discard", files=["Step.wav", "step_2.wav"])
        self.call("save", text="built_in = true", base=None)
        for name in ["../a.thud", "link/a.thud", "Step.wav"]:
            self.call("pack", file=name, lossless=True, status=400)
        self.assertEqual(sorted(os.listdir(self.path("bank"))), ["Step.wav", "bank.toml", "link"])
        self.assertEqual((self.read("bank/Step.wav"), os.listdir(self.path("outside"))), ("first", ["note.txt"]))

    def test_reads_outside_its_folder_only_what_the_saved_bank_names(self):
        self.clip("audio/a.wav")
        self.clip("audio/private.wav")
        text = BANK.replace("a.wav", "../audio/a.wav")
        self.write("bank/bank.toml", text)
        self.serve("bank")
        self.assertEqual(self.errors_in(text), [])
        self.assertIn("outside the bank's folder", self.errors_in(text.replace("a.wav", "private.wav"))[0])
        self.call("save", text=text.replace("a.wav", "*.wav"), base=text, status=400)
        self.call("clip", file=str(self.path("audio/private.wav")), kind="", status=400)

    def test_hears_a_clip_that_was_exported_again(self):
        self.clip("a.wav", knock(0.5))
        self.serve()
        before = peak_of(self.call("play", text=BANK, acts=STEP, seconds=0.1)["samples"])
        self.clip("a.wav", knock(0.25, seconds=0.11))
        after = peak_of(self.call("play", text=BANK, acts=STEP, seconds=0.1)["samples"])
        self.assertAlmostEqual(after / before, 0.5, delta=0.01)

    def test_follows_a_trace_in_pieces_and_replays_a_stretch_as_render_does(self):
        frames = [[{"op": "update", "dt": 0.02}] for _ in range(400)]
        frames[10].insert(0, {"op": "play", "surface": "stone", "kind": "slide", "speed": 1, "id": 1, "gain": 0.3})
        for frame in [50, 300]:
            frames[frame].insert(0, {"op": "play", "surface": "wood", "kind": "impact", "speed": 8})
        self.trace("whole.jsonl", *[record for frame in frames for record in frame])
        whole = self.read("whole.jsonl")
        self.serve("--follow", "game.jsonl")
        cursor = {"run": 0, "cues": 0, "voices": 0, "warnings": 0}
        times = []
        for start in range(0, len(whole), 997):
            with self.path("game.jsonl").open("a") as file:
                file.write(whole[start:start + 997])
            news = self.call("follow", **cursor)
            cursor.update(run=news["run"], cues=news["cue_count"])
            times += [cue["t"] for cue in news["cues"]]
            self.assertEqual((news["failure"], news["warnings"]), ("", []))
        self.assertEqual(times, [0.2, 1, 6])

        self.thud("render", "whole.jsonl", "-o", "whole.wav")
        rendered = samples_of(self.path("whole.wav"))[int(5.5 * 96000):]
        stretch = self.call("replay", text="built_in = true", **{"from": 5.5, "to": 7})["samples"]
        self.assertAlmostEqual(len(stretch) / 96000, 1.5, delta=0.05)
        self.assertAlmostEqual(peak_of(stretch) / peak_of(rendered), 1, delta=0.1)
        self.assertAlmostEqual(max(range(len(stretch)), key=lambda i: abs(stretch[i])) / 96000, 0.53, delta=0.05)
        self.assertGreater(peak_of(stretch[:20000]), 0.3 * peak_of(rendered[:20000]))

        self.trace("game.jsonl", {"op": "update", "dt": 0.5})
        news = self.call("follow", **cursor)
        self.assertEqual((news["run"], news["seconds"], news["cues"]), (cursor["run"] + 1, 0.5, []))


if __name__ == "__main__":
    unittest.main()
