"""Compares the tray paths of random floors with a search of the graph of trays."""

import csv
import heapq
import itertools
import random
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path


def millimetres(metres):
    return int(Decimal(metres) * 1000)


def search(start, goal, points, crosses):
    xs = sorted({x for x, _ in points} | set(crosses))
    ys = sorted({y for _, y in points})
    queue, seen = [(0, start)], set()
    while True:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) == goal:
            return cost
        if (x, y) in seen:
            continue
        seen.add((x, y))
        steps = [(other, y) for other in xs] + [(x, other) for other in ys if x in crosses]
        for step in steps:
            heapq.heappush(queue, (cost + abs(step[0] - x) + abs(step[1] - y), step))


def check(seed, spec):
    dice = random.Random(seed)
    grid = range(-6000, 6001, 600)
    points = dice.sample(list(itertools.product(grid, (-2400, 0, 3100))), 12)
    crosses = dice.sample(range(-7200, 7201, 300), 1 + seed % 4)
    lines = ["floor tray 3m cross " + ", ".join(f"{x}mm" for x in crosses)]
    lines += [f"rack R{i} at {x}mm, {y}mm" for i, (x, y) in enumerate(points)]
    lines += ["server S[0..11]", "set server S[0..11] in R<S> u 1"]
    lines += ["server S[0..11] -> server S[T=S+1..11]"]
    spec.write_text("\n".join(lines))
    text = subprocess.check_output(["fabc", "emit", "routes", spec], text=True)
    rows = list(csv.DictReader(text.splitlines()))
    for row in rows:
        start, goal = (points[int(row[end][1:])] for end in ("from_device", "to_device"))
        run = millimetres(row["run_m"])
        assert run == search(start, goal, points, crosses), (seed, row)
        corners = re.findall(r"\((\S+), (\S+)\)", row["path"])
        path = [(millimetres(x), millimetres(y)) for x, y in corners]
        assert (path[0], path[-1]) == (start, goal), (seed, row)
        legs = list(itertools.pairwise(path))
        assert all(a[1] == b[1] or (a[0] == b[0] and a[0] in crosses) for a, b in legs), (seed, row)
        assert run == sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in legs), (seed, row)
    return len(rows)


print(sum(check(seed, Path(sys.argv[1], "floor.fab")) for seed in range(10)), "routes agree")
