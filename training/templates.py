"""Expands the sentence templates in templates/ into labelled text."""

import random
import re
from collections.abc import Callable
from pathlib import Path

from marked import Pieces

FOLDER = Path(__file__).with_name("templates")
CHOICE = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
SLOT = re.compile(r"\{(\w+)\}")
# A filler gives a template to expand, and the entity type of the result.
Filler = Callable[[], tuple[str, str]]


def read_lines(name: str) -> list[str]:
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n").replace("\\t", "\t") for line in lines if not line.startswith("# ")]


class Templates:
    def __init__(self, name: str, fillers: dict[str, Filler], rng: random.Random) -> None:
        self.lines, self.fillers, self.rng = read_lines(name), fillers, rng
        slots = (line.split(" ", 1) for line in read_lines("slots"))
        self.choices = {slot.removeprefix(f"{name}:"): choices.split("|") for slot, choices in slots}

    def sample(self) -> Pieces:
        return self.expand(self.rng.choice(self.lines))

    def expand(self, template: str) -> Pieces:
        while CHOICE.search(template):  # choices may nest
            template = CHOICE.sub(lambda m: self.rng.choice(m[1].split("|")), template)
        template = template.replace("¦", "|")
        pieces: Pieces = []
        for i, part in enumerate(SLOT.split(template)):
            if i % 2 == 0:
                pieces.append((part, ""))
                continue
            text, kind = self.fillers[part]() if part in self.fillers else (self.rng.choice(self.choices[part]), "")
            inner = self.expand(text)
            pieces += [("".join(text for text, _ in inner), kind)] if kind else inner
        return pieces

    def pick(self, slot: str) -> str:
        return self.rng.choice(self.choices[slot])
