"""New NPCs and barriers, and the demo's encounter."""

from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import replace
from shadowtable.engine.picks import ask_picks
from shadowtable.engine.ruleset import Demo
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.inventory import UNARMED
from shadowtable.rulesets.minced.rules import Rules
from shadowtable.rulesets.minced.state import Character, World

DEMOS = {"warehouse": Demo("Warehouse handover", {"ganger": 2, "trooper": 2, "samurai": 1})}
KIT = ("weapons", "armor")


def barrier(rules: Rules, bonus: int) -> Build:
    return Build(Kind.BARRIER, hp=max(1, bonus * (2 if rules.sturdy_barriers else 1)), armor=2 * bonus)


def opponent(ask: Form, world: World) -> Character:
    rules = world.rules
    stock = {key: (row.name, row.build) for key, row in rules.opponents.items()}
    stock |= {f"barrier-{key}": (row.name, barrier(rules, row.bonus)) for key, row in rules.barriers.items()}
    name, build = stock[ask.one("stock", "Kind", {key: name for key, (name, _build) in stock.items()})]
    with ask.folded("Name and kit"):
        return Character(name=ask.name("name", "Name", name), npc=True, build=ask_kit(ask, rules, build))


def ask_kit(ask: Form, rules: Rules, build: Build) -> Build:
    if build.kind is not Kind.PERSON:
        return build
    kit = [pick for table in KIT for pick in ask_picks(ask, rules, build, table, [UNARMED])]
    return replace(build, picks=(*kit, *(pick for pick in build.picks if pick.table not in KIT)))
