"""Whatever is chosen on a form, the table gives a result or a plain refusal."""

from contextlib import suppress
from random import Random

import pytest

from shadowtable.campaign.commands import Act
from shadowtable.campaign.state import State
from shadowtable.errors import InputError
from shadowtable.rulesets.sr2.settings import BASE_GAME, Settings
from shadowtable.web.rendering import regions
from tests.support.sr2 import sr2_table
from tests.support.table import Table

SHARED = ("next-turn", "next-turn", "start-fight", "end-fight", "pass-time", "buy", "sell", "add-effect")


def fill_in(table, rng, action, actor):
    values = {}
    for _ in range(4):
        fields = table.form(action, actor, **values).form.fields
        for field in rng.sample(fields, len(fields) // 2):
            if field.options:
                values[field.name] = rng.choice(list(field.options))
            elif field.kind == "number":
                values[field.name] = str(rng.choice([each for each in range(9) if each in field.span]))
            elif field.kind == "switch":
                values[field.name] = rng.choice(["on", ""])
    return table.form(action, actor, **values).form.values


@pytest.mark.parametrize(("seed", "settings"), [(1, {}), (2, BASE_GAME)])
def test_random_play(seed, settings):
    rng, done = Random(seed), 0
    table = Table(state=sr2_table("corporate-trooper", "troll-enforcer", **settings).state, then_random=True)
    actions = [*(key for key in table.state.ruleset.actions if key != "all-house-rules"), *SHARED]
    for _ in range(200):
        action, actor = rng.choice(actions), rng.choice(list(table.world.characters))
        with suppress(InputError):
            table.send(Act(action=action, actor=actor, values=fill_in(table, rng, action, actor)))
            done += 1
        table.state = State.of("sr2", table.state.document, table.state.history)
        table.answer_everything()
    assert done > 50
    assert "Fenris" in regions(table.view())["roster"]


@pytest.mark.parametrize("name", Settings.tables())
def test_a_row_saved_as_it_is_changes_nothing(name):
    table = sr2_table()
    table.act("edit-row", table=name, key=list(getattr(table.world.settings, name))[-1])
    assert table.world.house_rules == {}
