"""Compares the stages of `sys.argv[1]` small seeded plans with the fewest that brute force finds.

Two leaves have uplinks on exact ports of three spines. A change replaces spines, and takes links
away or puts them on other ports, which the links that go may still hold. A link that goes and a
new one between the same switches are one cable, so it is never plugged in twice.
"""

import json
import random
import sys
from collections import Counter
from fractions import Fraction
from itertools import chain, combinations
from pathlib import Path

from calling import fabc

LEAVES, SPINES, PORTS = ["L1", "L2"], ["P1", "P2", "P3"], range(1, 6)
SPEEDS = [100, 100, 100, 40]


def plugs(link):
    return {link[0:2], link[2:4]}


def pair(link):
    return link[0], link[2]


def add_links(links, count, pick):
    """Gives each leaf so many more, where ports are free."""
    for leaf in LEAVES:
        free = [
            (leaf, near, spine, far, pick.choice(SPEEDS))
            for near in PORTS
            for spine in SPINES
            for far in PORTS
        ]
        for _ in range(count):
            free = [link for link in free if not any(plugs(link) & plugs(other) for other in links)]
            links |= set(pick.sample(free, min(1, len(free))))
    return links


def write(path, links, replaced):
    lines = [
        "import generic; part switch OTHER like SWITCH-32x100G",
        "role leaf = SWITCH-32x100G; role spine = SWITCH-32x100G; spine P[1..3]",
        "server S[1..2] -> leaf L<S>.J32 speed 100G",
        *("leaf {}.J{:02} -> spine {}.J{:02} speed {}G".format(*link) for link in sorted(links)),
        *(f"set spine {name} part OTHER" for name in replaced),
    ]
    Path(path).write_text("\n".join(lines) + "\n")
    return path


def bandwidths(links):
    total = Counter()
    for link in links:
        total[link[0]] += link[4]
    return total


def are_joined(links):
    return bool(set.intersection(*({k[2] for k in links if k[0] == leaf} for leaf in LEAVES)))


def fewest_stages(old, new, replaced, keep):
    """None if the hosts cannot all stay in service. A job is a link that goes, or a spine."""
    floors = bandwidths(old) & bandwidths(new)
    jobs = frozenset(old - new) | replaced

    def standing(done):
        left = {link for link in old if link in new or not {link, link[2]} & done}
        taken = set().union(*map(plugs, left))
        in_use = set(map(pair, left - new))
        return left | {
            link
            for link in new
            if not (plugs(link) & taken or pair(link) in in_use or link[2] in replaced - done)
        }

    def holds(up):
        left = bandwidths(up)
        return all(left[leaf] >= keep * floors[leaf] for leaf in LEAVES) and (
            are_joined(up) or not (are_joined(old) and are_joined(new))
        )

    reached = {frozenset(): old}
    for stages in range(1, len(jobs) + 2):
        following = {}
        for done, links in reached.items():
            rest = jobs - done
            for stage in chain.from_iterable(combinations(rest, n) for n in range(len(rest) + 1)):
                if holds({link for link in links if link not in stage and link[2] not in stage}):
                    following[done | set(stage)] = standing(done | set(stage))
        if jobs in following:
            return stages
        reached = following
    return None


outcomes = Counter()
for seed in range(int(sys.argv[1])):
    pick = random.Random(seed)
    old = add_links(set(), 4, pick)
    new = add_links(set(pick.sample(sorted(old), pick.randint(2, 6))), pick.randint(1, 3), pick)
    gone, added = (Counter(map(pair, links)) for links in (old - new, new - old))
    if any(gone[ends] * added[ends] > 1 for ends in gone):
        continue  # Which cable goes where is then a choice.
    replaced = frozenset(pick.sample(SPINES, pick.randint(0, 2)))
    keep = pick.choice([25, 50, 60, 75])
    specs = write("old.fab", old, []), write("new.fab", new, replaced)
    plan = json.loads(fabc("plan", *specs, "--keep", f"{keep}%", "--format", "json"))
    drains = any(stage["drained"] for stage in plan["stages"])
    expected = fewest_stages(old, new, replaced, Fraction(keep, 100))
    assert (None if drains else plan["stage_count"]) == expected, (seed, expected)
    outcomes[expected or 0] += 1
print("stages, with 0 for a plan that must drain:", *sorted(outcomes))
