"""A diff of 63 pods against 64, and a check with a lock, against a plain check."""

from harness import HERE, Bench, report, report_cost


def write_copy(bench: Bench, name: str, pods: int, is_locked: bool) -> str:
    text = (HERE / "scale.fab").read_text(encoding="utf-8")
    copy = text.replace("param pods = 64", f"param pods = {pods}")
    (bench.folder / name).write_text(copy, encoding="utf-8")
    if is_locked:
        bench.run(bench.fabc("lock", name))
    return name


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
