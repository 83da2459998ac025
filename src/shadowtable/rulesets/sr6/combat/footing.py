"""Getting about on a map: one Move in a round, or what a Sprint has won."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.parts import Footing
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.rigging import crew
from shadowtable.rulesets.sr6.state import Character, Scene, World


def left(world: World, who: Character) -> float:
    mover = crew.operator(world, who)
    on_foot = who.tangible and not who.machine
    if stats.is_out(world, who) or (on_foot and not able(world, who, Faculty.MOVEMENT)):
        return 0
    turn = world.turn(mover)
    if turn and turn.moved:  # Avoid Incoming is taken out of turn.
        return turn.metres if world.is_current(mover) or not turn.done else 0
    return _move(world, who) if costs.affords(world, mover, *costs.using(who, "leg", 0, 1)) else 0


def pay(scene: Scene, who: Character, metres: float) -> None:
    mover, allowed = crew.operator(scene.world, who), left(scene.world, who)
    if (turn := scene.now.turn(mover)) and not turn.moved:
        costs.spend(scene, mover, *costs.using(who, "leg", 0, 1))
        afflictions.end(scene, who, "cover")
    moved = scene.edit_turn(mover)
    moved.moved, moved.metres = True, allowed - metres


def _move(world: World, who: Character) -> int:
    return max(statuses.distance(who.effects, world.settings.move), who.machine.speed if who.machine else 0)


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    has_token=lambda who: not who.build.force or who.build.talent.casts,
    rides_in=lambda who: who.aboard,
    lurks=lambda _, who: (
        not who.tangible or any(statuses.of_kind(who.effects, "invisible", "invisible-improved"))
    ),
)
