"""New NPCs, and the demo's encounters."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.sr6.state import Character, World

DEMOS = {"plant": Demo("Fire at the chemical plant", {"torch": 1, "mage": 1, "swat": 2, "patrol": 2})}
KIT = ("weapons", "armor", "devices")


def opponent(ask: Form, world: World) -> Character:
    settings = world.settings
    stock = ask.row("stock", "Kind", settings.opponents.values())
    picks = [pick for pick in stock.build.picks if pick.table not in KIT]
    with ask.folded("Name and kit"):
        name = ask.name("name", "Name", stock.name)
        grunt = not ask.switch("prime", "Not a grunt: two monitors, and Edge of their own")
        for table in KIT:
            usual = [pick.key for pick in stock.build.picked(table)]
            rows = getattr(settings, table)
            options = {key: rows[key].name for key in (*usual, *rows)}
            picks += [
                Pick(table, key) for key in ask.many(table, settings.tables()[table].title, options, usual)
            ]
    return Character(
        name=name, npc=True, build=replace(stock.build, picks=tuple(picks), group=stock.key * grunt)
    )
