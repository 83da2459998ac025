"""The d20, and damage dice."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from shadowtable.dice.notation import parse
from shadowtable.dice.roll import Die, Faces, Roll, Weights, key_of
from shadowtable.dice.sums import Handful, Total
from shadowtable.errors import InputError

MOST_DICE, MOST_SIDES = 50, 100
_DAMAGE = re.compile(r"(\d{0,3}d\d{1,4}\+)*\d{0,3}d\d{1,4}([+-]\d{1,4})?", re.ASCII)


class Mode(StrEnum):
    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @classmethod
    def of(cls, advantage: object, disadvantage: object = False) -> "Mode":
        """Neither stacks, and any of each cancel out."""
        if bool(advantage) == bool(disadvantage):
            return cls.NORMAL
        return cls.ADVANTAGE if advantage else cls.DISADVANTAGE


class Rolled(NamedTuple):
    total: int
    natural: int


@dataclass(frozen=True)
class D20(Roll[Rolled]):
    """The natural die is read from the faces, so Karma can raise the total without making a critical."""

    bonus: int = 0
    mode: Mode = Mode.NORMAL
    naturals: bool = False  # Whether a 1 and a 20 are special.

    unit = "total"

    def __str__(self) -> str:
        mode = "" if self.mode is Mode.NORMAL else f" with {self.mode}"
        return f"d20{f'{self.bonus:+}' if self.bonus else ''}{mode}".replace("-", "−")

    @property
    def key(self) -> str:
        return key_of(
            "D20", bonus=self.bonus, mode=f"<Mode.{self.mode.upper()}: '{self.mode}'>", naturals=self.naturals
        )

    @property
    def sides(self) -> Faces:
        return (20,) if self.mode is Mode.NORMAL else (20, 20)

    @property
    def span(self) -> range:
        return range(1 + self.bonus, 21 + self.bonus)

    def natural(self, faces: Faces) -> int:
        return min(faces) if self.mode is Mode.DISADVANTAGE else max(faces)

    def count(self, faces: Faces) -> int:
        return self.natural(faces) + self.bonus

    def reading(self, count: int, faces: Faces) -> Rolled:
        return Rolled(count, self.natural(faces) if faces else count - self.bonus)

    def weights(self) -> Weights[Rolled]:
        keep = {Mode.NORMAL: 0, Mode.ADVANTAGE: 1, Mode.DISADVANTAGE: -1}[self.mode]
        ways, total = Handful(len(self.sides), 20, keep).weights()
        return Weights({Rolled(face + self.bonus, face): count for face, count in ways.items()}, total)

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        kept = faces.index(self.natural(faces)) if faces else 0
        looks = {1: "one", 20: "hit"} if self.naturals else {}
        return tuple(
            Die(face, 20, looks.get(face, "") if at == kept else "dropped") for at, face in enumerate(faces)
        )

    def remark(self, faces: Faces) -> str:
        natural = self.natural(faces)
        return f"Natural {natural}" if self.naturals and natural in (1, 20) else ""


@lru_cache(maxsize=512)
def d20(bonus: int, mode: Mode, naturals: bool) -> D20:
    return D20(bonus, mode, naturals)


@lru_cache(maxsize=512)
def damage_dice(text: str) -> Total:
    """Such as "2d8+3", or a flat "1"."""
    bare = "".join(text.lower().replace("−", "-").split())
    if re.fullmatch(r"[0-9]{1,4}", bare):
        return Total((), int(bare))
    if not _DAMAGE.fullmatch(bare):
        raise InputError(f"Cannot read {text[:40]!r} as damage. Type dice such as 2d8+3, or a number.")
    dice = parse(bare).roll
    assert isinstance(dice, Total)
    if len(dice.sides) > MOST_DICE or max(dice.sides, default=0) > MOST_SIDES:
        raise InputError(f"Damage is at most {MOST_DICE} dice of up to {MOST_SIDES} sides.")
    return dice


def written(dice: Total) -> str:
    return str(dice).replace("-", "−") or "0"
