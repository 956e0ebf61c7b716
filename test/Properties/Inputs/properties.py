"""Checks the properties of `sys.argv[1]` seeded specs, in the current folder."""

import random
import sys
from collections import Counter
from pathlib import Path

import calling
from calling import fabc
from model import allocate, generate


def table(form, *options, spec="spec.fab"):
    return calling.table(form, spec, *options)


def ends(rows):
    return [(r["a_device"], r["a_port"], r["b_device"], r["b_port"]) for r in rows]


def totals(column, *options, categories=None):
    rows = table("bom", *options)
    return +Counter(
        {
            r["part"]: int(r[column])
            for r in rows
            if r["category"] in (categories or [r["category"]])
        }
    )


def check_recount(schedule):
    """A module for each cage in use, and a cable for each id."""
    modules = {
        (r[f"{s}_device"], r[f"{s}_port"].split("-")[0]): r[f"{s}_module"]
        for r in schedule
        for s in "ab"
    }
    cables = {r["cable_id"]: r["cable"] for r in schedule}
    assert {r["cable_id"]: r["cable"] for r in table("cables")} == cables
    recount = Counter(modules.values()) + Counter(cables.values())
    assert totals("installed", categories=["module", "cable"]) == recount
    assert all(float(r["length_m"]) >= float(r["route_m"]) for r in schedule)


def check(seed):
    spec = generate(random.Random(seed))
    Path("spec.fab").write_text(spec.text)
    schedule = table("schedule")
    assert ends(schedule) == allocate(spec)
    ports = [port for link in ends(schedule) for port in (link[:2], link[2:])]
    assert len(set(ports)) == len(ports)
    check_recount(schedule)
    assert sum((totals("total", "--phase", phase) for phase in "ABC"), Counter()) == totals("total")

    fabc("fmt", "spec.fab")
    assert table("schedule") == schedule

    fabc("emit", "schedule", "spec.fab", "-o", "built.csv")
    fabc("import", "built.csv", "-o", "site.fab")
    imported = ends(table("schedule", spec="site.fab"))
    assert sorted(imported) == sorted(ends(schedule))


for number in range(int(sys.argv[1])):
    print("seed", number)
    check(number)
