"""Actions that wait for answers."""

from dataclasses import replace

import pytest

from shadowtable.campaign.commands import Reply
from shadowtable.campaign.state import State
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.table import Table


@pytest.fixture
def table():
    """A ganger has 3 hits on Skye with a 6P pistol, and waits for her Dodge of 8 dice."""
    table = fight("skye", "sue")
    table.act("attack", "Ganger", target="skye", dice=[successes(3, of=6)])
    return table


def test_only_the_defender_and_the_gm_are_asked(table):
    assert [len(table.view(by).pending[0].prompts) for by in ("skye", None, "sue")] == [1, 1, 0]
    with pytest.raises(ForbiddenError, match="someone else"):
        table.enter(1, by="sue")


def test_inputs_freeze_but_effects_land_on_the_present(table):
    table.act("edit", "skye", qui=6, physical=2)
    assert table.prompts[0].dice == "8 dice"
    table.enter(1, by="skye")
    table.enter(5, by="skye")
    assert table["skye"].monitor.physical == 2 + 3


@pytest.mark.parametrize("faces", ["5 6 2 2 2 2 2 1", "5,6,2,2,2,2,2,1", "56222221"])
def test_real_dice_as_faces(table, faces):
    table.reply("hand", by="skye", faces=faces)
    assert table.view().pending[0].entry.cards[1].count == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"count": "9"}, "can be 0 to 8, not 9"),
        ({"count": "two"}, "whole number"),
        ({"faces": "5 6"}, "has 8 dice, not 2"),
        ({"faces": "1 2 3 4 5 6 7 1"}, "cannot show 7"),
        ({"faces": "5 5 2 2 2 2 2 2", "count": "3"}, "come to 2"),
        ({}, "Type the successes or the faces"),
    ],
)
def test_impossible_dice_are_refused(table, typed, cause):
    with pytest.raises(InputError, match=cause):
        table.reply("hand", by="skye", **typed)


def test_a_second_answer_to_a_prompt_is_stale(table):
    answer = Reply(
        waiting=next(iter(table.state.game.paused)), prompt=table.prompts[0].key, how="hand", count="1"
    )
    table.send(answer, "skye")
    with pytest.raises(StaleError, match="answered already"):
        table.send(answer)


def test_the_gm_cuts_a_hit_and_nothing_is_rolled_again(table):
    table.enter(1, by="skye")
    with pytest.raises(ForbiddenError):
        table.amend(0, 0, by="skye")
    table.amend(0, 2)
    table.enter(5, by="skye")
    assert (table["skye"].monitor.physical, table.entry.cards[0].notes) == (2, ("The GM changed 3 to 2",))


def test_the_gm_cancels_an_action(table):
    with pytest.raises(ForbiddenError):
        table.cancel(by="skye")
    table.cancel()
    assert (table.prompts, table.entry.title) == ([], "Cancelled: Ganger shoots Silver Skye (Light pistol)")
    table.undo()
    assert table.prompts[0].title == "Dodge"


def test_several_actions_can_wait(table):
    table.act("ask-test", who=["sue"])
    table.enter(2, to="sue", by="sue")
    assert [prompt.name for prompt in table.prompts] == ["Silver Skye"]


def test_nobody_leaves_in_the_middle_of_an_action(table):
    with pytest.raises(IllegalError, match="waiting action involves them"):
        table.act("remove", "skye")


def test_an_action_whose_rule_has_changed_starts_again_and_says_so(table):
    ((key, paused),) = table.state.document["paused"].items()
    older = {**paused, "declaration": {**paused["declaration"], "version": 0}}
    table.state = replace(
        State.of("x07", {**table.state.document, "paused": {key: older}}), history=table.state.history
    )
    table.enter(1, by="skye", dice=[successes(2, of=6)])
    entry = table.view("skye").pending[0].entry
    assert ([card.verdict for card in entry.cards], "starts again" in entry.lines[-1].text) == (
        ["2 hits"],
        True,
    )


def test_npcs_wait_when_the_gm_wants_to_be_asked():
    table = fight("sue")
    table.act("ask-gm", asks=True)
    table.act("attack", "sue", by="sue", dice=[successes(2, of=9)])
    assert [(prompt.name, prompt.title) for prompt in table.view().pending[0].prompts] == [("Ganger", "Dodge")]
    assert table.view("sue").pending[0].prompts == ()


def test_a_turn_that_waits_for_the_next_initiative_is_not_passed_on_again():
    table = Table("sr2", then_random=True)
    table.act("add-npcs")
    table.act("start-fight", who=["Fenris"])
    table.act("keep-rolls", "Fenris", real=True)
    while not table.prompts:
        table.act("next-turn")
    with pytest.raises(IllegalError, match="passed on already"):
        table.act("next-turn")
    with pytest.raises(IllegalError, match="Wait for the turn order"):
        table.act("attack", "Fenris", by="Fenris")
    assert len(table.prompts) == 1
