"""Finds the licence of a library through the package that installed it.

usage: licences.py TOOLCHAIN

conda leaves licences in its download cache, which may be emptied. Run as a program, this
copies them into the toolchain.
"""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

KEPT = "var/licences"


@cache
def conda_packages(toolchain: Path) -> list[dict[str, Any]]:
    return [json.loads(file.read_text()) for file in toolchain.glob("conda-meta/*.json")]


def keep_conda_licences(toolchain: Path) -> None:
    (toolchain / KEPT).mkdir(parents=True, exist_ok=True)
    for package in conda_packages(toolchain):
        texts = Path(package["extracted_package_dir"], "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, toolchain / KEPT / package["name"], dirs_exist_ok=True)


def copy_from_conda(library: Path, toolchain: Path, folder: Path) -> None:
    path = str(library.relative_to(toolchain))
    name = next(each["name"] for each in conda_packages(toolchain) if path in each["files"])
    shutil.copytree(toolchain / KEPT / name, folder / name, dirs_exist_ok=True)


def copy_from_debian(library: Path, folder: Path) -> None:
    # dpkg knows some files of /usr/lib as those of /lib.
    pattern = "*" + str(library).removeprefix("/usr")
    name = subprocess.check_output(["dpkg-query", "--search", pattern], text=True).split(":")[0]
    notice = Path("/usr/share/doc", name, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text())
    (folder / name).mkdir(parents=True, exist_ok=True)
    for file in filter(Path.is_file, {notice, *map(Path, cited)}):
        shutil.copyfile(file, folder / name / file.name)


def copy_licences(library: Path, folder: Path) -> None:
    """Copies them to a subfolder that is named after the library's package."""
    toolchain = next((each for each in library.parents if (each / "conda-meta").is_dir()), None)
    if toolchain:
        copy_from_conda(library, toolchain, folder)
    else:
        copy_from_debian(library, folder)


if __name__ == "__main__":
    keep_conda_licences(Path(sys.argv[1]))
