"""Casting, drain, spell defence and sustaining."""

from fractions import Fraction

import pytest

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.errors import IllegalError, StaleError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import crew
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.magic import sustaining, talent
from shadowtable.rulesets.sr2.magic.rules import Reaching
from shadowtable.rulesets.sr2.magic.tables import Does
from shadowtable.rulesets.sr2.settings import BASE_GAME, Settings
from shadowtable.simulation.matchups import attack_odds
from tests.support.sr2 import GUARD, change, shown
from tests.support.sr2_specialists import (
    MAGE,
    SHAMAN,
    cast,
    fight,
    give,
    mage_with,
    play,
    rate,
    targets_of,
    wins,
)
from tests.support.table import Table

NO_DRAIN = wins(6, 6)


def test_mana_bolt_stages_up_and_drains():
    table = mage_with(("mana-bolt", 5))
    rate(table, GUARD, willpower=4)
    cast(table, "mana-bolt", "1 2 3 4 4 5 5 8", "2 3 5 7", "1 1 2 3 4 5", pool=3)
    assert targets_of(table) == [4, 5, 2]
    assert (table[GUARD].monitor, table[MAGE].monitor) == (Monitor(10), Monitor(stun=1))


def test_a_tie_does_the_base_damage():
    table = mage_with(("power-bolt", 4))
    rate(table, GUARD, body=3)
    rate(table, MAGE, willpower=5)
    cast(table, "power-bolt", "1 2 3 5", "2 4 5", "1 2 2 3 4")
    assert (table[GUARD].monitor, table[MAGE].monitor) == (Monitor(6), Monitor(stun=3))


def test_wounds_and_sustaining_count_and_drain_above_magic_is_physical():
    table = mage_with(("invisibility", 3), ("power-bolt", 6))
    cast(table, "invisibility", "5 5 5", NO_DRAIN, target=MAGE)
    rate(table, MAGE, willpower=5)
    change(table, MAGE, {"magic_lost": 2}, monitor=Monitor(stun=3))
    cast(table, "power-bolt", "1 2 3 5 7 9", "2 3 4 5", "1 2 4 5 7 8 10", force=6, drain_pool=2)
    assert targets_of(table) == [8, 6, 6]
    assert (table[GUARD].monitor, table[MAGE].monitor) == (Monitor(6), Monitor(3, 3))


def test_one_roll_is_counted_against_each_in_an_area():
    table = mage_with(("sleep", 6))
    rate(table, "Fenris", willpower=5)
    table.act("spell-defence", SHAMAN, aside=2, guarded=["Fenris"])
    values = {"spell": "sleep", "caught": [GUARD, "Fenris"], "pool": 2, "widened": -1}
    assert "It catches friend and foe within 5 m." in table.form("cast", MAGE, **values).form.notes
    cast(table, "sleep", "2 3 4 5 5 9", "1 4 7", "1 2 3 7 8 9 10", NO_DRAIN, **values)
    assert (table[GUARD].monitor, table["Fenris"].monitor) == (Monitor(stun=10), Monitor())


def test_successes_without_faces_are_thinned_for_a_harder_target():
    ways, total = Reaching(2, 5, floor=3).weights()
    assert {result.successes: Fraction(each, total) for result, each in ways.items()} == {
        0: Fraction(1, 4),
        1: Fraction(1, 2),
        2: Fraction(1, 4),
    }


def test_all_ones_make_the_drain_harder():
    table = mage_with(("mana-missile", 3))
    rate(table, MAGE, willpower=4)
    cast(table, "mana-missile", "1 1 1", "2 2 3 5")
    assert (table[GUARD].monitor, table[MAGE].monitor) == (Monitor(), Monitor(stun=1))


@pytest.mark.parametrize(("settings", "overflow"), [({}, 2), (BASE_GAME, 0)])
def test_a_damaging_manipulation_overdamages_only_by_the_house_rule(settings, overflow):
    table = mage_with(("flamethrower", 6), **settings)
    rate(table, GUARD, body=3)
    give(table, GUARD, ("armor", "armor-jacket"))
    table.act("add-effect", GUARD, condition="unaware")
    cast(table, "flamethrower", "1 2 4 4 5 5 5 8 9 10", "1 2 4", NO_DRAIN, pool=4)
    assert targets_of(table)[1] == 5
    assert table[GUARD].monitor == Monitor(10, overflow=overflow)


@pytest.mark.parametrize(("settings", "overflow"), [({}, 0), ({"combat_spells_overdamage": True}, 2)])
def test_a_combat_spell_stops_at_deadly(settings, overflow):
    table = mage_with(("mana-bolt", 6), **settings)
    cast(table, "mana-bolt", wins(6, 6), "2 2 2", NO_DRAIN)
    assert table[GUARD].monitor == Monitor(10, overflow=overflow)


@pytest.mark.parametrize(("settings", "boxes"), [({}, 6), ({"castings_fumble_on_sorcery": True}, 0)])
def test_a_casting_fumbles_on_sorcery_only_by_a_setting(settings, boxes):
    table = mage_with(**settings)
    rate(table, MAGE, sorcery=2)
    cast(table, "mana-bolt", "1 1 2 2 5", *["2 2 2"] * bool(boxes), NO_DRAIN)
    assert table[GUARD].monitor.physical == boxes


@pytest.mark.parametrize(("settings", "target"), [({}, 5), (BASE_GAME, 3)])
def test_fatigue_counts_against_a_casting(settings, target):
    table = mage_with(**settings)
    change(table, MAGE, monitor=Monitor(fatigue=3))
    assert shown(table, "cast", MAGE, spell="mana-bolt", pool=0) == (5, target)


def test_treat_is_held_for_its_turns():
    table = mage_with(("treat", 4))
    rate(table, MAGE, willpower=5)
    change(table, "Fenris", {"picks": ()})
    give(table, "Fenris", ("ware", "wired-reflexes"), ("ware", "smartlink"), ("ware", "datajack"))
    fight(table, MAGE)
    table.act("mark", "Fenris", track="physical", marked=7)
    cast(table, "treat", "2 5 5 7 8 9", "1 2 3 3 4", target="Fenris", pool=2, choices=[3])
    assert (targets_of(table), table[MAGE].monitor) == ([5, 2], Monitor(stun=1))
    table.dice.then_random = True
    while table["Fenris"].monitor.physical == 7:
        table.act("next-turn")
    assert (table["Fenris"].monitor, table.world.fight.round, table[MAGE].effects) == (Monitor(4), 9, ())


def test_a_set_of_injuries_takes_one_cure_and_no_first_aid_after_it():
    table = mage_with(("heal", 3))
    table.act("mark", SHAMAN, track="physical", marked=4)
    cast(table, "heal", "5 5 2", NO_DRAIN, target=SHAMAN)
    with pytest.raises(IllegalError, match="done what it can"):
        table.act("cast", MAGE, by=MAGE, spell="heal", target=SHAMAN)
    with pytest.raises(IllegalError, match="too late"):
        table.act("first-aid", "GoldenEyes", by="GoldenEyes", patient=SHAMAN)
    table.act("mark", SHAMAN, track="physical", marked=3)
    cast(table, "heal", "5 5 5", NO_DRAIN, target=SHAMAN)
    assert table[SHAMAN].monitor == Monitor(2)


def test_a_sustained_spell_ends_with_its_caster_unless_it_is_locked():
    table = mage_with(("invisibility", 3), ("armor", 4))
    give(table, MAGE, ("foci", "spell-lock"))
    cast(table, "armor", wins(4, 4), NO_DRAIN, target="Fenris")
    table.act("lock-spell", MAGE)
    cast(table, "invisibility", "5 5 5", NO_DRAIN, target="Fenris")
    assert shown(table, "test", MAGE) == (1, 6)
    assert shown(table, "notice", GUARD, sneaker="Fenris") == (3, 6)
    table.act("mark", MAGE, track="stun", marked=10)
    assert [each.name for each in table["Fenris"].effects] == ["Armor"]
    assert stats.of(table.world, table["Fenris"]).values["body"] == 6


def test_an_exclusive_spell_is_stronger_and_goes_with_no_other():
    table = mage_with(("armor", 4, "exclusive"))
    cast(table, "armor", wins(6, 6), NO_DRAIN, target=MAGE)
    assert targets_of(table) == [4, 4]
    with pytest.raises(IllegalError, match="exclusive"):
        table.act("cast", MAGE, by=MAGE, spell="mana-bolt")
    assert table.form("cast", MAGE, spell="mana-bolt").form.warnings


def test_the_pool_is_shared_by_casting_drain_and_defence():
    table = mage_with(stock=["wage-mage"])
    give(table, MAGE, ("foci", "power-focus", 2), ("foci", "spell-focus", 3, "mana-bolt"))
    fight(table, MAGE, "Wage mage")
    table.act("spell-defence", MAGE, aside=3, guarded=["Fenris"])
    assert (talent.free_pool(table.world, table[MAGE]), talent.pool_left(table.world, table[MAGE])) == (5, 8)
    cast(table, "mana-bolt", wins(0, 8), wins(8, 10), target="Wage mage", pool=2, drain_pool=2, focus=1)
    table.act("next-turn")
    cast(
        table, "mana-bolt", wins(1, 5), wins(2, 6), wins(5, 5), caster="Wage mage", target="Fenris", choices=[2]
    )
    assert (table["Fenris"].monitor, talent.defence_left(table.world, table[MAGE])) == (Monitor(), 1)


def test_a_player_is_not_shown_an_npcs_willpower():
    table = mage_with()
    (forecast,) = table.form("cast", MAGE, by=MAGE, spell="mana-bolt").form.forecasts
    assert (forecast.dice.target, forecast.outcomes) == (4, {})
    cast(table, "mana-bolt", wins(0, 5), NO_DRAIN)
    card = table.view(MAGE).log[0][0].cards[0]
    assert "TN" not in card.verdict
    assert not card.numbers[1].parts


def test_the_odds_page_has_a_spell():
    table = mage_with(("mana-dart", 1))
    values = {"attacker": table.id(MAGE), "with": "spell-mana-dart", "target": table.id(GUARD), "pool": "0"}
    odds = attack_odds(Form(GM, values, showing=True), "sr2", table.world)
    # One die at 3, against at most one success of three dice at 2.
    assert sum(share for hit, share in odds.items() if hit.boxes) == Fraction(2, 3) * Fraction(16, 216)


def test_a_deadly_wound_can_cost_magic():
    table = mage_with()
    table.act("mark", MAGE, track="physical", marked=10)
    table.act("add-effect", MAGE, condition="stabilised")
    play(table, "pass-time", plain=[3, 3], amount=1, unit="minutes", activity="busy")
    assert talent.rating(table.world, table[MAGE]) == 5


@pytest.fixture(scope="module")
def ready():
    """A mage who knows everything, and a guard with whom everything is wrong."""
    table = mage_with(*((key, 4) for key in Settings.of({}).spells))
    for condition in ("poisoned", "diseased", "intoxicated", "unaware"):
        table.act("add-effect", GUARD, condition=condition)
    rate(table, GUARD, intelligence=2, quickness=2, body=2)
    table.act("mark", GUARD, track="physical", marked=3)
    table.act("ask-gm", asks=True)
    return table.state


@pytest.mark.parametrize("key", Settings.of({}).spells)
def test_every_spell_lands(ready, key):
    table, spell = Table(state=ready), Settings.of({}).spells[key]
    if spell.does is Does.STABILISE:
        table.act("mark", GUARD, track="physical", marked=10)
    subject = MAGE if spell.on_things or spell.range == "self" else GUARD
    before = table[subject]
    table.act(
        "cast",
        MAGE,
        spell=key,
        target="object" if spell.on_things else GUARD,
        caught=[GUARD],
        pool=0,
        throw="hand",
    )
    while table.prompts:
        prompt = table.prompts[0]
        table.enter(4 if prompt.name == MAGE else 0)
    after = table[subject]
    if spell.on_things and spell.harms:
        assert "What it strikes takes Deadly damage." in table.said
    elif spell.harms:
        assert after.monitor.physical + after.monitor.stun > before.monitor.physical
    elif spell.mends:
        assert after.monitor == Monitor()
    elif spell.does is Does.CURE:
        assert not after.effect(spell.cures)
    else:
        (new, *_) = (each for each in after.effects if each not in before.effects)
        assert new.modifiers if spell.changes else new.doing or new.about
        assert len(sustaining.held(table[MAGE])) == spell.sustained


@pytest.mark.parametrize("spell", ["power-bolt", "ram"])
def test_a_physical_spell_reaches_a_vehicle_at_eight(spell):
    table = mage_with((spell, 4))
    table.act("add-npcs", sort="vehicle", name="Van")
    bulk = crew.hull(table.world, table["Van"]).bulk
    cast(table, spell, "2 5 7 8", wins(1, bulk), NO_DRAIN, target="Van")
    assert (targets_of(table)[:2], table["Van"].monitor) == ([8, 4], Monitor(6))
    with pytest.raises(StaleError):
        table.act("cast", MAGE, spell="mana-bolt", target="Van")
