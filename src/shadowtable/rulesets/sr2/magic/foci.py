"""Foci: what they cost, which are at work, and what they add.

A focus's pick holds its rating as the level, what it is for as the option, and its state as the grade.
"""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.magic.tables import Lore, MagicFocus, Serves, Spell
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.stats import Stats

ACTIVE, DORMANT, UNBONDED = "", "dormant", "unbonded"


def _reach(settings: Settings, pick: Pick) -> int:
    weapon = settings.weapons.get(pick.option)
    return weapon.reach if weapon else 0


def price(settings: Settings, pick: Pick) -> int:
    row: MagicFocus = settings.row(pick)
    return (row.price * pick.level + row.reach_price * (_reach(settings, pick) + 1)) * pick.count


def lore_price(settings: Settings, pick: Pick) -> int:
    row: Lore = settings.row(pick)
    return row.price * pick.level * (pick.level if row.squared else 1)


def karma(settings: Settings, pick: Pick) -> int:
    row: MagicFocus = settings.row(pick)
    return pick.level * (row.large_karma if row.large_karma and _reach(settings, pick) else row.karma)


def suits(magic: Magic, row: MagicFocus) -> bool:
    return magic is Magic.MAGICIAN or (magic is Magic.ADEPT and row.serves is Serves.WEAPON)


@kept
def active(own: Stats) -> list[Pick]:
    """No more work at once than they have Intelligence."""
    picks = (pick for pick in own.build.picked("foci") if pick.grade == ACTIVE for _ in range(pick.count))
    usable = [pick for pick in picks if suits(own.build.magic, own.settings.row(pick))]
    return usable[: own.values["intelligence"]]


@kept
def rating(own: Stats, serves: Serves, option: str = "") -> int:
    return sum(
        pick.level for pick in active(own) if (own.settings.row(pick).serves, pick.option) == (serves, option)
    )


def for_spell(own: Stats, spell: Spell) -> dict[str, int]:
    """The dice of those that serve it, by the name of their pool."""
    pools = {
        f"{spell.name} focus": rating(own, Serves.SPELL, spell.key),
        f"{spell.category.capitalize()} focus": rating(own, Serves.CATEGORY, spell.category),
    }
    return {name: dice for name, dice in pools.items() if dice}
