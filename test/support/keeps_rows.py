"""Fails unless each row of one schedule or lock is in another, unchanged. New rows do not matter.

usage: keeps_rows.py BEFORE AFTER [--except LABEL...]

The rows of the links with these labels must be changed or gone.
"""

import argparse
import csv
import sys


def read_rows(path):
    with open(path, newline="") as file:
        rows = list(csv.DictReader(file))
    if not rows:
        sys.exit(f"keeps_rows: {path} has no rows")
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before")
    parser.add_argument("after")
    parser.add_argument("--except", dest="labels", nargs="+", default=[], metavar="LABEL")
    options = parser.parse_args()

    after = read_rows(options.after)
    lost = [row for row in read_rows(options.before) if row not in after]
    if sorted(row["label"] for row in lost) != sorted(options.labels):
        print(f"keeps_rows: expected to lose {' '.join(options.labels) or 'no row'}, but lost:")
        print("\n".join(",".join(row.values()) for row in lost) or "no row")
        sys.exit(1)


if __name__ == "__main__":
    main()
