"""Follows each recipe of change.md in a git repository of its own, and rehearses its plan.

usage: recipes.py DOCS-FOLDER

Of two edits, the first is made on the branch `storage`. plan.md opens with the plan of a recipe.
"""

import csv
import io
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from rehearsal import Crew


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shell(command):
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def edit(diff):
    """A `+` line goes after the last line that was named, or else at the end."""
    lines = Path("hall.fab").read_text().splitlines()
    place = len(lines)
    for mark, line in re.findall(r"(?m)^(.) (.*)", diff):
        if mark == "+":
            lines.insert(place, line)
        else:
            place = lines.index(line)
        if mark == "-":
            del lines[place]
        else:
            place += 1
    Path("hall.fab").write_text("\n".join(lines) + "\n")


def follow(console):
    """Runs each `$` line, and expects the lines under it, of which `...` stands for any."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", console):
        pattern = "".join(
            r"(?:.*\n)*" if line == "...\n" else re.escape(line)
            for line in shown.splitlines(keepends=True)
        )
        printed = shell(command)
        assert re.fullmatch(pattern, printed), f"{command} printed:\n{printed}"


def start(folder, opening):
    folder.mkdir()
    os.chdir(folder)
    Path("hall.fab").write_text(blocks("fab", opening)[0])
    follow(blocks("console", opening)[0])
    shell(
        "git init -qb main && git config user.name test && git config user.email test@example.com"
    )
    shell("git add . && git commit -qm installed")


def main(docs):
    recipes = re.search(r"(?ms)^## Recipes$(.*?)^## ", (docs / "change.md").read_text())[1]
    opening, *sections = recipes.split("\n### ")
    top = Path.cwd()
    for number, section in enumerate(sections):
        title, diffs = section.partition("\n")[0], blocks("diff", section)
        start(top / str(number), opening)
        if len(diffs) == 1:
            edit(diffs[0])
        else:
            for branch, diff in zip(["-c storage", "main"], diffs, strict=True):
                shell(f"git switch -q {branch}")
                edit(diff)
                shell("fabc lock hall.fab && git commit -qam edit")
        follow(blocks("console", section)[0])
        if title == "Add spines":
            follow(blocks("console", (docs / "plan.md").read_text())[0])
        plan = shell("fabc plan hall.installed.lock hall.fab --locked --deny all --format csv")
        rows = list(csv.DictReader(io.StringIO(plan)))
        crew = Crew("hall.installed.lock", "hall.lock", rows)
        assert list(crew.stages(rows, Fraction(3, 4)))
        print(f"{title}: {crew.most_drained or 'no'} host is drained")


main(Path(sys.argv[1]))
