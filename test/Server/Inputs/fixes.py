import sys
from pathlib import Path

from editor import Editor, edited, same

hall = (Path(sys.argv[1]) / "hall.fab").read_text()
via = "length 30m\n  server X1 nic N1 -> leaf X via MMA4Z00-NS400, MFP7E10, MMA4Z00-NS"
small = hall[: hall.index("length 30m")] + via + "\n>\n"

with Editor() as editor:
    for sound, right, wrong in [
        (hall, "HGX-B200-8U", "HGX-B200-8V"),
        (hall, "infiniband", "infinband"),
        (hall, "import nvidia", "import nvidai"),
        (hall, "import nvidia", 'import "nvidia"'),
        (hall, "-> spine", "-> spien"),
        (hall, "G[1..8] <", "G[1..8]<"),
        (small, "via MMA4Z00-NS400", "via MMA4Z00-NS"),
        (
            "group G[1..2] <\n  leaf L1 -> spine P<G>\n>\n",
            "<\n  leaf L1 -> spine P<G>\n>",
            "{\n  leaf L1 -> spine P<G>\n}",
        ),
        ("leaf L1 -> spine P1\nassert (count(link) < 2)\n", "(count(link) < 2)", "count(link) < 2"),
        ('leaf L1 -> spine P1 label "😀é" speed 400G\n', '"😀é"', "“😀é”"),
    ]:
        text = sound.replace(right, wrong, 1)
        fault = editor.check(text)[0]
        [action] = editor.about("codeAction", range=fault["range"], context={"diagnostics": []})
        same((action["kind"], action["diagnostics"]), ("quickfix", [fault]))
        mended = edited(text, action["edit"]["changes"][editor.uri("spec.fab")])
        same(mended, sound)
        same([each for each in editor.check(mended) if each["severity"] == 1], [])

    editor.check(hall.replace("infiniband", "infinband"))
    top = {"line": 0, "character": 0}
    same(editor.about("codeAction", range={"start": top, "end": top}), [])
