"""Checks that bills of materials add up to the first, in every column.

usage: add_up.py WHOLE PIECE...
"""

import csv
import sys
from collections import Counter


def quantities(paths):
    sums = Counter()
    for path in paths:
        with open(path, newline="") as file:
            for row in csv.DictReader(file):
                assert int(row["total"]) == int(row["installed"]) + int(row["spare"]) >= 0, row
                for column in ("installed", "spare"):
                    sums[row["part"], column] += int(row[column])
    return sums


if __name__ == "__main__":
    whole, pieces = quantities(sys.argv[1:2]), quantities(sys.argv[2:])
    assert whole, "the whole is empty"
    assert whole == pieces, (whole, pieces)
