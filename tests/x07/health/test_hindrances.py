"""What each state forbids, and what ends with it."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.legwork import options
from tests.support.magic import chips, initiate, tracks
from tests.support.table import Table


def offered(table, who):
    return {each.key for each in table.view(who).actions(who)}


def figure(table, name, by=None):
    return next(each for each in table.view(by).figures if each.id == table.id(name))


def projecting(table=None):
    table = table or Table()
    table.act("project", "henry")
    return table


def dead(table, who="sue"):
    table.act("edit", who, dead=True)
    return table


def test_a_projecting_magician_has_a_mind_and_magic_but_no_hands():
    table = Table()
    table.act("damage", "sue", boxes=2)
    table.act("add-npcs", stock="car")
    table.act("board", "henry")
    manual = {"first-aid", "build-wall", "repair", "steer", "board", "break-in", "conjure", "enchant", "tackle"}
    assert manual <= offered(table, "henry")
    projecting(table)
    assert manual.isdisjoint(offered(table, "henry"))
    assert {"cast", "re-enter", "sense", "test", "sneak"} <= offered(table, "henry")
    for action in manual:
        with pytest.raises(IllegalError, match="right now: on the astral plane"):
            table.act(action, "henry", by="henry")


def test_an_astral_form_talks_only_to_those_who_can_see_it():
    table = Table()
    for stock in ("ganger", "hellhound"):
        table.act("add-npcs", stock=stock)
    assert options(projecting(table), "talk", "henry", "target") == ["Hellhound", "Someone else"]


def test_an_attack_names_the_body_and_an_astral_strike_the_astral_form():
    table = projecting(fight("henry", npcs=("ganger", "hellhound")))
    table.act("next-turn")
    assert figure(table, "henry").against.label == "Attack the body"
    assert "Hermetic Henry's body" in options(table, "attack", "Ganger", "target")
    assert options(table, "astral-strike", "Hellhound", "target") == ["Hermetic Henry's astral form"]
    table.act("attack", "Ganger", target="henry", dice=[successes(0, of=6)])
    assert table.entry.title.startswith("Ganger shoots Hermetic Henry's body")
    assert table["henry"].name == "Hermetic Henry"


def test_an_astral_form_dodges_though_its_body_cannot():
    table = Table(then_random=True)
    table.act("add-npcs", stock="hellhound")
    table.dice.ahead = [5] * 6
    projecting(table).act("astral-strike", "Hellhound", target="henry")
    assert [(each.name, each.title) for each in table.prompts] == [("Hermetic Henry's astral form", "Dodge")]


def test_nobody_conjures_while_perceiving():
    table = Table()
    table.act("perceive", "rikki", by="rikki")
    assert "cast" in offered(table, "rikki")
    with pytest.raises(IllegalError, match="not possible"):
        table.act("conjure", "rikki", by="rikki")


def test_a_prisoner_talks_and_escapes_but_uses_no_hands():
    table = Table()
    table.act("damage", "rikki", boxes=2)
    table.act("add-effect", "henry", condition="restrained")
    assert {"talk", "escape", "cast"} <= offered(table, "henry")
    assert {"attack", "first-aid", "conjure", "tackle"}.isdisjoint(offered(table, "henry"))


@pytest.mark.parametrize("condition", ["astral", "restrained"])
def test_a_hold_ends_with_the_use_of_the_holders_body(condition):
    table = fight("sue")
    table.dice.then_random, table.dice.ahead = True, [5, 5] + [2] * 30
    table.act("tackle", "sue", target="Ganger")
    assert "Held" in chips(table, "Ganger")
    table.act("add-effect", "sue", condition=condition)
    assert "Held" not in chips(table, "Ganger")


def test_a_target_who_falls_while_the_attack_waits_only_soaks():
    table = fight("sue")
    table.act("attack", "Ganger", target="sue", dice=[successes(2, of=6)])
    assert [each.title for each in table.prompts] == ["Dodge"]
    table.act("damage", "sue", boxes=10, kind="stun")
    assert [each.title for each in table.prompts] == ["Soak"]


def test_a_magician_who_falls_is_not_asked_for_spell_defence_and_pays_nothing():
    table = fight("sue", "henry", npcs=("street-mage",))
    table.act("cast", "Street mage", spell="stunbolt", targets=["sue"], dice=[successes(2, of=10)])
    table.choose("defend", to="henry")
    table.act("damage", "henry", boxes=10, kind="stun")
    assert [(each.name, each.title) for each in table.prompts] == [("Samurai Sue", "Spell resistance")]
    table.enter(3)
    assert table.world.turn(table["henry"]).disrupted == 0


def test_the_dying_are_called_dying_everywhere():
    table = Table()
    table.act("damage", "sue", boxes=10, kind="stun")
    assert (table.said[-1], figure(table, "sue").glance.state) == ("Samurai Sue is unconscious.", "Unconscious")
    table.act("damage", "sue", boxes=10)
    assert (table.said[-1], figure(table, "sue").glance.state) == ("Samurai Sue is dying.", "Dying")
    with pytest.raises(IllegalError, match="right now: dying"):
        table.act("test", "sue", by="sue")


def test_falling_ends_sneaking():
    table = Table(then_random=True)
    table.dice.ahead = [5, 5]
    table.act("sneak", "sue")
    assert "Sneaking" in chips(table, "sue")
    table.act("damage", "sue", boxes=10)
    assert table.said[-2:] == ["Samurai Sue is dying.", "Samurai Sue: Sneaking ends."]
    assert chips(table, "sue") == {}


def test_the_log_says_why_an_astral_form_snaps_back():
    table = projecting()
    assert table.form("pass-time", amount=1, unit="hours").consequences == (
        "Hermetic Henry's astral form snaps back: it lasts only a minute for each point of Essence.",
        "Hermetic Henry takes 6 physical.",
    )
    table.act("damage", "henry", boxes=10, kind="stun")
    assert table.said[-1] == "Hermetic Henry's astral form snaps back, as they are unconscious."
    assert tracks(table, "henry") == (0, 10)


def test_only_the_gm_reverses_a_death():
    table = dead(Table())
    table.act("add-effect", "sue", condition="unaware")
    table.act("lift-effect", "sue", effect="unaware")
    table.act("mark", "sue", track="physical", marked=3)
    for action in ("mark", "damage"):
        with pytest.raises(IllegalError, match="dead"):
            table.act(action, "sue", by="sue")
    assert table["sue"].dead
    table.act("mark", "sue", track="physical", marked=2)
    assert (table["sue"].dead, table.said) == (False, ["Samurai Sue is back up."])


def test_death_by_the_gms_hand_ends_what_was_kept_up():
    table = Table()
    table.act("perceive", "henry")
    assert chips(dead(table, "henry"), "henry") == {}


def test_the_dead_are_no_targets():
    table = dead(Table())
    table.act("add-npcs", stock="street-mage")
    assert "Samurai Sue" not in options(table, "attack", "Street mage", "target")
    assert "Samurai Sue" not in options(table, "cast", "Street mage", "targets", spell="stunbolt")
    assert "Samurai Sue" not in options(table, "test", "henry", "rival")
    assert "Samurai Sue" not in options(table, "blast", "", "caught")


def test_a_host_who_is_removed_lets_the_spirit_out():
    table = initiate(Table(), "rikki", "absorption", grade=3)
    table.act("conjure", "henry", force=3, dice=[successes(3, of=12 + 1)])
    table.act("host-spirit", "rikki", target="Fire elemental")
    assert chips(table, "Fire elemental") == {"Hosted": "by Rikki"}
    table.act("remove", "rikki")
    assert chips(table, "Fire elemental") == {}


def test_the_bar_offers_only_what_is_left_of_the_turn():
    table = fight("henry", "sue")
    table.act("edit", "henry", initiative=25)
    for who in ("henry", "sue"):
        table.act("add-effect", who, condition="knocked-down")

    def bar(who):
        return {each.label for each in table.view(who).moves}

    assert {"Cast a spell", "Stand up"} <= bar("henry")
    assert "attack" in {each.action for each in table.view("henry").moves}
    assert bar("sue") == set()
    table.act("secondary", "henry", by="henry", deed="talk")
    table.act("build-force", "henry", by="henry")
    assert bar("henry") == {"Manabolt", "Cast a spell", "Build Force", "Hold"}
    assert figure(table, "Ganger", by="henry").against is None
