"""Checks that the names of Emit/Inputs/names.fab come through a reader unchanged.

usage: odd_names.py csv|json|graphml|svg FILE
"""

import csv
import json
import re
import sys
from xml.etree import ElementTree

NAMES = ["a,b", 'say "hi"', "back\\slash\\", "Zürich 1", "<script>alert(1)</script>"]
NAMES += ["=A1", "+1,2", "-1", "@x", "'=A1", "'tis", "R&amp;D", "\\N", "node"]


def from_csv(path):
    with open(path, newline="") as file:
        rows = list(csv.DictReader(file, strict=True))
    assert not [cell for row in rows for cell in row.values() if re.match(r"[=+\-@\t\r]", cell)]
    return [re.sub(r"^'(?='*[=+\-@\t\r])", "", row["a_device"]) for row in rows]


def from_json(path):
    with open(path) as file:
        return [link["a"]["device"] for link in json.load(file)["links"]]


def from_graphml(path):
    return [edge.get("source") for edge in ElementTree.parse(path).iterfind(".//{*}edge")]


def from_svg(path):
    shown = [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]
    return [name for name in shown if name != "L1"]


if __name__ == "__main__":
    readers = {"csv": from_csv, "json": from_json, "graphml": from_graphml, "svg": from_svg}
    found = readers[sys.argv[1]](sys.argv[2])
    assert sorted(found) == sorted(NAMES), found
