"""A character who is in play goes back into the builder."""

from dataclasses import replace

import pytest

from shadowtable.campaign.drafts import faults, for_sale, pick_key, waiving
from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.faults import Excess, worsened
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets import SYSTEMS
from tests.support.fights import demo
from tests.support.random_play.checks import restarted


@pytest.fixture(params=SYSTEMS)
def veteran(request):
    """Owns the dearest things on a shelf, far beyond a new character's money."""
    table = demo(request.param)
    ruleset, world = table.state.ruleset, table.world
    who, shelf = next(iter(world.characters.values())), for_sale(ruleset)["weapons"]
    had = ruleset.builder.picks(who)
    wares = [
        Pick("weapons", key, count=99) for key in world.settings.weapons if key not in {x.key for x in had}
    ]
    *_, table.spare, dear, dearest = sorted(wares, key=lambda each: shelf.price(world, who, each))
    rich = ruleset.builder.with_picks(who, (*had, dear, dearest))
    assert ruleset.builder.review(world, rich).faults
    table.state = beginning_with(request.param, replace(world, characters={**world.characters, who.id: rich}))
    table.who, table.dear, table.before = who.id, dear, table.world
    table.act("reopen-build", who.id)
    return table


def finish(table):
    button = table.view(table.who).figure(table.who).finish
    assert button.at_once
    table.act(button.action, table.who, by=table.who)
    assert table.world.ledger == table.before.ledger


def test_finishing_at_once_leaves_them_as_they_were(veteran):
    finish(veteran)
    assert veteran.world == veteran.before


def test_what_the_gm_adds_is_not_held_against_them(veteran):
    veteran.act("pick", veteran.who, table="weapons", key=veteran.spare.key)
    finish(veteran)
    assert veteran.spare.key in {each.key for each in veteran[veteran.who].build.picks}


def test_a_player_may_give_something_up(veteran):
    veteran.act("unpick", veteran.who, by=veteran.who, pick=pick_key(veteran.dear))
    finish(veteran)


def test_a_player_who_goes_further_needs_a_waiver(veteran):
    veteran.act("pick", veteran.who, by=veteran.who, table="weapons", key=veteran.spare.key)
    with pytest.raises(IllegalError, match="have the GM waive it"):
        veteran.act("finish-build", veteran.who, by=veteran.who)


def test_how_far_a_rule_was_broken_is_remembered_after_a_restart(veteran):
    veteran.state = restarted(veteran.state)
    veteran.act("unpick", veteran.who, by=veteran.who, pick=pick_key(veteran.dear))
    veteran.act("pick", veteran.who, by=veteran.who, table="weapons", key=veteran.spare.key)
    assert not any("over." in each for each in veteran.view().figure(veteran.who).faults)


def test_going_further_needs_a_waiver_even_where_the_fault_reads_the_same():
    table = demo("sr2")
    who = next(iter(table.world.characters.values()))
    fault = "Firearms takes at most 6 points."

    def faults_at(points, of):
        skilled = replace(of, build=replace(of.build, skills={**of.build.skills, "firearms": points}))
        return skilled, faults(table.state.ruleset, table.world, skilled)

    veteran = waiving(*faults_at(8, replace(who, started=True)))
    assert [fault in faults_at(points, veteran)[1] for points in (7, 8, 9)] == [False, False, True]


def test_a_change_is_judged_by_amounts_and_not_by_figures_in_the_words():
    def reach(most):
        return Excess(f"Fireball is Magnitude 5, and they can reach {most}.", "spell fireball", 5 - most)

    assert worsened([reach(3)], [reach(4)]) == []
    assert worsened([reach(3)], [reach(2), "Only a magician has spells."]) == [
        reach(2),
        "Only a magician has spells.",
    ]
