from shadowtable.engine.system.parts import Dice, Downtime
from shadowtable.engine.system.system import System
from tests.brawl.building import chapter as building
from tests.brawl.combat import chapter as combat
from tests.brawl.health import chapter as health
from tests.brawl.settings import Settings
from tests.brawl.state import Character, World

SYSTEM = System(
    world=World,
    character=Character,
    settings=Settings,
    chapters=[combat.CHAPTER, health.CHAPTER, building.CHAPTER],
    dice=Dice(boosts=lambda *_: ()),
    combat=combat.COMBAT,
    health=health.HEALTH,
    builder=building.BUILDER,
    cast=building.CAST,
    downtime=Downtime(activities={"rest": "Resting"}, usual_pay=lambda _: {"nuyen": 50}),
)
