"""Compares each picture of a page with the one of the spec just above it, or renews it.

usage: library_pictures.py PAGE.md SCRATCH.fab [--renew]
"""

import re
import subprocess
import sys
from pathlib import Path

page, spec = Path(sys.argv[1]), Path(sys.argv[2])
text = page.read_text()
shown = re.findall(r"```fab\n([^`]*)```\n\n!\[.*\]\((.*)\)", text)
assert len(shown) == text.count("\n## ") > 0
for source, name in shown:
    spec.write_text(source)
    drawn = subprocess.run(["fabc", "emit", "svg", spec], stdout=subprocess.PIPE, check=True).stdout
    if "--renew" in sys.argv:
        (page.parent / name).write_bytes(drawn)
    assert (page.parent / name).read_bytes() == drawn, f"{name} is out of date"
