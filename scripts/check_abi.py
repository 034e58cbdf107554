"""Fails on any change to the C API that is not an addition. With --record, writes additions to the list."""
import subprocess
import sys
import tempfile
from pathlib import Path

from c_api import HEADERS, ROOT, Declaration, declarations

LIST = ROOT / "tests" / "package" / "abi.txt"
Listing = dict[str, str]


def printing(item: Declaration) -> str:
    """A C statement that prints the item's line of the list."""
    start = f'printf("{item.kind} {item.name}: '
    if item.kind == "struct":
        return f'{start}%zu bytes\\n", sizeof({item.name}));'
    if item.kind == "field":
        return f'{start}%zu {item.type}\\n", offsetof({item.name.replace(".", ", ")}));'
    if item.kind == "constant":
        return f'{start}%llu\\n", (unsigned long long){item.name});'
    return f'{start}{item.type}\\n");'


def listing(text: str) -> Listing:
    return {name: value for name, value in (line.split(": ", 1) for line in text.splitlines())}


def measured() -> Listing:
    source = "".join(f'#include "thud/{header.name}"\n' for header in HEADERS)
    source += "#include <stdio.h>\nint main(void) {\n" + "\n".join(map(printing, declarations())) + "\n}\n"
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "abi"
        subprocess.run(["gcc", "-xc", f"-I{ROOT}/include", "-o", program, "-"], input=source, text=True, check=True)
        return listing(subprocess.check_output([program], text=True))


def first_number(value: str) -> int:
    return int(value.split()[0])


def breaks(old: Listing, new: Listing) -> list[str]:
    def may_grow(struct: str) -> bool:
        # Cues are reached through a stride.
        return f"field {struct}.struct_size" in old or struct == "thud_cue"

    found = []
    for item, value in old.items():
        kind, name = item.split()
        if item not in new:
            found.append(f"{item} is gone")
        elif new[item] != value and not (kind == "struct" and may_grow(name)):
            found.append(f"{item} was `{value}`, and is `{new[item]}`")
    for item in sorted(new.keys() - old.keys()):
        kind, name = item.split()
        size = old.get(f"struct {name.split('.')[0]}")
        if kind == "field" and size and first_number(new[item]) < first_number(size):
            found.append(f"{item} lies within the {size} that older programs pass; pad before it")
    return found


def main(record: bool) -> int:
    old, new = listing(LIST.read_text()), measured()
    if problems := breaks(old, new):
        print(*(f"{LIST}: {problem}" for problem in problems), "See docs/compatibility.md.", sep="\n")
        return 1
    if record:
        LIST.write_text("".join(f"{item}: {value}\n" for item, value in new.items()))
    elif new != old:
        print(f"{LIST}: the headers have additions; run scripts/regenerate.py")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(record="--record" in sys.argv))
