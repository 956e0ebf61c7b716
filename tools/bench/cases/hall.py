"""The 2,048-GPU hall: checking it, and building every artifact."""

from harness import EXAMPLES, Bench, report


def run(bench: Bench) -> None:
    spec = EXAMPLES / "hall.fab"
    start, check, build = bench.measure(
        bench.fabc("--version"), bench.fabc("check", spec), bench.fabc("build", spec, "-o", "out")
    )
    report("start-up", start.seconds * 1000, "ms")
    report("check", check.seconds * 1000, "ms")
    report("build", build.seconds * 1000, "ms", at_most=250)
