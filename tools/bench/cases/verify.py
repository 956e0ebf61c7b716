"""Verifying more than 100,000 links, from an ibnetdiscover dump and from a cut sheet."""

import csv
from collections import defaultdict
from pathlib import Path

from harness import HERE, Bench, BenchError, report

Port = tuple[str, int]


def port_of(row: dict[str, str], side: str) -> Port:
    """A node's description and its InfiniBand port number."""
    device, port = row[f"{side}_device"], row[f"{side}_port"]
    if port.startswith("N"):
        return f"{device} mlx5_{int(port[1:]) - 1}", 1
    return f"MF0;{device}:MQM9700/U1", 2 * int(port[1:3]) - (port[-1] == "A")


def write_dump(schedule: Path, dump: Path) -> int:
    """Writes what ibnetdiscover prints for a fabric built to the schedule; counts its links."""
    peers: dict[str, dict[int, Port]] = defaultdict(dict)
    with schedule.open() as file:
        for row in csv.DictReader(file):
            a, b = port_of(row, "a"), port_of(row, "b")
            peers[a[0]][a[1]], peers[b[0]][b[1]] = b, a
    ids = {
        node: f"{'S' if node.startswith('MF0') else 'H'}-{(2 << 56) + 16 * index:016x}"
        for index, node in enumerate(peers)
    }
    with dump.open("w") as file:
        for node, ports in peers.items():
            start = "Switch\t65" if node.startswith("MF0") else "Ca\t1"
            file.write(f"\nvendid=0x2c9\nsysimgguid=0x{ids[node][2:]}\n")
            file.write(f'{start} "{ids[node]}"\t\t# "{node}"\n')
            for number, (peer, far) in sorted(ports.items()):
                file.write(f'[{number}]\t"{ids[peer]}"[{far}]\t\t# "{peer}" lid 0 4xNDR\n')
    return sum(map(len, peers.values())) // 2


def run(bench: Bench) -> None:
    spec: list[str | Path] = [HERE / "scale.fab", "-D", "pods=5"]
    schedule = bench.run(bench.fabc("emit", "schedule", *spec), "schedule.csv")
    dump = bench.folder / "dump.txt"
    links = write_dump(schedule, dump)
    commands = [bench.fabc("verify", *spec, file) for file in (dump, schedule)]
    for command in commands:
        if f"\n{links:,} correct," not in "\n" + bench.run(command).read_text():
            raise BenchError(f"verify does not find {links:,} correct links")
    print(f"  all {links:,} links are found correct")
    of_dump, of_sheet = bench.measure(*commands)
    report("from ibnetdiscover", of_dump.seconds * 1000, "ms", at_most=1000)
    report("from a cut sheet", of_sheet.seconds * 1000, "ms", at_most=1000)
