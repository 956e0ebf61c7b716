"""A diff and a plan of large changes, and a check with a lock, against a plain check."""

from harness import HERE, Bench, report, report_cost


def write_copy(bench: Bench, name: str, pods: int, is_locked: bool) -> str:
    text = (HERE / "scale.fab").read_text(encoding="utf-8")
    copy = text.replace("param pods = 64", f"param pods = {pods}")
    (bench.folder / name).write_text(copy, encoding="utf-8")
    if is_locked:
        bench.run(bench.fabc("lock", name))
    return name


def measure_plans(bench: Bench, old: str, new: str) -> None:
    """A pod is added; and every spine, and with it two links in three, is replaced."""
    text = (bench.folder / new).read_text(encoding="utf-8")
    swapped = text.replace("role spine  = MQM9700", "role spine  = MQM9790")
    (bench.folder / "swapped.fab").write_text(swapped, encoding="utf-8")
    for change, operands in {"a pod": (old, new), "all spines": (new, "swapped.fab")}.items():
        diff, plan = bench.measure(bench.fabc("diff", *operands), bench.fabc("plan", *operands))
        report_cost(f"diff of {change}", diff)
        report_cost(f"plan of {change}", plan)
        report(f"plan against diff of {change}", plan.seconds / diff.seconds, "times", at_most=2)


def run(bench: Bench) -> None:
    old = write_copy(bench, "old.fab", 63, is_locked=False)
    new = write_copy(bench, "new.fab", 64, is_locked=False)
    locked = write_copy(bench, "locked.fab", 64, is_locked=True)
    plain, diff, check = bench.measure(
        bench.fabc("check", new), bench.fabc("diff", old, new), bench.fabc("check", locked)
    )
    report_cost("check", plain)
    report_cost("diff", diff)
    report_cost("check with a lock", check)
    report("diff against check", diff.seconds / plain.seconds, "times", at_most=4)
    report("a lock against none", check.seconds / plain.seconds, "times", at_most=4)
    measure_plans(bench, old, new)
