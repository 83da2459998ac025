"""Initiative, replicas, held actions and the passing of rounds."""

import pytest

import shadowtable
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.table import Table


def order(table):
    return [figure.name for figure in table.view().figures if figure.place]


def miss(table, attacker, target, dice, **options):
    table.act("attack", attacker, target=target, dice=[successes(0, of=dice)], **options)


@pytest.mark.parametrize(("score", "actions"), [(10, 1), (11, 2), (20, 2), (21, 3), (31, 4), (60, 4)])
def test_replicas(score, actions):
    assert shadowtable.resolve("x07.initiative", {"bonus": score - 1}, dice=[[1]]).result["actions"] == actions


def test_equal_scores_are_settled_by_a_stand_off():
    table = Table()
    table.act("start-fight", who=["sue", "skye"], dice=[[3], [3], [2], [5]])
    assert order(table) == ["Silver Skye", "Samurai Sue"]


def test_players_can_roll_their_own_initiative():
    table = Table()
    table.act("start-fight", who=["sue", "skye"], own_dice=True)
    table.enter(6, to="sue", by="sue")
    table.reply("hand", to="skye", by="skye", faces="5")
    assert (order(table), table.current) == (["Silver Skye", "Samurai Sue"], "Silver Skye")


def test_a_player_acts_once_and_in_turn():
    table = fight("sue", "skye")
    with pytest.raises(IllegalError, match="not Silver Skye's turn"):
        table.act("attack", "skye", by="skye")
    miss(table, "sue", "Ganger", 9, by="sue")
    with pytest.raises(IllegalError, match="no primary action left"):
        table.act("attack", "sue", by="sue")
    table.act("secondary", "sue", by="sue", deed="move")
    with pytest.raises(IllegalError, match="secondary action"):
        table.act("secondary", "sue", by="sue", deed="talk")


def test_the_gm_is_only_warned():
    table = fight("sue", "skye")
    assert table.form("attack", "skye").form.warnings == ["It is not Silver Skye's turn."]
    miss(table, "skye", "Ganger", 7)
    assert "Silver Skye misses." in table.said


def test_a_replica_must_repeat_the_primary_action():
    table = fight("sue")
    table.act("edit", "sue", initiative=11)
    miss(table, "sue", "Ganger", 9, by="sue")
    with pytest.raises(IllegalError, match="A replica repeats"):
        table.act("tackle", "sue", by="sue")
    repeat = table.view("sue").moves[0]
    assert (repeat.label, repeat.at_once) == ("Repeat on Ganger", True)
    table.act(repeat.action, "sue", by="sue", dice=[successes(0, of=9)], **repeat.values)
    assert table.view().current.place.note == "0 actions left"


def test_a_held_action_can_be_taken_later_even_in_the_next_round():
    table = fight("skye", "sue")
    table.act("next-turn")
    table.act("hold", "sue", by="sue", trigger="the door opens")
    assert (table.current, table.view().figure("sue").place.note) == ("Ganger", "Holding: the door opens")
    table.act("next-turn")
    miss(table, "sue", "Ganger", 9, by="sue")
    table.act("next-turn")
    assert (table.current, table.view().current.place.note) == ("Samurai Sue", "1 action left")


def test_a_held_action_is_lost_at_the_next_turn():
    table = fight("sue")
    table.act("hold", "sue", by="sue")
    table.act("next-turn")
    miss(table, "sue", "Ganger", 9, by="sue")
    with pytest.raises(IllegalError, match="no primary action left"):
        table.act("attack", "sue", by="sue")


def test_in_a_stand_off_several_initiative_dice_keep_the_best():
    table = Table()
    table.act("add-npcs", stock="lieutenant")
    table.act("stand-off", who=["sue", "Lieutenant"], dice=[[2, 5]])
    table.reply(by="sue", dice=[[4]])
    assert table.said == ["1. Lieutenant", "2. Samurai Sue"]


def test_a_change_of_initiative_sorts_those_yet_to_act_and_ends_on_time():
    table = fight("sue", "skye")
    table.act("add-effect", "skye", on="initiative", amount=-2, lasts=2)
    turns = []
    for _ in range(8):
        table.act("next-turn")
        turns.append(table.current.split()[-1])
    assert turns == ["Ganger", "Skye", "Sue", "Ganger", "Skye", "Sue", "Skye", "Ganger"]


def test_a_round_takes_3_6_seconds_and_ticks_once_even_after_an_undo():
    table = fight("sue", npcs=["shapeshifter"])
    start = table.world.clock
    table.act("damage", "Shapeshifter", boxes=3)
    table.act("next-turn")
    table.act("next-turn")
    table.undo()
    table.act("next-turn")
    assert (table.world.clock - start, table["Shapeshifter"].monitor.physical) == (3600, 2)
    assert table.said == ["Round 2 begins.", "Shapeshifter regenerates 1 physical."]


def test_arrivals_take_no_turn_from_anyone():
    table = fight("sue", "skye")
    table.act("next-turn")
    table.act("add-npcs", stock="lieutenant", dice=[[6, 6]])
    turns = [table.current]
    for _ in range(3):
        table.act("next-turn")
        turns.append(table.current)
    assert turns == ["Silver Skye", "Lieutenant", "Ganger", "Lieutenant"]


def test_the_fallen_get_no_turns_and_wounds_outlast_the_fight():
    table = fight("sue", "skye")
    table.act("damage", "skye", boxes=10, kind="stun")
    table.act("next-turn")
    assert table.current == "Ganger"
    table.act("end-fight")
    table.act("start-fight", who=["sue"], dice=[[1]])
    assert table["skye"].monitor.stun == 10


def test_removing_whoever_is_acting_passes_the_turn():
    table = fight("sue", "skye")
    table.act("remove", "sue")
    assert (table.current, table.world.fight.round) == ("Silver Skye", 1)


def test_a_tie_is_rolled_by_whoever_rolls_their_own_initiative():
    table = Table()
    table.act("start-fight", who=["rikki", "henry"], own_dice=True)
    table.enter(7, to="rikki")
    table.enter(7, to="henry")
    assert [(each.name, each.title) for each in table.prompts] == [
        ("Rikki", "Tie-break"),
        ("Hermetic Henry", "Tie-break"),
    ]
    table.enter(2, to="rikki")
    table.enter(5, to="henry")
    assert table.current == "Hermetic Henry"


def test_a_real_dice_player_is_asked_for_a_tie_break():
    table = Table()
    table.act("keep-rolls", "rikki", by="rikki", real=True)
    table.act("start-fight", who=["rikki", "henry"], dice=[[3]])
    table.enter(7, by="rikki", dice=[[4]])
    assert [(each.name, each.title, each.by_hand) for each in table.prompts] == [("Rikki", "Tie-break", True)]
