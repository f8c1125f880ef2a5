"""spaCy's word vectors, reduced and looked up by letter case."""

import importlib.util
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from spacy.strings import StringStore
from spacy.vectors import Vectors

Matrix = NDArray[np.float32]
# The models of these languages serve only to rank each letter case of a word.
CASED_LANGUAGES = ["fr", "es", "pt", "nl", "da", "it", "pl"]


def vocab_folder(package: str) -> Path:
    """Finds a model that is installed, or one under the folder in VECTORS if its name has a version."""
    root, pattern = Path(os.environ.get("VECTORS", "vectors")), f"**/{package}/vocab"
    if "-" not in package and (spec := importlib.util.find_spec(package)) and spec.origin:
        root, pattern = Path(spec.origin).parent, "*/vocab"
    if (folder := next(root.glob(pattern), None)) is None:
        raise SystemExit(f"the spaCy model {package} is not installed")
    return folder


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
        # Forms are listed in order of frequency. Several may share a row.
        forms = {strings[key]: row for key, row in table.key2row.items() if key in strings}
        self.rank: dict[str, int] = {form: rank for rank, form in enumerate(forms)}
        self.row_of_rank = np.array([*forms.values(), -1])
        self.data: Matrix = np.vstack([reduce(np.asarray(table.data), width), np.zeros((1, width), np.float32)])

    def ranks(self, words: list[str], case: Callable[[str], str]) -> NDArray[np.int64]:
        """Returns the rank of each word in that letter case, or -1."""
        return np.array([self.rank.get(case(word), -1) for word in words])

    def at(self, ranks: NDArray[np.int64]) -> Matrix:
        """Returns the vectors of the forms of those ranks, and zeros for -1."""
        vectors: Matrix = self.data[self.row_of_rank[ranks]]
        return vectors


def unit(vectors: Matrix) -> Matrix:
    scaled: Matrix = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-6))
    return scaled
