"""Seeded halls of three networks in racks, and the changes that are made to such a hall in use."""

import random
import re
from pathlib import Path

LEAVES, SPINES = "AB", 4
# The cards, and the clauses of their links: two kinds of splitter, and two kinds of straight cable.
HOST_LINKS = [
    ("NIC-2x25G", "speed 25G via DAC-QSFP28-4xSFP28"),
    ("NIC-2x25G", "speed 25G via SFP28-25G-SR, MPO12-4xLC-OM4, QSFP28-100G-SR4"),
    ("NIC-2x100G", "via DAC-QSFP28"),
    ("NIC-2x100G", "via QSFP28-100G-SR4, MPO12-OM4-UPC-B, QSFP28-100G-SR4"),
]
UPLINKS = [
    "via AOC-QSFP28 length 10m",
    "via QSFP28-100G-SR4, MPO12-OM4-UPC-B, QSFP28-100G-SR4 length 10m",
    "via QSFP28-100G-SR4, MPO12-OM4-UPC-B-3M, MPO12-OM4-UPC-B-3M, QSFP28-100G-SR4 "
    "through PA length 26m",
]
EDITS = """
    add_server drop_server add_spine drop_spine change_count change_host_links change_uplinks
    lengthen replace_spines replace_leaf replace_host replace_card replace_panel replace_trunk
    roll_rack swap_places shift_spines relocate rename move_plug toggle_core change_storage
    toggle_cards change_speed rename_network
""".split()


class Hall:
    def __init__(self, seed):
        self.random = pick = random.Random(seed)
        self.servers = set(pick.sample(range(1, 10), pick.randint(3, 6)))
        self.spines = set(pick.sample(range(1, SPINES + 1), pick.randint(2, 3)))
        self.count, self.length, self.has_core = pick.randint(1, 2), 2, pick.random() < 0.4
        self.host_link, self.uplink = pick.choice(HOST_LINKS), pick.choice(UPLINKS)
        self.is_dual_homed, self.storage_speed = pick.random() < 0.5, 400
        self.trunk_length, self.rack_x = 20, {"R1": 1, "R2": 2, "R3": 3}
        self.names = {}
        self.places = {
            **{f"server S{n}": (f"R{n % 2 + 1}", 2 * n) for n in range(1, 10)},
            **{f"spine P{n}": ("R3", n) for n in range(1, SPINES + 1)},
            **{"leaf LA": ("R1", 40), "leaf LB": ("R2", 40)},
            **{"panel PA": ("R1", 30), "panel PB": ("R3", 30)},
        }
        self.has_storage, self.admin = pick.random() < 0.7, "admin"
        self.parts, self.extras, self.core_speed = {}, [], 100

    def devices(self):
        return [
            *(f"server S{n}" for n in sorted(self.servers)),
            *(f"spine P{n}" for n in sorted(self.spines)),
            *("leaf LA", "leaf LB", "panel PA", "panel PB"),
        ]

    def data_links(self):
        for n in sorted(self.servers):
            for side in LEAVES if self.is_dual_homed else LEAVES[n % 2]:
                yield f"server S{n} nic N1 -> leaf L{side} {self.host_link[1]} length {self.length}m"
        for side in LEAVES:
            for n in sorted(self.spines):
                yield f"leaf L{side} -> spine P{n} count {self.count} {self.uplink}"
        for n in sorted(self.spines) if self.has_core else []:
            yield f"spine P{n} -> core C[1..2] speed {self.core_speed}G via AOC length 10m"

    def write(self, path):
        servers, devices = ",".join(map(str, sorted(self.servers))), self.devices()
        splitter = "MFP7E10" if self.storage_speed == 400 else "MFP7E20"
        storage = (
            f"network storage infiniband {self.storage_speed}G < server S[{servers}] hca H1 -> "
            f"tor T1 via MMA1Z00-NS400, {splitter}, MMA4Z00-NS length 5m >"
        )
        lines = [
            "import nvidia; import generic",
            "allow network-pieces, missing-links, unknown-figure, unclaimed-lock-row",
            "part switch OTHER like SWITCH-32x100G; part host HOST like SERVER-2U",
            f"part adapter CARD like {self.host_link[0]}; part panel PANEL like PANEL-64xMPO",
            "part cable AOC like AOC-QSFP28 < rates 10G, 25G >",
            f"role server = SERVER-2U; role nic = {self.host_link[0]}; role hca = MCX715105AS-WEAT",
            "role leaf = SWITCH-32x100G; role spine = SWITCH-32x100G; role core = SWITCH-32x100G",
            "role tor = MQM9700-NS2F; role oob = SWITCH-48x1G",
            "role panel = PANEL-64xMPO; role rack = RACK-48U",
            *(f"rack {name} at {x}m, 1m" for name, x in self.rack_x.items()),
            f"panel PA -> panel PB count 24 via TRUNK-8xMPO-UPC length {self.trunk_length}m",
            "network data ethernet 100G <",
            *self.data_links(),
            ">",
            *([storage] if self.has_storage else []),
            f"network {self.admin} ethernet 1G < server S[{servers}].bmc -> oob M1 via CAT6A length 5m >",
            *("set {} in {} u {}".format(name, *self.places[name]) for name in devices),
            *(
                f"set {name} part {part}"
                for name, part in self.parts.items()
                if name.removesuffix(" nic N1") in devices
            ),
            *self.extras,
        ]
        text = "\n".join(lines) + "\n"
        for (role, old), new in self.names.items():
            text = re.sub(rf"\b{old}\b", new, text) + f"rename {role} {old} to {new}\n"
        Path(path).write_text(text)
        return path

    def any(self, role):
        return self.random.choice([name for name in self.devices() if name.startswith(role)])

    def add_server(self):
        self.servers.add(self.random.randint(1, 9))

    def drop_server(self):
        self.servers -= set(self.random.sample(sorted(self.servers), len(self.servers) > 1))

    def add_spine(self):
        self.spines.add(self.random.randint(1, SPINES))

    def drop_spine(self):
        self.spines -= set(self.random.sample(sorted(self.spines), len(self.spines) > 1))

    def change_count(self):
        self.count = 3 - self.count

    def change_host_links(self):
        self.host_link = self.random.choice(HOST_LINKS)

    def change_uplinks(self):
        self.uplink = self.random.choice(UPLINKS)

    def change_storage(self):
        self.storage_speed = 600 - self.storage_speed

    def toggle_cards(self):
        self.has_storage = not self.has_storage

    def change_speed(self):
        self.core_speed = 40

    def rename_network(self):
        self.admin = "bmc"

    def lengthen(self):
        self.length = 3

    def toggle_core(self):
        self.has_core = not self.has_core

    def replace_spines(self):
        self.parts.update({f"spine P{n}": "OTHER" for n in self.spines})

    def replace_leaf(self):
        self.parts[self.any("leaf")] = "OTHER"

    def replace_host(self):
        self.parts[self.any("server")] = "HOST"

    def replace_card(self):
        self.parts[self.any("server") + " nic N1"] = "CARD"

    def replace_panel(self):
        self.parts[self.any("panel")] = "PANEL"

    def replace_trunk(self):
        self.trunk_length = 15

    def roll_rack(self):
        self.rack_x[self.random.choice(sorted(self.rack_x))] += 0.25

    def swap_places(self):
        role = self.random.choice(["server", "spine", "leaf"])
        one = self.any(role)
        other = self.random.choice([name for name in self.places if name.startswith(role)])
        self.places[one], self.places[other] = self.places[other], self.places[one]

    def shift_spines(self):
        for n in range(1, SPINES + 1):
            self.places[f"spine P{n}"] = "R3", n + 1

    def relocate(self):
        self.places[self.any("")] = self.random.choice(sorted(self.rack_x)), 44

    def rename(self):
        role, name = self.random.choice(
            [("leaf", "LA"), ("panel", "PA"), ("panel", "PB"), ("rack", "R3")]
        )
        self.names[role, name] = f"NEW-{name}"

    def move_plug(self):
        self.extras = [f"move spine {self.any('spine').split()[1]}.J01 to J30"]
