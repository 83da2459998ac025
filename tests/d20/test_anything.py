"""Any action with any values, in any order, gives a result or a plain refusal."""

from contextlib import suppress
from random import Random

import pytest

from shadowtable.campaign.state import State
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.web.rendering import regions
from tests.support.d20 import D20Table

STEPS = 120
OFTEN = ("next-turn", "next-turn", "attack", "attack", "damage")
SHARED = {
    "add-effect",
    "lift-effect",
    "add-npcs",
    "mark",
    "end-fight",
    "start-fight",
    "pass-time",
    "hide",
    "remove",
}


def any_value(rng, field):
    if field.kind == "one":
        return rng.choice(list(field.options))
    if field.kind == "many":
        return [key for key in field.options if rng.random() < 0.4]
    if field.kind == "number":
        return rng.choice(field.span[:30])
    return rng.random() < 0.5 if field.kind == "switch" else rng.choice(["Name", "25", "3d12"])


def act_at_random(table, rng):
    who = rng.choice(list(table.world.characters.values()))
    who = (
        table.world.characters.get(table.world.fight.current, who)
        if table.world.fight and rng.random() < 0.5
        else who
    )
    own, view = table.state.ruleset.actions.keys() | SHARED, table.view()
    offered = [(each.key, key) for key in (who.id, "") for each in view.actions(key) if each.key in own]
    action, actor = rng.choice([*offered, *((key, who.id) for key in OFTEN * 2)])
    by, values = who.name if actor and who.playable and rng.random() < 0.3 else None, {}
    for _ in range(2):
        fields = table.form(action, actor, by=by, **values).form.fields
        values |= {
            each.name: any_value(rng, each) for each in fields if each.kind != "fixed" and rng.random() < 0.4
        }
    values = table.form(action, actor, by=by, **values).form.values
    table.act(action, actor, by=by, throw=rng.choice(["roll", "keep", "hand"]), **values)


def answer_at_random(table, rng):
    prompt = table.prompts[0]
    if prompt.need == "choice":
        table.choose(rng.choice(list(prompt.options)))
    elif prompt.need == "keep" and prompt.options and rng.random() < 0.5:
        table.reply("boost", option="karma")
    else:
        table.reply("keep")


@pytest.mark.parametrize("seed", range(3))
def test_a_table_survives_anything(seed):
    table, rng = D20Table(), Random(seed)
    table.dice.then_random = True
    table.act("start-fight", encounter="docks")
    for _ in range(STEPS):
        with suppress(InputError):
            answer_at_random(table, rng) if table.prompts and rng.random() < 0.8 else act_at_random(table, rng)
        for who in table.world.characters.values():
            assert 0 <= stats.hp(table.world, who) <= stats.max_hp(table.world, who)
            assert not (who.dead and who.dying)
            assert not who.cover or who.cover in table.world.covers
    reloaded = State.of("d20", table.state.document, table.state.history)
    assert regions(D20Table(reloaded).view()) == regions(table.view())
