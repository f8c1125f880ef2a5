"""Sentences of a language's words drawn by frequency, so that its prose is not taken for names."""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import wordfreq

from gazetteer import towns_of
from marked import Piece, Pieces
from people import Culture, People, faker_names
from vectors import CASED_LANGUAGES, WordVectors

GAPS = {" ": 82, ", ": 6, ". ": 4, ": ": 2, ":\n": 2, "\n": 3, " (": 1}
ELISIONS = {"it": ("l", "d", "nell", "dell", "all", "sull", "dall"), "fr": ("l", "d", "qu", "n", "c", "j", "s")}


class Language(NamedTuple):
    """A language that has no corpus, and so needs names and places mixed in."""

    locale: str
    # What comes before a place, and the places that are no town.
    prepositions: str
    lands: str
    # The endings of its cases. Those with a hyphen take the place of a last vowel.
    endings: str = ""

    def forms(self, name: str) -> list[str]:
        """Returns a name with each ending. Not all of these are real words."""
        return [
            name.rstrip("aeo") + ending[1:] if ending[0] == "-" else name + ending for ending in self.endings.split()
        ]


WITHOUT_CORPUS = {
    "it": Language("it_IT", "a in da", "Italia,Europa,Francia,Germania,Stati Uniti,Sicilia,Toscana"),
    "pl": Language("pl_PL", "w do z", "Polska,Europa,Rosja,Ameryka,Francja", "-a -owi -em -iem -ie -u -ę -ą -y -i"),
    "cs": Language("cs_CZ", "v do z", "Česko,Evropa,Německo,Morava,Amerika", "-a -e -ovi -em -u -ou -y -ě -i"),
    "fi": Language("fi_FI", "", "Suomi,Eurooppa,Ruotsi,Saksa,Venäjä", "n lle lla lta a ssa sta"),
    "hu": Language("hu_HU", "", "Magyarország,Európa,Németország,Amerika", "nak nek t val vel hoz"),
    "tr": Language("tr_TR", "", "Türkiye,Avrupa,Almanya,Amerika,Türk,Türkçe"),
    "id": Language("id_ID", "di ke dari", "Indonesia,Jawa,Bali,Sumatera,Inggris,Jepang"),
    "vi": Language("vi_VN", "ở tại đến", "Việt Nam,Việt,Hà Nội,Sài Gòn,Trung Quốc,Nhật Bản,Hàn Quốc,Mỹ,Pháp"),
    "ro": Language("ro_RO", "în din la", "România,Europa,Moldova,Germania"),
    "nb": Language("no_NO", "i fra til", "Norge,Europa,Sverige,Tyskland"),
}


def inflected_names(cultures: dict[str, Culture]) -> set[str]:
    """Returns the forms that a language uses of its given names, but not those so common that they must be words."""
    found: set[str] = set()
    for code, language in WITHOUT_CORPUS.items():
        frequency = wordfreq.get_frequency_dict(code)
        for name in map(str.lower, cultures[language.locale].given if language.endings else []):
            found |= {form for form in language.forms(name) if 0 < frequency.get(form, 0) < frequency.get(name, 0)}
    return found


class Salad:
    def __init__(self, code: str, people: People, things: list[str], looks_like_name: Callable[[str], bool]) -> None:
        self.code, self.language = code, WITHOUT_CORPUS.get(code)
        self.people, self.things, self.rng = people, things, random.Random(code)
        ranks = WordVectors(f"{code}_core_news_md-3.8.0", 1).rank if code in CASED_LANGUAGES else {}
        # The commonest words of a language stay even if they are names elsewhere: Polish "stan".
        ordinary = 1e-4 if self.language else 1

        def is_word(word: str, frequency: float) -> bool:
            if word in ranks:
                return ranks[word] < ranks.get(word.title(), len(ranks))
            return word.title() not in ranks and (frequency > ordinary or not looks_like_name(word))

        table = itertools.islice(wordfreq.get_frequency_dict(code).items(), 120000)
        self.words = {w: f**0.8 for w, f in table if w.isalpha() and is_word(w, f)}

    def inflected(self, language: Language, name: str) -> str:
        if not language.endings or self.rng.random() < 0.35:
            return name
        return self.rng.choice(language.forms(name))

    def vietnamese_name(self) -> str:
        """Any ordinary syllable can be a given name, and the surname comes first."""
        syllables = self.rng.choice([faker_names("vi_VN", "first_names|middle_names"), list(self.words)[150:2500]])
        given = " ".join(self.rng.choices(syllables, k=self.rng.choice([1, 2]))).title()
        return self.rng.choice(["", "", self.rng.choice(faker_names("vi_VN", "last_names")) + " "]) + given

    def name(self, language: Language) -> Piece:
        if self.code == "vi":
            return self.vietnamese_name(), "PERSON"
        culture = language.locale if language.locale in self.people.cultures and self.rng.random() < 0.75 else ""
        given, surname = self.people.given(culture), self.people.surname(culture)
        full = f"{given} {surname}"
        name = self.rng.choices([given, surname, full], [6, 1, 3])[0]
        return " ".join(self.inflected(language, part) for part in name.split()), "PERSON"

    def place(self, language: Language) -> Pieces:
        place = self.rng.choice(self.rng.choice([language.lands.split(","), towns_of(language.locale[-2:])]))
        preposition = self.rng.choice([*(word + " " for word in language.prepositions.split()), ""])
        return [(preposition, ""), (self.inflected(language, place), "LOCATION")]

    def sentences(self, count: int) -> Iterator[Pieces]:
        rng, language = self.rng, self.language
        drawn = iter(rng.choices(list(self.words), list(self.words.values()), k=count * 8))
        for _ in range(count):
            words = list(itertools.islice(drawn, 8))
            gaps = [*rng.choices(list(GAPS), list(GAPS.values()), k=7), rng.choice(".,?")]
            starts = [rng.random() < 0.9, *(gap[-1] == "\n" or gap[0] == "." for gap in gaps[:-1])]
            gaps = ["'" if w in ELISIONS.get(self.code, ()) else gap for w, gap in zip(words, gaps, strict=True)]
            pieces = [((w.title() if s else w) + gap, "MISC") for w, s, gap in zip(words, starts, gaps, strict=True)]
            at, roll = rng.randrange(1, len(pieces)), rng.random() * count**0.5
            if language and roll < 2:
                pieces[0:1] = [self.name(language), (" ", "")]
            elif language and roll < 20:
                pieces[at:at] = [self.name(language), (rng.choice([" ", " ", " ", ", "]), "")]
            elif language and roll < 27:
                pieces[at:at] = [*self.place(language), (" ", "")]
            elif rng.random() < 0.04:
                pieces.insert(at, (rng.choice(self.things) + " ", "MISC"))
            yield pieces
