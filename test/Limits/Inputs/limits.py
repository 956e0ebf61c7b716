"""Runs fabc at each limit in the tables of docs/limits.md, and one past it.

usage: limits.py PAGE quick|costly

The figures come from the page, and every row of it must have a probe. Each run is capped in
memory and in processor time, so that one that blows up or hangs fails.
"""

import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from probes import PROBES

MOST_BYTES, MOST_SECONDS = 1 << 30, 120


def documented(page):
    rows = re.findall(r"^\| (.*?) \| ([\d,]+) \|", page.read_text(), re.MULTILINE)
    return {what: int(figure.replace(",", "")) for what, figure in rows}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def run(probe, size):
    """The status, and all that was printed."""
    made = probe.make(size)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (made if isinstance(made, dict) else {"spec.fab": made}).items():
            with (Path(folder) / name).open("wb" if isinstance(content, bytes) else "w") as file:
                (file.truncate if isinstance(content, int) else file.write)(content)
        command = probe.command(size) if callable(probe.command) else probe.command.format(size)
        done = subprocess.run(
            ["fabc", *command.split()],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            preexec_fn=cap,
            check=False,
        )
    return done.returncode, done.stdout


def faults(probe, limit):
    limit = probe.lowered_to or limit
    refusal = probe.refusal.format(limit=f"{limit:,}", past=f"{limit + 1:,}")
    status, output = run(probe, limit)
    wanted_status, wanted_words = probe.at_limit
    if status != wanted_status or not re.search(wanted_words, output) or refusal in output:
        yield f"at {limit}: status {status}\n{output[:600]}"
    status, output = run(probe, limit + 1)
    if status != probe.status or refusal not in output:
        yield f"at {limit + 1}: status {status}, expected `{refusal}`\n{output[:600]}"


def main(page, group):
    limits, failures = documented(Path(page)), []
    untested = set(limits)
    for probe in PROBES:
        rows = [what for what in limits if what.startswith(probe.row)]
        rows = [probe.row] if probe.row in rows else rows
        assert len(rows) == 1, f"`{probe.row}` starts {rows}"
        untested -= set(rows)
        if probe.is_costly == (group == "costly"):
            failures += [f"{rows[0]}, {fault}" for fault in faults(probe, limits[rows[0]])]
    failures += [f"{what}: no probe in probes.py" for what in untested]
    return "\n".join(failures) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
