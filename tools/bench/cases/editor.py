"""The language server: from an edit of the hall, and of the estate, to its diagnostics."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any

from harness import ESTATE, EXAMPLES, Bench, BenchError, report

Message = dict[str, Any]


def exchange(pipes: tuple[IO[bytes], IO[bytes]], message: Message) -> Message:
    """Sends a message, and returns the next one from the server."""
    to_server, from_server = pipes
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    to_server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    to_server.flush()
    header = from_server.readline()
    if not header:
        raise BenchError("the server has stopped")
    from_server.readline()
    answer: Message = json.loads(from_server.read(int(header.split(b":")[1])))
    return answer


def measure(bench: Bench, spec: Path, lengths: tuple[int, int, int], target: float) -> None:
    """`lengths` are one that the spec has, a sound one, and one that no cable is sold in."""
    original = spec.read_text()
    uri = (bench.folder / spec.name).as_uri()
    old, sound, faulty = (f"length {metres}m" for metres in lengths)
    edits = {
        f"{spec.stem}: a sound edit": (original.replace(old, sound), False),
        f"{spec.stem}: an edit with a fault": (original.replace(old, faulty), True),
    }
    times: dict[str, list[float]] = {name: [] for name in edits}
    with subprocess.Popen(
        bench.fabc("lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        assert server.stdin and server.stdout
        pipes = server.stdin, server.stdout
        exchange(pipes, {"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        item = {"uri": uri, "languageId": "fab", "version": 0, "text": original}
        exchange(pipes, {"method": "textDocument/didOpen", "params": {"textDocument": item}})
        for version, name in enumerate([*edits] * bench.runs, start=1):
            text, is_faulty = edits[name]
            change = {
                "textDocument": {"uri": uri, "version": version},
                "contentChanges": [{"text": text}],
            }
            start = time.perf_counter()
            answer = exchange(pipes, {"method": "textDocument/didChange", "params": change})
            times[name].append(time.perf_counter() - start)
            result = answer["params"]
            if result["version"] != version or bool(result["diagnostics"]) != is_faulty:
                raise BenchError(f"{name} gives {result}")
    for name, seconds in times.items():
        report(name, statistics.median(seconds) * 1000, "ms", at_most=target)


def run(bench: Bench) -> None:
    # The faults are found last, once ports are allocated and media are fitted.
    measure(bench, EXAMPLES / "hall.fab", (30, 20, 51), target=50)
    measure(bench, ESTATE, (300, 250, 30000), target=150)
