"""Compiles the examples in the docs, and follows their links."""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults(page, scratch):
    text = page.read_text()
    for language, body in BLOCK.findall(text):
        if language == "fab":
            scratch.write_text(body)
            done = subprocess.run(
                ["fabc", "check", scratch], capture_output=True, text=True, check=False
            )
            if done.returncode or done.stderr:
                yield done.stderr
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"no {path}#{anchor}"


root, scratch = map(Path, sys.argv[1:])
pages = [root / "README.md", root / "examples/README.md", *sorted(root.glob("docs/**/*.md"))]
assert any("```fab\n" in page.read_text() for page in pages), "no page has an example"
found = [f"{page.relative_to(root)}: {fault}" for page in pages for fault in faults(page, scratch)]
sys.exit("\n".join(found) or 0)
