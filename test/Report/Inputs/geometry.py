"""Prints the box of each rack or device of an SVG file, which must be well-formed."""

import sys
from xml.etree import ElementTree

for group in ElementTree.parse(sys.stdin).iterfind(".//{*}g[@data-phase]"):
    box = group.find("{*}rect")
    if box is not None:
        sizes = " ".join(f"{key}={box.get(key)}" for key in ("x", "y", "width", "height"))
        print(group.findtext("{*}title"), sizes, "faded" if group.get("opacity") else "plain")
