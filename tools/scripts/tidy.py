"""Runs clang-tidy on sources and headers, and remembers which were clean."""

import hashlib
import json
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A header's name in quotes: in an #include, or in a macro that one expands.
QUOTED_HEADER = re.compile(r'"([\w./-]+\.(?:h|def|inc))"')


def library_of(file: Path) -> str:
    """The library whose flags suit `file`. The topmost one serves for tools and tests."""
    match file.relative_to(ROOT).parts:
        case ("lib", library, _, *_) | ("include", "fabc", library, _, *_):
            return library
        case ("tools", "check-grammar", *_):
            return "Syntax"
    return "Server"


@cache
def direct_includes(file: Path) -> list[Path]:
    folders = [file.parent, ROOT / "lib" / library_of(file), ROOT / "include"]
    names = QUOTED_HEADER.findall(file.read_text())
    found = [(folder / name).resolve() for name in names for folder in folders]
    if {"FabLexer.h", "FabParser.h"} & set(names):
        found += (ROOT / "grammar").glob("*.g4")
    return [path for path in found if path.is_file()]


def project_inputs(file: Path) -> list[Path]:
    """`file` and every file of the project that it includes, however indirectly."""
    inputs = [file]
    for path in inputs:
        inputs += [found for found in direct_includes(path) if found not in inputs]
    return inputs


class Tidy:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.clean = Path(os.environ.get("FABC_LINT_CACHE", ROOT / "build/lint-cache"))
        self.clean.mkdir(parents=True, exist_ok=True)
        entries = json.loads((build / "compile_commands.json").read_text())
        self.commands = {Path(entry["file"]): entry["command"] for entry in entries}

    def flags(self, file: Path) -> list[str]:
        stand_in = self.build / f"generated/Embedded{library_of(file)}Files.cpp"
        words = shlex.split(self.commands.get(file) or self.commands[stand_in])
        # Warnings are the build's job, and some misfire on a header by itself.
        return [*words[1 : words.index("-o")], "-w", "-x", "c++"]

    def marker(self, file: Path, flags: list[str]) -> Path:
        """The file whose existence says that exactly this input was found clean."""
        digest = hashlib.sha256(" ".join(flags).replace(str(ROOT), "").encode())
        for path in [ROOT / ".clang-tidy", ROOT / "tools/environment.yml", *project_inputs(file)]:
            digest.update(f"\0{path.relative_to(ROOT)}\0".encode() + path.read_bytes())
        return self.clean / digest.hexdigest()

    def check(self, file: Path) -> bool:
        flags = self.flags(file)
        marker = self.marker(file, flags)
        if marker.exists():
            return True
        command = ["clang-tidy", "--quiet", str(file), "--", *flags]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode == 0:
            marker.touch()
        else:
            print(result.stdout or result.stderr, end="", flush=True)
        return result.returncode == 0


def tidy(build: Path, files: list[Path]) -> bool:
    if any(library_of(file) == "Syntax" for file in files):
        headers = [f"generated/grammar/{name}.h" for name in ("FabParser", "Conflicts")]
        subprocess.check_call(["ninja", "--quiet", *headers], cwd=build)
    # A header is checked with the sources that include it, or else by itself.
    covered = {path for file in files if file.suffix == ".cpp" for path in project_inputs(file)[1:]}
    files = [file for file in files if file not in covered]
    with ThreadPoolExecutor(int(os.environ.get("FABC_JOBS", os.cpu_count() or 1))) as pool:
        results = list(pool.map(Tidy(build).check, files))
    return all(results)
