"""Counts how the labelled corpora use each word: its letter case and its entity type."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from corpora import Row, is_tuning, read_rows

WORD = re.compile(r"[^\W_]+")
LATIN_WORD = re.compile(r"[a-zß-öø-ɏḀ-ỿ]{1,24}")
OTHER, PERSON, ENTITY = range(3)
CLASSES = {"PERSON": PERSON, "LOCATION": ENTITY, "ORGANIZATION": ENTITY}


@dataclass
class Usage:
    """Counts by class. Lower-cased corpora count apart, since any word of theirs might have had a capital."""

    capitalised: list[int] = field(default_factory=lambda: [0, 0, 0])
    lower: list[int] = field(default_factory=lambda: [0, 0, 0])
    caseless: list[int] = field(default_factory=lambda: [0, 0, 0])
    capitalised_inside: int = 0
    # The classes of the entities and other capitalised words that come right after this word, and right before it.
    followers: list[int] = field(default_factory=lambda: [0, 0, 0])
    leaders: list[int] = field(default_factory=lambda: [0, 0, 0])


def labelled_words(row: Row) -> Iterator[tuple[re.Match[str], str]]:
    """Yields each word with the type of the span that holds it, or ""."""
    text, data = row["text"], row["text"].encode()
    spans = [(len(data[: s["start"]].decode()), len(data[: s["end"]].decode()), s["type"]) for s in row["spans"]]
    for word in WORD.finditer(text):
        yield word, next((kind for start, end, kind in spans if start <= word.start() < end), "")


def count_usage(files: list[Path]) -> dict[str, Usage]:
    usage: dict[str, Usage] = defaultdict(Usage)
    for path in files:
        for row in read_rows(path):
            if is_tuning(row["text"]):
                continue
            words = list(labelled_words(row))
            for (left, left_kind), (right, right_kind) in itertools.pairwise(words):
                if "UNKNOWN" in (left_kind, right_kind) or right.start() - left.end() > 2:
                    continue
                if left_kind not in CLASSES and (right_kind in CLASSES or right[0].istitle()):
                    usage[left[0].lower()].followers[CLASSES.get(right_kind, OTHER)] += 1
                if right_kind not in CLASSES and (left_kind in CLASSES or (left[0].istitle() and left.start() > 0)):
                    usage[right[0].lower()].leaders[CLASSES.get(left_kind, OTHER)] += 1
            for word, kind in words:
                if kind in ("USERNAME", "UNKNOWN", "STREET_ADDRESS") or not LATIN_WORD.fullmatch(word[0].lower()):
                    continue
                counts, label = usage[word[0].lower()], CLASSES.get(kind, OTHER)
                if "multiconer" in path.name:
                    counts.caseless[label] += 1
                elif word[0][0].isupper():
                    counts.capitalised[label] += 1
                    counts.capitalised_inside += bool(re.fullmatch(r"[a-z,] ", row["text"][: word.start()][-2:]))
                else:
                    counts.lower[label] += 1
    return dict(usage)
