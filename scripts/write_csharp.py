#!/usr/bin/env python3
"""Writes the C# binding's enumerations, structs and functions from the C headers. With --check, only compares."""
import os
import re
import sys
from pathlib import Path
from typing import Iterator

from c_api import HEADERS, ROOT, Declaration, declarations

FOLDER = ROOT / "integrations" / "unity" / "com.thud.audio" / "Runtime" / "Binding" / "Generated"
ALL = declarations()
NUMBERS = {"void": "void", "float": "float", "double": "double", "bool": "bool", "char": "byte", "size_t": "UIntPtr",
           "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong", "thud_key": "ulong", "thud_name": "ulong"}
# Unity has an Object and a Terrain, C# an Error of its own, and no field may have its struct's name.
RENAMED = {"thud_object": "WorldObject", "thud_terrain": "TerrainTile", "thud_error": "ErrorText",
           "thud_foot.foot": "Index", "thud_part.part": "Index"}
HANDLES = {"thud_engine": "Engine", "thud_bank": "Bank", "thud_reply": "IntPtr"}
# These take the bare pointer: one runs as the handle closes, and the audio thread must never close one.
UNCOUNTED = {"thud_engine_destroy", "thud_bank_release", "thud_render", "thud_render_stems"}


def pascal(name: str) -> str:
    words = name.split(".")[-1].lower().removeprefix("thud_").split("_")
    return RENAMED.get(name, "".join(word.capitalize() for word in words))


def split_type(c_type: str) -> tuple[str, int]:
    return re.sub(r"const|[* ]", "", c_type), c_type.count("*")


def value_type(c_type: str) -> str:
    base, stars = split_type(c_type)
    if (base, stars) == ("char", 1):
        return "Text"
    return "IntPtr" if stars or base.endswith("_fn") else NUMBERS.get(base, pascal(base))


def parameter_type(function: str, c_type: str) -> str:
    base, stars = split_type(c_type)
    if base in HANDLES:
        handle = "IntPtr" if function in UNCOUNTED else HANDLES[base]
        return handle if stars == 1 else f"out {handle}"
    if stars and base != "char":
        return value_type(base) + "*" * stars
    return "[MarshalAs(UnmanagedType.U1)] bool" if base == "bool" else value_type(c_type)


def field_lines(field: Declaration) -> Iterator[str]:
    name = pascal(field.name)
    c_type, _, count = field.type.rstrip("]").partition("[")
    if c_type.strip() == "char":
        yield f"public fixed byte {name}[{count}];"
    elif count:
        length = int(count)
        yield f"public {value_type(c_type)} {', '.join(f'{name}{i}' for i in range(length))};"
    elif c_type == "bool":
        byte = "_" + name[0].lower() + name[1:]
        yield f"private byte {byte};"
        yield f"public bool {name} {{ readonly get => {byte} != 0; set => {byte} = value ? (byte)1 : (byte)0; }}"
    else:
        yield f"public {value_type(c_type)} {name};"


def struct_lines(struct: Declaration) -> Iterator[str]:
    name = pascal(struct.name)
    members = [line for item in ALL if item.name.startswith(struct.name + ".") for line in field_lines(item)]
    if any(item.name == struct.name + "_init" for item in ALL):
        init = f"Native.{struct.name}_init(&made, (UIntPtr)sizeof({name}));"
        members.append(f"public static {name} Default {{ get {{ {name} made; {init} return made; }} }}")
    yield f"/// <summary>{struct.name}, in {struct.header.name}.</summary>"
    yield "[StructLayout(LayoutKind.Sequential)]"
    yield from block(f"public unsafe partial struct {name}", members)


def enum_lines(enum: Declaration, following: list[Declaration]) -> Iterator[str]:
    end = next(i for i, item in enumerate(following) if item.kind != "constant" or item.name.startswith("THUD_MAX"))
    names = [item.name for item in following[:end]]
    prefix = os.path.commonprefix(names).rpartition("_")[0] + "_"
    values = dict(re.findall(r"(THUD_\w+) = (\d+)", enum.header.read_text()))
    members = [f"{pascal(name.removeprefix(prefix))} = {values[name]}," for name in names]
    yield from block(f"public enum {pascal(enum.name)}", members)


def function_lines(function: Declaration) -> Iterator[str]:
    result, _, listed = function.type.rstrip(")").partition("(")
    found = re.search(rf"THUD_API [^;(]*\b{function.name}\(([^)]*)\)", function.header.read_text())
    names = re.findall(r"(\w+)(?:,|$)", found[1] if found else "")
    parameters = [f"{parameter_type(function.name, c_type)} {'@' if name == 'object' else ''}{name}"
                  for c_type, name in zip(listed.split(", "), names) if c_type != "void"]
    yield "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]"
    yield f"public static extern {parameter_type(function.name, result)} {function.name}({', '.join(parameters)});"


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *(f"    {line}" if line else "" for line in lines), "}", ""]


def text_for(header: Path) -> str:
    types: list[str] = []
    functions: list[str] = []
    for index, item in enumerate(ALL):
        if item.header != header:
            continue
        if item.kind == "struct":
            types += struct_lines(item)
        elif item.kind == "type" and item.type == "int32_t":
            types += enum_lines(item, ALL[index + 1:])
        elif item.kind == "function":
            functions += function_lines(item)
    body = types + block("public static unsafe partial class Native", functions)[:-1]
    head = [f"// <auto-generated>By scripts/write_csharp.py, from thud/{header.name}.</auto-generated>",
            "using System;", "using System.Runtime.InteropServices;", ""]
    return "\n".join(head + block("namespace Thud", body))


def main() -> None:
    for header in HEADERS:
        if header.stem in ("thud", "files", "traces"):
            continue
        path = FOLDER / f"{header.stem.capitalize()}.g.cs"
        if "--check" not in sys.argv:
            path.write_text(text_for(header))
        elif not path.exists() or path.read_text() != text_for(header):
            sys.exit(f"{path} is out of date; run scripts/write_csharp.py")


if __name__ == "__main__":
    main()
