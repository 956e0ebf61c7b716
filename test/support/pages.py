"""Follows pages of the manual as a reader would, in the working folder and in the order given.

usage: pages.py PAGE.md...

A fenced block is, by its language:

    console     commands after `$ `, each with all that it prints, to either stream. A line `...`
                stands for any lines. A command must succeed, unless it ends in `# exit status N`.
    fab, csv    the text of a file, which is the last `NAME.fab` or `NAME.csv` in the paragraph
                before. If that names none, the block is passed over.
    diff        an edit to the file that is named in the same way. A line with `-` goes. One with
                `+` comes after the line above it in the block, or else at the end of the file.

Any other block is passed over. Every fault is reported, with its page and line.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def file_named(prose):
    paragraph = re.split(r"\n\n|```", prose.rstrip())[-1]
    names = re.findall(r"`([\w-]+\.(?:fab|csv))`", paragraph)
    return Path(names[-1]) if names else None


def edit(file, diff):
    """Applies the diff, and yields its faults."""
    lines = file.read_text().splitlines()
    place = len(lines)
    for marked in diff.splitlines():
        mark, line = marked[:1], marked[2:]
        if mark == "+":
            lines.insert(place, line)
            place += 1
        elif lines.count(line) != 1:
            yield f"{file} has {lines.count(line)} lines `{line}`"
        elif mark == "-":
            place = lines.index(line)
            del lines[place]
        else:
            place = lines.index(line) + 1
    file.write_text("\n".join(lines) + "\n")


def follow(console):
    """Runs the commands, and yields their faults."""
    if not console.startswith("$ "):
        yield "the block starts with no command"
    for command, shown in COMMAND.findall(console):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        stated = re.search(r"# exit status (\d+)$", command)
        if done.returncode != (int(stated[1]) if stated else 0):
            yield f"`{command}` ended with status {done.returncode}"
        pattern = "".join(
            r"(?:.*\n)*" if line == "...\n" else re.escape(line)
            for line in shown.splitlines(keepends=True)
        )
        if not re.fullmatch(pattern, done.stdout):
            yield f"`{command}` printed:\n{done.stdout}"


def faults(page):
    text = page.read_text()
    if "```console\n" not in text:
        yield f"{page}: the page has no command"
    for block in BLOCK.finditer(text):
        (language, body), before = block.groups(), text[: block.start()]
        file, found = file_named(before), []
        if language == "console":
            found = follow(body)
        elif language == "diff":
            found = edit(file, body) if file else ["the edit names no file"]
        elif language in ("fab", "csv") and file:
            file.write_text(body)
        line = before.count("\n") + 1
        yield from (f"{page}:{line}: {fault}" for fault in found)


if __name__ == "__main__":
    sys.exit("\n".join(fault for page in sys.argv[1:] for fault in faults(Path(page))) or 0)
