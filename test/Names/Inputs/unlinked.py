"""Writes every document of each spec given, none of which has a link."""

import sys
from pathlib import Path

from documents import all_calls, run, words

Path("empty.fab").write_text("")
Path("prices.csv").write_text("part,price\nTRUNK-8xMPO-20M,1\n")
Path("seen.csv").write_text("a_device,a_port,b_device,b_port\nL1,J01-A,S1,N1\n")

faults = []
for spec in sys.argv[1:]:
    Path("spec.fab").write_text(Path(spec).read_text())
    if run(["check", "spec.fab"])[0].returncode:
        faults.append(f"{spec}: does not compile")
    for call in all_calls("default", "R1", "PA"):
        done, files = run(call)
        if done.returncode in (0, 3):
            words(files)  # fails if one is malformed
        elif done.returncode not in (1, 2) or b"error: " not in done.stderr:
            faults.append(f"{spec}: {' '.join(call)}: status {done.returncode}")
sys.exit("\n".join(faults) or 0)
