"""New NPCs, and the demo's."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.content.grades import by_grade
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.combat import arms
from shadowtable.rulesets.sr2.combat.ammunition import BY_HAND
from shadowtable.rulesets.sr2.core import crew
from shadowtable.rulesets.sr2.magic.state import PERCEIVING
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World

DEMOS = {
    "dockside": Demo(
        "Dockside warehouse",
        {"security-guard": 3, "corporate-trooper": 2, "troll-enforcer": 1, "ork-gunner": 1},
    )
}
KIT = ("weapons", "armor")


def opponent(ask: Form, world: World) -> Character:
    sort = ask.one(
        "sort", "Bring on", {"people": "People and spirits", "critter": "Critters", "vehicle": "Vehicles"}
    )
    if sort != "people":
        return _critter(ask, world.settings) if sort == "critter" else _vehicle(ask, world.settings)
    stock = world.settings.opponents[
        ask.one("stock", "Kind", by_grade(world.settings.opponents.values()), "ganger")
    ]
    ask.note(f"{stock.about} {stock.grade_note}".strip())
    if being := stock.build.spirit or stock.build.ice:
        level = ask.number("level", "Force" if stock.build.spirit else "Rating", 1, 20, being.level)
        build = replace(stock.build, picks=(replace(being, level=level),))
        return Character(name=ask.name("name", "Name", stock.name), npc=True, build=build)
    with ask.folded("Name and kit"):
        return Character(
            name=ask.name("name", "Name", stock.name), npc=True, build=ask_kit(ask, world.settings, stock.build)
        )


def _critter(ask: Form, settings: Settings) -> Character:
    row = ask.row("critter", "Critter", settings.critters.values())
    ask.note(row.about)
    skills = {"unarmed_combat": row.reaction, "athletics": row.attributes.get("quickness", 1)}
    build = Build(critter=row.key, attributes=row.attributes, skills=skills)
    npc = Character(name=ask.name("name", "Name", row.name), npc=True, build=build)
    return (
        npc.under(Effect(PERCEIVING, "Dual-natured", about="It sees astral space, and can be fought there."))
        if row.dual
        else npc
    )


def _vehicle(ask: Form, settings: Settings) -> Character:
    row = ask.row("vehicle", "Vehicle", settings.vehicles.values())
    ask.note(row.about)
    weapon = ask_mount(ask, settings)
    orders = (
        "Fire on intruders"
        if weapon and row.pilot and ask.switch("fights", "It fights by itself", row.drone)
        else ""
    )
    return Character(
        name=ask.name("name", "Name", row.name), npc=True, build=crew.build_of(row, weapon), orders=orders
    )


def ask_mount(ask: Form, settings: Settings, usual: str = "") -> str:
    guns = {key: row.name for key, row in settings.weapons.items() if row.modes and row.feed not in BY_HAND}
    return ask.one("option", "Mounted weapon", {"": "None"} | guns, usual)


def ask_kit(ask: Form, settings: Settings, build: Build) -> Build:
    kit = [pick for table in KIT for pick in ask_picks(ask, settings, build, table, [arms.UNARMED])]
    return replace(build, picks=(*(pick for pick in build.picks if pick.table not in KIT), *kit))
