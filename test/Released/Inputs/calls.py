"""Records and replays a `.calls` file: calls of fabc, each with what the release gave.

    # A comment.
    $ fabc emit schedule hall.fab > schedule.csv      written by hand
    ignore schedule.csv route_m                       written by hand, and optional
    status 0                                          recorded, as is all that follows
    warning no-trays
    file schedule.csv
      label,network,...

Each call runs in a fresh copy of the release's `files/`. It may use `<`, `>`, `2>` and `&&`.
Standard output counts only if it goes to a file, whose suffix says how it is compared.

    ignore FILES                              they must be written, and may hold anything
    ignore FILES FIELD... [if COLUMN=GLOB]    these members, or columns of such rows, may have any value
    grows FILES LIST...                       these lists, or `rows`, may gain items; `*` is all

FILES is a glob. Both lines also take effect without a new recording: that is how a commit that
corrects a wrong result lets it go, with a comment that says why it was wrong.
"""

import re
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

import documents

DIAGNOSTIC = re.compile(r"^(?:\S.*: )?(error|warning): .* \[([a-z0-9-]+)\]$", re.MULTILINE)


@dataclass
class Call:
    command: str
    line: int
    comments: list
    rules: list = field(default_factory=list)
    status: int | None = None
    diagnostics: list = field(default_factory=list)
    files: dict = field(default_factory=dict)

    def leeway(self, name):
        leeway = documents.Leeway()
        for rule in self.rules:
            rule, _, condition = rule.partition(" if ")
            verb, files, *fields = rule.split()
            if not fnmatchcase(name, files):
                continue
            if verb == "grows":
                leeway.growing.update(fields)
            else:
                leeway.whole |= not fields
                only = condition.split("=", 1) if condition else None
                leeway.ignored += [(each, only) for each in fields]
        return leeway


@dataclass
class Outcome:
    status: int
    stderr: str
    files: dict

    def diagnostics(self):
        return sorted({" ".join(found) for found in DIAGNOSTIC.findall(self.stderr)})


def read(path):
    calls, comments, body = [], [], []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        word, _, rest = line.partition(" ")
        if line.startswith("  "):
            body.append(line[2:])
        elif line.startswith("#"):
            comments.append(line)
        elif word == "$":
            calls.append(Call(rest, number, comments))
            comments = []
        elif word in ("ignore", "grows"):
            calls[-1].rules.append(line)
        elif word == "status":
            calls[-1].status = int(rest)
        elif word in ("error", "warning"):
            calls[-1].diagnostics.append(line)
        elif word == "file":
            body = calls[-1].files[rest] = []
        elif line:
            raise SystemExit(f"{path}:{number}: cannot read this line")
    if not calls:
        raise SystemExit(f"{path}: there are no calls")
    return calls


def contents(folder):
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def run_one(words, folder):
    redirected = {}
    while len(words) > 2 and words[-2] in ("<", ">", "2>"):
        redirected[words[-2]] = folder / words[-1]
        words = words[:-2]
    given = redirected["<"].read_bytes() if "<" in redirected else b""
    done = subprocess.run(words, cwd=folder, input=given, capture_output=True, check=False)
    for sign, data in ((">", done.stdout), ("2>", done.stderr)):
        if sign in redirected:
            redirected[sign].write_bytes(data)
    return done


def run(call, inputs):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(inputs, Path(scratch) / "files")
        stderr = b""
        for command in call.command.split(" && "):
            done = run_one(shlex.split(command), folder)
            stderr += done.stderr
            if done.returncode:
                break
        return Outcome(done.returncode, stderr.decode(errors="replace"), contents(folder))


def record(path):
    inputs = path.parent / "files"
    before, blocks = contents(inputs), []
    for call in read(path):
        outcome = run(call, inputs)
        lines = [*call.comments, f"$ {call.command}", *call.rules]
        lines += [f"status {outcome.status}", *outcome.diagnostics()]
        for name, data in outcome.files.items():
            if not data or data == before.get(name):
                continue
            lines.append(f"file {name}")
            if documents.is_held(name, leeway := call.leeway(name)):
                text = documents.mask(name, documents.digest(name, data), leeway)
                lines += [f"  {line}" for line in text.splitlines()]
        blocks.append("\n".join(lines) + "\n")
    path.write_text("\n".join(blocks))


def file_faults(name, old, data, leeway):
    if not data:
        yield "is not written"
    elif documents.is_held(name, leeway):
        try:
            new = documents.digest(name, data)
        except documents.UNREADABLE as error:
            yield f"cannot be read: {error}"
        else:
            yield from documents.compare(name, old, new, leeway)


def call_faults(call, inputs):
    outcome = run(call, inputs)
    if outcome.status != call.status:
        yield f"the status was {call.status}, and is {outcome.status}\n{outcome.stderr}".rstrip()
    yield from (f"{each} is gone" for each in call.diagnostics if each not in outcome.diagnostics())

    expected = {name: "\n".join(lines) for name, lines in call.files.items()}
    # An input that the release left alone, such as a lock that is up to date, is its own record.
    for name, data in contents(inputs).items():
        if name in expected or outcome.files.get(name) == data:
            continue
        if documents.is_held(name, call.leeway(name)):
            expected[name] = documents.digest(name, data)
        else:
            yield f"{name}: is changed"
    for name, old in expected.items():
        for fault in file_faults(name, old, outcome.files.get(name), call.leeway(name)):
            yield f"{name}: {fault}"


def check(path):
    for call in read(path):
        for fault in call_faults(call, path.parent / "files"):
            yield f"{path}:{call.line}: {call.command}: {fault}"
