"""Prints a small InfiniBand fabric as each of the discovery tools would.

The fabric is that of test/Field/Verify/Inputs/pod.fab, with an aggregation node in each switch.
Options, which may be repeated, make it differ from the design. They name a switch (L1, L2, P1)
or an adapter (S1-N1, S1-N2, S2-N1, S2-N2).
"""

import argparse
from dataclasses import dataclass, field

AGGREGATION_PORTS = {"MQM9700": 65, "MQM8700": 41}
LANE_GBPS = {"SDR": 2.5, "EDR": 25.78125, "HDR": 53.125, "NDR": 106.25}


@dataclass(eq=False)
class Node:
    description: str
    is_switch: bool
    guid: int
    lid: int
    ports: list = field(default_factory=list)

    @property
    def port_guid(self):
        return self.guid + (not self.is_switch)


@dataclass(eq=False)
class Port:
    node: Node
    number: int
    rate: str
    peer: "Port | None" = None


def make_pod(model, rate):
    """Returns the nodes by name."""
    nodes = {}

    def add_node(name, description, is_switch=False):
        guid = 0x0002C90300000100 + 0x10 * len(nodes)
        nodes[name] = Node(description, is_switch, guid, lid=len(nodes) + 1)

    def add_port(name, number):
        nodes[name].ports.append(Port(nodes[name], number, rate))
        return nodes[name].ports[-1]

    def connect(one, other):
        one, other = add_port(*one), add_port(*other)
        one.peer, other.peer = other, one

    # L2 calls itself `l2`, and the two servers name their adapters in different ways.
    switches = {"L1": "L1", "L2": "l2", "P1": "P1"}
    for name, host_name in switches.items():
        add_node(name, f"MF0;{host_name}:{model}/U1", is_switch=True)
    add_node("S1-N1", "S1 mlx5_0")
    add_node("S1-N2", "S1 mlx5_1")
    add_node("S2-N1", "S2 HCA-1")
    add_node("S2-N2", "S2 HCA-2")
    for rail in (1, 2):
        connect((f"L{rail}", 1), (f"S1-N{rail}", 1))
        connect((f"L{rail}", 2), (f"S2-N{rail}", 1))
        connect((f"L{rail}", 33), ("P1", rail))
    add_port("P1", 33)
    for name in switches:
        add_port(name, 3)
        add_node(f"{name}-aggregation", "Mellanox Technologies Aggregation Node")
        connect((name, AGGREGATION_PORTS[model]), (f"{name}-aggregation", 1))
        nodes[name].ports.sort(key=lambda port: port.number)
    return nodes


def print_topology(nodes):
    """As `ibnetdiscover` does."""

    def name(node):
        return f'"{"S" if node.is_switch else "H"}-{node.guid:016x}"'

    def number(port):
        return f"[{port.number}]" + ("" if port.node.is_switch else f"({port.node.port_guid:x}) ")

    print("#\n# Topology file\n#")
    for node in nodes:
        start = f"Switch\t{node.ports[-1].number}" if node.is_switch else "Ca\t1"
        print(f"\nvendid=0x2c9\nsysimgguid={node.guid:#x}")
        print(f'{start} {name(node)}\t\t# "{node.description}"')
        for port in node.ports:
            if peer := port.peer:
                own = "" if node.is_switch else f"lid {node.lid} lmc 0 "
                print(
                    f"{number(port)}\t{name(peer.node)}{number(peer)}\t\t"
                    f'# {own}"{peer.node.description}" lid {peer.node.lid} {port.rate}'
                )


def print_ports(nodes):
    """As `ibnetdiscover -p` does."""

    def end(port):
        kind = "SW" if port.node.is_switch else "CA"
        return f"{kind} {port.node.lid:5} {port.number:2} {port.node.port_guid:#018x}"

    print('DR path slid 0; dlid 0; 0,1 -> new Switch {0002c90300000100} portnum 0 lid 0-0 ""')
    for node in nodes:
        for port in node.ports:
            if peer := port.peer:
                names = f"( '{node.description}' - '{peer.node.description}' )"
                print(f"{end(port)} {port.rate.replace('x', 'x ')} - {end(peer)} {names}")
            else:
                print(f"{end(port)} 4x ???{' ' * 36}'{node.description}'")


def print_link_info(nodes, in_lines=False):
    """As `iblinkinfo` does, or `iblinkinfo -l`."""
    for node in nodes:
        own, text = f"{node.port_guid:#018x}", node.description
        if not in_lines:
            print(f"Switch: {own} {text}:" if node.is_switch else f"CA: {text}:")
        for port in node.ports:
            start = f'{own} "{text:>30}"' if in_lines else "" if node.is_switch else f"  {own}"
            rest = '==(                Down/ Polling)==>             [  ] "" ( )'
            if peer := port.peer:
                lanes, generation = port.rate.split("x")
                peer_guid = f"{peer.node.port_guid:#018x}" if in_lines else ""
                rest = (
                    f"==( {lanes}X {LANE_GBPS[generation]:13} Gbps Active/  LinkUp)==>"
                    f"  {peer_guid} {peer.node.lid:6} {peer.number:4}[  ]"
                    f' "{peer.node.description}" (Could be 12X )'
                )
            print(f"{start} {node.lid:6} {port.number:4}[  ] {rest}")


FORMS = {
    "topology": print_topology,
    "ports": print_ports,
    "linkinfo": print_link_info,
    "lines": lambda nodes: print_link_info(nodes, in_lines=True),
}


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=FORMS)
    parser.add_argument("--model", choices=AGGREGATION_PORTS, default="MQM9700")
    parser.add_argument("--rate", default="4xNDR", help="the width and speed of every link")
    parser.add_argument("--no-lids", action="store_true", help="as with no subnet manager")
    parser.add_argument("--switches-only", action="store_true", help="as older iblinkinfo does")
    for option, words, meaning in [
        ("--describe", ("NODE", "TEXT"), "another node description"),
        ("--move", ("SWITCH", "FROM", "TO"), "a cable in the port of another number"),
        ("--rate-of", ("NODE", "RATE"), "the width and speed of its links, such as 2xNDR"),
        ("--split-ready", ("SWITCH",), "two numbers for each port"),
        ("--without", ("NODE",), "leaves it out, with its links"),
    ]:
        parser.add_argument(
            option, nargs=len(words), metavar=words, action="append", default=[], help=meaning
        )
    return parser.parse_args()


def main():
    options = parse_options()
    nodes = make_pod(options.model, options.rate)
    for name, text in options.describe:
        nodes[name].description = text
    for name, old, new in options.move:
        [port] = [port for port in nodes[name].ports if port.number == int(old)]
        port.number = int(new)
    for name, rate in options.rate_of:
        for port in nodes[name].ports:
            if port.peer:
                port.rate = port.peer.rate = rate
    for [name] in options.split_ready:
        for port in nodes[name].ports:
            port.number = 2 * port.number - 1
    for [name] in options.without:
        for port in nodes.pop(name).ports:
            if port.peer:
                port.peer.node.ports.remove(port.peer)
    if options.no_lids:
        for node in nodes.values():
            node.lid = 0
    listed = [node for node in nodes.values() if node.is_switch or not options.switches_only]
    FORMS[options.form](listed)


if __name__ == "__main__":
    main()
