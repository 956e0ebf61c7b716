"""Merges two changes to each of `sys.argv[1]` seeded halls."""

import copy
import shutil
import sys
from pathlib import Path

from calling import attempt, fabc, rows_of
from halls import EDITS, Hall


def links_of(path):
    """Under the names that the devices had at first."""
    rows = rows_of(Path(path).read_text().replace("NEW-", ""))
    return {tuple(row.values())[:20] for row in rows if row["b_device"] and row["label"]}


def branch(hall, name, seed):
    hall = copy.deepcopy(hall)
    hall.random.seed(seed)
    for edit in hall.random.sample([*EDITS, *["add_server", "add_spine", "rename"] * 4], 2):
        getattr(hall, edit)()
    shutil.copy("base.lock", f"{name}.lock")
    return attempt("lock", hall.write(f"{name}.fab")).returncode == 0


outcomes = set()
for seed in range(int(sys.argv[1])):
    hall = Hall(seed)
    fabc("lock", hall.write("base.fab"), "--no-lock")
    if not (branch(hall, "ours", seed) and branch(hall, "theirs", -1 - 2 * seed)):
        continue
    base, ours, theirs = (links_of(f"{name}.lock") for name in ("base", "ours", "theirs"))
    notes = attempt("lock", "--merge", "base.lock", "ours.lock", "theirs.lock", statuses=[0]).stderr
    merged = links_of("ours.lock")
    fabc("diff", "base.lock", "ours.lock")
    assert (ours & theirs) | (ours - base) <= merged <= ours | theirs, seed
    assert len(theirs - base - merged) == notes.count("dropped their link"), (seed, notes)
    outcomes.add(bool(notes))
print("merges that drop a row:", *sorted(outcomes))
