#!/usr/bin/env python3
"""check_emscripten.py BUILD EMSCRIPTEN_PREFIX: fails if the runtime does not compile with Emscripten.

Its standard library, like MSVC's, has classes where GCC's has pointers, and its size_t has 32 bits. The sources and
their flags come from a configured build. Nothing is generated or linked, which would take minutes.
"""
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEADER_LIBRARIES = ["hwy", "toml++", "stb"]
FLAGS = ["-std=c++20", "-fsyntax-only", "-msimd128", "-fwasm-exceptions"]


def problems_in(entry: dict[str, str], prefix: Path, headers: str) -> str:
    flags = [word for word in shlex.split(entry["command"]) if word.startswith(("-I", "-D"))]
    # Debian's folders would bring the host's C library, so the compiler sees only links to the header libraries.
    flags += ["-isystem", headers, "-isystem", f"{headers}/stb"]
    command = [str(prefix / "bin/em++"), *FLAGS, *flags, entry["file"]]
    done = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True,
                          env={**os.environ, "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"})
    return "" if done.returncode == 0 else f"{entry['file']}:\n{done.stderr}"


def main(build: Path, prefix: Path) -> str:
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    runtime = [entry for entry in entries if "thud_objects.dir" in entry["command"]]
    if not runtime:
        return f"{build}: has none of the runtime's sources; configure it first"
    with tempfile.TemporaryDirectory() as headers, ThreadPoolExecutor(os.cpu_count()) as pool:
        for name in HEADER_LIBRARIES:
            Path(headers, name).symlink_to(Path("/usr/include", name))
        return "".join(pool.map(lambda entry: problems_in(entry, prefix, headers), runtime))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])) or None if len(sys.argv) == 3 else __doc__)
