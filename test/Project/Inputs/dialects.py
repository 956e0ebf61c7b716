"""Finds tests that grow a dialect of their own, or hold a check that cannot fail.

usage: dialects.py FOLDER FEATURE,...

The features are those that `REQUIRES:` and its like may name.
"""

import re
import shlex
import sys
from itertools import pairwise, takewhile
from pathlib import Path

# lit finds its keywords anywhere in a line.
DIRECTIVE = re.compile(r"(RUN|REDEFINE|DEFINE|REQUIRES|UNSUPPORTED|XFAIL):(.*)|END\.")
NOT_PREFIXES = {"RUN", "REDEFINE", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL", "COM"}
CHECK_LINE = re.compile(
    r"(\s*(?:#|//)\s*)?([A-Z][A-Z0-9_-]+?)(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?"
    r"(?:\{LITERAL\})?:"
)
SECTION = re.compile(r"(#|//)--- |=== ")
# Shell words after which a command starts.
SEPARATORS = {";", "&", "&&", "|", "||", "(", ")", "<(", ">(", "{", "do", "then", "else", "!"}
# A command of a sed script, with a line number for its first or second address.
LINE_ADDRESS = re.compile(r"(?:^|[;{\n]|/,)\s*\d+\s*[,~!{=a-zA-Z]")
SUBSTITUTION = re.compile(r"\bs([^\w\s\\])(?:(?:\\.|(?!\1).)*\1){2}")


def directives(lines):
    """Each of lit's directives as (line number, keyword, text), with continued lines joined."""
    found = []
    for number, line in enumerate(lines, 1):
        if match := DIRECTIVE.search(line):
            if not match[1]:
                break
            if found and found[-1][2].endswith("\\"):
                found[-1][2] = found[-1][2][:-1] + match[2].strip()
            else:
                found.append([number, match[1], match[2].strip()])
    return found


def run_lines(lines):
    """Each `RUN:` line as (line number, shell words), with what `DEFINE:` gives put in."""
    defined = {}
    for number, keyword, text in directives(lines):
        if keyword.endswith("DEFINE"):
            name, _, value = text.partition("=")
            defined[name.strip()] = value.strip()
        elif keyword == "RUN":
            for name, value in reversed(defined.items()):
                text = text.replace(name, value)
            yield number, shell_words(text)


def shell_words(text):
    lexer = shlex.shlex(text, posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    words = []
    for word in lexer:
        # shlex leaves signs that touch in one word, as in `);`.
        is_signs = re.fullmatch(r"[();&|<>]+", word)
        words += re.findall(r"&&|\|\||[<>]\(|[<>]+&?|.", word) if is_signs else [word]
    return words


def calls(words, program):
    """The arguments of each call of the program."""
    for index, word in enumerate(words):
        if word == program:
            yield list(takewhile(lambda word: word not in SEPARATORS, words[index + 1 :]))


def edits_by_line_number(arguments):
    scripts = [after for before, after in pairwise(arguments) if before == "-e"]
    scripts = scripts or [word for word in arguments if not word.startswith("-")][:1]
    return any(LINE_ADDRESS.search(SUBSTITUTION.sub("s", script)) for script in scripts)


def loop_drops_status(words):
    """A loop has the status of its last command only, so each must end in `|| exit`."""
    depth = 0
    for index, (word, following) in enumerate(pairwise(words)):
        if word != ";":
            continue
        if following == "do":
            depth += 1
        elif depth and following != "then":
            last = " ".join(words[max(index - 3, 0) : index])
            if not re.search(r"(\|\| exit( [1-9]\d*)?|\bdone|\bfi)$", last):
                return True
            depth -= following == "done"
    return False


def command_faults(words):
    starts = {word for before, word in pairwise([";", *words]) if before in SEPARATORS - {")"}}
    if starts & {"source", "."}:
        yield "sources a shell file; write the commands out"
    if "function" in starts or ("(", ")") in pairwise(words):
        yield "defines a shell function; write the commands out"
    if any(map(edits_by_line_number, calls(words, "sed"))):
        yield "gives sed a line number; write the file out"
    if loop_drops_status(words):
        yield "has a loop that drops a status; end each command in it with `|| exit`"


def used_prefixes(words):
    for arguments in calls(words, "FileCheck"):
        lists = re.findall(r"-check-prefix(?:es)?[= ](\S+)", " ".join(arguments))
        yield from ",".join(lists or ["CHECK"]).split(",")


def defined_prefixes(lines):
    """Each prefix with its first line. In the files that a test holds, only comments count."""
    found, in_section = {}, False
    for number, line in enumerate(lines, 1):
        in_section = in_section or bool(SECTION.match(line))
        match = CHECK_LINE.match(line)
        if match and match[2] not in NOT_PREFIXES and (match[1] or not in_section):
            found.setdefault(match[2], number)
    return found


def faults(lines, features):
    used = set()
    for number, words in run_lines(lines):
        used.update(used_prefixes(words))
        yield from ((number, fault) for fault in command_faults(words))
    for prefix, number in defined_prefixes(lines).items():
        if prefix not in used:
            yield number, f"has the prefix {prefix}, which no FileCheck is given"
    for number, keyword, text in directives(lines):
        if keyword in ("REQUIRES", "UNSUPPORTED", "XFAIL"):
            for name in set(re.findall(r"[\w-]+", text)) - features:
                yield number, f"names the feature `{name}`, which lit.cfg.py does not have"


def main(folder, features):
    tests = [
        path.relative_to(folder) for kind in ("test", "fab") for path in folder.rglob(f"*.{kind}")
    ]
    found = [
        f"{test}:{number}: {fault}"
        for test in sorted(tests)
        if "Inputs" not in test.parts
        for number, fault in sorted(
            faults((folder / test).read_text(errors="replace").split("\n"), features)
        )
    ]
    return "\n".join(found) or (0 if tests else f"{folder} holds no tests")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), set(sys.argv[2].split(","))))
