"""Playing a scene, and countdowns."""

import pytest

from shadowtable.campaign.actions.scenes import Thing, playing, preparable, rehearse
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.finding import find
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Loot
from shadowtable.errors import InputError
from shadowtable.rulesets import SYSTEMS
from tests.support.table import Table


def filled_in(table, key, action, earlier=(), **values):
    form = Form(GM, values, showing=True)
    return Thing(
        key, rehearse(table.state.system, table.world, earlier, action, form), action, form.values
    ), form


def play(table, things):
    key = next(iter(table.world.encounters))
    table.send(Prepared(playing(table.state.system, key, "Zebracorn", things, Loot(2400))))
    return table.world.encounters[key]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_scene_comes_on_unseen_and_goes_with_one_undo(system):
    table = Table(system, then_random=True)
    before, player = table.state.document, next(iter(table.world.characters))
    forms = [filled_in(table, f"k{at}", action) for at, action in enumerate(preparable(system))]
    ready = [thing for thing, form in forms if all(each.value for each in form.fields if each.required)]
    encounter = play(table, ready)
    npcs = [each for each in table.world.characters.values() if each.npc]
    assert len(npcs) >= len(encounter.npcs) and all(each.hidden for each in npcs)
    assert (table.world.staged.loot.nuyen, table.view(player).log) == (2400, [])
    assert "Zebracorn" not in repr(table.state.known_to(table.seat(player)).world)
    table.undo()
    assert table.state.document == before


def test_a_node_can_lie_behind_an_earlier_one_each_time_that_it_is_played():
    table = Table("x07")
    front, _ = filled_in(table, "a", "add-node", name="Front")
    (choice,) = (each for each in filled_in(table, "b", "add-node", [front])[1].fields if each.name == "behind")
    behind = next(key for key, label in choice.options.items() if "Front" in label)
    vault, _ = filled_in(table, "b", "add-node", [front], name="Vault", behind=behind)
    play(table, [front, vault])
    play(table, [front, vault])
    nodes = table.world.matrix.nodes
    assert {each.name: nodes[each.behind].name for each in nodes.values() if each.behind} == {
        "Vault": "Front",
        "Vault 2": "Front 2",
    }
    with pytest.raises(InputError, match=r"Vault” cannot be set up"):
        play(table, [vault])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_countdown_runs_on_the_games_clock_and_is_the_gms_until_shown(system):
    table = Table(system, then_random=True)
    player = next(iter(table.world.characters))

    def known():
        return [each.name for each in table.state.known_to(table.seat(player)).world.countdowns.values()]

    table.act("start-countdown", name="Alarm", amount=5, unit="minutes")
    table.act("pass-time", amount=3, unit="minutes")
    assert (known(), "Alarm" in repr(table.view(player).log)) == ([], False)
    table.act("change-countdown", amount=1, unit="minutes", shown=True)
    assert (known(), table.entry.title) == (["Alarm"], "Alarm: 3 minutes left")
    table.act("pass-time", amount=2, unit="minutes")
    assert "Time is up" not in repr(table.view().log)
    table.act("pass-time", amount=2, unit="minutes")
    assert "Time is up: Alarm." in repr(table.view(player).log)
    table.undo()
    assert len([due for due in table.world.queue if "countdown" in due.values]) == 1


def test_time_is_counted_in_minutes_while_a_countdown_runs_and_a_countdown_in_its_own_unit():
    table = Table("x07")
    table.act("start-countdown", name="Dawn", amount=2, unit="hours")
    table.act("change-countdown", amount=-1)
    assert table.entry.title == "Dawn: 1 hour left"
    start = table.world.clock
    table.act("pass-time", amount=60)
    table.act("pass-time")
    assert table.world.clock - start == HOUR + DAY


def test_removing_npcs_is_found_by_that_word():
    table = Table("x07")
    play(table, [])
    assert "remove-npcs" in [each.action for each in find(table.view(), "remove").actions]
