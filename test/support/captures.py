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
    module: str = ""
    symbol_errors: int = 0
    link_downs: int = 0
    ber: str = "15E-255"

    @property
    def label(self):
        """As on the front of a Quantum-2."""
        cage, port = divmod(self.number - 1, 2)
        return f"1/{cage + 1}/{port + 1}" if self.node.is_switch else "B94D0F0/1/1"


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
        if "Aggregation" not in other.node.description:
            for port in (one, other):
                port.module = "MMA4Z00-NS" if port.node.is_switch else "MMA4Z00-NS400"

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


def lanes_and_lane_rate(port):
    lanes, generation = port.rate.split("x")
    return f"{lanes}x", {"SDR": "2.5", "EDR": "25", "HDR": "50", "NDR": "100"}[generation]


def print_net_dump(nodes):
    """As ibdiagnet's `.net_dump` is described."""
    print("# This database file was automatically generated by IBDIAG")
    for node in (node for node in nodes if node.is_switch):
        print(f'\n"{node.description}", Mellanox, {node.guid:#x}, LID {node.lid}')
        print(
            "  #      : IB# : Sta  : PhysSta : MTU : LWA : LSA : FEC mode : Retran : "
            "Neighbor Guid : N# : NLID : Neighbor Description"
        )
        for port in node.ports:
            cells = ["DOWN", "POLL", "N/A", "N/A", "N/A", "N/A", "N/A", "", "", "", ""]
            if peer := port.peer:
                cells = ["ACT", "LINK UP", 5, *lanes_and_lane_rate(port), "STD-RS", "NO-RTR"]
                cells += [f"{peer.node.guid:#x}", peer.label, peer.node.lid]
                cells += [f'"{peer.node.description}"']
            print("  " + " : ".join(map(str, [port.label, port.number, *cells])))


def print_net_dump_ext(nodes):
    """As ibdiagnet's `.net_dump_ext` is described."""
    print("# This database file was automatically generated by IBDIAG\n")
    print(
        "Ty : # : #IB : GUID : LID : Sta : PhysSta : LWA : LSA : Conn LID (#) : FEC mode : RTR : "
        "Raw BER : Effective BER : Symbol BER : Symbol Err : Effective Err : Node Desc"
    )
    for node in nodes:
        for port in (port for port in node.ports if port.peer):
            figures = ["2E-8", "1E-13", port.ber, port.symbol_errors, 0]
            cells = ["SW" if node.is_switch else "CA", port.label, port.number, f"{node.guid:#x}"]
            cells += [f"{node.lid} ({node.lid:#x})", "ACT", "LINK UP", *lanes_and_lane_rate(port)]
            cells += [f"{port.peer.node.lid} ({port.peer.number})", "STD-RS", "NO-RTR"]
            cells += [*(figures if port.module else ["N/A"] * 5), f'"{node.description}"']
            print(" : ".join(map(str, cells)))


def print_db_csv(nodes):
    """As ibdiagnet's `.db_csv` is described, with fewer columns."""

    def table(name, header, rows):
        lines = [",".join(map(str, row)) for row in rows]
        print(f"START_{name}", header, *lines, f"END_{name}\n", sep="\n")

    def key(port):
        return f"{port.node.guid:#018x}", port.number

    def codes(port):
        lanes, generation = port.rate.split("x")
        # A switch sets the bit of QDR too.
        speed = {"SDR": 1, "EDR": 512, "HDR": 1024, "NDR": 2048 + 4 * port.node.is_switch}
        return {"1": 1, "2": 16, "4": 2}[lanes], speed[generation], 4 if port.peer else 1

    ports = [port for node in nodes for port in node.ports]
    print("# This database file was automatically generated by IBDIAG\n")
    table(
        "NODES",
        "NodeDesc,NumPorts,NodeType,SystemImageGUID,NodeGUID",
        [
            (f'"{n.description}"', n.ports[-1].number, 1 + n.is_switch, *[f"{n.guid:#018x}"] * 2)
            for n in nodes
        ],
    )
    table(
        "PORTS",
        "NodeGuid,PortNum,LinkWidthActv,LinkSpeedActv,PortState",
        [(*key(port), *codes(port)) for port in ports],
    )
    table(
        "LINKS",
        "NodeGuid1,PortNum1,NodeGuid2,PortNum2",
        [(*key(p), *key(p.peer)) for p in ports if p.peer and key(p) < key(p.peer)],
    )
    table(
        "CABLE_INFO",
        "NodeGuid,PortNum,Vendor,PN,SN",
        [
            (*key(p), '"A, Inc."', f'"{p.module}"', f'"SN{p.node.lid}-{(p.number + 1) // 2}"')
            for p in ports
            if p.module
        ],
    )
    table(
        "PM_INFO",
        "NodeGUID,PortNumber,SymbolErrorCounter,LinkDownedCounter,"
        "SymbolErrorCounterExt,LinkDownedCounterExt",
        [
            (
                *key(p),
                min(p.symbol_errors, 65535),
                p.link_downs,
                hex(p.symbol_errors),
                hex(2**64 - 2),
            )
            for p in ports
        ],
    )


FORMS = {
    "net_dump": print_net_dump,
    "net_dump_ext": print_net_dump_ext,
    "db_csv": print_db_csv,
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
        ("--set", ("NODE", "PORT", "FIELD", "VALUE"), "module, symbol_errors, link_downs or ber"),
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
    for name, number, what, value in options.set:
        [port] = [port for port in nodes[name].ports if port.number == int(number)]
        setattr(port, what, type(getattr(port, what))(value))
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
