"""X.07, as the table sees it."""

from shadowtable.engine.system.system import System
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.building import chapter as building
from shadowtable.rulesets.x07.combat import chapter as combat
from shadowtable.rulesets.x07.core import chapter as core
from shadowtable.rulesets.x07.downtime import chapter as downtime
from shadowtable.rulesets.x07.health import chapter as health
from shadowtable.rulesets.x07.legwork import chapter as legwork
from shadowtable.rulesets.x07.magic import chapter as magic
from shadowtable.rulesets.x07.matrix import chapter as matrix
from shadowtable.rulesets.x07.rigging import chapter as rigging
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World

PLAIN_FIGHTING = ("attack", "grenade", "ram")


class X07(System[World, Character]):
    def moves(self, world: World, actor: Character) -> list[Button]:
        """A replica comes first, then a specialist's cards, then weapons, and the small buttons last."""

        def rank(move: Button) -> tuple[bool, bool, bool, bool]:
            replica = move.at_once and move.action == "attack"
            return not replica, not move.pool, move.action in PLAIN_FIGHTING, move.action == "ram"

        return sorted(super().moves(world, actor), key=rank)


SYSTEM = X07(
    world=World,
    character=Character,
    settings=Settings,
    campaign_settings=("level",),
    chapters=[
        each.CHAPTER for each in (core, combat, health, magic, matrix, rigging, legwork, downtime, building)
    ],
    dice=core.DICE,
    combat=combat.COMBAT,
    health=health.HEALTH,
    builder=building.BUILDER,
    cast=building.CAST,
    downtime=downtime.DOWNTIME,
)
