"""The columns of the critters' tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, OneOf, Rating, Words
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.sr2.tables import Level, Vision
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES


class Works(StrEnum):
    """How a critter's power or weakness is played."""

    PASSIVE = "passive"
    CONTEST = "contest"
    DRAIN = "drain"
    BOLT = "bolt"
    BOON = "boon"
    BITE = "bite"
    AURA = "aura"
    REGENERATION = "regeneration"
    WEAKNESS = "weakness"


@dataclass(frozen=True, kw_only=True, eq=False)
class Critter(Row):
    attributes: Mapping[Annotated[str, OneOf(*ATTRIBUTES)], Rating] = field(default_factory=dict)
    reaction: Annotated[int, Between(1, 50)]
    initiative_dice: Annotated[int, Between(1, 10)] = 1
    running: Annotated[int, Between(1, 20)] = 3
    perception: Rating
    armor: Rating = 0
    power: Rating
    level: Level
    adds_strength: bool = False
    stun: bool = False
    reach: Annotated[int, Between(0, 10)] = 0
    dual: bool = False  # It lives in astral space too.
    powers: tuple[Annotated[str, KeyOf("critter_powers")], ...] = ()
    bane: Words = ""  # What its weaknesses are to.


@dataclass(frozen=True, kw_only=True, eq=False)
class CritterPower(Row):
    works: Works = Works.PASSIVE
    condition: Annotated[str, KeyOf("critter_conditions", "")] = ""
    lasting: bool = False  # The condition stays until the GM ends it.
    power: Rating = 0
    level: Level = Level.MODERATE
    stun: bool = False
    area: bool = False
    vision: Vision = Vision.NORMAL
