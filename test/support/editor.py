"""A small editor that talks to `fabc lsp`. In its texts, `‸` marks the cursor."""

import json
import os
import re
import subprocess
from pathlib import Path

CURSOR = "‸"


def position_of(text, offset):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text, position):
    starts = [0] + [end.end() for end in re.finditer(r"\r\n|\r|\n", text)]
    start = starts[position["line"]]
    before = text[start:].encode("utf-16-le")[: 2 * position["character"]]
    return start + len(before.decode("utf-16-le"))


def covered(text, span):
    return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]


def edited(text, edits):
    spans = [[offset_of(text, e["range"][key]) for key in ("start", "end")] for e in edits]
    ordered = sorted(zip(spans, edits, strict=True), key=lambda pair: pair[0])
    for (start, end), edit in reversed(ordered):
        text = text[:start] + edit["newText"] + text[end:]
    return text


def frame(message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


class Editor:
    """Files are named relative to the working folder."""

    def __init__(self, *options, nested=True):
        self.server = subprocess.Popen(
            ["fabc", "lsp", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "XDG_CACHE_HOME": os.path.abspath("cache")},
        )
        self.texts, self.versions, self.published, self.log = {}, {}, {}, []
        outline = {"documentSymbol": {"hierarchicalDocumentSymbolSupport": nested}}
        self.request("initialize", {"capabilities": {"textDocument": outline}})

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind:
            self.server.kill()
            return
        self.request("shutdown", None)
        self.notify("exit", None)
        assert self.server.wait() == 0

    def uri(self, name):
        return Path(name).absolute().as_uri()

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def notify(self, method, params):
        self.write(frame({"method": method, "params": params}))

    def read(self):
        header = self.server.stdout.readline()
        assert header, f"the server stopped with status {self.server.wait()}"
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
            self.log.append(message["params"])
        return message

    def request(self, method, params):
        self.write(frame({"id": 1, "method": method, "params": params}))
        while "id" not in (message := self.read()):
            pass
        return message.get("error") or message["result"]

    def change(self, name, *changes):
        """The message for an edit."""
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        params = {"textDocument": document, "contentChanges": changes}
        return frame({"method": "textDocument/didChange", "params": params})

    def type(self, name, text):
        """Opens or replaces a buffer, and does not wait."""
        if name in self.texts:
            self.write(self.change(name, {"text": text}))
        else:
            self.versions[name] = 1
            item = {"uri": self.uri(name), "languageId": "fab", "version": 1, "text": text}
            self.notify("textDocument/didOpen", {"textDocument": item})
        self.texts[name] = text

    def close(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def wait(self, name):
        """The next diagnostics of an open buffer's present version."""
        self.published.pop(self.uri(name), None)
        while self.published.get(self.uri(name), {}).get("version") != self.versions[name]:
            self.read()
        self.request("$/ping", None)  # The other files' diagnostics come before its answer.
        return self.diagnostics(name)

    def diagnostics(self, name):
        return self.published.get(self.uri(name), {"diagnostics": []})["diagnostics"]

    def check(self, text, name="spec.fab"):
        self.type(name, text)
        return self.wait(name)

    def about(self, method, name="spec.fab", **params):
        return self.request(
            f"textDocument/{method}", {"textDocument": {"uri": self.uri(name)}, **params}
        )

    def at(self, method, marked, name="spec.fab"):
        text = marked.replace(CURSOR, "")
        if self.texts.get(name) != text:
            self.type(name, text)
        return self.about(method, name, position=position_of(text, marked.index(CURSOR)))

    def offers(self, marked):
        return [item["label"] for item in self.at("completion", marked)["items"]]


def codes(diagnostics):
    return [diagnostic.get("code") for diagnostic in diagnostics]


def mark(text, place):
    """`text` with the cursor where `place`, a piece of it with a cursor, has it."""
    assert place.replace(CURSOR, "") in text, place
    return text.replace(place.replace(CURSOR, ""), place, 1)


def same(actual, expected):
    assert actual == expected, f"\n     got {actual!r}\nexpected {expected!r}"
