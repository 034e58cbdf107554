"""Writes docs/api.md, and the table of records in docs/traces.md. With --check, only compares."""
import html
import json
import re
from itertools import groupby
from pathlib import Path
from typing import Iterator

import generated
from c_api import ROOT, Declaration, declarations, opening_comment
from tables import Field, Tables, checked_tables, default_text, meaning, number_text, rules_text, NO_KEY

HEADER_ORDER = "types engine walkers contacts world surfaces sounds mixing cues mixer stats bank files traces".split()
INTRODUCTION = """# The C API

This is the reference for every type and function. To get started, read the [tutorial](tutorial.md) first, and
keep the [glossary](glossary.md) at hand. `thud/thud.h` includes every header but `files.h` and `traces.h`, which
belong to the optional files library.

For a struct that you fill, **Default** is what its init function writes and **Accepts** is what Thud checks. Every
number must also be finite, and a name may have at most 255 bytes. A value that is clamped is not an error.

`scripts/regenerate.py` writes this page from `include/thud/` and `src/command/tables/`.
"""
RECORDS_START, RECORDS_END = "<!-- records -->\n", "<!-- end -->"


# ---- docs/api.md ----

def escaped(text: str) -> str:
    """Keeps a comment from being read as HTML or emphasis, except between backticks."""
    parts = text.split("`")
    parts[::2] = [html.escape(part, quote=False).replace("*", r"\*") for part in parts[::2]]
    return "`".join(parts)


def table(heads: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"
    return line(heads) + "|---" * len(heads) + "|\n" + "".join(map(line, rows))


def statement(item: Declaration) -> str:
    lines = item.header.read_text().splitlines()[item.line - 1:]
    if lines[0].startswith("#define"):
        return lines[0].split("/*")[0].strip()
    return " ".join(" ".join(lines).split(";")[0].split()).removeprefix("THUD_API ") + ";"


def field_code(field: Declaration) -> str:
    code = f"{field.type} {field.name.split('.')[1]}"
    return "`" + re.sub(r"(\[\d+\]) (\w+)$", r"\2\1", code).replace(" * ", " *") + "`"


def members_table(owner: Declaration, members: list[Declaration], tables: Tables) -> str:
    if owner.kind != "struct":
        return table(["Value", "Meaning"], [[f"`{item.name}`", escaped(item.comment)] for item in members])
    fields = [item for item in members if not item.name.endswith(".struct_size")]
    rows = [(field, tables.row(field)) for field in fields]
    if owner.name not in tables.structs:
        return table(["Field", "Meaning"], [[field_code(field), escaped(field.comment)] for field in fields])
    return table(["Field", "Default", "Accepts", "Meaning"],
                 [[field_code(field), default_text(field, row), rules_text(row), escaped(meaning(field))]
                  for field, row in rows if row])


def entries(items: list[Declaration]) -> Iterator[tuple[Declaration, list[Declaration]]]:
    """Each declaration, with its fields or values."""
    starts = [index for index, item in enumerate(items) if not item.is_member]
    for start, end in zip(starts, starts[1:] + [len(items)]):
        yield items[start], items[start + 1:end]


def section(header: Path, items: list[Declaration], tables: Tables) -> str:
    opening = re.sub(r"^  (\w+) +", r"- **\1**: ", opening_comment(header), flags=re.M)
    blocks = [f"## {header.name}", opening.replace(":\n- ", ":\n\n- ", 1)]
    for item, members in entries(items):
        if members:
            blocks += [f"### {item.name}", escaped(item.comment), members_table(item, members, tables).rstrip()]
        else:
            blocks += [f"**`{statement(item)}`**" + (f"<br>\n{escaped(item.comment)}" if item.comment else "")]
    return "\n" + "\n\n".join(filter(None, blocks)) + "\n"


def api_page(tables: Tables) -> str:
    items = sorted(declarations(), key=lambda item: HEADER_ORDER.index(item.header.stem))
    return INTRODUCTION + "".join(section(header, list(group), tables)
                                  for header, group in groupby(items, lambda item: item.header))


# ---- The records in docs/traces.md ----

def trace_default_text(row: Field) -> str:
    """What leaving the field out means, or "" if that is zero, false, nothing or the first of its words."""
    value = row.trace_default
    if value in (None, 0, NO_KEY, [0, 0, 0]):
        return ""
    if row.type == "choice":
        return row.words.split(", ")[int(value)] if value > 0 else ""
    return number_text(value) if isinstance(value, float) else json.dumps(value)


def traced_field(row: Field, tables: Tables) -> str:
    if not row.trace_name:
        return traced_fields(tables.structs[row.struct].fields, tables)
    text = f"**`{row.trace_name}`**" if row.tracing == "required" else f"`{row.trace_name}`"
    if default := trace_default_text(row):
        text += f" = {default}"
    if row.words:
        text += f" ({row.words})"
    if row.struct:
        fields = tables.structs[row.struct].fields
        inside = "{" + traced_fields(fields[1:] if row.is_map else fields, tables) + "}"
        text += f' {{"N": {inside}}}' if row.is_map else f" {inside}" if row.shape == "single" else f" [{inside}]"
    return text


def traced_fields(rows: list[Field], tables: Tables) -> str:
    groups: dict[str, list[Field]] = {}
    for row in rows:
        if row.tracing not in ("implied", "never"):
            groups.setdefault(row.trace_group or row.name, []).append(row)
    texts = []
    for members in groups.values():
        text = ", ".join(traced_field(row, tables) for row in members)
        texts.append(f"`{members[0].trace_group}` {{{text}}}" if members[0].trace_group else text)
    return ", ".join(texts)


def traces_page(page: str, tables: Tables) -> str:
    rows = [[f"`{command.op}`", re.sub(r"thud_\w+", r"`\g<0>`", command.source),
             traced_fields(tables.structs[command.arguments].fields, tables)] for command in tables.commands]
    start = page.index(RECORDS_START) + len(RECORDS_START)
    return page[:start] + table(["`op`", "Stands for", "Fields"], rows) + page[page.index(RECORDS_END, start):]


def main() -> None:
    tables = checked_tables()
    generated.write(ROOT / "docs" / "api.md", api_page(tables))
    traces = ROOT / "docs" / "traces.md"
    generated.write(traces, traces_page(traces.read_text(encoding="utf-8"), tables))


if __name__ == "__main__":
    main()
