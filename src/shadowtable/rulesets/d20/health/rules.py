"""The rules of damage, Reeling and healing."""

from collections.abc import Container
from typing import NamedTuple

from shadowtable.dice.sums import Total, total
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.d20.build import Size
from shadowtable.rulesets.d20.core.rules import modifier, proficiency
from shadowtable.rulesets.d20.settings import Play, Settings
from shadowtable.rulesets.d20.vocabulary import Harm

_SIZE_BONUSES = (0, 2, 5, 10, 20)  # By steps above Medium.
_BODILY = (Harm.BLUDGEONING, Harm.PIERCING, Harm.SLASHING)
_PARTS = {
    Harm.PHYSICAL: _BODILY,
    Harm.BLAST: (Harm.FORCE, Harm.BLUDGEONING),
    Harm.EXPLOSIVE: (Harm.FORCE, Harm.FIRE, *_BODILY),
}
_WIDER = {Harm.BALLISTIC: Harm.PIERCING} | dict.fromkeys(_BODILY, Harm.PHYSICAL)
DEATH_SAVE_DC = 10
DEATH_SAVES = 3


class Guard(NamedTuple):
    """What stands between damage of one kind and its victim."""

    hardness: int = 0
    resistant: bool = False
    vulnerable: bool = False
    immune: bool = False

    def halved(self) -> "Guard":
        return self._replace(hardness=self.hardness // 2)


def covers(kinds: Container[str], harm: Harm) -> bool:
    """Whether resistance or the like to these kinds holds against it. Mixed damage needs every part covered."""
    if harm in kinds or (harm in _WIDER and _WIDER[harm] in kinds):
        return True
    return harm in _PARTS and all(covers(kinds, part) for part in _PARTS[harm])


def suffered(settings: Settings, damage: int, guard: Guard) -> int:
    """Hardness, then resistance, then vulnerability, rounding down."""
    if guard.immune:
        return 0
    divisor = 2 if guard.resistant else 1
    left = (
        damage // divisor - guard.hardness
        if settings.resistance_first
        else (damage - guard.hardness) // divisor
    )
    return max(0, left) * (2 if guard.vulnerable else 1)


def threshold(settings: Settings, level: int, strength: int, constitution: int, size: Size) -> Explained:
    better = Part(
        "Strength" if strength > constitution else "Constitution", modifier(max(strength, constitution))
    )
    parts = (Part("Base", settings.threshold), Part("Proficiency", proficiency(level)), better)
    return Explained("Wound threshold", parts).plus(
        size.capitalize(), _SIZE_BONUSES[min(max(0, size.steps), len(_SIZE_BONUSES) - 1)]
    )


def reels(settings: Settings, rolled: int, taken: int, threshold: int) -> bool:
    return taken > 0 and (rolled if settings.reels_as_rolled else taken) >= threshold


def reeling_dc(settings: Settings, damage: int) -> int:
    return min(settings.most_reeling_dc, max(settings.least_reeling_dc, damage // 2))


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def healing_bonus(settings: Settings, constitution: int, *, hardy: bool) -> int:
    bonus = modifier(constitution)
    return 2 * bonus if hardy and (bonus > 0 or settings.hardy_doubles_penalty) else bonus


def recovery_dice(heroic_level: int, hit_die: int, bonus: int) -> Total:
    return total(1 + heroic_level // 5, hit_die, bonus=bonus + heroic_level)


def healed(play: Play, dice: Total) -> int:
    return max(0, play.roll("healing", dice))


def hit_dice_regained(settings: Settings, level: int, spent: int, *, hardy: bool) -> int:
    return min(spent, ((spent if settings.regains_half_spent else level) + 1) // 2 + hardy)
