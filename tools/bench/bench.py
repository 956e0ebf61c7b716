"""Runs benchmark cases. Each is a file in cases/ with a function `run(bench)`."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from harness import HERE, Bench, BenchError


def main() -> int:
    cases = {
        path.stem: importlib.import_module(f"cases.{path.stem}")
        for path in sorted(HERE.glob("cases/[!_]*.py"))
    }
    parser = argparse.ArgumentParser(prog="tools/dev bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--list", action="store_true", help="name the cases and run none")
    parser.add_argument("--runs", type=int, default=5, help="runs of each command (default: 5)")
    parser.add_argument("names", nargs="*", metavar="CASE", help="default: all")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in cases]:
        parser.error(f"no case named {unknown[0]}; there are: {', '.join(cases)}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    status = 0
    for name in options.names or cases:
        print(f"{name}: {cases[name].__doc__}", flush=True)
        if options.list:
            continue
        with tempfile.TemporaryDirectory() as folder:
            try:
                cases[name].run(Bench(options.build.resolve(), Path(folder), options.runs))
            except BenchError as error:
                print(f"  error: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
