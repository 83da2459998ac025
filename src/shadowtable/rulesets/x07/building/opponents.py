"""New NPCs, and the demo's ambush."""

from dataclasses import replace

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.content.grades import by_grade
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.rigging import models
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World

DEMOS = {"ambush": Demo("Alley ambush", {"ganger": 4, "lieutenant": 1})}
PARTY = ("sue", "rikki", "skye", "henry", "rae", "nasuke")
WIRED = "wired-reflexes"


def opponent(ask: Form, world: World) -> Character:
    settings = world.settings
    vehicles = {key: row.name for key, row in settings.vehicles.items()}
    key = ask.one("stock", "Kind", by_grade(settings.opponents.values()) | vehicles, "ganger")
    if key in vehicles:
        name, build = vehicles[key], models.vehicle_build(settings, Pick("vehicles", key))
    else:
        stock = settings.opponents[key]
        name, build = stock.name, stock.build
        ask.note(f"{stock.about} {stock.grade_note}".strip())
    if build.kind is Kind.CREATURE:
        body = ask.number("level", "Body", 1, 20, build.level)
        mind = ask.number("mind", "Mind", 1, 20, build.mind)
        build = replace(build, level=body, mind=mind)
    elif build.kind is Kind.VEHICLE:
        build = _ask_variant(ask, settings, build)
    else:
        build = replace(
            build, level=ask.scale("level", "Level", sorted({*range(1, 9), build.level}), build.level)
        )
    with ask.folded("Name and kit"):
        return Character(name=ask.name("name", "Name", name), npc=True, build=ask_kit(ask, settings, build))


def _ask_variant(ask: Form, settings: Settings, civilian: Build) -> Build:
    grade = ask.one(
        "variant", "Variant", {"": "Civilian"} | {key: row.name for key, row in settings.variants.items()}
    )
    if not grade:
        return civilian
    most = settings.variants[grade].armor
    multiples = {str(times): f"× {times}: {times * civilian.armor}" for times in range(most, 0, -1)}
    armor = civilian.armor * int(ask.one("plating", "Armor", multiples))
    return replace(models.vehicle_build(settings, replace(models.model_of(civilian), grade=grade)), armor=armor)


def ask_kit(ask: Form, settings: Settings, build: Build) -> Build:
    """Weapons, armor and wired reflexes, starting from what the build has."""
    if build.kind is Kind.STRUCTURE:
        return build
    picks = _ask_picks(ask, settings, build, "weapons")
    if build.kind not in (Kind.VEHICLE, Kind.CREATURE):
        picks += _ask_picks(ask, settings, build, "armor")
        wired = build.has("ware", WIRED) or Pick("ware", WIRED, 0)
        level = ask.scale("wired", "Wired reflexes", range(settings.ware[WIRED].levels + 1), wired.level)
        picks += [replace(wired, level=level)] if level else []
    kept = (pick for pick in build.picks if pick.table not in ("weapons", "armor") and pick.key != WIRED)
    return replace(build, picks=(*picks, *kept))


def _ask_picks(ask: Form, settings: Settings, build: Build, table: str) -> list[Pick]:
    """Only what is for sale is offered, and to a vehicle only what it can mount."""
    model = models.model_of(build) if build.kind is Kind.VEHICLE else None
    barred = {
        key
        for key, row in getattr(settings, table).items()
        if not row.price or (model and not models.can_mount(settings, model, row))
    }
    return ask_picks(ask, settings, build, table, barred)
