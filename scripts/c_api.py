"""Reads the public C headers, for the ABI list and the reference."""
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

from pycparser import CParser, c_ast, c_generator  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[1]
HEADERS = sorted((ROOT / "include" / "thud").glob("*.h"))
STANDARD_TYPES = "bool size_t int32_t uint32_t uint64_t".split()


@dataclass
class Declaration:
    """`kind` is function, type, struct, field or constant. A field's name is STRUCT.FIELD."""
    kind: str
    name: str
    type: str
    header: Path
    line: int


def without_names(node: Any) -> Any:
    if isinstance(node, c_ast.TypeDecl):
        node.declname = None
    for child in node:
        without_names(child)
    return node


def type_of(node: Any) -> str:
    return str(c_generator.CGenerator().visit(c_ast.Typename(None, [], None, without_names(node.type))))


def parsed() -> Any:
    text = "".join(f"typedef int {name};\n" for name in STANDARD_TYPES)
    # The standard headers are left out: they use extensions that the parser does not know.
    for header in sorted(HEADERS, key=lambda path: path.name != "types.h"):
        text += f'#include "{header.as_posix()}"\n'
    empty = ["-D_STDBOOL_H", "-D_STDDEF_H", "-D_GCC_WRAP_STDINT_H", "-D__attribute__(x)="]
    done = subprocess.run(["gcc", "-E", "-xc", "-std=c99", f"-I{ROOT}/include", *empty, "-"],
                          input=text, stdout=subprocess.PIPE, text=True, check=True)
    return CParser().parse(done.stdout)


def declared_by(node: Any) -> Iterator[tuple[str, str, str, Any]]:
    inner = getattr(node.type, "type", None)
    if isinstance(node.type, c_ast.Enum):
        for constant in node.type.values.enumerators:
            yield "constant", constant.name, "", constant
    elif isinstance(node.type, c_ast.FuncDecl):
        yield "function", node.name, type_of(node), node
    elif isinstance(inner, c_ast.Struct) and inner.decls:
        yield "struct", node.name, "", inner
        for field in inner.decls:
            yield "field", f"{node.name}.{field.name}", type_of(field), field
    else:
        yield "type", node.name, type_of(node), node


def declarations() -> list[Declaration]:
    found = [Declaration(kind, name, type_text, Path(at.coord.file).resolve(), at.coord.line)
             for node in parsed().ext if "include/thud/" in node.coord.file
             for kind, name, type_text, at in declared_by(node)]
    for header in HEADERS:
        for number, line in enumerate(header.read_text().splitlines(), 1):
            if match := re.match(r"#define (THUD_(?:MAX|NO)_\w+) ", line):
                found.append(Declaration("constant", match[1], "", header, number))
    return sorted(found, key=lambda item: (item.header, item.line))
