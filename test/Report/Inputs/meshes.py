"""Writes the spec of a mesh, built from its textbook definition.

    meshes.py SHAPE NUMBER... [shuffled] [cut] [swapped]

`shuffled` hides the shape from names and order, `cut` leaves out one link, and `swapped` exchanges the ends of two
links, which keeps the number of links at each switch.
"""

import itertools
import random
import sys


def grid(sizes, steps):
    for at in itertools.product(*map(range, sizes)):
        for axis, size in enumerate(sizes):
            for far in steps(at[axis], size):
                yield at, (*at[:axis], far, *at[axis + 1 :])


def torus(*sizes):
    return grid(sizes, lambda at, size: [(at + 1) % size])


def hyperx(*sizes):
    return grid(sizes, lambda at, size: range(at + 1, size))


def open_grid(*sizes):
    return grid(sizes, lambda at, size: range(at + 1, min(at + 2, size)))


def dragonfly(size, globals_each):
    groups = size * globals_each + 1
    for group in range(groups):
        for one, other in itertools.combinations(range(size), 2):
            yield (group, one), (group, other)
    for one, other in itertools.combinations(range(groups), 2):
        yield (one, (other - 1) // globals_each), (other, one // globals_each)


def slim_fly(q):
    squares = {x * x % q for x in range(1, q)}
    for group, (one, other) in itertools.product(range(q), itertools.combinations(range(q), 2)):
        half = int(other - one not in squares)
        yield (half, group, one), (half, group, other)
    for x, m, c in itertools.product(range(q), repeat=3):
        yield (0, x, (m * x + c) % q), (1, m, c)


def main(shape, *words):
    links = list(globals()[shape](*(int(word) for word in words if word.isdigit())))
    switches = sorted({end for link in links for end in link})
    names = {at: "T" + "-".join(str(index + 1) for index in at) for at in switches}
    if "shuffled" in words:
        chance = random.Random(1)
        chance.shuffle(switches)
        chance.shuffle(links)
        names = {at: f"T{place}" for place, at in enumerate(switches)}
    if "cut" in words:
        links.pop()
    if "swapped" in words:
        (a, b), (c, d) = (
            links[0],
            next(link for link in reversed(links) if not set(link) & set(links[0])),
        )
        links.remove((c, d))
        links[:1] = [(a, d), (c, b)]
    for at in switches:
        print(f"server S{names[at]}-[1..2] -> leaf {names[at]}")
    for one, other in links:
        print(f"leaf {names[one]} -> leaf {names[other]}")


main(*sys.argv[1:])
