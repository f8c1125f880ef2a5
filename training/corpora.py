"""Reads and writes the corpus format: JSON lines of text and spans in UTF-8 byte offsets."""

import gzip
import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict

PROMPT_LABELS = Path(__file__).with_name("prompt-labels.jsonl")
TUNING_LABELS = Path(__file__).with_name("tuning-labels.jsonl")
# With HOLD_OUT=1, the tuning set and a sixth of the labelled text go to tuning/ and not into the models.
HOLD_OUT = os.environ.get("HOLD_OUT") == "1"


class Span(TypedDict):
    start: int
    end: int
    type: str


class Row(TypedDict):
    text: str
    spans: list[Span]


def read_rows(path: Path) -> Iterator[Row]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            yield json.loads(line)


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    write_lines(path, (json.dumps(row, ensure_ascii=False) for row in rows))


def read_table(path: Path) -> Iterator[list[str]]:
    """Yields the rows of a gzipped TSV file, without its header."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        next(lines)
        for line in lines:
            yield line.rstrip("\n").split("\t")


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=3) as out:
        for line in lines:
            out.write(line + "\n")


def byte_span(text: str, start: int, end: int, kind: str) -> Span:
    """Turns character offsets into a span."""
    return {"start": len(text[:start].encode()), "end": len(text[:end].encode()), "type": kind}


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def is_tuning(text: str) -> bool:
    """Reports whether a training text is in the slice kept for tuning."""
    # A Chinese sentence and its copy in traditional characters must fall on the same side.
    return HOLD_OUT and zlib.crc32(re.sub("[一-鿿]", "x", text).encode()) % 6 == 0


def unlabelled(corpora: Path, name: str) -> list[str]:
    """Returns the texts of an unlabelled corpus that training may use: not those of the prompt set."""
    held_out = {json.loads(line)["sha256"] for line in PROMPT_LABELS.read_text().splitlines()}
    rows = read_rows(corpora / "unlabelled" / f"{name}.jsonl.gz")
    return [row["text"] for row in rows if digest(row["text"]) not in held_out]


def clip(text: str) -> str:
    """Returns as much of a text as the teacher labels."""
    longest = 1000
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0]


def labelled_prompts(corpora: Path, file: Path) -> list[Row]:
    """Returns the texts that a file of hashes and offsets labels."""
    labels = [json.loads(line) for line in file.read_text().splitlines()]
    texts = {
        digest(row["text"]): row["text"]
        for corpus in {label["corpus"] for label in labels}
        for row in read_rows(corpora / "unlabelled" / f"{corpus}.jsonl.gz")
    }
    return [
        {"text": texts[label["sha256"]], "spans": [{"start": a, "end": b, "type": "PERSON"} for a, b in label["names"]]}
        for label in labels
    ]
