"""Holds docs/diagnostics.md against the lists of codes, and runs what `fabc explain` prints.

usage: run_examples.py PAGE CODES-FOLDER [--show]

`--show` prints the diagnostic of each wrong example, to read them all as a user would.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

DECLARATION = re.compile(r'^DIAG\(\w+,\s*(\w+),\s*"([^"]+)",((?:\s*"[^"]*")+)\)', re.MULTILINE)
HEADING = re.compile(r"^\S+ (error|warning): .* \[([a-z-]+)\]$", re.MULTILINE)
ENTRY = re.compile(r"\n\n((?:.+\n)+)\n```diff\n(?:[-+ ] .+\n)+```\n")


def run(command, folder=None, text=None):
    return subprocess.run(
        command, shell=True, cwd=folder, input=text, capture_output=True, text=True, check=False
    )


def declared_codes(folder):
    """The severity and summary of each code."""
    lists = "".join(path.read_text() for path in sorted(folder.glob("*.def")))
    found = DECLARATION.findall(lists)
    codes = {name: (level, "".join(text.split('"')[1::2])) for level, name, text in found}
    assert len(codes) == len(re.findall(r"^DIAG\(", lists, re.MULTILINE)), "a code is doubled"
    assert codes, f"{folder} declares no codes"
    return codes


def page_faults(page, codes):
    entries = re.findall(r"^### (.*)((?:\n(?!##).*)*\n)", page, re.MULTILINE)
    counts = Counter(name for name, _ in entries)
    yield from (f"{name}: has no entry" for name in codes if name not in counts)
    for name, body in entries:
        form = ENTRY.match(body)
        if name not in codes:
            yield f"{name}: is no code"
        elif counts[name] > 1:
            yield f"{name}: has several entries"
        elif not form:
            yield f"{name}: is not a paragraph and a `diff` block"
        elif not " ".join(form[1].split()).startswith("**{}.** {}".format(*codes[name])):
            yield f"{name}: does not start with its severity and summary"


def steps_of(example):
    """Each file as (name, text) and each command as (None, command), in order."""
    if not example.startswith("==> "):
        example = f"==> spec.fab <==\n{example}"
    if not example.splitlines()[-1].startswith("$ "):
        example += "$ fabc check spec.fab\n"
    for step in re.split(r"^(?===> |\$ )", example, flags=re.MULTILINE)[1:]:
        first, _, rest = step.partition("\n")
        yield (None, first[2:]) if first.startswith("$") else (first.split()[1], rest)


def play(example):
    """The outcome of the last command; None if an earlier one fails."""
    with tempfile.TemporaryDirectory() as folder:
        *steps, (_, last) = steps_of(example)
        for name, text in steps:
            if name:
                Path(folder, name).write_text(text)
            elif run(text, folder).returncode:
                return None
        return run(last, folder)


def with_line(example, line):
    """Puts a line at the top of the last spec."""
    before, heading, spec = example.rpartition("==> spec.fab <==\n")
    return f"{before}{heading}{line}\n{spec}"


def example_faults(name, severity, show):
    sections = re.split(
        r"^(?:Wrong|Right):$", run(f"fabc explain {name}").stdout, flags=re.MULTILINE
    )
    wrong, right = (
        "".join(re.findall(r"^    (.*\n)", part, re.MULTILINE)) for part in sections[1:]
    )
    cases = [("wrong", wrong, [(severity.lower(), name)]), ("right", right, [])]
    if severity == "Warning" and "$ fabc import" not in wrong:
        cases.append(("allowed", with_line(wrong, f"allow {name}"), []))
        cases.append(("denied", with_line(wrong, f"deny {name}"), [("error", name)]))
    for side, example, expected in cases:
        done = play(example)
        if not done:
            yield f"{name}: a step of the {side} example fails"
            continue
        status = int(("error", name) in expected)
        if (HEADING.findall(done.stderr), done.returncode) != (expected, status):
            yield f"{name}: the {side} example ends with {done.returncode}:\n{done.stderr}"
        elif show and side == "wrong":
            print(done.stderr)
    for file, text in {*steps_of(wrong), *steps_of(right)}:
        if file and file.endswith(".fab"):
            done = run("fabc fmt -", text=text)
            # After a syntax error, `fmt` prints nothing.
            if (done.returncode, done.stdout) not in [(0, text), (1, "")]:
                yield f"{name}: an example is not in the layout of `fabc fmt`"


def main(page, folder, *options):
    codes = declared_codes(Path(folder))
    faults = list(page_faults(Path(page).read_text(), codes)) or [
        fault
        for name, (severity, _) in codes.items()
        for fault in example_faults(name, severity, "--show" in options)
    ]
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
