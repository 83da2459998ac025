"""Spells, powers and foci in the builder and the shop."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.magic import foci
from shadowtable.rulesets.sr6.magic.tables import Category, Spell
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import at_level
from shadowtable.rulesets.sr6.vocabulary import VOCABULARY


def _words(key: str) -> str:
    return VOCABULARY.stats.get(key) or key.replace("_", " ").replace("-", " ").title()


def named(settings: Settings, pick: Pick) -> str:
    row = settings.row(pick)
    level = f" {pick.level}" if getattr(row, "levels", 1) > 1 else ""
    option = (
        f" ({', '.join(_words(each.removeprefix('own-')) for each in pick.option.split(':'))})"
        if pick.option
        else ""
    )
    return f"{row.name}{level}{option}"


def magic_of(settings: Settings, build: Build) -> int:
    """After Essence has taken its share."""
    return max(0, Stats.of(settings, build.identity, ()).ratings["magic"])


def power_points(settings: Settings, build: Build) -> int:
    if not build.talent.has_powers:
        return 0
    return max(0, magic_of(settings, build) - build.magic_for_spells * (build.talent is Talent.MYSTIC_ADEPT))


def faults(settings: Settings, build: Build) -> Iterator[str]:
    magic = magic_of(settings, build)
    yield from foci.faults(settings, build, magic)
    for pick in build.picked("powers"):
        row = settings.row(pick)
        if pick.level > magic:
            yield Excess(
                f"{row.name} goes no higher than Magic.", f"power {pick.key} {pick.option}", pick.level - magic
            )
        if row.raises_choice and pick.option in settings.skills and not build.skills.get(pick.option):
            yield f"{named(settings, pick)} needs a rank in that skill."


def outline(spell: Spell) -> str:
    reach = "touch" if spell.touch else "area" if spell.area else "sight"
    lasts = [spell.duration.value] * spell.lasts
    return ", ".join([reach.capitalize(), "mana" if spell.mana else "physical", *lasts]) + f". {spell.about}"


def _spell(world: World, _who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(row.name, f"Drain {row.drain}", outline(row), origin=row.origin)


def _power(world: World, _who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    points = (row.cost * pick.level).normalize()
    return Item(
        named(world.settings, pick), f"{points:f} point{'s' * (points != 1)}", row.about, origin=row.origin
    )


def ask_choice(ask: Form, world: World, pick: Pick) -> Pick:
    choices = {key: _words(key) for key in world.settings.row(pick).choices}
    return replace(pick, option=ask.one("option", "In", choices, pick.option)) if choices else pick


def _configure_power(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    levels = world.settings.row(pick).levels
    pick = ask_choice(ask, world, pick)
    return (
        replace(pick, level=ask.scale("level", "Level", range(1, levels + 1), pick.level))
        if levels > 1
        else pick
    )


def _focus(world: World, _who: Character, pick: Pick) -> Item:
    row, karma = world.settings.row(pick), foci.karma(world.settings, pick)
    bond = f"Bonded for {karma} karma." if pick.grade == foci.BONDED else f"Bonding it takes {karma} karma."
    rarity = f"Availability {at_level(row.availabilities, pick.level, row.availability)}"
    note = f"{row.about} {bond} {', '.join(filter(None, (rarity, row.legality)))}."
    return Item(
        named(world.settings, pick), yen(row.price * pick.level), note, origin=row.origin_of("availabilities")
    )


def _attunements(world: World, who: Character, use: str, force: int) -> dict[str, str]:
    settings = world.settings
    match use:
        case "summoning" | "banishing":
            return {key: row.name for key, row in settings.spirits.items()}
        case "weapon":
            return {
                each.key: each.name for each in Stats.of(settings, who.build.identity, ()).weapons if each.melee
            }
        case "qi":
            return {
                f"{key}:{choice}".rstrip(":"): named(settings, Pick("powers", key, 1, choice)).replace(" 1", "")
                for key, row in settings.powers.items()
                for choice in row.choices or ("",)
                if row.cost <= Decimal(force) / foci.FORCE_A_POINT
            }
    return {} if use == "power" else {each.value: each.capitalize() for each in Category}


def _configure_focus(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    row = world.settings.row(pick)
    force = ask.scale("level", "Force", range(1, row.levels + 1), pick.level)
    options = _attunements(world, who, row.use, force)
    option = ask.one("option", "For", options, pick.option) if options else ""
    bonded = who.draft and ask.switch("bonded", f"Bonded, for {row.karma * force} karma", True)
    return replace(pick, level=force, option=option, grade=foci.BONDED * bonded)


SPELLS = Shelf[World, Character](
    "spells",
    _spell,
    offers=lambda _world, who, _row: who.build.talent.casts,
    group=lambda row: row.category.capitalize(),
)
POWERS = Shelf[World, Character](
    "powers",
    _power,
    offers=lambda _world, who, _row: who.build.talent.has_powers,
    repeats=lambda row: bool(row.choices),
    asks=lambda row: row.levels > 1 or bool(row.choices),
    configure=_configure_power,
)
FOCI = Shelf[World, Character](
    "foci",
    _focus,
    offers=lambda _world, who, row: (
        who.build.talent.has_powers if row.use == "qi" else who.build.talent.attribute == "magic"
    ),
    repeats=lambda row: row.use != "power",
    asks=lambda _row: True,
    configure=_configure_focus,
    price=lambda world, _who, pick: int(world.settings.row(pick).price * pick.level),
)
