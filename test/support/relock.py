"""Runs `fabc lock`, and fails unless `fabc build` writes the same documents before and after it.

usage: relock.py SPEC [OPTION]...

The options are for `fabc lock`, and the output is that command's alone.
The new lock must also pass `fabc check --locked`.
"""

import subprocess
import sys
import tempfile


def run_quietly(*command):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}relock: `{' '.join(command)}` failed")


def main(spec, *options):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        run_quietly("fabc", "build", spec, "-o", f"{folder}/before")
        subprocess.run(["fabc", "lock", spec, *options], check=True)
        run_quietly("fabc", "build", spec, "-o", f"{folder}/after")
        run_quietly("diff", "-r", f"{folder}/before", f"{folder}/after")
    run_quietly("fabc", "check", "--locked", spec)


if __name__ == "__main__":
    main(*sys.argv[1:])
