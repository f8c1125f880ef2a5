"""spaCy's word vectors, reduced and looked up by letter case."""

import importlib.util
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from spacy.strings import StringStore
from spacy.vectors import Vectors

Matrix = NDArray[np.float32]


def vocab_folder(package: str) -> Path:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise SystemExit(f"the spaCy model {package} is not installed")
    return next(Path(spec.origin).parent.glob("*/vocab"))


def reduce(vectors: Matrix, width: int) -> Matrix:
    """Keeps the principal components of the vectors' directions."""
    data = unit(vectors)
    sample = data[:200000:8]
    axes = np.linalg.eigh(np.cov(sample.T))[1][:, ::-1][:, :width].astype(np.float32)
    reduced: Matrix = data @ axes - sample.mean(axis=0) @ axes
    return reduced


def subword_vectors(package: str, words: list[str], width: int) -> Matrix:
    """Returns a vector for each word, from a model that builds them from pieces of words."""
    table = Vectors(strings=StringStore()).from_disk(vocab_folder(package), exclude=["strings"])
    return reduce(np.vstack([table.get_batch(words[i : i + 5000]) for i in range(0, len(words), 5000)]), width)


class WordVectors:
    def __init__(self, package: str, width: int) -> None:
        folder = vocab_folder(package)
        strings = StringStore().from_disk(folder / "strings.json")
        table = Vectors().from_disk(folder, exclude=["strings"])
        # Rows are in order of frequency, so a form's row is its rank.
        self.rank: dict[str, int] = {strings[key]: row for key, row in table.key2row.items() if key in strings}
        self.data: Matrix = np.vstack([reduce(np.asarray(table.data), width), np.zeros((1, width), np.float32)])

    def rows(self, words: list[str], *cases: str) -> NDArray[np.int64]:
        """Returns the row of each word in the first of the cases (names of str methods) that has one, else -1."""
        forms = ((getattr(word, case)() for case in cases) for word in words)
        return np.array([next((self.rank[f] for f in choice if f in self.rank), -1) for choice in forms])


def unit(vectors: Matrix) -> Matrix:
    scaled: Matrix = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-6))
    return scaled
