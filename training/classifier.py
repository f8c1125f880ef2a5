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


def classify(words: list[str], features: Callable[[Levels], Matrix], counts: Levels, epochs: int) -> Matrix:
    """Estimates each word's share of every class, from its counts and the features at its index.

    A rare word is judged by a model that never saw its counts. Otherwise the tagger would learn to trust these
    shares further than they deserve on new text.
    """
    total = counts.sum(axis=1)
    fold = np.array([zlib.crc32(w.encode()) % FOLDS for w in words])
    at, label = np.nonzero(counts)
    inputs, weight = features(at), counts[at, label] / total[at] * np.minimum(total[at], 16) ** 0.5
    models = [
        MLPClassifier((96,), alpha=0.01, batch_size=256, max_iter=epochs, random_state=k).fit(
            inputs[fold[at] != k], label[fold[at] != k], sample_weight=weight[fold[at] != k]
        )
        for k in range(FOLDS)
    ]
    shares = np.zeros(counts.shape, np.float32)
    for part in np.array_split(np.arange(len(words)), 24):
        batch = features(part)
        votes = np.array([model.predict_proba(batch) for model in models])
        shares[part] = np.where(total[part, None] > 0, votes[fold[part], np.arange(len(part))], votes.mean(axis=0))
    blended: Matrix = np.where(total[:, None] >= 4, (counts + 6 * shares) / (total[:, None] + 6), shares)
    return blended
