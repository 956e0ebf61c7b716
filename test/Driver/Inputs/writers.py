"""Runs each command that replaces files, in a way that must make it fail.

usage: writers.py prepare
           fills work/ with old files, and before/ with copies of them
       writers.py fail STATUS [--message TEXT] [--litter] [-- WRAPPER...]
           run through the wrapper, each ends with that status and reason, and changes nothing;
           with --litter, it leaves temporary files
       writers.py succeed
           each ends with status 0
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

WORK, BEFORE = Path("work"), Path("before")
# `fmt` would change both.
SPECS = {
    "pod.fab": "param n=4\nserver S[1..n] nic N1->leaf L1\n",
    "long.fab": "leaf   L1\n" + "".join(f"# line {number}\n" for number in range(9000)),
}
# Each would change files in work/, and write more than 64 kB.
WRITERS = [
    "build work/pod.fab -D n=1500 -o work",
    "emit schedule work/pod.fab -D n=1500 -o work/schedule.csv",
    "emit handover work/pod.fab -D n=1500 -o work/handover.xlsx",
    "emit netbox work/pod.fab -D n=1500 -o work",
    "lock work/pod.fab -D n=1500",
    "fmt work/pod.fab work/long.fab",
]
TEMPORARY = ".fabc-*.tmp"


def run_all(calls):
    for call in calls:
        subprocess.run(["fabc", *call.split()], check=True)


def prepare():
    WORK.mkdir(exist_ok=True)
    for name, text in SPECS.items():
        (WORK / name).write_text(text)
    run_all(["build work/pod.fab -o work", "emit netbox work/pod.fab -o work", "lock work/pod.fab"])
    shutil.copytree(WORK, BEFORE)


def faults(writer, wrapper, expected):
    litter = set(WORK.rglob(TEMPORARY))
    command = [*wrapper, "fabc", *writer.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    status = done.returncode if done.returncode >= 0 else 128 - done.returncode
    message = f"(?m)^fabc: error: cannot write work/.*: {expected.message}$"
    if status != expected.status or (expected.message and not re.search(message, done.stderr)):
        yield f"ends with {status}:\n{done.stderr}"
    left = set(WORK.rglob(TEMPORARY)) - litter
    if bool(left) != expected.litter:
        yield f"leaves {len(left)} temporary files"
    if subprocess.call(["diff", "-r", f"--exclude={TEMPORARY}", BEFORE, WORK]):
        yield "changes files"


def fail(arguments):
    end = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser()
    parser.add_argument("status", type=int)
    parser.add_argument("--message")
    parser.add_argument("--litter", action="store_true")
    expected, wrapper = parser.parse_args(arguments[:end]), arguments[end + 1 :]
    found = [f"{call}: {fault}" for call in WRITERS for fault in faults(call, wrapper, expected)]
    return "\n".join(found) or 0


if __name__ == "__main__":
    actions = {
        "prepare": prepare,
        "fail": lambda: fail(sys.argv[2:]),
        "succeed": lambda: run_all(WRITERS),
    }
    sys.exit(actions[sys.argv[1]]())
