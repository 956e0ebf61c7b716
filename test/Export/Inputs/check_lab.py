"""Checks a containerlab topology, on standard input, against the documented rules."""

import re
import sys

import yaml

lab = yaml.safe_load(sys.stdin)
assert set(lab) == {"name", "topology"} and set(lab["topology"]) == {"defaults", "nodes", "links"}
nodes, links = lab["topology"]["nodes"], lab["topology"]["links"]
assert all(re.fullmatch(r"[A-Za-z0-9][\w.-]*", name) for name in [lab["name"], *nodes])
assert all(link["type"] == "veth" and len(link["endpoints"]) == 2 for link in links)
ends = [(end["node"], end["interface"]) for link in links for end in link["endpoints"]]
assert len(set(ends)) == len(ends)
assert all(
    node in nodes and re.fullmatch(r"\w{1,15}", port) and port != "eth0" for node, port in ends
)
print(
    len(nodes),
    "nodes,",
    len(links),
    "links; first",
    *ends[0],
    *ends[1],
    links[0]["labels"]["label"],
)
