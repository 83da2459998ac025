"""SR6, as the table sees it."""

from shadowtable.engine.system.system import System
from shadowtable.rulesets.sr6.building import chapter as building
from shadowtable.rulesets.sr6.combat import chapter as combat
from shadowtable.rulesets.sr6.core import chapter as core
from shadowtable.rulesets.sr6.downtime import chapter as downtime
from shadowtable.rulesets.sr6.health import chapter as health
from shadowtable.rulesets.sr6.magic import chapter as magic
from shadowtable.rulesets.sr6.matrix import chapter as matrix
from shadowtable.rulesets.sr6.rigging import chapter as rigging
from shadowtable.rulesets.sr6.rigging.sheet import rank
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World

SYSTEM = System(
    world=World,
    character=Character,
    settings=Settings,
    # Weapons, spells and the persona head the sheet. Putting out a fire comes first in a simulated turn.
    chapters=[
        combat.CHAPTER,
        magic.CHAPTER,
        health.CHAPTER,
        matrix.CHAPTER,
        core.CHAPTER,
        rigging.CHAPTER,
        downtime.CHAPTER,
        building.CHAPTER,
    ],
    rank_move=rank,
    dice=core.DICE,
    combat=combat.COMBAT,
    health=health.HEALTH,
    builder=building.BUILDER,
    cast=building.CAST,
    downtime=downtime.DOWNTIME,
)
