import sys
from pathlib import Path
from urllib.parse import unquote

from editor import CURSOR, Editor, codes, covered, edited, mark, same

spec = """role tor
let site = 4
# A pod of servers
# on rails.
template pod(
    hosts,      # servers in it
    rails = 2,  # cards of a server
    role edge = leaf
) <
  edge L[1..rails]
  server S[1..hosts] nic N[1..rails] -> edge L<N>
  if hosts == 0 < refuse "no hosts" > else < edge L[1..rails] -> spine P[1..2] >
>
let late = 1
spine P[1..2]
group A < make pod(hosts = max(3, late)) >
group B[1..2] < make pod(hosts = 4 * B, rails = site, edge = tor) >
set tor B1-L2 hostname "x"
"""
tree = "import topologies\nmake rail_tree(groups = 2, hosts = 3, rails = 4, spines = 5)\n"


def path_of(location):
    return Path(unquote(location["uri"].removeprefix("file://")))


def related(diagnostic):
    places = [each["location"] for each in diagnostic.get("relatedInformation", [])]
    return [(path_of(place).name, place["range"]["start"]["line"]) for place in places]


with Editor() as editor:

    def errors(text):
        return [found for found in editor.check(text) if found["severity"] == 1]

    def fixes(fault):
        return editor.about("codeAction", range=fault["range"], context={"diagnostics": []})

    def hover(text, place):
        answer = editor.at("hover", mark(text, place))
        return answer and answer["contents"]["value"].splitlines()[1:-1]

    def target(text, place):
        answer = editor.at("definition", mark(text, place))
        path = path_of(answer)
        source = text if path.name == "spec.fab" else path.read_text()
        return path.name, covered(source, answer["range"])

    # A fault that two makes meet shows once, in the body, and has one fix.
    same(errors(spec), [])
    typo = spec.replace("-> spine", "-> spien")
    [fault] = errors(typo)
    same(covered(typo, fault["range"]), "spien")
    same(related(fault), [("spec.fab", 15), ("spec.fab", 16)])
    [fix] = fixes(fault)
    same(edited(typo, fix["edit"]["changes"][editor.uri("spec.fab")]), spec)

    # A fault in the library shows at the make.
    clash = "spine L1-1\n" + tree
    [fault] = errors(clash)
    same(covered(clash, fault["range"]), tree.splitlines()[1])
    same(related(fault)[0][0], "trees.fab")
    same(fixes(fault), [])
    same(codes(errors(tree.replace("hosts = 3", "hosts = 0"))), ["refused"])

    # A fault in a file that is not open shows at the make too.
    Path("mine.fab").write_text("template mine() < laef L1 >\n")
    [fault] = errors('import "mine.fab"\nmake mine()\n')
    same(fault["range"]["start"]["line"], 1)
    assert fault["message"].startswith("in mine.fab: ")

    # Pod B has 4 and 8 servers of 4 rails, and twice 4 x 2 uplinks; pod A 3 x 2 and 2 x 2.
    made = hover(spec, "make p‸od(hosts = 4")
    same(
        made[:9],
        [
            "A pod of servers",
            "on rails.",
            "template pod(",
            "  hosts,      # servers in it",
            "  rails = 2,  # cards of a server",
            "  role edge = leaf",
            ")",
            "",
            "with hosts = 4, 8; rails = 4; edge = tor",
        ],
    )
    same(made[9:11], ["server: 12 devices, B1-S1 to B2-S8", "tor: 8 devices, B1-L1 to B2-L4"])
    assert made[11].startswith("64 links")
    same(made[-1], "edge L[1..rails] -> spine P[1..2]  # 16 links")
    assert any(line.startswith("74 links") for line in hover(spec, "template p‸od"))
    assert hover(spec, "-‸> edge")[1].startswith("54 links")
    assert hover(spec, "el‸se")[1].startswith("20 links")
    assert hover(spec, "gro‸up A")[0].startswith("10 links")
    same(
        hover(spec, "S[1..ho‸sts]"),
        ["parameter of pod: hosts (must be given)", "servers in it", "values: 3, 4, 8"],
    )
    same(hover(spec, "ra‸ils = site")[-1], "value: 4")
    same(hover(spec, "-> ed‸ge")[-1], "stands for: leaf, tor")
    same(hover(spec, "ma‸x(")[0], "max(a, b, ...)")
    # 2 x 3 x 4 links to the leaves, and 2 x 4 x 5 to the spines.
    assert any(line.startswith("64 links") for line in hover(tree, "ma‸ke"))
    same(hover(tree, "spi‸nes")[1:], ["spine switches", "value: 5"])
    same(hover(tree.replace("hosts", "hots"), "ma‸ke")[-1][:10], "no devices")

    same(target(spec, "make p‸od"), ("spec.fab", "pod"))
    for place in ["ra‸ils = site", "N[1..ra‸ils]"]:
        same(editor.at("definition", mark(spec, place))["range"]["start"]["line"], 6)
    same(target(spec, "-> ed‸ge"), ("spec.fab", "edge"))
    same(target(spec, "edge = t‸or"), ("spec.fab", "role tor"))
    same(target(spec, "edge ‸L<N>"), ("spec.fab", "L[1..rails]"))
    same(target(spec, "tor B1‸-L2"), ("spec.fab", "L[1..rails]"))
    same(target("template t() < role r >\nmake t()\nr R1", "\n‸r R1"), ("spec.fab", "role r"))
    same(target(tree, "rail_‸tree"), ("trees.fab", "rail_tree"))
    same(target(tree, "spi‸nes"), ("trees.fab", "spines"))
    same(target(tree, "topo‸logies"), ("topologies.fab", ""))
    same(target(tree + "omit spine P01", "P‸01"), ("spec.fab", tree.splitlines()[1]))
    own = tree + "template rail_tree(groups, hosts, rails, spines) < >\n"
    same(target(own, "make rail_‸tree")[0], "spec.fab")

    def offers(line):
        return editor.offers(spec + line)

    def in_body(line):
        return editor.offers(spec.replace("  edge L[1..rails]\n", f"  edge L[1..rails]\n{line}\n"))

    functions = ["min", "max", "ceil_div"]
    assert "topologies" in editor.offers("import ‸")
    assert {"template", "make"} <= set(offers("‸")) and "else" not in offers("‸")
    assert "make" in offers("group G < ‸") and "template" not in offers("group G < ‸")
    assert "refuse" in offers("if late == 1 < ‸")
    assert "else" in offers("if late == 1 < > ‸")
    assert "else" in offers("if late == 1 < > else if late == 2 < group G < > >\nel‸")
    assert "else" not in offers("if late == 1 < > else < > ‸")
    same(offers("if late == 1 < > else ‸"), ["if"])
    same(offers("if late == 1 < > else if ‸"), ["late", "site", *functions])
    same(offers("make ‸"), ["pod"])
    names = editor.offers(own + "make ‸")
    assert names[0] == "rail_tree" and names.count("rail_tree") == 1 and "torus" in names
    same(offers("make pod(‸"), ["hosts", "rails", "edge"])
    same(offers("make pod(rails = min(1, 2), ‸)"), ["hosts", "edge"])
    same(offers("make pod(\n  rails = 1, # why\n  ‸\n  edge = tor\n)"), ["hosts"])
    same(offers("make pod(rails = 1, # wh‸"), [])
    same(editor.offers("make t(a = 1, ‸\ntemplate t(a, b = 1, c) < >"), ["c", "b"])
    same(offers("make pod(rails = 1\nnetwork n ‸"), ["infiniband", "ethernet"])
    [item] = editor.at("completion", spec + "make pod(rails = 1, edge = tor, h‸)")["items"]
    same(item["textEdit"]["newText"], "hosts = ")
    same(offers("make pod(\n  hosts = ‸\n)"), ["late", "site", *functions])
    roles = offers("make pod(edge = ‸)")
    assert "tor" in roles and not {"nic", "site"} & set(roles)
    same(in_body("let n = ‸"), ["rails", "hosts", "site", *functions])
    assert "edge" in in_body("leaf X -> ‸")
    same(in_body("edge L1 -> spine ‸"), ["P1", "P2"])
    same(offers("template t(a, role r, b = ‸"), ["a", "late", "site", *functions])
    assert "tor" in offers("template t(role r = ‸")

    # Roles of those names are still roles.
    same(editor.offers("role make\nmake M1\nleaf L1 -> make ‸"), ["M1"])

    answer = editor.at("signatureHelp", spec + "make pod(hosts = 1,\n  rails = ‸")
    [signature] = answer["signatures"]
    begin, end = signature["parameters"][answer["activeParameter"]]["label"]
    same(signature["label"][begin:end], "rails = 2")
    same(editor.at("signatureHelp", spec + "make pod(hosts = 1)‸"), None)

    editor.type("spec.fab", spec)
    [pod] = [symbol for symbol in editor.about("documentSymbol") if symbol["name"] == "pod"]
    same([child["name"] for child in pod["children"]][:3], ["hosts", "rails", "edge"])
    same(pod["children"][-1]["name"], "edge L[1..rails] -> spine P[1..2]")

    # Typed a character at a time.
    short = 'template t(a, # c\n role r = leaf) < r L<a> >\nmake t(a = max(1, "x"),\n r = r)'
    for end in range(len(short) + 1):
        for method in ("completion", "hover", "definition", "signatureHelp"):
            for text in (short[:end] + CURSOR, short[:end] + CURSOR + short[end:]):
                assert "code" not in (editor.at(method, text) or {}), text

    # The library's files are sound, as copies and as specs of their own.
    editor.check(clash)
    [copy] = Path("cache").rglob("trees.fab")
    same(editor.check(copy.read_text(), str(copy)), [])
    editor.check(tree)
    answer = editor.at("hover", mark(copy.read_text(), "S[01..ho‸sts]"), str(copy))
    assert "value: 3" in answer["contents"]["value"]
    for path in Path(sys.argv[1]).glob("topologies/*.fab"):
        same(editor.check(path.read_text(), str(path)), [])
