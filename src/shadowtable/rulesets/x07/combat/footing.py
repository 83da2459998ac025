"""Getting about on a map: Quickness metres for the secondary action, and more after a run."""

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs, footwork, tactics
from shadowtable.rulesets.x07.combat.blows import KNOCKED_DOWN
from shadowtable.rulesets.x07.core import cover, crew, planes
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.state import Character, Scene, World


def left(world: World, who: Character) -> float:
    mind = crew.mind(world, who)
    if not _free_to_move(world, who):
        return 0
    turn = world.turn(mind)
    if turn and not (world.is_current(mind) or turn.held):
        return 0
    return (turn.metres if turn else 0) + (_walk(world, who) if costs.has_secondary(world, mind) else 0)


def pay(scene: Scene, who: Character, metres: float) -> None:
    mind = crew.mind(scene.world, who)
    if turn := scene.now.turn(mind):
        if metres > turn.metres:
            costs.secondary(scene, mind)
            metres -= _walk(scene.world, who)
        scene.edit_turn(mind).metres = max(0, turn.metres - metres)


def _free_to_move(world: World, who: Character) -> bool:
    """A spirit needs no body for it."""
    pinned = who.effects and (who.effect(HELD) or who.effect(KNOCKED_DOWN))
    return not pinned and hindrances.can(world, who, Faculty.MIND if who.kind is Kind.SPIRIT else Faculty.BODY)


def _walk(world: World, who: Character) -> int:
    """A vehicle is at a sprint at once."""
    return stats.value(world, who, "qui") * (who.rig.speed if who.kind is Kind.VEHICLE else 1)


def _lurks(world: World, who: Character) -> object:
    return cover.rolled(who, cover.Realm.PHYSICAL) or stats.value(world, who, "invisibility")


def _style(world: World, who: Character) -> Style | None:
    return None if planes.is_astral(who) else tactics.style(world, who)


def _hurry(world: World, who: Character) -> Move | None:
    able = (
        who.on_foot
        and footwork.on_foot(world, who)
        and hindrances.can(world, who, Faculty.BODY)
        and _free_to_move(world, who)
    )
    return footwork.run.by(who, None) if able and costs.ready_for(world, who, footwork.RUNNING) else None


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    has_token=lambda who: who.kind is not Kind.IC,
    rides_in=lambda who: who.inside,
    lurks=_lurks,
    astral=lambda who: planes.is_astral(who) and not who.kind.living,
    sees_astral=lambda _, who: planes.sees_astrally(who),
    style=_style,
    hurry=_hurry,
)
