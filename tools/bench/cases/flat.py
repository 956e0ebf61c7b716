"""A spec with no ranges: 200,000 link statements."""

from harness import Bench, report

HEAD = """import nvidia
role server = HGX-B200-8U
role nic = MCX75310AAS-NEAT
role leaf = MQM9700-NS2F
network compute infiniband 400G planes 3128 <
  use MMA4Z00-NS400, MMA4Z00-NS, MFP7E10
"""


def run(bench: Bench) -> None:
    lines = (
        f"  server S{s} nic N{n} -> leaf L{s // 64}-{n}.J{s % 64 // 2 + 1:02}-{'AB'[s % 2]} length {3 + s % 40}m\n"
        for s in range(25_000)
        for n in range(1, 9)
    )
    (bench.folder / "flat.fab").write_text(HEAD + "".join(lines) + ">\n")
    (cost,) = bench.measure(bench.fabc("emit", "schedule", "flat.fab"))
    report("time", cost.seconds, "s", at_most=5)
    report("peak memory", cost.peak_bytes / 1e6, "MB", at_most=300)
