"""Edits specs at random under a lock, and checks that no surviving link changes.

usage: lock_edits.py FIRST_SEED COUNT

It prints the kinds of edit that changed a spec.
"""

import csv
import io
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

EDITS_PER_SPEC = 6
ROLES = """import nvidia
role server = HGX-B200-8U
role nic = MCX75310AAS-NEAT
role leaf = MQM9700-NS2F
role spine = MQM9700-NS2F
"""
MULTIMODE = "MMA4Z00-NS400, MMA4Z00-NS, MFP7E10, MFP7E20"
SINGLE_MODE = "MMS4X00-NS400, MMS4X00-NS, MFP7E30, MFP7E40"
LEAVES = [1, 2]
KINDS = "server uplink shuffle use reverse drop omit move".split()


def fabc(*arguments):
    done = subprocess.run(["fabc", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, f"{arguments}\n{done.stderr}\n{Path('pod.fab').read_text()}"
    return done.stdout


def schedule():
    return list(csv.DictReader(io.StringIO(fabc("emit", "schedule", "pod.fab"))))


def hardware(row):
    """All that is physical about a link, whichever way its arrow points."""
    ends = frozenset(tuple(row[f"{e}_{k}"] for k in ("device", "port", "module")) for e in "ab")
    return ends, row["label"], row["speed"], row["cable"], row["cable_id"]


def pair(row):
    return frozenset((row["a_device"], row["b_device"]))


class Spec:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.has_parts = seed % 4 != 0
        self.lists = [MULTIMODE, SINGLE_MODE]
        self.links, self.omitted, self.moves = [], set(), []
        self.spare_cages = list(range(32, 22, -1))
        self.names = self.random.sample(range(1, 100), 60)
        for _ in range(4):
            self.add_server()
            self.add_uplink()

    def add_server(self):
        speed = self.random.choice(["", "", " speed 200G"])
        leaf = self.random.choice(LEAVES)
        self.insert(
            {"from": f"server S{self.names.pop()}", "to": f"leaf L{leaf}", "more": speed}
            | {"left": " nic N[1..2]", "right": ""}
        )

    def add_uplink(self):
        leaf, spine = self.random.choice(LEAVES), self.random.randint(1, 2)
        link = {"from": f"leaf L{leaf}", "to": f"spine P{spine}", "left": "", "right": ""}
        link["more"] = f" length {self.random.choice([3, 10, 30])}m"
        if self.spare_cages and self.random.random() < 0.3:
            link["left"] = f".J{self.spare_cages.pop()}-B"
        else:
            link["more"] += f" count {self.random.randint(1, 3)}"
        self.insert(link)

    def insert(self, link):
        self.links.insert(self.random.randint(0, len(self.links)), link)

    def pick(self, role):
        links = [link for link in self.links if link["from"].startswith(role)]
        return self.random.choice(links) if links else None

    def edit(self, kind, rows):
        """Returns the pairs that may lose links, and the label of a link that is moved."""
        if kind == "server":
            self.add_server()
        elif kind == "uplink":
            self.add_uplink()
        elif kind == "shuffle":
            self.random.shuffle(self.links)
        elif kind == "use":
            self.lists.reverse()
        elif kind == "reverse" and (link := self.pick("leaf")):
            link["from"], link["to"] = link["to"], link["from"]
            link["left"], link["right"] = link["right"], link["left"]
        elif kind in ("drop", "omit") and (link := self.pick("server")):
            if kind == "omit":
                self.omitted.add(link["from"])
            elif link["from"] not in self.omitted:
                self.links.remove(link)
            return {frozenset((link["from"].split()[1], link["to"].split()[1]))}, None
        elif kind == "move" and self.spare_cages:
            row = self.random.choice([r for r in rows if not r["a_device"].startswith("S")])
            end = "a" if row["a_device"].startswith("L") else "b"
            source = f"{row[f'{end}_device']}.{row[f'{end}_port']}"
            self.moves.append(f"move leaf {source} to J{self.spare_cages.pop()}-A")
            return set(), row["label"]
        return set(), None

    def write(self):
        lines = [ROLES if self.has_parts else "", "network compute infiniband 400G <"]
        lines += [f"use {', '.join(self.lists)}" if self.has_parts else "", "length 10m"]
        lines += ["{from}{left} -> {to}{right}{more}".format(**link) for link in self.links]
        lines += [">", *(f"omit {name}" for name in sorted(self.omitted)), *self.moves, ""]
        Path("pod.fab").write_text("\n".join(lines))
        return lines


def try_seed(seed):
    """Returns the kinds of edit that changed the spec."""
    Path("pod.lock").unlink(missing_ok=True)
    spec = Spec(seed)
    lines, made = spec.write(), set()
    rows = schedule()
    assert rows, f"seed {seed}: the schedule is empty"
    for _ in range(EDITS_PER_SPEC):
        fabc("lock", "pod.fab")
        assert schedule() == rows, f"seed {seed}: locking changed the schedule"
        kind = spec.random.choice(KINDS)
        shrinking, moved = spec.edit(kind, rows)
        before, lines = lines, spec.write()
        if lines != before:
            made.add(kind)
        installed = [row for row in rows if pair(row) not in shrinking]
        rows = schedule()
        lost = Counter(map(hardware, installed)) - Counter(map(hardware, rows))
        assert [each[1] for each in lost] == ([moved] if moved else []), f"seed {seed}: {lost}"
        assert len({row["label"] for row in rows}) == len(rows)
        summary = json.loads(fabc("diff", "pod.lock", "pod.fab", "--format", "json"))["summary"]
        found = summary["moved"], summary["recabled"], summary["relabelled"]
        assert found == (1 if moved else 0, 0, 0), f"seed {seed}: {summary}"
    return made


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    kinds = {kind for seed in range(first, first + count) for kind in try_seed(seed)}
    print("edits made:", *sorted(kinds))
