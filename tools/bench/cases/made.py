"""Fabrics made by templates, against the same ones written out."""

from harness import HERE, Bench, report

HOSTS = "for G in 1..2048 < for S in 1..32 < {} > >\n"
HOST = "server G<G>-S<S> nic N[1..8] -> leaf L<G>-<N>"
TREE = "server G[1..{0}]-S[01..32] nic N[1..8] -> leaf L<G>-<N>\nleaf L[1..{0}]-[1..8] -> spine P[01..32]\n"
MADE_TREE = "import topologies\nmake rail_tree(groups = {0}, hosts = 32, rails = 8, spines = 32)\n"


def run(bench: Bench) -> None:
    scale = (HERE / "scale.fab").read_text()
    pod = scale[scale.index("    group G[") : scale.index("\n  >\n>")]
    pairs = {
        "a `make` for each of 64 pods": (
            scale,
            scale.replace(pod, "make pod()") + f"template pod() <\n{pod}\n>\n",
        ),
        "a `make` for each of 65,536 servers": (
            HOSTS.format(HOST),
            HOSTS.format("make host(G = G, S = S)") + f"template host(G, S) < {HOST} >\n",
        ),
        "rail_tree of 1,048,576 links": (TREE.format(2048), MADE_TREE.format(2048)),
        "rail_tree of the hall": (TREE.format(8), MADE_TREE.format(8)),
    }
    for what, (written, made) in pairs.items():
        (bench.folder / "written.fab").write_text(written)
        (bench.folder / "made.fab").write_text(made)
        commands = [bench.fabc("emit", "schedule", name) for name in ("made.fab", "written.fab")]
        bench.same_output(*commands)
        by_template, by_hand = bench.measure(*commands)
        report(what, by_template.seconds / by_hand.seconds, "times", at_most=1.1)
