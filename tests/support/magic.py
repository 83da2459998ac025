"""X.07's magicians. Rikki casts with 9 dice and Henry with 10, before the Force."""

from dataclasses import replace

from shadowtable.campaign.state import State, to_document
from shadowtable.engine.content.settings import Pick


def rebuild(table, name, *picks, **fields):
    """Give a character more picks, as (table, key) pairs, and set other fields of their build."""
    who = table[name]
    build = replace(who.build, picks=(*who.build.picks, *(Pick(*pick) for pick in picks)), **fields)
    world = replace(table.world, characters={**table.world.characters, who.id: replace(who, build=build)})
    table.state = State.of("x07", to_document("x07", replace(table.state.game, world=world)), [])
    return table


def initiate(table, name, metamagic, grade=2):
    return rebuild(table, name, ("metamagics", metamagic), initiations={"magician": grade})


def options(table, action, actor, name, **values):
    return list(
        next(each for each in table.form(action, actor, **values).form.fields if each.name == name).options
    )


def chips(table, name, by=None):
    figure = next(each for each in table.view(by).figures if each.id == table.id(name))
    return {chip.name: chip.detail for chip in figure.chips}


def tracks(table, name):
    return table[name].monitor.physical, table[name].monitor.stun


def next_round(table):
    current = table.current
    table.act("next-turn")
    while table.current != current:
        table.act("next-turn")
