"""Reads fabc's diagnostics as a script, a SARIF viewer and GitHub's runner would."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote


def run(form, status, *words):
    result = subprocess.run(
        ["fabc", *words, "--diagnostics", form, "--color=always"], capture_output=True, check=False
    )
    assert result.returncode == status, (words, result)
    text = result.stderr.decode()
    return annotations(text) if form == "github" else json.loads(text)


def annotations(text):
    found = []
    for line in text.splitlines():
        level, fields, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups()
        pairs = (field.split("=", 1) for field in fields.split(","))
        found.append({"level": level, "text": unquote(message)} | {k: unquote(v) for k, v in pairs})
    return found


def sarif(status, *words):
    log = run("sarif", status, *words)
    assert log["version"] == "2.1.0"
    (only,) = log["runs"]
    return only


def write(name, text):
    Path(name).write_text(text)
    return name


def test_every_command_gives_a_document_when_clean():
    write("clean.fab", "server S1 nic N1 -> leaf L1\n")
    write("sheet.csv", "a_device,a_port,b_device,b_port\nS1,1,L1,1\n")
    assert subprocess.run(["fabc", "import", "sheet.csv", "-o", "site.fab"]).returncode == 0
    for command in (
        "check clean.fab",
        "emit schedule clean.fab",
        "emit ast clean.fab",
        "build clean.fab -o out",
        "lock clean.fab",
        "diff clean.fab clean.lock",
        "fmt --check clean.fab",
        "import sheet.csv",
        "verify site.fab sheet.csv",
        "parts MQM9700-NS2F",
        "size --hosts 4 --switch MQM9700-NS2F",
        "trace clean.fab L1",
    ):
        log = run("json", 0, *command.split())
        assert (log["errors"], log["diagnostics"], log["failures"]) == (0, [], []), command
    assert sarif(0, "check", "clean.fab")["results"] == []
    assert run("github", 0, "check", "clean.fab") == []
    assert "no bom.csv" in run("json", 0, "build", "clean.fab", "-o", "out")["notes"][0]


def test_every_command_puts_its_errors_there():
    write("bad.fab", "leaf L1 ->\n")
    for command in (
        "check bad.fab",
        "emit schedule bad.fab",
        "emit ast bad.fab",
        "build bad.fab -o out",
        "lock bad.fab",
        "diff bad.fab bad.fab",
        "fmt bad.fab",
        "import bad.fab",
        "verify bad.fab bad.fab",
        "parts --catalog bad.fab",
        "size --hosts 4 --switch X --catalog bad.fab",
        "trace bad.fab L1",
    ):
        first = run("json", 1, *command.split())["diagnostics"][0]
        assert (first["severity"], first["location"]["file"]) == ("error", "bad.fab"), command


def test_columns_count_characters_and_the_fix_mends():
    line = 'server "é😀" -> leaf L1; allow no-trys'
    name = write("a b,c:%41é.fab", f"\ufeff# first\r\n{line}\r\n")
    start = line.index("no-trys") + 1
    end = start + len("no-trys")

    (found,) = run("json", 1, "check", name)["diagnostics"]
    place = {"file": name, "line": 2, "column": start, "end_line": 2, "end_column": end}
    assert found["location"] == place
    assert found["fix"] == [{"location": place, "replacement": "no-trays"}]
    assert found["helps"] == ["did you mean `no-trays`?"]

    (mark,) = run("github", 1, "check", "./" + name)
    assert (mark["file"], mark["line"], mark["title"]) == (name, "2", found["code"])
    assert (int(mark["col"]), int(mark["endColumn"])) == (start, end - 1)
    assert mark["text"] == f"{found['message']}\nhelp: {found['helps'][0]}"

    absolute = sarif(1, "check", str(Path(name).absolute()))["results"][0]["locations"][0]
    assert absolute["physicalLocation"]["artifactLocation"] == {
        "uri": Path(name).absolute().as_uri()
    }
    log = sarif(1, "check", name)
    assert log["columnKind"] == "unicodeCodePoints"
    assert log["invocations"][0]["executionSuccessful"]
    (result,) = log["results"]
    rule = log["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == found["code"]
    assert f"fabc explain {found['code']}" in rule["help"]["text"]
    (change,) = result["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"]["uri"] == "a%20b%2Cc%3A%2541%C3%A9.fab"
    (edit,) = change["replacements"]
    region = edit["deletedRegion"]
    before, after = line[: region["startColumn"] - 1], line[region["endColumn"] - 1 :]
    write(name, before + edit["insertedContent"]["text"] + after)
    assert run("json", 0, "check", name)["diagnostics"] == []


def test_notes_keep_their_places():
    write("one.fab", 'import "two.fab"\n')
    write("two.fab", '\nimport "one.fab"\n')
    (found,) = run("json", 1, "check", "one.fab")["diagnostics"]
    assert (found["location"]["file"], found["location"]["line"]) == ("two.fab", 2)
    assert found["notes"][0]["location"]["file"] == "one.fab"
    (related,) = sarif(1, "check", "one.fab")["results"][0]["relatedLocations"]
    assert related["physicalLocation"]["artifactLocation"]["uri"] == "one.fab"
    assert "\nnote: one.fab:1:1: " in run("github", 1, "check", "one.fab")[0]["text"]


def test_repeats_are_counted_and_denial_shows():
    # Six servers are three pairs.
    write("pairs.fab", "server X[1..6] nic N1.P1 ->\n  server X<7-X> nic N1.P2\n")
    log = run("json", 0, "check", "pairs.fab")
    assert (log["warnings"], log["diagnostics"][0]["repeats"]) == (1, 2)
    denied = sarif(1, "check", "pairs.fab", "--deny", "all")
    assert (denied["results"][0]["level"], denied["results"][0]["occurrenceCount"]) == ("error", 3)
    assert denied["tool"]["driver"]["rules"][0]["defaultConfiguration"]["level"] == "warning"
    (mark,) = run("github", 0, "check", "pairs.fab")
    assert (mark["level"], mark["line"], mark["endLine"]) == ("warning", "1", "2")
    assert "col" not in mark
    assert "and 2 more pairs" in mark["text"]


def test_the_rest_of_many_is_counted():
    write("many.fab", "".join(f'import "absent{n}.fab"\n' for n in range(57)))
    log = run("json", 1, "check", "many.fab")
    assert (log["errors"], len(log["diagnostics"])) == (57, 50)
    assert log["notes"] == ["7 more diagnostics not shown"]
    assert run("github", 1, "check", "many.fab")[-1]["level"] == "notice"


def test_a_fault_with_no_place_is_shown_in_the_spec():
    words = ["check", write("unlocked.fab", "leaf L1 -> spine P1\n"), "--locked"]
    assert run("json", 1, *words)["diagnostics"][0]["location"] is None
    place = sarif(1, *words)["results"][0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("unlocked.fab", 1)


def test_users_text_stays_text():
    text = "{0} [a](b) 100%0A ::error::x"
    write("odd.fab", f'import "{text}"\n')
    assert text in run("json", 1, "check", "odd.fab")["diagnostics"][0]["message"]
    assert [text in mark["text"] for mark in run("github", 1, "check", "odd.fab")] == [True]
    assert "{{0}} [a] (b)" in sarif(1, "check", "odd.fab")["results"][0]["message"]["text"]
    for name in (b"\xff.fab", b"a\n::warning::b\r.fab"):
        Path(name.decode(errors="surrogateescape")).write_text("leaf L1 ->\n")
        assert run("json", 1, "check", name)["errors"] == 1
        assert len(sarif(1, "check", name)["results"]) == 1
        assert len(run("github", 1, "check", name)) == 1


def test_a_failure_is_no_clean_run():
    assert "absent.fab" in run("json", 2, "check", "absent.fab")["failures"][0]
    assert "--netwrok" in run("json", 2, "check", "--netwrok")["failures"][0]
    assert "--time-trace=FILE" in run("json", 2, "check", "x", "--time-trace")["failures"][0]
    log = sarif(2, "check", "absent.fab")
    assert not log["invocations"][0]["executionSuccessful"]
    assert "results" not in log
    assert run("github", 2, "check", "absent.fab")[0]["level"] == "error"


for title, test in list(globals().items()):
    if title.startswith("test_"):
        print(title, flush=True)
        test()
