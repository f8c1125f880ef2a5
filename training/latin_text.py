"""Builds the training text for Latin scripts: the corpora, varied copies of them, templates and negatives."""

import argparse
import itertools
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from faker import Faker

from corpora import is_tuning, read_rows, read_table, unlabelled, write_rows
from gazetteer import brands, senses, things, towns
from marked import Pieces, has_person, to_pieces, to_row
from people import People
from salad import WITHOUT_CORPUS, Salad
from templates import Filler, Templates
from usage import WORD

FOREIGN = [*WITHOUT_CORPUS, "de", "fr", "es", "pt", "nl", "da", "sv"]
SOURCE_SUFFIXES = {".go", ".py", ".js", ".ts", ".json", ".yaml", ".yml", ".md", ".txt", ".log", ".h", ".sh", ".proto"}
# The corpora most like prompts and mail, and the only natural German one, count twice.
CLOSEST = ("prompts", "tuning", "en-ewt", "en-btc", "en-wnut17", "de-germeval")
THINGS = ("LOCATION", "ORGANIZATION", "MISC")
BEFORE_NAME = {"text", "call", "tell", "let", "with", "for", "me", "you", "name", "called", "and", "to"}
PRONOUNS = {
    "en": re.compile(r"\b([Hh]e|[Ss]he|him|[Hh]is)\b(?!['’])"),
    "de": re.compile(r"\b([Ee]r|ihm|ihn|[Ss]eine[nmrs]?)\b"),
    "nl": re.compile(r"\b([Hh]ij|hem)\b"),
    "da": re.compile(r"\b([Hh]an|[Hh]un|ham|hende)\b"),
    "sv": re.compile(r"\b([Hh]an|[Hh]on|honom|henne)\b"),
    "pt": re.compile(r"\b([Ee]le|[Ee]la)\b"),
}
CREDITS = re.compile(
    r"copyright|author|\(c\)|thanks|contribut|maintainer|licen[sc]e|@\w+\.\w|\bby [A-Z]", re.IGNORECASE
)


class Entry(NamedTuple):
    """The columns of words.tsv.gz; see lexicon.py."""

    cluster: int
    person: int
    entity: int
    any_case: int
    given: int
    surname: int
    capitals: int
    frequency: int
    language: int
    capital_gate: int
    lower_gate: int
    precedes: int
    follows: int
    cue: int


class Builder:
    def __init__(self, corpora: Path, out: Path) -> None:
        self.rng = random.Random(1)
        self.corpora, self.out = corpora, out
        self.people = People(corpora, self.rng)
        self.lexicon = {row[0]: Entry(*map(int, row[1:])) for row in read_table(out / "words.tsv.gz")}
        # The tail of the lexicon is too noisy to draw words from.
        reliable = list(itertools.islice(self.lexicon.items(), 245000))
        english = [(w, e) for w, e in reliable if e.language == 1 and len(w) > 2]
        self.nouns = [w for w, e in english if 3 <= e.frequency <= 6 and e.capitals <= 3 and e.given < 3]
        self.places = [w.title() for w, e in english if e.entity >= 6 and e.capitals >= 5 and e.frequency >= 2]
        self.unlisted = [w.title() for w, e in reliable if e.person >= 11 and e.given + e.surname == 0]
        rare = ((w, e) for w, e in reliable if e.capitals >= 4 and e.frequency <= 3 and e.language <= 1)
        self.things = [w.title() for w, e in rare if 4 <= e.person <= 10 and e.given + e.surname < 3]
        self.terms = [[t for t in kind if not any(map(self.is_listed, t.split()))] for kind in things()]
        self.towns = [town.title() for town in towns() if not self.is_listed(town)]
        self.word_names = [w.title() for w, e in english if e.given >= 4 and e.capitals <= 4 and e.frequency >= 4]
        self.word_names += [w.title() for w, e in english if e.given >= 5 and e.capitals <= 4] * 2
        self.brands = [title for word, title in brands().items() if not any(map(self.is_listed, word.split()))]
        self.thinkers = [w.title() for w, e in english if e.person >= 13 and e.given < 3 and senses().get(w)]
        self.common = [w for w, e in english if e.frequency >= 6 and e.capitals <= 2 and len(w) > 4]

    def chance(self, p: float) -> bool:
        return self.rng.random() < p

    def looks_like_name(self, word: str) -> bool:
        entry = self.lexicon.get(word.lower())
        return entry is not None and entry.any_case >= 4 and entry.capitals >= 4

    def is_listed(self, word: str) -> bool:
        entry = self.lexicon.get(word)
        return entry is not None and (entry.given >= 3 or entry.surname >= 4)

    def doubt_names(self, pieces: Pieces) -> Pieces:
        """Marks the likely names outside every span as UNKNOWN, in text whose labels are incomplete."""
        result: Pieces = []
        for text, kind in pieces:
            parts = [text] if kind else re.split(r"([^\W_]+)", text)
            result += [(part, kind or ("UNKNOWN" if self.looks_like_name(part) else "")) for part in parts]
        return result

    def restore_case(self, pieces: Pieces, german: bool) -> Pieces:
        def recase(word: str, in_entity: bool) -> str:
            entry = self.lexicon.get(word)
            if entry is None:
                # Most German words that the lexicon lacks are compound nouns.
                is_noun = german and len(word) > 9 and not re.search(r"(isch|lich|ig|end|t)e[nmrs]?$", word)
                return word.title() if in_entity or is_noun else word
            particle = len(word) in (2, 3) and entry.frequency == 7 and entry.given < 5
            return word.title() if (in_entity and not particle) or entry.capitals >= 5 else word

        parts = [(re.split(r"([^\W_]+)", text), kind) for text, kind in pieces if text]
        cased = [("".join(recase(word, bool(kind)) for word in words), kind) for words, kind in parts]
        return [(cased[0][0][0].upper() + cased[0][0][1:], cased[0][1]), *cased[1:]]

    def given(self, culture: str = "") -> str:
        return self.rng.choice(self.word_names) if self.chance(0.05) else self.people.given(culture)

    def surname(self) -> str:
        return self.rng.choice(self.unlisted) if self.chance(0.3) else self.people.surname()

    def accented_name(self) -> str:
        """Returns a full name with the letters that prose in other languages teaches to be no name."""
        while max(name := self.people.full()) <= "ÿ":
            pass
        return name

    def with_initials(self) -> str:
        dot = self.rng.choice([". ", ". ", "."])
        initials = dot.join(self.given()[0] for _ in range(self.rng.choice([1, 2, 2])))
        return f"{initials}. {self.surname()}"

    def typo(self) -> str:
        word = self.rng.choice(self.common)
        at = self.rng.randrange(1, len(word) - 1)
        slip = self.rng.choice([word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2]])
        return (word[:at] + slip + word[at + 2 :]).title()

    def requests(self) -> Iterator[Pieces]:
        """Yields CLINC's requests, in which a common given name after a word such as "text" is a person's."""
        for text in unlabelled(self.corpora, "en-clinc"):
            pieces = self.doubt_names([(text, "")])
            for i, (word, kind) in enumerate(pieces[2:], 2):
                if kind and pieces[i - 2][0] in BEFORE_NAME and self.lexicon[word.lower()].given >= 5:
                    pieces[i] = (word, "PERSON" if self.lexicon[word.lower()].entity < 4 else kind)
            yield pieces
            for _ in range(3 * has_person(pieces)):
                yield [(part.lower(), kind) for part, kind in self.swap_names(pieces)]

    def swap_names(self, pieces: Pieces) -> Pieces:
        def other(name: str) -> str:
            if " " in name:
                return self.people.full()
            entry = self.lexicon.get(name.lower())
            return self.given() if entry and entry.given > entry.surname else self.surname()

        return [(other(text) if kind == "PERSON" else text, kind) for text, kind in pieces]

    def swap_things(self, pieces: Pieces) -> Pieces:
        """Does for places, firms and products what swap_names does, lest every rare word be taken for a name."""
        return [
            (self.rng.choice(self.things) if kind in THINGS and text.istitle() and text.isalpha() else text, kind)
            for text, kind in pieces
        ]

    def name_pronouns(self, pieces: Pieces, pronouns: re.Pattern[str]) -> Pieces:
        """Puts a name in the place of each pronoun, which gives names many natural contexts."""
        result: Pieces = []
        for text, kind in pieces:
            for i, part in enumerate([text] if kind == "PERSON" else pronouns.split(text)):
                if i % 2 == 0:
                    result.append((part, kind))
                    continue
                name = self.rng.choices([self.given, self.surname, self.people.full], [3, 4, 3])[0]()
                name += "s" * part.lower().startswith("sein")
                result += [(name, "PERSON"), ("'s" if part.lower() == "his" else "", "")]
        return result

    def vary_case(self, pieces: Pieces, lower: float) -> Pieces:
        roll = self.rng.random()
        if roll < lower:
            return [(text.lower(), kind) for text, kind in pieces]
        if roll < lower * 1.2:
            return [(text.lower() if kind else text, kind) for text, kind in pieces]
        if roll > 0.985:
            return [(text.upper(), kind) for text, kind in pieces]
        if roll > 0.975:
            return [(text.upper() if kind else text, kind) for text, kind in pieces]
        return pieces

    def corpus(self, path: Path) -> Iterator[Pieces]:
        english = path.name.startswith(("en", "prompts", "tuning"))
        pronouns = PRONOUNS.get("en" if english else path.name[:2])
        for row in read_rows(path):
            if is_tuning(row["text"]):
                continue
            pieces = to_pieces(row, "MISC" if path.name.startswith(("en-sgd", "neg")) else "")
            if "multiconer" in path.name:
                pieces = self.doubt_names(pieces)
                if self.chance(0.3):
                    yield pieces
                if self.chance(0.6):
                    pieces = self.restore_case(pieces, path.name.startswith("de"))
                    yield (
                        self.name_pronouns(pieces, pronouns)
                        if pronouns and self.chance(0.2 if english else 0.7)
                        else pieces
                    )
                continue
            yield pieces
            if pronouns and pronouns.search(row["text"]) and self.chance(0.5 if english else 1):
                yield self.vary_case(self.name_pronouns(pieces, pronouns), 0.15)
            if (swapped := self.swap_things(pieces)) != pieces and self.chance(0.7):
                yield swapped
            if english and self.chance(0.3):
                yield self.vary_case(pieces, 0.8)
            if has_person(pieces) and self.chance(0.7 if english else 0.4):
                yield self.vary_case(self.swap_names(pieces), 0.15)

    def fillers(self) -> dict[str, Filler]:
        rng, people, fake = self.rng, self.people, Faker()
        fake.seed_instance(1)
        emails = [fake.email() for _ in range(300)]
        dates = [
            fake.date(rng.choice(["%Y-%m-%d", "%B %d", "%d %b %Y", "%m/%d/%Y", "%A"]), 1700000000) for _ in range(300)
        ]
        jobs = [fake.job().title() for _ in range(400)]
        return {
            "F": lambda: (self.accented_name() if self.chance(0.1) else people.full(), "PERSON"),
            "G": lambda: (self.given(), "PERSON"),
            "W": lambda: (rng.choice(self.word_names), "PERSON"),
            "S": lambda: (self.surname(), "PERSON"),
            "N": lambda: (rng.choices(["{F}", "{G}", "{S}"], [56, 40, 4])[0], ""),
            "H": lambda: (rng.choices(["{G}", "{W}", "{F}", "{S}"], [52, 30, 12, 6])[0], ""),
            "I": lambda: (self.with_initials(), "PERSON"),
            "Thinker": lambda: (rng.choice(self.thinkers), "MISC"),
            "Typo": lambda: (self.typo(), ""),
            "app": lambda: (rng.choice([rng.choice(self.brands), "{tech}"]), "MISC"),
            "P": lambda: ("{program}", "MISC"),
            "namedtown": lambda: ("{namesake}", "LOCATION"),
            "J": lambda: (f"{self.given()}_{self.surname()}", "PERSON"),
            "R": lambda: ("{S}, {G}", "PERSON"),
            "T": lambda: ("{honorific} [{S}|{S}|{F}]", ""),
            "Word": lambda: (rng.choice(self.nouns).title(), "MISC"),
            "Phrase": lambda: ("{Word} [{Word}|{Word}|{Word} {Word}|and {Word}|of {Word}]", "MISC"),
            "Job": lambda: (rng.choice(jobs), "MISC"),
            "city": lambda: (rng.choice(self.places), "LOCATION"),
            "place": lambda: (
                "[{F}|{S}|{S}|St. {G}|{city}|{G}'s] [{venue}|{venue}|{venue}|Grill|Kitchen|Diner]",
                "LOCATION",
            ),
            "street": lambda: ("{num} [{S}|{S}|{G}|{F}|{Word}|{Word} {Word}] {road}", "LOCATION"),
            "org": lambda: (
                "[{brand}|{brand}|{S} {trade}|{Word} {trade}|{Word} {Word} {trade}|{city} {trade}]",
                "ORGANIZATION",
            ),
            "product": lambda: ("[{brand}|{Word}|{city}] [{Word} |][{edition}|{goods}|{edition} {goods}]", "MISC"),
            "code": lambda: (rng.choice(["-", "_", "."]).join(rng.choices(self.nouns, k=2)), ""),
            "var": lambda: (self.rng.choice([people.surname, self.given])("us").lower(), "MISC"),
            "CONST": lambda: (self.rng.choice([rng.choice(self.nouns)] * 4 + [self.surname()]).upper(), "MISC"),
            "Thing": lambda: (rng.choice(self.things), "MISC"),
            "Term": lambda: (rng.choice([str.title, str.capitalize])(rng.choice(rng.choice(self.terms))), "MISC"),
            "term": lambda: (rng.choice(rng.choice(self.terms)), "MISC"),
            "town": lambda: (rng.choice(self.towns), "LOCATION"),
            "email": lambda: (rng.choice(emails), ""),
            "date": lambda: (rng.choice(dates), ""),
            "phone": lambda: ("[+1 |+44 |(0|]{num}[-| |) ]{num}", ""),
            "num": lambda: (str(int(10 ** rng.uniform(0, 4))), ""),
        }

    def templated(self, name: str, count: int) -> Iterator[Pieces]:
        templates = Templates(name, self.fillers(), self.rng)
        for _ in range(count):
            pieces = self.vary_case(templates.sample(), 0.2)
            if self.chance(0.4):
                pieces += [(self.rng.choice([" ", "\n", "\n\n", ". "]) if pieces[-1][0].endswith(".") else "\n", "")]
                pieces += templates.sample()
            yield pieces

    def source_code(self, folder: Path, count: int) -> Iterator[Pieces]:
        """Yields excerpts of code, less those that credit or may mention someone."""
        files = sorted(p for p in folder.rglob("*") if p.suffix in SOURCE_SUFFIXES and "fake" not in str(p))
        for path in self.rng.choices(files, k=count // 4):
            if not path.is_file() or path.stat().st_size > 300000:
                continue
            lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
            for start in {self.rng.randrange(len(lines) + 1) for _ in range(4)}:
                text = "\n".join(lines[start : start + 8])[:600]
                capitalised = (w for w in WORD.findall(text) if w.istitle() and w.lower() in self.lexicon)
                if not CREDITS.search(text) and not any(self.lexicon[w.lower()].any_case >= 6 for w in capitalised):
                    yield [(text, "MISC")]

    def sources(self, files: list[Path], code: list[Path]) -> Iterator[tuple[str, Iterable[Pieces]]]:
        for path in files:
            passes = 2 if path.name.startswith(CLOSEST) else 1
            yield path.name.split(".")[0], (pieces for _ in range(passes) for pieces in self.corpus(path))
        yield "clinc", self.requests()
        yield "templates-work", self.templated("work", 20000)
        yield "templates-en", self.templated("en", 32000)
        yield "templates-europe", self.templated("europe", 5000)
        for language in FOREIGN:
            salad = Salad(language, self.people, self.brands, self.looks_like_name)
            count = 20000 if language in ("it", "pl") else 3000 if salad.language else 1500
            yield f"salad-{language}", salad.sentences(count)
        for i, folder in enumerate(code):
            yield f"code-{i}", self.source_code(folder, 110000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("code", type=Path, nargs="+", help="folders of source code, used as text without names")
    args = parser.parse_args()
    files = [f for f in sorted(args.corpora.glob("train/*.gz")) if not f.name.startswith(("zh", "ko"))]
    files += sorted(args.out.glob("*prompts*.gz"))
    for name, texts in Builder(args.corpora, args.out).sources(files, args.code):
        write_rows(args.out / "latin" / f"{name}.jsonl.gz", map(to_row, texts))
    for path in files:
        write_rows(args.out / "tuning" / path.name, (row for row in read_rows(path) if is_tuning(row["text"])))


if __name__ == "__main__":
    main()
