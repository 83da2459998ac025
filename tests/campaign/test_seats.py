"""What a seat may do and see."""

from dataclasses import replace

import pytest

from shadowtable.campaign.founding import beginning_with, demo_campaign
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError
from shadowtable.rulesets import SYSTEMS
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.table import Table


def everything_shown(table, by):
    return "".join(regions(table.view(by)).values())


@pytest.mark.parametrize(
    ("action", "actor"),
    [
        ("attack", "skye"),
        ("mark", "Ganger"),
        ("edit", "sue"),
        ("add-effect", "sue"),
        ("add-npcs", ""),
        ("end-fight", ""),
        ("pay", ""),
    ],
)
def test_a_player_acts_only_for_their_own_character(action, actor):
    with pytest.raises(ForbiddenError):
        fight("sue", "skye").act(action, actor, by="sue")


def test_nobody_starts_what_only_the_queue_may():
    with pytest.raises(InputError, match="no action 'death'"):
        Table().act("death", "sue")


def test_a_turn_is_ended_by_its_own_player_and_only_once():
    table = fight("sue", "skye")
    ending = table.view("sue").end_turn.values
    with pytest.raises(ForbiddenError, match="not your turn"):
        table.act("next-turn", by="skye")
    table.act("next-turn", by="sue", **ending)
    with pytest.raises(StaleError, match="ended already"):
        table.act("next-turn", **ending)


def test_a_players_odds_stop_at_their_own_roll_against_an_npc():
    table = fight("sue")
    assert list(table.form("attack", "sue", by="sue").form.forecasts[0].chances) == ["At least 1 hit"]
    assert list(table.form("attack", "sue").form.forecasts[0].chances) == ["Hits", "Wounds", "Drops"]


def test_an_npcs_sheet_is_closed():
    table = fight("sue")
    with pytest.raises(ForbiddenError):
        table.view("sue").sheet(table.id("Ganger"))


def test_a_hidden_npc_cannot_be_seen_or_targeted_until_it_attacks():
    table = Table()
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("damage", "Sniper", boxes=1)
    table.act("start-fight", who=["sue", "Sniper"], reveal=False, dice=[[1], [6]])
    assert "Sniper" not in everything_shown(table, "sue")
    assert table.id("Sniper") not in everything_shown(table, "sue")
    with pytest.raises(StaleError, match="not available"):
        table.act("attack", "sue", by="sue", target="Sniper")
    table.act("attack", "Sniper", target="sue", dice=[successes(0, of=6)])
    assert "Sniper shoots Samurai Sue" in everything_shown(table, "sue")


def test_a_hidden_namesake_does_not_hide_the_others():
    table = Table()
    table.act("add-npcs", where="hidden")
    table.act("add-npcs")
    assert [(each.name, each.hidden) for each in table.view().figures[-2:]] == [
        ("Ganger 2", True),
        ("Ganger", False),
    ]
    table.act("damage", "Ganger", boxes=1)
    assert "Ganger takes 1 physical" in everything_shown(table, "sue")


def test_a_secret_effect_works_but_is_named_nowhere_even_after_it_is_undone():
    table = Table()
    table.act(
        "add-effect",
        "sue",
        on="firearms",
        amount=1,
        channel="harder",
        name="Cursed",
        secret=True,
        lasts=1,
        unit="hours",
    )
    assert table.form("test", "sue", by="sue", test="firearms").form.forecasts[0].summary == "9 dice"
    table.act("test", "sue", by="sue", test="firearms", throw="hand")
    shown = everything_shown(table, "sue")
    table.enter(3, by="sue")
    assert table.entry.cards[0].verdict == "2 hits"
    table.act("pass-time", amount=1, unit="hours")
    assert "Samurai Sue: Cursed ends." in table.said
    for _ in range(3):
        shown += everything_shown(table, "sue")
        table.undo()
    assert "Cursed" not in shown + everything_shown(table, "sue")


def test_a_secret_roll_leaves_a_players_undo_alone():
    table = Table()
    table.act("mark", "sue", by="sue", track="stun", marked=1)
    before = regions(table.view("sue"))
    table.act("ask-test", who=["sue"], secret=True, dice=[successes(1, of=6)])
    assert regions(table.view("sue")) == before


def test_markup_in_names_stays_text():
    table = Table()
    table.act("rename", "sue", by="sue", name='<img src=x onerror="1">')
    table.act("roll", by="sue", text="1d6 # <script>", dice=[[1]])
    for by in ("sue", None):
        assert "<img" not in everything_shown(table, by)
        assert "&lt;script&gt;" in everything_shown(table, by)


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_the_gm_reverses_a_death(system):
    world = demo_campaign(system).world
    key, runner = next(iter(world.characters.items()))
    table = Table(state=beginning_with(system, replace(world, characters={key: replace(runner, dead=True)})))
    with pytest.raises(IllegalError, match="Only the GM"):
        table.act("mark", key, by=key, marked=1)


def test_a_seat_whose_character_has_left_can_send_nothing():
    table = Table(then_random=True)
    table.act("remove", "sue")
    with pytest.raises(ForbiddenError, match="no longer at the table"):
        table.act("roll", text="6", by="sue")
