"""Initiative, blows and blasts."""

from bisect import bisect_left
from enum import StrEnum
from typing import NamedTuple

from shadowtable.dice.sums import total
from shadowtable.rulesets.x07.core.rules import Check, resisted
from shadowtable.rulesets.x07.settings import Play, Settings

REPLICA_SCORES = (10, 20, 30)


class Outcome(StrEnum):
    MISS = "miss"
    GRAZE = "graze"
    HIT = "hit"


class Attack(NamedTuple):
    check: Check
    dodge: Check
    soak: Check
    damage: int
    fixed: bool = False


class Hit(NamedTuple):
    outcome: Outcome
    boxes: int = 0
    margin: int = 0
    damage: int = 0  # Before the soak.


def roll_initiative(play: Play, bonus: int, dice: int) -> int:
    return play.roll("initiative", total(dice, bonus=bonus))


def primary_actions(score: int) -> int:
    """The primary action, and one replica of it for each of 10, 20 and 30 that the score is above."""
    return 1 + bisect_left(REPLICA_SCORES, score)


def stand_off(play: Play, dice: int) -> int:
    return play.roll("stand-off", total(dice, keep=1 if dice > 1 else 0))


def attack(play: Play, shot: Attack) -> Hit:
    """The margin over the Dodge adds to the damage, unless that is fixed. At 0 the target is only grazed."""
    margin = play.run(resisted, shot.check, shot.dodge)
    if margin <= 0:
        return Hit(Outcome.GRAZE if margin == 0 else Outcome.MISS)
    return struck(play, shot.damage + (0 if shot.fixed else margin), shot.soak, margin)


def struck(play: Play, damage: int, armor: Check, margin: int = 0) -> Hit:
    """Each hit of the soak takes a box away."""
    most, hit = damage + max(0, armor.limit), Outcome.HIT
    unhurt = Hit(hit, 0, margin, damage)

    def soaked(successes: int) -> Hit:
        left = most - successes
        if left <= 0:
            return unhurt
        # Exact odds come here thousands of times, and this is twice as fast as `Hit(...)`.
        return tuple.__new__(Hit, (hit, left if left < damage else damage, margin, damage))

    return play.last("soak", armor.roll(play.settings), soaked)


def blast(play: Play, damage: int, metres: int, scored: int, dodge: Check | None, armor: Check) -> Hit:
    """One target's share of an explosion. A Dodge that reaches its limit gets clear."""
    damage -= metres * play.settings.blast_falloff
    if damage <= 0:
        return Hit(Outcome.MISS)
    if dodge is not None:
        dodge = dodge.harder(scored + play.settings.blast_dodge)
        if dodge.over(play.roll("defence", dodge.roll(play.settings))) >= 0:
            return Hit(Outcome.MISS)
    return struck(play, damage, armor)


def steps_easier(settings: Settings, place: int) -> int:
    return (
        int(0 < place <= settings.most_ganging_up)
        if settings.ganging_up_is_flat
        else min(place, settings.most_ganging_up)
    )
