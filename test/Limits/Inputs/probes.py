"""For each limit, an input of any given size."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

import openpyxl

# An input that is within its limit, but too large for the test's cap on memory.
TOO_LARGE_TO_RUN = (2, "out of memory|Cannot allocate memory")


@dataclass
class Probe:
    row: str  # how its row in docs/limits.md starts
    make: Callable  # from a size to the text of spec.fab, or to files: texts, bytes or lengths
    refusal: str  # printed only past the limit
    command: str | Callable = "check spec.fab"  # {} is the size
    status: int = 1  # past the limit
    at_limit: tuple = (0, "")  # the status, and a pattern for the output
    lowered_to: int = 0  # by the command, from the documented limit
    is_costly: bool = False  # too slow without optimization


PROBES = []
LINK = "leaf L1 -> spine P1\n"
CAGE = "cages J1 form RJ45 < ethernet 1G >"
HEADER = "a_device,a_port,b_device,b_port\n"


def probe(*arguments, **options):
    PROBES.append(Probe(*arguments, **options))


def listed(count, item="{}"):
    return ", ".join(item.format(number) for number in range(1, count + 1))


# Size. The defaults are too large to run at, so an error in a later step shows that a spec has
# been measured and accepted; a flag brings each limit within reach of a whole run.

OVER = "{past} %s; the limit is {limit}"
probe(
    "links",
    lambda n: f"leaf L1 -> spine P1 count {n}",
    OVER % "links",
    at_limit=TOO_LARGE_TO_RUN,
)
probe(
    "links",
    lambda n: f"leaf L1 -> spine P1 count {n}",
    OVER % "links",
    "check spec.fab --max-links 1000",
    lowered_to=1000,
    at_limit=(0, "1,000 links"),
)
probe(
    "devices and",
    lambda n: f"leaf L[1..{n}]",
    OVER % "devices and adapters",
    at_limit=TOO_LARGE_TO_RUN,
    is_costly=True,
)
probe(
    "devices and",
    lambda n: f"server S1 nic N[2..{n}]",
    OVER % "devices and adapters",
    "check spec.fab --max-devices 1000",
    lowered_to=1000,
)
# The statement is a step, and so is each value.
probe("elaboration", lambda n: f"for I in 2..{n} < >", OVER % "elaboration steps")
probe(
    "elaboration",
    lambda n: f"for I in 2..{n} < >",
    OVER % "elaboration steps",
    "check spec.fab --max-steps 1000",
    lowered_to=1000,
)
for flag in ["--max-links", "--max-devices"]:
    probe("`--max-links`", lambda n: LINK, "takes a whole", f"check spec.fab {flag} {{}}", 2)
probe(
    "cages of all",
    lambda n: (
        f"part switch WIDE < cages J[1..4000] form RJ45 < ethernet 1G > >\n"
        f"part switch ONE < {CAGE} >\nrole leaf = WIDE; role spine = ONE\n"
        f"leaf L[1..{n // 4000}]\nspine P[1..{n % 4000}]"
    ),
    "{past} cages; the limit is {limit}",
    at_limit=TOO_LARGE_TO_RUN,
    is_costly=True,
)
for call in [
    "check big",
    "fmt big",
    "emit ast big",
    "import big",
    "verify spec.fab big",
    "diff big spec.fab",
    "check spec.fab --lock big",
    "check spec.fab --assets big",
    "emit cost spec.fab --prices big",
]:
    probe(
        "bytes of any",
        lambda n: {"spec.fab": LINK, "big": n},
        "`big`: it is larger than 2 GiB",
        call,
        status=2,
        at_limit=TOO_LARGE_TO_RUN,
    )

# The language.

probe(
    "tokens",
    lambda n: "assert " + "- " * (n % 2) + "f(" + "1," * (n // 2 - 3) + "-1)",
    "more than {limit} words and signs",
    "emit ast spec.fab -o /dev/null",
    is_costly=True,
)
DEEP = "nested more than {limit} deep"
probe("nesting of brackets", lambda n: "let x = " + "(" * n + "1" + ")" * n, DEEP)
probe("nesting of brackets", lambda n: "let x = 1" + "+1" * (n - 1), DEEP)
probe("nesting of brackets", lambda n: "leaf L" + "-[1..1]" * n, "ranges nest {past} deep")
probe(
    "templates that make each other",
    lambda n: (
        "".join(f"template t{i}() < make t{i + 1}() >\n" for i in range(1, n))
        + f"template t{n}() < {LINK} >\nmake t1()"
    ),
    "more than {limit} deep",
)


def made_bytes(size):
    """A template of 10,000 bytes, made many times, and one for the rest."""

    def template(name, length):
        head = f"template {name}() < #"
        return head + "x" * (length - len(head) - 2) + "\n>\n"

    return (
        template("a", 10_000)
        + template("b", 10_000 + size % 10_000)
        + "make a()\n" * (size // 10_000 - 1)
        + "make b()\n"
    )


probe("bytes of templates", made_bytes, OVER % "bytes")
probe("nesting of blocks", lambda n: "if true <\n" * n + LINK + ">\n" * n, DEEP)
probe(
    "nesting of blocks",
    lambda n: {
        "spec.fab": 'import "1.fab"',
        **{f"{i}.fab": f'import "{i + 1}.fab"' for i in range(1, n)},
        f"{n}.fab": LINK,
    },
    "imports nest {past} deep",
)
probe("bytes of a name or", lambda n: "leaf " + "L" * n, "{past} bytes")
probe("bytes of a name or", lambda n: f'let x = "{"é" * 100}<1:0{n - 200}>"', "{past} bytes")
AT_MOST = "at most {limit}, but is {past}"
probe("a value or step", lambda n: f"for I in {n}..{n} < {LINK} >", AT_MOST)
probe("a value or step", lambda n: f"for I in -{n}..-{n} < {LINK} >", "must be at least")
probe("a value or step", lambda n: f"leaf L[1..2 by {n}]", AT_MOST)
probe("a value or step", lambda n: f"network n ethernet 1G planes {n} < {LINK} >", AT_MOST)
probe(
    "values of a range that",
    lambda n: f"for I in {n}, 1..{n - 1} < if false < {LINK} > >",
    "{past} values out of order",
    is_costly=True,
)
probe("values of a range in", lambda n: f"role leaf < pool up = [1..{n}] >", "than {limit}")
probe("values of a range in", lambda n: f"part switch X < {CAGE}; model M[1..{n}] >", "{limit}")
for clause, unit in [("length", "m"), ("speed", "G")]:
    probe(
        "a quantity",
        lambda n, clause=clause, unit=unit: f"leaf L1 -> spine P1 {clause} {n}{unit}",
        "past the limit",
    )
NUMBER = "number {past}; the limit is {limit}"
probe("roles", lambda n: "".join(f"role r{i}\n" for i in range(n - 7)), NUMBER)
probe("roles", lambda n: f"for I in 1..{n} < network n<I> ethernet 1G < > >", NUMBER)
probe("roles", lambda n: f"for I in 1..{n} < phase p<I> >", NUMBER)
probe(
    "pools of",
    lambda n: "role leaf <\n" + "".join(f"pool p{i} = J{i}\n" for i in range(n)) + ">",
    NUMBER,
)
probe(
    "declared parts",
    lambda n: f"for I in 1..{n} < part accessory A<I> < figures nominal > >",
    NUMBER,
    is_costly=True,
)
probe("declared parts", lambda n: f"for I in 1..{n} < assert I != 0 >", NUMBER)
probe("the count of a", lambda n: f"{LINK}spare leaf {n}", AT_MOST)
probe(
    "trunks that",
    lambda n: (
        "import generic; role panel = PANEL-64xMPO\n"
        f"panel A[1..{n}] -> panel B<A> via TRUNK-8xMPO length 5m\n"
        f"leaf L1 -> spine P1 through {listed(n, 'A{}')}"
    ),
    "{past} trunks, but the limit is {limit}",
)
probe(
    "errors shown",
    lambda n: "".join(f"leaf L{i} -> leaf L{i}\n" for i in range(n)),
    "not shown",
    at_limit=(1, r"spec.fab:50:\d+: error"),
)

# Parts and the floor.

WHOLE = "a whole number from 1 to {limit}, but found"
FIBRE = "head MPO-12 polish APC gender male; polarity B"
for row, text, refusal in [
    ("cages or", "part switch X < cages J[2..%d] form RJ45 < ethernet 1G >; CAGE >", "at most"),
    ("cages or", "part host X < CAGE; gpus %d >", WHOLE),
    ("cages or", "part panel X < positions %d; connector LC; keying A >", WHOLE),
    ("cages or", f"part cable X < type trunk; positions %d; {FIBRE}; length 1m grade OS2 >", WHOLE),
    ("slots", "part host X < slots [1..%d] >", "at most {limit} slots"),
    ("lanes", "part switch X < cages J1 form F lanes %d < ethernet 1600G > >", WHOLE),
    ("`accessory", "part accessory A < >; part switch X < CAGE; accessory A count %d >", WHOLE),
    ("`accessory", "part accessory A < >; part switch X < CAGE; sold %d per A >", WHOLE),
    ("values of a line", "part accessory X < note N[1..%d] >", "at most {limit} values"),
    ("inlets", "part switch X < CAGE; inlets %d >", WHOLE),
    ("outlets", "part rack X < units 48U; outlets %d >", WHOLE),
    ("outlets", "rack R outlets %d", AT_MOST),
    ("rack units", "part rack X < units %dU >", "up to {limit}U"),
    ("rack units", "rack R; leaf L; set leaf L in R u %d", AT_MOST),
    ("rack units", "rack R blank %d", AT_MOST),
    ("metres", "rack R at %dm, 0m", "reaches at most"),
    ("metres", "rack R at 0m, (-%dm)", "reaches at most"),
    (
        "parts that",
        "part accessory A0 < >\nfor I in 1..%d < part accessory A<I> like A<I-1> < > >",
        "more than {limit} parts",
    ),
]:
    probe(row, lambda n, text=text: text.replace("CAGE", CAGE) % n, refusal)
probe(
    "slots",
    lambda n: (
        f"part host X < cages J[1..{n}] form RJ45 < ethernet 1G >\n"
        f"adapter N[1..{n}] cages J[1..{n}] >"
    ),
    "at most {limit} built-in adapters",
)
probe(
    "slots",
    lambda n: f"part cable X < type twisted-pair; rates 1G; lengths {listed(n, '{}m')} >",
    "at most {limit} lengths",
)
probe(
    "speeds",
    lambda n: f"part switch X < cages J1 form SFP < ethernet {listed(n, '{}G')} > >",
    "at most {limit} speeds",
)
probe(
    "bays of",
    lambda n: f"part switch X < bays A[1..32] form F; bays B[33..{n}] form F >",
    "at most {limit} bays",
)
probe(
    "cages of a line card",
    lambda n: f"part linecard X < form F; cages J[1..{n}] form RJ45 < ethernet 1G > >",
    "at most {limit} cages",
)
probe(
    "groups that",
    lambda n: f"part switch X <\n{CAGE}\n" + "groups J1 ports 1\n" * n + ">",
    "more than {limit} groups",
)
probe(
    "connectors at",
    lambda n: (
        "part cable X < type fibre; head LC polish UPC; length 1m grade OS2\n"
        f"map 1 fibres 1, 2 to {n} as 2, 1 >"
    ),
    "to {limit}",
)
probe("lines of", lambda n: "part accessory X <\n" + "note N\n" * n + ">", "at most {limit} times")


def parts_of(words):
    """A part has 4,000 words, but for the last: 9 and the values of `model`."""
    part = "part switch %s < " + CAGE + "; model M[10..%d] >"
    first = f"for I in 2..{words // 4000} < {part % ('A<I>', 4000)} >\n"
    return first + part % ("B", 4000 + words % 4000)


probe("words and", parts_of, "more than {limit} values", is_costly=True)
for statement in ["floor cross (I * 1mm)", "aisle hot at 2m"]:
    probe(
        "aisles",
        lambda n, statement=statement: f"rack R at 0m, 0m\nfor I in 1..{n} < {statement} >",
        "at most {limit} aisles",
        is_costly=True,
    )
probe("halls", lambda n: f"hall H[1..{n}] < floor tray 3m >", "at most {limit} halls")


def pathways(count, start):
    return (
        f"hall H[0..{count}] < floor tray 3m cross 0m >\n"
        f"for I in 1..{count} < pathway H<{start}> at 0m, 0m to H<I> at 0m, 0m length 1m >"
    )


probe("pathways", lambda n: pathways(n, "I - 1"), "at most {limit} pathways")
probe("ends of pathways", lambda n: pathways(n, "0"), "of which {limit} end")
probe(
    "junctions",
    # 1,000,001 is 101 x 9,901.
    lambda n: (
        "floor tray 3m width 1m depth 1m\n"
        f"rack R[1..{100 + n % 2}] at 0m, (R * 2m)\n"
        f"for I in 1..{n // (100 + n % 2)} < floor cross (I * 1mm) >"
    ),
    "for at most {limit}",
    is_costly=True,
)
probe(
    "millimetres of a cable",
    lambda n: f"import generic\npart cable X like CAT6A < diameter {n}mm >",
    "{limit}mm",
)

# Other inputs.

probe(
    "rows above",
    lambda n: {"in.csv": "title\n" * n + HEADER + "A,1,B,1\n"},
    "[unknown-format]",
    "import in.csv",
)


def padded_workbook(size):
    """A workbook of one link, which a file of blanks makes unpack to that size."""
    book = openpyxl.Workbook()
    book.active.append(HEADER.strip().split(","))
    book.active.append(["A", 1, "B", 1])
    packed = io.BytesIO()
    book.save(packed)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        rest = size - sum(entry.file_size for entry in archive.infolist())
        with archive.open("blanks", "w") as blanks:
            for start in range(0, rest, 1 << 20):
                blanks.write(b" " * min(1 << 20, rest - start))
    return {"in.xlsx": packed.getvalue()}


probe("bytes that a workbook", padded_workbook, "more than {limit} bytes", "import in.xlsx")
probe(
    "nesting of JSON",
    lambda n: {
        "spec.fab": LINK,
        "L1.json": '{"lldp": {"interface": []}, "x": ' + "[" * (n - 1) + "]" * (n - 1) + "}",
    },
    DEEP,
    "verify spec.fab L1.json",
    at_limit=(3, "1 missing"),
)
probe(
    "bytes of a name that",
    lambda n: {"in.csv": f"{HEADER}A,1,B,1\n{'C' * n},1,B,2\n"},
    "a name of more than {limit} bytes",
    "import in.csv",
    status=0,
    at_limit=(0, "C{1000}"),
)
probe(
    "bytes of a value",
    lambda n: {"spec.fab": LINK, "in.csv": f"device,serial\nL1,{'x' * n}\n"},
    "{past} bytes",
    "check spec.fab --assets in.csv",
)
ORDER = f"part switch X < {CAGE} >; role leaf = X; leaf L1"
COST = "emit cost spec.fab --prices in.csv"
DATED = COST + " --go-live 2040-01-01 --install-days {}"


def priced(price, lead_time=""):
    return {"spec.fab": ORDER, "in.csv": f"part,price,lead time\nX,{price},{lead_time}\n"}


probe("digits of", lambda n: priced("9" * n), "[bad-price]", COST, at_limit=(0, "999,999,999,999"))
probe("decimals of", lambda n: priced("1." + "1" * n), "[bad-price]", COST)
probe(
    "pieces in a row",
    lambda n: {"spec.fab": ORDER, "in.csv": f"part,quantity\nX,{n}\n"},
    "[bad-quantity]",
    "emit bom spec.fab --stock in.csv",
)
probe("days of", lambda n: priced(1, f"{n} days"), "[bad-lead-time]", COST)
probe("days of", lambda n: priced(1), "--install-days takes", DATED, 2)
for row, option in [
    ("`--minutes", "--minutes-per-cable {}"),
    ("`--hourly", "--hourly-rate {}"),
    ("per cent", "--uplift night={}%"),
]:
    probe(row, lambda n: LINK, option.split()[0], f"emit labour spec.fab {option} -o out", 2)
probe(
    "uplifts",
    lambda n: LINK,
    "at most {limit} uplifts",
    lambda n: "emit labour spec.fab" + "".join(f" --uplift u{i}=1%" for i in range(n)),
    status=2,
)
probe(
    "designs of",
    lambda n: "param p = 1\n" + LINK,
    "at most {limit} designs",
    lambda n: "compare spec.fab --vary p=" + ",".join(map(str, range(n))),
    status=2,
)
# No switch is that large, but only a figure within the limit gets as far as being told so.
for row, options in [("`size --hosts", "--hosts {}"), ("`size --rails", "--hosts 1 --rails {}")]:
    call = f"size --switch MQM9700-NS2F {options}"
    probe(row, lambda n: "", "takes a whole number", call, 2, at_limit=(2, "at most|rails"))

# Documents.


def parallel(links):
    return f"leaf L1 -> spine P1 count {links}"


probe(
    "links for which",
    parallel,
    "no handover.xlsx: past {limit} links",
    "build spec.fab -o out",
    status=0,
    is_costly=True,
)
for make in [parallel, lambda n: f"leaf L[1..{n}]"]:
    probe("links, and", make, "Past {limit}, the", "emit html spec.fab", 0, is_costly=True)
probe(
    "groups of",
    lambda n: f"leaf L[1..{n}]\nleaf L[1..{n - 1}] -> leaf L<L+1>",
    "{past} groups of devices are too many",
    "emit svg spec.fab",
    status=0,
)
probe(
    "devices of a mesh",
    lambda n: f"leaf L[1..{n}] -> leaf L<L%{n}+1>",
    "Past {limit}, a mesh is not drawn",
    "emit svg spec.fab",
    status=0,
    at_limit=(0, "Ring of 10,000"),
)
probe(
    "planes that",
    lambda n: f"server S1 -> leaf L[1..{n}]\nleaf L[1..{n}] -> spine P<L>",
    "{past} planes, drawn together",
    "emit svg spec.fab",
    status=0,
    at_limit=(0, ">Plane 16<"),
)
probe(
    "labels in",
    lambda n: parallel((n + 1) // 2),
    "a PDF holds at most {limit}",
    "emit labels-pdf spec.fab -o out.pdf",
    is_costly=True,
)
probe(
    "bytes of a label's",
    lambda n: f'leaf L1 -> spine P1 label "{"x" * n}"',
    "{past} bytes for its QR code, which holds at most {limit}",
    "emit labels-zpl spec.fab --fields qr --sheet label=50x50",
)
probe(
    "racks in one run",
    lambda n: f"rack R[1..{n}]; leaf L[1..{n}]; set leaf L[1..{n}] in R<L> u 1",
    "rack sheets are made for at most {limit}",
    "emit rack-sheets spec.fab -o out.pdf",
    is_costly=True,
)
probe(
    "plugs in one run",
    lambda n: parallel((n + 1) // 2) + "\nrack R1",
    "rack sheets are made for at most {limit}",
    "emit rack-sheets spec.fab -o out.pdf",
    is_costly=True,
)
probe(
    "an InfiniBand",
    lambda n: f"server S[1..{n}] nic N1 -> leaf L",
    "port number from 1 to {limit}",
    "emit ibsim spec.fab",
)
probe(
    "characters of",
    lambda n: f'leaf "{"é" * n}" -> spine P1 label C1',
    "[export-name]",
    "emit netbox spec.fab -o out",
)
probe(
    "stages of a plan",
    lambda n: {
        name: f"server S[1..{n}] -> leaf L{leaf}; leaf L[1..2].9999 -> spine P1"
        for leaf, name in [(1, "old.fab"), (2, "new.fab")]
    },
    "more stages than the limit of {limit}",
    "plan old.fab new.fab --drain 1",
    at_limit=(0, "1,000 stages"),
)
