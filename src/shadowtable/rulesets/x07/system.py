"""X.07, as the table sees it."""

from shadowtable.engine.system.system import System
from shadowtable.rulesets.x07.building import chapter as building
from shadowtable.rulesets.x07.combat import chapter as combat
from shadowtable.rulesets.x07.combat import moves
from shadowtable.rulesets.x07.core import chapter as core
from shadowtable.rulesets.x07.downtime import chapter as downtime
from shadowtable.rulesets.x07.health import chapter as health
from shadowtable.rulesets.x07.legwork import chapter as legwork
from shadowtable.rulesets.x07.magic import chapter as magic
from shadowtable.rulesets.x07.matrix import chapter as matrix
from shadowtable.rulesets.x07.rigging import chapter as rigging
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World

SYSTEM = System(
    world=World,
    character=Character,
    settings=Settings,
    campaign_settings=("level",),
    chapters=[
        each.CHAPTER for each in (core, combat, health, magic, matrix, rigging, legwork, downtime, building)
    ],
    rank_move=moves.rank,
    dice=core.DICE,
    combat=combat.COMBAT,
    health=health.HEALTH,
    builder=building.BUILDER,
    cast=building.CAST,
    downtime=downtime.DOWNTIME,
)
