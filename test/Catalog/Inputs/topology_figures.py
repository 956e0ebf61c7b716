"""Holds each built-in topology to the figures of its definition.

usage: topology_figures.py SCRATCH.fab [--large]
"""

import io
import itertools
import math
import re
import subprocess
import sys
from collections import Counter
from functools import reduce
from pathlib import Path

import networkx as nx

SPEC = Path(sys.argv[1])
IS_LARGE = "--large" in sys.argv


def made(template, before="", **arguments):
    """The whole graph, and that of its switches."""
    call = ", ".join(f"{name} = {value}" for name, value in arguments.items())
    SPEC.write_text(f"import topologies\n{before}\nmake {template}({call})\n")
    print(template, call)
    run = subprocess.run(["fabc", "emit", "graphml", SPEC], capture_output=True, check=True)
    assert not run.stderr, run.stderr
    whole = nx.read_graphml(io.BytesIO(run.stdout), force_multigraph=True).to_undirected()
    return whole, whole.subgraph(set(whole) - set(of(whole, "server"))).copy()


def of(graph, role):
    return [node for node, own in graph.nodes(data="role") if own == role]


def degrees(graph, nodes=None):
    return Counter(degree for _, degree in graph.degree(nodes))


def same(actual, expected):
    assert actual == expected, f"{actual} != {expected}"


def farthest(graph, nodes):
    return max(
        max(lengths[other] for other in nodes)
        for lengths in (nx.single_source_shortest_path_length(graph, node) for node in nodes)
    )


def links_between_groups(switches):
    """How many pairs of groups have each number of links."""
    pairs = Counter(frozenset(end[1:].split("-")[0] for end in edge) for edge in switches.edges())
    return Counter(links for pair, links in pairs.items() if len(pair) == 2)


def check_rail_trees():
    for groups, hosts, rails, spines, parallel, shared in [
        (1, 2, 1, 1, 1, 1),
        (3, 4, 4, 2, 2, 1),
        (2, 3, 8, 3, 1, 4),
    ]:
        whole, switches = made(
            "rail_tree",
            groups=groups,
            hosts=hosts,
            rails=rails,
            spines=spines,
            parallel=parallel,
            rails_per_leaf=shared,
        )
        leaves = groups * rails // shared
        assert nx.is_isomorphic(nx.Graph(switches), nx.complete_bipartite_graph(leaves, spines))
        same(degrees(whole, of(whole, "server")), {rails: groups * hosts})
        same(degrees(whole, of(whole, "leaf")), {hosts * shared + spines * parallel: leaves})
        same(degrees(whole, of(whole, "spine")), {leaves * parallel: spines})


def check_three_tier_trees():
    # Al-Fares, Loukissas and Vahdat, SIGCOMM 2008: k^3/4 hosts on 5k^2/4 switches of k ports,
    # with (k/2)^2 shortest paths of 6 links between hosts of different pods.
    for k in (2, 4, 6):
        half = k // 2
        whole, switches = made(
            "three_tier_tree", pods=k, groups=k * half, hosts=half, rails=1, spines=half, cores=half
        )
        hosts = of(whole, "server")
        same(len(hosts), k**3 // 4)
        same(degrees(whole, switches), {k: 5 * k * k // 4})
        same(farthest(whole, hosts), 6)
        same(len(list(nx.all_shortest_paths(whole, "G1-S01", f"G{k * half}-S01"))), half**2)

    # Leaves of one rail meet at a spine, and those of two rails only at a core.
    _, switches = made("three_tier_tree", groups=2, hosts=1, rails=3, spines=2, cores=2)
    same(nx.shortest_path_length(switches, "L1-1", "L2-1"), 2)
    same(nx.shortest_path_length(switches, "L1-1", "L1-2"), 4)


def check_plane_trees():
    for planes, groups, rails, spines in [(1, 2, 2, 1), (2, 2, 4, 3), (4, 3, 2, 2)]:
        whole, switches = made(
            "plane_tree", planes=planes, groups=groups, hosts=2, rails=rails, spines=spines
        )
        parts = list(nx.connected_components(switches))
        same(len(parts), planes)
        for part in parts:
            tree = nx.complete_bipartite_graph(groups * rails, spines)
            assert nx.is_isomorphic(nx.Graph(switches.subgraph(part)), tree)
            same({len(part & set(whole[host])) for host in of(whole, "server")}, {rails})


def check_mlag_pairs():
    for groups, hosts, spines, peers in [(1, 2, 0, 2), (3, 4, 2, 2), (2, 3, 4, 0)]:
        whole, _ = made("mlag_pairs", groups=groups, hosts=hosts, spines=spines, peer_links=peers)
        same(degrees(whole, of(whole, "server")), {2: groups * hosts})
        same(degrees(whole, of(whole, "leaf")), {hosts + peers + spines: 2 * groups})
        same(whole.number_of_edges("T1A", "T1B"), peers)
        same(list(nx.articulation_points(whole)), [])


def check_management():
    for groups, hosts, leaves, spines, ports in [(1, 3, 0, 0, 4), (2, 5, 2, 3, 4), (3, 9, 4, 5, 4)]:
        tree = f"make rail_tree(groups = {groups}, hosts = {hosts}, rails = {leaves}, "
        whole, _ = made(
            "management",
            "role oob; role oob_top\n" + (f"{tree}spines = {spines})" if leaves else ""),
            groups=groups,
            hosts=hosts,
            leaves=leaves,
            spines=spines,
            ports=ports,
        )
        managing = {*of(whole, "oob"), *of(whole, "oob_top")}
        needed = groups * math.ceil((hosts + leaves) / ports) + math.ceil(spines / ports)
        same(len(managing), needed + 1)
        same({len(managing & set(whole[node])) for node in set(whole) - managing}, {1})
        assert max(whole.degree(node) for node in managing - {"MT1"}) <= ports + 1
        assert nx.is_tree(whole.subgraph(managing))


def check_grids():
    for sizes in [(5, 1, 1), (4, 4, 1), (3, 4, 5), (2, 2, 2), (1, 6, 2)]:
        lines = [size for size in sizes if size > 1]
        count = math.prod(sizes)
        arguments = dict(zip("xyz", sizes, strict=True), hosts=2)

        # Dally and Towles: degree 2n, and a diameter of half of each ring.
        whole, switches = made("torus", **arguments)
        same(degrees(whole, switches), {2 * len(lines) + 2: count})
        same(nx.diameter(switches), sum(size // 2 for size in lines))
        rings = reduce(nx.cartesian_product, map(nx.cycle_graph, lines))
        assert nx.is_isomorphic(nx.Graph(switches), rings)

        # Ahn and others, SC 2009: the sum of the sizes less one, and a hop for each dimension.
        whole, switches = made("hyperx", **arguments)
        same(degrees(whole, switches), {sum(size - 1 for size in lines) + 2: count})
        same(degrees(nx.Graph(switches)), degrees(switches))
        same(nx.diameter(switches), len(lines))


def check_dragonflies():
    # Kim, Dally, Scott and Abts, ISCA 2008: ap(ah + 1) hosts on switches of p + a + h - 1 ports,
    # at most 3 hops apart. Their figure 5 has p = h = 2 and a = 4, and 72 hosts.
    for p, a, h in [(1, 2, 1), (2, 4, 2), (3, 6, 3)]:
        whole, switches = made("dragonfly", switches=a, hosts=p, **{"global": h})
        groups = a * h + 1
        same(len(of(whole, "server")), a * p * groups)
        same(degrees(whole, switches), {p + a + h - 1: a * groups})
        same(links_between_groups(switches), {1: math.comb(groups, 2)})
        same(nx.diameter(switches), 3)
    for groups in (2, 3, 5):
        _, switches = made("dragonfly", switches=4, groups=groups, **{"global": 2})
        same(degrees(switches), {3 + 2: 4 * groups})
        same(links_between_groups(switches), {8 // (groups - 1): math.comb(groups, 2)})

    # Shpiner and others, HiPINEB 2017: switches of k ports give k^4/16 + k^2/4 hosts,
    # and leaves at most 3 hops apart.
    for k in (4, 6, 8):
        half = k // 2
        whole, switches = made(
            "dragonfly_plus", leaves=half, spines=half, hosts=half, **{"global": half}
        )
        same(len(of(whole, "server")), k**4 // 16 + k * k // 4)
        same(set(degrees(whole, switches)), {k})
        same(links_between_groups(switches), {1: math.comb(half * half + 1, 2)})
        same(farthest(switches, of(switches, "leaf")), 3)
    whole, switches = made(
        "dragonfly_plus", leaves=4, spines=2, groups=3, hosts=3, rails=2, **{"global": 4}
    )
    same(degrees(nx.Graph(whole), of(whole, "server")), {2: 3 * 6})
    same(degrees(whole, of(whole, "leaf")), {3 + 2: 12})
    for one, other in itertools.combinations((1, 2, 3), 2):
        same(switches.number_of_edges(f"P{one}-2", f"P{other}-2"), 2)


def check_slim_flies():
    # Besta and Hoefler, SC 2014.
    for q in [5, 13, 17] if IS_LARGE else [5, 13]:
        _, switches = made("slim_fly", q=q, hosts=0)
        simple = nx.Graph(switches)
        same(degrees(switches), {(3 * q - 1) // 2: 2 * q * q})
        same(degrees(simple), degrees(switches))
        for node in simple:
            same(
                len({far for near in simple[node] for far in simple[near]} | {*simple[node]}),
                2 * q * q,
            )
    _, switches = made("slim_fly", q=5)
    assert nx.is_isomorphic(nx.Graph(switches), nx.hoffman_singleton_graph())


def check_slim_fly_factors():
    """The larger ones are too large to make, so their conditions are read from the library."""
    library = Path(__file__).parents[3] / "lib/Catalog/embed/topologies/slim-fly.fab"
    branches = re.findall(r"(?:if (q .*)|else) <\n.*side = 2, factor = (\d+)", library.read_text())
    same(len(branches), 4)
    for q in range(5, 1000, 4):
        if all(q % divisor for divisor in range(2, q)):
            factor = next(int(f) for holds, f in branches if not holds or eval(holds, {"q": q}))
            # Euler's criterion for a number that is no square.
            same(pow(factor, (q - 1) // 2, q), q - 1)


check_rail_trees()
check_three_tier_trees()
check_plane_trees()
check_mlag_pairs()
check_management()
check_grids()
check_dragonflies()
check_slim_flies()
check_slim_fly_factors()
