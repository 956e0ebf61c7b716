"""The schedule of 524,288 GPUs, against a program that prints it from fixed loops."""

from harness import HERE, Bench, report, report_cost


def run(bench: Bench) -> None:
    commands = bench.fabc("emit", "schedule", HERE / "scale.fab"), [bench.program("baseline.cpp")]
    links = bench.same_output(*commands) - 1
    print(f"  both print the same {links:,} links")
    fabc, baseline = bench.measure(*commands)
    report_cost("fabc", fabc)
    report_cost("baseline", baseline)
    report("time against the baseline", fabc.seconds / baseline.seconds, "times", at_most=2)
    report("peak memory", fabc.peak_bytes / links, "bytes a link", at_most=110)
