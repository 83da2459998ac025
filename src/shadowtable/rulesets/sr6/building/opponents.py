"""New NPCs, and the demo's encounters."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.content.grades import by_grade
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.sr6.state import Character, World

DEMOS = {"plant": Demo("Fire at the chemical plant", {"torch": 1, "mage": 1, "swat": 4, "patrol": 2})}
KIT = ("weapons", "armor", "explosives", "devices")


def opponent(ask: Form, world: World) -> Character:
    settings = world.settings
    stock = settings.opponents[ask.one("stock", "Kind", by_grade(settings.opponents.values()), "ganger")]
    ask.note(f"{stock.about} {stock.grade_note}".strip())
    picks = [pick for pick in stock.build.picks if pick.table not in KIT]
    with ask.folded("Name and kit"):
        name = ask.name("name", "Name", stock.name)
        grunt = not ask.switch("prime", "Not a grunt: two monitors, and Edge of their own")
        for table in KIT:
            unsold = [key for key, row in getattr(settings, table).items() if getattr(row, "built_in", False)]
            picks += ask_picks(ask, settings, stock.build, table, unsold)
    return Character(
        name=name, npc=True, build=replace(stock.build, picks=tuple(picks), group=stock.key * grunt)
    )
