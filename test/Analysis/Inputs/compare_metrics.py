"""Compares `emit stats` with brute force, over many small networks in one seeded spec."""

import csv
import io
import itertools
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import networkx as nx


def make(rng):
    """Links between switches and links from hosts, as pairs of numbers."""
    count = rng.randint(1, 9)
    between = [(s, rng.randrange(s)) for s in range(1, count) if rng.random() < 0.9]
    if count > 1:
        between += [tuple(rng.sample(range(count), 2)) for _ in range(rng.randint(0, 4))]
    hosts = range(rng.choice([2, 5, 12, 150]))
    hanging = [(h, rng.randrange(count)) for h in hosts for _ in range(rng.choice([1, 1, 2, 3]))]
    return count, between, hanging


def graph_of(count, between):
    graph = nx.MultiGraph(between)
    graph.add_nodes_from(range(count))
    return graph


def worst_hops(count, between, hanging):
    distance = dict(nx.all_pairs_shortest_path_length(graph_of(count, between)))
    on = {}
    for host, switch in hanging:
        on.setdefault(host, set()).add(switch)
    worst = max(
        min(distance[a].get(b, float("inf")) for a in one for b in other)
        for one, other in itertools.combinations(on.values(), 2)
    )
    return "unbounded" if worst == float("inf") else str(worst + 2)


def losses(count, between, hanging, left_between, left_hanging):
    """The hosts lost, for each choice among pieces that are equally large."""
    pieces = list(nx.connected_components(graph_of(count, left_between)))
    weights = Counter(switch for _, switch in left_hanging)
    choices = []
    for plane in nx.connected_components(graph_of(count, between)):
        inside = [(sum(weights[s] for s in piece), piece) for piece in pieces if piece <= plane]
        choices.append([p for w, p in inside if w == max(w for w, _ in inside)])
    hosts = {host for host, _ in hanging}
    return [
        len(hosts - {h for h, s in left_hanging if any(s in piece for piece in mains)})
        for mains in itertools.product(*choices)
    ]


def without(items, index):
    return items[:index] + items[index + 1 :]


def failures(count, between, hanging):
    switch = [
        ([link for link in between if s not in link], [link for link in hanging if link[1] != s])
        for s in range(count)
    ]
    cable = [(without(between, i), hanging) for i in range(len(between))]
    cable += [(between, without(hanging, i)) for i in range(min(len(hanging), 40))]
    return {"switch": switch, "cable": cable}


def main(path):
    rng = random.Random(1)
    networks = [make(rng) for _ in range(150)]
    lines = ["allow network-pieces, missing-links"]
    for n, (count, between, hanging) in enumerate(networks):
        lines += [f"leaf N{n}-L[0..{count}]", f"network n{n} ethernet 1G <"]
        lines += [f"leaf N{n}-L{a} -> leaf N{n}-L{b}" for a, b in between]
        lines += [f"server N{n}-S{h} -> leaf N{n}-L{s}" for h, s in hanging] + [">"]
    Path(path).write_text("\n".join(lines))
    output = subprocess.run(
        ["fabc", "emit", "stats", path], capture_output=True, text=True, check=True
    )
    stats = {
        (r["network"], r["metric"]): r["value"] for r in csv.DictReader(io.StringIO(output.stdout))
    }

    for n, network in enumerate(networks):
        assert stats[f"n{n}", "hops()"] == worst_hops(*network), network
        for kind, outcomes in failures(*network).items():
            lost = [losses(*network, *outcome) for outcome in outcomes]
            got = int(stats[f"n{n}", f"hosts_lost({kind})"])
            assert max(map(min, lost)) <= got <= max(map(max, lost)), (kind, got, network)


main(sys.argv[1])
