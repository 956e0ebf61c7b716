"""Gives fabc each kept input of each fuzz target, and names all that it does not survive.

usage: replay.py DESIGN FOLDER

FOLDER has a folder for each target of tools/fuzz/fuzz.py, and none of those may be empty.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "tools/fuzz"))
from fuzz import TARGETS

# The targets give a capture this name too, which tells whose neighbours it lists.
INPUT = "L1.txt"
CAPTURE = [f"verify design.fab {INPUT} --partial", f"import {INPUT} --partial"]
CALLS = {
    "spec": [f"emit ir {INPUT}"],
    "backends": [
        f"build {INPUT} -o out",
        *(
            f"emit {form} {INPUT}"
            for form in ("svg", "ibsim", "slurm", "ptm", "containerlab", "cvt")
        ),
        *(f"emit {form} {INPUT} -o {form}" for form in ("ibdm", "netbox")),
    ],
    "ibnetdiscover": CAPTURE,
    "iblinkinfo": CAPTURE,
    "lldp": CAPTURE,
    "sheet": CAPTURE,
    **dict.fromkeys(["net_dump", "net_dump_ext", "db_csv", "modules", "pdsh", "ptm"], CAPTURE),
    "workbook": CAPTURE,
    "report": [f"verify design.fab {Path(__file__).parent}/sheet/sound.csv --since {INPUT}"],
    "quote": [f"quote design.fab {INPUT}"],
    "stock": [f"emit bom design.fab --stock {INPUT}"],
    "lock": [f"check design.fab --locked --lock {INPUT}", f"diff {INPUT} design.fab"],
    "assets": [f"emit inventory design.fab --assets {INPUT}"],
    "prices": [f"emit cost design.fab --prices {INPUT}"],
}
# Success, an error in the input, and differences found.
SURVIVED = (0, 1, 3)


def fabc(call, folder, text=b""):
    command = ["fabc", *call.split()]
    return subprocess.run(command, cwd=folder, input=text, capture_output=True, check=False)


def faults(target, file, folder):
    shutil.copy(file, Path(folder, INPUT))
    runs = [fabc(call, folder) for call in CALLS[target]]
    if target == "spec":
        runs.append(fabc("fmt -", folder, file.read_bytes()))
        once = runs[-1].stdout
        again = fabc("fmt -", folder, once)
        if (again.returncode, again.stdout) != (0, once):
            yield "formatting again changes the text"
    for run in runs:
        if run.returncode not in SURVIVED:
            errors = run.stderr.decode(errors="replace")
            yield f"`{' '.join(run.args)}` ends with {run.returncode}:\n{errors}"


def main(design, kept):
    found = []
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(design, Path(folder, "design.fab"))
        for target in TARGETS:
            files = sorted(Path(kept, target).glob("*"))
            if not files:
                found.append(f"{target}: no inputs")
            for file in files:
                found += [f"{target}/{file.name}: {f}" for f in faults(target, file, folder)]
    return "\n".join(found) or 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
