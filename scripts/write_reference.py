"""Writes docs/api.md from the public headers. With --check, fails if it is out of step instead."""
import html
import re
import sys
from itertools import groupby
from pathlib import Path

from c_api import ROOT, Declaration, declarations

PAGE = ROOT / "docs" / "api.md"
ORDER = "types engine walkers contacts world surfaces sounds mixing cues stats bank files traces".split()


def plain(comment: str) -> str:
    return re.sub(r"^ ?\* ?", "", comment.strip().removeprefix("/*").removesuffix("*/"), flags=re.M).strip()


def cell(comment: str) -> str:
    text = " ".join(plain(comment).split())
    parts = text.split("`")
    parts[::2] = [html.escape(part, quote=False).replace("*", r"\*") for part in parts[::2]]
    return "`".join(parts).replace("|", r"\|")


class Header:
    def __init__(self, path: Path) -> None:
        self.text = path.read_text()
        self.lines = self.text.splitlines()

    def above(self, item: Declaration) -> str:
        before = "\n".join(self.lines[:item.line - 1])
        return cell(before[before.rindex("/*"):]) if before.endswith("*/") else ""

    def beside(self, item: Declaration) -> str:
        match = re.search(r"/\*.*\*/", self.lines[item.line - 1])
        return cell(match[0]) if match else ""

    def statement(self, item: Declaration) -> str:
        text = " ".join(" ".join(self.lines[item.line - 1:]).split(";")[0].split())
        return text.removeprefix("THUD_API ").removeprefix("typedef ")

    def member(self, item: Declaration) -> str:
        code = f"{item.type} {item.name.split('.')[1]}" if item.kind == "field" else item.name
        code = re.sub(r"(\[\d+\]) (\w+)$", r"\2\1", code).replace(" * ", " *")
        line = self.lines[item.line - 1]
        if line.startswith("#define"):
            code = line.removeprefix("#define ").split("/*")[0].strip()
        return f"`{code}` {self.beside(item)}".strip()


def section(path: Path, items: list[Declaration]) -> str:
    header = Header(path)
    rows: list[list[str]] = []
    for item in items:
        if item.kind == "field" and item.name.endswith(".struct_size"):
            continue
        if item.kind in ("field", "constant") and not header.lines[item.line - 1].startswith("#define"):
            rows[-1].append(header.member(item))
        elif item.kind == "constant":
            rows.append([header.member(item), header.above(item)])
        else:
            code = f"struct {item.name}" if item.kind == "struct" else header.statement(item)
            rows.append([f"`{code}`", header.above(item), header.beside(item)])
    table = "".join(f"| {first} | {'<br>'.join(filter(None, rest))} |\n" for first, *rest in rows)
    opening = plain(header.text[:header.text.index("*/") + 2])
    opening = re.sub(r"^  (\w+) +", r"- **\1**: ", opening, flags=re.M).replace(":\n- ", ":\n\n- ", 1)
    return f"\n## {path.name}\n\n{opening}\n\n| Declaration | Meaning |\n|---|---|\n{table}"


def page() -> str:
    items = sorted(declarations(), key=lambda item: ORDER.index(item.header.stem))
    return ("# The C API\n\n`scripts/write_reference.py` draws this page from `include/thud/`. `thud/thud.h` includes "
            "all but the last two\nheaders. A field's note starts with its default, where that is not zero.\n"
            + "".join(section(path, list(group)) for path, group in groupby(items, lambda item: item.header)))


def main() -> int:
    if "--check" not in sys.argv:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        print(f"{PAGE} is out of step with the headers; run scripts/write_reference.py")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
