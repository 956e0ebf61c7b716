"""Checks the specs of `fabc size` by compiling them.

usage: sized.py published|sweep|planes|published-planes|limits|catalogs
"""

import csv
import io
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

# Hosts, leaves, spines and cores of the compute fabrics in NVIDIA's DGX SuperPOD reference architectures.
PUBLISHED = {
    ("DGX-H100", "MQM9700-NS2F"): [
        (32, 8, 4, 0),
        (64, 16, 8, 0),
        (96, 24, 16, 0),
        (128, 32, 16, 0),
    ],
    ("DGX-B200", "MQM9700-NS2F"): [
        (256, 64, 32, 0),
        (512, 128, 128, 64),
        (1024, 256, 256, 128),
        (2048, 512, 512, 256),
    ],
    ("DGX-B300", "Q3400-RA"): [(72, 8, 4, 0), (144, 16, 8, 0), (288, 32, 18, 0), (576, 64, 36, 0)],
}

# Options, and the leaves, spines and cores that they need.
SWEEP = [
    # 64 ports: one switch up to 64 links, less those held back.
    ("--hosts 1 --rails 1 --switch MQM9700-NS2F", (1, 0, 0)),
    ("--hosts 8 --rails 8 --switch MQM9700-NS2F", (1, 0, 0)),
    ("--hosts 9 --rails 8 --switch MQM9700-NS2F", (8, 4, 0)),
    ("--hosts 60 --rails 1 --switch MQM9700-NS2F --hold-back 4", (1, 0, 0)),
    ("--hosts 61 --rails 1 --switch MQM9700-NS2F --hold-back 4", (3, 2, 0)),
    ("--hosts 33 --rails 3 --switch MQM9700-NS2F", (6, 4, 0)),
    ("--hosts 49 --rails 2 --switch MQM9700-NS2F --hold-back 25%", (6, 4, 0)),
    # 48 down and 16 up; 42 and 22.
    ("--hosts 96 --rails 8 --switch MQM9700-NS2F --oversubscription 3:1", (16, 4, 0)),
    ("--hosts 84 --rails 4 --switch MQM9700-NS2F --oversubscription 2", (8, 11, 0)),
    # 200G hosts split the ports, so a leaf takes 64.
    ("--hosts 65 --rails 2 --switch MQM9700-NS2F --card MCX75310AAS-HEAT --hold-back 1", (4, 2, 0)),
    ("--hosts 5 --rails 2 --switch MQM9700-NS2F --length 2m", (1, 0, 0)),
    ("--hosts 40 --rails 2 --switch MQM9700-NS2F --length 80m", (4, 2, 0)),
    # 36 ports: two tiers hold 36 leaves of 18 hosts. 5 groups of 8 leaves make 3 pods of 18 spines, with 2 cores a group.
    ("--hosts 73 --switch Q3200-RA", (40, 54, 36)),
    # 32 ports: 33 leaves make 3 pods of 16 spines.
    ("--hosts 513 --rails 1 --switch SWITCH-32x100G --host SERVER-1U", (33, 48, 32)),
    ("--hosts 30 --rails 2 --switch MQM8700-HS2F", (4, 2, 0)),
    ("--hosts 65 --rails 2 --switch SN5600", (4, 2, 0)),
    ("--hosts 40 --rails 2 --switch SN5400", (4, 2, 0)),
    ("--hosts 36 --switch MQM9790-NS2F --host GB200-TRAY", (8, 4, 0)),
]

# The same for the B300's Ethernet fabric of two planes: hosts, leaves and spines.
PUBLISHED_PLANES = [(64, 16, 8), (128, 32, 16), (256, 64, 32), (512, 128, 64), (1024, 256, 128)]

# Options; the leaves, spines and cores of all planes; and the shuffles.
PLANES = [
    # 4 x 200G: a leaf takes 128 hosts and has 64 uplinks, so a plane has 16 leaves and 16 * 64 / 128 spines.
    # A 2x2 shuffle carries 4 of the 8,192 links.
    ("--hosts 256 --rails 8 --planes 4 --switch SWITCH-64x800G", (64, 32, 0), 2048),
    # 8 x 100G: the 256 ports of a leaf hold 4 rails of 64 hosts. A 4x4 shuffle carries 16 links.
    ("--hosts 64 --rails 8 --planes 8 --switch SWITCH-64x800G", (16, 8, 0), 256),
    # One switch in each plane. Planes A and B share 3 shuffles for the 5 hosts, and C has 3 to itself.
    ("--hosts 5 --rails 1 --planes 3 --switch SWITCH-64x800G", (3, 0, 0), 6),
    # Two cages on a card. 32 ports: 33 leaves make 3 pods of 16 spines, and 32 cores.
    ("--hosts 513 --rails 1 --planes 2 --switch SWITCH-32x100G --host SERVER-1U", (66, 96, 64), 0),
    # The two cages of a built-in adapter; one switch holds 15 hosts and 2 more.
    ("--hosts 15 --planes 2 --switch MSN3700-VS2F --host DGX-SPARK --hold-back 2", (2, 0, 0), 0),
    ("--hosts 33 --rails 2 --planes 2 --switch MQM9700-NS2F", (8, 4, 0), 0),
    # Two cages have 10 ports between them, so 32 cages have 8 for hosts and 32 have 2 uplinks.
    ("--hosts 68 --rails 4 --planes 8 --switch DS5000", (16, 8, 0), 136),
    # Each cage of 8 ports disables the next: 21 of them leave 22 cages for uplinks, and a leaf has 168 ports.
    ("--hosts 168 --rails 2 --planes 8 --switch SN5610", (16, 8, 0), 168),
]

# Switches whose cages cannot all be used alike, chassis, and built-in optics.
LIMITS = [
    # J32 cannot be split. 24 cages of 4 x 25G and 8 uplinks are 3:1.
    (
        "--hosts 200 --rails 1 --switch S5232F-ON --host SERVER-1U --card NIC-2x25G --oversubscription 3 --length 2m",
        (3, 1, 0),
    ),
    # 8 cards of 36 cages have 576 ports of 400G.
    ("--hosts 72 --rails 8 --switch CHASSIS-8 --speed 400G", (1, 0, 0)),
    # 4 cards have 288: 144 down and 144 up.
    (
        "--hosts 145 --rails 2 --switch DCS-7804R4 --line-card DCS-7800R4C-36PE-LC --hold-back 1",
        (4, 2, 0),
    ),
    # 144 ports, as in the published rows of the Q3400.
    ("--hosts 72 --switch Q3450-LD --host DGX-B300", (8, 4, 0)),
    # 102 x 200G down need 26 x 800G up, of 128 ports.
    ("--hosts 129 --rails 1 --switch SN6810-LD --speed 200G", (2, 1, 0)),
    # A link of 800G takes a whole cage, and both connectors of its modules: 32 down and 32 up.
    ("--hosts 33 --rails 2 --switch SWITCH-64x800G --card NIC-800G --speed 800G", (4, 2, 0)),
]


def fabc(*arguments):
    done = subprocess.run(["fabc", *arguments], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), (arguments, done.stderr)
    return done.stdout


def table(name):
    return list(csv.DictReader(io.StringIO(fabc("emit", name, "sized.fab"))))


def size(options):
    """The links of each device at end a, and the number of leaves, spines and cores."""
    Path("sized.fab").write_text(fabc("size", *options))
    rows = table("schedule")
    assert all(row["cable"] for row in rows), options
    switches = Counter(name[0] for name in {row["b_device"] for row in rows})
    return Counter(row["a_device"] for row in rows), tuple(switches[letter] for letter in "LPC")


def published():
    for (host, switch), rows in PUBLISHED.items():
        for hosts, *wanted in rows:
            links, switches = size(["--hosts", str(hosts), "--host", host, "--switch", switch])
            assert switches == tuple(wanted), (host, hosts, switches)
            # Each tier has as many cables as there are GPUs.
            assert links.total() == 8 * hosts * (3 if wanted[2] else 2), (host, hosts)


def sweep(cases):
    for line, wanted in cases:
        options = line.split()
        links, switches = size(options)
        assert switches == wanted, (line, switches)
        hosts = [count for name, count in links.items() if "S" in name]
        assert len(hosts) == int(options[1]), line
        assert "--rails" not in options or set(hosts) == {int(options[3])}, line
        fabc("fmt", "--check", "sized.fab")
        assert table("bom"), line


def pieces(rows):
    """For each switch, one that stands for all those that it is joined to."""
    parent = {row["b_device"]: row["b_device"] for row in rows}

    def root(name):
        while parent[name] != name:
            name = parent[name]
        return name

    for row in rows:
        if row["a_device"] in parent:
            parent[root(row["a_device"])] = root(row["b_device"])
    return {name: root(name) for name in parent}


def size_planes(options):
    """The leaves, spines and cores of a fabric in which each adapter has one link to each plane."""
    _, switches = size(options)
    rows = table("schedule")
    plane_of = pieces(rows)
    wanted = int(options[options.index("--planes") + 1])
    reached = defaultdict(list)
    for row in rows:
        if row["a_device"] not in plane_of:
            reached[row["a_device"], row["a_port"].split("-")[0]].append(plane_of[row["b_device"]])
    assert len(set(plane_of.values())) == wanted, options
    assert all(len(found) == len(set(found)) == wanted for found in reached.values()), options
    assert len({host for host, _ in reached}) == int(options[1]), options
    stated = re.search(r"tiers: (.*)", Path("sized.fab").read_text())
    assert not stated or re.findall(r"\d+", stated[1]) == [
        str(count) for count in switches if count
    ], options
    return switches


def planes():
    for line, wanted, shuffles in PLANES:
        switches = size_planes(line.split())
        assert switches == wanted, (line, switches)
        bought = sum(
            int(row["installed"]) for row in table("bom") if row["part"].startswith("SHUFFLE")
        )
        assert bought == shuffles, (line, bought)
        fabc("fmt", "--check", "sized.fab")


def published_planes():
    for hosts, leaves, spines in PUBLISHED_PLANES:
        links, switches = size(
            f"--hosts {hosts} --planes 2 --host DGX-B300 --switch SN5600".split()
        )
        assert switches == (leaves, spines, 0), (hosts, switches)
        # The table counts pairs of 400G links: one pair for each GPU, in each tier.
        assert links.total() == 2 * 2 * 8 * hosts, hosts


def catalogs():
    """Every built-in switch can be sized. With planes, a refusal names an option that works."""
    names = [
        line.split()[1]
        for line in fabc("parts", "switch").splitlines()
        if line.startswith("switch ")
    ]
    assert names
    for index, name in enumerate(names):
        options = ["--hosts", "150", "--switch", name]
        assert "role leaf" in fabc("size", *options), name
        options = ["--hosts", "20", "--switch", name, "--planes", str(2 << index % 3)]
        done = subprocess.run(
            ["fabc", "size", *options], capture_output=True, text=True, check=False
        )
        if done.returncode:
            remedy = re.search(r"it would work with (--\S+) ([^ ,\n]+)", done.stderr)
            assert done.returncode == 2 and remedy, (options, done.stderr)
            given = dict(zip(options[::2], options[1::2], strict=True)) | {remedy[1]: remedy[2]}
            fabc("size", *(word for pair in given.items() for word in pair))


if __name__ == "__main__":
    {
        "published": published,
        "sweep": lambda: sweep(SWEEP),
        "planes": planes,
        "published-planes": published_planes,
        "limits": lambda: sweep(LIMITS),
        "catalogs": catalogs,
    }[sys.argv[1]]()
