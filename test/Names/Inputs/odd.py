"""Gives every name of a spec odd characters, and looks for them in every document.

usage: odd.py SPEC

Wherever a plain name shows, the odd one must show whole, unless the format refuses it by name.
"""

import re
import sys
from pathlib import Path

from documents import all_calls, run, words, write_inputs

TEMPLATE = Path(sys.argv[1]).read_text()
MARKERS = re.findall(r'"(Zq\w+)"', TEMPLATE)
SHAPES = ['=é,"{}" \'', "<script>{}&lt;\\", "{} b"]


def quoted(name):
    return '"' + re.sub(r'(["\\<])', r"\\\1", name) + '"'


def spec_with(names):
    return re.sub(r'"(Zq\w+)"', lambda marker: quoted(names.get(marker[1], marker[1])), TEMPLATE)


def faults(call, shape, plain):
    """Names that the format refuses are made plain again, until it takes the rest."""
    names = {marker: shape.format(marker) for marker in MARKERS}
    # The language refuses these in an adapter's device name, since they separate such names.
    names["Zqdevice"] = re.sub("[ ,;]", "", names["Zqdevice"])
    # A plan shows a host name only in a Slurm list, which leaves out one that Slurm would refuse.
    if call[0] == "plan":
        del names["Zqalias"]
    # `import` takes the blanks out of a port, and adds host names, for the exports' sake.
    if call[0] == "import":
        names["Zqcage"] = names["Zqcage"].replace(" ", "")
    while True:
        write_inputs(spec_with(names))
        done, files = run([names.get(word, word) for word in call])
        if done.returncode in (0, 3):
            break
        errors = re.findall(r"error: (.*)", done.stderr.decode())
        refused = [m for m, name in names.items() if any(name in error for error in errors)]
        if done.returncode != 1 or not refused:
            yield f"status {done.returncode}: {done.stderr.decode()}"
            return
        print(call[1], "refuses", *[names.pop(marker) for marker in refused])
    found = words(files)
    if call[0] == "import":
        found = re.sub(r'hostname "[\w.-]*"', "", found)
    for marker, name in names.items():
        whole = sum(found.count(spelling) for spelling in {name, quoted(name)[1:-1]})
        if whole < found.count(marker) or (marker in plain) != (marker in found):
            yield f"{name} shows as {set(re.findall(f'.{{0,16}}{marker}.{{0,10}}', found))}"


def main():
    write_inputs(TEMPLATE)
    plain = []
    for call in all_calls("Zqnetwork", "Zqrack", "Zqleaf"):
        done, files = run(call)
        assert done.returncode in (0, 3), (call, done.stderr.decode())
        plain.append((call, words(files)))
    failures = [
        f"{' '.join(call)}: {fault}"
        for shape in SHAPES
        for call, shown in plain
        for fault in faults(call, shape, shown)
    ]
    return "\n".join(failures) or 0


if __name__ == "__main__":
    sys.exit(main())
