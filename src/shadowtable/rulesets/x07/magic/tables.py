"""This chapter's constants and tables."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Count, KeyOf, OneOf, Rating, Shift
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.x07.tables import Condition, Damage
from shadowtable.rulesets.x07.vocabulary import SPELL_CATEGORIES

HOURS = range(24)


class Sense(StrEnum):
    """What a detection spell finds."""

    SIGHT = "sight"
    HEARING = "hearing"
    LIFE = "life"
    ENEMIES = "enemies"
    MAGIC = "magic"
    MACHINES = "machines"
    WEAPONS = "weapons"


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    """The columns say all that a spell does. Its modifiers hold while it is sustained."""

    category: Annotated[str, OneOf(*SPELL_CATEGORIES)]
    drain: Shift
    damage: Damage | None = None
    area: bool = False  # It is dodged and soaked, and more targets add no drain.
    heals: bool = False
    touch: bool = False
    sustained: bool = False
    resisted: bool = False  # As every spell that deals damage is.
    halved: bool = False  # Its modifiers go by half the hits, rounded up.
    metres: Count = 0  # It senses this far for each hit and each point of Force.
    senses: Sense | None = None
    lifts: bool = False
    power: Shift = 0  # Added to its damage.
    ignores_armor: Rating = 0
    inflicts: Condition = ""
    cures: tuple[Annotated[str, KeyOf("conditions")], ...] = ()
    stabilises: bool = False
    only_spirits: bool = False

    @property
    def drain_code(self) -> str:
        return "½ Force" + (f" {'+' if self.drain > 0 else '−'} {abs(self.drain)}" if self.drain else "")

    @property
    def hostile(self) -> bool:
        return self.resisted or self.damage is not None


@dataclass(frozen=True, kw_only=True, eq=False)
class Spirit(Row):
    elemental: bool = False
    powers: tuple[Annotated[str, KeyOf("spirit_powers")], ...] = ()


class MagicTables:
    force_per_action = Constant(2, "Force built in each action", Origin.RULEBOOK)
    least_drain = Constant(1, "Least drain", Origin.RULEBOOK, span=range(11))
    sustaining_harder = Constant(1, "Harder while sustaining a spell", Origin.RULEBOOK, span=range(11))
    enchanting_karma = Constant(1, "Karma to seal an enchanted item", Origin.RULEBOOK, span=range(101))
    most_unseen = Constant(2, "Most that Invisibility makes an attack harder", Origin.STAND_IN, span=range(21))
    sunrise = Constant(6, "Hour of sunrise", Origin.STAND_IN, span=HOURS)
    sunset = Constant(18, "Hour of sunset", Origin.STAND_IN, span=HOURS)
    all_drain_physical = Constant(
        False, "Drain above Essence makes all of that drain physical", Origin.STAND_IN
    )
    essence_rounds_down = Constant(
        False, "Essence rounds down for Force, drain and projection", Origin.STAND_IN
    )
    split_before_resistance = Constant(False, "A caster splits the hits before anyone resists", Origin.STAND_IN)
    damage_breaks_weaving = Constant(
        False, "Damage other than drain loses the Force built so far", Origin.STAND_IN
    )
    initiation_adds_dice = Constant(
        False, "A magician's grade adds dice to Sorcery and Conjuring", Origin.STAND_IN
    )
    perceiving_limits_spells = Constant(
        False, "While perceiving astrally, spells reach only astral and dual-natured targets", Origin.STAND_IN
    )

    spells = Table(Spell, "Spells")
    totems = Table(Row, "Totems")
    metamagics = Table(Row, "Metamagics")
    spirits = Table(Spirit, "Spirits")
    spirit_powers = Table(Row, "Spirit powers")
    magic_conditions = Table(Row, "Magical conditions")
