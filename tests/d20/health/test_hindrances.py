"""What dying, a condition and death forbid."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.d20 import D20Table

PAPERWORK = {"mark", "rename", "keep-rolls", "contact", "lifestyle"}
MOVING = {"move", "drop-prone", "take-cover"}
ACTING = {
    "attack",
    "cast",
    "dash",
    "dodge",
    "ready",
    "improvise",
    "wear",
    "carry",
    "summon",
    "cross-planes",
    "read-aura",
}


def offered(table, who):
    own = table.state.ruleset.actions.keys() | PAPERWORK
    return {each.key for each in table.view(who).actions(table.id(who))} & own


@pytest.mark.parametrize(
    ("condition", "left"),
    [
        ("grappled", ACTING - {"dash"} | {"spend-karma"}),
        ("incapacitated", MOVING | {"spend-karma"}),
        ("surprised", {"spend-karma"}),
        ("stunned", {"spend-karma"}),
        ("paralyzed", {"spend-karma"}),
        ("unconscious", set()),
        ("petrified", set()),
    ],
)
def test_what_a_condition_leaves(condition, left):
    table = D20Table().fight("Garnet")
    table.set("Garnet", condition)
    assert offered(table, "Garnet") == left | PAPERWORK | {"test"}


def test_the_dying_cannot_spend_hit_dice():
    table = D20Table()
    table.hurt("Tracer", 5)
    table.act("rest")
    assert "hit-dice" in offered(table, "Tracer")
    table.hurt("Tracer", 26)
    assert [each.action for each in table.view("Tracer").moves] == ["death-save"]
    with pytest.raises(IllegalError, match="not possible for Tracer right now: dying"):
        table.act("hit-dice", "Tracer", by="Tracer")


def test_someone_who_is_out_makes_saves_but_no_checks():
    table = D20Table()
    table.set("Tracer", "unconscious")
    assert all(key.startswith("save.") for key in table.form("test", "Tracer").form.fields[0].options)
    table.act("ask-test", who=["Tracer"], dc=5)
    assert (table.prompts, table.entry.cards[0].notes) == ([], ("Unconscious, so nothing is rolled",))


def test_the_dead_have_only_paperwork_and_only_the_gm_brings_them_back():
    table = D20Table()
    table.hurt("Tracer", 100)
    assert offered(table, "Tracer") == PAPERWORK
    with pytest.raises(IllegalError, match="Only the GM"):
        table.act("mark", "Tracer", by="Tracer", track="hp", marked=5)
    table.act("mark", "Tracer", track="hp", marked=5)
    assert table.hp("Tracer") == 5


def test_the_card_and_the_row_have_one_word_for_dying():
    table = D20Table().fight("Ganger", "Tracer")
    table.hurt("Tracer", 31)
    roller = table.form("attack", "Ganger", target="Tracer").form.forecasts[0].roller
    assert [part.label for part in roller.numbers[1].parts] == ["Target: Dying"]
    assert table.view().figure(table.id("Tracer")).glance.state == "Dying"


@pytest.mark.parametrize("answered", [0, 1])
def test_whoever_falls_while_a_blast_waits_is_asked_nothing_more(answered):
    table = D20Table(karma_cheats_death=False)
    table.act("cast", "Garnet", spell="fireball", caught=["Tracer"], dice=[[1, 1, 1]])
    if answered:
        table.choose("stay")
    assert table.prompts
    table.hurt("Tracer", 31)
    assert (table.prompts, table["Tracer"].dying.failures) == ([], 1)


def test_being_incapacitated_ends_a_readied_attack():
    table = D20Table().fight("Tracer")
    table.act("ready", "Tracer")
    table.set("Tracer", "stunned")
    assert table.conditions("Tracer") == {"stunned"}


def test_whoever_is_removed_leaves_the_fight_and_their_cover_behind():
    table = D20Table().fight("Tracer", "Velvet")
    tracer = table.id("Tracer")
    table.act("take-cover", "Tracer")
    table.act("dodge", "Tracer")
    table.act("remove", "Tracer")
    table.act("end-fight")
    table.act("clear-cover")
    table.act("bring-back", who=tracer)
    assert (table["Tracer"].cover, table.conditions("Tracer")) == ("", set())
