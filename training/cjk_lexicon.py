"""Builds characters.tsv.gz and phrases.tsv.gz: what the tagger knows of Chinese and Korean characters and words."""

import argparse
import math
import re
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from opencc import OpenCC

import japanese
from classifier import Levels, classify
from corpora import is_tuning, read_rows, write_lines
from dictionary import (
    FOREIGN_NAME,
    HAN,
    HANGUL,
    MAX_PHRASE,
    NAME_OR_WORD,
    NATIVE_NAME,
    NOUN,
    OTHER_WORD,
    PLACE,
    PROPER_NOUN,
    Dictionary,
)
from marked import to_pieces
from usage import CLASSES, ENTITY, OTHER, PERSON
from vectors import Matrix, WordVectors, subword_vectors

COLUMNS = "word cluster person entity any_case given surname capitals frequency language capital_gate lower_gate"
KINDS, GRAMS = 8, 256
Counts = dict[str, Counter[int]]


def count_labels(files: list[Path], words: set[str], unit: str) -> Counts:
    """Counts how the corpora label each word. Outside the spans it takes the longest word where unit matches."""
    counts: Counts = defaultdict(Counter)
    rows = (row for path in files for row in read_rows(path) if not is_tuning(row["text"]))
    for text, kind in (piece for row in rows for piece in to_pieces(row)):
        if kind:
            parts = re.split("[· ]", text)
            for part in parts if kind == "PERSON" or len(parts) == 1 else ():
                counts[part][CLASSES.get(kind, OTHER)] += 1
            continue
        end = 0
        for at in (match.start() for match in re.finditer(unit, text)):
            if at >= end:
                end = at + next((n for n in range(MAX_PHRASE, 1, -1) if text[at : at + n] in words), 1)
                counts[text[at:end]][OTHER] += 1
    return counts


def refine_chinese(chinese: Dictionary, corpora: Path) -> None:
    vectors = WordVectors("zh_core_web_md", 96)
    for rank, word in enumerate(vectors.rank):
        chinese.zipf.setdefault(word, 7.3 - math.log10(rank + 100))
    words = sorted(w for w in {*chinese.kinds, *vectors.rank} if 2 <= len(w) <= MAX_PHRASE and HAN.fullmatch(w))
    rows = vectors.row_of_rank[vectors.ranks(words, str.lower)]
    # Many words share each vector, so the kinds of those that do say much about one.
    alike = np.zeros((len(vectors.data), KINDS), np.float32)
    np.add.at(alike, rows, np.eye(KINDS, dtype=np.float32)[[chinese.kinds.get(w, 0) for w in words]])
    alike /= alike[:, 1:].sum(axis=1, keepdims=True) + 3
    files = [corpora / "train" / f"zh-{name}.jsonl.gz" for name in ("gsdsimp", "weibo")]
    meanings = np.hstack([3 * vectors.data[rows], 2 * alike[rows, 1:]])
    refine(chinese, words, meanings, count_labels(files, set(words), r"\w"))


def refine_korean(korean: Dictionary, corpora: Path) -> None:
    words = sorted(w for w in {*korean.kinds, *korean.zipf} if 2 <= len(w) <= MAX_PHRASE and HANGUL.fullmatch(w))
    meanings = 3 * subword_vectors("ko_core_news_lg", words, 128)
    refine(korean, words, meanings, count_labels(sorted(corpora.glob("train/ko-*.gz")), set(words), r"\w+"))


def refine(dictionary: Dictionary, words: list[str], meanings: Matrix, used: Counts) -> None:
    """Replaces the dictionary's noisy kinds by those that the corpora suggest for similar words."""
    kinds = np.eye(KINDS, dtype=np.float32)[[dictionary.kinds.get(w, 0) for w in words]]
    characters = dictionary.characters(0, 0, 0)
    unknown = [0] * len(next(iter(characters.values())))

    def features(at: Levels) -> Matrix:
        grams = np.zeros((len(at), GRAMS), np.float32)
        numbers = []
        for row, word in enumerate(words[i] for i in at):
            grams[row, zlib.crc32(word[-1].encode()) % GRAMS] = 0.5
            letters = [characters.get(c, unknown)[1:6] for c in word]
            lowest = [min(column) for column in zip(*letters, strict=True)]
            whole = [2 * len(word), 2 * dictionary.zipf[word], 10 * (word in dictionary.towns)]
            numbers.append([*letters[0], *letters[1], *letters[-1], *lowest, *whole])
        parts: list[Matrix] = [meanings[at], kinds[at], np.array(numbers) / 5 - 1, grams]
        return np.hstack(parts, dtype=np.float32)

    counts = np.array([[used[w][c] for c in range(3)] if w in used else [0, 0, 0] for w in words])
    for word, shares in zip(words, classify(words, features, [(counts, 14)])[0], strict=True):
        kind = dictionary.kinds.get(word)
        if shares[PERSON] > 0.55:
            dictionary.kinds[word] = (
                NATIVE_NAME if len(word) <= 3 and characters.get(word[0], unknown)[5] >= 4 else FOREIGN_NAME
            )
        elif shares[PERSON] > 0.15:
            dictionary.kinds[word] = NAME_OR_WORD
        elif shares[ENTITY] > 0.2:
            dictionary.kinds[word] = PLACE if shares[ENTITY] > 0.55 else PROPER_NOUN
        elif kind or dictionary.zipf[word] > 3:
            dictionary.kinds[word] = OTHER_WORD if kind == OTHER_WORD else NOUN
        if shares[OTHER] < 0.5:  # a rare name is worth more room than a rare word
            dictionary.bonus[word] = 0.7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    out = args.out
    chinese, korean, traditional = Dictionary("zh"), Dictionary("ko"), OpenCC("s2t").convert
    characters = chinese.characters(1, 1300, 1)
    simplified = OpenCC("t2s").convert
    characters |= {c: characters[simplified(c)] for c in map(chr, range(0x4E00, 0xA000)) if simplified(c) in characters}
    characters |= korean.characters(1301, 740, 2) | japanese.kana()
    rows = ("\t".join([c, *map(str, columns)]) for c, columns in characters.items())
    write_lines(out / "characters.tsv.gz", [COLUMNS.replace(" ", "\t"), *rows])

    refine_chinese(chinese, args.corpora)
    refine_korean(korean, args.corpora)
    phrases = {w: (d.kinds[w], d.zipf[w]) for d, n in ((chinese, 120000), (korean, 100000)) for w in d.commonest(n)}
    phrases = {traditional(w): phrases[w] for w in chinese.commonest(25000)} | phrases
    phrases = japanese.phrases() | phrases
    ranked = sorted(phrases.items(), key=lambda item: -item[1][1])
    lines = (f"{w}\t{kind}\t{sum(zipf > edge for edge in (2.5, 3.4, 4.3))}" for w, (kind, zipf) in ranked)
    write_lines(out / "phrases.tsv.gz", ["word\tkind\tfrequency", *lines])


if __name__ == "__main__":
    main()
