"""Every action of every system is played at random, under the checks of `tests/support/random_play/checks.py`.

If an action is missed, give it a recipe in `recipes.toml` there. `benchmarks/random_play.py` plays for longer.
"""

import re
from pathlib import Path

import pytest

import shadowtable
from shadowtable.campaign.actions import actions_of
from shadowtable.engine.actions.action import By
from shadowtable.rulesets import SYSTEMS
from tests.support.random_play.player import RandomPlay
from tests.support.random_play.seeking import Seeker

SOURCE = "".join(each.read_text() for each in Path(shadowtable.__file__).parent.rglob("*.py"))
PREPARED = set(re.findall(r'\bAction\(\s*"([\w-]+)"', SOURCE))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_action_is_carried_out(system):
    play = RandomPlay(system, seed=0, care=0.05)
    with play.telling_where():
        Seeker(play).seek()
        play.care = 0.2
        for line in play.starts.values():
            play.draw(play.wander(line, steps=4))
    actions = actions_of(system)
    missed = {*actions, *PREPARED} - {*play.done}
    assert not missed, f"Never carried out: {sorted(missed)}"
    for_players = {key for key, each in actions.items() if each.by is By.PLAYER}
    assert len(play.by_players & for_players) > len(for_players) / 2
    assert play.counts["refusals"] > 200
