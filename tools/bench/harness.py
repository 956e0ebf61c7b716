"""What a benchmark case works with: commands, measurements and the report."""

import shlex
import shutil
import statistics
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
ESTATE = EXAMPLES / "estate/estate.fab"

Command = Sequence[str | Path]


class BenchError(Exception):
    """A case cannot be measured: a command failed or gave the wrong output."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def check_status(command: Command, status: int, stderr: str, allowed: Sequence[int]) -> None:
    if status not in allowed:
        raise BenchError(f"{shlex.join(map(str, command))} ended with status {status}\n{stderr}")


@cache
def compile_program(source: Path, folder: Path) -> Path:
    compiler = shutil.which("x86_64-conda-linux-gnu-g++") or "g++"
    folder.mkdir(exist_ok=True)
    program = folder / source.stem
    options = ["-O2", "-std=c++20", "-static-libstdc++", "-static-libgcc"]
    subprocess.check_call([compiler, *options, source, "-o", program])
    return program


@dataclass(frozen=True)
class Bench:
    """Commands run in `folder`, which is empty at first and removed after the case."""

    build: Path
    folder: Path
    runs: int

    def fabc(self, *arguments: str | Path) -> Command:
        return [self.build / "bin/fabc", *arguments]

    def program(self, source: str) -> Path:
        """Compiles a C++ source of this folder."""
        return compile_program(HERE / source, self.build / "bench")

    def run(self, command: Command, output: str = "stdout") -> Path:
        """Runs `command` once, unmeasured, and returns the file that holds its output."""
        path = self.folder / output
        with path.open("wb") as file:
            result = subprocess.run(
                command, cwd=self.folder, stdout=file, stderr=subprocess.PIPE, text=True
            )
        check_status(command, result.returncode, result.stderr, [0])
        return path

    def same_output(self, first: Command, second: Command) -> int:
        """Requires the two commands to print the same bytes, and counts their lines."""
        paths = self.run(first, "first"), self.run(second, "second")
        comparison = subprocess.run(["cmp", *paths], capture_output=True, text=True)
        if comparison.returncode:
            raise BenchError(f"the outputs differ: {comparison.stdout}{comparison.stderr}")
        with paths[0].open("rb") as file:
            return sum(1 for _ in file)

    def measure(
        self,
        *commands: Command,
        statuses: Sequence[int] = (0,),
        prepare: Callable[[], None] = lambda: None,
    ) -> list[Cost]:
        """The median time and the highest peak memory of each command.

        The commands take turns, so that other load on the machine hits them alike. `prepare` runs
        before each, unmeasured.
        """

        def once(command: Command) -> Cost:
            prepare()
            return self._once(command, statuses)

        rounds = [[once(each) for each in commands] for _ in range(self.runs)]
        return [
            Cost(statistics.median(c.seconds for c in costs), max(c.peak_bytes for c in costs))
            for costs in zip(*rounds, strict=True)
        ]

    def _once(self, command: Command, statuses: Sequence[int]) -> Cost:
        wrapped = [self.program("measure.cpp"), *command]
        result = subprocess.run(
            wrapped, cwd=self.folder, capture_output=True, text=True, check=True
        )
        status, seconds, peak_bytes = result.stdout.split()
        check_status(command, int(status), result.stderr, statuses)
        return Cost(float(seconds), int(peak_bytes))


def report(
    what: str, value: float, unit: str, at_most: float | None = None, at_least: float | None = None
) -> None:
    """Prints a figure and, if it has a target, whether that is met."""
    verdict = ""
    if at_most is not None:
        verdict = f"at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"  {what:<36}{value:>12,.2f} {unit:<14}{verdict}".rstrip(), flush=True)


def report_cost(what: str, cost: Cost) -> None:
    report(f"{what}: time", cost.seconds * 1000, "ms")
    report(f"{what}: peak memory", cost.peak_bytes / 1e6, "MB")
