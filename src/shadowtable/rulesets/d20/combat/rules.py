"""The rules of attacks, blasts and cover."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from shadowtable.dice.sums import Handful, Total
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20.core.dice import D20, Rolled
from shadowtable.rulesets.d20.health.rules import Guard, reels, suffered
from shadowtable.rulesets.d20.settings import Play, Settings


class Grade(StrEnum):
    NONE = "none"
    HALF = "half"
    THREE_QUARTERS = "three-quarters"
    FULL = "full"

    @property
    def bonus(self) -> int:
        """To AC and Dexterity saves."""
        return _BONUSES.get(self, 0)

    @property
    def aimed(self) -> "Grade":
        return _WHEN_AIMED.get(self, self)

    @property
    def label(self) -> str:
        return {Grade.HALF: "½", Grade.THREE_QUARTERS: "¾", Grade.FULL: "full"}.get(self, "no")


_BONUSES = {Grade.HALF: 2, Grade.THREE_QUARTERS: 5}
_WHEN_AIMED = {Grade.HALF: Grade.NONE, Grade.THREE_QUARTERS: Grade.HALF}


class Outcome(StrEnum):
    MISS = "miss"
    COVER = "cover"
    HIT = "hit"
    CRITICAL = "critical"

    @property
    def lands(self) -> bool:
        return self in (Outcome.HIT, Outcome.CRITICAL)


class Attack(NamedTuple):
    die: D20
    ac: int
    damage: Total
    cover: Grade = Grade.NONE
    soft: bool = False  # The cover hides, and stops nothing.
    autofire: bool = False
    helpless: bool = False  # Any hit is critical.
    ambush: int = 0  # Further d6 on a hit.
    burst: bool = False  # One more die, which a critical does not double.


class Struck(NamedTuple):
    outcome: Outcome
    damage: int = 0  # As rolled.


class Attacked(NamedTuple):
    outcome: Outcome
    damage: int
    reeling: bool


def autofire_penalty(settings: Settings, *, braced: bool) -> int:
    return settings.braced_penalty if braced else settings.autofire_penalty


def outcome_of(settings: Settings, attack: Attack, rolled: Rolled) -> Outcome:
    if rolled.natural == 1:
        return Outcome.MISS
    if rolled.natural == 20:
        return Outcome.CRITICAL
    if rolled.total >= attack.ac + attack.cover.bonus:
        return Outcome.CRITICAL if attack.helpless else Outcome.HIT
    stopped = (
        attack.cover.bonus and not attack.soft and (rolled.total >= attack.ac or settings.any_miss_hits_cover)
    )
    return Outcome.COVER if stopped else Outcome.MISS


def dice_for(settings: Settings, attack: Attack, outcome: Outcome) -> Total:
    times = 2 if outcome is Outcome.CRITICAL else 1
    extra = (
        settings.autofire_dice * (times if settings.autofire_critical == "all" else 1) if attack.autofire else 0
    )
    extra += attack.burst
    ambush = attack.ambush * times if attack.ambush and outcome.lands else 0
    return enlarged(attack.damage, times, extra, ambush) if times > 1 or extra or ambush else attack.damage


@lru_cache(maxsize=512)
def enlarged(dice: Total, times: int, extra: int = 0, sixes: int = 0) -> Total:
    """With each die `times` over, then `extra` more of the first kind, and some d6."""
    handfuls = [
        replace(each, dice=each.dice * times + (0 if at else extra)) for at, each in enumerate(dice.handfuls)
    ]
    return Total((*handfuls, *([Handful(sixes)] if sixes else [])), dice.bonus)


def to_hit(play: Play, attack: Attack) -> Outcome:
    return outcome_of(play.settings, attack, play.roll("attack", attack.die))


def strike(play: Play, attack: Attack) -> Struck:
    outcome = play.run(to_hit, attack)
    if outcome is Outcome.MISS:
        return Struck(outcome)
    return Struck(outcome, roll_damage(play, dice_for(play.settings, attack, outcome)))


def attack_on(play: Play, attack: Attack, guard: Guard, threshold: int) -> Attacked:
    """What an attack comes to for its target. At the table, `injury.hurt` takes the same steps."""
    outcome, rolled = strike(play, attack)
    taken = suffered(play.settings, rolled, guard) if outcome.lands else 0
    return Attacked(outcome, taken, reels(play.settings, rolled, taken, threshold))


def roll_damage(play: Play, dice: Total) -> int:
    return max(0, play.roll("damage", dice))


def spray(play: Play, die: D20) -> Outcome:
    """Autofire at an area."""
    rolled = play.roll("attack", die)
    if rolled.natural == 20:
        return Outcome.CRITICAL
    reached = (rolled.natural if play.settings.spray_by_natural else rolled.total) >= play.settings.spray_target
    return Outcome.HIT if reached and rolled.natural != 1 else Outcome.MISS


@dataclass(frozen=True)
class Delivery:
    """How an explosive gets there."""

    long_range: bool = False
    indirect: bool = False

    @property
    def gives_advantage(self) -> bool:
        return self.long_range or self.indirect

    @property
    def gives_resistance(self) -> bool:
        return self.long_range and self.indirect


DIRECT = Delivery()


def after_save(damage: int, *, saved: bool) -> int:
    return damage // 2 if saved else damage


def cover_hp(settings: Settings, grade: Grade) -> int:
    sizes = {
        Grade.HALF: settings.half_cover_hp,
        Grade.THREE_QUARTERS: settings.three_quarters_cover_hp,
        Grade.FULL: settings.full_cover_hp,
    }
    return sizes.get(grade, 0)


def grade_at(settings: Settings, hp: int) -> Grade:
    return next((grade for grade in Grade if hp <= cover_hp(settings, grade)), Grade.FULL)


def chipped(settings: Settings, hp: int, material: str, damage: int) -> int:
    """The HP that cover has left. All cover has resistance."""
    guard = Guard(settings.materials[material].hardness, resistant=True)
    return max(0, hp - suffered(settings, damage, guard))
