"""Builds russian.tsv.gz: how much each form of a Russian word looks like a name, by OpenCorpora's dictionary."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import pymorphy3
import wordfreq

from corpora import write_lines

# These are the values of likeness in cyrillic.go.
NO_NAME, POSSIBLE, LIKELY, CERTAIN, ANY_CASE = range(1, 6)
NAMES, PLACES = {"Name", "Surn", "Patr"}, {"Geox", "Orgn", "Trad"}
RUSSIAN = re.compile("[а-яё]{2,}")
NEIGHBOURS = ["uk", "bg", "mk"]


def name_forms(morph: pymorphy3.MorphAnalyzer) -> set[str]:
    """Returns the singular forms of every name in the dictionary."""
    dictionary = morph.dictionary
    wanted = {
        (paradigm, form)
        for paradigm in range(len(dictionary.paradigms))
        for form, (_, tag, _) in enumerate(dictionary.build_paradigm_info(paradigm))
        if NAMES & tag.grammemes and not {"plur", "voct", "Init", "Abbr"} & tag.grammemes
    }
    return {word for word, place in dictionary.words.iteritems() if place in wanted and RUSSIAN.fullmatch(word)}


def likeness(morph: pymorphy3.MorphAnalyzer, word: str) -> int:
    readings = morph.parse(word)
    names = [r for r in readings if NAMES & r.tag.grammemes]
    share, zipf = sum(r.score for r in names), wordfreq.zipf_frequency(word, "ru")
    commonness = max((wordfreq.zipf_frequency(r.normal_form, "ru") for r in names), default=0)
    place = sum(r.score for r in readings if PLACES & r.tag.grammemes)
    abroad = max(wordfreq.zipf_frequency(word, language) for language in NEIGHBOURS) > max(zipf + 0.5, 3)
    if (zipf > 5.2 and share < 0.5) or (len(word) < 3 and share < 0.9):
        return NO_NAME
    if any("Patr" in r.tag for r in names) and len(word) > 7:
        return CERTAIN
    if place >= share or zipf > commonness + 1 or (share < 0.4 and not any("Name" in r.tag for r in names)):
        return POSSIBLE
    needs_dots = all(r.word != word for r in names)  # it is a name only with a diaeresis
    if (abroad and zipf < 2.5) or (needs_dots and share < 0.5):
        return POSSIBLE
    if abroad or share + place < 0.9 or len(word) < 3:
        return LIKELY
    return ANY_CASE if share + place > 0.99 and commonness >= 3.6 and len(word) > 3 else CERTAIN


def entries() -> Iterator[tuple[str, int]]:
    morph = pymorphy3.MorphAnalyzer()
    names = {spelling for word in name_forms(morph) for spelling in (word, word.replace("ё", "е"))}
    for word in sorted(names, key=lambda w: (-wordfreq.zipf_frequency(w, "ru"), w)):
        yield word, likeness(morph, word)
    # A word that the table lacks is taken for a name where it has a capital, so it needs the common ones that are none.
    frequent = wordfreq.top_n_list("ru", 160000)
    common = [w for w in frequent if morph.word_is_known(w) or wordfreq.zipf_frequency(w, "ru") > 2.4]
    common += [morph.parse(word)[0].word for word in common if "е" in word]  # with its diaeresis, if it has one
    for word in dict.fromkeys([*common, *(w for language in NEIGHBOURS for w in wordfreq.top_n_list(language, 6000))]):
        if RUSSIAN.fullmatch(word) and word not in names:
            yield word, NO_NAME


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    lines = (f"{word}\t{kind}" for word, kind in entries())
    write_lines(parser.parse_args().out / "russian.tsv.gz", ["word\tlikeness", *lines])


if __name__ == "__main__":
    main()
