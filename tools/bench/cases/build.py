"""All the documents of 131,072 GPUs, against copying them."""

import shutil

from harness import HERE, Bench, report, report_cost


def run(bench: Bench) -> None:
    build = bench.fabc("build", HERE / "scale.fab", "-D", "pods=16", "-o")
    bench.run([*build, "model"])
    size = sum(file.stat().st_size for file in (bench.folder / "model").iterdir())
    fabc, copy = bench.measure(
        [*build, "out"],
        ["cp", "-r", "--reflink=never", "model", "out"],
        prepare=lambda: shutil.rmtree(bench.folder / "out", ignore_errors=True),
    )
    report("documents", size / 1e6, "MB")
    report_cost("build", fabc)
    report("cp -r: time", copy.seconds * 1000, "ms")
    report("time against the copy", fabc.seconds / copy.seconds, "times", at_most=1.5)
