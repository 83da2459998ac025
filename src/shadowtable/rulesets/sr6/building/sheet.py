"""What a character owns and knows, on the sheet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.building.rules import essence, essence_of, grade, limb_ratings, natural
from shadowtable.rulesets.sr6.building.tables import STANDARD
from shadowtable.rulesets.sr6.downtime import papers, rent
from shadowtable.rulesets.sr6.health.doses import is_usable
from shadowtable.rulesets.sr6.matrix import overwatch, persona
from shadowtable.rulesets.sr6.matrix import shelves as matrix
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, FITTING, VOCABULARY

LONGEST_VALUE = 20
OWNED = ("Gear", "Ware")
HEADINGS = {
    **dict.fromkeys(("gear", "accessories", "ammunition"), "Gear"),
    "ware": "Ware",
    "qualities": "Qualities",
    **dict.fromkeys(("knowledge", "contacts"), "Knowledge and contacts"),
}
OTHER_ABILITIES = "Other abilities"
KINDS = {"weapons": "weapon", "vehicles": "vehicle", "spells": "spell", "powers": "power", "forms": "form"}
KINDS |= {"qualities": "quality", "contacts": "contact", "armor": "armor", "ware": "ware"}
# A row that has any of these does something at the table.
WORKING = ("modifiers", "grants", "boost", "power", "binds", "chosen_by", "mounts", "bays", "fist_damage")
BY_NAME = {
    "gear": (
        *("medkit", "medkit-supplies", "first-aid-kit", "trauma-patch", "antidote-patch"),
        *("neutralizer", "reagents-per-dram"),
    ),
    "qualities": ("aptitude", "exceptional-attribute", "impaired", "incompetent", "focused-concentration"),
}


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    if character.machine:
        return []
    listings = _listings(stats.of(world, character).built, character.id)
    return [
        Section("Armor and devices", (*_armor(world, character), *_devices(world, character)), gear=True),
        *listings,
        Section("SINs and lifestyles", tuple(_papers(world, character)), gear=True),
        Section("Background", tuple(starmap(_detail, character.build.background.items()))),
    ]


def _detail(label: str, told: str) -> Item:
    return Item(label, told) if len(told) <= LONGEST_VALUE else Item(label, note=told)


@kept
def _listings(own: Stats, who: str) -> list[Section]:
    def item(pick: Pick) -> Item:
        found = possession(own.settings, own.build, pick)
        if is_usable(own.settings.row(pick)):
            return replace(found, button=Button(found.label, "use", who, {"what": f"{pick.key}:{pick.level}"}))
        if pick.own or fitting.is_movable(own.settings, own.build, pick):
            return replace(found, button=Button(found.label, "edit-item", who, {"item": key_of(pick)}))
        return found

    def heading(pick: Pick) -> str:
        known = getattr(own.settings.row(pick), "stands_for", "gear") in ("spell", "power", "form")
        return OTHER_ABILITIES if known else HEADINGS.get(pick.table, "")

    return [
        Section(
            title, tuple(item(pick) for pick in own.build.picks if heading(pick) == title), gear=title in OWNED
        )
        for title in (*dict.fromkeys(HEADINGS.values()), OTHER_ABILITIES)
    ]


def _papers(world: World, who: Character) -> Iterator[Item]:
    for key, pick in papers.held(world, who).items():
        item = possession(world.settings, who.build, pick)
        button = Button(item.label, "show-papers", who.id, {"paper": key})
        yield replace(item, value="burned" * papers.is_burned(who, pick), button=button)
    billed = rent.homes(world, who)
    for pick in who.build.picked("papers"):
        item = possession(world.settings, who.build, pick)
        row = world.settings.row(pick)
        key = fitting.address(pick)
        if key in billed:
            note = f"Paid for {counted(rent.days_paid(who, pick), 'more day')}. {item.note}"
            button = Button(item.label, "lifestyle", who.id, {"home": key})
            yield replace(item, value=f"{yen(row.price)} a month", note=note, button=button)
        elif row.kind == "lifestyle":
            yield item


def _armor(world: World, character: Character) -> Iterator[Item]:
    worn = {piece.key for piece in stats.worn(world, character)}
    for piece in map(world.settings.row, character.build.picked("armor")):
        lost = piece.defense - piece.after(character.wear)
        notes = ["not worn"] * (piece.key not in worn) + [f"has lost {lost}"] * (lost > 0)
        button = Button(piece.name, "armor", character.id) if piece.comes_off else None
        yield Item(
            piece.name,
            signed(piece.after(character.wear)),
            ", ".join(notes),
            origin=piece.origin,
            button=button,
        )


def _devices(world: World, character: Character) -> Iterator[Item]:
    for row in persona.carried(world, character):
        device, leaked = character.device(row.key), overwatch.on_device(character, row.key)
        state = (
            "bricked" if persona.is_bricked(world, character, row) else "online" if device.online else "offline"
        )
        note = matrix.figures(row) + f". It has added {leaked} to the Overwatch Score." * bool(leaked)
        yield Item(row.name, state, note, button=Button(row.name, "device", character.id, {"device": row.key}))


def key_of(pick: Pick) -> str:
    """As an option of a form."""
    return ":".join((pick.table, pick.handle, pick.host, pick.option, pick.grade, str(pick.level)))


def title(settings: Settings, pick: Pick) -> str:
    """With its level, and all else that tells it from another of its row."""
    row = settings.row(pick)
    name = f"{row.name} {pick.level}" if getattr(row, "levels", 1) > 1 and pick.level else row.name
    chosen = settings.ammo_types.get(pick.option) if pick.table == "ammunition" else None
    graded = pick.table == "ware" and grade(settings, pick).key != STANDARD
    marks = (
        chosen.name if chosen else VOCABULARY.targets.get(pick.option, pick.option),
        grade(settings, pick).name if graded else "",
    )
    name = f"{name} ({', '.join(filter(None, marks))})" if any(marks) else name
    if not pick.name:
        return str(name)
    return pick.name if name == row.name and name in pick.name else f"{pick.name}: {name}"


def possession(settings: Settings, build: Build, pick: Pick) -> Item:
    row, host = settings.row(pick), fitting.host_of(build, pick)
    if pick.table == "contacts":
        return Item(row.name, f"{pick.level}/{pick.grade or 1}", f"Connection and Loyalty. {row.about}".strip())
    # A row's own line explains its Edge, but not how many dice it gives at this level.
    unsaid = (each for each in row.modifiers if not each.channel and (each.when == FITTING or each.per_level))
    does = ", ".join(VOCABULARY.describe(each, pick.level) for each in (unsaid if row.about else row.modifiers))
    place = "Not fitted." * getattr(row, "needs_host", False)
    if host:
        place = f"{'Under' if pick.table == 'papers' else 'In'} {fitting.title(settings, host)}."
    notes = (
        "From the metatype." * (not pick.level),
        place,
        row.about,
        f"{does}." if does and pick.level else "",
        _limb(settings, build, pick) if getattr(row, "limb", 0) else "",
        matrix.jack_line(pick) if pick.key == persona.CYBERJACK else "",
    )
    value = f"× {pick.count}" if pick.count > 1 else ""
    if pick.table == "ware":
        value = f"{essence_of(settings, build, pick).normalize():f} Essence"
    name = title(settings, pick) + f" × {pick.count}" * (pick.table == "ware" and pick.count > 1)
    return Item(name, value, " ".join(filter(None, notes)), origin=None if pick.own else mark(row))


def mark(row: Row) -> Origin:
    """The least sure of its columns' origins."""
    found = {row.origin, *row.origins.values()}
    return next((each for each in (Origin.STAND_IN, Origin.UNCONFIRMED) if each in found), row.origin)


def _limb(settings: Settings, build: Build, limb: Pick) -> str:
    return "Its own Agility is {agility}, and its Strength {strength}.".format(
        **limb_ratings(settings, build, limb)
    )


def outline(world: World, character: Character) -> dict[str, object]:
    settings, own = world.settings, stats.of(world, character)
    things = [
        {
            "name": fitting.title(settings, pick),
            "kind": _kind(settings, pick),
            "playable": _playable(settings, pick),
        }
        for pick in character.build.picks
        if pick.table != "knowledge"
        for _each in range(min(pick.count, 99) if pick.table in ("ware", "vehicles") else 1)
    ]
    built_in = (
        {"name": each.name, "kind": "weapon", "playable": True} for each in own.weapons if each.built_in
    )
    return {
        "essence": float(essence(settings, character.build)),
        "monitors": {"physical": own.sizes.physical, "stun": own.sizes.stun},
        "possessions": [*things, *built_in],
    }


def _kind(settings: Settings, pick: Pick) -> str:
    row = settings.row(pick)
    return str(
        row.kind if pick.table == "papers" else KINDS.get(pick.table) or getattr(row, "stands_for", "gear")
    )


def _playable(settings: Settings, pick: Pick) -> bool:
    """Whether any rule of the table reads it."""
    row = settings.row(pick)
    if pick.table in BY_NAME:
        return pick.key in BY_NAME[pick.table] or any(getattr(row, column, None) for column in WORKING)
    if pick.own and pick.table in ("ware", "powers", "programs"):
        return bool(row.modifiers or (pick.table == "ware" and (row.cost or any(row.costs) or row.arms)))
    return pick.table != "contacts"


def ratings(world: World, character: Character) -> Ratings:
    build = character.build
    return Ratings(
        build.metatype, {name: natural(world.settings, build, name) for name in ATTRIBUTES}, build.skills
    )
