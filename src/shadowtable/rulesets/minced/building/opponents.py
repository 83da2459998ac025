"""New NPCs and barriers, and the demo's encounter."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.content.grades import by_grade
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.combat.arms import droppable
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World

DEMOS = {"warehouse": Demo("Warehouse handover", {"ganger": 2, "trooper": 2, "samurai": 1})}
PARTY = ("razor", "vesper", "null", "anvil")
KIT = ("weapons", "armor")


def barrier(settings: Settings, bonus: int) -> Build:
    return Build(Kind.BARRIER, hp=max(1, bonus * (2 if settings.sturdy_barriers else 1)), armor=2 * bonus)


def opponent(ask: Form, world: World) -> Character:
    settings = world.settings
    stock = {key: (row.name, row.build) for key, row in settings.opponents.items()}
    stock |= {
        f"barrier-{key}": (row.name, barrier(settings, row.bonus)) for key, row in settings.barriers.items()
    }
    barriers = {key: name for key, (name, _build) in stock.items() if key not in settings.opponents}
    key = ask.one("stock", "Kind", by_grade(settings.opponents.values()) | barriers, "ganger")
    name, build = stock[key]
    if row := settings.opponents.get(key):
        ask.note(f"{row.about} {row.grade_note}".strip())
    with ask.folded("Name and kit"):
        return Character(name=ask.name("name", "Name", name), npc=True, build=ask_kit(ask, settings, build))


def ask_kit(ask: Form, settings: Settings, build: Build) -> Build:
    if build.kind is not Kind.PERSON:
        return build
    inborn = [key for key, row in settings.weapons.items() if not droppable(row)]
    kit = [pick for table in KIT for pick in ask_picks(ask, settings, build, table, inborn)]
    return replace(build, picks=(*kit, *(pick for pick in build.picks if pick.table not in KIT)))
