"""Plants seeded faults in a fabric, and plays the crew that mends it.

usage: repairs.py SPEC COUNT
"""

import random
import re
import sys

from calling import attempt, table

END = r"([^ ,]+) ([^ ,]+)"


class Site:
    """Each plugged port, and the port at the other end of its cable."""

    def __init__(self, links):
        self.far = {}
        for link in links:
            self.connect(*link)
        self.touched = []
        # The ports that still have the plug that was first put there.
        self.undisturbed = set(self.far)

    def links(self):
        return {frozenset(link) for link in self.far.items()}

    def connect(self, one, other):
        assert one not in self.far and other not in self.far, f"{one} or {other} is taken"
        self.far[one], self.far[other] = other, one

    def remove(self, one, other):
        assert (self.far.pop(one), self.far.pop(other)) == (other, one)
        self.undisturbed -= {one, other}

    def move(self, moves):
        """Takes all those plugs out, and then puts each in its new port."""
        self.touched += moves
        self.undisturbed -= set(moves)
        cables = {frozenset((port, self.far[port])) for port in moves}
        for cable in cables:
            self.remove(*cable)
        for cable in cables:
            self.connect(*(moves.get(port, port) for port in cable))


def plant(site, chance):
    """Returns how many plugs it has moved, and how many cables added."""
    switch_ports = [port for port in sorted(site.far) if not port[1].startswith("N")]
    device = chance.choice(switch_ports)[0]
    used = [port for port in switch_ports if port[0] == device]
    free = [port for number in range(1, 13) if (port := (device, str(number))) not in site.far]
    kind = chance.choice(["swap", "swap", "cycle", "shift", "slip", "unplug", "stray"])
    if kind == "unplug":
        site.remove(port := chance.choice(used), site.far[port])
        return 0, 0
    if kind == "stray":
        site.connect(*chance.sample(free, 2))
        return 0, 1
    if kind in ("swap", "cycle"):
        ring = chance.sample(sorted(site.far), 2) if kind == "swap" else chance.sample(used, 3)
        moves = dict(zip(ring, ring[1:] + ring[:1], strict=True))
    else:
        chain = chance.sample(used, 3 if kind == "shift" else 1)
        moves = dict(zip(chain, [*chain[1:], chance.choice(free)], strict=True))
    site.move(moves)
    return len(moves), 0


def pair_of(words):
    """ "L1 4" and "3", or "L1 4" and "L2 3"."""
    one, other = (tuple(part.split()) for part in words)
    return one, other if len(other) == 2 else (one[0], *other)


def obey(site, action):
    """Returns the cable that it takes away, if any."""
    if said := re.match(f"remove the cable between {END} and {END}", action):
        site.remove(*(cable := (said.group(1, 2), said.group(3, 4))))
        return frozenset(cable)
    if said := re.fullmatch(rf"connect or reseat cable \S+ between {END} and {END}", action):
        site.connect(said.group(1, 2), said.group(3, 4))
    elif said := re.fullmatch(f"move the cable between {END} and {END} to {END} and {END}", action):
        site.move({said.group(1, 2): said.group(5, 6), said.group(3, 4): said.group(7, 8)})
    elif said := re.fullmatch(r"move the cable in (.+) to (.+)", action):
        site.move(dict([pair_of(said.groups())]))
    elif said := re.fullmatch(r"swap the cables in (.+) and (.+)", action):
        one, other = pair_of(said.groups())
        site.move({one: other, other: one})
    elif said := re.fullmatch(r"on (\S+), (\S+) and (\S+) are crossed: swap their cables", action):
        one, other = said.group(1, 2), said.group(1, 3)
        site.move({one: other, other: one})
    elif said := re.fullmatch(r"take out these \d+ plugs first, then move (.+)", action):
        site.move(dict(pair_of(move.split(" to ")) for move in re.split(", | and ", said[1])))
    else:
        raise AssertionError(f"a crew cannot do this: {action}")
    return None


spec, count = sys.argv[1], int(sys.argv[2])
design = [
    tuple((row[f"{side}_device"], row[f"{side}_port"]) for side in "ab")
    for row in table("schedule", spec)
]
designed = Site(design).links()
for seed in range(count):
    chance = random.Random(seed)
    site = Site(design)
    faults = [plant(site, chance) for _ in range(chance.randint(1, 4))]
    moved, strays = map(sum, zip(*faults, strict=True))
    site.touched = []
    in_place = set(site.undisturbed)
    correct = {port for link in site.links() & designed for port in link}
    rows = [
        ",".join(sum(chance.sample(sorted(link), 2), ()))
        for link in sorted(map(sorted, site.links()))
    ]
    chance.shuffle(rows)
    sheet = "\n".join(["a_device,a_port,b_device,b_port", *rows, ""])
    said = attempt("verify", spec, "-", text=sheet, statuses=(0, 3)).stdout
    print(f"seed {seed}\n{said}", flush=True)
    actions = re.findall(r"^(?:miswired|missing|unexpected|unidentified): (.*)", said, re.M)
    removed = {obey(site, action) for action in actions} - {None}
    assert site.links() == designed
    assert not correct & set(site.touched) and not removed & designed
    # A cable that has lost both its places cannot be told from a stray one, but any other can.
    assert not any(cable & in_place for cable in removed)
    assert len(site.touched) <= moved + 2 * strays
