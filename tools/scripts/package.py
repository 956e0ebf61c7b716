"""Installs or packages a build, with the shared libraries that it needs."""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from licences import copy_licences

GLIBC = re.compile(r"lib(c|m|dl|rt|pthread)\.so")


def shared_libraries(program: Path) -> dict[str, Path]:
    """All that the program loads, by the name that it asks for; glibc aside."""
    listing = subprocess.check_output(["ldd", program], text=True)
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", listing, re.MULTILINE)
    return {name: Path(path).resolve() for name, path in found if not GLIBC.match(name)}


def install(build: Path, prefix: Path) -> None:
    facts = json.loads((build / "package.json").read_text())
    for options in (["--strip"], ["--component", "bundled"]):
        subprocess.run(
            [facts["cmake"], "--install", build, "--prefix", prefix, *options],
            env={**os.environ, "DESTDIR": ""},
            stdout=subprocess.DEVNULL,
            check=True,
        )
    libraries = shared_libraries(build / "bin/fabc")
    folder = prefix / "lib/fabc"
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in libraries.items():
        # To write into a library would crash a fabc that is running.
        (folder / name).unlink(missing_ok=True)
        shutil.copyfile(path, folder / name)
    for path in [*libraries.values(), *map(Path, facts["compiled_in"])]:
        copy_licences(path.resolve(), prefix / "share/doc/fabc/licences")


def oldest_glibc(prefix: Path) -> str:
    """The latest version of a glibc symbol that the installed files ask for."""
    files = [prefix / "bin/fabc", *(prefix / "lib/fabc").iterdir()]
    versions = (re.findall(rb"GLIBC_2\.(\d+)", file.read_bytes()) for file in files)
    return f"2.{max(int(minor) for found in versions for minor in found)}"


def write_tarball(prefix: Path, name: str, folder: Path) -> Path:
    def owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = "root"
        return member

    path = folder / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(prefix, name, filter=owned_by_root)
    return path


def write_deb(root: Path, version: str, folder: Path) -> Path:
    """Turns `root`, which has the files under usr/, into a Debian package."""
    # Debian's zsh looks for a package's completions elsewhere.
    (root / "usr/share/zsh/site-functions").rename(root / "usr/share/zsh/vendor-completions")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    size = sum(file.stat().st_size for file in root.rglob("*") if file.is_file())
    fields = {
        "Package": "fabc",
        "Version": version,
        "Architecture": architecture,
        "Maintainer": "The fabc project",
        "Installed-Size": size // 1024,
        "Depends": f"libc6 (>= {oldest_glibc(root / 'usr')})",
        "Suggests": "git, graphviz",
        "Section": "net",
        "Priority": "optional",
        "Description": "compiler for network fabric specifications\n"
        " It checks a spec, and writes the documents to order, install and verify it.",
    }
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in fields.items()))
    path = folder / f"fabc_{version}_{architecture}.deb"
    command = ["dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", str(root), str(path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return path


def package(build: Path, folder: Path) -> None:
    version = json.loads((build / "package.json").read_text())["version"]
    folder.mkdir(parents=True, exist_ok=True)
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / "root"
        install(build, root / "usr")
        print(write_tarball(root / "usr", f"fabc-{version}-linux-{platform.machine()}", folder))
        print(write_deb(root, version, folder))


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/dev", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("install").add_argument("--prefix", type=Path, required=True)
    commands.add_parser("package").add_argument("-o", "--output", type=Path)
    options = parser.parse_args()
    try:
        if options.command == "install":
            prefix = options.prefix.expanduser().resolve()
            install(options.build, prefix)
            print(prefix / "bin/fabc")
        else:
            package(options.build, options.output or options.build / "packages")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"tools/dev: {error}")


if __name__ == "__main__":
    main()
