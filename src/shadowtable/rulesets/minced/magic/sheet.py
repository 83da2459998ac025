"""This chapter on a sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.core.passives import ANCHORED
from shadowtable.rulesets.minced.magic import background, building, casting, conjuring, drain, gifts, services
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.state import Character, World


def sheet(world: World, character: Character) -> list[Section]:
    if service := character.aura.service:
        master = world.characters.get(service.master)
        owed = Item(
            f"Owes {master.name}" if master else "Owes",
            counted(service.tasks, "task"),
            f"Force {service.force}",
        )
        return [Section("Service", (owed,))]
    if not character.build.talent.awakened:
        return []
    return [
        Section("Magic", tuple(_magic(world, character))),
        Section("Spells", tuple(_spells(world, character))),
        Section(
            "Spirits", tuple(services.item(character, each) for each in services.servants(world, character))
        ),
    ]


def _magic(world: World, character: Character) -> Iterator[Item]:
    settings, build, aura = world.settings, character.build, character.aura
    kind = gifts.aspect(settings, build).name if build.talent is Talent.ASPECTED else build.talent.capitalize()
    yield Item(kind, note=build.tradition)
    yield from building.figures(world, character)
    if over := drain.overage(world, character, aura.tallies):
        yield Item("Overage", str(over), "Until a night's sleep")
    if tally := aura.tallies.get(drain.SUMMONING):
        button = Button("Summon", "summon", character.id) if conjuring.can_summon(world, character) else None
        yield Item("Summoning", _tally(world, character, drain.SUMMONING, tally), button=button)
    if build.talent.has_chi and build.centered:
        yield Item("Centered weapon", settings.weapons[build.centered].name)
    if force := casting.focus_force(character):
        yield Item("Focus", f"Force {force}")
    if aura.acclimation:
        yield Item("Used to a background count of", str(aura.acclimation))
    if count := gifts.background(world, character):
        yield Item("Background count", count.name, background.describe(count))


def _spells(world: World, character: Character) -> Iterator[Item]:
    castable, aura = gifts.castable(world, character), character.aura
    for pick in character.build.picked("spells"):
        spell: Spell = world.settings.row(pick)
        does = casting.describe(world, character, spell)
        if pick.grade == ANCHORED:
            yield Item(spell.name, "Anchored", does, origin=spell.origin)
            continue
        tally, prepared = aura.tallies.get(spell.key, 0), aura.prepared.count(spell.key)
        today = f" Tally {_tally(world, character, spell.key, tally)}." if tally else ""
        pool = casting.spell_pool(world, character, spell)
        yield Item(
            spell.name,
            pool.summary,
            f"Force {spell.force}. {does}{today}{f' {prepared} prepared.' if prepared else ''}",
            pool.dice,
            spell.origin,
            Button("Cast", "cast", character.id, {"spell": spell.key}) if spell in castable else None,
        )


def _tally(world: World, character: Character, key: str, tally: int) -> str:
    return f"{tally} of {drain.potency_for(world, character, key)}"


def board(world: World, seat: Seat) -> list[Section]:
    if not world.astral.background:
        return []
    button = Button("Change", "background") if seat.gm else None
    return [Section("Astral space", (Item("Background count", str(world.astral.background), button=button),))]
