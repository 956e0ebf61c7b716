"""Reports every breach of the layout of the libraries and their tests.

usage: layering.py ROOT

The table of libraries in docs/architecture.md is the rule. CMakeLists.txt and each #include must
keep to it, and test/ must mirror lib/.
"""

import re
import sys
from pathlib import Path

# Third-party headers that only the sources of one library may see.
PRIVATE = {
    r"antlr4.*|FabLexer\.h|FabParser\.h": "Syntax",
    r"zip\.h|expat\.h|zlib\.h|hpdf.*\.h": "Formats",
}
# The folders of test/ that are about the product as a whole.
WHOLE_PRODUCT = "Builds Examples Fuzz Limits Names Project Properties Released support".split()


def documented(root):
    """What each library builds on, from the rows `| Library | holds | builds on |`."""
    page = (root / "docs/architecture.md").read_text()
    section = page.partition("## Libraries")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| ([A-Z]\w+) \|.*\|([^|]*)\|$", section, re.M)
    return {library: set(re.findall(r"\w+", below)) for library, below in rows}


def linked(root):
    calls = re.findall(
        r"^fabc_add_library\((.*?)\)", (root / "CMakeLists.txt").read_text(), re.M | re.S
    )
    return {library: set(below) for library, *below in map(str.split, calls)}


def visible_from(library, builds_on):
    return {library}.union(*(visible_from(below, builds_on) for below in builds_on[library]))


def fault_of(file, home, header, builds_on):
    library = home.name
    if ".." in header and not (file.parent / header).resolve().is_relative_to(home):
        return "a relative path must stay inside its library"
    if header.startswith("fabc/") and header.split("/")[1] not in visible_from(library, builds_on):
        return f"{library} does not build on {header.split('/')[1]}"
    for pattern, owner in PRIVATE.items():
        if re.fullmatch(pattern, header) and home.parts[-2:] != ("lib", owner):
            return f"it is private to lib/{owner}"
    return None


def faults(root):
    builds_on, in_cmake = documented(root), linked(root)
    for library in sorted(builds_on | in_cmake):
        if builds_on.get(library) != in_cmake.get(library):
            yield f"CMakeLists.txt: {library} is not as in docs/architecture.md"
        if not any(root.glob(f"test/{library}/**/*.test")):
            yield f"test/{library}: has no tests"
    for folder in sorted(root.glob("test/*")):
        if folder.is_dir() and folder.name not in [*builds_on, *WHOLE_PRODUCT]:
            yield f"test/{folder.name}: mirrors no library"
    for home in sorted([*root.glob("include/fabc/*"), *root.glob("lib/*")]):
        if home.name not in builds_on:
            yield f"{home.relative_to(root)}: not a known library"
            continue
        for file in sorted(home.rglob("*")):
            if file.suffix not in (".cpp", ".def", ".h", ".inc"):
                continue
            for header in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(), re.M):
                if fault := fault_of(file, home, header, builds_on):
                    yield f"{file.relative_to(root)}: includes {header}, but {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or 0)
