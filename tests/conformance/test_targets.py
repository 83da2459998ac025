"""In every system, an attack or an attack spell opens on a standing foe who is in the fight."""

from contextlib import suppress

import pytest

from shadowtable.errors import InputError
from tests.support.fights import demo, knock_out

SYSTEMS = ["x07", "minced", "sr2", "sr6", "d20"]


def aimed_at(table, actor, action, **values):
    fields = table.form(action, actor, **values).form.values
    return fields.get("target") or fields.get("targets")


def opens_on_a_foe(table, actor, action):
    with suppress(InputError):
        target = table.world.characters.get(aimed_at(table, actor, action))
        return target and target.opposes(table[actor])
    return False


def with_opposition(system):
    table = demo(system)
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    table.answer_everything()
    table.act("end-fight")
    table.answer_everything()
    everyone = sorted(table.world.characters.values(), key=lambda each: each.arrived)
    foes = [each.id for each in everyone if each.npc and not each.hidden]
    return table, [each.id for each in everyone if each.playable], foes


@pytest.mark.parametrize("system", SYSTEMS)
def test_nobody_opens_on_a_bystander(system):
    table, runners, foes = with_opposition(system)
    table.act("start-fight", who=[runners[-1], foes[0]])
    table.answer_everything()
    assert aimed_at(table, foes[0], "attack") == runners[-1]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("action", ["attack", "cast"])
def test_the_last_target_is_let_go_once_they_are_down(system, action):
    table, runners, foes = with_opposition(system)
    actor = next(each for each in runners if opens_on_a_foe(table, each, action))
    table.act("start-fight", who=[actor, *foes[1:3]])
    table.answer_everything()
    assert aimed_at(table, actor, action) == foes[1]
    table.act(action, actor)
    table.answer_everything()
    knock_out(table, foes[1])
    table.answer_everything()
    assert aimed_at(table, actor, action) == foes[2]
