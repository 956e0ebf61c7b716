"""Every document lists names in natural order, or else in the order of the spec.

The spec has them in neither natural nor alphabetical order.
"""

import re
import sys
from pathlib import Path

from documents import all_calls, run, words, write_inputs

NATURAL = ["2", "007", "10", "49/1", "49/2", "50"]
WRITTEN = ["2", "50", "49/2", "10", "49/1", "007"]
# A name is one of these letters, `q`, and a number.
KINDS = {"S": "hosts", "R": "racks", "N": "cards", "J": "ports", "M": "parts"}
PARTS = """
part adapter CARD < pcie 4; cages P1 form QSFP56 < infiniband 200G; ethernet 200G > >
part host HOST < slots [1..8] pcie 4; height 1U >
part switch SW < cages %s, X[1..16] form QSFP56 < infiniband 200G; ethernet 200G >; height 1U >
part cable DAC < type DAC; head QSFP56; rates 50G; length 30m >
part rack CABINET < units 48U >
role rack = CABINET; role server = HOST; role nic = CARD; role leaf = SW; role spine = SW
floor tray 3m
"""
REST = """
network e ethernet 200G < leaf L1.X16 -> spine P1.X1 via DAC length 1m >
rack CORE at 9m, 0m; set leaf L1 in CORE u 2; set server H in CORE u 3
"""


def spec(written, natural):
    text = PARTS % ", ".join(f'"Jq{number}"' for number in natural)
    for place, number in enumerate(written):
        text += f"""
            part host "Mq{number}" like HOST < vendor V >
            rack "Rq{number}" at {place}m, 0m
            network n infiniband 200G < server "Sq{number}" nic N1 -> leaf L1."Jq{number}" via DAC >
            network n infiniband 200G < server H nic "Nq{number}" -> leaf L1.X[1..16] via DAC >
            set server "Sq{number}" part "Mq{number}" in "Rq{number}" u 1
            set server H nic "Nq{number}" guid "0x{place + 1}"
        """
    return text + REST


def dump():
    """A host with cards that have GUIDs, as `ibnetdiscover -p` lists them."""
    lines = []
    for port, number in enumerate(WRITTEN, 1):
        ends = [f"SW 1 {port} 0x100", f"CA {port + 1} 1 0x{port}"]
        names = ["L1", f"H Nq{number.replace('/', '_')}"]
        for a, b in [(0, 1), (1, 0)]:
            lines.append(f"{ends[a]} 4x NDR - {ends[b]} ( '{names[a]}' - '{names[b]}' )\n")
    return "".join(lines)


def faults(call, separator):
    written, natural = ([n.replace("/", separator) for n in order] for order in (WRITTEN, NATURAL))
    write_inputs(spec(written, natural))
    done, files = run(call)
    if b"[export-name]" in done.stderr and separator == "/":
        yield from faults(call, "-")
        return
    assert done.returncode in (0, 3), (call, done.stderr.decode())
    for file in files:
        # `import` folds the two names of 49 into a loop.
        text = re.sub(r"(\wq49\W)<I>", r"\g<1>1 \g<1>2", words([file]))
        for letter, kind in KINDS.items():
            found = re.findall(rf"{letter}q({'|'.join(natural)})\b", text)
            order = list(dict.fromkeys(found))
            if order not in ([n for n in each if n in order] for each in (written, natural)):
                yield f"{kind} are in the order {order}"


def main():
    write_inputs(spec(WRITTEN, NATURAL))
    Path("cardless.fab").write_text(PARTS % "J1" + "server H")
    Path("dump.txt").write_text(dump())
    calls = [*all_calls("n", "Rq2", "L1"), ["import", "dump.txt"]]
    calls += [["diff", "cardless.fab", "spec.fab", "--format", form] for form in ("text", "json")]
    return "\n".join(f"{' '.join(c)}: {fault}" for c in calls for fault in faults(c, "/")) or 0


if __name__ == "__main__":
    sys.exit(main())
