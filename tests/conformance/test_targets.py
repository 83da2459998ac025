"""In every system, an attack opens on a standing foe who is in the fight, and other forms on the likeliest."""

import re
from contextlib import suppress

import pytest

from shadowtable.campaign.actions.loot import searchable
from shadowtable.engine.actions.forms import HELPED
from shadowtable.engine.model.frozen import replace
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


def caster_of(table):
    party = (each for each in table.world.characters.values() if each.playable)
    return next(each.id for each in party if is_offered(table, "cast", each.id))


def is_offered(table, action, actor):
    with suppress(InputError):
        return table.form(action, actor)


@pytest.mark.parametrize(
    ("system", "harmful"),
    [("x07", "hostile"), ("minced", "hostile"), ("sr2", "hostile"), ("sr6", "harms"), ("d20", "harm")],
)
def test_a_harmful_spell_never_opens_on_a_friend(system, harmful):
    table = demo(system)
    caster = caster_of(table)
    known = table.form("cast", caster).form.fields[0].options
    spells = [key for key in known if getattr(table.world.settings.spells[key], harmful)]
    assert spells
    for spell in spells:
        assert aimed_at(table, caster, "cast", spell=spell) not in table.world.characters


@pytest.mark.parametrize("system", ["minced", "sr2", "sr6"])
def test_a_change_of_spell_does_not_turn_on_whoever_was_to_be_helped(system):
    table, runners, foes = with_opposition(system)
    caster = caster_of(table)
    known = table.form("cast", caster).form.fields[0].options
    forms = {key: table.form("cast", caster, spell=key).form for key in known}
    kind = next(each for each in forms.values() if HELPED in each.pins)
    harm = next(key for key, each in forms.items() if each.values.get("target") in foes)
    assert aimed_at(table, caster, "cast", **kind.pins, spell=harm) in foes
    friend = next(each for each in runners if each != caster)
    assert aimed_at(table, caster, "cast", spell=harm, target=friend) == friend


@pytest.mark.parametrize("system", ["x07", "minced", "sr2", "d20"])
def test_only_those_with_pockets_are_searched(system):
    table = demo(system)
    stock = table.world.settings.opponents
    things = [key for key in stock if re.search("spirit|elemental|sprite|drone|^ic-|-ic$", key)]
    for key in (things[0], things[-1]):
        table.act("add-npcs", stock=key)
    assert not searchable(table.world)
    table.act("add-npcs")
    assert len(searchable(table.world)) >= 1


def test_sr6s_ic_and_spirits_are_not_searched():
    table = demo("sr6")
    table.act("add-npcs")
    npc = searchable(table.world)[0]
    assert not any(
        replace(npc, build=replace(npc.build, **thing)).has_pockets
        for thing in ({"force": 3}, {"machine": True})
    )


@pytest.mark.parametrize(
    ("system", "adding", "action", "field"),
    [
        ("x07", {"action": "add-node", "kind": "host", "known": "on"}, "enter-node", "device"),
        ("sr2", {"action": "add-system"}, "enter-node", "node"),
        ("sr6", {"action": "add-node", "known": "on"}, "enter-host", "host"),
    ],
)
def test_a_decker_opens_on_the_newest_system(system, adding, action, field):
    table, values = demo(system), dict(adding)
    setting_up = values.pop("action")
    for name in ("Older", "Newer"):
        table.act(setting_up, name=name, **values)
    if system == "sr2":
        table.act("jack-in", "Scarecrow")
    decker = next(key for key in table.world.characters if is_offered(table, action, key))
    assert "newer" in table.form(action, decker).form.values[field]
