"""Chips: a test, a roll, an NPC, a lock or a clock, named in a code span such as `test: Perception 2`."""

import re
from dataclasses import dataclass
from enum import StrEnum

CHIP = re.compile(r"\s*(?P<does>test|roll|dice|npc|lock|clock)\s*:(?P<rest>[^`]+)", re.IGNORECASE)
_FIGURE = re.compile(
    r"[\s,(]+(?:dc |tn |rating )?(?P<figure>[+−-]?\d{1,4})(?:\s*(?P<unit>[a-z]+))?\)?(?=,|$)", re.I
)
MAX_CHIP = 200


class Does(StrEnum):
    TEST = "test"
    ROLL = "roll"
    NPC = "npc"
    LOCK = "lock"
    CLOCK = "clock"


@dataclass(frozen=True)
class Chip:
    does: Does
    text: str  # All that follows the colon.
    name: str
    figure: int | None = None  # A difficulty, a rating or a length of time.
    unit: str = ""
    words: tuple[str, ...] = ()  # What follows, between commas: "secret", or the skill that opens a lock.

    @property
    def source(self) -> str:
        return f"{self.does}: {self.text}"

    @property
    def public(self) -> str:
        """What a player reads in its place."""
        return "a roll" if self.does is Does.ROLL else re.split(r"[\d(]", self.name)[0].strip(" +-−")


def read_chip(code: str) -> Chip | None:
    found = CHIP.fullmatch(code)
    if found is None:
        return None
    does, text = Does(found["does"].lower().replace("dice", "roll")), " ".join(found["rest"].split())[:MAX_CHIP]
    if does in (Does.ROLL, Does.NPC):
        return Chip(does, text, text)
    figure = _FIGURE.search(text)
    name, *words = (each.strip() for each in (text.replace(figure[0], "", 1) if figure else text).split(","))
    if figure is None:
        return Chip(does, text, name, words=tuple(words))
    number = int(figure["figure"].replace("−", "-"))
    return Chip(does, text, name, number, (figure["unit"] or "").lower(), tuple(words))
