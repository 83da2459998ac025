"""New NPCs, and the demo's."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.combat import arms
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World

DEMOS = {
    "dockside": Demo("Dockside warehouse", {"security-guard": 3, "corporate-trooper": 2, "troll-enforcer": 1})
}
KIT = ("weapons", "armor")


def opponent(ask: Form, world: World) -> Character:
    stock = ask.row("stock", "Kind", world.settings.opponents.values())
    ask.note(stock.about)
    if being := stock.build.spirit or stock.build.ice:
        level = ask.number("level", "Force" if stock.build.spirit else "Rating", 1, 20, being.level)
        build = replace(stock.build, picks=(replace(being, level=level),))
        return Character(name=ask.name("name", "Name", stock.name), npc=True, build=build)
    with ask.folded("Name and kit"):
        return Character(
            name=ask.name("name", "Name", stock.name), npc=True, build=ask_kit(ask, world.settings, stock.build)
        )


def ask_kit(ask: Form, settings: Settings, build: Build) -> Build:
    kit = [pick for table in KIT for pick in ask_picks(ask, settings, build, table, [arms.UNARMED])]
    return replace(build, picks=(*(pick for pick in build.picks if pick.table not in KIT), *kit))
