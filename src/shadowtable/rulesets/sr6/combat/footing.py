"""Getting about on a map: one Move in a round, or what a Sprint has won."""

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.headway import Headway
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import blasts, costs, manoeuvres, tactics
from shadowtable.rulesets.sr6.combat.rules import REACH
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.magic import areas, talent
from shadowtable.rulesets.sr6.magic.rules import ASTRAL_PACE
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Range


def left(world: World, who: Character) -> float:
    mover = crew.operator(world, who)
    on_foot = who.tangible and not who.machine
    if stats.is_out(world, who) or (on_foot and not able(world, who, Faculty.MOVEMENT)):
        return 0
    turn = world.turn(mover)
    if turn and turn.moved:  # Avoid Incoming is taken out of turn.
        return turn.headway.left if world.is_current(mover) or not turn.done else 0
    return _move(world, who) if costs.affords(world, mover, *costs.using(who, "leg", 0, 1)) else 0


def pay(scene: Scene, who: Character, metres: float) -> None:
    mover = crew.operator(scene.world, who)
    if not (turn := scene.now.turn(mover)):
        return
    headway = turn.headway if turn.moved else Headway.walk(_move(scene.world, who), on_foot=mover is who)
    if not turn.moved:
        costs.spend(scene, mover, *costs.using(who, "leg", 0, 1))
        afflictions.end(scene, who, "cover")
    moved = scene.edit_turn(mover)
    moved.moved, moved.headway = True, headway.after(metres)


def _move(world: World, who: Character) -> int:
    if not who.tangible:
        return ASTRAL_PACE
    return max(statuses.distance(who.effects, world.settings.move), who.machine.speed if who.machine else 0)


def _style(world: World, who: Character) -> Style | None:
    """Close in only if the weapon that promises most at Close range does not reach Near."""
    if talent.is_astral(who):
        return None
    body = crew.armed_mount(world, who) or who
    own, near = stats.of(world, body), REACH[Range.NEAR]
    if any(each.harms and not each.touch for each in own.built.spells):
        return Style(body, near, near)
    close, far = tactics.best_weapon(own, Range.CLOSE), tactics.best_weapon(own, Range.NEAR)
    return Style(body, near if far.weapon and far.worth >= close.worth else 0, near if far.weapon else 0)


def _hurry(world: World, who: Character) -> Move | None:
    turn, fit = world.turn(who), able(world, who, Faculty.MOVEMENT | Faculty.EXERTION)
    sprints = (
        turn
        and (not turn.moved or turn.headway.walking)
        and fit
        and costs.payment(world, who, *costs.using(who, "leg", 1, 0))
    )
    return manoeuvres.move.by(who, manoeuvres.Stride(manoeuvres.Gait.SPRINT)) if sprints else None


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    has_token=lambda who: not who.build.force or who.build.talent.casts,
    style=_style,
    hurry=_hurry,
    hurrying=Button("Sprint", "move", values={"gait": manoeuvres.Gait.SPRINT.value}),
    rides_in=lambda who: who.aboard,
    lurks=lambda _, who: any(statuses.of_kind(who.effects, "invisible", "invisible-improved")),
    astral=lambda who: not who.tangible,
    sees_astral=lambda _, who: talent.sees_astrally(who),
    hazes=lambda world: [*blasts.hazes(world), *areas.hazes(world)],
)
