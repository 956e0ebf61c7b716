"""Asks bash, zsh and fish to complete lines, with the scripts in scripts/."""

import os
import pty
import re
import select
import subprocess

# What is typed, and what the last word becomes.
CASES = {
    "ver": "verify",
    "emit grap": "graphml",
    "emit -o out grap": "graphml",
    "emit dot hal": "hall.fab",
    "check hal": "hall.fab",
    "lock --recab": "--recable",
    "check --diagnostics sa": "sarif",
    "check --diagnostics=sa": "--diagnostics=sarif",
    "check --deny network-p": "network-pieces",
    "diff --format mar": "markdown",
    "build --assets hal": "hall.fab",
    "build -o fol": "folder",
}
ENVIRONMENT = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "TERM": "dumb"}
# It stands in for fabc, and shows the line as the shell completed it.
ECHO = """fabc() { printf '<<%s>>\\n' "$*"; }"""


def type_into(command, setup):
    process, terminal = pty.fork()
    if process == 0:
        os.execvpe(command[0], command, ENVIRONMENT)

    def enter(line):
        os.write(terminal, f"{line}\n".encode())
        shown = ""
        while not (found := re.search(r"<<([^%]*)>>.*ready>", shown, re.DOTALL)):
            assert select.select([terminal], [], [], 120)[0], shown
            shown += os.read(terminal, 4096).decode()
        return found[1]

    enter(f"{setup}; {ECHO}; PS1='ready> '; fabc")
    lines = [enter(f"fabc {typed}\t") for typed in CASES]
    os.close(terminal)
    os.waitpid(process, 0)
    return [line.split()[-1] for line in lines]


def ask_fish(typed):
    script = f"source scripts/fabc.fish; complete -C 'fabc {typed}'"
    offers = subprocess.check_output(["fish", "-N", "-c", script], env=ENVIRONMENT, text=True)
    return offers.split()[0]


for shell, words in {
    "bash": type_into(["bash", "--norc"], ". scripts/fabc.bash"),
    "zsh": type_into(["zsh", "-f"], "fpath+=$PWD/scripts; autoload compinit; compinit -u"),
    "fish": [ask_fish(typed) for typed in CASES],
}.items():
    assert [word.rstrip("/=") for word in words] == list(CASES.values()), (shell, words)
