"""Magic on a sheet, and astral space on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.astral import picture
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.magic import adepts, casting, conjuring, moves, shelves, spirits, talent
from shadowtable.rulesets.sr2.state import Character, World


def sheet(world: World, who: Character) -> list[Section]:
    build = who.build
    if build.spirit:
        return [Section("Spirit", tuple(_spirit(world, who)))]
    owned = [
        *(shelves.focus_item(world, who, pick) for pick in build.picked("foci")),
        *(shelves.lore_item(world, who, pick) for pick in build.picked("lore")),
    ]
    return [
        Section("Magic", tuple(_figures(world, who)), "tiles"),
        Section("Spells", tuple(_spells(world, who))),
        Section("Totem", tuple(shelves.totem_item(world, who, pick) for pick in build.picked("totems"))),
        Section("Spirits", tuple(_servants(world, who))),
        Section(
            "Adept powers", tuple(shelves.power_item(world, who, pick) for pick in build.picked(adepts.POWERS))
        ),
        Section("Foci and lore", tuple(replace(item, value="") for item in owned), gear=True),
    ]


def _figures(world: World, who: Character) -> Iterator[Item]:
    own, settings = stats.of(world, who), world.settings
    if who.build.magic is Magic.MUNDANE:
        return
    if who.build.magic is Magic.MAGICIAN:
        whole, left = talent.magic_pool(own), talent.pool_left(world, who)
        yield Item("Magic Pool", str(whole), f"{left} left" if left < whole else "")
        button = Button("Spell defence", "spell-defence", who.id)
        yield Item("Spell defence", str(who.talent.guard_dice), "dice set aside", button=button)
        yield Item("Astral initiative", f"{2 * own.values['intelligence'] + planes.PROJECTING_BONUS}+1d6")
    else:
        yield Item(
            "Power points", f"{adepts.spent(settings, who.build)} of {adepts.points(settings, who.build)}"
        )
    yield Item("Astral Pool", str(talent.astral_pool(own)))
    if who.talent.sapped:
        yield Item("Magic for now", str(talent.rating(world, who)), "a point returns each hour")


def _spells(world: World, who: Character) -> Iterator[Item]:
    able = casting.can_cast(world, who)
    for pick in who.build.picked("spells"):
        item = shelves.spell_item(world, who, pick)
        button = moves.spell_button(world, who, pick) if able and pick.level else None
        yield replace(item, value=button.pool, button=button) if button else item


def _servants(world: World, who: Character) -> Iterator[Item]:
    for spirit in spirits.of(world, who) if who.build.magic is Magic.MAGICIAN else ():
        order = Button("Order", "order-spirit", who.id, {"spirit": spirit.id})
        yield Item(spirit.name, counted(spirit.talent.services, "service"), "Present", button=order)
    for index, bond in enumerate(who.talent.bound):
        call = Button("Call", "call-elemental", who.id, {"bond": str(index)})
        note = "Its rite is not over" if bond.ready > world.clock else "Waits to be called"
        yield Item(conjuring.bond_name(world, bond), counted(bond.services, "service"), note, button=call)


def _spirit(world: World, who: Character) -> Iterator[Item]:
    kind = spirits.kind_of(world, who)
    yield Item(kind.name, f"Force {talent.rating(world, who)}", kind.about, origin=kind.origin)
    if who.talent.master:
        yield Item("Services owed", str(who.talent.services))
    for power in spirits.powers(world, who):
        yield Item(
            power.name, "", power.about, origin=power.origin, button=moves.power_button(world, who, power)
        )


def board(world: World, _seat: Seat) -> list[Section]:
    return picture(filter(planes.has_aura, world.characters.values()), planes.is_astral, planes.is_active)
