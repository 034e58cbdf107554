import json
import unittest

from harness import ToolTest


class Names(ToolTest):
    def test_says_what_a_name_becomes_and_why(self):
        self.write("bank.toml", 'built_in = true\n[surfaces.ice]\nterrain_layers = ["Glass*"]\n')
        said = self.thud("names", "M_Wood_01", "grass_rock", "Gravle")
        self.assertRegex(said, r'M_Wood_01 +wood +by the word "wood"\n.*names stone too\n.*unknown.*mean "gravel"')
        names = "\ufeffGlass_02\r\nOffice\r\n"
        said = self.thud("names", "-", "--bank", "bank.toml", "--as", "terrain", "--json", input=names)
        lines = map(json.loads, said.splitlines())
        self.assertEqual([(line["name"], line["surface"], line["evidence"]) for line in lines],
                         [("Glass_02", "ice", "Glass*"), ("Office", "", "")])

    def test_a_run_names_each_unknown_name_once(self):
        records = [{"op": "object", "id": key, "material": f"PM_Zorbium{key}_"} for key in range(40)]
        for frame in range(80):
            walker = {"op": "walker", "id": 1, "type": "playr", "pos": [frame, 0, 0], "ground": {"object": frame // 2}}
            records += [walker, {"op": "play", "kind": "impakt"}, {"op": "update", "dt": 0.4}]
        self.trace("game.jsonl", *records)
        for flags in [[], ["--explain"]]:
            said = self.thud("render", "game.jsonl", "--cues", "cues.jsonl", *flags)
            self.assertEqual([said.count(name) for name in ["Zorbium1_", "Zorbium39_", "playr", "impakt"]], [1] * 4)
        self.assertIn("playr", said.partition("Names that the bank lacks")[2])


if __name__ == "__main__":
    unittest.main()
