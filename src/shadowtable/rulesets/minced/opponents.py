"""New NPCs and barriers, and the demo's encounter."""

from shadowtable.engine.content import Pick
from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import replace
from shadowtable.engine.world import Encounter
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.inventory import UNARMED
from shadowtable.rulesets.minced.rules import Rules
from shadowtable.rulesets.minced.state import Character, World

DEMO = {"ganger": 2, "trooper": 2, "samurai": 1}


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
    picks = [*_ask_picks(ask, rules, build, "weapons"), *_ask_picks(ask, rules, build, "armor")]
    return replace(
        build, picks=(*picks, *(pick for pick in build.picks if pick.table not in ("weapons", "armor")))
    )


def _ask_picks(ask: Form, rules: Rules, build: Build, table: str) -> list[Pick]:
    """What is carried already stays first, and so stays the usual weapon."""
    carried = {pick.key: pick for pick in build.picked(table)}
    choices = carried | {
        key: Pick(table, key) for key in getattr(rules, table) if key not in (*carried, UNARMED)
    }
    names = {key: rules.row(pick).name for key, pick in choices.items()}
    return [choices[key] for key in ask.many(table, table.capitalize(), names, carried)]


def demo_encounters(world: World) -> dict[str, Encounter[Character]]:
    npcs = (
        Character(name=f"{row.name} {number}" if count > 1 else row.name, npc=True, build=row.build)
        for row, count in ((world.rules.opponents[key], count) for key, count in DEMO.items())
        for number in range(1, count + 1)
    )
    return {"warehouse": Encounter("Warehouse handover", tuple(npcs))}
