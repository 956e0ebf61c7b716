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

import pages
from rehearsal import Crew


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shell(command):
    done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def edit(diff):
    faults = list(pages.edit(Path("hall.fab"), diff))
    assert not faults, "\n".join(faults)


def follow(console):
    faults = list(pages.follow(console))
    assert not faults, "\n".join(faults)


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
