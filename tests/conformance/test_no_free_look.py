"""On a map, neither an arrival nor an undo tells players what their characters have not earned."""

import pytest

from shadowtable.campaign.actions import members
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.model.names import numbered
from shadowtable.engine.model.world import Member, Stance
from shadowtable.errors import ForbiddenError
from shadowtable.web.rendering import regions
from tests.support.maps import OFFICE, THE_FIVE, MappedTable, with_its_map

WAYS_IN = [
    *((system, "add-npcs", {"count": 4}) for system in THE_FIVE),
    ("x07", "place-encounter", {}),
    ("x07", "bring-back", {}),
    ("x07", "bring-on", {}),
    ("sr6", "add-vehicle", {}),
]


def with_a_foe_in_the_office(system="x07"):
    """The party has met him. Other foes arrive at his side."""
    table = MappedTable(system)
    table.act("add-npcs", name="Boss")
    table.put(table["Boss"], 12, 6)
    table.put(table["Boss"], *OFFICE)
    return table, table.party[0].id


@pytest.mark.parametrize(("system", "action", "values"), WAYS_IN)
def test_those_who_arrive_out_of_sight_are_a_secret_until_they_come_into_view(system, action, values):
    table, player = with_a_foe_in_the_office(system)
    table.send(
        Prepared(
            members.adding({"fixer": Member("Fixer", stance=Stance.FOE)}, {"fixer": table["Boss"]}, "A fixer")
        )
    )
    if action == "bring-back":
        table.act("add-npcs", name="Clerk")
        table.put(table["Clerk"], 12, 6)
        table.act("remove", "Clerk")
    table.fight_until(table[player])
    before, present = regions(table.view(player)), set(table.world.characters)
    table.act(action, **values)
    table.answer_everything()
    arrivals = [each for each in table.foes if each.id not in present]
    assert arrivals and all(each.hidden for each in arrivals)
    assert regions(table.view(player)) == before
    table.put(arrivals[-1], 12, 6)
    assert not table[arrivals[-1].id].hidden


@pytest.mark.parametrize("action", ["place-encounter", "use-map", "start-fight"])
def test_of_a_group_players_are_told_of_those_in_view_and_numbers_leave_no_gap(action):
    table = with_its_map("x07")
    table.act(action, encounter=next(iter(table.world.encounters)), opposition=True)
    foes = [each for each in table.world.characters.values() if each.npc]
    assert [each.hidden for each in foes] == [True, True, *[False] * (len(foes) - 2)]
    told = " ".join(regions(table.view("sue")).values())
    assert [each.name in told for each in foes] == [not each.hidden for each in foes]
    stems = [each.name.rstrip(" 0123456789") for each in foes[2:]]
    assert [each.name for each in foes[2:]] == numbered(stems, ())


def test_a_fight_that_brings_an_encounter_onto_the_tables_map_hides_those_out_of_sight():
    table, _player = with_a_foe_in_the_office()
    for _ in range(2):
        table.act("add-npcs", count=2)
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    assert [each.name for each in table.foes if not each.hidden] == ["Boss"]
    assert len({each.name for each in table.foes}) == len(table.foes)
    assert len({table.place(each) for each in table.foes[:5]}) == 5


def test_a_new_map_does_not_reveal_those_who_were_hidden_before_it():
    table = with_its_map("x07")
    table.act("add-npcs", name="Lurker", where="hidden", side="ally")
    table.act("use-map")
    assert table["Lurker"].hidden


@pytest.mark.parametrize("system", THE_FIVE)
def test_only_the_gm_undoes_an_opened_door_or_a_step_that_brought_someone_into_view(system):
    table, player = with_a_foe_in_the_office(system)
    table.put(table["Boss"], 29, 4.5)
    table.act("move-token", player, by=player, x=25.5, y=6.5)
    assert table.view(player).undoable
    for action, actor, y in (("door", "", 5), ("move-token", player, 4)):
        table.act(action, actor, by=player, x=25.5, y=y)
        assert not table.view(player).undoable
        with pytest.raises(ForbiddenError, match="a door was opened, or someone came into view"):
            table.undo(by=player)
    table.undo()
    assert table.place(table[player]) == (25.5, 6.5)


@pytest.mark.parametrize(("sneaking", "undoable"), [(True, True), (False, False)])
def test_someone_who_stays_unseen_does_not_take_the_undo_away(sneaking, undoable):
    table, player = with_a_foe_in_the_office()
    table.put(table["Boss"], 29, 4.5)
    table.act("hide", "Boss")
    table.act("sneak-on-map", "Boss", sneaking=sneaking)
    table.act("door", x=25.5, y=5)
    table.put(table[player], 25.5, 6.5)
    table.act("move-token", player, by=player, x=25.5, y=4)
    assert bool(table.view(player).undoable) == undoable


def test_a_step_that_shows_someone_when_it_is_redone_is_not_undone_again():
    table, player = with_a_foe_in_the_office()
    table.put(table["Boss"], 12, 6)
    table.act("door", x=25.5, y=5)
    table.put(table[player], 25.5, 6.5)
    table.act("move-token", player, by=player, x=25.5, y=4)
    table.undo(by=player)
    table.put(table["Boss"], 29, 4.5)
    table.redo(by=player)
    assert table.place(table[player]) == (25.5, 4) and not table.view(player).undoable
