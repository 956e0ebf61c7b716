import subprocess
from pathlib import Path

from editor import CURSOR, Editor, same

spec = """import nvidia
let n = 2 # é
role leaf = MQM9700-NS2F < pool up = J[17..32] >
network c infiniband 400G <
  group G[1..n] < server S1 < .bmc -> leaf "L<G:02>".J01 via A, B > >
  leaf L[K=1..2].up(K) -> spine P1 length 0.5m through X
>
move leaf L1.J17-A to J18-B; phase B = group G2; assert count(link) <= 4
"""

with Editor() as editor:
    # Typed a character at a time, with every question asked at the cursor.
    for end in range(len(spec) + 1):
        for method in ("completion", "hover", "definition"):
            answer = editor.at(method, spec[:end] + CURSOR)
            assert answer is None or "code" not in answer, (spec[:end], answer)
        assert isinstance(editor.about("documentSymbol"), list)
    for end in range(len(spec)):
        for method in ("completion", "hover", "definition"):
            editor.at(method, spec[:end] + CURSOR + spec[end:])

    for text in ["\0\x01\x7f", "(" * 100_000, "a <\n" * 5_000, '"\\', "a\rb", "<" * 999, "]>)"]:
        assert editor.check(text), text[:9]
        editor.at("completion", text + CURSOR)
        same(editor.about("formatting"), [])
    Path("latin1.fab").write_bytes(b'leaf "caf\xe9" -> spine P1\n')
    assert editor.check('import "latin1.fab"')
    same(editor.check(""), [])

    # Faults of the client.
    same(editor.about("hover", position={"line": 99, "character": 99}), None)
    same(editor.about("hover", position={"line": -1, "character": -1}), None)
    same(editor.about("hover", "closed.fab", position={"line": 0, "character": 0}), None)
    same(editor.about("hover")["code"], -32602)
    same(editor.request("textDocument/rename", {})["code"], -32601)
    editor.write(b"Content-Length: 5\r\n\r\n{oops")
    editor.notify("textDocument/didChange", {"textDocument": 3})
    far, near = {"line": 9, "character": 9}, {"line": 0, "character": 0}
    change = {"range": {"start": far, "end": near}, "text": "leaf L1 -> spine P1"}
    editor.write(editor.change("spec.fab", change))
    same(editor.wait("spec.fab"), [])

    # The largest specs that it checks. A statement is a step, and so is each value of its range.
    for text in [
        "leaf L1 -> spine P1 count 200000",
        "leaf L[1..400000]",
        "for I in 2..5000000 < >",
        "# padding\n" * 200_000,
    ]:
        same([found for found in editor.check(text) if found["severity"] != 2], [])

    # What is too large is not called wrong.
    for text, reason in [
        ("leaf L1 -> spine P1 count 200001", "200,001 links"),
        ("leaf L[1..400001]", "400,001 devices"),
        ("for I in 1..5000000 < >", "5,000,001 elaboration steps"),
        ("leaf L[1..1000] -> spine P[1..1000]", "1,000,000 links; the limit is 200,000"),
        ("for I in 1..100000 < for J in 1..100000 < let x = I + J > >", "steps"),
        ("# padding\n" * 200_000 + "\n", "more than 2,000,000 bytes"),
    ]:
        [notice] = editor.check(text)
        same(notice["severity"], 3)
        assert notice["message"].startswith("too large") and reason in notice["message"], notice
        editor.at("hover", CURSOR + text)
        editor.about("documentSymbol")

    # Ten edits in one write.
    editor.check("")
    editor.log.clear()
    burst = [editor.change("spec.fab", {"text": "x" * size}) for size in range(10)]
    editor.write(b"".join(burst))
    editor.wait("spec.fab")
    same(len(editor.log), 1)

with Editor("--max-links", "3") as editor:
    same(editor.check("leaf L[1..3] -> spine P1"), [])
    same(editor.check("leaf L[1..4] -> spine P1")[0]["severity"], 3)

same(subprocess.run(["fabc", "lsp"], input=b"Content-Length: 99\r\n\r\n{").returncode, 1)
same(subprocess.run(["fabc", "lsp", "--max-links", "0"], input=b"").returncode, 2)
