"""The library on two sequences of labels, with every metric and interval, beside PyCM."""

import timeit
from functools import partial

import numpy as np
import pycm

from pycore import ConfusionMatrix, evaluate
from tests.benchmarks.prediction_files import WORDS


def ours(actual, predicted):
    return evaluate(ConfusionMatrix.from_labels(actual, predicted)).to_dict()


def main():
    print("| Labels, 10 classes | Ours | PyCM | Times faster |\n|---|--:|--:|--:|")
    for cases in (1_000, 100_000, 1_000_000):
        numbers = np.random.default_rng(0).integers(0, len(WORDS), (2, cases))
        kinds = {"arrays of integers": numbers, "lists of words": np.array(WORDS)[numbers].tolist()}
        for kind, labels in kinds.items():
            own, peer = (
                1000 * min(timeit.repeat(partial(job, *labels), number=1, repeat=5))
                for job in (ours, pycm.ConfusionMatrix)
            )
            print(
                f"| {cases:,} cases, {kind} | {own:,.0f} ms | {peer:,.0f} ms | {peer / own:.1f}× |"
            )


if __name__ == "__main__":
    main()
