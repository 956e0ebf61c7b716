"""Prints a small InfiniBand fabric as each of the discovery tools would.

usage: captures.py topology|ports|linkinfo|lines

The fabric is that of test/Field/Verify/Inputs/pod.fab, with an aggregation node in each switch.
"""

import sys

DESCRIPTIONS = [
    "MF0;L1:MQM9700/U1",
    "MF0;l2:MQM9700/U1",
    "MF0;P1:MQM9700/U1",
    "S1 mlx5_0",
    "S1 mlx5_1",
    "S2 HCA-1",
    "S2 HCA-2",
    *["Mellanox Technologies Aggregation Node"] * 3,
]
LINKS = [(0, 1, 3, 1), (1, 1, 4, 1), (0, 2, 5, 1), (1, 2, 6, 1), (0, 33, 2, 1), (1, 33, 2, 2)]
LINKS += [(switch, 65, 7 + switch, 1) for switch in range(3)]
PEERS = {(a, p): (b, q) for a, p, b, q in LINKS} | {(b, q): (a, p) for a, p, b, q in LINKS}
NODES = range(len(DESCRIPTIONS))


def is_switch(node):
    return node < 3


def guid(node):
    return 0x0002C90300000100 + 0x10 * node


def port_guid(node):
    return guid(node) + (not is_switch(node))


def ports(node):
    return [1, 2, 3, 33, 65] if is_switch(node) else [1]


def topology():
    def name(node):
        return f'"{"S" if is_switch(node) else "H"}-{guid(node):016x}"'

    def port(node, number):
        return f"[{number}]" + ("" if is_switch(node) else f"({port_guid(node):x}) ")

    print("#\n# Topology file\n#")
    for node in NODES:
        start = "Switch\t65" if is_switch(node) else "Ca\t1"
        print(f"\nvendid=0x2c9\nsysimgguid={guid(node):#x}")
        print(f'{start} {name(node)}\t\t# "{DESCRIPTIONS[node]}"')
        for number in ports(node):
            if (node, number) in PEERS:
                peer, far = PEERS[node, number]
                own = "" if is_switch(node) else f"lid {node + 1} lmc 0 "
                print(
                    f"{port(node, number)}\t{name(peer)}{port(peer, far)}\t\t"
                    f'# {own}"{DESCRIPTIONS[peer]}" lid {peer + 1} 4xNDR'
                )


def port_list():
    def end(node, number):
        kind = "SW" if is_switch(node) else "CA"
        return f"{kind} {node + 1:5} {number:2} {port_guid(node):#018x}"

    print('DR path slid 0; dlid 0; 0,1 -> new Switch {0002c90300000100} portnum 0 lid 0-0 ""')
    for node in NODES:
        for number in ports(node):
            if (node, number) in PEERS:
                peer, far = PEERS[node, number]
                names = f"( '{DESCRIPTIONS[node]}' - '{DESCRIPTIONS[peer]}' )"
                print(f"{end(node, number)} 4x NDR - {end(peer, far)} {names}")
            else:
                print(f"{end(node, number)} 4x ???{' ' * 36}'{DESCRIPTIONS[node]}'")


def link_info(in_lines):
    for node in NODES:
        own, text = f"{port_guid(node):#018x}", DESCRIPTIONS[node]
        if not in_lines:
            print(f"Switch: {own} {text}:" if is_switch(node) else f"CA: {text}:")
        for number in ports(node):
            start = f'{own} "{text:>30}"' if in_lines else "" if is_switch(node) else f"  {own}"
            rest = '==(                Down/ Polling)==>             [  ] "" ( )'
            if (node, number) in PEERS:
                peer, far = PEERS[node, number]
                peer_guid = f"{port_guid(peer):#018x}" if in_lines else ""
                rest = (
                    f"==( 4X        106.25 Gbps Active/  LinkUp)==>  {peer_guid} {peer + 1:6}"
                    f' {far:4}[  ] "{DESCRIPTIONS[peer]}" (Could be 12X )'
                )
            print(f"{start} {node + 1:6} {number:4}[  ] {rest}")


if __name__ == "__main__":
    {
        "topology": topology,
        "ports": port_list,
        "linkinfo": lambda: link_info(False),
        "lines": lambda: link_info(True),
    }[sys.argv[1]]()
