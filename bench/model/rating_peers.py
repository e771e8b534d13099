"""Fits a ridge to each reader, and scikit-learn's boosted trees: rating_peers.py FOLDER.

Settings are chosen on the validation split. It prints each peer's NLL of every rating of the test split.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression, Ridge

# The first inputs are the eight levels and a 1. The running means follow the chapter's inputs.
TASTES, CHAPTER = 9, 32


class Split:
    """Its rated turns."""

    def __init__(self, folder, name):
        turns = [reading["turns"] for reading in json.loads((folder / f"{name}.json").read_text())]
        stars = np.fromfile(folder / f"{name}.stars", np.int8)
        rated = stars > 0
        self.stars = stars[rated].astype(int)
        self.inputs = (
            np.fromfile(folder / f"{name}.inputs", np.float32).reshape(len(stars), -1)[rated].astype(float)
        )
        reader = np.repeat(np.arange(len(turns)), turns)[rated]
        self.earlier = np.arange(len(reader)) - np.searchsorted(reader, reader)


def surprises(chances, split):
    return -np.log(chances[np.arange(len(chances)), split.stars - 1])


def linked(splits, guesses):
    """From guesses of the stars to chances, by a logistic model that also knows how many ratings came before."""

    def terms(split, guess):
        guess, newness = guess - 4, 1 / np.sqrt(1 + split.earlier)
        return np.column_stack([guess, guess**2, newness, guess * newness])

    link = LogisticRegression(C=100, max_iter=500).fit(terms(splits[0], guesses[0]), splits[0].stars)
    return [
        link.predict_proba(terms(split, guess)) for split, guess in zip(splits[1:], guesses[1:], strict=True)
    ]


def personal(split, usual, penalty, bias_penalty):
    """The usual rating, plus a ridge on how this reader's earlier ratings departed from theirs."""
    levels = split.inputs[:, :TASTES]

    def before(values):
        sums = np.cumsum(values, axis=0) - values
        return sums - sums[np.arange(len(sums)) - split.earlier]

    squares = before(levels[:, :, None] * levels[:, None]) + np.diag(
        [penalty] * (TASTES - 1) + [bias_penalty]
    )
    weights = np.linalg.solve(squares, before(levels * (split.stars - usual)[:, None])[:, :, None])
    return usual + (weights[:, :, 0] * levels).sum(1)


def ridges(splits):
    content = Ridge().fit(splits[0].inputs[:, :CHAPTER], splits[0].stars)
    usual = [content.predict(split.inputs[:, :CHAPTER]) for split in splits]
    for penalty in (8, 16, 32):
        for bias_penalty in (1, 2.5):
            guesses = [personal(*pair, penalty, bias_penalty) for pair in zip(splits, usual, strict=True)]
            yield f"penalties {penalty} and {bias_penalty}", linked(splits, guesses)


def trees(splits):
    train = splits[0]
    for leaves in (8, 31):
        settings = {"max_leaf_nodes": leaves, "max_iter": 500, "min_samples_leaf": 100, "random_state": 0}
        model = HistGradientBoostingClassifier(**settings).fit(train.inputs, train.stars)
        yield f"classifier, {leaves} leaves", [model.predict_proba(split.inputs) for split in splits[1:]]
        model = HistGradientBoostingRegressor(**settings).fit(train.inputs, train.stars)
        yield f"regressor, {leaves} leaves", linked(splits, [model.predict(split.inputs) for split in splits])


def best(candidates, splits):
    name, (_, chances) = min(candidates, key=lambda one: surprises(one[1][0], splits[1]).mean())
    return {"chosen": name, "surprises": surprises(chances, splits[2]).tolist()}


SPLITS = [Split(Path(sys.argv[1]), name) for name in ("train", "validation", "test")]
print(
    json.dumps(
        {
            "A ridge for each reader": best(ridges(SPLITS), SPLITS),
            "Boosted trees": best(trees(SPLITS), SPLITS),
        }
    )
)
