"""This chapter's part of the sheet."""

from collections.abc import Iterator

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.astral import picture
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat.arms import ELEMENTAL_ATTACK
from shadowtable.rulesets.x07.core import planes
from shadowtable.rulesets.x07.magic import casting, defence, enchanting, spirits, talent
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, World

# The action, and its form's values, that each power of a spirit leads to.
POWER_ACTIONS = {
    "engulf": ("tackle", {}),
    ELEMENTAL_ATTACK: ("attack", {"weapon": ELEMENTAL_ATTACK}),
    **{key: (f"spirit-{key}", {}) for key in ("concealment", "search", spirits.CONFUSION)},
}


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    return [
        Section("Spells", tuple(_spell(world, character, each) for each in talent.spells(world, character))),
        Section("Magician", tuple(_figures(world, character)), "tiles"),
        Section("Spirit powers", tuple(_powers(world, character))),
        Section("Enchanted items", tuple(_items(world, character)), gear=True),
    ]


def board(world: World, _seat: Seat) -> list[Section]:
    return picture(filter(planes.has_aura, world.characters.values()), planes.is_astral, planes.sees_astrally)


def power_button(spirit: Character, key: str, label: str) -> Button | None:
    """A power that a campaign has added is played by hand."""
    if key not in POWER_ACTIONS:
        return None
    action, values = POWER_ACTIONS[key]
    return Button(label, action, spirit.id, values, icon="wind")


def _spell(world: World, caster: Character, spell: Spell) -> Item:
    pool = casting.casting_pool(world, caster, spell, 0)
    limit = f", limit {pool.limit.value}" if pool.limit.value > 0 else ""
    return Item(
        spell.name,
        f"{pool.dice.value} + Force{limit}",
        f"Drain {spell.drain_code}. {spell.about}",
        origin=spell.origin,
        button=Button(spell.name, "cast", caster.id, {"spell": spell.key})
        if talent.can_cast(world, caster)
        else None,
    )


def _figures(world: World, magician: Character) -> Iterator[Item]:
    if not magician.build.is_magician:
        return
    yield Item("Most Force", str(talent.most_force(world, magician)))
    pools = {"Spell defence": defence.spell_defence, "Resist spells": defence.resistance}
    for label, pool in pools.items():
        dice = pool(world, magician).numbers[0]
        yield Item(label, str(dice.value), explained=dice)


def _powers(world: World, spirit: Character) -> Iterator[Item]:
    for power in spirits.powers(world, spirit):
        button = power_button(spirit, power.key, power.name)
        yield Item(power.name, note=power.about, origin=power.origin, button=button)


def _items(world: World, owner: Character) -> Iterator[Item]:
    for item in owner.aura.items:
        yield Item(
            item.name,
            counted(item.dice, "die", "dice"),
            f"{enchanting.spell_in(world, item).name} at Force {item.force}, for one use.",
            button=Button(item.name, "use-enchantment", owner.id, {"item": item.key}),
        )
