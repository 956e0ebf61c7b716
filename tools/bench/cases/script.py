"""The hall's schedule, BOM and GraphML, against a NetworkX script that writes the same three."""

import sys

from harness import EXAMPLES, HERE, Bench, report


def run(bench: Bench) -> None:
    hall = EXAMPLES / "hall.fab"
    script, fabc = bench.measure(
        [sys.executable, HERE / "plain_networkx.py"],
        bench.fabc("build", hall, "--only", "schedule,bom,graphml", "-o", "out"),
    )
    report("the script", script.seconds * 1000, "ms")
    report("fabc", fabc.seconds * 1000, "ms")
    report("speed against the script", script.seconds / fabc.seconds, "times", at_least=40)
