"""Checks that every document names each link's ends as the schedule does.

usage: ends.py SPEC...

Prints, for each spec, how many links, legs and labels agreed. Links must have labels of their own.
"""

import json
import re
import sys
from collections import defaultdict
from typing import NamedTuple

from calling import fabc, table


class End(NamedTuple):
    device: str
    port: str
    vendor: str


def values(cell):
    return cell.split(" + ") if cell else []


def end_in(row, prefix):
    return End(*(row.get(f"{prefix}_{field}") for field in ("device", "port", "vendor_port")))


def report_tables(spec):
    page = fabc("emit", "html", spec)
    data, _ = json.JSONDecoder().raw_decode(page, page.index('{"texts":'))

    def rows(name):
        columns, packed = (data["tables"][name][key] for key in ("columns", "cells"))
        cells = [data["texts"][cell // 2] if cell % 2 else cell // 2 for cell in packed]
        starts = range(0, len(cells), len(columns))
        return [dict(zip(columns, cells[at : at + len(columns)], strict=True)) for at in starts]

    return rows("devices"), rows("links"), rows("segments")


class Design:
    def __init__(self, spec):
        self.spec = spec
        schedule = self.table("schedule")
        self.links = {row["label"]: (end_in(row, "a"), end_in(row, "b")) for row in schedule}
        assert len(self.links) == len(schedule)
        self.ports = {end[:2] for ends in self.links.values() for end in ends}
        self.devices = {device for device, _ in self.ports}

    def table(self, name):
        return table(name, self.spec)

    def check_plug(self, named, labels, row):
        """Returns the ends of links that a plug stands for; none at a panel."""
        if named.device not in self.devices:
            assert not named.vendor, row
            return []
        ends = [end for label in labels for end in self.links[label] if end.device == named.device]
        assert len(ends) == len(labels), row
        if named.vendor is not None:
            assert values(named.vendor) == [end.vendor for end in ends if end.vendor], row
        if values(named.port) != [end.port for end in ends]:
            # Only what holds several links, or none, has another name, and that is no link's port.
            assert len(ends) != 1 and named[:2] not in self.ports, row
        return ends

    def check_legs(self, name):
        rows, found = self.table(name), defaultdict(set)
        for row in rows:
            labels = values(row["label"])
            for side in "ab":
                if ends := self.check_plug(end_in(row, side), labels, row):
                    for label, end in zip(labels, ends, strict=True):
                        found[label].add(end)
        assert found == {label: set(ends) for label, ends in self.links.items()}, name
        return rows

    def check_labels(self):
        rows, found = self.table("labels"), defaultdict(set)
        for row in rows:
            labels = [label for label in values(row["label"]) if label in self.links]
            if ends := self.check_plug(end_in(row, "near"), labels, row):
                for label, end in zip(labels, ends, strict=True):
                    found[label].add(end)
            far = end_in(row, "far")
            if len(values(far.device)) == 1:
                self.check_plug(far, labels, row)
                continue
            vendors = values(far.vendor) or ["?"] * len(labels)
            for label, device, port, vendor in zip(
                labels, values(far.device), values(far.port), vendors, strict=True
            ):
                self.check_plug(End(device, port, vendor.strip("?")), [label], row)
        assert found == {label: set(ends) for label, ends in self.links.items()}, "labels"
        return rows

    def check_report(self, cables):
        """Returns the panel positions that each link passes, from a to b."""
        devices, links, segments = report_tables(self.spec)
        names = {device["id"]: device["name"] for device in devices}
        legs = {(row["cable_id"], int(row["leg"]) - 1): row for row in cables}
        segments, passed = iter(segments), defaultdict(list)
        assert [link["label"] for link in links] == list(self.links)
        for link in links:
            a, b = self.links[link["label"]]
            for side, end in (("a", a), ("b", b)):
                device, port, vendor = (
                    link[side + key] for key in ("Device", "Port", "VendorPort")
                )
                assert (names[device], port, vendor) == end, link
            channels = defaultdict(list)
            for _ in range(link["segmentCount"]):
                segment = next(segments)
                if segment["fromPort"]:
                    plugs = [(names[segment[key]], segment[key + "Port"]) for key in ("from", "to")]
                    row = legs[segment["id"], segment["leg"]]
                    assert set(plugs) == {end_in(row, side)[:2] for side in "ab"}, (segment, row)
                    channels[segment["channel"]] += plugs
            for first, *between, last in channels.values():
                assert (first, last) == (a[:2], b[:2]), link
                # What goes into a panel's position on one face comes out of it on the other.
                positions = [(panel, port.removeprefix("R")) for panel, port in between]
                assert positions[::2] == positions[1::2], between
                passed[link["label"]] += positions[::2]
        return passed

    def check_trace(self, passed):
        for label, ends in self.links.items():
            text = fabc("trace", self.spec, label)
            devices = re.findall(r"^  (?:from|to) +\S+ ([^,\n]+)", text, re.MULTILINE)
            ports = re.findall(r"^  port +([^,\n]+)(?:, vendor's name (.*))?", text, re.MULTILINE)
            traced = tuple(End(device, *port) for device, port in zip(devices, ports, strict=True))
            assert traced == ends, text
            positions = re.findall(r"^  through +position (\d+) of \S+ ([^,]+)", text, re.MULTILINE)
            assert [(panel, at) for at, panel in positions] == passed[label], text
            for end in ends:
                if end.vendor:
                    text = fabc("trace", self.spec, end.device, end.vendor)
                    assert re.findall(r"^(\S+), network", text, re.MULTILINE) == [label], text


def check(spec):
    design = Design(spec)
    wiring, cables = design.check_legs("wiring"), design.check_legs("cables")
    assert len(wiring) == len(cables)
    labels = design.check_labels()
    design.check_trace(design.check_report(cables))
    print(f"{spec}: {len(design.links)} links, {len(wiring)} legs, {len(labels)} labels")
    return design


if __name__ == "__main__":
    for path in sys.argv[1:]:
        check(path)
