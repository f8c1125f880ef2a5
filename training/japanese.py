"""Japanese names and words, from IPADIC. No corpus has them, so the tagger learns them from made-up text."""

import itertools
import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import wordfreq

from dictionary import FOREIGN_NAME, MAX_PHRASE, NAME_OR_WORD, NATIVE_NAME, NOUN, PLACE, mecab_entries
from marked import Pieces
from people import faker_names
from templates import Filler, Templates

JAPANESE, KATAKANA = re.compile("[ぁ-ヿ一-鿿々]{2,}"), re.compile("[ァ-ヿ]+")
# The lexicon's last clusters are free for the two kinds of kana.
HIRAGANA_CLUSTER, KATAKANA_CLUSTER = 2046, 2047


@cache
def uses() -> dict[str, set[str]]:
    """Returns what each word may be: a surname, a given name, a whole name, a place or a word."""
    found: dict[str, set[str]] = defaultdict(set)
    for _, kind, group, part, _, _, word, *_ in mecab_entries("ipadic"):
        if JAPANESE.fullmatch(word):
            person = {"姓": "surname", "名": "given"}.get(part, "whole")
            found[word].add({"人名": person, "地域": "place"}.get(group, "noun" if kind == "一般" else "word"))
    return dict(found)


def zipf(word: str) -> float:
    return math.log10(wordfreq.get_frequency_dict("ja").get(word, 1e-9)) + 9


def kind_of(word: str) -> int:
    if not uses()[word] & {"surname", "given", "whole"}:
        return PLACE if uses()[word] == {"place"} else NOUN
    if uses()[word] & {"noun", "word"} or ("place" in uses()[word] and KATAKANA.fullmatch(word)):
        return NAME_OR_WORD
    return FOREIGN_NAME if KATAKANA.fullmatch(word) else NATIVE_NAME


def phrases() -> dict[str, tuple[int, float]]:
    """Returns the kind and frequency of the commoner words, and of rarer names."""
    short = (word for word in uses() if len(word) <= MAX_PHRASE)
    return {w: (kind_of(w), zipf(w)) for w in short if zipf(w) > (3.3 if kind_of(w) in (NOUN, PLACE) else 1)}


def kana() -> dict[str, list[int]]:
    """Returns the columns of each kana, in the layout of words.tsv.gz."""
    ranges = {HIRAGANA_CLUSTER: range(0x3041, 0x3097), KATAKANA_CLUSTER: range(0x30A1, 0x30FD)}
    return {
        chr(code): [cluster, 15 * (cluster == KATAKANA_CLUSTER), 0, 0, 0, 0, 0, 7, 3, 0, 0]
        for cluster, codes in ranges.items()
        for code in codes
    }


def texts(count: int) -> Iterator[Pieces]:
    """Yields templates, and runs of words drawn by frequency, so that kanji are not taken for Chinese names."""
    rng = random.Random(1)

    def having(use: str, kind: int) -> list[str]:
        words = [w for w in uses() if use in uses()[w] and kind_of(w) == kind]
        return rng.choices(words, [10 ** (0.5 * zipf(w)) for w in words], k=20000)

    surnames = having("surname", NATIVE_NAME) + faker_names("ja_JP", "^last_names") * 40
    given = having("given", NATIVE_NAME) + faker_names("ja_JP", "^first_names") * 40
    foreign = having("given", FOREIGN_NAME) + having("whole", FOREIGN_NAME)
    nouns, places = having("noun", NOUN), having("place", PLACE)
    fillers: dict[str, Filler] = {
        "N": lambda: (rng.choice(surnames) + rng.choice(["", "", "", " "]) + rng.choice(given), "PERSON"),
        "G": lambda: (rng.choice(given), "PERSON"),
        "S": lambda: (rng.choice(surnames), "PERSON"),
        "K": lambda: ("・".join(rng.choices(foreign, k=rng.choice([1, 1, 2]))), "PERSON"),
        "word": lambda: (rng.choice(nouns), ""),
        "city": lambda: (rng.choice(places), "LOCATION"),
        "num": lambda: (str(rng.randrange(1, 99)), ""),
        "phone": lambda: ("090-{num}{num}", ""),
    }
    templates = Templates("ja", fillers, rng)
    common = itertools.islice(wordfreq.get_frequency_dict("ja").items(), 25000)
    words = {
        w: f**0.85
        for w, f in common
        if not w.isascii() and (w not in uses() or kind_of(w) in (NOUN, PLACE, NAME_OR_WORD))
    }
    drawn = iter(rng.choices(list(words), list(words.values()), k=count * 12))
    for _ in range(count):
        yield [("".join(itertools.islice(drawn, 12)) + "。", "MISC")]
        yield templates.sample()
