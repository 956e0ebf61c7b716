"""Calls of fabc, for the properties."""

import csv
import io
import subprocess
from pathlib import Path


def attempt(*arguments, text=None, statuses=(0, 1)):
    done = subprocess.run(
        ["fabc", *arguments], input=text, capture_output=True, text=True, check=False
    )
    specs = "".join(Path(word).read_text() for word in arguments if word.endswith(".fab"))
    assert done.returncode in statuses, f"{arguments}: {done.returncode}\n{done.stderr}\n{specs}"
    return done


def fabc(*arguments, text=None, status=0):
    return attempt(*arguments, text=text, statuses=[status]).stdout


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def table(form, spec, *options):
    return rows_of(fabc("emit", form, spec, *options))
