"""The hall's schedule, BOM and GraphML as a script would write them: a yardstick for speed."""

import csv
from collections import Counter

import networkx as nx

HOST_MODULE, SWITCH_MODULE, CABLE = "MMA4Z00-NS400", "MMA4Z00-NS", "MFP7E10-N030"


def port(index: int) -> str:
    return f"J{index // 2 + 1:02}-{'AB'[index % 2]}"


def main() -> None:
    graph = nx.MultiDiGraph()
    leaves = [f"L{g}-{n}" for g in range(1, 9) for n in range(1, 9)]
    graph.add_nodes_from(leaves, role="leaf", part="MQM9700-NS2F")
    graph.add_nodes_from((f"P{p:02}" for p in range(1, 33)), role="spine", part="MQM9700-NS2F")

    def link(a: str, a_port: str, b: str, b_port: str, module: str) -> None:
        graph.add_edge(
            a, b, a_port=a_port, b_port=b_port, a_module=module, b_module=SWITCH_MODULE, cable=CABLE
        )

    for g in range(1, 9):
        for s in range(32):
            server = f"G{g}-S{s + 1:02}"
            graph.add_node(server, role="server", part="HGX-B200-8U")
            for n in range(1, 9):
                link(server, f"N{n}", f"L{g}-{n}", port(s), HOST_MODULE)
    for index, leaf in enumerate(leaves):
        for p in range(32):
            link(leaf, port(32 + p), f"P{p + 1:02}", port(index), SWITCH_MODULE)

    parts = Counter(part for _, part in graph.nodes(data="part"))
    modules = {}
    with open("schedule.csv", "w", newline="") as file:
        rows = csv.writer(file)
        for a, b, edge in graph.edges(data=True):
            rows.writerow([f"{a}-{edge['a_port']}", a, b, *edge.values()])
            parts[edge["cable"]] += 1
            modules[a, edge["a_port"][:3]] = edge["a_module"]
            modules[b, edge["b_port"][:3]] = edge["b_module"]
    parts.update(modules.values())
    with open("bom.csv", "w", newline="") as file:
        csv.writer(file).writerows(parts.items())
    nx.write_graphml(graph, "fabric.graphml")


if __name__ == "__main__":
    main()
