import subprocess
import sys
from pathlib import Path

from editor import Editor, codes, covered, same

hall = (Path(sys.argv[1]) / "hall.fab").read_text()

with Editor() as editor:
    same(editor.check(hall), [])
    text = hall.replace("MMA4Z00-NS400, MMA4Z00-NS,", "MMA4Z00-NS400, MMA4Z00-NX,")
    [fault] = editor.check(text)
    same((fault["code"], fault["severity"]), ("unknown-part", 1))
    same(covered(text, fault["range"]), "MMA4Z00-NX")
    assert "help: did you mean" in fault["message"]

    # Other places are related information, and repeats are counted.
    text = hall.replace("length 30m", "length 51m")
    fault = editor.check(text)[0]
    same(fault["code"], "cable-too-short")
    places = [note["location"] for note in fault["relatedInformation"]]
    assert "length 51m" in [covered(text, place["range"]) for place in places]
    assert "more link" in fault["message"]

    # The emoji is two units and four bytes; the accent one unit and two bytes.
    line = 'leaf L1 -> spine P1 label "é😀" cuont 2'
    for text, start in [(line, (0, 32)), ("\ufeff" + line, (0, 33)), ("#\r\n" + line, (1, 32))]:
        [fault] = editor.check(text)
        same(tuple(fault["range"]["start"][key] for key in ("line", "character")), start)
        editor.write(editor.change("spec.fab", {"range": fault["range"], "text": "count"}))
        assert "unknown-clause" not in codes(editor.wait("spec.fab"))
        same(editor.about("documentSymbol")[0]["name"], "leaf L1 -> spine P1")

with Editor("-I", "shelf") as editor:
    spec = 'let n = 2\nimport "a b/wiring.fab"\nassert count(link) == 2\n'
    same(codes(editor.check(spec)), ["import-not-found"])

    # An import that exists only as a buffer, and leans on its importer's value.
    wiring = "a b/wiring.fab"
    same(editor.check("leaf L[1..n] -> spine P1\n", wiring), [])
    same(editor.diagnostics("spec.fab"), [])
    editor.check("leaf L[1..n+1] -> spine P1\n", wiring)
    [fault] = editor.diagnostics("spec.fab")
    same(covered(spec, fault["range"]).removeprefix("assert "), "count(link) == 2")

    # Once it is closed, the disk counts, and its fault shows at the import too.
    Path("shelf/a b").mkdir(parents=True)
    Path("shelf", wiring).write_text("\nlaef L1 -> spine P1\n")
    editor.close(wiring)
    [fault] = editor.wait("spec.fab")
    same(covered(spec, fault["range"]), 'import "a b/wiring.fab"')
    assert fault["message"].startswith("in wiring.fab: ")
    same(editor.diagnostics(f"shelf/{wiring}")[0]["range"]["start"]["line"], 1)

    Path("shelf", wiring).write_text("leaf L[1..2] -> spine P1\n")
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    same(editor.wait("spec.fab"), [])
    same(editor.diagnostics(f"shelf/{wiring}"), [])

    # A buffer is the same file through a symbolic link.
    Path("link").symlink_to("shelf")
    editor.check("laef L1 -> spine P1\n", f"link/{wiring}")
    same(len(editor.diagnostics(f"link/{wiring}")), 1)

    same(codes(editor.check('import "two.fab"\n', "one.fab")), ["import-not-found"])
    assert "import-cycle" in codes(editor.check('import "one.fab"\n', "two.fab"))

with Editor() as editor:
    locked = "leaf L1 -> spine P1.3\n"
    Path("site.fab").write_text(locked)
    moved = locked.replace(".3", ".4")
    same(editor.check(moved, "site.fab"), [])
    subprocess.run(["fabc", "lock", "site.fab"], check=True)
    # The lock has a header, then L1, then its link.
    [fault] = editor.check(moved, "site.fab")
    [row] = [note["location"] for note in fault["relatedInformation"]]
    same((fault["code"], row["uri"]), ("lock-clash", editor.uri("site.lock")))
    same(row["range"]["start"], {"line": 2, "character": 0})
    same(editor.check(locked, "site.fab"), [])

    # A new link passes over the locked port, although it comes first.
    hover = editor.at("hover", "leaf L1 -‸> spine P[2,1]\n", "site.fab")["contents"]["value"]
    assert "first: L1 2 -> P2 1\nlast:  L1 1 -> P1 3\nin the lock: 1\n" in hover, hover

    # A fault of the lock itself shows there and in the spec, until it is mended.
    [fault] = editor.check("leaf L1 -> spine P2.3\n", "site.fab")
    same((fault["code"], fault["message"][:14]), ("unclaimed-lock-row", "in site.lock: "))
    same(editor.diagnostics("site.lock")[0]["range"]["start"]["line"], 2)
    sound = Path("site.lock").read_text()
    Path("site.lock").write_text(sound.replace("link,", "<<<<<<< HEAD\nlink,"))
    same(codes(editor.check(locked, "site.fab")), ["lock-merge-conflict"])
    same(codes(editor.diagnostics("site.lock")), ["lock-merge-conflict"])
    Path("site.lock").write_text(sound)
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    same((editor.wait("site.fab"), editor.diagnostics("site.lock")), ([], []))
