"""Checks the built-in catalogs in the folder argv[1], with argv[2] as a scratch file."""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

folder, spec = Path(sys.argv[1]), Path(sys.argv[2] + ".fab")
catalogs = sorted(file.stem for file in folder.glob("*.fab") if file.stem != "topologies")
faults = []


def fabc(*arguments):
    done = subprocess.run(["fabc", *arguments], capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def check(imports, text=""):
    spec.write_text("".join(f"import {name}\n" for name in imports) + text)
    return fabc("check", str(spec))


for imports in [*([name] for name in catalogs), catalogs, catalogs[::-1]]:
    if re.search("error|warning", output := check(imports)):
        faults.append(f"{imports}: {output}")

parts = defaultdict(list)
for kind, name, catalog in re.findall(r"^(\w+) +(\S+) .*\[import (\w+)\]$", fabc("parts"), re.M):
    parts[catalog].append((kind, name))
if sorted(parts) != catalogs:
    faults.append(f"`fabc parts` has parts of {sorted(parts)}, not of {catalogs}")

for catalog, own in parts.items():
    copies = [
        f'part {kind} MY{n} like "{name}" < note Mine >\n' for n, (kind, name) in enumerate(own)
    ]
    if "unknown-part" in (output := check([catalog], "".join(copies))):
        faults.append(f"`import {catalog}` lacks a part: {output}")
    if f"add `import {catalog}`" not in (output := check([], copies[-1])):
        faults.append(f"no advice to import {catalog}: {output}")

# `like` copies `order`, so a variant that forgets its own would be ordered as its base.
declared = {}
for file in folder.glob("*/*.fab"):
    for text in re.split(r"^part ", file.read_text(), flags=re.M)[1:]:
        name, base = re.match(r'\w+ "?([^ "]+)"?(?: like "?([^ "]+))?', text).groups()
        declared[name] = base, text


def order_number(name):
    base, text = declared[name]
    if stated := re.search(r'(?:^|[;<]) +order "?([^";\s]+)', text, re.M):
        return stated[1]
    if base and not re.search(r"without (\w+, )*order\b", text):
        return order_number(base)
    return None


owners = defaultdict(list)
for name in declared:
    owners[(order_number(name) or name).lower()].append(name)
faults += [f"{names} are all ordered as {n}" for n, names in owners.items() if len(names) > 1]
if order_number("DS4000-R") != "R4023-F9003-A0":
    faults.append("order numbers are not being found")

sys.exit("\n".join(faults) or None)
