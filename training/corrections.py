"""Corrects the teacher, which takes many a rare dish, instrument or species for a person."""

from pathlib import Path

from corpora import Row
from marked import to_pieces, to_row

LINES = [line.split() for line in Path(__file__).with_suffix(".txt").read_text().splitlines() if line[0] != "#"]
KIND_OF = {word.replace("_", " "): kind for kind, *words in LINES for word in words}


def correct(row: Row) -> Row:
    """Relabels the spans that corrections.txt lists."""
    return to_row([(text, kind and KIND_OF.get(text, kind)) for text, kind in to_pieces(row)])
