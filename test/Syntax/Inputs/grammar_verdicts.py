"""Holds fabc's parser against the grammar's rule for a whole file.

usage: grammar_verdicts.py ROOT
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

# All that fabc's parser refuses and the grammar does not, as the start of `code: message`.
# docs/architecture.md has the same list.
BEYOND_THE_GRAMMAR = [
    "bad-character: a string cannot hold",
    "bad-escape:",
    "hyphen-range:",
    "limit-exceeded:",
    "malformed-name: a name without quotes cannot",
    "malformed-name: a port that starts with a digit",
    "malformed-name: the name of a role cannot hold a hyphen",
    "malformed-number:",
    "reserved-word: `.*` is a word of the language, so it cannot name a role",
    "unexpected-token: a port stands alone only in the block of a host",
    "unexpected-token: only a role and a name can head a block",
    "unexpected-token: this `else` does not follow",
]
# The tests of the limits write their specs when they run.
PAST_LIMITS = ["group G <\n" * 65 + ">\n" * 65, "let x = 1" + "+1" * 256]

SPLIT_FILE_PART = re.compile(r"^(?:.|//)--- +(\S+).*\n", re.MULTILINE)
CASE = re.compile(r"^=== (.*)\n", re.MULTILINE)
LISTING_PART = re.compile(r"^==> (\S+) <==\n", re.MULTILINE)
FENCED = re.compile(r"^ *```(\w+)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
WORD_OR_SIGN = re.compile(r"[\w-]*\w|->|\.\.|\S|\n")


def parts(heading, text):
    """The name and text of what follows each heading."""
    pieces = heading.split(text)
    return zip(pieces[1::2], pieces[2::2], strict=True)


def specs_of_page(text):
    for language, block in FENCED.findall(text):
        if language == "fab":
            yield block
        elif language == "diff":
            # A diagnostic's example: files and commands, before and after it is mended.
            for other_side in "+-":
                lines = [line[2:] for line in block.splitlines(True) if line[0] != other_side]
                side = "".join(line for line in lines if not line.startswith("$ "))
                if not LISTING_PART.match(side):
                    side = "==> spec.fab <==\n" + side
                yield from (s for name, s in parts(LISTING_PART, side) if name.endswith(".fab"))


def specs_of_test(text):
    yield from (spec for name, spec in parts(SPLIT_FILE_PART, text) if name.endswith(".fab"))
    yield from (SPLIT_FILE_PART.split(spec)[0] for _, spec in parts(CASE, text))


def specs_of(root):
    """Each spec of the repository, with the file that holds it."""
    files = [root / "README.md"]
    for folder in ("docs", "examples", "lib", "test", "tools"):
        files += sorted((root / folder).rglob("*"))
    for file in files:
        name = file.relative_to(root)
        if file.suffix not in (".fab", ".md", ".test") or "node_modules" in name.parts:
            continue
        # JSON carries only UTF-8; Syntax/encoding.test has the files that are not.
        text = file.read_bytes().decode(errors="replace")
        specs = specs_of_page(text) if file.suffix == ".md" else specs_of_test(text)
        for spec in [text, *specs] if file.suffix == ".fab" else specs:
            yield spec, name


def slips_in(specs, count):
    """Short specs with one word or sign dropped, doubled or replaced by another."""
    chance = random.Random(1)
    short = [spec for spec in specs if spec.strip() and len(spec) < 300]
    for _ in range(count):
        spec = chance.choice(short)
        slip = chance.choice(list(WORD_OR_SIGN.finditer(spec)))
        other = chance.choice(WORD_OR_SIGN.findall(chance.choice(short)))
        written = chance.choice(["", f"{slip[0]} {slip[0]}", other, f"{other} {slip[0]}"])
        yield spec[: slip.start()] + written + spec[slip.end() :]


def main(root):
    found = dict(specs_of(root))
    origins = {
        **dict.fromkeys(slips_in(found, 1500), "a slip"),
        **dict.fromkeys(PAST_LIMITS, "a limit"),
        **found,
    }
    Path("specs.json").write_text(json.dumps(list(origins)))
    verdicts = json.loads(subprocess.check_output(["check-grammar", "verdicts", "specs.json"]))

    faults, unused, tally = [], set(BEYOND_THE_GRAMMAR), Counter()
    for (spec, origin), verdict in zip(origins.items(), verdicts, strict=True):
        grammar, errors = verdict["grammar"], verdict["errors"]
        tally["found" if spec in found else "made", grammar] += 1
        if grammar != "accepted":
            if not errors:
                faults.append(f"{origin}: only fabc accepts\n{spec}")
            continue
        for error in errors:
            if checks := {check for check in BEYOND_THE_GRAMMAR if re.match(check, error)}:
                unused -= checks
            else:
                faults.append(f"{origin}: the grammar accepts, but fabc says {error}\n{spec}")

    print(*sorted(tally.items()), sep="\n")
    faults += [f"no spec shows that fabc needs `{check}`" for check in sorted(unused)]
    for kind, least in {
        ("found", "accepted"): 500,
        ("found", "refused"): 25,
        ("found", "unscanned"): 25,
        ("made", "accepted"): 200,
        ("made", "refused"): 200,
    }.items():
        if tally[kind] < least:
            faults.append(f"only {tally[kind]} specs are {kind}: are they still being found?")
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
