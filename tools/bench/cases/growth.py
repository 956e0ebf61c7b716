"""How the cost of the schedule grows with ten times the links: 6 pods against 60."""

from pathlib import Path

from harness import HERE, Bench, report, report_cost

ASSERTIONS = """
assert count(link) == pods * 24576
assert oversubscription(leaf) <= 1 and misaligned(server) == 0 and free(leaf) == 0
assert hops() <= 6 and longest_route() <= 400m
assert hosts_lost(switch) == 0 and bandwidth_lost(cable) <= 12.5%
"""


def write_locked(bench: Bench, source: Path, pods: int) -> str:
    """Writes a copy of `source` with assertions, and its lock."""
    name = f"pods{pods}.fab"
    (bench.folder / name).write_text(source.read_text(encoding="utf-8") + ASSERTIONS)
    bench.run(bench.fabc("lock", name, "-D", f"pods={pods}"))
    return name


def compare(bench: Bench, what: str, specs: dict[int, str | Path]) -> None:
    print(f"  {what}")
    small, large = bench.measure(
        *(bench.fabc("emit", "schedule", spec, "-D", f"pods={n}") for n, spec in specs.items())
    )
    report_cost("6 pods", small)
    report_cost("60 pods", large)
    report("growth in time", large.seconds / small.seconds, "times", at_most=12)
    report("growth in memory", large.peak_bytes / small.peak_bytes, "times", at_most=12)


def run(bench: Bench) -> None:
    sizes, floor = (6, 60), HERE / "scale-floor.fab"
    compare(bench, "plain", dict.fromkeys(sizes, HERE / "scale.fab"))
    compare(bench, "on a floor plan", dict.fromkeys(sizes, floor))
    locked: dict[int, str | Path] = {n: write_locked(bench, floor, n) for n in sizes}
    compare(bench, "on a floor plan, with a lock and assertions", locked)
