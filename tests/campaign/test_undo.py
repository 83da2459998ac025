import pytest

from shadowtable.campaign.commands import Undo
from shadowtable.campaign.founding import new_campaign
from shadowtable.errors import ForbiddenError, StaleError
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.table import Table


def test_an_undo_takes_back_a_whole_action_with_its_answers_and_costs():
    table = fight("sue")
    before = table.state.document
    table.act("attack", "sue", by="sue", throw="roll", dice=[successes(1, of=9)])
    table.reply(
        "boost", by="sue", option="edge", dice=[successes(2, of=8), successes(0, of=6), successes(0, of=6)]
    )
    assert (table["Ganger"].monitor.physical, table["sue"].edge_spent) == (10, 1)
    table.undo()
    assert table.state.document == before
    assert [(entry.title, undone) for entry, undone in table.view("sue").log[:2]] == [
        ("Undone: Samurai Sue shoots Ganger (SMG)", False),
        ("Samurai Sue shoots Ganger (SMG)", True),
    ]


def test_an_undo_closes_open_prompts():
    table = Table()
    table.act("ask-test")
    table.undo()
    assert table.prompts == []


def test_what_happened_in_between_stays():
    table = fight("sue")
    table.act("attack", "sue", by="sue", throw="hand")
    table.act("mark", "skye", by="skye", track="stun", marked=2)
    table.enter(0, by="sue")
    table.undo()
    assert (table["skye"].monitor.stun, table.view().current.place.note) == (2, "1 action left")


def test_what_builds_on_an_action_goes_with_it_and_is_named():
    table = fight("sue")
    table.act("next-turn")
    before = table.state.document
    table.act("attack", "Ganger", target="sue", throw="hand")
    table.act("attack", "Ganger", target="skye", dice=[successes(0, of=6)])
    table.enter(0)
    assert table.view().undoable.title == (
        "Ganger shoots Samurai Sue (Light pistol) and Ganger shoots Silver Skye (Light pistol)"
    )
    table.undo()
    assert table.state.document == before


def test_a_player_undoes_their_own_slip_but_not_dice_or_others():
    table = Table()
    table.act("mark", "sue", by="sue", track="stun", marked=4)
    assert table.view("skye").undoable is None
    table.undo(by="sue")
    assert table["sue"].monitor.stun == 0
    table.act("roll", by="sue", text="1d6", dice=[[1]])
    with pytest.raises(ForbiddenError, match="Only the GM"):
        table.undo(by="sue")


def test_an_undo_takes_back_only_what_its_button_named():
    table = Table()
    table.act("mark", "sue", track="stun", marked=4)
    named = table.view().undoable.deed
    table.act("mark", "skye", by="skye", track="stun", marked=1)
    with pytest.raises(StaleError, match="nothing was undone"):
        table.send(Undo(deed=named))


def test_redo_brings_back_the_same_dice_and_wounds():
    table = fight("sue")
    table.act("attack", "sue", by="sue", dice=[successes(2, of=9), successes(0, of=6), successes(0, of=6)])
    after, entry = table.state.document, table.entry
    table.undo()
    table.undo()
    assert table.view().redoable.title == "A fight begins"
    table.redo()
    table.redo()
    assert table.state.document == after
    assert (entry, False) in table.view().log
    with pytest.raises(StaleError, match="nothing to redo"):
        table.redo()


def test_redo_outlasts_what_others_do_beside_it_but_not_a_new_deed_or_a_clash():
    table = Table()
    table.act("mark", "sue", track="stun", marked=4)
    table.undo()
    table.act("mark", "skye", by="skye", track="stun", marked=1)
    assert table.view().redoable
    assert table.view("skye").redoable is None
    clash, moved_on = Table(state=table.state), Table(state=table.state)
    clash.act("mark", "sue", by="sue", track="stun", marked=1)
    moved_on.act("pay")
    assert (clash.view().redoable, moved_on.view().redoable) == (None, None)
    table.redo()
    assert (table["sue"].monitor.stun, table["skye"].monitor.stun) == (4, 1)


def test_an_undo_that_would_unseat_players_warns_first():
    table = Table(state=new_campaign("x07"))
    table.act("add-samples", samples=["sue", "skye"])
    sue = table.id("Samurai Sue")
    assert all(name in table.view().undoable.warning for name in ("Samurai Sue", "Silver Skye"))
    assert "data-confirm" in regions(table.view())["history"]
    table.undo()
    table.redo()
    assert table.view(sue).own.name == "Samurai Sue"
    table.act("add-npcs")
    assert table.view().undoable.warning == ""
