from editor import Editor, mark, same

head = """import generic
part linecard OTHER like LINECARD-36x800G < form ELSEWHERE >
role leaf = SWITCH-64x800G
role border
"""
spec = f"""{head}role spine = CHASSIS-8 < cards LINECARD-36x800G; accessory RAIL-KIT count 2 >
network n ethernet 400G <
  length 5m
  leaf L1 -> spine P1.LC2-J05 via OSFP-2x400G-DR4-FLT, MPO12-OS2-APC-B, OSFP-2x400G-DR4 \
waive cage-mismatch reason "case 4711"
  leaf L2 -> border BR[1..2]
>
external border BR[1..2]
"""

with Editor() as editor:
    offers = editor.offers

    def hover(place):
        return editor.at("hover", mark(spec, place))["contents"]["value"].splitlines()[1:-1]

    same(offers(head + "role spine = CHASSIS-8 < cards ‸ >"), ["LINECARD-36x800G"])
    same(offers(head + "role spine = CHASSIS-8 < cards LINECARD-36x800G ‸ >"), ["count"])
    extras = offers(head + "role spine = CHASSIS-8 <\n accessory ‸\n>")
    assert "RAIL-KIT" in extras and "OTHER" not in extras
    assert not {"OTHER", "SFP-10G-T"} & set(offers(head + "role spine = ‸"))
    assert {"SFP-10G-T", "QSFP28-TO-SFP28", "SHUFFLE-2x2-OS2"} <= set(offers(head + "use ‸"))
    assert "linecard" in offers("part ‸")
    same(offers(head + "part linecard X like ‸"), ["LINECARD-36x800G", "OTHER"])
    properties = set(offers(head + "part switch X < ‸"))
    assert {"bays", "groups", "order", "discontinued"} <= properties and "shuffle" not in properties

    assert "external" in offers(spec + "‸")
    same(offers(spec + "external border ‸"), ["BR1", "BR2"])
    for device in ("P1", "P9"):
        assert {"LC2-J05", "LC8-J36-B"} <= set(offers(f"{spec}leaf L1 -> spine {device}.‸"))
    link = spec + "leaf L3 -> spine P1 waive "
    codes = offers(link + "‸")
    assert "cage-mismatch" in codes and "unknown-role" not in codes
    same(offers(link + "cage-mismatch, ‸"), [code for code in codes if code != "cage-mismatch"])
    same(offers(link + "cage-mismatch ‸"), ["reason"])
    assert "length" in offers(link + 'cage-mismatch reason "r" ‸')
    small = "import generic\nrole leaf = SWITCH-48x25G; role oob = SWITCH-48x1G\n"
    assert "SFP-1G-T" in offers(small + "leaf L1 -> oob M1 speed 1G length 3m via ‸")

    same(
        hover("role sp‸ine")[2:],
        [
            "cards LINECARD-36x800G: as many as the links need",
            "accessory RAIL-KIT: 2 each",
            "1 line card",
            "1 device, P1",
        ],
    )
    assert hover("cards LINE‸CARD")[0].startswith("LINECARD-36x800G: ")
    same(hover("LC2-‸J05")[0], "bay LC2 = LINECARD-36x800G")
    assert hover("waive cage‸-")[0].startswith("cage-mismatch: ")
    assert "waived: cage-mismatch for 1 link: case 4711" in hover("L1 -‸> spine")
    same(hover("exter‸nal")[-1], "external: 2 devices, BR1 to BR2")

    for place in ("cards LINE‸CARD", "LC2-‸J05"):
        assert editor.at("definition", mark(spec, place))["uri"].endswith("modular.fab")
    same(editor.at("definition", mark(spec, "external border ‸BR"))["range"]["start"]["line"], 8)

    editor.type("spec.fab", spec)
    symbols = {symbol["name"]: symbol for symbol in editor.about("documentSymbol")}
    same([child["detail"] for child in symbols["spine"]["children"]], ["cards", "accessory"])
    same(symbols["border BR[1..2]"]["detail"], "external")

    # A template's waiver is told of once, with the links of both makes.
    waived = next(line for line in spec.splitlines() if "waive" in line)
    twice = spec.replace(waived, "group A < make t() >; group B < make t() >")
    answer = editor.at("hover", twice + "template t() < spine P1;" + mark(waived, "-‸>") + " >")
    same(answer["contents"]["value"].count("waived: cage-mismatch for 2 links: case 4711"), 1)
