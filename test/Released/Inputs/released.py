"""Holds the fabc on PATH to what earlier releases gave, and records a new release.

usage: released.py check TOPIC [FOLDER]    against each release in FOLDER, by default this one
       released.py record FABC NEW OLD     makes the folder NEW with the program FABC

A release's folder has its inputs in `files/`, the script `history.sh` that made their locks,
`names.txt` (the topic `names`), a `TOPIC.calls` for each other topic, and a CMake project.
`record` starts NEW as a copy of OLD unless it exists. So to cover what a release adds, put
inputs and calls into NEW and record again.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import calls
import names


def check(topic, folder=Path(__file__).parent):
    module, name = (names, "names.txt") if topic == "names" else (calls, f"{topic}.calls")
    records = sorted(Path(folder).glob(f"*/{name}"))
    if not records:
        return f"no release in {folder} has {name}"
    faults = [fault for record in records for fault in module.check(record)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


def record(program, new, old):
    new = Path(new).resolve()
    if not new.exists():
        shutil.copytree(old, new)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "fabc").symlink_to(Path(program).resolve(strict=True))
        os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]
        subprocess.run(["sh", new / "history.sh"], cwd=new / "files", check=True)
        for path in sorted(new.glob("*.calls")):
            calls.record(path)
        names.record(new / "names.txt")
    return 0


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["check", topic, *folder] if len(folder) <= 1:
            sys.exit(check(topic, *folder))
        case ["record", program, new, old]:
            sys.exit(record(program, new, old))
    sys.exit(__doc__)
