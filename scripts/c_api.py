"""Reads the declarations of the public C headers, with their comments, for the scripts that write from them."""
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import Any, Iterator

from pycparser import CParser, c_ast, c_generator  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[1]
HEADERS = sorted((ROOT / "include" / "thud").glob("*.h"))
STANDARD_TYPES = "bool size_t int32_t uint32_t uint64_t".split()


@dataclass
class Declaration:
    """`kind` is function, type, struct, field or constant. A field's name is STRUCT.FIELD.

    A member is a field of the struct, or a value of the enumeration, that was declared last before it.
    """
    kind: str
    name: str
    type: str
    header: Path
    line: int
    is_member: bool = False
    comment: str = ""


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


def plain(comment: str) -> str:
    return re.sub(r"^ *\* ?", "", comment.strip().removeprefix("/*").removesuffix("*/"), flags=re.M).strip()


def opening_comment(header: Path) -> str:
    text = header.read_text()
    return plain(text[:text.index("*/") + 2])


def comment_of(header: Path, line: int) -> str:
    """The comment that stands directly above a line, and then the one that starts beside it."""
    lines = header.read_text().splitlines()
    before, after = "\n".join(lines[:line - 1]), "\n".join(lines[line - 1:])
    above = before[before.rindex("\n", 0, before.rindex("/*") + 1):].strip() if before.endswith("*/") else ""
    beside = re.match(r"[^\n]*?(/\*.*?\*/)", after, flags=re.S)
    comments = [above if above.startswith("/*") else "", beside[1] if beside else ""]
    return " ".join(" ".join(map(plain, comments)).split())


@cache
def declarations() -> list[Declaration]:
    found = [Declaration(kind, name, type_text, Path(at.coord.file).resolve(), at.coord.line,
                         is_member=kind in ("field", "constant"))
             for node in parsed().ext if "include/thud/" in node.coord.file
             for kind, name, type_text, at in declared_by(node)]
    for header in HEADERS:
        for number, line in enumerate(header.read_text().splitlines(), 1):
            if match := re.match(r"#define (THUD_(?:MAX|NO)_\w+) ", line):
                found.append(Declaration("constant", match[1], "", header, number))
    for item in found:
        item.comment = comment_of(item.header, item.line)
    return sorted(found, key=lambda item: (item.header, item.line))


def members_of(name: str) -> list[Declaration]:
    """The fields of a struct, or the values of an enumeration. Any other name has none."""
    following = dropwhile(lambda item: item.name != name, declarations())
    return list(takewhile(lambda item: item.is_member, islice(following, 1, None)))


def constants_of(type_name: str) -> dict[str, int]:
    """The values of an enumeration, by name. The headers write each one as a plain number."""
    return {item.name: int(re.findall(rf"\b{item.name} = (-?\d+)", item.header.read_text())[0])
            for item in members_of(type_name) if item.kind == "constant"}
