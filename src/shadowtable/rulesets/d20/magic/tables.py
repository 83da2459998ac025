"""Spells, and the powers of talents, gear and creatures, which work in the same ways."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Distance,
    KeyOf,
    OneOf,
    Rating,
    Shift,
    Tables,
    naming,
)
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.d20.build import Ability
from shadowtable.rulesets.d20.tables import Dice, DiceOrNone, check_dice
from shadowtable.rulesets.d20.vocabulary import ABILITIES, Harm

HIGHEST_MAGNITUDE = 6


class Working(StrEnum):
    BOLT = "bolt"  # An attack roll.
    BLAST = "blast"  # Everyone in an area saves.
    HEALING = "healing"
    WARD = "ward"  # An effect on the willing.
    HEX = "hex"  # Those who are named save.
    SNARE = "snare"  # As a restraining weapon does.
    VIGOR = "vigor"  # Temporary HP.
    CURE = "cure"
    DISPEL = "dispel"
    STABILISE = "stabilise"
    REVIVE = "revive"
    SURGE = "surge"  # Another action.
    SOURCE = "source"  # Someone who has what is wanted.


class Lasts(StrEnum):
    ROUNDS = "rounds"
    UNTIL_OWN_TURN = "until-own-turn"
    THROUGH_OWN_TURN = "through-own-turn"
    THROUGH_THEIR_TURN = "through-their-turn"


@dataclass(frozen=True, kw_only=True, eq=False)
class Power(Row):
    """Its modifiers and what it `inflicts` land on its targets."""

    working: Working = Working.BOLT
    dice: Dice = "0"
    harm: Harm = Harm.MANA
    feet: Distance = 0
    radius: Count = 0
    shape: Annotated[str, OneOf("radius", "cone", "line", "cube")] = "radius"
    takes: Annotated[str, OneOf("action", "bonus", "reaction", "free", "minutes")] = "action"
    on: Annotated[str, OneOf("anyone", "self", "vehicle")] = "anyone"
    targets: Annotated[int, Between(1, 100)] = 1
    mind: bool = False  # It works only on the living.
    save: Annotated[str, OneOf("", *ABILITIES)] = "dex"
    halves: bool = True  # Otherwise a save avoids all damage.
    inflicts: tuple[Annotated[str, KeyOf("conditions")], ...] = ()
    lifts: tuple[Annotated[str, KeyOf("conditions", "exhaustion")], ...] = ()
    lasts: Lasts = Lasts.ROUNDS
    rounds: Annotated[int, Between(0, 100_000)] = 0  # With 0, until it is ended.
    saves_again: bool = False  # As each of the target's turns ends.
    ends_on: Annotated[str, OneOf("", "attack", "attack-or-spell", "attacked", "damage", "fall")] = ""

    @property
    def lingers(self) -> bool:
        return bool(self.modifiers or self.working is Working.WARD or set(self.inflicts) - {"prone"})


@dataclass(frozen=True, kw_only=True, eq=False)
class Gift(Power):
    """What a talent, a feat, an implant or a piece of gear lets someone do."""

    working: Working = Working.WARD
    dc: Rating = 0  # With 0, it is 8, the proficiency bonus and this ability.
    ability: Ability = "con"
    karma: bool = False
    once_per: Annotated[str, OneOf("", "short-rest", "long-rest", "night")] = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Power):
    magnitude: Annotated[int, Between(0, HIGHEST_MAGNITUDE)] | None = (
        None  # If not given: 0 for a bolt, or else 1.
    )
    learned: bool = False  # Otherwise every caster knows it.
    mana: bool = False
    touch: bool = False
    adds_modifier: bool = True  # To healing.
    has_options: bool = False  # Twice the range, and a side effect.
    # For each Magnitude above its own.
    more_dice: DiceOrNone = ""
    more_targets: Annotated[int, Between(0, 10)] = 0
    more_effect: Shift = 0

    @property
    def cost(self) -> int:
        return int(self.working is not Working.BOLT) if self.magnitude is None else self.magnitude

    @property
    def concentrates(self) -> bool:
        return self.lingers and self.lasts is Lasts.ROUNDS

    def check(self, settings: Tables) -> None:
        if self.working is Working.BOLT:
            with naming("dice"):
                check_dice(self.dice, 12, 150)  # A caster of the highest level rolls four times as many.
        with naming("more_dice"):
            check_dice(self.more_dice or "0", 4, 48)
