"""Reads the tables of src/command/tables/ for the scripts that write bindings and docs from them.

Run by itself, it fails if the tables and the public headers disagree.
"""
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Iterator, Optional

from c_api import ROOT, Declaration, constants_of, declarations

NO_KEY = 2**64 - 1
# These take an engine and can fail, but change no decision, so a trace does not hold them.
UNTRACED_FUNCTIONS = {"thud_render", "thud_render_stems", "thud_set_sample_rate"}


@dataclass
class Field:
    """One row of a table. src/command/field.hpp says what each part means."""
    name: str
    type: str
    struct: str
    shape: str
    offset: int
    item_size: int
    length: int
    default: Any
    trace_default: Any
    limits: list[Optional[float]]
    clamp: list[Optional[float]]
    words: str
    may_be_null: bool
    flag: str
    count: str
    stride: str
    trace_group: str
    trace_name: str
    tracing: str
    is_map: bool


@dataclass
class Struct:
    name: str
    size: int
    fields: list[Field]


@dataclass
class Command:
    op: str
    source: str
    arguments: str


@dataclass
class Tables:
    structs: dict[str, Struct]
    commands: list[Command]

    def row(self, field: Declaration) -> Optional[Field]:
        struct, name = field.name.split(".")
        rows = self.structs[struct].fields if struct in self.structs else []
        return next((row for row in rows if row.name == name), None)


@cache
def tables() -> Tables:
    structs = ",".join(item.name for item in declarations() if item.kind == "struct")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "print_tables"
        subprocess.run(["g++", "-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/src", f"-DTHUD_STRUCTS={structs}",
                        "-o", program, ROOT / "scripts" / "print_tables.cpp"], check=True)
        lines = [json.loads(line) for line in subprocess.check_output([program], text=True).splitlines()]
    return Tables({line["name"]: Struct(line["name"], line["size"], [Field(**row) for row in line["fields"]])
                   for line in lines if "fields" in line},
                  [Command(**line) for line in lines if "op" in line])


def number_text(number: float) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{number:.10g}")


def default_text(field: Declaration, row: Field) -> str:
    """The default as a C programmer would write it, or "" for a struct, whose own fields have theirs."""
    if row.type == "struct" and row.shape != "list":
        return ""
    if constants := constants_of(field.type):
        return next(name for name, value in constants.items() if value == row.default)
    if row.default == NO_KEY:
        return "THUD_NO_KEY"
    if isinstance(row.default, list):
        return f"({', '.join(map(number_text, row.default))})"
    return number_text(row.default) if isinstance(row.default, float) else json.dumps(row.default)


def rules_text(row: Field) -> str:
    """What the checks accept, in a few words. It leaves out that every number must be finite."""
    rules = []
    lowest, highest = row.limits
    if lowest is not None and row.type not in ("choice", "switch"):
        rules.append(number_text(lowest) + (" or more" if highest is None else f" to {number_text(highest)}"))
    lowest, highest = row.clamp
    if lowest is not None and highest is not None:
        rules.append(f"clamped to {number_text(lowest)} to {number_text(highest)}")
    if not row.may_be_null:
        rules.append("not THUD_NO_KEY" if row.type == "uint64" else "no null items" if row.count else "not null")
    if row.flag:
        rules.append(f"ignored unless {row.flag}")
    return "; ".join(rules)


def stated_default(field: Declaration) -> str:
    """The default that a field's comment gives, as in "Default: 1." or a leading "1; ...", or "" if none."""
    value = r'true|false|null|-?\d+(?:\.\d+)?|THUD_\w+|\([-\d., ]+\)|"\w+"'
    found = re.search(rf"\bDefault: ({value})", field.comment) or re.match(rf"({value})(?:[;:]|$)", field.comment)
    if not found or (found[1].startswith("THUD_") and found[1] not in {*constants_of(field.type), "THUD_NO_KEY"}):
        return ""
    return found[1]


def meaning(field: Declaration) -> str:
    """A field's comment, without a bare statement of its default."""
    stated = re.escape(stated_default(field))
    return re.sub(rf"^{stated}(; |$)| ?Default: {stated}\.", "", field.comment).strip() if stated else field.comment


def field_problems(field: Declaration, row: Optional[Field]) -> Iterator[str]:
    if row is None:
        yield f"{field.name} has no row; add THUD_FIELD({field.name.split('.')[1]}) in src/command/tables/"
    elif stated_default(field) not in ("", default_text(field, row)):
        yield f"the comment of {field.name} gives the default {stated_default(field)}, and its row " \
              f"{default_text(field, row)}; correct one"
    elif constants_of(field.type) and row.type not in ("choice", "switch"):
        yield f"{field.name} is an enumeration; give its row one_of"


def problems(items: list[Declaration], described: Tables) -> Iterator[str]:
    """Each way in which the headers' `items` and the tables disagree."""
    names = {item.name for item in items}
    traced = {name for command in described.commands for name in re.findall(r"thud_\w+", command.source)}
    for item in items:
        found: list[str] = []
        if item.kind == "struct" and f"{item.name}_init" in names and item.name not in described.structs:
            found = [f"{item.name} has no table; add THUD_DESCRIBE({item.name}) in src/command/tables/"]
        elif item.kind == "field" and item.name.split(".")[0] in described.structs:
            found = [] if item.name.endswith(".struct_size") else list(field_problems(item, described.row(item)))
        elif item.type.startswith("thud_result (thud_engine *,") or item.type == "thud_result (thud_engine *)":
            if item.name not in traced | UNTRACED_FUNCTIONS:
                found = [f"{item.name} has no command; add THUD_COMMAND in src/command/tables/, and list it there"]
        yield from (f"{item.header}:{item.line}: {text}" for text in found)


def checked_tables() -> Tables:
    """Ends the script if the tables and the headers disagree."""
    if found := list(problems(declarations(), tables())):
        sys.exit("\n".join(found))
    return tables()


if __name__ == "__main__":
    checked_tables()
