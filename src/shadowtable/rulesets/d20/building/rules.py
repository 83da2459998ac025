"""What a character gains with each level."""

HIGHEST = 20
ARRAY = (15, 14, 13, 12, 11, 10)
NON_HEROIC, ELITE = (12, 12, 12, 11, 10, 10), (14, 13, 12, 11, 10, 10)
CORE_TALENTS = 3
BOOST_POINTS = 2


def feats(level: int) -> int:
    return (level + 1) // 2


def boosts(level: int) -> int:
    return level // 4


def talents(heroic_level: int) -> int:
    return CORE_TALENTS + (heroic_level - 1) // 2


def bonus_feats(heroic_level: int) -> int:
    return heroic_level // 2


def spells(magic_user_level: int) -> int:
    """Those that a caster learns, besides the ones that all know."""
    return 2 + magic_user_level
