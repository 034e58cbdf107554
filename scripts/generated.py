"""Writing a generated file, or with --check on the command line, only making sure that it is up to date."""
import sys
from pathlib import Path


def write(path: Path, text: str) -> None:
    if path.exists() and path.read_text(encoding="utf-8") == text:
        return
    if "--check" in sys.argv:
        sys.exit(f"{path} is out of date; run scripts/regenerate.py")
    path.write_text(text, encoding="utf-8")
