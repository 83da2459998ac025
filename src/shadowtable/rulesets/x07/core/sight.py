"""Seeing in the dark."""

from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.state import Character, World


def through_darkness(world: World, pool: Pool, eyes: Character, darkness: int) -> Pool:
    """Takes back some of the steps that darkness or weather adds. A second kind of vision helps no further."""
    if darkness <= 0 or not stats.value(world, eyes, "night_vision"):
        return pool
    return pool.harder("Night vision", -min(darkness, world.settings.night_vision_steps))
