"""What follows from scores and levels, and the plain d20 test."""

from shadowtable.rulesets.d20.core.dice import D20
from shadowtable.rulesets.d20.settings import Play, Settings
from shadowtable.rulesets.d20.tables import Species


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + max(0, level - 1) // 4


def fixed_hp(hit_die: int) -> int:
    return hit_die // 2 + 1


def karma(settings: Settings, heroic_level: int, species: Species) -> int:
    return (
        settings.karma + heroic_level // 2 + species.karma * (heroic_level if settings.human_karma_grows else 1)
    )


def passes(play: Play, label: str, die: D20, dc: int) -> bool:
    """A check or a save. A natural 1 or 20 is nothing special here."""
    return play.roll(label, die).total >= dc
