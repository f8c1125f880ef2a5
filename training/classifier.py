"""Spreads what the corpora say of some words to all words like them."""

import warnings
import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from vectors import Matrix

Levels = NDArray[np.int64]
FOLDS = 4
warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is the regulariser


def classify(words: list[str], features: Callable[[Levels], Matrix], tasks: list[tuple[Levels, int]]) -> list[Matrix]:
    """Estimates each word's share of every class, from the features at its index and each task's counts and epochs.

    A rare word is judged by a model that never saw its counts. Otherwise the tagger would learn to trust these
    shares further than they deserve on new text.
    """
    fold = np.array([zlib.crc32(w.encode()) % FOLDS for w in words])
    models = [fit(features, counts, fold, epochs) for counts, epochs in tasks]
    totals = [counts.sum(axis=1, keepdims=True) for counts, _ in tasks]
    shares = [np.zeros(counts.shape, np.float32) for counts, _ in tasks]
    for part in np.array_split(np.arange(len(words)), 48):
        batch = features(part)
        for folds, total, share in zip(models, totals, shares, strict=True):
            votes = np.array([model.predict_proba(batch) for model in folds])
            share[part] = np.where(total[part] > 0, votes[fold[part], np.arange(len(part))], votes.mean(axis=0))
    return [
        np.where(total >= 4, (counts + 6 * share) / (total + 6), share)
        for (counts, _), total, share in zip(tasks, totals, shares, strict=True)
    ]


def fit(features: Callable[[Levels], Matrix], counts: Levels, fold: Levels, epochs: int) -> list[MLPClassifier]:
    """Returns, for each fold, a model of the words outside it."""
    at, label = np.nonzero(counts)
    total = counts.sum(axis=1)[at]
    inputs, weight = features(at), counts[at, label] / total * np.minimum(total, 16) ** 0.5
    return [
        MLPClassifier((96,), alpha=0.01, batch_size=256, max_iter=epochs, random_state=k).fit(
            inputs[fold[at] != k], label[fold[at] != k], sample_weight=weight[fold[at] != k]
        )
        for k in range(FOLDS)
    ]
