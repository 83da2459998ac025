"""What magic brings to a fight in the flesh: Killing Hands, weapon foci and a spirit's blows."""

from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2.magic import foci
from shadowtable.rulesets.sr2.magic.tables import Serves, Spirit
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Level, Weapon

KILLING_HANDS = "killing-hands"


def weapons(own: Stats, fists: Weapon) -> dict[str, Weapon]:
    """A spirit's attack takes the place of its fists, and an adept's Killing Hands come beside theirs."""
    if pick := own.build.spirit:
        kind: Spirit = own.settings.row(pick)
        blow = replace(
            fists,
            name="Manifest blow",
            power=pick.level,
            level=kind.damage,
            stun=kind.stun,
            reach=kind.reach,
            adds_strength=False,
        )
        return {fists.key: blow if kind.strikes else fists}
    for row, level in own.powers:
        if row.killing_hands:
            damage = list(Level)[min(level, len(Level)) - 1]
            hands = replace(fists, key=KILLING_HANDS, name=row.name, level=damage, stun=False)
            return {hands.key: hands, fists.key: fists}
    return {fists.key: fists}


def focus_dice(own: Stats, weapon: Weapon) -> int:
    return foci.rating(own, Serves.WEAPON, weapon.key)


def is_magical(own: Stats, weapon: Weapon) -> bool:
    """Whether it strikes a spirit as it would anyone."""
    return bool(own.build.spirit or weapon.key == KILLING_HANDS or focus_dice(own, weapon))
