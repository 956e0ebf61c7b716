"""The language server: from an edit of the hall to its diagnostics."""

import json
import statistics
import subprocess
import time
from typing import IO, Any

from harness import EXAMPLES, Bench, BenchError, report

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


def run(bench: Bench) -> None:
    hall = (EXAMPLES / "hall.fab").read_text()
    uri = (bench.folder / "hall.fab").as_uri()
    # No cable is sold for 51 m, so that edit is wrong only once ports are allocated.
    edits = {
        "a sound edit": (hall.replace("length 30m", "length 20m"), False),
        "an edit with a fault": (hall.replace("length 30m", "length 51m"), True),
    }
    times: dict[str, list[float]] = {name: [] for name in edits}
    with subprocess.Popen(
        bench.fabc("lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        assert server.stdin and server.stdout
        pipes = server.stdin, server.stdout
        exchange(pipes, {"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        item = {"uri": uri, "languageId": "fab", "version": 0, "text": hall}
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
        report(name, statistics.median(seconds) * 1000, "ms", at_most=50)
