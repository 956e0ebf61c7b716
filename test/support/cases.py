"""Runs a file of small specs, each with what it must give written beside it.

    RUN: %python -m cases %s
    END.

    === prelude
    import generic
    role server = SERVER-1U; role leaf = SWITCH-48x1G

    === a cable is the shortest that spans its route
    server S1.bmc -> leaf L1 via CAT6A length 4m
    #$ CAT6A-5M=1

    === no twisted pair spans 101 m
    server S1.bmc -> leaf L1 via CAT6A length 101m
    #! cable-too-short: sold in lengths up to 100m

A case starts with `=== title`, which may end with `| options` for fabc. The lines under
`=== prelude` are put before each later case, until another prelude replaces them.

A line that starts with `#` and no space is a mark; fabc does not see it. These marks are about
diagnostics. "The line above" is the nearest one that is not a mark, a comment or blank.

    #! code: words     an error on the line above, with these words in its message
    #? code: words     a warning, likewise
    #~ words           more words of that error or warning, such as its help, in their order
    #- words           words that it must not have
    #^ words           a note that points at the line above
    #ok                the spec compiles cleanly, and that is all that the case shows

`: words` may be left out. To check the column too, write `#! code @12: words` or `#^ @12: words`.
Words match whole words within one line, and `...` stands for any text. An error or warning that
no mark expects fails the case, and so does an exit status other than 1 after errors, or else 0.

These marks are about what fabc writes:

    #> A:port B:port   the next link of the schedule; if there is one, all must be there
    #= words           words that the schedule must have
    #$ PART=2 PART=1   all the modules and cables bought, on one line or more; or `#$ nothing`
    #: routes          a table that `fabc emit` writes, perhaps with options, and under it
    #| source | run_m  some of its columns, and then
    #| trays  | 2.4    all of its rows, in order; a cell of `...` may hold anything

Words after the file name are a command to run in place of `check` and `emit schedule`, as in
`%python -m cases %s emit ast`; `#=` is then about that command's output.

Every case that fails is reported, with its title and line. An unknown mark fails, as do a case
with no mark and a file with no case.
"""

import csv
import io
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

SPEC = "case.fab"
SEVERITIES = {"!": "error", "?": "warning"}

MARK = re.compile(r"\s*#(\S+)\s*(.*?)\s*")
MARK_AFTER_STATEMENT = re.compile(r"\s#(?:[-!?~^>=$:|]|ok)(?:\s|$)")
EXPECTATION = re.compile(r"(?P<code>[a-z0-9-]*) ?(?:@(?P<column>\d+))?(?::\s*(?P<words>.*))?")
HEADING = re.compile(
    rf"{re.escape(SPEC)}:(?P<line>\d+):(?P<column>\d+): (?P<severity>error|warning|note): "
    r"(?P<message>.*?)(?: \[(?P<code>[a-z0-9-]+)\])?"
)
ANY_DIAGNOSTIC = re.compile(r"(\S+: )?(error|warning): ")
QUOTED_SOURCE = re.compile(r" *\d* \|( |$)")


class Malformed(Exception):
    """A mistake in how a case is written."""


@dataclass
class Expected:
    """An error, warning or note that a mark asks for. Lines are those of the test file."""

    severity: str
    line: int
    column: int | None
    code: str
    words: str
    more_words: list[str] = field(default_factory=list)
    absent_words: list[str] = field(default_factory=list)

    def __str__(self):
        what = f"{self.severity} [{self.code}]" if self.code else self.severity
        column = f", column {self.column}" if self.column else ""
        return f"{what} on line {self.line}{column}" + (f": {self.words}" if self.words else "")


@dataclass
class Reported:
    """An error, warning or note that fabc gave. `text` is all of it but the quoted source."""

    text: str
    severity: str = ""
    line: int = 0
    column: int = 0
    code: str = ""
    message: str = ""

    def meets(self, expected):
        return (
            (self.severity, self.line, self.code)
            == (expected.severity, expected.line, expected.code)
            and expected.column in (None, self.column)
            and find(expected.words, self.message) is not None
        )


@dataclass
class Table:
    arguments: list[str]
    rows: list[list[str]] = field(default_factory=list)  # The first names the columns.


@dataclass
class Case:
    spec: list[tuple[int, str]]  # Each line of the spec, with its number in the test file.
    diagnostics: list[Expected] = field(default_factory=list)
    notes: list[Expected] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    output_words: list[str] = field(default_factory=list)
    bought: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    clean: bool = False

    @property
    def status(self):
        return 1 if any(d.severity == "error" for d in self.diagnostics) else 0


def find(words, text, start=0):
    """Returns where `words` end in `text`, or None."""
    pattern = ".*?".join(re.escape(piece) for piece in words.split("..."))
    before = r"(?<!\w)" if re.match(r"\w", words) else ""
    after = r"(?!\w)" if re.search(r"\w$", words) else ""
    match = re.compile(before + pattern + after).search(text, start)
    return match.end() if match else None


# Reading a test file


def sections(path):
    """Yields the line number, heading and numbered lines of each `===` section."""
    text = Path(path).read_bytes().decode(errors="surrogateescape")
    lines = list(enumerate(text.split("\n"), 1))
    starts = [number for number, line in lines if line.startswith("===")]
    for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=False):
        body = lines[start : end - 1]
        while body and not body[-1][1]:
            body.pop()
        yield start, lines[start - 1][1].removeprefix("===").strip(), body


def read_expected(severity, text, line):
    if line is None:
        raise Malformed("no line of the case is above this mark")
    if severity == "note" and not text.startswith("@"):
        return Expected(severity, line, None, "", text)
    match = EXPECTATION.fullmatch(text)
    if not match or (severity != "note" and not match["code"]):
        raise Malformed("write `code`, `code: words` or `code @COLUMN: words`")
    column = int(match["column"]) if match["column"] else None
    return Expected(severity, line, column, match["code"], match["words"] or "")


def add_mark(case, mark, text, line_above):
    match mark:
        case "ok":
            case.clean = True
        case "!" | "?":
            case.diagnostics.append(read_expected(SEVERITIES[mark], text, line_above))
        case "^":
            case.notes.append(read_expected("note", text, line_above))
        case "~" | "-" if not case.diagnostics:
            raise Malformed("no `#!` or `#?` is above this mark")
        case "~":
            case.diagnostics[-1].more_words.append(text)
        case "-":
            case.diagnostics[-1].absent_words.append(text)
        case ">":
            case.links.append(text)
        case "=":
            case.output_words.append(text)
        case "$":
            case.bought += text.split()
        case ":":
            case.tables.append(Table(shlex.split(text)))
        case "|" if not case.tables:
            raise Malformed("no `#:` is above this row")
        case "|":
            case.tables[-1].rows.append([cell.strip() for cell in text.split("|")])
        case _:
            raise Malformed(f"unknown mark `#{mark}`; a comment starts with `# `")
    if not text and mark != "ok":
        raise Malformed("nothing follows this mark")


def read_case(prelude, body):
    case = Case(spec=list(prelude))
    for number, line in prelude:
        if MARK.fullmatch(line):
            raise Malformed(f"line {number}: a prelude takes no marks")
    line_above = None
    for number, line in body:
        if mark := MARK.fullmatch(line):
            try:
                add_mark(case, *mark.groups(), line_above)
            except Malformed as mistake:
                raise Malformed(f"line {number}: {mistake}") from None
            continue
        case.spec.append((number, line))
        if line.strip() and not line.lstrip().startswith("#"):
            if MARK_AFTER_STATEMENT.search(line):
                raise Malformed(f"line {number}: a mark takes a line of its own")
            line_above = number

    has_output = case.links or case.output_words or case.bought or case.tables
    if not (has_output or case.diagnostics or case.clean):
        raise Malformed("the case expects nothing; write `#ok` if it only has to compile")
    if case.clean and case.diagnostics:
        raise Malformed("`#ok` is for a case with no diagnostics")
    if case.status and has_output:
        raise Malformed("fabc writes nothing after an error")
    if any(len({len(row) for row in table.rows}) != 1 for table in case.tables):
        raise Malformed("a table needs a row of column names, and as many cells in each other row")
    return case


# Comparing. Each `check_` function yields its complaints.


def read_reported(stderr, spec):
    """Returns the errors and warnings in `stderr`, and the notes that have a place."""
    diagnostics, notes = [], []
    for line in stderr.split("\n"):
        if not line or QUOTED_SOURCE.match(line):
            continue
        reported = Reported(line)
        if heading := HEADING.fullmatch(line):
            # The end of the file counts as its last line.
            in_test_file, _ = spec[min(int(heading["line"]), len(spec)) - 1]
            reported = Reported(
                line,
                heading["severity"],
                in_test_file,
                int(heading["column"]),
                heading["code"] or "",
                heading["message"],
            )
        if reported.severity == "note":
            notes.append(reported)
        if ANY_DIAGNOSTIC.match(line) or not diagnostics:
            diagnostics.append(reported)
        else:
            diagnostics[-1].text += "\n" + line
    return diagnostics, notes


def check_text(expected, text):
    position = 0
    for words in expected.more_words:
        end = find(words, text, position)
        if end is None:
            fault = "lacks" if find(words, text) is None else "has out of order"
            yield f"the {expected.severity} on line {expected.line} {fault}: {words}"
        else:
            position = end
    for words in expected.absent_words:
        if find(words, text) is not None:
            yield f"the {expected.severity} on line {expected.line} must not have: {words}"


def check_diagnostics(case, done):
    diagnostics, notes = read_reported(done.stderr, case.spec)
    for wanted, unmatched in (case.diagnostics, diagnostics), (case.notes, notes):
        for expected in wanted:
            match = next((reported for reported in unmatched if reported.meets(expected)), None)
            if match:
                unmatched.remove(match)
                yield from check_text(expected, match.text)
            else:
                yield f"missing {expected}"
    for reported in diagnostics:
        if reported.line:
            yield f"unexpected {reported.severity} [{reported.code}] on line {reported.line}"
        else:
            yield f"unexpected: {reported.text.splitlines()[0]}"
    if done.returncode != case.status:
        yield f"expected status {case.status}, got {done.returncode}"


def difference(what, expected, got):
    return "\n".join([f"expected {what}:", *indented(expected), "got:", *indented(got)])


def indented(lines):
    return [f"  {line}" for line in lines]


def check_output(case, output):
    if case.links:
        rows = csv.DictReader(io.StringIO(output))
        links = ["{a_device}:{a_port} {b_device}:{b_port}".format(**row) for row in rows]
        if links != case.links:
            yield difference("the links", case.links, links)
    for words in case.output_words:
        if find(words, output) is None:
            yield difference("the words", [words], output.splitlines()[:20])


def check_bought(case, bom):
    bought = [
        f"{row['part']}={row['total']}"
        for row in csv.DictReader(io.StringIO(bom))
        if row["category"] in ("module", "cable")
    ]
    if sorted(bought or ["nothing"]) != sorted(case.bought):
        yield difference("to buy", sorted(case.bought), sorted(bought))


def check_table(table, output):
    columns, *expected = table.rows
    reader = csv.DictReader(io.StringIO(output))
    if unknown := [name for name in columns if name not in (reader.fieldnames or [])]:
        yield f"`{table.arguments[0]}` has no column {', '.join(unknown)}"
        return
    rows = [[row[name] for name in columns] for row in reader]
    if len(rows) != len(expected) or any(
        wanted not in ("...", cell)
        for wanted_row, row in zip(expected, rows, strict=True)
        for wanted, cell in zip(wanted_row, row, strict=True)
    ):
        yield difference(
            f"the rows of `{table.arguments[0]}`", map(" | ".join, expected), map(" | ".join, rows)
        )


# Running


def runs(case, command):
    """Returns the fewest commands that the case needs, each with the check of its output."""
    needed = [
        (["emit", *table.arguments], lambda output, table=table: check_table(table, output))
        for table in case.tables
    ]
    if case.bought:
        needed.append((["emit", "bom"], lambda output: check_bought(case, output)))
    if case.links or case.output_words:
        needed.append((command or ["emit", "schedule"], lambda output: check_output(case, output)))
    return needed or [(command or ["check"], lambda output: [])]


def check_case(case, command, options, folder):
    spec = "".join(f"{line}\n" for _, line in case.spec)
    (folder / SPEC).write_bytes(spec.encode(errors="surrogateescape"))
    for arguments, check in runs(case, command):
        call = ["fabc", *arguments, SPEC, *options]
        done = subprocess.run(
            call, cwd=folder, capture_output=True, text=True, errors="replace", check=False
        )
        complaints = list(check_diagnostics(case, done))
        yield from complaints
        if complaints and done.stderr:
            yield "\n".join([f"`{shlex.join(call)}` said:", *indented(done.stderr.splitlines())])
        if done.returncode == 0:
            yield from check(done.stdout)


def main(path, *command):
    prelude, cases, failures = [], 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for number, heading, body in sections(path):
            if heading == "prelude":
                prelude = body
                continue
            title, _, options = heading.partition(" | ")
            try:
                case = read_case(prelude, body)
                complaints = list(check_case(case, command, shlex.split(options), Path(folder)))
            except Malformed as mistake:
                complaints = [str(mistake)]
            cases += 1
            if complaints:
                failures += 1
                print(f"{path}:{number}: FAIL: {title}")
                print(*indented("\n".join(complaints).split("\n")), sep="\n")
    print(f"{cases - failures} of {cases} cases pass" if cases else f"{path} has no case")
    return 0 if cases and not failures else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
