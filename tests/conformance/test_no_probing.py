"""No choice in any form tells a player whether someone out of sight is down."""

from copy import copy
from dataclasses import replace
from functools import cache

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.commands import Act, Prepared
from shadowtable.campaign.game import Declaration
from shadowtable.campaign.preview import preview
from shadowtable.campaign.proceedings import Proceedings
from shadowtable.campaign.records import Record
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.glimpses import GONE, fell_unseen
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.errors import IllegalError
from shadowtable.web.rendering import regions
from tests.conformance.test_map_rules import each_system
from tests.conformance.test_secrecy import attempt
from tests.conformance.test_spirits_and_clouds import SPIRITS
from tests.conformance.test_unseen_falls import kill
from tests.support.improvising import SameFace, buttons
from tests.support.maps import OFFICE, MappedTable


def twins(system):
    table, changed, foe = _twins(system)
    return table.again(), changed.again(), foe


@cache
def _twins(system):
    """A hurt foe has gone into the office. In the second game he has fallen there."""
    table = MappedTable(system)
    foe, *_ = table.bring_foes()
    table.put(foe, 10, 6)
    table.act("mark", foe.id, marked=2)
    table.answer_everything()
    table.put(foe, *OFFICE)
    changed = copy(table)
    kill(changed, foe)
    return table, changed, foe


def naming(table, foe):
    """Each action once, by the first player whose form for it lists the foe."""
    found = {}
    for seat in (Seat(each.id) for each in table.party):
        for button in (each for each in buttons(View(table.state, seat)) if each.action not in found):
            act = Act(action=button.action, actor=button.actor, values=button.values)
            fields = preview(table.state, seat, act).form.fields
            listing = [each.name for each in fields if foe.id in each.options]
            found[act.action] = [
                (seat, act.model_copy(update={"values": {**act.values, name: foe.id}})) for name in listing
            ]
    return [each for tries in found.values() for each in tries]


@each_system
def test_an_action_is_refused_alike_or_really_deals_with_them(system):
    table, changed, foe = twins(system)
    refusals = []
    for seat, act in naming(table, foe):
        up, down = (attempt(execute, each.state, seat, act, SameFace(1)) for each in (table, changed))
        if isinstance(up, str) or isinstance(down, str):
            assert up == down, act
            assert preview(table.state, seat, act).problem == preview(changed.state, seat, act).problem
            refusals.append(up)
        else:
            assert actions_of(system)[act.action].afar, act
    assert f"{foe.name} is out of sight." in refusals


def test_an_opposed_test_takes_sight_unless_the_gm_makes_it():
    table, _changed, foe = twins("sr2")
    runner = table.party[0].id
    assert table.form("opposed", runner, by=runner, rival=foe.id).problem == f"{foe.name} is out of sight."
    with pytest.raises(IllegalError, match="out of sight"):
        table.act("opposed", runner, by=runner, rival=foe.id)
    table.act("opposed", runner, rival=foe.id)
    table.answer_everything()
    table.put(foe, 10, 6)
    table.act("opposed", runner, by=runner, rival=foe.id)


def test_a_message_to_someone_who_fell_unseen_is_logged_as_in_vain_and_does_not_show_why():
    table, changed, foe = twins("minced")
    seat, act = next(each for each in naming(table, foe) if each[1].action == "send-message")
    text = next(each.name for each in preview(table.state, seat, act).form.fields if each.required)
    changed.act(act.action, act.actor, by=seat.character, **act.values, **{text: "Are you there?"})
    assert [each.verdict for each in changed.entry.lines] == ["In vain"]
    assert changed.view(seat.character).roster == table.view(seat.character).roster


@each_system
@pytest.mark.parametrize(("npc_acts", "harms"), [(False, False), (False, True), (True, False)])
def test_contact_from_afar_shows_how_an_npc_is_only_if_it_acts_or_is_changed(system, npc_acts, harms):
    _table, changed, foe = twins(system)
    runner = changed.party[0]

    def contact(scene):
        scene.declare("A call", about=[foe, runner])
        if harms:
            scene.affect(foe, Effect("rattled", "Rattled"))

    game, action = changed.state.game, Action("call", "Call", contact)
    table = Proceedings(system, game, Record("call", ""), SameFace(0))
    table.start(Declaration("call", "call", action.key, 1, (foe if npc_acts else runner).id), action)
    assert fell_unseen(table.world, table.world.characters[foe.id], table.ruleset.health.is_out) != (
        npc_acts or harms
    )


@each_system
def test_removing_the_fallen_leaves_one_who_fell_unseen(system):
    table, changed, foe = twins(system)
    for each in (table, changed):
        each.put(each.foes[1], 10, 6)
        kill(each, each.foes[1])
        each.act("remove-npcs")
    assert foe.id in changed.world.characters and len(changed.foes) == len(table.foes)


@pytest.mark.parametrize("system", SPIRITS)
@pytest.mark.parametrize("look", ["move-token", "take-map-off"])
def test_a_spirit_that_is_disrupted_unseen_leaves_the_table_when_players_look(system, look):
    table = MappedTable(system)
    table.act("add-npcs", name="Mage")
    action, values, _leaving = SPIRITS[system]
    table.act(action, **values)
    mage, spirit = table.foes

    def bind(scene):
        scene.declare("It is bound")
        scene.edit(spirit).owner = mage.id
        if system == "x07":
            scene.edit(spirit).aura = replace(spirit.aura, domain="docks")

    table.send(Prepared(Action("bind", "Bind", bind, By.TABLE)))
    table.act("show-npcs", seen=[mage.id, spirit.id])
    for each in (mage, spirit):
        table.put(each, *OFFICE)
    runner, changed = table.party[0], copy(table)
    kill(changed, spirit)
    for each in (table, changed):  # In X.07 it goes as a fight ends.
        each.state = execute(each.state, GM, Act(action="start-fight", values={"who": runner.id}), SameFace(0))
        each.act("end-fight")
    assert regions(changed.view(runner.id))["roster"] == regions(table.view(runner.id))["roster"]
    assert changed[spirit.id].effect(GONE.key)
    changed.act(look, runner.id if look == "move-token" else "", x=24, y=2)
    assert spirit.id not in changed.world.characters
    assert changed.view(runner.id).log[0][0].lines[-1].text == f"Nothing is left of {table[spirit.id].name}."


@pytest.mark.parametrize("system", ["minced", "d20"])
def test_a_spirit_out_of_sight_does_not_tell_of_its_masters_fall_by_leaving(system):
    table = MappedTable(system)
    if system == "minced":
        table.act("add-samples", samples="crow")
    mage = table.party[-1] if system == "minced" else table["garnet"]
    table.act("summon", mage.id, throw="hand")
    while table.prompts:
        table.enter(6 if table.prompts[0].who == mage.id else 0)
    spirit = max(table.world.characters.values(), key=lambda each: each.arrived)

    def turn_coat(scene):
        scene.declare("They change sides")
        for each in (mage, spirit):
            scene.edit(each).npc = True

    table.send(Prepared(Action("turn-coat", "Change sides", turn_coat, By.TABLE)))
    for each in (mage, spirit):
        table.put(each, *OFFICE)
    kill(table, mage)
    table.act("pass-time", amount=5, unit="minutes")
    table.answer_everything()
    runner = table.party[0]
    assert table[spirit.id].effect(GONE.key) and spirit.id in [x.id for x in table.view(runner.id).roster]
    table.put(runner, 24, 2)
    assert spirit.id not in table.world.characters
