"""Checks the specs of `fabc size` by compiling them.

usage: sized.py published|sweep
"""

import csv
import io
import subprocess
import sys
from collections import Counter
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


def sweep():
    for line, wanted in SWEEP:
        options = line.split()
        links, switches = size(options)
        assert switches == wanted, (line, switches)
        hosts = [count for name, count in links.items() if "S" in name]
        assert len(hosts) == int(options[1]), line
        assert "--rails" not in options or set(hosts) == {int(options[3])}, line
        fabc("fmt", "--check", "sized.fab")
        assert table("bom"), line


if __name__ == "__main__":
    {"published": published, "sweep": sweep}[sys.argv[1]]()
