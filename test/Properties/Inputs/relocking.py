"""Edits `sys.argv[1]` seeded specs under their locks. Prints the kinds of edit that compiled."""

import copy
import sys
from pathlib import Path

from calling import attempt, fabc, rows_of, table
from designs import Design

EDITS = ["omit", "move", "grow", "extend", "reverse", "change_cards", "change_trunks"]
EDITS_PER_SPEC = 7


def place(row, side):
    """A card's first port is `N1` or `N1-P1`, by how many the card has."""
    return row[f"{side}_device"], row[f"{side}_port"].removesuffix("-P1")


def hardware(schedule):
    """All that is physical about each link, whichever way its arrow points; and the trunks."""
    links = {
        row["label"]: {row["speed"], *((*place(row, s), row[f"{s}_module"]) for s in "ab")}
        for row in schedule
    }
    trunks = set()
    for row in table("cables", "spec.fab"):
        leg = row["cable_id"], row["cable"], row["leg"], frozenset(place(row, s) for s in "ab")
        for label in filter(None, row["label"].split(" + ")):
            links[label].add(leg)
        if row["kind"] == "trunk" and row["a_port"]:
            trunks.add(leg)
    return links, trunks


def try_seed(seed):
    Path("spec.lock").unlink(missing_ok=True)
    design = Design(seed)
    rows = table("schedule", design.write("spec.fab"))
    installed, trunks = hardware(rows)
    assert trunks
    for _ in range(EDITS_PER_SPEC):
        fabc("lock", "spec.fab")
        assert table("schedule", "spec.fab", "--locked") == rows, (seed, "locking changed it")
        edit = design.random.choice(EDITS)
        edited = copy.deepcopy(design)
        excused = getattr(edited, edit)(rows) or set()
        done = attempt("emit", "schedule", edited.write("spec.fab"))
        after = rows_of(done.stdout)
        if not after:
            # Ports can run out, or be taken; but no edit here contradicts the lock.
            assert edit in ("move", "omit", "grow", "extend"), (seed, edit, done.stderr)
            assert edit == "move" or "[lock-clash]" not in done.stderr, (seed, edit, done.stderr)
            design.write("spec.fab")
            continue
        links, laid = hardware(after)
        changed = {label for label, parts in installed.items() if links.get(label) != parts}
        assert changed <= excused, (seed, edit, changed - excused)
        assert trunks <= laid, (seed, edit)
        design, rows, installed, trunks = edited, after, links, laid
        yield edit


print("edits that compiled:", *sorted({e for s in range(int(sys.argv[1])) for e in try_seed(s)}))
