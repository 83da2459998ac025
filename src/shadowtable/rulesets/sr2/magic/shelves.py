"""Magic in the builder and the shop."""

from collections.abc import Iterator
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Budget, Shelf, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import listed, signed
from shadowtable.rulesets.sr2.build import Build, Magic
from shadowtable.rulesets.sr2.building.prices import price
from shadowtable.rulesets.sr2.magic import adepts, foci, talent
from shadowtable.rulesets.sr2.magic.casting import LIMITS
from shadowtable.rulesets.sr2.magic.tables import CATEGORIES, Does, MagicFocus, Serves, Spell, Totem
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World

MOST_AT_THE_START = 6
MOST_RATING = 12


def _always(_row: Any) -> bool:
    return True


def ask_limit(ask: Form, default: str) -> str:
    options = {
        key: f"{key.capitalize()}: works at Force +{more}" if key else "Freely" for key, more in LIMITS.items()
    }
    return ask.one("option", "It is cast", options, default)


def _configure_spell(ask: Form, _world: World, _who: Character, pick: Pick) -> Pick:
    level = ask.scale("level", "Force", range(1, max(pick.level, MOST_AT_THE_START) + 1), pick.level)
    return replace(pick, level=level, option=ask_limit(ask, pick.option))


def figures(spell: Spell) -> str:
    level = "the wound's level" if spell.mends else spell.drain_level.upper()
    damage = f"{'(Force)' * (spell.does is Does.BLAST)}{spell.damage.upper()}{' Stun' * spell.stun}"
    traits = ["mana" if spell.mana else "physical", *["area"] * spell.area, *[damage] * spell.harms]
    return f"{', '.join(traits).capitalize()[0]}{', '.join(traits)[1:]}. Drain {signed(spell.drain)}, {level}."


def spell_item(world: World, _who: Character, pick: Pick) -> Item:
    spell: Spell = world.settings.row(pick)
    name = f"{spell.name} {pick.level}{f' ({pick.option})' if pick.option else ''}"
    return Item(name, "", f"{spell.about} {figures(spell)}".strip(), origin=spell.origin)


def _configure_totem(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    row: Totem = world.settings.row(pick)
    if not row.one_spirit:
        return pick
    kinds = (world.settings.spirits[key] for key in row.spirits)
    return replace(pick, option=ask.row("option", "Favoured spirit", kinds, pick.option).key)


def totem_item(world: World, _who: Character, pick: Pick) -> Item:
    settings = world.settings
    row: Totem = settings.row(pick)
    keys = [pick.option] if pick.option in row.spirits else row.spirits
    spirits = (
        ["one kind of spirit"]
        if row.one_spirit and len(keys) > 1
        else [f"{settings.spirits[key].name.lower()}s" for key in keys]
    )
    favours = [*(f"{each} spells" for each in row.favours), *spirits, *["all magic by night"] * row.nocturnal]
    notes = [
        row.about,
        f"+{settings.totem_dice} dice: {listed(favours)}." if favours else "",
        f"−1 die: {listed(row.hinders)} spells." if row.hinders else "",
    ]
    return Item(row.name, "", " ".join(filter(None, notes)), origin=row.origin)


def _purposes(world: World, who: Character, row: MagicFocus) -> dict[str, str]:
    settings = world.settings
    match row.serves:
        case Serves.SPELL:
            rows: list[Any] = sorted(
                settings.spells.values(), key=lambda each: not who.build.has("spells", each.key)
            )
        case Serves.SPIRIT:
            rows = sorted(
                settings.spirits.values(), key=lambda each: bool(each.aids) == bool(talent.totem(who))
            )
        case Serves.WEAPON:
            blades = (each for each in settings.weapons.values() if each.skill == "armed_combat")
            rows = sorted(blades, key=lambda each: not who.build.has("weapons", each.key))
        case Serves.CATEGORY:
            return {each: each.capitalize() for each in CATEGORIES}
        case _:
            return {}
    return {each.key: each.name for each in rows}


def _configure_focus(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    """In the builder it is bonded with Force points. In play, that takes karma."""
    row: MagicFocus = world.settings.row(pick)
    level = (
        1 if row.serves is Serves.LOCK else ask.scale("level", "Rating", range(1, MOST_RATING + 1), pick.level)
    )
    purposes = _purposes(world, who, row)
    option = ask.one("option", "For", purposes, pick.option) if purposes else ""
    return replace(pick, level=level, option=option, grade=foci.ACTIVE if who.draft else foci.UNBONDED)


def focus_item(world: World, _who: Character, pick: Pick) -> Item:
    settings = world.settings
    row: MagicFocus = settings.row(pick)
    tables: dict[Serves, Any] = {
        Serves.SPELL: settings.spells,
        Serves.SPIRIT: settings.spirits,
        Serves.WEAPON: settings.weapons,
    }
    purpose = tables.get(row.serves, {}).get(pick.option)
    details = ", ".join(filter(None, (purpose.name if purpose else pick.option, pick.grade)))
    name = row.name + f" {pick.level}" * (row.serves is not Serves.LOCK) + f" ({details})" * bool(details)
    note = f"{row.about} Bonding takes {foci.karma(settings, pick)} karma, or Force points at the start."
    return Item(
        name + f" × {pick.count}" * (pick.count > 1), yen(price(settings, pick)), note, origin=row.origin
    )


def _unsuited(world: World, who: Character, pick: Pick) -> str:
    return "" if foci.suits(who.build.magic, world.settings.row(pick)) else f"{who.name} could never bond it."


def _price(world: World, _who: Character, pick: Pick) -> int:
    return price(world.settings, pick)


def _configure_lore(ask: Form, _world: World, _who: Character, pick: Pick) -> Pick:
    return replace(pick, level=ask.scale("level", "Rating", range(1, MOST_RATING + 1), pick.level))


def lore_item(world: World, _who: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(f"{row.name} {pick.level}", yen(price(world.settings, pick)), row.about, origin=row.origin)


def _configure_power(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    most = max(pick.level, adepts.most_levels(world.settings, who.build, world.settings.row(pick)))
    return replace(pick, level=ask.scale("level", "Level", range(1, most + 1), pick.level))


def power_item(world: World, who: Character, pick: Pick) -> Item:
    row, cost = world.settings.row(pick), adepts.cost(world.settings, who.build, pick)
    return Item(
        adepts.label(world.settings, pick), f"{cost} point{'s' * (cost != 1)}", row.about, origin=row.origin
    )


def force_spent(settings: Settings, build: Build) -> int:
    bonded = (pick for pick in build.picked("foci") if pick.grade != foci.UNBONDED)
    spells = sum(pick.level for pick in build.picked("spells"))
    return spells + sum(foci.karma(settings, pick) * pick.count for pick in bonded)


def budgets(settings: Settings, build: Build, force: int) -> Iterator[Budget]:
    """`force` is what their Resources give."""
    if (spent := force_spent(settings, build)) or build.magic is Magic.MAGICIAN:
        yield Budget("Force points", spent, force * (build.magic is not Magic.MUNDANE), forfeit=True)
    if build.magic is Magic.ADEPT or build.picked(adepts.POWERS):
        yield Budget("Power points", adepts.spent(settings, build), adepts.points(settings, build))


def faults(settings: Settings, build: Build) -> Iterator[str]:
    totems = build.picked("totems")
    if len(totems) > 1:
        yield Excess("A shaman has one totem.", "totems", len(totems) - 1)
    if build.magic is not Magic.MAGICIAN and (totems or build.picked("spells")):
        yield "Only a magician has a totem or spells."
    for row in map(settings.row, build.picked("foci")):
        if not foci.suits(build.magic, row):
            yield f"{row.name}: they could never bond it."
    yield from adepts.faults(settings, build)


def _for(magic: tuple[Magic, ...], *tables: str) -> Any:
    return lambda _world, who: who.build.magic in magic or any(map(who.build.picked, tables))


TOTEMS = Shelf(
    "totems",
    totem_item,
    asks=lambda row: row.one_spirit,
    configure=_configure_totem,
    title="A shaman's totem (a mage has none)",
)
SPELLS = Shelf(
    "spells",
    spell_item,
    asks=_always,
    configure=_configure_spell,
    invent=lambda _ask, _world: {},
    group=lambda row: row.category.capitalize(),
)
FOCI = Shelf(
    "foci",
    focus_item,
    repeats=_always,
    asks=_always,
    configure=_configure_focus,
    price=_price,
    cannot_buy=_unsuited,
)
LORE = Shelf("lore", lore_item, asks=_always, configure=_configure_lore, price=_price)
POWERS = Shelf(
    adepts.POWERS,
    power_item,
    asks=lambda row: row.levels > 1,
    configure=_configure_power,
    group=lambda row: "Attributes" if row.raises else "Skills" if row.skill else "Senses and gifts",
)
STEPS: list[Step[World, Character]] = [
    Step("totem", "Totem", shelves=[TOTEMS], applies=_for((Magic.MAGICIAN,), "totems")),
    Step("spells", "Spells", shelves=[SPELLS], applies=_for((Magic.MAGICIAN,), "spells")),
    Step("powers", "Adept powers", shelves=[POWERS], applies=_for((Magic.ADEPT,), adepts.POWERS)),
    Step(
        "foci",
        "Foci and lore",
        shelves=[FOCI, LORE],
        applies=_for((Magic.MAGICIAN, Magic.ADEPT), "foci", "lore"),
    ),
]
