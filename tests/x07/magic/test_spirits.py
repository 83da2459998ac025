"""Conjuring, and what spirits do."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07 import stats
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.magic import chips, initiate, next_round, options, tracks
from tests.support.pages import pool
from tests.support.table import Table

PLACE, FIRE = "Spirit of the place", "Fire elemental"


def conjured(table=None, hits=4, force=3, **values):
    """Drain at Force 3 or less is the least there is, so there is nothing to split."""
    table = table or Table()
    table.act("conjure", "rikki", by="rikki", force=force, dice=[successes(hits, of=9 + force)], **values)
    return table


def names(table):
    return [each.name for each in table.world.characters.values()]


def test_shamans_call_places_and_hermetics_the_elements_at_hand():
    table = Table()
    assert options(table, "conjure", "rikki", "kind") == ["place"]
    assert options(table, "conjure", "henry", "kind") == ["fire", "earth", "water", "air"]
    with pytest.raises(IllegalError, match="too little of the element"):
        table.act("conjure", "henry", by="henry", force=4, element=3)


def test_hits_buy_levels_or_lower_the_drain_of_the_intended_force():
    table = conjured(force=6)
    assert list(table.prompts[0].options.values()) == [
        "Level 4, drain 3 stun",
        "Level 3, drain 2 stun",
        "Level 2, drain 1 stun",
    ]
    table.choose(1, by="rikki")
    assert (pool(table, "test", PLACE, by="rikki"), tracks(table, "rikki")) == ("6 dice", (0, 2))


def test_no_hits_bring_no_spirit_and_leave_the_area_open():
    table = conjured(hits=0)
    assert (PLACE in names(table), tracks(table, "rikki")) == (False, (0, 1))
    assert conjured(table)[PLACE].build.level == 3


def test_an_area_gives_one_spirit_until_the_light_changes():
    table = conjured(area="Docks")
    with pytest.raises(IllegalError, match="one spirit"):
        conjured(table, area="docks")
    table.act("pass-time", amount=9, unit="hours")
    assert PLACE in names(table)
    table.act("pass-time", amount=1, unit="hours")
    assert PLACE not in names(table)
    assert PLACE in names(conjured(table, area="Docks"))


def test_a_glitch_makes_the_spirit_hostile_and_the_gms():
    table = Table()
    table.act("conjure", "rikki", force=3, dice=[[1] * 7 + [5, 5, 2, 2, 2]])
    assert (table[PLACE].npc, table[PLACE].owner, list(chips(table, PLACE))) == (True, "", ["Hostile"])


def test_toxicity_adds_force_and_makes_talking_harder():
    table = conjured(toxicity=2)
    assert (table[PLACE].build.level, table[PLACE].npc) == (5, True)
    assert pool(table, "persuade-spirit", "rikki") == "8 dice, limit 2"
    table.act("persuade-spirit", "rikki", dice=[successes(2, of=10), successes(4, of=8)])
    assert [card.title for card in table.entry.cards] == ["Talking (Negotiation)"] * 2
    assert table.said == [f"{PLACE} is unmoved: a tie changes nothing."]
    assert table[PLACE].npc
    table.act("persuade-spirit", "rikki", dice=[successes(1, of=10), successes(4, of=8)])
    assert (table[PLACE].npc, table[PLACE].owner) == (False, "rikki")


def test_a_spirit_joins_the_fight_and_its_conjurers_player_takes_its_turn():
    table = fight("henry")
    with pytest.raises(IllegalError, match="takes minutes"):
        table.act("conjure", "henry", by="henry")
    table.act("conjure", "henry", by="henry", force=3, begun=True, dice=[successes(3, of=13), [1]])
    table.act("next-turn")
    table.act("next-turn")
    assert table.current == FIRE
    rolls = [successes(2, of=6), successes(0, of=6), successes(1, of=6)]
    table.act("attack", FIRE, by="henry", target="Ganger", dice=rolls)
    assert tracks(table, "Ganger") == (6, 0)


def test_an_elemental_lets_go_when_it_uses_its_other_power():
    table = Table()
    table.act("add-npcs", stock="fire-elemental")
    table.act("add-npcs", stock="ganger")
    table.act(
        "tackle", FIRE, target="Ganger", dice=[successes(2, of=8), successes(0, of=6), successes(3, of=6)]
    )
    assert "Held" in chips(table, "Ganger")
    table.act("attack", FIRE, target="Ganger", dice=[successes(0, of=8)])
    assert "Held" not in chips(table, "Ganger")


def test_concealment_hinders_spells_until_the_spirit_uses_another_power():
    table = conjured()
    table.act("add-npcs", stock="street-mage")
    table.act("spirit-concealment", PLACE, by="rikki", on="sue")
    assert stats.value(table.world, table["sue"], "concealment") == 2
    assert pool(table, "cast", "Street mage", targets="sue") == "12 dice, limit 2"
    table.act("spirit-search", PLACE, by="rikki", harder=1, dice=[successes(2, of=6)])
    assert (chips(table, "sue"), table.said[-1]) == ({}, "It finds what is there.")


def test_a_spirits_confusion_causes_no_drain():
    table = conjured()
    table.act("add-npcs", stock="ganger")
    table.act("spirit-confusion", PLACE, dice=[successes(5, of=6), successes(0, of=6)])
    assert (pool(table, "attack", "Ganger"), tracks(table, PLACE)) == ("6 dice, limit 2", (0, 0))


def test_a_spirit_that_dematerialises_takes_its_power_and_passes_the_turn():
    table = conjured()
    table.act("spirit-concealment", PLACE, on="sue")
    table.act("start-fight", who=["sue", PLACE], dice=[[1], [6]])
    table.act("dematerialise", PLACE, by="rikki")
    assert (table.current, chips(table, "sue"), table.world.queue) == ("Samurai Sue", {}, ())
    next_round(table)
    assert PLACE not in names(table)


def test_a_disrupted_spirit_is_gone_after_the_fight():
    table = conjured()
    table.act("start-fight", who=["sue", PLACE], dice=[[6], [1]])
    table.act("damage", PLACE, boxes=10, kind="stun")
    table.act("end-fight")
    assert PLACE not in names(table)


def test_a_hosted_spirit_is_unhurt_until_its_host_is_deadly_wounded():
    table = initiate(conjured(), "rikki", "absorption", grade=2)
    with pytest.raises(IllegalError, match="Force 2 at most"):
        table.act("host-spirit", "rikki", by="rikki", target=PLACE)
    initiate(table, "rikki", "masking", grade=3).act("host-spirit", "rikki", by="rikki", target=PLACE)
    table.act("damage", PLACE, boxes=4)
    assert tracks(table, PLACE) == (0, 0)
    table.act("damage", "rikki", boxes=10)
    table.act("damage", PLACE, boxes=4)
    assert tracks(table, PLACE) == (4, 0)


@pytest.mark.parametrize(("values", "time"), [({}, "20:08"), ({"clock": False}, "20:00")])
def test_conjuring_moves_the_clock(values, time):
    table = Table()
    table.act("conjure", "rikki", by="rikki", **values, dice=[successes(5, of=13)])
    assert table.view().time == f"Day 1, {time}"


def test_no_rite_moves_the_clock_while_a_runner_is_dying():
    table = Table()
    table.act("damage", "sue", boxes=10)
    table.act("conjure", "rikki", by="rikki", dice=[successes(5, of=13)])
    assert (table.view().time, table["sue"].monitor.overflow) == ("Day 1, 20:00", 0)


@pytest.mark.parametrize(
    "approach", ["negotiation", "con", "impersonation", "intimidation", "interrogation", "seduction"]
)
def test_all_talking_to_a_toxic_spirit_is_harder(approach):
    form = conjured(toxicity=2).form("talk", "rikki", approach=approach, target=PLACE).form
    assert ("Toxicity", 2) in [(part.label, part.amount) for part in form.forecasts[0].roller.numbers[1].parts]
