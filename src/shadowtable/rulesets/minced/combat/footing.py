"""Getting about on a map: the move action's feet, or a run's."""

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.headway import Headway
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import costs, distance, manoeuvres, tactics
from shadowtable.rulesets.minced.core.quirks import FLASHBACK
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.state import Character, Scene, World


def left(world: World, who: Character) -> float:
    mover = _mover(world, who)
    turn = world.turn(mover)
    if not can(world, mover, Faculty.BODY if mover is who else Faculty.MIND) or stats.is_out(world, who):
        return 0
    if who.effect(FLASHBACK) or (turn and not world.is_current(mover)):
        return 0
    return turn.headway.left if turn and turn.moved else _walk(world, who)


def pay(scene: Scene, who: Character, metres: float) -> None:
    mover = _mover(scene.world, who)
    if turn := scene.now.turn(mover):
        if not turn.moved:
            costs.spend(mover, move=True)(scene)
            manoeuvres.sets_off(scene)
        headway = turn.headway if turn.moved else Headway.walk(_walk(scene.world, who), on_foot=mover is who)
        scene.edit_turn(mover).headway = headway.after(metres)


def _mover(world: World, who: Character) -> Character:
    """A drone moves on the turn of the rigger who has jumped into it."""
    rigger = world.characters.get(who.rig.rigger)
    return rigger if rigger and rigger.rig.jumped_into == who.id else who


def _walk(world: World, who: Character) -> int:
    return distance.in_metres(stats.value(world, who, "movement"))


def _style(world: World, who: Character) -> Style | None:
    if who.effect(stats.PROJECTING):
        return None
    body = world.characters.get(who.rig.jumped_into, who)
    return Style(body, *tactics.liked_ranges(stats.of(world, body)))


def _hurry(world: World, who: Character) -> Move | None:
    turn = world.turn(who)
    if not (turn and costs.ready(world, who, full=not turn.headway.walking)) or who.effect(FLASHBACK):
        return None
    return (
        manoeuvres.run.by(who, False)
        if can(world, who, Faculty.BODY) and tactics.can_run(world, who, turn)
        else None
    )


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    has_token=stats.tangible,
    lurks=lambda _, who: who.effect(stats.INVISIBLE),
    style=_style,
    hurry=_hurry,
)
