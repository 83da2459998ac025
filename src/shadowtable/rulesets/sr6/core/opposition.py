"""The other side of an opposed test."""

from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.sr6.core import rolling
from shadowtable.rulesets.sr6.core.dice import Hits
from shadowtable.rulesets.sr6.core.pools import Pool, hits
from shadowtable.rulesets.sr6.core.rolling import JINX, NO_EDGE, SPOIL, Spend
from shadowtable.rulesets.sr6.state import Scene


def resisted(scene: Scene, pool: Pool, spend: Spend = NO_EDGE) -> int:
    """Their hits, after whatever Edge was spent against them."""
    held = rolling.roll(scene, pool._replace(twos_glitch=spend.key == JINX)).successes
    return rolling.spoiled(scene, pool.who, held) if spend.key == SPOIL else held


def by_the_world(
    scene: Scene, title: str, *parts: Part, secret: bool = False, in_the_open: bool = False
) -> int:
    """The hits of something that is no character, such as an object or a host."""
    dice = Explained("Dice", parts)
    if dice.value <= 0:
        return 0
    roller = Roller(
        None, title, (dice,), hits, unasked=True, secret=secret, topic="tests", in_the_open=in_the_open
    )
    return scene.roll(roller, Hits(dice.value)).successes
