"""Every system teaches itself: a primer, a glossary, a search, and odds that open on an example."""

import re
from dataclasses import replace
from functools import cache

import pytest

from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content import guide, reference, search
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.examples import examples, worked
from shadowtable.rulesets import SYSTEMS, named_rules, ruleset
from shadowtable.simulation.comparison import compare
from shadowtable.simulation.matchups import attack_odds, marginal
from shadowtable.simulation.shifts import Shift, shifts

every_system = pytest.mark.parametrize("system", SYSTEMS)


def settings(system, **house_rules):
    return ruleset(system).settings.of(house_rules)


@cache
def demo(system):
    return demo_campaign(system).world


@every_system
def test_the_guide_names_only_topics_and_constants_that_exist(system):
    rules = settings(system)
    topics, terms = reference.topics(rules), guide.glossary(rules)
    assert {term.topic for term in terms} | guide.read(rules.folder, "constants").keys() <= topics.keys()
    assert sum(len(guide.constants_of(rules, topic)) for topic in topics) > 30
    spellings = [each.casefold() for term in terms for each in term.spellings]
    assert len(spellings) == len(set(spellings)) > 40
    steps = guide.read(rules.folder, "primer")["steps"].values()
    assert "{" not in "".join(guide.filled(rules, text) for text in steps)


@pytest.mark.parametrize(
    ("system", "verdict"),
    [
        ("x07", "Hit: 5 physical"),  # 4 hits against 2: 7 + 2, less 4.
        ("minced", "Critical: 10 HP, wound 7"),  # 7 + 4 net, and 3 tenths, less 4. The threshold is 7.
        ("sr2", "Boxes of damage: 6"),  # 4 successes against 2 stage Moderate once.
        ("sr6", "Boxes of damage: 6"),  # 4 + 3 net, less 1.
        ("d20", "Hit: 12 damage"),  # 11 + 3, less 2.
    ],
)
def test_the_primer_works_its_roll(system, verdict):
    assert worked(settings(system), named_rules(system)).verdict == verdict


def test_the_worked_roll_and_the_glossary_follow_the_house_rules():
    roll = worked(settings("minced", critical_net=5), named_rules("minced"))
    assert (roll.verdict, [step.title for step in roll.steps]) == ("Hit: 7 HP, wound 4", ["Pistols", "Dodge"])
    (wounds,) = search.terms(settings("x07", wound_step=4), "what are wounds?")
    assert wounds.text.startswith("Every 4 boxes")


SOUGHT = {
    "x07": {"dodging": "dodge", "armour": "soak", "surprise": "dodge", "hack": "decking", "ammo": "ammunition"},
    "minced": {
        "dodging": "attacks",
        "armour": "damage",
        "surprise": "surprise",
        "hack": "matrix",
        "ammo": "actions",
    },
    "sr2": {
        "dodging": "damage",
        "armour": "damage",
        "surprise": "holding",
        "hack": "decks",
        "ammo": "ammunition",
    },
    "sr6": {
        "dodging": "actions",
        "armour": "attacks",
        "surprise": "initiative",
        "hack": "hacking",
        "ammo": "gear",
    },
    "d20": {
        "dodging": "turns",
        "armour": "attacks",
        "surprise": "turns",
        "hack": "matrix",
        "ammo": "ammunition",
    },
}


@pytest.mark.parametrize(("system", "word"), [(system, word) for system in SOUGHT for word in SOUGHT[system]])
def test_the_search_understands_players(system, word):
    assert SOUGHT[system][word] in [each.key for each in search.topics(settings(system), word)[:3]]


def test_the_search_finds_rows_and_half_typed_words_but_not_nonsense():
    rules = settings("x07")
    assert "Armor jacket" in [each.row.name for each in search.rows(rules, "armour jack")]
    assert search.topics(rules, "how does grapp work")[0].key == "grappling"
    assert search.topics(rules, "xyzzy") == search.rows(rules, "?") == []


@every_system
def test_every_rule_opens_on_a_working_example_in_players_words(system):
    world = demo(system)
    for rule in (*examples(world.settings, named_rules(system)), "sheets", "spells"):
        ask = Form(GM, {"rule": rule}, showing=True)
        (series,) = compare(ask, system, world).series
        assert sum(series.odds.values()) == 1
        words = [each for field in ask.fields for each in (field.label, field.error, *field.options.values())]
        assert not re.search(r"_|True|False|must be", " ".join(words))
    assert len(compare(Form(GM, {}, showing=True), system, world).values) > 3


def test_a_change_of_a_constant_shows_only_the_odds_that_it_moves():
    def moved(system, **house_rules):
        return shifts(system, demo(system), replace(demo(system), house_rules=house_rules))

    assert Shift("A wound", "Boxes 6 · Kind of damage stun", "Steps harder", "2", "3") in moved(
        "x07", wound_step=2
    )
    assert moved("x07", sunrise=5) == []
    assert "Razor’s attack" in [each.title for each in moved("minced", critical_net=2)]


def test_an_x07_bolt_deals_half_its_force_and_its_hits_up_to_the_force():
    ask = Form(GM, {"attacker": "rikki", "with": "spell-stunbolt", "force": "4"}, showing=True)
    boxes = marginal(attack_odds(ask, "x07", demo("x07")), "boxes")
    assert sorted(boxes) == [0, 3, 4, 5, 6]
