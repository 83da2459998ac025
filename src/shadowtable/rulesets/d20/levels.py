"""What follows from scores and levels."""

from shadowtable.rulesets.d20.rows import Species
from shadowtable.rulesets.d20.settings import Settings

HIGHEST = 20
ARRAY = (15, 14, 13, 12, 11, 10)
CORE_TALENTS = 3
BOOST_POINTS = 2


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + max(0, level - 1) // 4


def feats(level: int) -> int:
    return (level + 1) // 2


def boosts(level: int) -> int:
    return level // 4


def talents(heroic_level: int) -> int:
    return CORE_TALENTS + (heroic_level - 1) // 2


def bonus_feats(heroic_level: int) -> int:
    return heroic_level // 2


def fixed_hp(hit_die: int) -> int:
    return hit_die // 2 + 1


def karma(settings: Settings, heroic_level: int, species: Species) -> int:
    return (
        settings.karma + heroic_level // 2 + species.karma * (heroic_level if settings.human_karma_grows else 1)
    )
