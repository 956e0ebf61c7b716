"""Reports every #include that crosses the layering of the libraries.

usage: layering.py ROOT
"""

import re
import sys
from pathlib import Path

# What each library may include, along with all that those may include.
BUILDS_ON = {
    "Support": [],
    "Formats": ["Support"],
    "Syntax": ["Support"],
    "Catalog": ["Support"],
    "IR": ["Catalog"],
    "Elaborate": ["Syntax", "IR"],
    "Lower": ["IR"],
    "Analysis": ["IR"],
    "Check": ["Analysis"],
    "Emit": ["Analysis", "Formats"],
    "Lock": ["Analysis", "Formats"],
    "Change": ["Lock"],
    "Buying": ["Emit"],
    "Handover": ["Emit"],
    "Field": ["Handover"],
    "Report": ["Emit"],
    "Export": ["Emit"],
    "Driver": ["Elaborate", "Lower", "Check", "Change", "Buying", "Field", "Report", "Export"],
    "Server": ["Driver"],
}
# Third-party headers that only the sources of one library may see.
PRIVATE = {
    r"antlr4.*|FabLexer\.h|FabParser\.h": "Syntax",
    r"zip\.h|zlib\.h|hpdf.*\.h": "Formats",
}


def visible_from(library):
    return {library}.union(*map(visible_from, BUILDS_ON[library]))


def fault_of(file, home, header):
    library = home.name
    if ".." in header and not (file.parent / header).resolve().is_relative_to(home):
        return "a relative path must stay inside its library"
    if header.startswith("fabc/") and header.split("/")[1] not in visible_from(library):
        return f"{library} does not build on {header.split('/')[1]}"
    for pattern, owner in PRIVATE.items():
        if re.fullmatch(pattern, header) and home.parts[-2:] != ("lib", owner):
            return f"it is private to lib/{owner}"
    return None


def faults(root):
    for home in sorted([*root.glob("include/fabc/*"), *root.glob("lib/*")]):
        if home.name not in BUILDS_ON:
            yield f"{home.relative_to(root)}: not a known library"
            continue
        for file in sorted(home.rglob("*")):
            if file.suffix not in (".cpp", ".def", ".h", ".inc"):
                continue
            for header in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(), re.M):
                if fault := fault_of(file, home, header):
                    yield f"{file.relative_to(root)}: includes {header}, but {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or 0)
