"""Reads the tables of reports that are at each limit, and one past it."""

import json
import subprocess
import tempfile
from pathlib import Path


def column(spec, table, name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "spec.fab"
        path.write_text(spec)
        page = subprocess.check_output(["fabc", "emit", "html", path], text=True)
    data, _ = json.JSONDecoder().raw_decode(page, page.index('{"texts":'))
    columns, cells = (data["tables"][table][key] for key in ["columns", "cells"])
    packed = cells[columns.index(name) :: len(columns)]
    return [data["texts"][cell // 2] if cell % 2 else cell // 2 for cell in packed]


def networks(count, links=1):
    return f"""for I in 1..{count} <
  network n<I> ethernet 1G < leaf L<I> -> spine P<I> count {links} length 2m >
>
"""


# Each network is a filter, and so is the whole.
assert column(networks(199), "totals", "links") == [199] + [1] * 199
assert column(networks(200), "totals", "links") == [200]

# 100 filters over 99 x (402 links + 2 devices) + 4 devices make 4,000,000.
assert len(column(networks(99, 402) + "server X[1..4]", "totals", "links")) == 100
assert len(column(networks(99, 402) + "server X[1..5]", "totals", "links")) == 1

assert column(networks(200), "networks", "longestRoute") == ["2m"] * 200
assert column(networks(201), "networks", "longestRoute") == [""] * 201
