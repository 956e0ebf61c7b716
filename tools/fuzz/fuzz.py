"""Runs libFuzzer targets, one after another, from seeds found in the tests, examples and docs."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / "test/Fuzz/Inputs"
SPEC_TARGETS = ["spec", "backends"]
TARGETS = [
    *SPEC_TARGETS,
    "ibnetdiscover",
    "iblinkinfo",
    "net_dump",
    "net_dump_ext",
    "db_csv",
    "lldp",
    "modules",
    "pdsh",
    "ptm",
    "sheet",
    "workbook",
    "report",
    "quote",
    "stock",
    "lock",
    "assets",
    "prices",
]
SPEC_LIBRARIES = ["Syntax", "Elaborate", "Catalog", "Check"]
MOST_BYTES = 6000


def samples() -> Iterator[tuple[str, bytes]]:
    """The project's files and the files inside its tests and docs, each with its ending."""
    for folder in ["test", "examples", "docs"]:
        for file in sorted((ROOT / folder).rglob("*")):
            if file.suffix in (".fab", ".csv", ".lock"):
                yield file.suffix, file.read_bytes()
            elif file.suffix == ".md":
                for block in re.findall(rb"(?ms)^```fab\n(.*?)^```", file.read_bytes()):
                    yield ".fab", block
            elif file.suffix == ".test":
                _, *parts = re.split(rb"(?m)^((?:#---|//---|===) .*)\n", file.read_bytes())
                prelude = b""
                for heading, text in zip(parts[::2], parts[1::2], strict=True):
                    if heading == b"=== prelude":
                        prelude = text
                    elif heading.startswith(b"==="):
                        yield ".fab", prelude + text
                    else:
                        yield Path(heading.decode()).suffix, text
    for tool in ["topology", "ports", "linkinfo", "lines", "net_dump", "net_dump_ext", "db_csv"]:
        script = ROOT / "test/support/captures.py"
        yield ".txt", subprocess.check_output([sys.executable, script, tool])


def write_seeds(target: str, folder: Path) -> None:
    """A reader is given every sample but the specs, and keeps those that it can use."""
    for ending, text in samples():
        if (ending == ".fab") == (target in SPEC_TARGETS):
            (folder / hashlib.sha1(text).hexdigest()).write_bytes(text)


def write_dictionary(target: str, file: Path) -> None:
    """The short string literals of the code under test, which hold its keywords."""
    words: set[str] = set()
    for library in (
        SPEC_LIBRARIES
        if target in SPEC_TARGETS
        else ["Field", "Formats", "Lock", "Handover", "Buying"]
    ):
        for source in (ROOT / "lib" / library).rglob("*.cpp"):
            for literal in re.findall(r'(?m)^#.*|"((?:[^"\\\n]|\\.)*)"', source.read_text()):
                if re.fullmatch(r"[ -\[\]-z|]{2,80}", literal):
                    words.update([literal] if len(literal) < 20 else re.findall(r"\w+", literal))
    words.update(["0", "255", "256", "65536", "2147483647", "4294967296", "9223372036854775807"])
    file.write_text("".join(f'"{word}"\n' for word in sorted(words)))


def fuzz(target: str, options: argparse.Namespace) -> bool:
    work = options.build / "fuzz" / target
    for name in ["corpus", "seeds", "faults"]:
        (work / name).mkdir(parents=True, exist_ok=True)
    write_seeds(target, work / "seeds")
    write_dictionary(target, work / "dictionary")
    command = [
        options.build / "bin/fabc-fuzz",
        f"--target={target}",
        f"--design={KEPT / 'design.fab'}",
        f"-dict={work / 'dictionary'}",
        f"-artifact_prefix={work / 'faults'}/",
        f"-max_total_time={options.seconds}",
        f"-max_len={MOST_BYTES}",
        "-timeout=30",
        # The parser's caches grow, which would start a slow search after each input. Leaks are
        # still reported at the end.
        "-detect_leaks=0",
        "-print_final_stats=1",
    ]
    folders = [work / "corpus", work / "seeds", KEPT / target, *options.seeds]
    inputs = options.replay or [folder for folder in folders if folder.exists()]
    environment = {"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ}
    return subprocess.call([*command, *inputs], env=environment) == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev fuzz", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--seconds", type=int, default=180, help="for each target; default: 180")
    parser.add_argument(
        "--seeds", type=Path, action="append", default=[], metavar="DIR", help="more seeds"
    )
    parser.add_argument(
        "--replay", type=Path, action="append", metavar="FILE", help="run only this input"
    )
    parser.add_argument(
        "targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)}; default: all"
    )
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"unknown target {min(unknown)}: use {', '.join(TARGETS)}")
    for path in options.seeds + (options.replay or []):
        if not path.exists():
            parser.error(f"no such file: {path}")
    if failed := [target for target in options.targets or TARGETS if not fuzz(target, options)]:
        print(f"failed: {', '.join(failed)}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
