"""Builds the training text for Chinese and Korean: the corpora, copies with other names, templates and negatives."""

import argparse
import itertools
import random
import re
from collections.abc import Iterator
from pathlib import Path

from opencc import OpenCC

import japanese
from corpora import is_tuning, read_rows, read_table, write_rows
from dictionary import FOREIGN_NAME, NATIVE_NAME, NOUN, OTHER_WORD, PLACE, Dictionary, has_final_consonant
from marked import Pieces, has_person, to_pieces, to_row
from people import faker_names
from templates import Filler, Templates

PARTICLE = re.compile(r"<(\w+)/(\w+)>")
# The particles whose form depends on the sound before them, as they start the text after a name.
AFTER_NAME = [("은", "는"), ("이", "가"), ("을", "를"), ("과", "와")]
KOREAN_ENDINGS = [
    "",
    "",
    "",
    "<은/는>",
    "<이/가>",
    "<을/를>",
    "의",
    "에",
    "에서",
    "<과/와>",
    "도",
    "<으로/로>",
    "입니다.",
]
PRONOUN = {"zh": re.compile("(?<![其吉])([他她])(?![们們人])"), "ko": re.compile(r"(?<!\w)(그녀|그)(?=[는가를의와] )")}


def agree(pieces: Pieces) -> Pieces:
    """Picks the form of each Korean particle."""
    result: Pieces = []
    last = " "
    for text, kind in pieces:
        while match := PARTICLE.search(text):
            before = (last + text[: match.start()])[-1]
            text = text[: match.start()] + match[1 if has_final_consonant(before) else 2] + text[match.end() :]
        result.append((text, kind))
        last = text[-1:] or last
    return result


class Builder:
    def __init__(self, language: str, out: Path) -> None:
        self.language, self.rng = language, random.Random(1)
        self.words = words = Dictionary(language)
        if language == "zh":
            refined = (row for row in read_table(out / "phrases.tsv.gz") if row[0] in words.kinds)
            words.kinds |= {word: int(kind) for word, kind, _ in refined}
        self.native, self.foreign = [w for w in words.of_kind(NATIVE_NAME) if len(w) == 3], words.of_kind(FOREIGN_NAME)
        self.foreign = [w for w in self.foreign if len(w) <= 5 and words.zipf[w] > 1.1]
        self.modern = faker_names({"zh": "zh_CN", "ko": "ko_KR"}[language], "^first_names")
        self.nouns = [w for w in words.of_kind(NOUN) if words.zipf[w] > 3]
        self.places = [w for w in words.of_kind(PLACE) if words.zipf[w] > 2.5]
        self.towns = sorted(words.towns) + self.places * 4

    def surname(self) -> str:
        return self.rng.choice(self.native)[0]

    def given(self) -> str:
        first, second = self.rng.choices(self.native, k=2)
        return self.rng.choices([first[1:], first[1] + second[2], self.rng.choice(self.modern)], [5, 3, 2])[0]

    def native_name(self) -> str:
        short = self.rng.random() < (0.2 if self.language == "zh" else 0.02)
        return self.surname() + (self.given()[-1] if short else self.given())

    def transliteration(self) -> str:
        """Returns a foreign name, at times spliced from two, as most real ones are in no dictionary."""
        first, second = self.rng.choices(self.foreign, k=2)
        return first[: len(first) // 2 + 1] + second[len(second) // 2 :] if self.rng.random() < 0.35 else first

    def foreign_name(self) -> str:
        joint = "·" if self.language == "zh" else self.rng.choice([" ", " ", ""])
        return joint.join(self.transliteration() for _ in range(self.rng.choice([1, 1, 2])))

    def name(self) -> str:
        return self.foreign_name() if self.rng.random() < 0.1 else self.native_name()

    def swap_names(self, pieces: Pieces) -> Pieces:
        result: Pieces = []
        for text, kind in pieces:
            if kind == "PERSON" and len(text) > 1 and not re.search("[A-Za-z모]", text):
                native = self.rng.random() < (0.8 if len(text) <= 3 else 0.2)
                text = self.native_name() if native else self.foreign_name()
            elif result and result[-1][1] == "PERSON":
                text = next((f"<{a}/{b}>{text[1:]}" for a, b in AFTER_NAME if text[:2] in (a + " ", b + " ")), text)
            result.append((text, kind))
        return agree(result)

    def name_pronouns(self, pieces: Pieces) -> Pieces:
        """Puts a name in the place of each pronoun, which gives names many natural contexts."""
        result: Pieces = []
        for text, kind in pieces:
            for i, part in enumerate([text] if kind else PRONOUN[self.language].split(text)):
                result.append(
                    (self.rng.choice([self.name, self.name, self.given])(), "PERSON") if i % 2 else (part, kind)
                )
        return result

    def doubt_names(self, pieces: Pieces) -> Pieces:
        """Marks the likely names outside every span as UNKNOWN, in text whose labels are incomplete."""

        def likely(word: str) -> bool:
            return any(self.words.kinds.get(word[:n]) in (NATIVE_NAME, FOREIGN_NAME) for n in range(2, 7))

        parts = ((part, kind) for text, kind in pieces for part in ([text] if kind else re.split(r"(\w+)", text)))
        return [(part, kind or ("UNKNOWN" if likely(part) else "")) for part, kind in parts]

    def corpus(self, path: Path) -> Iterator[Pieces]:
        for row in read_rows(path):
            if is_tuning(row["text"]):
                continue
            pieces = to_pieces(row)
            if "multiconer" in path.name:
                if self.rng.random() < 0.5:
                    yield self.doubt_names(pieces)
                continue
            yield from [pieces] * (1 if "gsd" in path.name else 2)
            for _ in range((4 if self.language == "ko" else 2) * has_person(pieces)):
                yield self.swap_names(pieces)
            if PRONOUN[self.language].search(row["text"]):
                yield self.name_pronouns(pieces)
            if any(kind == "LOCATION" for _, kind in pieces):
                yield agree(
                    [(self.rng.choice(self.towns) if kind == "LOCATION" else text, kind) for text, kind in pieces]
                )

    def templated(self, count: int) -> Iterator[Pieces]:
        rng = self.rng
        fillers: dict[str, Filler] = {
            "N": lambda: (self.name(), "PERSON"),
            "G": lambda: (self.given(), "PERSON"),
            "S": lambda: (self.surname(), "PERSON"),
            "Nick": lambda: (rng.choice("小小小老阿") + rng.choice([self.surname(), self.given()[-1]]), "PERSON"),
            "Thinker": lambda: (rng.choice(self.foreign), "MISC"),
            "word": lambda: (rng.choice(self.nouns), ""),
            "city": lambda: (rng.choice(self.places), "LOCATION"),
            "num": lambda: (str(rng.randrange(1, 999)), ""),
            "phone": lambda: ("[010-|139|+86 |02 ]{num}{num}", ""),
            "email": lambda: ("user{num}@example.com", ""),
        }
        templates, traditional = Templates(self.language, fillers, rng), OpenCC("s2t").convert
        for _ in range(count):
            pieces = agree(templates.sample())
            yield [(traditional(text), kind) for text, kind in pieces] if rng.random() < 0.12 else pieces

    def word_salad(self, count: int) -> Iterator[Pieces]:
        """Yields runs of ordinary words, which show the tagger far more vocabulary than the corpora hold."""
        words = [w for w, kind in self.words.kinds.items() if kind in (NOUN, OTHER_WORD)]
        drawn = iter(self.rng.choices(words, [10 ** (0.75 * self.words.zipf[w]) for w in words], k=count * 8))
        for _ in range(count):
            sentence = list(itertools.islice(drawn, 8))
            if self.language == "ko":
                sentence = [w + self.rng.choice(KOREAN_ENDINGS) * (self.words.kinds[w] == NOUN) + " " for w in sentence]
            yield agree([("".join(sentence), "MISC")])


def character_tables(count: int) -> Iterator[Pieces]:
    """Yields characters in the order of their codes, as the tables of an encoding have them."""
    rng = random.Random(1)
    for _ in range(count):
        codes = rng.choice([range(0x4E00, 0x9F00), range(0xAC00, 0xD700)])
        at = rng.randrange(len(codes))
        yield [("".join(chr(code) for code in codes[at : at + 120] if rng.random() < 0.2), "MISC")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    sources = {"japanese": japanese.texts(5000), "tables": character_tables(1200)}
    for language in ("zh", "ko"):
        builder = Builder(language, args.out)
        for path in sorted(args.corpora.glob(f"train/{language}-*.gz")):
            sources[path.name.split(".")[0]] = builder.corpus(path)
            write_rows(args.out / "tuning" / path.name, (r for r in read_rows(path) if is_tuning(r["text"])))
        sources |= {f"templates-{language}": builder.templated(9000), f"salad-{language}": builder.word_salad(8000)}
    sources["prompts"] = map(to_pieces, read_rows(args.out / "tuning-prompts.jsonl.gz"))
    for name, texts in sources.items():
        write_rows(args.out / "cjk" / f"{name}.jsonl.gz", map(to_row, texts))


if __name__ == "__main__":
    main()
