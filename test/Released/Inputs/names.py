"""Records and checks `names.txt`: the names that a release offers to specs and scripts.

Each line is a group, a colon, and its names between commas. A group may take several lines.
"""

import json
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

NO_PART = "no-such-part"
WIDTH = 120


def fabc(*arguments, folder=None):
    command = ["fabc", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)}: status {done.returncode}\n{done.stderr}")
    return done


def section(text, heading):
    """The indented lines under a heading."""
    found = re.search(rf"^{heading}\n((?: .*\n)*)", text, re.MULTILINE)
    return found[1] if found else ""


def first_words(text):
    return re.findall(r"^  (\S+)", text, re.MULTILINE)


def interface():
    """What the help pages and `explain` list, by group."""
    groups = {"command": first_words(section(fabc("--help").stdout, "commands:"))}
    for command in groups["command"]:
        page = fabc(command, "--help").stdout
        options = re.findall(r"^  (-\S+)( \S)?", page, re.MULTILINE)
        groups[f"option of {command}"] = [name + " VALUE" * bool(value) for name, value in options]
        groups[f"format of {command}"] = first_words(section(page, "formats:"))
        groups[f"file of {command}"] = first_words(section(page, "files:"))
        for name, forms in re.findall(r"^  (\S+) .*\n +--format (\S+)$", page, re.MULTILINE):
            groups[f"--format of {command} {name}"] = forms.split("|")
    codes = re.findall(r"^  (\S+) +(error|warning) ", fabc("explain").stdout, re.MULTILINE)
    groups["diagnostic"] = [code for code, _ in codes]
    # `allow` takes only warnings, so none may become an error.
    groups["warning"] = [code for code, severity in codes if severity == "warning"]
    return groups


def errors(lines):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "spec.fab").write_text("\n".join(lines) + "\n")
        report = fabc("check", "spec.fab", "--diagnostics", "json", folder=folder).stderr
    return [each for each in json.loads(report)["diagnostics"] if each["severity"] == "error"]


def known_parts(catalog, names):
    """Those of the names that a spec can use after `import catalog`."""
    # A run shows only its first errors. It has shown all once it refuses the last name.
    names = [*names, NO_PART]
    while NO_PART in names:
        found = errors([f"import {catalog}", *(f'spare "{name}" 1' for name in names)])
        lines = {error["location"]["line"] for error in found}
        left = [name for line, name in enumerate(names, 2) if line not in lines]
        if left == names or 1 in lines:
            return []
        names = left
    return names


def catalogs():
    [error] = errors(["import no_such_catalog"])
    return re.split(", | and ", re.match(r"the catalogs are (.*?);", error["helps"][0])[1])


def part_names():
    """Every part, alias and length that `fabc parts` shows."""
    for part in re.findall(r"^[a-z]+ +(\S+)", fabc("parts").stdout, re.MULTILINE):
        yield part
        page = fabc("parts", part).stdout
        lists = re.findall(r"^  aliases +(.*(?:\n   .*)*)", page, re.MULTILINE)
        lists += re.findall(r"^  \S+ +(.*)", section(page, "Sold as"), re.MULTILINE)
        for listed in lists:
            names = re.split(r",\s+", listed)
            yield from (name for name in names if not re.fullmatch(r"O[MS]\d", name))


def record(path):
    groups = interface()
    parts = list(dict.fromkeys(part_names()))
    for catalog in catalogs():
        groups[f"part of {catalog}"] = known_parts(catalog, parts)
    if unplaced := set(parts).difference(*groups.values()):
        raise SystemExit(f"no catalog has the parts {sorted(unplaced)}")
    lines = []
    for group, names in groups.items():
        for number, name in enumerate(names):
            if number and len(f"{lines[-1]}, {name}") <= WIDTH:
                lines[-1] += f", {name}"
            else:
                lines.append(f"{group}: {name}")
    path.write_text("\n".join(lines) + "\n")


def check(path):
    released = defaultdict(list)
    for line in path.read_text().splitlines():
        group, names = line.split(": ")
        released[group] += names.split(", ")
    today = interface()
    for group, names in released.items():
        if group.startswith("part of "):
            today[group] = known_parts(group.removeprefix("part of "), names)
        kept = today.get(group, [])
        yield from (f"{path}: {group}: {name} is gone" for name in names if name not in kept)
