"""Random specs of hosts under QM9700s, and the wiring that the language gives them."""

from dataclasses import dataclass, field

HEAD = """import nvidia
role server = HGX-B200-8U
role nic = MCX75310AAS-NEAT
role leaf = MQM9700-NS2F < pool down = J[01..20]; pool up = J[21..32] >
role spine = MQM9700-NS2F
allow network-pieces, missing-links
network n infiniband 400G <
  use MMA4Z00-NS400, MMA4Z00-NS, MFP7E10, MFP7E20
"""
DOWN, UP, ALL = range(1, 21), range(21, 33), range(1, 33)


@dataclass
class End:
    device: str
    cages: range = ALL
    port: str = ""  # given for an adapter and an exact port; else filled in
    rank: int = 2  # exact ports are placed first, then ends limited to a cage


@dataclass
class Link:
    a: End
    b: End
    ways: int = 2
    count: int = 1
    first: bool = True


@dataclass
class Spec:
    text: str = HEAD
    links: list = field(default_factory=list)
    reserved: set = field(default_factory=set)
    omitted: set = field(default_factory=set)


def add_hosts(rng, spec, letter, groups, rails):
    servers, step, ways = rng.randint(1, 6), rng.randint(1, 2), rng.choice([2, 4])
    shift, cage = rng.randrange(rails), rng.choice([None, None, 20 - "STU".index(letter)])
    servers = 1 if cage else servers
    spec.text += (
        f"  group G[1..{groups}] < server {letter}[01..{servers} by {step}] nic N[1..{rails}]"
        f" -> leaf L<G>-<(N+{shift})%{rails}+1>{f'.J{cage}' if cage else ''}"
        f" speed {800 // ways}G length {rng.randint(1, 40)}m >\n"
    ).replace(")%", ") % ")
    for g in range(1, groups + 1):
        for s in range(1, servers + 1, step):
            for n in range(1, rails + 1):
                leaf = f"L{g}-{(n + shift) % rails + 1}"
                right = End(leaf, range(cage, cage + 1), rank=1) if cage else End(leaf, DOWN)
                spec.links.append(Link(End(f"G{g}-{letter}{s:02}", port=f"N{n}"), right, ways))


def add_uplinks(rng, spec, groups, rails):
    spines, count = rng.randint(1, 2), rng.randint(1, 3)
    spec.text += (
        f"  leaf L[1..{groups}]-[1..{rails}] -> spine P[1..{spines}] count {count} length 9m\n"
    )
    for g in range(1, groups + 1):
        for n in range(1, rails + 1):
            for p in range(1, spines + 1):
                for k in range(count):
                    spec.links.append(Link(End(f"L{g}-{n}", UP), End(f"P{p}"), 2, count, k == 0))


def generate(rng):
    spec, groups, rails = Spec(), rng.randint(1, 3), rng.randint(1, 3)
    steps = [lambda letter=letter: add_hosts(rng, spec, letter, groups, rails) for letter in "STU"]
    steps += [lambda: add_uplinks(rng, spec, groups, rails)] * 2
    rng.shuffle(steps)
    for step in steps:
        step()
    exact = f"J{rng.randint(1, 4):02}-{rng.choice('AB')}"
    spec.text += f"  leaf L1-1 -> spine P1.{exact} length 3m\n>\n"
    spec.links.append(Link(End("L1-1", UP), End("P1", port=exact, rank=0)))

    cage, gone = rng.randint(1, 4), f"G{rng.randint(1, groups)}-S01"
    spec.reserved, spec.omitted = {("L1-1", cage)}, {gone}
    spec.text += f"reserve leaf L1-1.J{cage:02}\nomit server {gone}\n"
    spec.text += (
        f"phase A\nphase B = group G{groups}\nphase C = spine P1\nspare cable 7%\nspare module 3%\n"
    )
    return spec


def port_name(cage, ways, slot):
    return f"J{cage:02}-" + ("AB"[slot] if ways == 2 else ["A1", "A2", "B1", "B2"][slot])


def allocate(spec):
    """The links that remain, as (device, port, device, port)."""
    cages = {}  # (device, cage) -> a flag for each of its ports

    def take(end, link, beside):
        bundles = link.count % link.ways == 0
        for cage in end.cages:
            slots = cages.get((end.device, cage), [False] * link.ways)
            if (end.device, cage) in spec.reserved or len(slots) != link.ways or all(slots):
                continue
            if bundles and any(slots) and (link.first or cage != beside):
                continue
            end.port = port_name(cage, link.ways, slots.index(False))
            slots[slots.index(False)] = True
            cages[end.device, cage] = slots
            return cage
        raise AssertionError(f"the generator overfilled {end.device}")

    for rank in range(3):
        last = [None, None]
        for link in spec.links:
            for side, end in enumerate([link.a, link.b]):
                if rank == end.rank == 0:
                    cages[end.device, int(end.port[1:3])] = [end.port[-1] == x for x in "AB"]
                elif rank == end.rank and not end.port:
                    last[side] = take(end, link, last[side])
    return [
        (link.a.device, link.a.port, link.b.device, link.b.port)
        for link in spec.links
        if link.a.device not in spec.omitted
    ]
