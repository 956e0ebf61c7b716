"""Reports two types, or two source files, that have one name.

usage: check_names.py ROOT

A type inside a class is known by the class's name, so only those of a namespace count. The lists
of diagnostic codes are named after the subjects of their messages.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

DEFINITION = re.compile(
    r"^(?:template <.*> )?(?:struct|class|enum class|enum) (\w+)(?: final)?(?: :[^;{]*)? \{"
    r"|^using (\w+) =(?!\s[\w:]*::\2;)",
    re.MULTILINE,
)


def faults(root):
    places = defaultdict(list)
    for folder in ["include", "lib", "tools/fabc"]:
        for file in sorted((root / folder).rglob("*")):
            if file.suffix not in (".cpp", ".h") or file.parent.name == "Codes":
                continue
            path = str(file.relative_to(root))
            places[f"the file {file.name}"].append(path)
            for record, alias in DEFINITION.findall(file.read_text()):
                places[f"the type {record or alias}"].append(path)
    if not places:
        yield "there are no sources"
    for name, paths in sorted(places.items()):
        if len(paths) > 1:
            yield f"{name} is in {' and '.join(paths)}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
