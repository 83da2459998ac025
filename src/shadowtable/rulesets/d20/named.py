"""The d20 rules that scripts call by name. Each adapts the rule that the table plays."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.rules.named import Count, NamedRule, Offset
from shadowtable.rulesets.d20.combat.rules import (
    Attack,
    Attacked,
    Delivery,
    Grade,
    after_save,
    attack_on,
    autofire_penalty,
    chipped,
    grade_at,
    roll_damage,
)
from shadowtable.rulesets.d20.core.dice import D20, Mode, damage_dice
from shadowtable.rulesets.d20.core.rules import passes
from shadowtable.rulesets.d20.health import rules as health_rules
from shadowtable.rulesets.d20.health.rules import Guard
from shadowtable.rulesets.d20.settings import Play, Settings

Level = Annotated[int, range(1, 21)]
Score = Annotated[int, range(1, 41)]
Sides = Annotated[int, range(2, 101)]


class Partial(StrEnum):
    """The cover behind which someone can still be hit."""

    NONE = "none"
    HALF = "half"
    THREE_QUARTERS = "three-quarters"


class Material(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    SUPER_HEAVY = "super-heavy"


class Species(StrEnum):
    HUMAN = "human"
    DWARF = "dwarf"
    ELF = "elf"
    ORK = "ork"
    TROLL = "troll"


class Blasted(NamedTuple):
    damage: int


class Chipped(NamedTuple):
    hp: int
    cover: Grade


class Threshold(NamedTuple):
    threshold: int


class Steadied(NamedTuple):
    dc: int
    recovered: bool


class Healed(NamedTuple):
    healed: int


def attack(
    play: Play,
    *,
    bonus: Offset,
    ac: Count,
    damage: str,
    threshold: Count,
    mode: Mode = Mode.NORMAL,
    autofire: bool = False,
    braced: bool = False,
    cover: Partial = Partial.NONE,
    hardness: Count = 0,
) -> Attacked:
    """An attack on one target, with damage such as 2d8+3, against an AC without cover."""
    settings = play.settings
    die = D20(bonus - (autofire_penalty(settings, braced=braced) if autofire else 0), mode, naturals=True)
    shot = Attack(die, ac, damage_dice(damage), Grade(cover), autofire=autofire)
    return attack_on(play, shot, Guard(hardness), threshold)


def explosion(
    play: Play,
    *,
    damage: str,
    save: Offset,
    dc: Count,
    long_range: bool = False,
    indirect: bool = False,
    hardness: Count = 0,
) -> Blasted:
    """What one target takes from an explosive, after a Dexterity save."""
    delivery, rolled = Delivery(long_range, indirect), roll_damage(play, damage_dice(damage))
    saved = play.run(passes, "save", D20(save, Mode.of(delivery.gives_advantage)), dc)
    guard = Guard(hardness, resistant=delivery.gives_resistance)
    return Blasted(health_rules.suffered(play.settings, after_save(rolled, saved=saved), guard))


def cover(play: Play, *, hp: Count, material: Material, damage: Count) -> Chipped:
    """What is left of hard cover after a hit."""
    left = chipped(play.settings, hp, material, damage)
    return Chipped(left, grade_at(play.settings, left))


def threshold(play: Play, *, level: Level, strength: Score, constitution: Score, species: Species) -> Threshold:
    """The damage from one attack that leaves someone Reeling. The scores are final."""
    row = play.settings.species[species]
    base = health_rules.threshold(play.settings, level, strength, constitution, row.size)
    return Threshold(base.including(parts_from([row.effect()], {"threshold"})).value)


def reeling_save(play: Play, *, damage: Count, save: Offset, spend_action: bool = False) -> Steadied:
    """One save to recover from the Reeling that this damage caused."""
    dc = health_rules.reeling_dc(play.settings, damage)
    return Steadied(dc, passes(play, "save", D20(save, Mode.of(spend_action)), dc))


def heroic_recovery(
    play: Play, *, level: Level, hit_die: Sides, constitution: Score, species: Species
) -> Healed:
    """The HP that Heroic Recovery gives back, before the cap of maximum HP."""
    bonus = health_rules.healing_bonus(play.settings, constitution, hardy=play.settings.species[species].hardy)
    return Healed(health_rules.healed(play, health_rules.recovery_dice(level, hit_die, bonus)))


RULES = [
    NamedRule(f"d20.{rule.__name__}", rule, Settings.of({}))
    for rule in (attack, explosion, cover, threshold, reeling_save, heroic_recovery)
]
