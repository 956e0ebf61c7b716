"""usage: grammar_keywords.py LANGUAGE_MD"""

import json
import re
import subprocess
import sys
from pathlib import Path


def parse(lines):
    Path("spec.fab").write_text("\n".join(lines) + "\n")
    command = ["fabc", "emit", "ast", "spec.fab"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


keywords = json.loads(subprocess.check_output(["check-grammar", "keywords"]))
assert {"import", "floor"} <= set(keywords["statements"]), keywords

listed = re.search(r"cannot\s+name\s+a\s+role:\s+`([^`]+)`", Path(sys.argv[1]).read_text())
assert listed, "the manual no longer lists the reserved words"
assert listed[1].split() == sorted(keywords["reserved"]), keywords["reserved"]

# No statement is its keyword alone.
examples = re.findall(r"the statement is written like `(.+)`", parse(keywords["statements"]).stderr)
assert [example.split()[0] for example in examples] == keywords["statements"], examples
parsed = parse(example.replace("...", "") for example in examples)
assert parsed.returncode == 0, parsed.stderr
