"""Runs the lit suite against a build and ends with one line of totals.

usage: run_tests.py BUILD [TEST | FOLDER | LIT-OPTION]...
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2] / "test"
OUTCOMES = {
    "PASS": "passed",
    "XFAIL": "passed",
    "UNSUPPORTED": "skipped",
    "SKIPPED": "skipped",
    "EXCLUDED": "excluded",
}


def main(build: Path, arguments: list[str]) -> int:
    lit = json.loads((build / "test-tools.json").read_text())["lit"]
    if not any(Path(argument).exists() for argument in arguments):
        arguments = [*arguments, str(TESTS)]
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "results.json"
        options = ["-sv", "--show-unsupported", f"--param=build={build}", f"--output={report}"]
        if not sys.stdout.isatty():
            options.append("--no-progress-bar")
        status = subprocess.call([sys.executable, lit, *options, *arguments])
        if not report.exists():
            return status
        results = json.loads(report.read_text())["tests"]
    totals = Counter(OUTCOMES.get(test["code"], "failed") for test in results)
    print(", ".join(f"{totals[word]} {word}" for word in ("passed", "failed", "skipped")))
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
