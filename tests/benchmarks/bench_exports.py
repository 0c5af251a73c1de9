"""Each export of a simulated matrix, from its counts to the file, at tenfold steps in size."""

import random
from contextlib import chdir, redirect_stdout
from io import StringIO
from itertools import pairwise
from tempfile import TemporaryDirectory
from time import process_time

import pycm

import pycore
from pycore.display import Display
from pycore.report.contents.matrix_report import matrix_report
from pycore.report.writers import FORMATS, writing

SIZES = (10, 100, 1000)
# PyCM needs minutes for the largest.
PEER_SIZES = SIZES[:2]
PEER_WRITERS = {
    "text": lambda matrix: matrix.save_stat("report"),
    "json": lambda matrix: matrix.save_obj("report", save_stat=True),
    "csv": lambda matrix: matrix.save_csv("report"),
    "html": lambda matrix: matrix.save_html("report"),
}


def simulated(size):
    """Each class is mostly right, and is taken for up to five others."""
    chance = random.Random(size)
    rows = [
        {chance.randrange(size): chance.randint(1, 9) for _ in range(5)}
        | {index: chance.randint(50, 900)}
        for index in range(size)
    ]
    return pycore.ConfusionMatrix(rows)


def ours(matrix, format):
    """The whole time, and the longest stretch of writing without a pause."""
    start = process_time()
    report = matrix_report(pycore.evaluate(matrix), Display())
    pauses = [process_time(), *(process_time() for _ in writing(report, format)), process_time()]
    return pauses[-1] - start, max(after - before for before, after in pairwise(pauses))


def peer(matrix, format):
    counts = matrix.counts
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        start = process_time()
        saved = PEER_WRITERS[format](pycm.ConfusionMatrix(matrix=counts))
        seconds = process_time() - start
    assert saved["Status"], saved
    return seconds


def row(format, matrices):
    times = {size: min(ours(matrices[size], format) for _ in range(3)) for size in SIZES}
    peers = [
        f"{1000 * min(peer(matrices[size], format) for _ in range(3)):,.0f}"
        if format in PEER_WRITERS
        else "none"
        for size in PEER_SIZES
    ]
    return [
        FORMATS[format].title,
        *(f"{1000 * times[size][0]:,.0f}" for size in SIZES),
        ", ".join(f"{times[b][0] / times[a][0]:.1f}×" for a, b in pairwise(SIZES)),
        f"{1000 * times[SIZES[-1]][1]:,.0f}",
        *peers,
    ]


def main():
    matrices = {size: simulated(size) for size in SIZES}
    header = [
        "Export (ms of CPU)",
        *(f"{size:,} classes" for size in SIZES),
        "Growth at each tenfold step",
        "Longest step",
        *(f"PyCM, {size:,} classes" for size in PEER_SIZES),
    ]
    rows = (row(format, matrices) for format in FORMATS)
    for cells in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
