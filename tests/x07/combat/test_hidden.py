"""Hidden NPCs take part in everything, and players learn only what they would feel."""

from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.legwork import carrying
from tests.support.magic import chips, tracks
from tests.support.table import Table


def lurking(table=None, stock="ganger", name="Lurker", **values):
    table = table or Table()
    table.act("add-npcs", stock=stock, name=name, where="hidden", **values)
    return table


def heard(table, by="sue"):
    return [
        text
        for entry in (
            *(each.entry for each in table.view(by).pending),
            *(each for each, _ in table.view(by).log),
        )
        for text in (entry.title, *(card.name for card in entry.cards), *(line.text for line in entry.lines))
    ]


def thrown():
    table = lurking(carrying(Table(), "sue", "weapons", "grenade"))
    table.dice.then_random, table.dice.ahead = True, [5, 5] + [2] * 40
    table.act("grenade", "sue", by="sue")
    return table


def test_the_gm_is_asked_in_secret_whether_a_grenade_catches_someone_hidden():
    table = thrown()
    before = regions(table.view("sue"))
    assert table.view("sue").pending == []
    assert [each.title for each in table.prompts] == ["Which hidden NPC is caught in the blast of 12P?"]
    table.choose(table.id("Lurker"))
    table.choose(4)
    assert tracks(table, "Lurker") == (8, 0)
    assert regions(table.view("sue")) == before


def test_play_goes_on_while_the_gm_is_asked():
    table = thrown()
    table.act("damage", "rikki", boxes=30)
    assert [each.entry.title for each in table.view().pending][1:] == ["Rikki is at death's door"]


def test_a_players_area_spell_can_catch_someone_hidden():
    table = lurking()
    table.act("add-npcs", stock="car")
    table.dice.then_random, table.dice.ahead = True, [5] * 9 + [2] * 60
    table.act("cast", "henry", by="henry", spell="fireball", force=2, targets=["Car"])
    assert table.view("henry").pending == []
    table.choose(table.id("Lurker"))
    assert tracks(table, "Lurker") == (4, 0)
    assert "Lurker" not in str(heard(table))


def test_a_player_decides_on_spell_defence_without_learning_the_source():
    table = lurking(stock="street-mage")
    table.act("cast", "Lurker", spell="stunbolt", force=2, targets=["henry"], dice=[successes(3, of=10)])
    table.choose("pass", to="rikki", by="rikki")
    (prompt,) = table.view("henry").pending[0].prompts
    assert prompt.title == "Spell defence against a spell, if you are near"
    table.choose("pass", by="henry")
    table.enter(0, by="henry")
    assert tracks(table, "henry") == (0, 3)
    assert "Hermetic Henry takes 3 stun." in heard(table)
    assert table["Lurker"].hidden
    assert "Lurker" not in str(heard(table))


def test_a_spell_at_someone_seen_and_someone_hidden_tells_of_the_one():
    table = lurking(Table(then_random=True))
    table.act("add-npcs", stock="ganger")
    table.act("cast", "rikki", spell="stunbolt", targets=["Ganger", "Lurker"])
    table.answer_everything()
    assert "Rikki casts Stunbolt at Ganger" in heard(table)
    assert "Lurker" not in str(heard(table))


def test_an_attack_on_someone_hidden_leaves_no_trace():
    table = lurking(Table(then_random=True))
    table.act("add-npcs", stock="ganger")
    before = heard(table)
    table.act("attack", "Ganger", target="Lurker")
    assert heard(table) == before


def test_a_hidden_npc_holds_an_action_unnoticed():
    table = lurking()
    table.act("start-fight", who=["sue", "Lurker"], dice=[[1], [6]])
    before = regions(table.view("sue"))
    assert table.view().current.name == "Lurker"
    table.act("hold", "Lurker")
    assert table.world.turn(table["Lurker"]).held
    assert regions(table.view("sue")) == before


def test_a_tie_with_a_hidden_npc_makes_no_player_roll():
    table = lurking()
    table.act("start-fight", who=["rikki", "henry", "Lurker"], dice=[[3], [2], [3], [1]])
    assert [card.name for card in table.entry.cards if card.title == "Tie-break"] == ["Lurker"]


def test_a_stand_off_numbers_only_those_in_sight():
    table = lurking()
    table.act("stand-off", who=["rikki", "henry", "Lurker"], dice=[[6]])
    table.enter(2, to="rikki")
    table.enter(4, to="henry")
    assert heard(table)[-2:] == ["1. Hermetic Henry", "2. Rikki"]
    assert table.said[-1] == "With the hidden: 1. Lurker; 2. Hermetic Henry; 3. Rikki"


def test_a_hidden_observer_does_not_spoil_a_players_cover():
    table = lurking(Table(then_random=True))
    table.act("add-npcs", stock="ganger")
    table.dice.ahead = [5] + [2] * 30
    table.act("sneak", "sue")
    table.dice.ahead = []
    table.act(
        "notice", who=["sue"], observers=["Lurker", "Ganger"], dice=[successes(4, of=6), successes(0, of=6)]
    )
    assert table.said == ["Lurker notices Samurai Sue.", "Nothing is noticed."]
    assert list(chips(table, "sue", by="sue")) == ["Sneaking"]
    assert "Lurker" not in str(heard(table))
