import sys
from pathlib import Path
from urllib.parse import unquote

from editor import Editor, covered, edited, mark, same

hall = (Path(sys.argv[1]) / "hall.fab").read_text()
Path("sizes.fab").write_text("param pods = 3\n")
spec = """import "sizes.fab"
import nvidia
part switch MINE like MQM9700-NS2F < description "Our own" >
role leaf = MINE < pool up = J[17..32] >
let n = pods * 4
spine P[1..2]
for I in 1..2 <
  let n = I * 10
  leaf L<n>.up -> spine P<I>
>
leaf M[1..n] -> spine P2
set leaf M3 hostname "m3"
"""

with Editor() as editor:

    def hover(text, place):
        answer = editor.at("hover", mark(text, place))
        return answer and answer["contents"]["value"].splitlines()[1:-1]

    def target(text, place):
        answer = editor.at("definition", mark(text, place))
        if not answer:
            return None
        path = Path(unquote(answer["uri"].removeprefix("file://")))
        source = text if path.name == "spec.fab" else path.read_text()
        return path.name, answer["range"]["start"]["line"], covered(source, answer["range"])

    # 8 x 32 x 8 links; the last leaf's 32nd downlink is the B port of its 16th cage.
    same(
        hover(hall, "N[1..8] -‸> leaf")[:4],
        [
            "2,048 links, G1-S01-N1 to G8-S32-N8",
            "first: G1-S01 N1 -> L1-1 J01-A",
            "last:  G8-S32 N8 -> L8-8 J16-B",
            "parts: MMA4Z00-NS400, MFP7E10-N030 and MMA4Z00-NS",
        ],
    )
    assert hover(hall, "net‸work compute")[0].startswith("4,096 links")
    assert hover(hall, "MFP‸7E10")[0].startswith("MFP7E10: ")
    role = hover(hall, "-> le‸af")
    same((role[0], role[-1]), ("role leaf = MQM9700-NS2F", "64 devices, L1-1 to L8-8"))
    same(hover(hall, "# 2,0‸48"), None)
    same(hover(spec, "M[1..‸n]"), ["let n = pods * 4", "value: 12"])
    same(hover(spec, "L<‸n>"), ["let n = I * 10", "values: 10, 20"])
    same(hover(spec, ".u‸p"), ["pool up: 16 members, J17 to J32"])
    same(hover(spec, "spine P‸[1..2]"), ["makes 2 devices, P1 to P2"])

    # A line that does not parse hides nothing else; a broken spec gives no count.
    same(hover(spec + "leaf X -> \n", "M[1..‸n]")[1], "value: 12")
    assert "not known" in hover(spec + "laef X1 -> spine P1\n", "M[1..n] -‸>")[0]

    same(target(spec, "M[1..‸n]"), ("spec.fab", 4, "n"))
    same(target(spec, "L<‸n>"), ("spec.fab", 7, "n"))
    same(target(spec, "P<‸I>")[:2], ("spec.fab", 6))
    same(target(spec, "po‸ds *"), ("sizes.fab", 0, "pods"))
    same(target(spec, '"si‸zes'), ("sizes.fab", 0, ""))
    same(target(spec, "import nv‸idia"), ("nvidia.fab", 0, ""))
    same(target(spec, "le‸af M[")[:2], ("spec.fab", 3))
    same(target(spec, "= MI‸NE"), ("spec.fab", 2, "MINE"))
    same(target(spec, "like MQ‸M")[::2], ("switches.fab", "MQM9700-NS2F"))
    same(target(spec, ".u‸p"), ("spec.fab", 3, "pool up = J[17..32]"))
    same(target(spec, "spine ‸P2"), ("spec.fab", 5, "P[1..2]"))
    same(target(spec, "spine ‸P<I>"), ("spec.fab", 5, "P[1..2]"))
    same(target(spec, "leaf ‸M3"), ("spec.fab", 10, "M[1..n]"))
    same(target(spec, "-> sp‸ine P2"), None)

    # The copy of a catalog is not judged as a spec of its own.
    [copy] = Path("cache").rglob("switches.fab")
    same(editor.check(copy.read_text(), str(copy)), [])

    def names(symbols):
        return [
            (s["name"], names(s["children"])) if "children" in s else s["name"] for s in symbols
        ]

    editor.type("spec.fab", hall + "leaf X ->")
    links = ["server S[01..32] nic N[1..8] -> leaf L<G>-<N>"]
    network = [("G[1..8]", links), "leaf L[1..8]-[1..8] -> spine P[01..32]"]
    same(
        names(editor.about("documentSymbol")),
        ["server", "nic", ("leaf", ["down", "up"]), "spine", ("compute", network), "A", "B"],
    )

    same(editor.about("formatting"), [])
    messy = "group G[1..2]   <\r\nleaf L1->spine P<G> # 😀\r\n>"
    tidy = "group G[1..2] <\r\n  leaf L1 -> spine P<G> # 😀\r\n>\r\n"
    editor.type("spec.fab", messy)
    same(edited(messy, editor.about("formatting")).split(), tidy.split())
    assert edited(messy, editor.about("formatting")).startswith("group G[1..2] <\r\n  leaf")
    editor.type("spec.fab", hall)
    same(editor.about("formatting"), [])

with Editor(nested=False) as editor:
    editor.type("spec.fab", hall)
    symbols = editor.about("documentSymbol")
    same([symbol["name"] for symbol in symbols[2:5]], ["leaf", "down", "up"])
    assert all("location" in symbol for symbol in symbols)
