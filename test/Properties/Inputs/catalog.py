"""Locks links of every module and cable of the catalog, and of every part that has ports.

usage: catalog.py SEED

The ends are drawn from what `fabc parts` says that each fits. All the links are tried in one
spec, a line each, and the lines with errors are drawn again.
"""

import json
import random
import re
import sys
from pathlib import Path

from calling import attempt, fabc

SPEEDS = ["", "", "", *(f"speed {speed}G" for speed in (25, 50, 100, 100, 200, 200, 400))]
ROUNDS = 12
HEAD = ["import nvidia; import generic", "role node; role peer"]

chance = random.Random(int(sys.argv[1]))
kinds = {name: kind for kind, name, *_ in map(str.split, fabc("parts").splitlines())}
media = [name for name, kind in kinds.items() if kind in ("module", "cable")]
owners = {name for name, kind in kinds.items() if kind in ("adapter", "switch", "host")}


def sections(name):
    """The parts that its page names after its provenance, by heading."""
    page = fabc("parts", name).split("\nProvenance\n")[-1].split("\n\n")[1:]
    return [[word for word in re.split(r"[\s,]+", part) if word in kinds] for part in page]


pages = {name: sections(name) for name in media}


def among(name, *wanted):
    found = [[part for part in section if kinds[part] in wanted] for section in pages[name]]
    return [parts for parts in found if parts]


def takers(name):
    return among(name, "adapter", "switch", "host")


def draw_media(name):
    """A list for `use` that has the part, and the parts that take its two ends."""
    if kinds[name] == "cable" and takers(name):
        return [name], takers(name)[-1], takers(name)[0]
    if not among(name, "module"):
        return None
    near = name if kinds[name] == "module" else chance.choice(among(name, "module")[0])
    far = chance.choice(among(near, "module")[-1])
    cords = among(near, "cable")
    if not (cords and takers(near) and takers(far)):
        return None
    cord = name if kinds[name] == "cable" else chance.choice(cords[0])
    return [near, far, cord], takers(far)[0], takers(near)[0]


def end_of(role, name, part):
    """An end, and what gives it its parts."""
    device = f"{role} {name}"
    if kinds[part] == "adapter":
        return f"{device} nic N1", f'set {device} part HGX-B200-8U; set {device} nic N1 part "{part}"'
    port = chance.choice([" nic N1", " nic N1", ".bmc"]) if kinds[part] == "host" else ""
    return device + port, f'set {device} part "{part}"'


def draw_line(number, name, unseen):
    if not (drawn := draw_media(name)):
        return None
    listed, *choices = drawn
    parts = [chance.choice([p for p in each if p in unseen] or each) for each in choices]
    parts.sort(key=lambda part: kinds[part] == "switch")
    count = chance.choice([1, 2, 4])
    names = [f"A{number}-[1..{count}]", f"B{number}"]
    if kinds[parts[0]] == "switch":
        names[0] = f"A{number}"
    (left, set_left), (right, set_right) = map(end_of, ["node", "peer"], names, parts)
    clauses = f"{chance.choice(SPEEDS)} length 1m" + ("" if "[" in left else f" count {count}")
    block = f"if true < use {', '.join(map(json.dumps, listed))}; {left} -> {right} {clauses} >"
    return f"{block}; {set_left}; {set_right}", name, parts


def write(lines):
    Path("spec.fab").write_text("\n".join([*HEAD, *(line for line, _, _ in lines), ""]))
    return "spec.fab"


def compiling(lines):
    """Errors come a step and 50 at a time."""
    while True:
        done = attempt("check", write(lines), "--no-lock", "--diagnostics", "json")
        if done.returncode == 0:
            return lines
        said = json.loads(done.stderr)["diagnostics"]
        bad = {each["location"]["line"] for each in said if each["severity"] == "error"}
        kept = [line for at, line in enumerate(lines, len(HEAD) + 1) if at not in bad]
        assert len(kept) < len(lines), done.stderr
        lines = kept


good, number = [], 0
for _ in range(ROUNDS):
    unseen = owners - {part for _, _, parts in good for part in parts}
    done = {name for _, name, _ in good}
    wanted = [name for name in media if name not in done]
    wanted += [name for name in chance.sample(media, 60) if unseen & {*sum(takers(name), [])}]
    drawn = [draw_line(number := number + 1, name, unseen) for name in wanted]
    good += compiling([line for line in drawn if line])

before = fabc("emit", "schedule", write(good))
fabc("lock", "spec.fab")
assert fabc("emit", "schedule", "spec.fab", "--locked") == before
assert "no changes" in fabc("diff", "spec.lock", "spec.fab", "--exit-code")

# Trunks, and cords of the wrong polarity for a direct link, are in no line that compiles.
tried = {name for _, name, _ in good} | {part for _, _, parts in good for part in parts}
print(len(good), "lines; not in any:", *sorted({*media, *owners} - tried))
assert len(tried) >= 0.75 * (len(media) + len(owners))
