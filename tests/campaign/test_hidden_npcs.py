"""Hidden NPCs take part in everything, and nothing that players are shown counts them."""

import pytest

from shadowtable.campaign.commands import Undo
from shadowtable.errors import IllegalError
from shadowtable.rulesets import SYSTEMS
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.improvising import party
from tests.support.table import Table

every_system = pytest.mark.parametrize("system", SYSTEMS)


def npcs_seen(table):
    return [each.name for each in table.view(party(table.state)[0]).figures if each.npc]


def test_a_weapon_named_like_a_hidden_npc_is_no_secret():
    table = fight("sue")
    table.names_differ = False
    table.act("add-npcs", name="Light", where="hidden", dice=[[1]])
    table.act("attack", "Ganger", target="sue", dice=[successes(1, of=6)])
    (waiting,) = table.view("sue").pending
    assert (waiting.entry.title, waiting.prompts[0].title) == (
        "Ganger shoots Samurai Sue (Light pistol)",
        "Dodge",
    )


def test_a_player_who_takes_a_hidden_npcs_name_learns_nothing():
    table = Table()
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("rename", "sue", by="sue", name="Sniper")
    table.act("damage", "sue", boxes=1)
    assert table.view("sue").log[0][0].lines[0].text == "Sniper takes 1 physical."
    assert table["Sniper 2"].hidden


@every_system
def test_numbers_follow_the_order_in_which_players_meet_them(system):
    table = Table(system)
    table.act("add-npcs", name="Guard", count=4, where="hidden")
    table.act("reveal", "Guard 4")
    assert npcs_seen(table) == ["Guard"]
    assert "Guard 4" not in "".join(regions(table.view(party(table.state)[0])).values())
    assert "Guard is the one whom earlier entries call Guard 4." in table.said
    table.act("reveal", "Guard 3")
    table.act("add-npcs", name="Guard")
    assert sorted(npcs_seen(table)) == ["Guard", "Guard 2", "Guard 3"]
    assert len({each.name for each in table.world.characters.values()}) == len(table.world.characters)


def test_an_attack_that_gives_someone_away_is_told_under_their_new_name():
    table = Table(then_random=True)
    table.act("add-npcs", count=4, where="hidden")
    table.act("attack", "Ganger 4", target="sue", dice=[successes(2, of=6)])
    (waiting,) = table.view("sue").pending
    assert waiting.entry.title == "Ganger shoots Samurai Sue (Light pistol)"
    assert table.state.game.paused[waiting.entry.id].entry.cards[0].count == 2


def test_a_number_that_the_gm_typed_is_part_of_the_name():
    table = Table()
    for name in ("Agent 47", "Agent 86"):
        table.act("add-npcs", name=name, where="hidden")
    table.act("reveal", "Agent 86")
    assert npcs_seen(table) == ["Agent 86"]


@every_system
def test_a_fight_reveals_only_by_choice_and_says_who_will_be_seen(system):
    table = Table(system, then_random=True)
    table.act("add-npcs", name="Sniper", where="hidden")
    key, encounter = next(iter(table.world.encounters.items()))
    values = {"encounter": key, "unseen": [str(index) for index in range(1, len(encounter.npcs))]}
    first = encounter.npcs[0]
    assert table.form("start-fight", **values).form.notes == [
        f"Players will see {first.stem}.",
        "Fighting unseen: Sniper.",
    ]
    table.act("start-fight", **values)
    table.answer_everything()
    assert npcs_seen(table) == [first.stem]
    assert all(map(table.world.fighting, table.world.characters.values()))


@every_system
def test_a_hidden_npc_who_comes_late_gets_turns_that_players_do_not_see(system):
    table = Table(system, then_random=True)
    runner = party(table.state)[0]
    table.act("start-fight", who=party(table.state)[:2])
    table.act("add-npcs", name="Sniper", where="hidden")
    turns = []
    for _ in range(12):
        table.answer_everything()
        turns.append(table.view().current.name)
        assert table.view(runner).current is not None
        shown = regions(table.view(runner))
        table.act("next-turn")
        assert turns[-1] != "Sniper" or regions(table.view(runner)) == shown
    assert "Sniper" in turns


@every_system
def test_a_hidden_npc_who_was_left_out_joins_on_being_revealed(system):
    table = Table(system, then_random=True)
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("start-fight", who=party(table.state))
    table.act("reveal", "Sniper")
    assert table.world.fighting(table["Sniper"])


def test_a_hidden_npc_acts_in_its_turn_and_then_the_fight_goes_on_where_it_was():
    table = Table(then_random=True)
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("start-fight", who=["sue", "Sniper"], dice=[[1], [6]])
    assert (table.view().current.name, table.view("sue").current.name) == ("Sniper", "Samurai Sue")
    assert table.form("attack", "Sniper").form.warnings == []
    table.act("attack", "Sniper", target="sue", dice=[successes(0, of=6)])
    assert table.view("sue").current.name == "Sniper"
    assert table.form("attack", "Sniper").form.warnings == ["Sniper has no primary action left this round."]
    with pytest.raises(IllegalError, match="not Samurai Sue's turn"):
        table.act("attack", "sue", by="sue")
    table.act("next-turn")
    assert (table.view().current.name, table.view("sue").current.name, table.world.fight.round) == (
        "Samurai Sue",
        "Samurai Sue",
        1,
    )


def test_a_fight_with_nobody_in_sight_waits_for_the_gm():
    table = Table(then_random=True)
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("start-fight", who=["Sniper"])
    assert (table.view().current.name, table.world.fight.round) == ("Sniper", 1)


def test_a_players_undo_and_redo_do_not_bring_back_a_hidden_turn_that_is_over():
    table = Table(then_random=True)
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("start-fight", who=["sue", "skye", "Sniper"], dice=[[6], [1], [6]])
    table.act("next-turn", by="sue")
    assert table.view().current.name == "Sniper"
    table.act("next-turn")
    table.send(Undo(deed=table.view("sue").undoable.deed), by="sue")
    table.redo(by="sue")
    assert table.view().current.name == "Silver Skye"


@every_system
def test_the_gms_form_opens_on_someone_in_sight_and_says_what_players_will_learn(system):
    table = Table(system, then_random=True)
    runner = party(table.state)[0]
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("add-npcs", name="Thug")
    target = next(each for each in table.form("attack", runner).form.fields if each.name == "target")
    assert (target.value, target.options[table.id("Sniper")]) == (table.id("Thug"), "Sniper (hidden)")
    note = table.form("attack", "Sniper", target=runner).form.notes[-1]
    table.act("attack", "Sniper", target=runner)
    assert note.startswith("While Sniper stays hidden" if table["Sniper"].hidden else "This reveals Sniper")
