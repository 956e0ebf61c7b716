"""Checks or formats the project's sources, each with the tools of its language."""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from tidy import ROOT, tidy

LANGUAGES = {
    ".cpp": "c++",
    ".h": "c++",
    ".py": "python",
    ".sh": "shell",
    ".bash": "shell",
    ".js": "javascript",
    ".cjs": "javascript",
    ".mjs": "javascript",
}
TSC_OPTIONS = "--noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022".split()


def language_of(file: Path) -> str | None:
    if file.suffix:
        return LANGUAGES.get(file.suffix)
    shebang = re.match(rb"#!.*\b(?:(python3)|bash|sh)\b", file.read_bytes())
    if not shebang:
        return None
    return "python" if shebang[1] else "shell"


def find_sources(paths: list[Path]) -> dict[str | None, list[Path]]:
    """The files at or under `paths` that git does not ignore, by language."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    listing = subprocess.check_output([*command, *map(str, paths)], cwd=ROOT, text=True)
    sources = defaultdict(list)
    for name in sorted(set(listing.split("\0"))):
        if (ROOT / name).is_file():
            sources[language_of(ROOT / name)].append(ROOT / name)
    return sources


def run(command: Sequence[str], files: Sequence[Path]) -> bool:
    names = [str(file.relative_to(ROOT)) for file in files]
    return not names or subprocess.call([*command, *names], cwd=ROOT) == 0


def programs(files: Iterable[Path]) -> list[Path]:
    """The folders that hold `files`, tests aside: each is type-checked as a whole."""
    folders = {file.parent for file in files if not file.is_relative_to(ROOT / "test")}
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


def install_packages(folder: Path) -> bool:
    """Installs what the folder's npm lock file pins, unless that is done: it has the types."""
    lock, installed = folder / "package-lock.json", folder / "node_modules/.package-lock.json"
    if not lock.exists() or (
        installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime
    ):
        return True
    return subprocess.call(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=folder) == 0


def check_javascript_types(folder: Path) -> bool:
    if not install_packages(folder):
        return False
    if (folder / "jsconfig.json").exists():
        return run(["tsc", "--noEmit", "--project"], [folder / "jsconfig.json"])
    declarations = sorted(folder.glob("*.d.ts"))
    return run(["tsc", *TSC_OPTIONS], find_sources([folder])["javascript"] + declarations)


def format_sources(sources: dict[str | None, list[Path]]) -> dict[str, bool]:
    return {
        "clang-format": run(["clang-format", "-i"], sources["c++"]),
        "ruff": run(["ruff", "check", "--quiet", "--select=I", "--fix"], sources["python"]),
        "ruff format": run(["ruff", "format", "--quiet"], sources["python"]),
    }


def lint_sources(sources: dict[str | None, list[Path]], build: Path) -> dict[str, bool]:
    python, javascript = sources["python"], sources["javascript"]
    eslint = ["eslint", "--max-warnings=0", "--config=tools/scripts/eslint.config.mjs"]
    results = {
        "clang-format": run(["clang-format", "--dry-run", "--Werror"], sources["c++"]),
        "ruff format": run(["ruff", "format", "--quiet", "--diff"], python),
        "ruff": run(["ruff", "check", "--quiet"], python),
        "shellcheck": run(["shellcheck", "--external-sources"], sources["shell"]),
        "eslint": run(eslint, javascript),
    }
    for folder in programs(python):
        results[f"mypy in {folder.name}"] = run(["mypy", "--no-error-summary"], [folder])
    for folder in programs(javascript):
        results[f"tsc in {folder.name}"] = check_javascript_types(folder)
    results["clang-tidy"] = tidy(build, sources["c++"])
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--build", type=Path, help="lint, with this build folder's flags")
    action.add_argument("--format", action="store_true", help="rewrite the files")
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders; default: all")
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists():
            parser.error(f"no such file: {path}")

    sources = find_sources([path.resolve() for path in options.paths])
    results = format_sources(sources) if options.format else lint_sources(sources, options.build)
    if failed := [tool for tool, passed in results.items() if not passed]:
        print(f"failed: {', '.join(failed)}", file=sys.stderr)
        return 1
    count = sum(len(files) for language, files in sources.items() if language)
    print(f"{count} files {'formatted' if options.format else 'are clean'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
