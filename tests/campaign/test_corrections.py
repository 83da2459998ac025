"""The GM corrects a roll of a finished action: the other dice stand, and the effects follow."""

import pytest

from shadowtable.errors import ForbiddenError, InputError, StaleError
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.table import Table


def shot(typed, *their_dice):
    """Sue shoots the ganger with real dice."""
    table = fight("sue", "skye")
    table.act("attack", "sue", by="sue", throw="hand")
    table.enter(typed, by="sue", dice=their_dice)
    return table


def faces(entry):
    return [[die.face for die in card.dice] for card in entry.cards]


def test_a_mistyped_count_is_put_right_and_the_npcs_dice_stand():
    table = shot(2, successes(1, of=6), successes(4, of=6))
    before, boxes = table.entry, table["Ganger"].monitor.physical
    table.correct(0, 4)
    assert table["Ganger"].monitor.physical == boxes + 2
    assert faces(table.entry) == faces(before)
    assert table.entry.cards[0].notes == ("Rolled by hand", "The GM changed 2 to 4")
    assert [(entry.corrects, undone) for entry, undone in table.view("sue").log[:2]] == [
        (True, False),
        (False, True),
    ]


def test_only_a_roll_that_was_not_needed_before_is_thrown():
    table = shot(1, successes(2, of=6))
    table.correct(0, 3, dice=[successes(6, of=6)])
    assert faces(table.entry)[1:] == [successes(2, of=6), successes(6, of=6)]


def test_dice_that_a_correction_made_needless_come_back_with_the_next():
    table = shot(3, successes(1, of=6), successes(4, of=6))
    first, hurt = table.entry, table["Ganger"].monitor
    table.correct(0, 0)
    assert table["Ganger"].monitor.physical == 0
    table.correct(0, 3)
    assert (faces(table.entry), table["Ganger"].monitor) == (faces(first), hurt)


def test_a_player_is_asked_for_a_roll_that_the_correction_calls_for():
    table = fight("sue")
    table.act("attack", "Ganger", target="sue", dice=[successes(2, of=6)])
    table.enter(5, by="sue")
    table.correct(1, 0)
    assert [each.title for each in table.view("sue").pending[0].prompts] == ["Soak"]
    table.enter(0, by="sue")
    assert table["sue"].monitor.physical > 0


def test_what_has_happened_since_is_worked_out_again_with_its_own_dice():
    table = shot(1, successes(0, of=6), successes(6, of=6))
    first = table.entry
    table.act("next-turn")
    table.act("attack", "skye", by="skye", throw="hand")
    table.enter(1, by="skye", dice=[successes(0, of=6), successes(4, of=6)])
    second, boxes = table.entry, table["Ganger"].monitor.physical
    table.correct(0, 2, entry=first)
    assert (table["Ganger"].monitor.physical, table.current) == (boxes + 1, "Silver Skye")
    assert faces(second) in [faces(entry) for entry, undone in table.view().log if not undone]


def test_what_can_no_longer_happen_is_named():
    table = shot(1, successes(0, of=6), successes(0, of=6))
    first = table.entry
    table.act("next-turn")
    table.act("next-turn")
    table.act("attack", "Ganger", target="skye", dice=[successes(0, of=6)])
    table.correct(0, 6, entry=first)
    assert "No longer happens: Ganger shoots Silver Skye (Light pistol)." in table.said
    assert (table.current, table.world.fight.round) == ("Samurai Sue", 2)


def test_edge_that_was_spent_stays_spent_once():
    table = fight("sue")
    table.act("attack", "sue", by="sue", throw="roll", dice=[successes(1, of=9)])
    table.reply(
        "boost", by="sue", option="edge", dice=[successes(1, of=8), successes(0, of=6), successes(5, of=6)]
    )
    before = table.entry
    table.correct(1, 1)
    assert (table["sue"].edge_spent, faces(table.entry)) == (1, faces(before))


def test_a_changed_target_number_reads_the_same_faces_anew():
    table = Table("sr2", then_random=True)
    runner = next(iter(table.world.characters))
    table.act("add-npcs", name="Thug")
    table.act("attack", "Thug", target=runner, throw="hand")
    table.enter(1)
    table.answer_everything()
    before = table.entry
    table.correct(0, 2)
    table.answer_everything()
    assert faces(table.entry)[1] == faces(before)[1] != []


def test_undo_takes_a_correction_back():
    table = shot(2, successes(1, of=6), successes(4, of=6))
    before, entry = table.state.document, table.entry
    table.correct(0, 4)
    table.undo()
    assert table.state.document == before
    assert (entry, False) in table.view().log


def test_correcting_a_secret_roll_shows_players_nothing():
    table = Table()
    table.act("ask-test", who=["sue"], secret=True, dice=[successes(1, of=6)])
    shown = regions(table.view("sue"))
    table.correct(0, 3)
    assert (table.entry.cards[0].count, regions(table.view("sue"))) == (3, shown)


@pytest.mark.parametrize(
    ("sent", "error", "cause"),
    [
        ({"count": 3, "by": "sue"}, ForbiddenError, "Only the GM"),
        ({"count": 40}, InputError, "can be 0 to 9, not 40"),
        ({"count": "x"}, InputError, "whole number"),
        ({"faces": "5 5"}, InputError, "9 dice, not 2"),
        ({"count": 1}, InputError, "comes to 1 already"),
        ({}, InputError, "Type the successes"),
    ],
)
def test_a_bad_correction_is_refused_by_its_cause(sent, error, cause):
    with pytest.raises(error, match=cause):
        shot(1, successes(2, of=6)).correct(0, **sent)


def test_an_entry_is_corrected_only_while_it_stands():
    table = shot(1, successes(3, of=6))
    entry = table.entry
    table.correct(0, 2)
    with pytest.raises(StaleError, match="corrected already"):
        table.correct(0, 0, entry=entry)
