"""Seeded specs with splitters, twin-port cables, panels and phases, and edits to them."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

SWITCHES = {"infiniband": "MQM9700-NS2F", "ethernet": "SN5600"}
# One port, and two.
CARDS = ["MCX715105AS-WEAT", "B3240"]
CARD_MODULE, TWIN = "MMA1Z00-NS400", "MMA4Z00-NS"
# The clauses of each kind of link, and how many of them fill a cable.
HOST_LINKS = [
    (f"via {CARD_MODULE}, MFP7E10, {TWIN}", 1),
    (f"speed 200G via {CARD_MODULE}, MFP7E20, {TWIN}", 2),
    ("speed 200G via MCP7Y40", 4),
]
PATCHED_HOST_LINK = (f"speed 200G via {CARD_MODULE}, MFP7E10-N003, MFP7E20-N003, {TWIN}", 2)
UPLINKS = [(f"via {TWIN}, MFP7E10, {TWIN}", 1), ("via MCP4Y10", 2)]
PATCHED_UPLINK = (f"via {TWIN}, MFP7E10-N003, MFP7E10-N003, {TWIN}", 1)


@dataclass
class Trunk:
    panels: list
    count: int

    def __str__(self):
        ends = " -> ".join(f"panel {name}" for name in self.panels)
        return f"{ends} count {self.count} via TRUNK-8xMPO length 20m"


@dataclass
class Links:
    """Hosts to a leaf, or a leaf to a spine. Each statement has cages of its own."""

    stem: str | None
    ends: list
    clauses: str
    count: int
    step: int
    length: int

    def __str__(self):
        clauses = f"{self.clauses} length {self.length}m"
        if self.stem:
            return f"server {self.stem}[1..{self.count}] nic N1 -> {self.ends[0]} {clauses}"
        return f"{' -> '.join(self.ends)} count {self.count} {clauses}"


class Design:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.protocol = list(SWITCHES)[seed % 2]
        self.card = self.random.choice(CARDS)
        self.links, self.extras, self.later = [], [], set()
        self.trunks = [Trunk(["PA", "PB"], self.random.choice([8, 12])), Trunk(["PA", "PB"], 8)]
        self.free_cages = list(range(31, 1, -3))
        self.add_hosts(PATCHED_HOST_LINK)
        self.add_uplinks(PATCHED_UPLINK)
        for kind in self.random.sample(HOST_LINKS, 2):
            self.add_hosts(kind)
        self.add_uplinks(self.random.choice(UPLINKS))
        self.random.shuffle(self.links)
        self.later.add(self.host())

    def end(self, role, cage):
        name = f"{role} {'L' if role == 'leaf' else 'P'}{self.random.randint(1, 2)}"
        return f"{name}.J[{cage - 2:02}..{cage:02}]"

    def add(self, stem, ends, kind, count):
        clauses, step = kind
        length = 2 if "MCP" in clauses else 10
        if "N003" in clauses:
            clauses, length = f"{clauses} through {self.random.choice(['PA', 'PB'])}", 26
        self.links.append(Links(stem, ends, clauses, count, step, length))

    def add_hosts(self, kind):
        cage = self.free_cages.pop()
        self.add(f"S{cage}-", [self.end("leaf", cage)], kind, self.random.randint(1, 4))

    def add_uplinks(self, kind):
        cage = self.free_cages.pop()
        ends = [self.end("leaf", cage), self.end("spine", cage)]
        self.add(None, ends, kind, kind[1] * self.random.randint(1, 2))

    def pick(self, of_hosts):
        return self.random.choice([links for links in self.links if bool(links.stem) == of_hosts])

    def host(self):
        links = self.pick(of_hosts=True)
        return f"server {links.stem}{self.random.randint(1, links.count)}"

    def write(self, path):
        switch = SWITCHES[self.protocol]
        lines = [
            "import nvidia; import generic",
            "allow network-pieces, missing-links, arrow-reversed, unknown-figure",
            f"role server = HGX-B200-8U; role nic = {self.card}; role panel = PANEL-64xMPO",
            f"role leaf = {switch}; role spine = {switch}; role rack = RACK-48U",
            *map(str, self.trunks),
            f"network data {self.protocol} 400G <",
            *map(str, self.links),
            ">",
            "phase A",
            f"phase B = {', '.join(sorted(self.later))}",
            *self.extras,
        ]
        Path(path).write_text("\n".join(lines) + "\n")
        return path

    # Each edit that could be made to a fabric in use. `schedule` is the one before it.

    def grow(self, schedule):
        links = self.random.choice(self.links)
        links.count += links.step

    def extend(self, schedule):
        if self.free_cages:
            self.add_hosts(self.random.choice([*HOST_LINKS, PATCHED_HOST_LINK]))
            self.random.shuffle(self.links)

    def reverse(self, schedule):
        links = self.pick(of_hosts=False)
        links.ends.reverse()
        links.clauses = re.sub(
            "P[AB]$", lambda near: "PA" if near[0] == "PB" else "PB", links.clauses
        )

    def change_cards(self, schedule):
        self.card = CARDS[1 - CARDS.index(self.card)]

    def change_trunks(self, schedule):
        self.random.choice(self.trunks).count += self.random.randint(1, 8)
        self.random.choice(self.trunks).panels.reverse()

    def omit(self, schedule):
        """Returns the labels of the links that go."""
        name = self.random.choice(schedule)[self.random.choice(["a_device", "b_device"])]
        role = {"S": "server", "L": "leaf", "P": "spine"}[name[0]]
        self.extras.append(f"omit {role} {name}")
        return {row["label"] for row in schedule if name in (row["a_device"], row["b_device"])}

    def move(self, schedule):
        """Returns the label of the link that moves."""
        row = self.random.choice(schedule)
        side = "a" if row["a_device"].startswith("L") else "b"
        port = row[f"{side}_port"]
        self.extras.append(f"move leaf {row[f'{side}_device']}.{port} to J32{port[3:]}")
        return {row["label"]}
