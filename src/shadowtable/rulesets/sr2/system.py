"""SR2, as the table sees it."""

from shadowtable.engine.system.system import System
from shadowtable.rulesets.sr2.building import chapter as building
from shadowtable.rulesets.sr2.combat import chapter as combat
from shadowtable.rulesets.sr2.combat import moves
from shadowtable.rulesets.sr2.core import chapter as core
from shadowtable.rulesets.sr2.downtime import chapter as downtime
from shadowtable.rulesets.sr2.health import chapter as health
from shadowtable.rulesets.sr2.magic import chapter as magic
from shadowtable.rulesets.sr2.matrix import chapter as matrix
from shadowtable.rulesets.sr2.rigging import chapter as rigging
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World

SYSTEM = System(
    world=World,
    character=Character,
    settings=Settings,
    campaign_settings=("overdamage",),
    # Weapons open the sheet and the moves, and the lifestyle closes it.
    chapters=[
        combat.CHAPTER,
        core.CHAPTER,
        health.CHAPTER,
        magic.CHAPTER,
        matrix.CHAPTER,
        rigging.CHAPTER,
        building.CHAPTER,
        downtime.CHAPTER,
    ],
    rank_move=moves.rank,
    dice=core.DICE,
    combat=combat.COMBAT,
    health=health.HEALTH,
    builder=building.BUILDER,
    cast=building.CAST,
    downtime=downtime.DOWNTIME,
)
