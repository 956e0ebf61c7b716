"""Follows the tutorial, and then tries edits on its hall.

usage: promise.py CHECKOUT

An edit that compiles must leave each installed cable between the same ports, with the same parts.
"""

import csv
import io
import subprocess
import sys
from pathlib import Path

import pages

SERVERS = "group G[1..8] < server S[01..32] nic N[1..8] -> leaf L<G>-<N> >"
UPLINKS = "leaf L[1..8]-[1..8] -> spine P[01..32]"
# Each is a list of replacements. Here a cable would have to move, so these must be errors.
REFUSED = {
    "a rename of the spines": [("P[01..32]", "SP[01..32]")],
    "a rename of the leaves": [("leaf L", "leaf LEAF")],
    "a rename of the servers": [("S[01..32]", "GPU[01..32]")],
    "a rename of the cards": [("N[1..8]", "IB[N=1..8]")],
    "a rename of everything": [("leaf L", "leaf A"), ("P[01..32]", "B[01..32]"), ("S[01", "C[01")],
    "other padding": [("S[01..32]", "S[1..32]")],
    "rails in reverse": [("L<G>-<N>", "L<G>-<9-N>")],
    "fewer servers": [("S[01..32]", "S[01..31]")],
    "other spines": [("P[01..32]", "P[02..33]")],
    "half of the spines": [("P[01..32]", "P[01..16] count 2")],
    "pools that trade cages": [
        ("down = J[01..16]", "down = J[17..32]"),
        ("up = J[17..32]", "up = J[01..16]"),
    ],
    "exact ports": [("L<G>-<N> >", "L<G>-<N>.down(33-S) >")],
    "a reserved port": [("phase A", "reserve leaf L1-1.J01; phase A")],
    "longer routes": [("length 30m", "length 40m")],
    "another speed": [("400G", "200G")],
}
KEPT = {
    "statements in another order": [(SERVERS, "@"), (UPLINKS, SERVERS), ("@", UPLINKS)],
    "servers in another order": [("S[01..32]", "S[17..32,01..16]")],
    "spines in another order": [("P[01..32]", "P[17..32,01..16]")],
    "shorter routes": [("length 30m", "length 5m")],
    "other parts to use": [
        (
            "MMA4Z00-NS400, MMA4Z00-NS, MFP7E10",
            "MMS4X00-NS400, MMS4X00-NS, MFP7E30, MMA4Z00-NS400, MMA4Z00-NS, MFP7E10",
        )
    ],
    "no pools": [(" < pool down = J[01..16]; pool up = J[17..32] >", "")],
    "a later group that goes": [("G[1..8]", "G[1..7]"), ("L[1..8]-[1..8]", "L[1..7]-[1..8]")],
    "a declared rename": [
        ("P[01..32]", "SP[01..32]"),
        ("phase A", "rename spine P[01..32] to SP<P>; phase A"),
    ],
}


def cables():
    """None after an error."""
    done = subprocess.run(
        ["fabc", "emit", "schedule", "hall.fab", "--through", "A"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode in (0, 1), done.stderr
    if done.returncode:
        assert "hall.lock" in done.stderr, f"not the lock's error: {done.stderr}"
        return None
    columns = ["a_device", "a_port", "a_module", "cable", "b_device", "b_port", "b_module"]
    rows = csv.DictReader(io.StringIO(done.stdout.replace(",SP", ",P")))
    return {tuple(row[column] for column in columns) for row in rows}


root, spec = Path(sys.argv[1]), Path("hall.fab")
faults = list(pages.faults(root / "docs/tutorial.md"))
assert not faults, "\n".join(faults)
original, installed = spec.read_text(), cables()
assert len(installed) == 2048
for title, replacements in (REFUSED | KEPT).items():
    text = original
    for old, new in replacements:
        assert old in text, title
        text = text.replace(old, new)
    spec.write_text(text)
    assert cables() == (installed if title in KEPT else None), title
