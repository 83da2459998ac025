import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.sr6_specialists import NO_DRAIN, built, gm_plays, mage


def controlled(spell="control-actions", *, fighting=True):
    """Ann's player controls Bob, who has a pistol and a better spell."""
    table = gm_plays(
        mage(spell, played=True, bob=built("weapons ares-predator-vi", "spells stunbolt", sorcery=6)), "Cal"
    )
    if fighting:
        table.fight()
    table.act("cast", "Ann", by="Ann", target="Bob", dice=[successes(1, 11), successes(0, 8), NO_DRAIN])
    return table


def test_an_order_to_attack_takes_each_of_the_victims_turns():
    table = controlled()
    assert "direct" in [each.action for each in table.view("Ann").moves]
    table.act("direct", "Ann", by="Ann", order="attack", target="Cal")
    table.act("next-turn", by="Ann", dice=[successes(1, 8), successes(0, 8), successes(2, 4)])
    assert (table.boxes("Cal"), table.left("Bob")) == ((4, 0), "0 Majors, 0 Minors")
    table.end_round()
    table.act("next-turn", dice=[successes(0, 8)])
    assert table.verdicts() == ["Miss"]


def test_with_no_order_they_lose_their_turns_until_the_spell_is_dropped():
    table = controlled()
    table.act("next-turn")
    assert (table.verdicts(), table.left("Bob")) == (["Held still"], "0 Majors, 0 Minors")
    table.end_round()
    table.act("drop", "Ann", by="Ann")
    table.act("next-turn")
    assert table.left("Bob") == "1 Major, 2 Minors"


def test_a_controlled_mind_lends_its_spells():
    table = controlled("control-thoughts", fighting=False)
    table.act("direct", "Ann", by="Ann", target="Cal", dice=[successes(2, 10), successes(0, 8), NO_DRAIN])
    assert table.boxes("Cal") == (0, 2)


def test_orders_are_obeyed_at_once_outside_a_fight_for_a_minute_a_net_hit():
    table = controlled(fighting=False)
    table.act("direct", "Ann", by="Ann", order="disarm")
    assert table.verdicts() == ["Ordered", "Disarmed"]
    table.act("direct", "Ann", by="Ann", order="other", errand="open the vault")
    assert table.said[-1] == "Bob must: open the vault."
    table.act("pass-time", amount=1, unit="minutes")
    with pytest.raises(IllegalError, match="not possible"):
        table.act("direct", "Ann", by="Ann", order="prone")
