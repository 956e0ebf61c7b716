"""Gives each reader `sys.argv[1]` seeded files about site.fab, with more in them than it needs."""

import random
import re
import sys
from pathlib import Path

from calling import attempt, fabc, rows_of, table

# What people keep beside the columns that are needed, and a cell for each.
OTHER_COLUMNS = {
    "Colour": "aqua",
    "Ticket": "4711",
    "Link State": "down",
    "Bandwidth": "100G",
    "Run (yd)": "12",
    "Source Breakout": "2",
    "Installed By": "crew 2",
    "Discount": "15%",
}


def write_sheet(chance, columns, rows):
    """Returns the columns that it adds."""
    added = chance.sample(sorted(OTHER_COLUMNS), chance.randint(1, 3))
    lines = [[*columns, *added], *([*row, *map(OTHER_COLUMNS.get, added)] for row in rows)]
    order = chance.sample(range(len(lines[0])), len(lines[0]))
    separator = chance.choice(",;\t")
    text = "".join(separator.join(line[at] for at in order) + "\n" for line in lines)
    Path("sheet.csv").write_text(text)
    return added


def said_by(*call):
    done = attempt(*call, statuses=(0, 1, 3))
    return done.stdout + done.stderr


def check_columns(chance, columns, rows, *calls):
    """An added column is named in a note, or changes the result."""
    for name in write_sheet(chance, columns, rows):
        text = Path("sheet.csv").read_text()
        for call in calls:
            if f"`{name}`" not in (said := said_by(*call)):
                Path("sheet.csv").write_text(text.replace(OTHER_COLUMNS[name], ""))
                assert said_by(*call) != said, (name, call, text)
                Path("sheet.csv").write_text(text)


def check_sheet_rows(chance, links):
    """Each row is a link, or is pointed at."""
    rows = [list(link) for link in links]
    rows.append(chance.choice([[*links[0][2:], *links[0][:2]], list(links[1])]))
    rows.append([*links[2][:2], "L1", "J09-A"])
    rows.append(["S9", "", "L1", "J10-A"])
    chance.shuffle(rows)
    write_sheet(chance, ["a_device", "a_port", "b_device", "b_port"], rows)
    said = said_by("import", "sheet.csv", "-o", "found.fab")
    found = {
        frozenset((row[f"{side}_device"], row[f"{side}_port"]) for side in "ab")
        for row in table("schedule", "found.fab")
    }
    for line, row in enumerate(rows, 2):
        if (link := frozenset([tuple(row[:2]), tuple(row[2:])])) in found:
            found.remove(link)
        else:
            assert re.search(rf"sheet.csv:{line}\b", said), (line, row, said)
    assert not found


def check_dump(chance):
    """A slow link is degraded, and no other."""
    lines = fabc("emit", "ibsim", "site.fab").split("\n\n")
    host = chance.randint(1, 6)
    slow = [
        "\n".join(
            line.replace("4xNDR", "4xHDR")
            if f'"S{host} ' in line or f'# "S{host} ' in head
            else line
            for line in record.splitlines()
        )
        for record in lines
        for head in [next((x for x in record.splitlines() if x.startswith("Ca")), "")]
    ]
    said = fabc("verify", "site.fab", "-", text="\n\n".join(slow) + "\n", status=3)
    assert re.findall(r"^degraded: .* cable (\S+) ", said, re.M) == [f"S{host}-N1"], said


def check_repeats(chance):
    """Two rows that say different things of one thing are not folded into one."""
    host = f"S{chance.randint(1, 6)}"
    write_sheet(chance, ["device", "serial"], [[host, "A1"], [host, "A2"]])
    assert "sheet.csv:3" in said_by("check", "site.fab", "--assets", "sheet.csv")
    write_sheet(chance, ["part", "price"], [["MFP7E10-N003", "10"], ["mfp7e10-n003", "12"]])
    assert "sheet.csv:3" in said_by("emit", "cost", "site.fab", "--prices", "sheet.csv")


fields = ["a_device", "a_port", "b_device", "b_port"]
links = [tuple(map(row.get, fields)) for row in table("schedule", "site.fab")]
prices = [[row["part"], "100"] for row in rows_of(fabc("emit", "bom", "site.fab"))]
serials = [[link[0], f"SN-{link[0]}"] for link in links]
for seed in range(int(sys.argv[1])):
    chance = random.Random(seed)
    sheet_calls = ["verify", "site.fab", "sheet.csv"], ["import", "sheet.csv"]
    check_columns(chance, fields, links, *sheet_calls)
    inventory = ["emit", "inventory", "site.fab", "--assets", "sheet.csv"]
    check_columns(chance, ["device", "serial"], serials, inventory)
    cost = ["emit", "cost", "site.fab", "--prices", "sheet.csv"]
    check_columns(chance, ["part", "price"], prices, cost)
    check_sheet_rows(chance, links)
    check_dump(chance)
    check_repeats(chance)
