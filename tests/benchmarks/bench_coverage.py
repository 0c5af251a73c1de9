"""How often the 95% intervals hold the true value, in seeded simulations."""

from collections import Counter

import numpy as np

from pycore import ConfusionMatrix, evaluate

WANTED = (93, 97.5)
SAMPLES = 4000

# The shares of the classes, the rarest first, and their recalls. Errors spread evenly.
POPULATIONS = {
    "2 classes, balanced": ([0.5, 0.5], [0.8, 0.85]),
    "2 classes, balanced, weak": ([0.5, 0.5], [0.6, 0.65]),
    "2 classes, 10% rare": ([0.1, 0.9], [0.75, 0.92]),
    "2 classes, 5% rare": ([0.05, 0.95], [0.8, 0.95]),
    "4 classes, balanced": ([0.25] * 4, [0.8, 0.7, 0.75, 0.7]),
    "3 classes, 5% rare": ([0.05, 0.15, 0.8], [0.6, 0.75, 0.92]),
}
MANY_CLASSES = {
    "30 classes, balanced": ([1 / 30] * 30, [0.75] * 30),
    "30 classes, long tail": (1 / np.arange(30, 0, -1), [0.8] * 30),
}
MEASURES = {
    "F1": lambda evaluation: evaluation.per_class("f1", 0),
    "Macro F1": lambda evaluation: evaluation.average("macro", "f1"),
    "MCC": lambda evaluation: evaluation.overall("mcc"),
    "Class MCC": lambda evaluation: evaluation.per_class("mcc", 0),
    "Balanced accuracy": lambda evaluation: evaluation.overall("balanced_accuracy"),
    "Class balanced accuracy": lambda evaluation: evaluation.per_class("balanced_accuracy", 0),
}


def chances(shares, recalls):
    identity, recalls = np.eye(len(shares)), np.array(recalls)[:, None]
    rows = identity * recalls + (1 - identity) * (1 - recalls) / (len(shares) - 1)
    return rows * np.array(shares)[:, None] / sum(shares)


def coverage(population, cases, samples, measures=MEASURES):
    """In percent, of the samples where the metric is defined."""
    table = chances(*population)
    truth = evaluate(ConfusionMatrix(table))
    draws = np.random.default_rng(cases).multinomial(cases, table.ravel(), samples)
    defined, covered = Counter(), Counter()
    for draw, times in Counter(map(tuple, draws.tolist())).items():
        evaluation = evaluate(ConfusionMatrix(np.reshape(draw, table.shape)))
        for name, measure in measures.items():
            value = measure(evaluation)
            if value.number is not None:
                low, high, _ = value.interval
                defined[name] += times
                covered[name] += times * (low <= float(measure(truth).number) <= high)
    return [100 * covered[name] / defined[name] for name in measures]


def print_table(populations, sizes, samples):
    print(f"| Population | Cases | {' | '.join(MEASURES)} |")
    print("|---|" + "---:|" * (len(MEASURES) + 1))
    figures = []
    for name, population in populations.items():
        for cases in sizes:
            row = coverage(population, cases, samples)
            print(f"| {name} | {cases:,} | {' | '.join(f'{figure:.1f}' for figure in row)} |")
            figures += row
    print()
    return figures


def main():
    figures = print_table(POPULATIONS, (100, 150, 200), SAMPLES)
    print_table(MANY_CLASSES, (300, 1500), SAMPLES // 4)
    if not WANTED[0] <= min(figures) <= max(figures) <= WANTED[1]:
        raise SystemExit(f"Coverage in the first table left {WANTED[0]} to {WANTED[1]}%.")


if __name__ == "__main__":
    main()
