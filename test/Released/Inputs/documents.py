"""Reduces a document to what a release promises of it, and compares two such digests.

A digest is a CSV table, a JSON tree, a list of lines, or empty if only the file's presence is
promised. In a recorded digest, `*` stands for any value.
"""

import csv
import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePath
from xml.etree import ElementTree

ANY = "*"
# Columns and members whose wording may change.
PROSE = {"description", "detail", "helps", "message", "note", "notes", "text"}
# Files whose layout may change.
FOR_READING = {".fab", ".html", ".md", ".pdf", ".svg", ".txt"}
TABLES = {".csv", ".lock"}


@dataclass
class Leeway:
    """What one call's `ignore` and `grows` lines allow in one file."""

    whole: bool = False
    # Each is a field, and the (column, pattern) that a row must match or None.
    ignored: list = field(default_factory=list)
    growing: set = field(default_factory=set)

    def ignores(self, path, row=None):
        return any(
            f".{path}".endswith(f".{name}") and (not only or fnmatchcase(row[only[0]], only[1]))
            for name, only in self.ignored
        )


def xml_tree(element):
    tree = dict(element.attrib)
    if element.text and element.text.strip():
        tree["content"] = element.text
    for child in element:
        tree.setdefault(child.tag.rpartition("}")[2], []).append(xml_tree(child))
    return tree


def dot_tree(data):
    """The nodes and edges with their attributes, less colours."""
    tree, tier = {"nodes": [], "edges": []}, None
    string = r'"((?:[^"\\]|\\.)*)"'
    for line in data.decode().splitlines():
        if default := re.match(r"\s*node \[.*\btier=(\d+)", line):
            tier = int(default[1])
        elif found := re.match(rf"\s*{string}(?: -> {string})? \[(.*)\]", line):
            attributes = dict(re.findall(rf"(\w+)={string}", found[3]))
            attributes.pop("color", None)
            if found[2] is None:
                tree["nodes"].append({"name": found[1], "tier": tier, **attributes})
            else:
                tree["edges"].append({"from": found[1], "to": found[2], **attributes})
    return tree


def workbook_tree(data):
    """The headings of each sheet, by the sheet's name."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:

        def part(name):
            return ElementTree.fromstring(book.read(f"xl/{name}.xml"))

        strings = ["".join(item.itertext()) for item in part("sharedStrings")]
        return {
            sheet.get("name"): [
                strings[int(cell.findtext("{*}v"))]
                for cell in part(f"worksheets/sheet{number}").find(".//{*}row")
            ]
            for number, sheet in enumerate(part("workbook").findall(".//{*}sheet"), 1)
        }


TREES = {
    ".json": json.loads,
    ".xml": lambda data: xml_tree(ElementTree.fromstring(data)),
    ".graphml": lambda data: xml_tree(ElementTree.fromstring(data)),
    ".dot": dot_tree,
    ".xlsx": workbook_tree,
}
UNREADABLE = (ValueError, KeyError, csv.Error, ElementTree.ParseError, zipfile.BadZipFile)


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def tree_text(value):
    """JSON with a line for each record, so that a change to the record can be reviewed."""
    if isinstance(value, list) and len(compact(value)) > 300:
        return "[\n" + ",\n".join(map(tree_text, value)) + "]"
    if isinstance(value, dict) and len(compact(value)) > 600:
        members = (f"{compact(key)}:{tree_text(item)}" for key, item in value.items())
        return "{" + ",\n".join(members) + "}"
    return compact(value)


def is_held(name, leeway):
    return not leeway.whole and PurePath(name).suffix not in FOR_READING


def digest(name, data):
    suffix = PurePath(name).suffix
    if suffix in TREES:
        return tree_text(TREES[suffix](data))
    lines = data.decode().splitlines()
    if suffix == ".github":
        lines = ["::".join(line.split("::")[:2]) for line in lines]  # Less the messages.
    elif suffix not in TABLES:
        lines = [line.rstrip() for line in lines if line.strip()[:1] not in ("", "#")]
    return "\n".join(lines)


def mask_tree(value, leeway, path=""):
    holds_records = isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict) for item in value)
    )
    if leeway.ignores(path) or (path.rpartition(".")[2] in PROSE and not holds_records):
        return ANY
    if isinstance(value, dict):
        return {key: mask_tree(item, leeway, f"{path}.{key}") for key, item in value.items()}
    if isinstance(value, list):
        return [mask_tree(item, leeway, path) for item in value]
    return value


def read_table(text):
    reader = csv.DictReader(io.StringIO(text))
    return reader.fieldnames or [], list(reader)


def mask(name, text, leeway):
    """The digest with `*` for each value that is not promised."""
    suffix = PurePath(name).suffix
    if suffix in TREES:
        return tree_text(mask_tree(json.loads(text), leeway))
    if suffix not in TABLES:
        return text
    header, rows = read_table(text)
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        writer.writerow(
            ANY if key in PROSE or leeway.ignores(key, row) else row[key] for key in header
        )
    return table.getvalue().rstrip("\n")


def lost_items(old, new, growing, path):
    """Faults for the items of `old` that `new` does not have in the same order."""
    start = 0
    for number, item in enumerate(old, 1):
        where = f"{path}[{number}]"
        faults = [list(differences(item, other, growing, where)) for other in new[start:]]
        if [] in faults:
            start += faults.index([]) + 1
        elif faults and isinstance(item, dict):
            yield from min(faults, key=len)
        else:
            yield f"{where} is gone: {compact(item)}"


def differences(old, new, growing, path):
    """Objects may gain members, and the lists named in `growing` may gain items."""
    if old == ANY:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key, item in old.items():
            where = f"{path}.{key}".lstrip(".")
            if key in new:
                yield from differences(item, new[key], growing, where)
            else:
                yield f"the member {where} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if {ANY, path.rpartition(".")[2]} & growing:
            yield from lost_items(old, new, growing, path)
        elif len(old) != len(new):
            yield f"{path} had {len(old)} items, and has {len(new)}"
            yield from lost_items(old, new, growing, path)
        else:
            for number, pair in enumerate(zip(old, new, strict=True), 1):
                yield from differences(*pair, growing, f"{path}[{number}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{path} was {compact(old)}, and is {compact(new)}"


def table_differences(old, new, growing):
    (old_header, old_rows), (new_header, new_rows) = read_table(old), read_table(new)
    kept = [column for column in old_header if column in new_header]
    yield from (f"the column {column} is gone" for column in old_header if column not in kept)
    if kept != new_header[: len(kept)]:
        yield f"the columns have moved: {','.join(new_header)}"
    old_rows = [{column: row[column] for column in kept} for row in old_rows]
    yield from differences(old_rows, new_rows, growing, "rows")


def compare(name, old, new, leeway):
    """Faults for what the digest `new` has lost or changed of the digest `old`."""
    old, suffix = mask(name, old, leeway), PurePath(name).suffix
    if suffix in TABLES:
        return table_differences(old, new, leeway.growing)
    if suffix in TREES:
        return differences(json.loads(old), json.loads(new), leeway.growing, "")
    return lost_items(old.splitlines(), new.splitlines(), set(), "lines")
