"""X.07 tables with drones and kit, set up in a line."""

from dataclasses import replace

from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.model.effects import Effect
from tests.support.table import Table

DRONE = "Small rotor"
BIKE = "Motorcycle"


def altered(table, who, **fields):
    world, character = table.world, replace(table[who], **fields)
    table.state = beginning_with(
        "x07", replace(world, characters={**world.characters, character.id: character})
    )
    return table


def given(table, who, *picks):
    build = table[who].build
    return altered(table, who, build=replace(build, picks=(*build.picks, *picks)))


def astral(table, who):
    return altered(table, who, effects=(Effect("astral", "Astral"),))


def with_npcs(*stock, **kit):
    table = Table()
    for key in stock:
        table.act("add-npcs", stock=key, **kit)
    return table


def launch(table, name=DRONE):
    which = next(field for field in table.form("launch", "rae").form.fields if field.name == "which")
    key = next(key for key, label in which.options.items() if label.startswith(name))
    table.act("launch", "rae", by="rae", which=key)
    return table


def sleeved(table, name=DRONE, weapon="smg", **link):
    launch(table, name)
    table.act("arm", "rae", by="rae", vehicle=name, mount_1=weapon)
    table.act("steer", "rae", by="rae", vehicle=name, **link)
    return table


def start_fight(table, *order):
    """They act in the order given."""
    in_the_roster = sorted(order, key=lambda name: table[name].arrived)
    table.act("start-fight", who=list(order), dice=[[6 - order.index(name)] for name in in_the_roster])
    return table


def shown(table, action, actor, **values):
    """The title and pool of the roll on a form."""
    (forecast,) = table.form(action, actor, **values).form.forecasts
    return forecast.roller.title, forecast.summary


def options(table, action, actor, field, **values):
    return list(
        next(
            each for each in table.form(action, actor, **values).form.fields if each.name == field
        ).options.values()
    )


def board(table, title, by=None):
    return [item for section in table.view(by).board if section.title == title for item in section.items]
