"""Runs the lit suite against a build and ends with one line of totals.

usage: run_tests.py BUILD [--require-consumers] [TEST | FOLDER | LIT-OPTION]...

With --require-consumers, a test that is skipped for want of a program, a module or a package fails.
"""

import json
import re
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
REQUIRE_CONSUMERS = "--require-consumers"
# The features of test/lit.cfg.py that no installing can supply: they follow from the build, the
# call or the machine's rights. Any other name counts as a consumer, so a misspelt one fails too.
NOT_CONSUMERS = {
    "clone",
    "optimized",
    "sanitizers",
    "root",
    "mount-namespaces",
    "network-namespaces",
}
# How lit starts the reason for a skip that is due to `UNSUPPORTED:`, not to `REQUIRES:`.
RULED_OUT = "Test does not support"


def judge_skip(reason: str, require_consumers: bool) -> tuple[str, str]:
    """The outcome of a test that lit skipped for that reason, and a short form of the reason."""
    features = reason.rpartition(": ")[2].strip()
    if reason.startswith(RULED_OUT):
        return "skipped", f"does not run with {features}"
    lacks_consumer = not NOT_CONSUMERS.issuperset(re.findall(r"[\w-]+", features))
    return "failed" if lacks_consumer and require_consumers else "skipped", f"needs {features}"


def main(build: Path, arguments: list[str]) -> int:
    lit = json.loads((build / "test-tools.json").read_text())["lit"]
    require_consumers = REQUIRE_CONSUMERS in arguments
    arguments = [argument for argument in arguments if argument != REQUIRE_CONSUMERS]
    if not any(Path(argument).exists() for argument in arguments):
        arguments = [*arguments, str(TESTS)]
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "results.json"
        options = ["-sv", f"--param=build={build}", f"--output={report}"]
        if not sys.stdout.isatty():
            options.append("--no-progress-bar")
        status = subprocess.call([sys.executable, lit, *options, *arguments])
        if not report.exists():
            return status
        results = json.loads(report.read_text())["tests"]
    totals: Counter[str] = Counter()
    for test in sorted(results, key=lambda test: test["name"]):
        outcome = OUTCOMES.get(test["code"], "failed")
        if test["code"] == "UNSUPPORTED":
            outcome, reason = judge_skip(test["output"], require_consumers)
            print(f"{outcome}: {test['name'].partition(' :: ')[2]} {reason}")
        totals[outcome] += 1
    print(", ".join(f"{totals[word]} {word}" for word in ("passed", "failed", "skipped")))
    return status or int(totals["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
