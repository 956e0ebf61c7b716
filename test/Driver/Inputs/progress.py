"""Progress appears on a terminal and is erased; in a pipeline it never appears."""

import os
import pty
import subprocess
import sys
import time
from pathlib import Path

fifo = Path(sys.argv[1])


def start(stdout=None):
    reader, terminal = pty.openpty()
    command = ["fabc", "check", fifo, "--color=never"]
    environment = {**os.environ, "TERM": "xterm"}
    process = subprocess.Popen(command, stdout=stdout or terminal, stderr=terminal, env=environment)
    return process, reader, terminal


def finish(process, reader, terminal):
    fifo.write_text("leaf L -> spine P\n")
    assert process.wait() == 0
    os.write(terminal, b"END")
    seen = b""
    while not seen.endswith(b"END"):
        seen += os.read(reader, 4096)
    return seen


run = start()
assert os.read(run[1], 4096).startswith(b"\rfabc: parsing... ")
assert b"\r\x1b[K" + bytes(fifo) + b": 1 link" in finish(*run)

run = start(subprocess.PIPE)
time.sleep(1.5)
assert finish(*run) == b"END"
