"""What else a map knows: spirits with no body, smoke, and who is owed an opportunity attack."""

import json
import re
from dataclasses import replace

import pytest

from shadowtable.campaign.actions.maps import putting
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.content.picks import Pick
from shadowtable.errors import IllegalError
from shadowtable.web.rendering import regions
from tests.conformance.test_map_rules import give
from tests.support.maps import OFFICE, SITE, MappedTable

SPIRITS = {  # How one comes, and then leaves the physical world.
    "x07": (
        "add-npcs",
        {"stock": "spirit", "where": "hidden"},
        {"action": "add-effect", "condition": "astral"},
    ),
    "sr2": ("add-npcs", {"stock": "city-spirit", "where": "hidden"}, {"action": "manifest"}),
    "sr6": ("add-spirit", {"hidden": True}, {}),
    "d20": ("add-npcs", {"stock": "spirit", "where": "hidden"}, {"action": "cross-planes"}),
}
SEERS = {
    "x07": ("rikki", "perceive"),
    "sr2": ("obsidian", "perceive"),
    "sr6": ("juniper", "perceive-astrally"),
    "d20": ("garnet", ""),
}


def drawn(table, kind, by=None):
    found = map(json.loads, re.findall(r"<data value='(.*?)'>", regions(table.view(by))["map-parts"]))
    return [each for each in found if each["kind"] == kind]


def haunted(system):
    table = MappedTable(system)
    table.put(table[SEERS[system][0]], *OFFICE)
    action, values, leaving = SPIRITS[system]
    table.act(action, **values)
    (spirit,) = table.foes
    if leaving:
        table.act(leaving["action"], spirit.id, **leaving)
        table.answer_everything()
    return table, spirit


@pytest.mark.parametrize("system", SEERS)
def test_an_astral_spirit_is_seen_only_while_someone_who_sees_the_astral_has_it_in_sight(system):
    table, spirit = haunted(system)
    seer, opening = SEERS[system]

    def is_shown():
        return spirit.id in [each["id"] for each in drawn(table, "token", by=seer)]

    table.put(spirit, 24, 2)
    table.put(spirit, 10, 6)
    if opening:
        table.put(table[seer], 8, 6)
        assert table[spirit.id].hidden
        table.act(opening, seer)
        table.answer_everything()
    table.put(table[seer], 8, 5)
    assert is_shown()
    table.put(table[seer], *OFFICE)
    assert not is_shown() and spirit.id in [each["id"] for each in drawn(table, "token") if each.get("astral")]


@pytest.mark.parametrize("system", SEERS)
def test_a_players_astral_spirit_passes_walls_but_stays_on_the_map(system):
    table, spirit = haunted(system)
    master = SEERS[system][0]

    def bind(scene):
        scene.declare("It is bound")
        bound = scene.edit(table[spirit.id])
        bound.npc, bound.hidden, bound.owner = False, False, master

    table.send(Prepared(Action("bind", "Bind", bind, By.TABLE)))
    table.put(spirit, 20, 2)
    table.act("move-token", spirit.id, by=master, x=24, y=2)
    assert table.place(spirit) == (24, 2)
    table.put(spirit, 20, 2)
    with pytest.raises(IllegalError, match="off the map"):
        table.act("move-token", spirit.id, by=master, x=40, y=2)


def test_sr6s_smoke_stops_at_walls_and_players_are_sent_only_what_they_see_of_it():
    table = MappedTable("sr6")
    thrower, (inside, *others) = table.party[0], table.bring_foes()
    give(table, thrower, Pick("explosives", "smoke-grenade"))
    for each, place in ((thrower, (23, 1)), (inside, (28, 4)), *((x, (1, 1)) for x in others)):
        table.put(each, *place)
    table.act("grenade", thrower.id, x=26, y=2)
    table.answer_everything()
    ((ring,),) = (each["haze"] for each in drawn(table, "haze"))
    assert min(ring[::2]) >= 22 and max(ring[1::2]) <= 5
    assert drawn(table, "haze", by=thrower.id)
    assert set(table.form("cloud").form.values["who"].split(",")) == {thrower.id, inside.id}
    assert State.of("sr6", json.loads(json.dumps(table.state.document))).world.clouds == table.world.clouds
    table.put(thrower, 3, 6)
    assert drawn(table, "haze") and not drawn(table, "haze", by=thrower.id)
    table.send(Prepared(putting(replace(SITE, key="elsewhere"))))
    assert not drawn(table, "haze")


def test_sr2s_smoke_fills_the_scene_until_it_has_thinned():
    table = MappedTable("sr2")
    thrower = table.party[0]
    give(table, thrower, Pick("grenades", "smoke"))
    table.act("grenade", thrower.id, grenade="smoke", x=10, y=6)
    table.answer_everything()
    assert drawn(table, "haze", by=thrower.id) == [{"kind": "haze", "name": "Smoke", "everywhere": True}]
    table.act("pass-time")
    table.answer_everything()
    assert not drawn(table, "haze")


def test_d20_says_who_may_strike_at_someone_who_leaves_their_reach():
    table = MappedTable("d20")
    (foe, *others), (runner, friend, *_) = table.bring_foes(), table.party
    for each, place in ((runner, (10, 6)), (foe, (11.5, 6)), *((x, (20, 10)) for x in others)):
        table.put(each, *place)

    def told(who, x, y, by=None):
        before = table.view(friend.id).log, table.view().log
        table.act("move-token", who.id, by=by, x=x, y=y)
        lines = [line.text for line in table.entry.lines] if table.view().log != before[1] else []
        public = table.view(friend.id).log != before[0]
        table.undo()
        return lines, public

    table.fight_until(runner)
    assert told(runner, 11.5, 7.5, runner.id) == ([], False)
    assert told(runner, 7, 6, runner.id)[0] == [f"{foe.name} may make an opportunity attack on {runner.name}."]
    table.act("add-effect", runner.id, condition="disengaged")
    assert told(runner, 7, 6, runner.id) == ([], False)
    table.fight_until(foe)
    assert told(foe, 16, 6) == ([f"{runner.name} may make an opportunity attack on {foe.name}."], True)
