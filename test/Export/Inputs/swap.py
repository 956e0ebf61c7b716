"""Swaps the cables in two ports of one switch of a net file, from standard input to output."""

import re
import sys

name, first, second = sys.argv[1:]
text = sys.stdin.read()
other = {first: second, second: first}
switch = re.search(rf'^Switch\t\d+ ("\S+")\t+# "{name}"', text, re.MULTILINE)
start, end = switch.start(), text.index("\n\n", switch.start())

ports = rf"\[({first}|{second})\]"
own = re.sub(f"^{ports}", lambda m: f"[{other[m[1]]}]", text[start:end], flags=re.MULTILINE)
text = text[:start] + own + text[end:]
sys.stdout.write(re.sub(switch[1] + ports, lambda m: f"{switch[1]}[{other[m[1]]}]", text))
