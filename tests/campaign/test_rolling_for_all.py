"""The GM answers all that a waiting action asks, with one press."""

import pytest

from shadowtable.campaign.commands import RollAll
from shadowtable.errors import ForbiddenError, StaleError
from tests.support.dice import successes
from tests.support.fights import demo
from tests.support.maps import THE_FIVE
from tests.support.table import Table


def blast(table=None, hits=2):
    """A grenade of 12P waits for the Dodges of Sue and Skye."""
    table = table or Table()
    table.act("add-npcs", stock="lieutenant")
    table.act("grenade", "Lieutenant", caught=["sue", "skye"], dice=[successes(hits, of=10)])
    table.dice.then_random = True
    return table


def roll_all(table, but="", **options):
    table.send(RollAll(waiting=next(iter(table.state.game.paused)), but=but), **options)


def test_one_press_rolls_each_dodge_and_the_soak_that_follows_and_is_undone_with_the_action():
    table = blast(hits=10)
    roll_all(table)
    assert not table.prompts
    assert [card.title for card in table.entry.cards[1:]] == ["Dodge", "Soak"] * 2
    assert table["skye"].monitor.physical
    table.undo()
    assert not (table["skye"].monitor.physical or table.prompts)


def test_a_roll_that_is_open_for_edge_is_kept_as_it_fell():
    table = blast()
    table.reply("roll", to="skye", by="skye", dice=[successes(3, of=8)])
    roll_all(table)
    assert [(card.title, card.count) for card in table.entry.cards if card.who == "skye"] == [("Dodge", 3)]


def test_real_dice_are_never_rolled():
    table = Table()
    table.act("keep-rolls", "sue", by="sue", real=True)
    roll_all(blast(table))
    assert [(prompt.who, prompt.title) for prompt in table.prompts] == [("sue", "Dodge")]
    with pytest.raises(StaleError, match="Nothing is left"):
        roll_all(table)


def test_players_can_be_left_to_answer_for_themselves():
    table = blast()
    roll_all(table, but="skye,rikki")
    assert [(prompt.who, prompt.title) for prompt in table.prompts] == [("skye", "Dodge")]


def test_a_ruling_is_left_to_the_gm():
    with pytest.raises(StaleError, match="Nothing is left"):
        roll_all(blast(hits=0))


def test_a_player_cannot_roll_for_the_others():
    with pytest.raises(ForbiddenError, match="Only the GM"):
        roll_all(blast(), by="sue")


def test_each_of_its_rolls_can_be_corrected_while_the_others_stand():
    table = blast(hits=10)
    roll_all(table)
    before, sue = table.entry.cards, table["sue"].monitor
    table.correct(4, before[4].count + 1)
    assert table["skye"].monitor.physical == 12 - before[4].count - 1
    assert table["sue"].monitor == sue
    assert [card.dice for card in table.entry.cards] == [card.dice for card in before]


@pytest.mark.parametrize("system", THE_FIVE)
def test_every_system_can_roll_for_all_and_correct_it(system):
    table = demo(system)
    table.act("start-fight", encounter=next(iter(table.world.encounters)), own_dice=True)
    assert len(table.prompts) > 1
    roll_all(table)
    assert not table.prompts
    cards = table.entry.cards
    at = next(at for at, card in enumerate(cards) if not table[card.who].npc)
    count = cards[at].count + (1 if sum(die.face for die in cards[at].dice) < 3 else -1)
    table.correct(at, count)
    table.answer_everything()  # It may have made a tie.
    assert [card.count for card in table.entry.cards[: at + 1]] == [*(x.count for x in cards[:at]), count]
