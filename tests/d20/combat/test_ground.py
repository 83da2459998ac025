"""The range and cover that an encounter keeps, at the table."""

from dataclasses import replace

from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.state import State, to_document
from tests.support.d20 import D20Table


def on_ground(**ground):
    game = demo_campaign("d20").game
    docks = replace(game.world.encounters["docks"], ground=ground)
    game = replace(game, world=replace(game.world, encounters={"docks": docks}))
    table = D20Table(State.of("d20", to_document("d20", game)))
    table.dice.then_random = True
    table.act("start-fight", encounter="docks")
    return table


def opens_on(table, action, actor, *names, **values):
    shown = table.form(action, actor, **values).form.values
    return tuple(shown[name] for name in names)


def test_forms_open_on_the_ground_as_each_weapon_sees_it():
    table = on_ground(range="long", cover="half")
    assert opens_on(table, "attack", "Tracer", "range", "cover") == ("long", "half")
    assert opens_on(table, "attack", "Ganger 1", "range", "cover") == ("long", "half")
    assert opens_on(table, "cast", "Garnet", "range", "cover", spell="mana-bolt") == ("normal", "half")
    assert opens_on(table, "explosive", "Tracer", "distance") == ("long",)
    assert opens_on(table, "attack", "Tracer", "range", "cover", target="Velvet") == ("normal", "none")


def test_what_the_attacker_picks_outlasts_the_ground():
    table = on_ground(range="long", cover="half")
    table.act("attack", "Tracer", target="Gang boss", range="close", cover="none", dice=[[1, 1]])
    assert opens_on(table, "attack", "Tracer", "range", "cover") == ("close", "none")
