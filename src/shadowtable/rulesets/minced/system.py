"""Minced, as the table sees it."""

from shadowtable.engine.system.system import System
from shadowtable.rulesets.minced.building import chapter as building
from shadowtable.rulesets.minced.combat import chapter as combat
from shadowtable.rulesets.minced.core import chapter as core
from shadowtable.rulesets.minced.downtime import chapter as downtime
from shadowtable.rulesets.minced.health import chapter as health
from shadowtable.rulesets.minced.legwork import chapter as legwork
from shadowtable.rulesets.minced.magic import chapter as magic
from shadowtable.rulesets.minced.matrix import chapter as matrix
from shadowtable.rulesets.minced.rigging import chapter as rigging
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World

SYSTEM = System(
    world=World,
    character=Character,
    settings=Settings,
    campaign_settings=("method",),
    # Combat leads, so that weapons head a sheet and fighting heads the menu.
    # The Matrix follows rigging, so that its tactic comes first: a foe who is online matters more than a drone.
    chapters=[
        combat.CHAPTER,
        core.CHAPTER,
        health.CHAPTER,
        magic.CHAPTER,
        rigging.CHAPTER,
        matrix.CHAPTER,
        legwork.CHAPTER,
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
