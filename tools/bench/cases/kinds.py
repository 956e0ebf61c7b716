"""Every command, on ten times the networks, roles, racks, halls, phases or templates."""

import csv
import re
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from harness import Bench, report

TARGET = 12
STATUSES = (0, 3)  # 3 is for differences

# A pod is a rack with two servers and two switches. Four pods share a spine.
FABRIC = """
import nvidia
import generic
param checked = false
let pods = {pods}
let spines = pods / 4
role server = SERVER-2U; role nic = MCX75310AAS-NEAT; role rack = RACK-48U
role leaf = MQM9700-NS2F; role spine = MQM9700-NS2F; role core = MQM9700-NS2F
role top = MQM9700-NS2F; role oob = SWITCH-48x1G
use MMA4Z00-NS400, MMA4Z00-NS, MFP7E10, CAT6A
floor tray 3m slack 2m cross 0m width 600mm depth 150mm
spine P[0..spines-1]
for P in 0..spines-1 < set spine P<P> in R<4*P> u 44 >
network compute infiniband 400G <
  spine P[0..spines-1] -> core C<P/32> length 30m
  core C[0..(spines-1)/32] -> top T<C/64> length 30m
  spine P[0..spines-5 by 4] -> spine P<P+4>
>
allow network-pieces
allow off-trays
"""
POD = """
network {compute} infiniband 400G <
  {host} S<{i}>-[1..2] nic N1 -> {edge} L<{i}>
  {edge} L<{i}> -> spine P<{i}/4> count 2
>
network {management} ethernet 1G < {host} S<{i}>-[1..2].bmc -> oob M<{i}> >
place {host} S<{i}>-[1..2], {edge} L<{i}>, oob M<{i}> in R<{i}>
"""
ROOM = "rack R[0..pods-1] at ((R % 16) * 0.6m), ((R / 16) * 2.4m)\n"
HALLS = """
hall H[0..spines-1] < rack R[4*H..4*H+3] at ((R % 4) * 0.6m), 0m >
for H in 0..spines-5 by 4 < pathway H<H> at 0m, 0m to H<H+4> at 0m, 0m length 10m >
"""


def pod(i: int | str, host: str = "server", edge: str = "leaf", own: str = "") -> str:
    """`own` ends the names of its two networks."""
    names = {"compute": f"compute{own}", "management": f"management{own}"}
    return POD.format(i=i, host=host, edge=edge, **names)


def each_pod(body: str) -> str:
    return f"for I in 0..pods-1 <{body}>\n"


def asserted(*conditions: str) -> str:
    return "if checked <\n" + "".join(f"  assert {each}\n" for each in conditions) + ">\n"


def networks(count: int) -> str:
    """Each is in two pieces, which the rules look into."""
    checks = (f"count(link, compute{i}) == 8" for i in range(count // 2))
    return ROOM + each_pod(pod("I", own="<I % (pods/2)>")) + asserted(*checks)


def roles(count: int) -> str:
    """Each has a spare, and comes in a phase of its own."""
    lines = [ROOM, asserted(*(f"count(r{i}) >= 1" for i in range(count)))]
    for i in range(count):
        part, body = (
            ("MQM9700-NS2F", pod(i, edge=f"r{i}")) if i % 2 else ("SERVER-2U", pod(i, host=f"r{i}"))
        )
        devices = f"L{i}" if i % 2 else f"S{i}-[1..2]"
        lines.append(f"role r{i} = {part}; spare r{i} 1; phase F{i} = r{i} {devices}{body}")
    return "".join(lines)


def racks(_: int) -> str:
    return ROOM + each_pod(pod("I")) + asserted("rack_power() <= 30kW")


def halls(_: int) -> str:
    return HALLS + each_pod(pod("I")) + asserted("longest_route() <= 50m")


def phases(_: int) -> str:
    """Each adds an external piece to a network, which the rules look into."""
    phase = "phase F<I> = server S<I>-[1..2], leaf L<I>, oob M<I>; external oob M<I>\n"
    return ROOM + each_pod(pod("I") + phase) + asserted("free(leaf) >= 1 in every phase")


def templates(count: int) -> str:
    made = (f"template t{i}(I) <{pod('I')}>\nmake t{i}(I = {i})\n" for i in range(count))
    return ROOM + "".join(made) + asserted("hops(compute) <= 8")


@dataclass(frozen=True)
class Kind:
    write: Callable[[int], str]
    most: int  # near its limit; for racks, that of the rack sheets
    pods_each: int = 1


KINDS = {
    "networks": Kind(networks, 4000),
    "roles": Kind(roles, 4000),
    "racks": Kind(racks, 5000),
    "halls": Kind(halls, 1000, pods_each=4),
    "phases": Kind(phases, 4000),
    "templates": Kind(templates, 4000),
}

COMMANDS = [
    "check a.fab",
    "check a.fab -D checked=true",
    "check a.fab --lock old.lock --locked",
    "lock a.fab --lock out",
    "build a.fab -o out --prices prices.csv",
    "diff a.fab b.fab -o out",
    "diff old.lock b.fab --format json -o out",
    "plan a.fab b.fab --keep 0% --drain 1000000 -o out",
    "plan old.lock b.fab --keep 0% --drain 1000000 --format json -o out",
    "verify a.fab schedule.csv -o out",
    "verify a.fab half.csv --complete --format html -o out",
    "verify old.lock half.csv --complete --format json -o out",
    "import schedule.csv -o out",
    "trace a.fab P0",
    "compare a.fab b.fab --prices prices.csv",
    "quote a.fab bom.csv -o out",
    "fmt --check a.fab",
    "emit svg a.fab --format floor-fill -o out",
    "emit svg a.fab --format floor-power -o out",
]
# Some formats need one of these.
EMIT_OPTIONS = ["", " --prices prices.csv", " --network compute", " --network compute0"]


def clear_output(bench: Bench) -> None:
    shutil.rmtree(bench.folder / "out", ignore_errors=True)
    (bench.folder / "out").unlink(missing_ok=True)


def output_bytes(bench: Bench) -> int:
    out = bench.folder / "out"
    files: list[Path] = [out, *out.rglob("*")]
    return sum(file.stat().st_size for file in files if file.is_file())


def succeeds(bench: Bench, command: str) -> bool:
    clear_output(bench)
    call = bench.fabc(*command.split())
    return subprocess.run(call, cwd=bench.folder, capture_output=True).returncode == 0


def emit_commands(bench: Bench) -> Iterator[str]:
    """One for each format that `fabc emit --help` lists, if it applies."""
    listing = bench.run(bench.fabc("emit", "--help")).read_text().partition("\nformats:")[2]
    for name in re.findall(r"^  (\S+)", listing, re.MULTILINE):
        calls = (f"emit {name} a.fab{options} -o out" for options in EMIT_OPTIONS)
        if command := next((call for call in calls if succeeds(bench, call)), None):
            yield command
        else:
            print(f"    emit {name} does not apply")


def write_inputs(bench: Bench, kind: Kind, count: int) -> None:
    """Writes the files that `COMMANDS` name. In b.fab every spine is of another model."""
    bench.folder.mkdir(parents=True)
    spec = FABRIC.format(pods=count * kind.pods_each) + kind.write(count)
    (bench.folder / "a.fab").write_text(spec)
    (bench.folder / "b.fab").write_text(spec.replace("spine = MQM9700", "spine = MQM9790"))
    bench.run(bench.fabc("lock", "a.fab", "--lock", "old.lock"))
    rows = bench.run(bench.fabc("emit", "schedule", "a.fab"), "schedule.csv").read_text()
    (bench.folder / "half.csv").write_text("".join(rows.splitlines(keepends=True)[::2]))
    with bench.run(bench.fabc("emit", "bom", "a.fab"), "bom.csv").open() as bom:
        prices = "".join(f"{row['part']},10\n" for row in csv.DictReader(bom))
    (bench.folder / "prices.csv").write_text("part,price\n" + prices)


def seconds_of(bench: Bench, command: str) -> float:
    clear_output(bench)
    return bench.measure(bench.fabc(*command.split()), statuses=STATUSES)[0].seconds


def growth_of(small: Bench, large: Bench, command: str, runs: int) -> float:
    """One run that meets the target will do, which keeps the case short."""
    ratios = [seconds_of(large, command) / seconds_of(small, command)]
    if ratios[0] > TARGET:
        ratios += [seconds_of(large, command) / seconds_of(small, command) for _ in range(runs - 1)]
    return statistics.median(ratios)


def measure_kind(bench: Bench, name: str, kind: Kind) -> None:
    counts = kind.most // 10, kind.most
    print(f"  {counts[0]:,} {name} against {counts[1]:,}")
    small, large = (replace(bench, folder=bench.folder / name / str(n), runs=1) for n in counts)
    write_inputs(small, kind, counts[0])
    write_inputs(large, kind, counts[1])
    growths = {}
    for command in [*COMMANDS, *emit_commands(small)]:
        what = re.sub(r" (a\.fab|-o out|--prices \S+|--keep 0% --drain \d+)", "", command)
        growth = growth_of(small, large, command, bench.runs)
        # Output that itself grows past the target is the measure instead.
        output = output_bytes(large) / max(output_bytes(small), 1)
        if output > TARGET:
            what += f", scaled since its output grows {output:.0f} times"
            growth *= 10 / output
        if growth > TARGET:
            report(f"  {what}", growth, "times", at_most=TARGET)
        growths[what] = growth
    worst = max(growths, key=growths.__getitem__)
    report(f"  worst: {worst}", growths[worst], "times", at_most=TARGET)


def run(bench: Bench) -> None:
    for name, kind in KINDS.items():
        measure_kind(bench, name, kind)
