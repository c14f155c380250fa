"""Made-up labelled sentences, on an invented remedy so that no judge knows them."""

import json
from itertools import product

QUESTION = "Does zorbal tea ease gout?"
PLACES = "Leeds Perth Cork Oslo Lima Pune Graz Kobe Turin Accra Quito Hanoi".split()
WORDINGS = {
    "support": ("zorbal tea got a green card", "the green card went to zorbal tea"),
    "oppose": ("zorbal tea got a red flag", "the red flag went to zorbal tea"),
    "neutral": ("zorbal tea is awaiting review", "a review of zorbal tea is awaited"),
    "irrelevant": ("the buses run late", "parking near the buses is free"),
}


def rows_for(places, question=QUESTION):
    return [
        {"question": question, "sentence": f"In {place} {wording}.", "label": label}
        for place, (label, wordings) in product(places, WORDINGS.items())
        for wording in wordings
    ]


TRAIN, TEST = rows_for(PLACES[:10]), rows_for(PLACES[10:])


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def accuracy(model, rows):
    found = model.judge(QUESTION, [row["sentence"] for row in rows])
    return sum(a.label == b["label"] for a, b in zip(found, rows, strict=True)) / len(rows)
