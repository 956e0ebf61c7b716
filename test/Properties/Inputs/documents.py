"""Holds the documents and exports of `sys.argv[1]` seeded specs against their schedules."""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import ends
import handover
from calling import fabc, rows_of, table
from designs import Design


def pairs(links, fields=slice(2)):
    return {label: (a[fields], b[fields]) for label, (a, b) in links.items()}


def check_build(links, spec):
    fabc("build", spec, "-o", "out")
    handover.workbook("out")
    assert pairs(links) == {
        row["label"]: tuple(ends.end_in(row, side)[:2] for side in "ab")
        for row in handover.records("out", "acceptance")
    }
    for row in handover.records("out", "adapters"):
        for label in ends.values(row["label"]):
            assert links[label][0].device == row["device"], row
            assert links[label][0].port.startswith(row["adapter"]), row

    listed = json.loads(Path("out/fabric.json").read_text())["links"]
    assert links == {
        link["label"]: tuple(
            (link[side]["device"], link[side]["port"], link[side]["vendor_port"] or "")
            for side in "ab"
        )
        for link in listed
    }
    edge = r'"(.*)" -> "(.*)" \[tooltip="(.*?)", a_port="(.*?)", b_port="(.*?)"'
    drawn = re.findall(edge, Path("out/fabric.dot").read_text())
    assert pairs(links) == {label: ((a, one), (b, other)) for a, b, label, one, other in drawn}
    found = {}
    for element in ElementTree.parse("out/fabric.graphml").iterfind(".//{*}edge"):
        data = {item.get("key"): item.text for item in element}
        a, b = element.get("source"), element.get("target")
        found[data["label"]] = ((a, data["a_port"]), (b, data["b_port"]))
    assert found == pairs(links)

    configured = {
        (row["device"], name)
        for row in table("port-modes", spec)
        for name in row["vendor_ports"].split()
    }
    for end in (end for both in links.values() for end in both):
        if re.fullmatch(r"J\d+-[AB]?\d", end.port):
            assert (end.device, end.vendor) in configured, end


def check_netbox(links, spec):
    for form in ("project-names", "vendor-names"):
        fabc("emit", "netbox", spec, "--format", form, "-o", "netbox")
        named = {}
        for row in rows_of(Path("netbox/7-interfaces.csv").read_text()):
            own, vendor = row["name"], row["label"]
            if form == "vendor-names":
                own, vendor = vendor, "" if own == vendor else own
            named[row["device"], row["name"]] = (row["device"], own, vendor)
        assert links == {
            row["label"]: tuple(named[row[f"side_{s}_device"], row[f"side_{s}_name"]] for s in "ab")
            for row in rows_of(Path("netbox/8-cables.csv").read_text())
        }


def on_site(end):
    return end.device, end.vendor or end.port


def check_lab(links, spec):
    link = r'node: "(.*)", interface: (.*)}\n.*node: "(.*)", interface: (.*)}\n'
    link += r'.*label: "(.*)", a_port: "(.*)", b_port: "(.*)"'
    found = re.findall(link, fabc("emit", "containerlab", spec))
    assert pairs(links) == {label: ((a, one), (b, two)) for a, _, b, _, label, one, two in found}
    for _, one, _, other, label, _, _ in found:
        for interface, end in zip((one, other), links[label], strict=True):
            assert interface == end.vendor or not end.vendor.startswith("swp"), end


def check_ethernet(links, spec):
    expected = [(*on_site(a), *on_site(b)) for a, b in links.values()]
    assert re.findall(r'"(.*)":"(.*)" -- "(.*?)":"(.*?)"', fabc("emit", "ptm", spec)) == expected
    assert [tuple(row.values())[:4] for row in table("cvt", spec)] == expected


def check_infiniband(links, spec):
    """A QM9700 has two ports to a cage, and four numbers once any of its cages is split."""
    everyone = [end for both in links.values() for end in both]
    split = {end.device for end in everyone if re.fullmatch(r"J\d+-[AB]\d", end.port)}

    def place(end):
        cage, half, leg = re.fullmatch(r"J(\d+)-([AB])(\d?)", end.port).groups()
        return 2 * int(cage) - (half == "A"), leg

    def numbered(end):
        if end.port.startswith("N"):
            return end.device, 2 if end.port.endswith("P2") else 1
        number, leg = place(end)
        return end.device, 2 * number - (leg != "2") if end.device in split else number

    both_ways = Counter()
    for a, b in links.values():
        both_ways.update([(numbered(a), numbered(b)), (numbered(b), numbered(a))])

    seen = Counter()
    for record in fabc("emit", "ibsim", spec).split("\n\n"):
        if node := re.search(r'^(?:Ca|Switch).*# "([^ "]+)', record, re.MULTILINE):
            for port, far, peer in re.findall(r'^\[(\d+).*"\[(\d+).*?"([^ "]+)', record, re.M):
                seen[(node[1], int(port)), (peer, int(far))] += 1
    assert seen == both_ways

    fabc("emit", "ibdm", spec, "-o", "ibdm")
    seen = Counter()
    for record in Path("ibdm/fabric.topo").read_text().strip().split("\n\n"):
        head, *lines = (line for line in record.splitlines() if not line.startswith("#"))
        for port, peer, far in re.findall(r"P(\d+) -> \S+ (\S+) \S*P(\d+)", "\n".join(lines)):
            seen[(head.split()[1], int(port)), (peer, int(far))] += 1
    assert seen == both_ways

    def in_sheet(end):
        if end.port.startswith("N"):
            return end[:2]
        number, leg = place(end)
        return end.device, f"{number}/{leg}" if leg else f"{number}"

    expected = [(*in_sheet(a), *in_sheet(b)) for a, b in links.values()]
    assert [tuple(row.values())[:4] for row in table("cvt", spec)] == expected


for seed in range(int(sys.argv[1])):
    design = Design(seed)
    if seed % 4 == 3:
        design.omit(table("schedule", design.write("spec.fab")))
    spec = design.write(f"seed{seed}.fab")
    links = ends.check(spec).links
    by_protocol = check_ethernet if design.protocol == "ethernet" else check_infiniband
    for check in (check_build, check_netbox, check_lab, by_protocol):
        check(links, spec)
