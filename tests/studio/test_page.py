"""Uses the studio's page as a designer does, and checks the saved bank and the sound that results."""
import itertools
import json
import math
import random
import tomllib
import unittest

from browser import PageTest, lasting
from harness import RATE, SOURCE, knock, peak_of, samples_of

BANK = """# The pier's sounds.
built_in = true

[surfaces.pier]   # by the harbour
base = "wood"

[surfaces.pier.step]
clips = [
  "a.wav",  # the best take
  "b.wav",
]
volume_db   = -1.0  # keep it low

[surfaces.deck]
base = "pier"
"""
MARKUP = "<img src=x onerror=errors.push(1)>"

# Every way of writing a table and a value that TOML has.
AWKWARD = """\ufeff# c1
top = 1_000 # c2
dot.ted.key = 'C:\\x' # c3
[a.b] # c4
"quo ted" = "# \\"no\\" \\u00e9"
list = [ # c5
  1, # c6
  { x = 1, y.z = [1, 2] } # c7
]
long = '''
[not.a.table]
'''

  [ c . 'd.e' ]
  in = { p = 1, q = { r = true }, s.t = 2, s.u = 3 } # c8
  none = {}
  flat = [1, 2, 3,]
[[e.items]]
n = 1
[[e.items]]
n = 2
[a]
late.key = 0x10 # c9"""


def decibels(louder, quieter):
    return 20 * math.log10(louder["peak"] / quieter["peak"])


def paths_in(table):
    for key, value in table.items():
        yield [key]
        yield from ([key, *rest] for rest in (paths_in(value) if isinstance(value, dict) else []))


def without_empty_tables(table):
    inner = {key: without_empty_tables(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value != {}}


def random_edit(draw, table):
    """Makes the edit in `table`, and returns its path and its value, which is None for a removal."""
    path = draw.choice([[], *paths_in(table)])
    path = path + draw.choices(["k", "new key", "é"], k=draw.choice([0, 0, 1, 2]) if path else 1)
    holder = table
    for key in path[:-1]:
        if not isinstance(holder.get(key), dict):
            holder[key] = {}
        holder = holder[key]
    old = holder.get(path[-1])
    values = [-1.5, 2e-7, True, 'a"\\\n#', [], [1, 2], [{"file": "a long name " * 4}] * 3]
    if isinstance(old, list) and old:
        values = [old[1:], old[:-1], old + ["more"], old[::-1], ["first"] + old]
    if old is not None and draw.random() < 0.3:
        del holder[path[-1]]
        return path, None
    holder[path[-1]] = draw.choice(values)
    return path, holder[path[-1]]


class Page(PageTest):
    def open_pier(self, *words, text=BANK):
        self.clip("a.wav")
        self.clip("b.wav")
        self.write("bank.toml", text)
        self.open(*words)

    def box(self, key):
        return self.find(f"input[type=number][aria-label={json.dumps(key)}]")

    def cell(self, surface, kind):
        return self.find(f"td[aria-label^='{surface} {kind}.']").get_property("className").split()

    def keys(self, *keys):
        self.until(lambda: self.browser.switch_to.active_element.send_keys(*keys) or True)

    def drag(self, element, start, *moves):
        from selenium.webdriver import ActionChains

        def attempt():
            # Asking for its place finds the element again if the page has redrawn it.
            self.assertTrue(element.rect)
            chain = ActionChains(self.browser, duration=0).move_to_element_with_offset(element, *start).click_and_hold()
            for move in moves:
                chain.move_by_offset(*move)
            chain.release().perform()
            return True

        self.until(attempt)

    def with_module(self, name, body, *values):
        return self.script(f"return import(new URL('cli/studio/page/{name}.js', location)).then({body})", *values)

    def saved_peak(self, surface):
        self.thud("audition", surface, "--bank", "bank.toml", "--every", 1, "--count", 1, "-o", ".saved.wav")
        return {"peak": peak_of(samples_of(self.path(".saved.wav")))}

    def test_shows_what_plays_and_keeps_names_as_text(self):
        self.open_pier(text=BANK + f"[surfaces.'{MARKUP}']\nnotes = '{MARKUP}'\nstep.clips = []\n")
        self.assertEqual([self.cell(*place)[0] for place in [("pier", "step"), ("deck", "step"), ("pier", "land"),
                                                             ("wood", "step"), (MARKUP, "step")]],
                         ["clips", "base", "stand-in", "synthesis", "silence"])
        self.until(lambda: "warning" in self.cell("pier", "step"))
        self.wait_for_text("fewer than four clips", ".inspector")
        self.pick("deck", "step")
        for key, origin in [("volume_db", "from pier.step"), ("distance", "built-in kinds.step"), ("mode", "default")]:
            self.wait_for_text(origin, f"[data-key='surfaces.deck.step.{key}']")

        # Each key of the schema has a control, and each control has a label.
        definitions = json.loads((SOURCE / "docs/bank.schema.json").read_text())["definitions"]
        self.pick("wood", "step")
        for tab, table in [("Sound", "sound"), ("Synthesis", "synth"), ("Surface", "surface")]:
            self.click(".tabs button", tab)
            shown = self.script("return [...document.querySelectorAll('aside [data-key]')].map((e) => e.dataset.key)")
            self.assertEqual({key.split(".")[-1] for key in shown},
                             set(definitions[table]["properties"]) - {"from_speed"})
            self.assertEqual(self.script("""return [...document.querySelectorAll("input, select, textarea")].filter(
                (e) => !e.ariaLabel && e.labels.length === 0).map((e) => e.outerHTML)"""), [])

        self.pick(MARKUP, "step")
        self.wait_for_text("Not played: the sound has `clips = []`", "#now")
        self.assertEqual(self.find("input[aria-label=notes]").get_property("value"), MARKUP)
        self.assertEqual(self.script("return document.images.length"), 0)
        self.assertEqual(self.script("""return performance.getEntriesByType("resource").filter(
            (entry) => !entry.name.startsWith(location.origin))"""), [])

    def test_tunes_compares_undoes_and_saves_only_what_was_edited(self):
        from selenium.webdriver import Keys
        original = "\ufeff" + BANK.replace("\n", "\r\n")
        self.open_pier(text=original)
        before = self.saved_peak("pier")
        first = self.hear(lambda: self.pick("pier", "step"))
        self.assertAlmostEqual(decibels(first, self.hear(lambda: self.enter(self.box("volume_db"), -7))), 6, delta=0.05)
        self.assertAlmostEqual(decibels(first, self.hear(lambda: self.press("Hear saved"))), 0, delta=0.05)
        self.assertAlmostEqual(decibels(first, self.hear(lambda: self.press("Undo"))), 0, delta=0.05)
        self.assertAlmostEqual(decibels(first, self.hear(lambda: self.press("Redo"))), 6, delta=0.05)
        self.keys(Keys.CONTROL, "s")
        self.wait_for_text("Saved", "#toast")
        self.assertEqual(self.path("bank.toml").read_bytes().decode(), original.replace("-1.0", "-7"))
        self.assertAlmostEqual(decibels(before, self.saved_peak("pier")), 6, delta=0.05)

        self.enter(self.box("volume_db"), 99)
        self.until(lambda: "error" in self.cell("pier", "step"))
        self.wait_for_text("volume_db", "[data-key='surfaces.pier.step.volume_db'] .problem")
        self.press("Save")
        self.wait_for_text("The bank has an error", "#toast")
        self.assertEqual(self.bank()["surfaces"]["pier"]["step"]["volume_db"], -7)
        self.click("[aria-label='Reset volume_db']")
        self.click("[aria-label='Remove b.wav']")
        self.drag(self.find("[data-key$='.gain'] .handle"), (0, 0), (0, 15))
        self.labelled("random_db from slider").send_keys(Keys.LEFT)
        self.save()
        step = self.bank()["surfaces"]["pier"]["step"]
        self.assertEqual((sorted(step), step["clips"], step["gain"][1]), (["clips", "gain", "random_db"], ["a.wav"], 1))
        self.assertLess(step["gain"][0], 0.6)
        self.assertLess(step["random_db"][0], -2)
        self.assertEqual(self.read("bank.toml").count("#"), 4)

    def test_walks_drops_and_scrapes_from_the_keyboard_and_tries_the_mix(self):
        from selenium.webdriver import Keys
        self.open_pier(text=BANK + "[surfaces.pier.impact]\nclips = 'a.wav'\nreference_mass = 5\nrandom_db = [0, 0]\n")
        self.hear(lambda: self.pick("deck", "step"))
        self.assertGreater(self.hear(lambda: self.keys(Keys.UP, Keys.SPACE))["peak"], 0.01)
        self.wait_for_text("pier step", "#heard")
        walk = self.hear(lambda: self.keys("w"))
        self.wait_for_text("a.wav", "#heard-details")
        self.assertGreater(decibels(self.hear(lambda: self.keys("r")), walk), 1)
        self.assertGreater(self.script("""const lane = document.querySelector("#picture [aria-label^='50 Hz']");
            return lane.getContext("2d").getImageData(0, 0, lane.width, lane.height).data.filter(
              (value, index) => index % 4 === 0 && value > 150).length"""), 100)
        drops = []
        for mass in [0.05, 200]:
            self.enter(self.find("[aria-label=Dropping] input"), mass)
            drops.append(self.hear(lambda: self.press("Drop")))
        self.wait_for_text("200 kg of pier on pier", "#heard")
        self.assertGreater(decibels(drops[1], drops[0]), 3)

        self.script("heard.length = 0")
        pad = self.find(".pad", "Drag to scrape").rect
        place = itertools.cycle([pad["x"] + 10, pad["x"] + 500])

        def mouse(event):
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
                "type": event, "x": next(place), "y": pad["y"] + 10, "button": "left", "clickCount": 1})

        mouse("mousePressed")
        self.until(lambda: mouse("mouseMoved") or self.script("return heard.some((block) => block.peak > 0.001)"))
        mouse("mouseReleased")
        self.wait_for_text("pier slide, by hand", "#heard")
        self.wait_for_text("synthesised slide", "#heard-details")

        self.press("Mix")
        self.hear(lambda: self.press("▶ Play a scene"))
        self.until(lambda: self.labelled("Level of sfx/footsteps").get_property("value") > -50)
        self.assertEqual(self.labelled("Level of combat").get_property("value"), -60)
        feet = self.hear(lambda: self.click("""[data-key='buses."sfx/contacts".mute'] input"""))
        self.assertAlmostEqual(decibels(feet, self.hear(self.labelled("Try low_health").click)), 12, delta=1)
        self.save()
        self.assertEqual(self.bank()["buses"], {"sfx/contacts": {"mute": True}})

    def test_tunes_what_is_inherited_without_losing_the_rest(self):
        self.open_pier()
        landing = self.hear(lambda: self.pick("pier", "land"))
        self.assertGreater(self.hear(lambda: self.press("Give it a sound of its own"))["peak"], landing["peak"] / 2)
        self.pick("glass", "impact")
        self.click(".tabs button", "Synthesis")
        self.enter(self.box("level_db"), -20)
        self.press("Settings")
        for fold in ["walkers", "soldier", "gear"]:
            self.click("summary", fold)
        self.enter(self.box("metal"), -3)
        self.press("Text")
        self.labelled("The bank's text").send_keys("# typed")
        self.click("[aria-label='Revert surfaces.pier.land.volume_db']")
        self.save()
        bank = self.bank()
        self.assertEqual(bank["surfaces"]["pier"]["land"], {"clips": ["a.wav", "b.wav"]})
        self.assertEqual(bank["surfaces"]["glass"], {"impact": {"synth": {"level_db": -20}}})
        soldier = bank["walkers"]["soldier"]
        self.assertEqual((soldier["base"], soldier["gear"]["metal"], "cloth" in soldier["gear"]), ("soldier", -3, True))
        self.assertIn("# typed", self.read("bank.toml"))

    def test_takes_in_other_editors_and_keeps_edits_when_the_server_goes(self):
        self.open_pier()
        self.path("bank.toml").unlink()
        self.wait_for_text("not saved yet", "#state")
        self.write("bank.toml", BANK.replace("-1.0", "-2"))
        self.until(lambda: self.box("volume_db").get_property("value") == "-2")
        self.enter(self.box("volume_db"), -3)
        theirs = BANK.replace("-1.0", "-2") + "noise_radius = 4 # theirs\n"
        self.write("bank.toml", theirs)
        self.wait_for_text("on top of those changes", "#toast")
        self.write("bank.toml", theirs.replace("-2", "-4"))
        self.press("Save")
        self.wait_for_text("the file has -4, and you have -3", "#banner")
        self.assertEqual(self.read("bank.toml"), theirs.replace("-2", "-4"))
        self.press("Keep my edits")
        self.save()
        self.assertEqual(self.read("bank.toml"), theirs.replace("-2", "-3"))

        self.enter(self.box("volume_db"), -5)
        self.press("⋯")
        self.press("Quit the studio")
        self.server.wait()
        self.wait_for_text("server has stopped. Your edits are kept", "#banner")
        self.open()
        self.save()
        self.assertEqual(self.read("bank.toml"), theirs.replace("-2", "-5"))

    def test_goes_from_an_empty_folder_to_a_pack(self):
        self.write("sounds/recordings/FS_wood_01.wav", "Another file has this name.")
        for number in [1, 2]:
            self.clip(f"new/FS_wood_0{number}.wav", knock(seed=number))
        self.clip("new/mystery.wav")
        self.clip("new/gravel walk.wav", [s for n in range(4) for s in [0] * (RATE // 2) + knock(seed=n)] + [0] * RATE)
        self.open("sounds")
        self.wait_for_text("This folder has no bank yet")
        self.press("New surface")
        self.find("dialog input").send_keys("duct")
        self.find("dialog select").send_keys("a s")
        self.assertGreater(self.hear(lambda: self.press("Make it"))["peak"], 0.01)

        for type in ["dragEnter", "drop"]:
            data = {"items": [], "files": [str(file) for file in self.path("new").iterdir()], "dragOperationsMask": 1}
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": type, "x": 300, "y": 300, "data": data})
        self.wait_for_text("3 recordings placed by name, and 1 left out")
        card = self.find(".card.unplaced")
        surface, kind = (lasting(lambda n=n: card.find_elements("css selector", ".place input")[n]) for n in (0, 1))
        surface.send_keys("duct")
        kind.send_keys("impact")
        self.click("[aria-label^='Cuts of']", "4 cuts")
        self.click("[aria-label='Remove cut 2']")
        self.press("Use these cuts")
        self.hear(lambda: self.press("Add to the bank"))
        self.press("Export pack")
        self.press("Save and export")
        self.wait_for_text("Wrote bank.thud", "#toast")

        surfaces = tomllib.loads(self.read("sounds/bank.toml"))["surfaces"]
        self.assertEqual([round(clip["start"], 1) for clip in surfaces["gravel"]["step"]["clips"]], [0.5, 1.7, 2.3])
        self.assertEqual(sorted(surfaces["duct"]), ["impact", "synth"])
        self.assertEqual(self.clips_of("duct", "impact", bank="sounds/bank.thud"), {"recordings/mystery.wav"})
        self.assertEqual(self.clips_of("wood", "step", bank="sounds/bank.thud"),
                         {"recordings/FS_wood_01_2.wav", "recordings/FS_wood_02.wav"})
        self.assertEqual(self.read("sounds/recordings/FS_wood_01.wav"), "Another file has this name.")

    def test_follows_a_game_and_assigns_its_materials(self):
        def play(*records):
            with self.path("game.jsonl").open("a") as file:
                file.writelines(json.dumps(record) + "\n" for record in records)

        step = [{"op": "walker", "id": 7, "ground": {"object": 1}, "drive": "events"},
                {"op": "foot", "id": 7, "speed": 2}, {"op": "update", "dt": 0.5}]
        self.open_pier("--follow", "game.jsonl")
        self.wait_for_text("Waiting for the game")
        play({"op": "start"}, {"op": "object", "id": 1, "material": "M_Zorb"}, *step,
             {"op": "play", "kind": "impact", "pos": [900, 0, 0]}, *step)
        for words in ["walker 7 · stone", "too_far", "voices in use, at most", "stone\tdefault\t2"]:
            self.wait_for_text(words, "main")
        self.labelled("Surface for M_Zorb").send_keys("pier")
        self.click("[aria-label='Assign M_Zorb']")
        self.wait_for_text("→ pier, once you save")
        lane = self.labelled("walker 7 · stone")
        self.assertGreater(self.hear(lambda: self.drag(lane, (2 - lane.size["width"] // 2, 0), (60, 0)))["peak"], 0.01)
        self.wait_for_text(".wav", "#heard-details")
        self.save()
        self.assertEqual(self.bank()["surfaces"]["pier"]["materials"], ["M_Zorb"])
        play(*step)
        self.wait_for_text("walker 7 · pier", "main")

    def test_any_edit_changes_one_value_and_keeps_every_comment(self):
        self.open()
        cases, expected = [], []
        for seed in range(400):
            draw = random.Random(seed)
            table = tomllib.loads(AWKWARD[1:])
            edits = []
            for _ in range(3):
                edits.append(random_edit(draw, table))
                table = without_empty_tables(table)
            cases.append([AWKWARD.replace("\n", "\r\n") if seed % 2 else AWKWARD, edits])
            expected.append(table)
        texts = self.with_module("toml_edit", """({ withValue }) => JSON.parse(arguments[0]).map(([text, edits]) =>
            edits.reduce((edited, [path, value]) => withValue(edited, path, value ?? undefined), text))""",
                                 json.dumps(cases))
        for (before, edits), table, text in zip(cases, expected, texts):
            with self.subTest(edits=edits, text=text):
                self.assertEqual(without_empty_tables(tomllib.loads(text[1:])), table)
                self.assertEqual(text.count("\r\n"), text.count("\n") if "\r" in before else 0)
                # The comments inside a list go only with the list itself.
                replaces_list = any(path[:3] == ["a", "b", "list"][:len(path)] for path, _ in edits)
                for number in [1, 2, 3, 4, 8, 9] + ([] if replaces_list else [5, 6, 7]):
                    self.assertIn(f"# c{number}", text)

    def test_an_excerpt_sounds_exactly_as_the_whole_bank(self):
        text = BANK + """[surfaces.crate]
            impact = { clips = ["a.wav"], against.pier.volume_db = -9, against.far.volume_db = 3 }
            [surfaces.far.step]\nclips = "b.wav"
            [surfaces.bell.gear]\nclips = "b.wav"
            [walkers.cat]\ngear.bell = 0
            """
        self.open_pier(text=text)
        excerpt = self.with_module("player", "({ excerptFor }) => excerptFor(...arguments)", text,
                                   [{"surface": "crate", "other": "deck"}])
        self.assertEqual(tomllib.loads(excerpt)["surfaces"]["far"], {})
        self.write("excerpt.toml", excerpt)
        for words in [["crate", "impact", "--against", "deck", "--count", 3], ["deck", "--walker", "cat"]]:
            for bank in ["bank", "excerpt"]:
                self.thud("audition", *words, "--bank", f"{bank}.toml", "-o", f"{bank}.wav")
            self.assertTrue(samples_of(self.path("bank.wav")) == samples_of(self.path("excerpt.wav")))


if __name__ == "__main__":
    unittest.main()
