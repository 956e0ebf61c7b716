"""Runs a file of small specs, each with what it must give.

usage: python -m cases FILE

A case starts with `=== title`, which may end with `| options` for fabc. What comes between
`=== prelude` and the next case is put before each later spec. In a case:

  #> A:port B:port   the next link of the schedule; if there is one, all must be there
  #! code: words     a diagnostic on the line above, with those words in its first line
  #~ words           more words anywhere in the diagnostics
  #= words           words that the schedule must have

Any diagnostic that is not expected fails the case.
"""

import csv
import io
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HEADING = re.compile(r"^case\.fab:(\d+):\d+: (error|warning): (.*) \[([a-z-]+)\]$", re.MULTILINE)


def marked(lines, mark):
    return [line[len(mark) :].strip() for line in lines if line.startswith(mark)]


def expected_diagnostics(lines):
    statement = 0
    for number, line in enumerate(lines, 1):
        if line.startswith("#!"):
            code, _, words = line[2:].partition(":")
            yield statement, code.strip(), words.strip()
        elif not line.startswith("#"):
            statement = number


def faults(lines, options, folder):
    (folder / "case.fab").write_text("\n".join(lines) + "\n")
    command = ["fabc", "emit", "schedule", "case.fab", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    found = sorted(
        (int(n), code, text, level) for n, level, text, code in HEADING.findall(done.stderr)
    )
    wanted = sorted(expected_diagnostics(lines))
    status = 1 if any(level == "error" for *_, level in found) else 0
    if (
        done.returncode != status
        or [f[:2] for f in found] != [w[:2] for w in wanted]
        or any(w[2] not in f[2] for f, w in zip(found, wanted, strict=True))
        or any(words not in done.stderr for words in marked(lines, "#~"))
    ):
        yield f"expected {wanted} {marked(lines, '#~')}, got status {done.returncode}:\n{done.stderr}"
    links = [
        "{a_device}:{a_port} {b_device}:{b_port}".format(**row)
        for row in csv.DictReader(io.StringIO(done.stdout))
    ]
    if marked(lines, "#>") not in ([], links):
        yield f"expected the links {marked(lines, '#>')}, got {links}"
    if any(words not in done.stdout for words in marked(lines, "#=")):
        yield f"expected {marked(lines, '#=')} in:\n{done.stdout}"


def main(path):
    prelude, failed = [], 0
    cases = re.split(r"^=== ", Path(path).read_text(), flags=re.MULTILINE)[1:]
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            heading, *lines = case.splitlines()
            title, _, options = heading.partition("|")
            if title == "prelude":
                prelude = lines
                continue
            for fault in faults(prelude + lines, options.split(), Path(folder)):
                print(f"FAIL {title}: {fault}")
                failed += 1
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
