"""Takes an example of examples/builds/ through a series of edits.

usage: rebuilds.py FOLDER COMMAND...

FOLDER is a copy of the example beside a copy of specs/. COMMAND builds it into out/.
ODD_NAME in the environment replaces the awkward name of an import.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

os.chdir(sys.argv[1])
SPECS = Path("../specs")
BOTH = {"east", "west"}


def wait_for_a_later_time_stamp():
    probe = Path("../clock")
    probe.touch()
    before = probe.stat().st_mtime_ns
    while probe.stat().st_mtime_ns == before:
        probe.touch()


def build():
    """The halls that fabc compiled, or None if the build failed."""
    wait_for_a_later_time_stamp()
    result = subprocess.run(sys.argv[2:], stdout=subprocess.PIPE, text=True, check=False)
    print(result.stdout, flush=True)
    wait_for_a_later_time_stamp()
    compiled = set(re.findall(r"out/(\w+): \d+ documents", result.stdout))
    return compiled if result.returncode == 0 else None


def uses_ninja_before_1_12():
    if not (Path("build.ninja").exists() or Path("out/build.ninja").exists()):
        return False
    version = subprocess.check_output(["ninja", "--version"], text=True)
    return tuple(map(int, version.split(".")[:2])) < (1, 12)


def expect(halls, *, inputs_differ=False):
    assert build() == halls
    # For an unchanged output, it records the time of the inputs that it knew before the run.
    if inputs_differ and uses_ninja_before_1_12():
        assert build() <= halls
    assert build() == set()


def east_schedule():
    return Path("out/east/schedule.csv")


def edit(name, old, new):
    text = (SPECS / name).read_text()
    assert old in text
    (SPECS / name).write_text(text.replace(old, new))


expect(BOTH)
# 16 servers on two rails, as many uplinks, and a header.
assert len(east_schedule().read_text().splitlines()) == 16 * 2 * 2 + 1
written = east_schedule().stat().st_mtime_ns

(SPECS / "hardware.fab").touch()
expect(BOTH)
assert east_schedule().stat().st_mtime_ns == written
(SPECS / "west.fab").touch()
expect({"west"})

# A lock arrives that was made of another version: it has only E16, on the first port.
Path("../old.fab").write_text((SPECS / "east.fab").read_text().replace("E[01..16]", "E16"))
before = east_schedule().read_text()
lock = ["fabc", "lock", "../old.fab", "-I", SPECS, "--lock", SPECS / "east.lock"]
subprocess.run(lock, check=True)
expect(BOTH, inputs_differ=True)
assert east_schedule().read_text() != before
(SPECS / "east.lock").touch()
expect({"east"})
(SPECS / "east.lock").unlink()
expect(BOTH, inputs_differ=True)
assert east_schedule().read_text() == before

# An import with an awkward name comes and goes.
odd = SPECS / os.environ.get("ODD_NAME", "a b#c$d:é.fab")
odd.write_text("# Nothing.\n")
statement = f'import "{odd.name}"\n'
edit("hardware.fab", "import nvidia\n", "import nvidia\n" + statement)
expect(BOTH, inputs_differ=True)
odd.touch()
expect(BOTH)
odd.unlink()
assert build() is None
assert build() is None
edit("hardware.fab", statement, "")
expect(BOTH)
