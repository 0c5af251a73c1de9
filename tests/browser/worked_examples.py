"""Inputs with results worked out by hand, or by scikit-learn, PyCM and R."""

from typing import NamedTuple


class Example(NamedTuple):
    name: str
    section: str
    # By field name, in typing order. `decimals` and `scale` are <select>s in the Display menu.
    fields: dict
    # By CSS selector within the section: the text of its first match.
    shown: dict


def example(name, section, fields, shown, *, decimals="auto", scale="usual", selectors=()):
    by_selector = {f'[data-metric="{id}"]:not([data-class])': text for id, text in shown.items()}
    settings = {"decimals": decimals, "scale": scale}
    return Example(name, section, settings | fields, by_selector | dict(selectors))


def binary(counts, shown, **settings):
    fields = dict(zip(("tp", "fp", "fn", "tn"), counts.split(), strict=True))
    return example(f"binary {counts}", "binary", fields, shown, **settings)


def cells(*rows):
    return {
        f"cell-{row}-{column}": text
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts.split())
    }


WORKED_EXAMPLES = [
    example(
        "four classes, 233 cases",
        "multiclass",
        {
            "matrix": "52 4 2 1\n5 48 6 1\n2 7 45 3\n1 2 4 50",
            "labels": "Class A, Class B, Class C, Class D",
        },
        {"total": "233", "accuracy": "83.69%", "kappa": "0.7825", "mcc": "0.7825"},
        selectors={
            '[data-metric="precision"][data-class="Class A"]': "86.67%",
            '[data-metric="recall"][data-class="Class C"]': "78.95%",
        },
    ),
    example(
        "four classes, 175 cases",
        "multiclass",
        cells("40 5 3 2", "4 35 6 5", "2 3 30 5", "1 4 5 25")
        | {"labels": "Class 1\nClass 2\nClass 3\nClass 4"},
        {"total": "175", "accuracy": "74.29%", "expected_agreement": "0.2532", "kappa": "0.6557"},
        selectors={
            '[data-metric="precision"][data-class="Class 1"]': "85.11%",
            '[data-metric="recall"][data-class="Class 1"]': "80.00%",
            **{
                f".grid tbody tr:nth-child({row}) .total": total
                for row, total in enumerate(("50", "50", "40", "35"), 1)
            },
            **{
                f".grid tfoot td:nth-of-type({column})": total
                for column, total in enumerate(("47", "47", "44", "37", "175"), 1)
            },
        },
    ),
    binary(
        "80 20 30 70", {"accuracy": "75.000000%", "balanced_accuracy": "75.252525%"}, decimals="6"
    ),
    binary(
        "40 10 5 45",
        {
            "accuracy": "85.000000%",
            "precision": "80.000000%",
            "recall": "88.888889%",
            "f1": "84.210526%",
        },
        decimals="6",
        scale="percent",
    ),
    binary(
        "0 0 1 99",
        {
            "accuracy": "99.00%",
            "recall": "0.00%",
            "f1": "0.0000",
            "precision": "Not defined",
            "mcc": "Not defined",
        },
    ),
    binary(
        "0 0 0 4", {"accuracy": "100.00%", "f1": "Not defined", "balanced_accuracy": "Not defined"}
    ),
    binary(
        "45 5 15 35",
        {
            "accuracy": "80.00%",
            "error_rate": "20.00%",
            "precision": "90.00%",
            "recall": "75.00%",
            "f1": "0.8182",
            "specificity": "87.50%",
            "fpr": "12.50%",
            "fnr": "25.00%",
            "fdr": "10.00%",
            "npv": "70.00%",
            "false_omission_rate": "30.00%",
            "mcc": "0.6124",
            "balanced_accuracy": "81.25%",
            "kappa": "0.6000",
            "informedness": "0.6250",
            "prevalence": "60.00%",
            "majority_baseline": "60.00%",
            "total": "100",
        },
    ),
    example(
        "planning",
        "planning",
        {"sensitivity": "90", "specificity": "95", "prevalence": "10", "planned": "1,000"},
        {
            "accuracy": "94.500000%",
            "tp": "90",
            "tn": "855",
            "fp": "45",
            "fn": "10",
            "precision": "66.666667%",
            "npv": "98.843931%",
        },
        decimals="6",
    ),
    example(
        "measurement far too high",
        "measurement",
        {"observed": "400", "reference": "100"},
        {"percent_error": "300.00%", "complement": "−200.00%"},
    ),
    example(
        "measurement slightly low",
        "measurement",
        {"observed": "98", "reference": "100"},
        {"percent_error": "2.00%", "complement": "98.00%"},
    ),
]
