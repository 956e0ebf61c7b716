"""Checks every link of the hall's schedule, on standard input, against arithmetic."""

import csv
import sys


def twin_port(index):
    return f"J{index // 2 + 1:02}-{'AB'[index % 2]}"


groups = rails = range(1, 9)
leaves = [f"L{g}-{n}" for g in groups for n in rails]
expected = [
    (f"G{g}-S{s + 1:02}", f"N{n}", f"L{g}-{n}", twin_port(s))
    for g in groups
    for s in range(32)
    for n in rails
] + [
    (leaf, twin_port(32 + p), f"P{p + 1:02}", twin_port(i))
    for i, leaf in enumerate(leaves)
    for p in range(32)
]
for row, link in zip(csv.DictReader(sys.stdin), expected, strict=True):
    assert (row["a_device"], row["a_port"], row["b_device"], row["b_port"]) == link, row
    assert row["label"] == f"{link[0]}-{link[1]}", row
