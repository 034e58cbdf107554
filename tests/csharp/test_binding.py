"""Builds the binding once, and runs its tests on .NET and on Mono with the library from the Unity package's zip."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DOTNET = os.environ["DOTNET"]
ZIP = zipfile.ZipFile(Path(os.environ["THUD_BUILD"]) / "thud-unity.zip")


class Binding(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for part in ("integrations/csharp", "tests/csharp"):
            shutil.copytree(SOURCE / part, cls.folder / part, ignore=shutil.ignore_patterns("bin", "obj"))
        ZIP.extractall(cls.folder / "integrations/unity")
        cls.call(DOTNET, "build", "tests/csharp", "-c", "Release", "-o", "out", "--source", cls.folder, "-warnaserror",
                 "--disable-build-servers", "-v", "quiet")
        shutil.copy(cls.folder / "integrations/unity/com.thud.audio/Plugins/linux-x86_64/libthud_native.so",
                    cls.folder / "out")

    @classmethod
    def call(cls, *words):
        quiet = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "DOTNET_CLI_HOME": str(cls.folder),
                 "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
        subprocess.run(words, cwd=cls.folder, env={**os.environ, **quiet}, check=True, timeout=300)

    def test_on_dotnet(self):
        framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
        config = json.dumps({"runtimeOptions": {"framework": framework}})
        (self.folder / "out/Tests.runtimeconfig.json").write_text(config)
        (self.folder / "out/Tests.deps.json").unlink()
        self.call(DOTNET, "out/Tests.dll", SOURCE)

    def test_on_mono(self):
        self.call("mono", "out/Tests.dll", SOURCE)

    def test_the_package_holds_the_whole_binding(self):
        binding = SOURCE / "integrations/csharp"
        sources = [path for path in binding.rglob("*.cs") if path.relative_to(binding).parts[0] not in ("bin", "obj")]
        self.assertIn(binding / "Generated/Walkers.g.cs", sources)
        for path in sources:
            packaged = f"com.thud.audio/Runtime/Binding/{path.relative_to(binding).as_posix()}"
            self.assertEqual(ZIP.read(packaged), path.read_bytes())
        self.assertIn("com.thud.audio/Runtime/Binding/Thud.Binding.asmdef", ZIP.namelist())

    def test_is_formatted(self):
        self.call(DOTNET, "format", "whitespace", "--folder", "--verify-no-changes", "--exclude", "**/obj/**")

    def test_the_package_gives_each_asset_its_own_lasting_id(self):
        names = {name.rstrip("/") for name in ZIP.namelist()} - {"com.thud.audio"}
        metas = {name for name in names if name.endswith(".meta")}
        self.assertEqual({name + ".meta" for name in names - metas}, metas)
        self.assertEqual(len({ZIP.read(meta) for meta in metas}), len(metas))
        self.assertIn(b"guid: f670fd602f093ed2c80a1ff4fb776e6e", ZIP.read("com.thud.audio/Runtime/ThudBody.cs.meta"))


if __name__ == "__main__":
    unittest.main()
