"""With no foe in sight, a careless tap harms nobody."""

from dataclasses import replace

import pytest

from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import Seat
from shadowtable.errors import IllegalError
from shadowtable.simulation.matchups import attack_odds
from tests.support.maps import OFFICE, THE_FIVE, MappedTable

every_system = pytest.mark.parametrize("system", THE_FIVE)


def target_of(preview):
    return next(each for each in preview.form.fields if each.name == "target")


@every_system
def test_an_attack_opens_on_nobody_and_a_teammate_can_still_be_chosen(system):
    table = MappedTable(system)
    runner, friend = (each.id for each in table.party[:2])
    for foe in table.bring_foes(hidden=True):
        table.put(foe, *OFFICE)
    shown = table.form("attack", runner, by=runner)
    assert target_of(shown).value == "" and friend in target_of(shown).options
    assert "no foe is in sight" in shown.problem
    with pytest.raises(IllegalError, match="no foe is in sight"):
        table.act("attack", runner, by=runner)
    table.act("attack", runner, by=runner, target=friend)
    table.answer_everything()
    assert table[friend].name in table.entry.title


@every_system
def test_it_does_not_open_on_a_hostage_either(system):
    table = MappedTable(system)
    table.act("add-npcs", name="Hostage", side="neutral")
    runner = table.party[0].id
    target = target_of(table.form("attack", runner))
    assert target.value == "" and table.id("Hostage") in target.options


@every_system
def test_no_form_of_a_fight_opens_on_a_teammate(system):
    table = MappedTable(system)
    party = {each.id for each in table.party}
    aimed_at_friends = {
        button.action
        for who in party
        for group in table.view().menu(who).values()
        for button in group
        for each in table.form(button.action, who, **button.values).form.fields
        if button.action != "hack"  # It opens on a harmless one.
        and each.label == "Target"
        and each.value in party - {who}
    }
    assert aimed_at_friends == set()


@every_system
def test_the_odds_page_harms_nobody_so_it_opens_on_a_teammate(system):
    world = replace(demo_campaign(system).world, encounters={})
    ask = Form(Seat(next(iter(world.characters))), {}, showing=True)
    assert sum(attack_odds(ask, system, world).values()) == 1
    assert ask.values["target"] in world.characters
