"""Given names and surnames by culture, and whole names made from them."""

import importlib
import pkgutil
import random
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import faker.providers.person

from corpora import read_table

LATIN_NAME = re.compile(r"[A-ZÀ-ÞĀ-ɏ][A-Za-zÀ-ɏḀ-ỿ' -]+")
ARAB_CULTURES = {"fr_DZ", "en_PK", "arab"}
ARAB_COUNTRIES = {"AE", "DZ", "EG", "IQ", "IR", "JO", "KW", "LB", "LY", "MA", "PS", "SA", "SY", "TN"}
PARTICLES = ["van", "van der", "van den", "von", "de", "de la", "da", "dos", "del", "di", "bin", "ben", "le", "ter"]
# Share of the names made, by locale prefix. Every other culture has a weight of 1.
WEIGHTS = {"us": 24, "rare": 10, "en_IN": 7, "arab": 5, "pinyin": 4, "es_": 2, "en_NG": 2, "en_GB": 3, "vi_VN": 2}


@dataclass
class Culture:
    given: list[str] = field(default_factory=list)
    surnames: list[str] = field(default_factory=list)


def faker_names(locale: str, prefix: str) -> list[str]:
    """Returns every name in the lists of a Faker locale whose attribute starts with prefix."""
    provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
    lists = (value for key, value in vars(provider).items() if re.search(prefix, key) and "format" not in key)
    return sorted({n for names in lists if isinstance(names, tuple | list | dict) for n in names if isinstance(n, str)})


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def load_cultures(corpora: Path) -> dict[str, Culture]:
    """Returns the Latin-script names of Faker's locales and of the popular names by country."""
    cultures: dict[str, Culture] = defaultdict(Culture)
    for module in pkgutil.iter_modules(faker.providers.person.__path__):
        culture = cultures["pinyin" if module.name == "zh_CN" else module.name]
        culture.given += filter(LATIN_NAME.fullmatch, faker_names(module.name, "first_.*names"))
        culture.surnames += filter(LATIN_NAME.fullmatch, faker_names(module.name, "last_.*names"))
    for native, romanised, kind, country in read_table(corpora / "lists" / "popular-names.tsv.gz"):
        for name in filter(LATIN_NAME.fullmatch, sorted({native, romanised})):
            key = "arab" if country in ARAB_COUNTRIES else {"CN": "pinyin", "KR": "korean"}.get(country, "world")
            (cultures[key].surnames if kind == "family" else cultures[key].given).append(name)
    cultures["arab"].surnames += cultures["arab"].given + cultures["fr_DZ"].surnames
    return {key: c for key, c in sorted(cultures.items()) if len(c.given) > 15 and len(c.surnames) > 15}


def us_given(corpora: Path) -> dict[str, int]:
    return {name: int(births) for name, births in read_table(corpora / "lists" / "us-given-names.tsv.gz")}


def us_surnames(corpora: Path) -> dict[str, int]:
    """Returns the rank of each surname."""
    return {row[0].title(): int(row[2]) for row in read_table(corpora / "lists" / "us-surnames.tsv.gz")}


class People:
    """Makes up names in the forms that people write them."""

    def __init__(self, corpora: Path, rng: random.Random) -> None:
        self.rng = rng
        self.cultures = load_cultures(corpora)
        births, ranks = us_given(corpora), us_surnames(corpora)
        self.cultures["us"] = Culture(
            [name for name, n in births.items() for _ in range(int((n / 3000) ** 0.6))],
            [name for name, rank in ranks.items() for _ in range(int((9000 / rank) ** 0.6))],
        )
        self.cultures["rare"] = Culture([name for name, n in births.items() if n > 60], list(ranks))
        self.keys = list(self.cultures)
        self.weights = [next((w for p, w in WEIGHTS.items() if key.startswith(p)), 1) for key in self.keys]

    def culture(self) -> str:
        return self.rng.choices(self.keys, self.weights)[0]

    def given(self, key: str = "") -> str:
        key = key or self.culture()
        name, other = self.rng.choices(self.cultures[key].given, k=2)
        if key == "pinyin" and self.rng.random() < 0.7:
            return name + other.lower()
        return f"{name}-{other}" if self.rng.random() < 0.02 else name

    def surname(self, key: str = "") -> str:
        key = key or self.culture()
        name, other = self.rng.choices(self.cultures[key].surnames, k=2)
        roll = self.rng.random()
        if key in ARAB_CULTURES and roll < 0.4:
            return self.rng.choice(["Al-", "Al-", "El-", "al-", "Abu-", "Abdel-", "Al ", "El ", "bin "]) + name
        if key.startswith(("es", "pt")) and roll < 0.3:
            return f"{name} {other}"
        if roll < 0.03:
            return f"{name}-{other}"
        if roll < 0.055:
            return f"{self.rng.choice(PARTICLES)} {name}"
        if roll < 0.07:
            return self.rng.choice(["O'", "O’", "Mc", "Mac", "D'", "St. "]) + name
        return name

    def full(self) -> str:
        key = self.culture()
        given = self.given(key)
        surname = self.surname(key if self.rng.random() < 0.8 else "")
        if key in ("pinyin", "korean", "vi_VN", "ja_JP") and self.rng.random() < 0.5:
            return f"{surname} {given}"
        initial, second = self.given()[0], self.given()[0]
        forms = {
            f"{given} {surname}": 84.0,
            f"{given} {self.given(key)} {surname}": 6,
            f"{given} {initial}. {surname}": 3,
            f"{given} {initial} {surname}": 1,
            f"{initial}. {surname}": 2,
            f"{initial}.{second}. {surname}": 0.7,
            f"{initial}. {second}. {surname}": 0.5,
            f"{given} {initial}": 1,
            f"{given} {surname.upper()}": 0.7,
            f"{surname} {given}": 1,
        }
        name = self.rng.choices(list(forms), list(forms.values()))[0]
        return unaccented(name) if self.rng.random() < 0.2 else name
