"""A link of the estate, with its panels, racks and phases, against one of the plain benchmark."""

from pathlib import Path

from harness import ESTATE, HERE, Bench, report, report_cost


def count_links(bench: Bench, spec: Path) -> int:
    with bench.run(bench.fabc("emit", "schedule", spec)).open("rb") as schedule:
        return sum(1 for _ in schedule) - 1


def run(bench: Bench) -> None:
    specs = ESTATE, HERE / "scale.fab"
    estate, plain, build = bench.measure(
        *(bench.fabc("check", spec) for spec in specs), bench.fabc("build", ESTATE, "-o", "out")
    )
    report_cost("check of the estate", estate)
    report_cost("check of scale.fab", plain)
    share = count_links(bench, specs[0]) / count_links(bench, specs[1])
    report("time for each link", estate.seconds / plain.seconds / share, "times", at_most=4)
    report_cost("build of the estate", build)
