"""This chapter on a sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind, Talent
from shadowtable.rulesets.minced.core.passives import ANCHORED
from shadowtable.rulesets.minced.magic import (
    background,
    casting,
    conjuring,
    drain,
    shelves,
    spirits,
    talent,
    workings,
)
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
        Section("Spirits", tuple(spirits.item(character, each) for each in spirits.servants(world, character))),
    ]


def _magic(world: World, character: Character) -> Iterator[Item]:
    settings, build, aura = world.settings, character.build, character.aura
    kind = talent.aspect(settings, build).name if build.talent is Talent.ASPECTED else build.talent.capitalize()
    mentor = talent.mentor(settings, build)
    yield Item(
        kind, note=build.tradition + (f": {mentor.about[:1].lower()}{mentor.about[1:]}" if mentor else "")
    )
    yield from shelves.figures(world, character)
    if over := drain.overage(world, character, aura.tallies):
        yield Item("Overage", str(over), "Until a night's sleep")
    if tally := aura.tallies.get(drain.SUMMONING):
        button = Button("Summon", "summon", character.id) if conjuring.can_summon(world, character) else None
        yield Item("Summoning", _tally(world, character, drain.SUMMONING, tally), button=button)
    if build.talent.has_chi and build.centered:
        yield Item("Centered weapon", settings.weapons[build.centered].name)
    for pick in build.picked("foci"):
        yield Item(settings.row(pick).name, f"Force {pick.level}")
    if aura.acclimation:
        yield Item("Used to a background count of", str(aura.acclimation))
    if count := talent.background(world, character):
        yield Item("Background count", count.name, background.describe(count))


def _spells(world: World, character: Character) -> Iterator[Item]:
    castable, aura = talent.castable(world, character), character.aura
    for pick in character.build.picked("spells"):
        spell: Spell = world.settings.row(pick)
        does = workings.describe(character, spell)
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
    """Whoever looks into astral space, and any spirit, stands on both planes."""
    here = [
        each for each in world.characters.values() if seat.sees(each) and each.kind.living and not each.dead
    ]
    if not (
        world.astral.background
        or any(talent.sees_astrally(each) and each.kind is not Kind.SPIRIT for each in here)
    ):
        return []
    astral = Spot("astral", tuple(each.id for each in here if talent.sees_astrally(each)), icon="sparkles")
    physical = Spot(
        "physical", tuple(each.id for each in here if not each.effect(stats.PROJECTING)), icon="globe"
    )
    button = Button("Change", "background") if seat.gm else None
    count = f"Background count {world.astral.background}"
    planes = (Item("Astral space", count, button=button, spot=astral), Item("Physical world", spot=physical))
    return [Section("Astral space", planes, "planes")]
