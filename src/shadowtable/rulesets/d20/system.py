"""The d20 system, as the table sees it."""

from shadowtable.engine.system.system import System
from shadowtable.rulesets.d20.building import chapter as building
from shadowtable.rulesets.d20.combat import chapter as combat
from shadowtable.rulesets.d20.core import chapter as core
from shadowtable.rulesets.d20.downtime import chapter as downtime
from shadowtable.rulesets.d20.health import chapter as health
from shadowtable.rulesets.d20.magic import chapter as magic
from shadowtable.rulesets.d20.matrix import chapter as matrix
from shadowtable.rulesets.d20.rigging import chapter as rigging
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World

SYSTEM = System(
    world=World,
    character=Character,
    settings=Settings,
    # Weapons and spells head the sheet, and a simulated fighter sees to their wounds before they cast.
    chapters=[
        combat.CHAPTER,
        magic.CHAPTER,
        core.CHAPTER,
        health.CHAPTER,
        matrix.CHAPTER,
        rigging.CHAPTER,
        downtime.CHAPTER,
        building.CHAPTER,
    ],
    dice=core.DICE,
    combat=combat.COMBAT,
    health=health.HEALTH,
    builder=building.BUILDER,
    cast=building.CAST,
    downtime=downtime.DOWNTIME,
)
