"""Prints the cut sheet of what stands once a plan's rows are done, up to a stage.

usage: built.py INSTALLED.lock PLAN.csv STAGE
"""

import csv
import sys

COLUMNS = ["a_device", "a_port", "b_device", "b_port"]


def rows_of(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def ends(row):
    return tuple(row[column] for column in COLUMNS)


lock, plan, stage = sys.argv[1:]
links = {ends(row) for row in rows_of(lock) if row["fabc_lock_v1"] == "link"}
for row in rows_of(plan):
    if int(row["stage"]) <= int(stage) and row["action"] in ("plug", "unplug"):
        (links.add if row["action"] == "plug" else links.remove)(ends(row))
csv.writer(sys.stdout).writerows([COLUMNS, *sorted(links)])
