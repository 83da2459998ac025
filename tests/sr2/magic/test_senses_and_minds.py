"""Spells that sense, control and lift, and flight through astral space."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.core import gait
from shadowtable.rulesets.sr2.health import fatigue
from shadowtable.rulesets.sr2.magic import flight
from shadowtable.rulesets.sr2.magic.state import Bond, Talent
from tests.support.maps import MappedTable
from tests.support.sr2 import GUARD, change
from tests.support.sr2_specialists import MAGE, SHAMAN, cast, fight, give, mage_with, play, wins

NO_DRAIN, TROLL = wins(6, 6), "Troll enforcer"


def knowing(spell):
    return mage_with((spell, 4), stock=("security-guard", "troll-enforcer"))


def heard(table, by=MAGE):
    return " ".join(line.text for entry, _ in table.view(by).log for line in entry.lines)


def moves(table):
    view = table.view(MAGE)
    return [each.label for each in view.moves]


@pytest.mark.parametrize(
    ("spell", "sought", "found"),
    [
        ("detect-enemies", "", f"{GUARD} and {TROLL}"),
        ("detect-life", "", f"{GUARD} and {TROLL}"),
        ("detect-individual", "security", GUARD),
        ("detect-life-form", "Troll", TROLL),
        ("detect-object", "guns", f"{GUARD} and {TROLL}"),
    ],
)
def test_a_detection_spell_names_those_whom_it_finds(spell, sought, found):
    table = knowing(spell)
    cast(table, spell, wins(1, 4), wins(2, 4), NO_DRAIN, target=MAGE, sought=sought)
    assert f"finds {found}, if within 12 m." in heard(table)


@pytest.mark.parametrize("confirmed", [True, False])
def test_the_hidden_are_found_only_if_the_gm_says_so(confirmed):
    table = knowing("detect-enemies")
    cast(table, "detect-enemies", wins(1, 4), wins(2, 4), NO_DRAIN, target=MAGE)
    table.act("add-npcs", stock="ganger", where="hidden")
    table.act("detect", MAGE, by=MAGE)
    assert (table.view(MAGE).pending, list(table.prompts[0].options.values())) == ([], ["Nobody", "Ganger"])
    table.choose(table.id("Ganger") if confirmed else "")
    assert ("Ganger" in heard(table), table["Ganger"].hidden) == (confirmed, not confirmed)


def test_a_map_says_who_is_within_its_range():
    table = MappedTable("sr2")
    for stock, name, x in (("security-guard", GUARD, 13), ("troll-enforcer", TROLL, 20)):
        table.act("add-npcs", stock=stock)
        table.put(table[name], x, 6)
    table.put(table[SHAMAN], 3, 6)
    cast(table, "detect-enemies", wins(1, 3), wins(2, 3), wins(5, 5), caster=SHAMAN, target=SHAMAN)
    assert f"Detect Enemies finds {GUARD} (10 m)." in heard(table)


def controlling(spell):
    table = knowing(spell)
    cast(table, spell, wins(4, 4), wins(0, 3), NO_DRAIN)
    return table


@pytest.mark.parametrize(("spell", "target"), [("control-actions", 8), ("control-thoughts", 4)])
def test_a_player_has_their_victim_shoot_in_its_own_phase(spell, target):
    table = controlling(spell)
    fight(table, MAGE, GUARD, TROLL)
    with pytest.raises(IllegalError, match="in their own phase"):
        table.act("direct", MAGE, by=MAGE, target=TROLL)
    table.act("next-turn")
    assert f"Direct {GUARD}" in moves(table)
    table.dice.then_random = True
    table.act("direct", MAGE, by=MAGE, target=TROLL)
    table.answer_everything()
    assert f"{GUARD} must attack {TROLL}." in table.said
    assert (table.entry.cards[0].numbers[1].value, table[GUARD].fired) == (target, {"heavy-pistol": 1})


def test_control_ends_with_the_spell():
    table = controlling("control-thoughts")
    table.act("direct", MAGE, by=MAGE, order="lie")
    table.act("drop-spell", MAGE, by=MAGE)
    assert [each.name for each in table[GUARD].effects] == ["Prone"]
    with pytest.raises(IllegalError):
        table.act("direct", MAGE, by=MAGE, order="lie")


def test_a_probed_mind_answers_a_question_for_each_net_success():
    table = knowing("mind-probe")
    table.act("hide", TROLL)
    cast(table, "mind-probe", wins(3, 4), wins(1, 3), NO_DRAIN)
    table.act("probe", MAGE, by=MAGE, question="kit")
    assert ("Stun baton" in heard(table), "Stun baton" in heard(table, "Fenris")) == (True, False)
    table.act("probe", MAGE, by=MAGE, question="friends")
    assert list(table.prompts[0].options.values()) == ["Nobody", TROLL]
    with pytest.raises(IllegalError):
        table.act("probe", MAGE, by=MAGE)


def test_levitation_has_a_weight_a_pace_and_a_height():
    table = knowing("levitate-person")
    with pytest.raises(IllegalError, match="lifts 400 kg"):
        table.act("cast", MAGE, by=MAGE, spell="levitate-person", target="Fenris", kilograms=401)
    cast(table, "levitate-person", wins(1, 4), NO_DRAIN, target="Fenris", kilograms=90)
    assert table["Fenris"].effects[0].doing == "Lifts 90 kg up to 6 m an action"
    fight(table, MAGE, "Fenris", GUARD)
    with pytest.raises(IllegalError, match="6 m in an action"):
        table.act("levitate", MAGE, by=MAGE, height=7)
    table.act("levitate", MAGE, by=MAGE, height=6)
    assert fatigue.metres(table.world, table["Fenris"], running=True) == 6
    assert "out of reach" in table.form("attack", GUARD, target="Fenris", weapon="stun-baton").form.warnings[0]
    table.act("drop-spell", MAGE, by=MAGE)
    assert gait.height(table["Fenris"]) == 0


def test_an_astral_form_flies_by_intelligence_or_by_magic():
    table = mage_with()
    table.act("project", MAGE, by=MAGE)
    table.act("astral-flight", MAGE, by=MAGE, metres=7000, place="Pier 9")
    assert table[MAGE].effects[0].doing == "Pier 9, 7 km from the body"
    fight(table, MAGE, GUARD)
    table.act("astral-flight", MAGE, by=MAGE, metres=6980)
    for action, values, reason in (
        ("astral-flight", {"metres": 6975}, "can fly 4 m"),
        ("astral-flight", {"metres": 0, "pace": "fast"}, "can fly 6 km"),
        ("project", {}, "too far"),
    ):
        with pytest.raises(IllegalError, match=reason):
            table.act(action, MAGE, by=MAGE, **values)
    table.act("astral-flight", MAGE, by=MAGE, metres=980, pace="fast")
    assert (flight.distance(table[MAGE]), table[MAGE].monitor.fatigue) == (980, 0)


@pytest.mark.parametrize(("pace", "asked"), [("slow", 1), ("fast", 0)])
def test_only_a_slow_flight_may_spot_the_hidden(pace, asked):
    table = mage_with()
    table.act("hide", GUARD)
    table.act("project", MAGE, by=MAGE)
    table.act("astral-flight", MAGE, by=MAGE, pace=pace)
    assert len(table.prompts) == asked


def test_a_spirits_movement_speeds_friends_and_slows_foes():
    table = mage_with()
    table.dice.then_random = True
    table.act("conjure", SHAMAN, kind="prairie", force=3, dice=[[5] * 12])
    table.answer_everything()
    play(table, "spirit-power", "Prairie spirit", power="movement", caught=["Fenris", GUARD])
    walks = [fatigue.metres(table.world, table[name], running=False) for name in ("Fenris", GUARD)]
    assert walks == [8 * 3, 3 // 3]


def test_an_elemental_that_has_lent_all_its_force_takes_a_service_to_recall():
    table = mage_with()
    change(table, MAGE, talent=Talent(bound=(Bond("fire-elemental", 2, 3),)))
    table.act("call-elemental", MAGE)
    cast(table, "mana-bolt", wins(0, 7), NO_DRAIN, aid=2)
    table.act("call-elemental", MAGE)
    assert table["Fire elemental"].talent.services == 1


def test_spell_defence_needs_sight():
    table = MappedTable("sr2")
    table.act("add-npcs", stock="wage-mage")
    give(table, "Wage mage", ("spells", "mana-dart", 1))
    table.act("spell-defence", MAGE, aside=3, guarded=["Fenris"])
    for name, x, y in ((MAGE, 27, 2), ("Fenris", 3, 6), ("Wage mage", 6, 6)):
        table.put(table[name], x, y)
    table.act("cast", "Wage mage", spell="mana-dart", target="Fenris", pool=0, dice=[[5]])
    assert [each.name for each in table.prompts] == ["Fenris"]
