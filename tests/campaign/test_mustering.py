"""Who is ticked when a fight starts."""

import pytest

from shadowtable.rulesets import SYSTEMS
from tests.support.fights import demo


@pytest.mark.parametrize("system", SYSTEMS)
def test_someone_who_arrives_while_the_form_is_open_fights_too(system):
    table = demo(system)
    first, *_unticked = table.world.characters
    drawn = table.form("start-fight", who=first).form
    table.act("add-npcs", name="Latecomer")
    both = {first, table.id("Latecomer")}

    redrawn = table.form("start-fight", **drawn.pins).form
    assert set(redrawn.values["who"].split(",")) == both
    assert table.form("start-fight", **redrawn.values | {"who": first}).form.values["who"] == first

    table.act("start-fight", **drawn.values)
    table.answer_everything()
    assert set(table.world.fight.turns) == both


@pytest.mark.parametrize(
    ("system", "action", "actor"),
    [("sr6", "add-spirit", ""), ("sr6", "launch", "kestrel"), ("minced", "deploy-ic", "")],
)
def test_a_fresh_form_ticks_spirits_drones_and_ic(system, action, actor):
    table = demo(system)
    before = set(table.world.characters)
    table.act(action, actor)
    (arrival,) = table.world.characters.keys() - before
    assert arrival in table.form("start-fight").form.values["who"]
