"""What each state forbids, and what friends can do about it."""

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.engine.actions.action import By
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.sr6 import KIT, Sr6Table

PAPERWORK = {"armor", "device"}
WHILE_ALIVE = PAPERWORK | {"spend-edge", "clinic", "improve"}
WHILE_AWAKE = WHILE_ALIVE | {"test", "notice"}


@pytest.fixture
def table():
    return Sr6Table()


def open_to(table, who):
    own = {key for key in table.state.ruleset.actions if actions_of("sr6")[key].by is By.PLAYER}
    return own & {each.key for each in table.view(who).actions(table.id(who))}


def knock_out(table):
    table.act("mark", "Ann", track="stun", marked=10)


def kill(table):
    table.act("damage", "Ann", boxes=30, soak=False)
    table.answer_everything()


def petrify(table):
    table.give("Ann", "petrified")


def surprise(table):
    table.act("surprise", who="Ann")
    table.enter(0, by="Ann")


def sicken(table):
    table.give("Ann", "nauseated")
    table.end_round(successes(0, 8))


@pytest.mark.parametrize(
    ("befall", "left"),
    [
        (kill, PAPERWORK),
        (knock_out, WHILE_ALIVE),
        *((each, WHILE_AWAKE) for each in (petrify, surprise, sicken)),
    ],
)
def test_what_is_left_in_each_state(table, befall, left):
    table.fight().give("Bob", "invisible")
    before = open_to(table, "Ann")
    befall(table)
    assert open_to(table, "Ann") == before & left != before


def test_a_secret_status_forbids_without_being_named(table):
    table.give("Ann", "immobilized", secret=True)
    assert "move" in open_to(table, "Ann")
    with pytest.raises(IllegalError, match=r"not possible for Ann right now\.$"):
        table.act("move", "Ann", by="Ann")


def test_stone_has_no_defense_and_that_is_marked_as_ours(table):
    petrify(table)
    assert [table.pool("Ann", test) for test in ("defense", "soak")] == [0, 4]
    row = table.world.settings.statuses["petrified"]
    assert (row.origin_of("bars"), row.origin_of("modifiers")) == (Origin.STAND_IN, Origin.RULEBOOK)


@pytest.mark.parametrize("chosen", [[], ["push"], ["full"]])
def test_someone_who_falls_while_an_attack_waits_makes_no_defence_and_pays_for_none(table, chosen):
    table.fight().act("attack", "Bob", target="Ann", dice=[successes(2, 8)])
    for option in chosen:
        table.choose(option, by="Ann")
    knock_out(table)
    assert [prompt.title for prompt in table.prompts] == ["Soak 5P"]
    table.enter(4, by="Ann")
    assert (table.edge("Ann"), table.statuses("Ann"), table.world.turn(table["Ann"]).majors) == (4, [], 0)


def test_full_defense_and_aim_end_with_consciousness(table):
    table.fight().act("aim", "Ann", by="Ann")
    table.act("full-defense", "Ann", by="Ann")
    knock_out(table)
    assert (table.statuses("Ann"), table.world.turn(table["Ann"]).aim) == ([], 0)


def test_the_fallen_are_not_asked_for_tests_and_the_dead_are_no_targets(table):
    kill(table)
    for action, actor, field in (
        ("ask-test", "", "who"),
        ("attack", "Cal", "target"),
        ("test", "Cal", "rival"),
    ):
        (options,) = (each.options for each in table.form(action, actor).form.fields if each.name == field)
        assert "bob" in options
        assert "ann" not in options


def test_an_ally_puts_out_someone_who_has_fallen(table):
    table.fight().give("Cal", "burning")
    table.act("mark", "Cal", track="stun", marked=10)
    assert table.view("Ann").moves[0].action == "put-out"
    table.act("put-out", "Ann", by="Ann", dice=[successes(2, 8)])
    assert table.entry.title == "Ann beats at the flames on Cal"
    assert (table.statuses("Cal"), table.left("Ann")) == ([], "0 Majors, 2 Minors")


def test_someone_on_fire_sees_to_themselves_first(table):
    for who in ("Ann", "Cal"):
        table.give(who, "burning")
    table.act("put-out", "Cal", by="Cal", dice=[successes(2, 8)])
    assert (table.statuses("Ann"), table.statuses("Cal")) == (["Burning 3"], [])


def test_an_ally_douses_fire_and_acid(table):
    for status in ("burning", "corrosive"):
        table.give("Cal", status)
    table.act("water", "Ann", by="Ann")
    table.choose("yes")
    assert table.statuses("Cal") == []


def test_the_bar_offers_a_reload_only_if_it_can_be_paid_for(table):
    table.act("attack", "Ann", weapon="bow", dice=[successes(0, 8)])
    table.fight().give("Ann", "disabled")
    table.act("other-action", "Ann", size="major")
    assert "reload" in [each.action for each in table.view("Ann").moves]
    table.act("other-action", "Ann", size="minor")
    assert "reload" not in [each.action for each in table.view("Ann").moves]


def test_a_tied_attack_says_who_wins(table):
    table.shoot(2, held=2, soaked=3)
    assert "It hits Bob for 3P: the attacker wins a tie." in table.said


def test_selling_an_implant_says_what_becomes_of_essence_and_magic():
    table = Sr6Table({"ware_is_refunded": True}, ann={"picks": (Pick("ware", "wired-reflexes"), *KIT)})
    (note,) = table.form("sell", "Ann", by="Ann").form.notes
    assert note.endswith("Magic 3 → 4 and Essence 5 → 6.")


def test_the_attack_button_does_not_lead_to_an_empty_weapon(table):
    table.fight().act("attack", "Ann", by="Ann", weapon="bow", dice=[successes(0, 8)])
    table.end_round()
    button = next(each for each in table.view("Ann").moves if each.action == "attack")
    assert table.form("attack", "Ann", by="Ann", **button.values).problem == ""
