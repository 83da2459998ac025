"""What an NPC does behind a shut door changes nothing that players are shown."""

from functools import cache
from random import Random

import pytest

from shadowtable.campaign.commands import Prepared
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.content.picks import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM
from shadowtable.geometry.shapes import Point
from tests.conformance.test_map_rules import each_system, facing, give
from tests.support.maps import OFFICE, MappedTable
from tests.support.random_play.controls import controls
from tests.support.random_play.forms import complaint, filled_in

THE_GMS_OWN = {"hide", "remove", "set-side", "rename", "edit", "move-token"}
MUST_BE_TRIED = {
    "d20": {"take-cover", "cross-planes"},
    "x07": {"conjure", "set-charge"},
    "minced": {"summon", "jack-in"},
    "sr2": {"jack-in", "cast"},
    "sr6": {"summon", "cast"},
}


def with_doubles(system):
    return _with_doubles(system).again()


@cache
def _with_doubles(system):
    """NPCs who can do all that the party can. They have been met, and are shut in the office."""
    table = MappedTable(system)
    doubles = {
        f"double{at}": replace(each, id=f"double{at}", name=f"Double {at}", npc=True, arrived=100 + at)
        for at, each in enumerate(table.party)
    }

    def perform(scene):
        scene.declare("Doubles")
        places = {key: Point(23 + at, 3) for at, key in enumerate(doubles)}
        draft = scene.edit_world()
        draft.characters = {**scene.world.characters, **doubles}
        draft.map = replace(scene.world.map, places={**scene.world.map.places, **places})

    table.send(Prepared(Action("doubles", "Doubles", perform, By.TABLE)))
    table.act("show-npcs", seen=list(doubles))
    return table


def shown(table):
    view = table.view(table.party[0].id)
    return view.board, view.figures, view.moves, view.menu(view.seat.character), view.spoils, view.ground.hazes


def hazeless(table):
    """A haze is cut to the party's sight as it is drawn, unless it is everywhere."""
    *rest, hazes = shown(table)
    return rest, [each for each in hazes if each.area is None]


@each_system
def test_no_action_out_of_sight_shows(system):
    start, rng, tried = with_doubles(system), Random(1), set()
    before = hazeless(start)
    for npc in start.foes:
        for button in controls(start.state, GM, npc.id, rng):
            if button.action in tried | THE_GMS_OWN:
                continue
            act, form = filled_in(start.state, GM, button, rng, daring=0)
            if complaint(form) or any(each.id in str(act.values) for each in start.party):
                continue
            table = start.again()
            table.send(act)
            table.answer_everything()
            assert hazeless(table) == before, act
            tried.add(button.action)
    assert tried >= MUST_BE_TRIED[system], " ".join(sorted(tried))


def test_cover_that_was_taken_unseen_shows_when_the_door_opens_and_stays_as_last_seen():
    table = with_doubles("d20")
    runner, guard = table.party[0], table.foes[0]
    table.act("take-cover", guard.id)
    assert not table.view(runner.id).board
    assert "which" not in [
        x.name for x in table.form("take-cover", runner.id, by=runner.id).form.fields if x.options
    ]
    table.put(runner, *OFFICE)
    assert guard.name in table.view(runner.id).board[0].items[0].note
    table.put(runner, 4, 4)
    before = shown(table)
    table.act("leave-cover", guard.id)
    assert shown(table) == before


@pytest.mark.parametrize("system", ["sr2", "sr6"])
def test_smoke_in_a_shut_room_is_not_known(system):
    table = with_doubles(system)
    guard, before = table.foes[0], hazeless(table)
    name, rows = ("grenades", "smoke") if system == "sr2" else ("explosives", "cloud")
    key = next(
        key for key, row in getattr(table.world.settings, name).items() if getattr(row, rows) not in ("", "gas")
    )
    build = table[guard.id].build
    give(
        table,
        replace(guard, build=replace(build, picks=tuple(x for x in build.picks if x.table != name))),
        Pick(name, key),
    )
    table.act("grenade", guard.id, x=28, y=2)
    table.answer_everything()
    assert hazeless(table) == before
    if system == "sr6":
        table.put(table.party[0], *OFFICE)
        assert "Clouds" in [each.title for each in table.view(table.party[0].id).board]
    else:
        assert any("smoke is out of the party's sight" in each for each in table.said)


def test_a_chase_among_the_unseen_is_not_on_the_players_board():
    table = with_doubles("x07")
    quarry, chaser, *_ = table.foes
    table.act("start-chase", quarry.id, role="flees", chasers=chaser.id)
    assert table.world.road.chases and not table.view(table.party[0].id).board
    table.put(quarry, 10, 6)
    assert [each.title for each in table.view(table.party[0].id).board] == ["Chase"]


@each_system
def test_a_neutral_in_a_blast_is_not_called_a_friend(system):
    table, runner, card = facing(system, "bomb")
    table.put(table.foes[0], 9, 6)
    table.act("set-side", table.foes[0].id, side="neutral")

    def called():
        return table.form(card.action, runner.id, **card.values, x=9, y=6).form.friends_are

    table.put(runner, 2, 6)
    table.put(next(each for each in table.party if each.id != runner.id), 9, 7)
    assert called() == "Friends and neutrals"
    table.act("set-side", table.foes[0].id, side="ally")
    assert called() == "Friends"
