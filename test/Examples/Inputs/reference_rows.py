"""Holds the reference designs to the tables of a test file.

    reference_rows.py TABLES FOLDER MOST_GPUS

A table is a line `SPEC.fab`, a line of headings and its rows, up to an empty line.
The first column is the spec's `param`. A heading such as `L>P` counts the links from
devices whose names start with L to those that start with P, and may list several
letters. Any other is an argument of `count`. Rows of more GPUs are passed over.
"""

import collections
import csv
import re
import subprocess
import sys
from pathlib import Path


def check_row(spec, row):
    (param, size), *figures = row.items()
    counts = [f"assert count({what}) == {n}" for what, n in figures if ">" not in what]
    Path("row.fab").write_text("\n".join([f'import "{spec}"', *counts, ""]))
    command = ["fabc", "emit", "schedule", "row.fab", "-I", folder, "--deny", "all"]
    schedule = subprocess.check_output([*command, f"-D{param}={size}"], text=True)
    links = collections.Counter(
        (link["a_device"][0], link["b_device"][0]) for link in csv.DictReader(schedule.splitlines())
    )
    for what, published in figures:
        if ">" in what:
            lower, upper = what.split(">")
            ours = sum(links[letter, upper] for letter in lower)
            assert ours == published, (spec, size, what, ours, published)


tables, folder, most_gpus = sys.argv[1:]
found = re.findall(r"^(\S+\.fab)\n(.+)\n((?:.+\n)+)", Path(tables).read_text(), re.M)
assert {spec for spec, _, _ in found} == {p.name for p in Path(folder).glob("*.fab")}
for spec, headings, lines in found:
    for line in lines.splitlines():
        row = dict(zip(headings.split(), map(int, line.split()), strict=True))
        if row["gpu"] <= int(most_gpus):
            check_row(spec, row)
