"""Magic on the sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.clock import duration
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system import astral
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.magic import adepts, drain, foci, servants, shelves, spirits, sustaining, talent
from shadowtable.rulesets.sr6.magic.pools import astral_rating, attack_rating, casting_pool, spell_harm
from shadowtable.rulesets.sr6.magic.tables import Procedure, Spell
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import SIGHT


def sheet(world: World, character: Character) -> list[Section]:
    return [
        *_spells(world, character),
        Section("Sustaining", tuple(_sustained(character))),
        Section("Powers", (*_adept_powers(world, character), *_spirit_powers(world, character))),
        Section("Spirits and sprites", tuple(_servants(world, character))),
        Section("Magic", tuple(_figures(world, character)), "tiles"),
        Section("Foci", tuple(_foci(world, character)), gear=True),
    ]


@stats.personal
def _spells(world: World, who: Character) -> list[Section]:
    return [Section("Spells", tuple(_spell(world, who, each) for each in stats.of(world, who).spells))]


def spell_note(world: World, caster: Character, spell: Spell) -> str:
    if not spell.harms:
        return f"Drain {spell.drain}"
    if spell.procedure is Procedure.DIRECT:
        return f"{spell.kind.capitalize()}, no soak, Drain {spell.drain}"
    return f"{spell_harm(world, caster, spell).code}, Drain {spell.drain}"


def spell_pool(world: World, caster: Character, spell: Spell) -> str:
    return casting_pool(world, caster, spell, *[SIGHT] * (not spell.touch)).summary


def _spell(world: World, caster: Character, spell: Spell) -> Item:
    note = f"{spell_note(world, caster, spell)}. {shelves.outline(spell)}"
    button = Button(spell.name, "cast", caster.id, {"spell": spell.key})
    usable = spell.mana or not talent.is_astral(caster)
    return Item(
        spell.name,
        spell_pool(world, caster, spell),
        note,
        origin=spell.origin,
        button=button if usable else None,
    )


def _sustained(who: Character) -> Iterator[Item]:
    for each in sustaining.kept_by(who):
        button = Button("Drop", "drop", who.id, {"upkeep": sustaining.key_of(each)})
        held = "in a focus" if each.details.get("focus") else ""
        yield Item(str(each.details["title"]), held, each.doing, button=button)


def _adept_powers(world: World, adept: Character) -> Iterator[Item]:
    switchable = adepts.switchable(world, adept)
    for pick in talent.powers(world, adept) or adept.build.picked("powers"):
        row, key, button = world.settings.row(pick), adepts.key_of(pick), None
        if key in switchable:
            button = Button(row.name, "adept-power", adept.id, {"power": key})
        elif pick.key == "astral-perception":
            button = Button(row.name, "perceive-astrally", adept.id)
        yield Item(
            shelves.named(world.settings, pick),
            "on" * bool(adept.effect(key)),
            row.about,
            origin=row.origin,
            button=button,
        )


def _spirit_powers(world: World, spirit: Character) -> Iterator[Item]:
    for power in spirits.known(world, spirit):
        usable = power in spirits.usable(world, spirit)
        button = Button(power.name, "spirit-power", spirit.id, {"power": power.key}) if usable else None
        pool = spirits.pool_of(world, spirit, power).summary if power.use != "spell" else ""
        yield Item(power.name, pool, power.about, origin=power.origin, button=button)


def _servants(world: World, master: Character) -> Iterator[Item]:
    for each in servants.of(world, master):
        rank = "Force" if talent.is_spirit(each) else "Level"
        note = f"{rank} {each.build.force}{', registered' * bool(each.bond and each.bond.registered)}"
        yield Item(each.name, servants.debt(each), note, button=Button("Give an order", "command", master.id))


def _figures(world: World, who: Character) -> Iterator[Item]:
    if talent.magic(world, who) <= 0:
        return
    resist = drain.pool(world, who, adept=not who.build.talent.casts)
    yield Item("Drain", str(resist.size), explained=resist.dice)
    yield Item("Magic Attack Rating", str(attack_rating(world, who)))
    rating = astral_rating(world, who)
    yield Item(rating.name, str(rating.value), explained=rating)
    if who.signature > world.clock:
        yield Item("Signature", duration(who.signature - world.clock), "left on the astral")


def _foci(world: World, who: Character) -> Iterator[Item]:
    for pick in who.build.picked("foci"):
        row, key, bonded = world.settings.row(pick), foci.key_of(pick), pick.grade == foci.BONDED
        state = "active" if who.effect(key) else "off" if bonded else "not bonded"
        button = Button(row.name, "focus" if bonded else "bond-focus", who.id, {"focus": key})
        yield Item(shelves.named(world.settings, pick), state, row.about, origin=row.origin, button=button)


def board(world: World, _seat: Seat) -> list[Section]:
    present = (each for each in world.characters.values() if each.tangible or talent.is_astral(each))
    return astral.picture(present, talent.is_astral, talent.sees_astrally)
