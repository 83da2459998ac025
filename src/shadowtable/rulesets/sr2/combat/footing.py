"""Getting about on a map: a walk in each phase, unless they have chosen to run."""

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.areas import Haze
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.headway import Headway
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import manoeuvres, tactics
from shadowtable.rulesets.sr2.core import crew, planes, stealth
from shadowtable.rulesets.sr2.health import fatigue
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, Scene, World


def left(world: World, who: Character) -> float:
    mover = _mover(world, who)
    afloat = mover is not who or not who.tangible  # A vehicle that is driven, or an astral spirit.
    if stats.is_out(who) or not (afloat or able(world, who)) or who.effect(PRONE):
        return 0
    if world.fighting(mover) and not world.is_current(mover):
        return 0
    phase = world.phase(mover)
    return phase.headway.left if phase.pace else fatigue.metres(world, who, running=False)


def pay(scene: Scene, who: Character, metres: float) -> None:
    world = scene.world
    mover = _mover(world, who)
    phase = world.phase(mover)
    pace, headway = phase.pace, phase.headway
    if not pace:
        pace = next((each.key for each in manoeuvres.paces(world.settings) if not each.running), "")
        headway = Headway.walk(fatigue.metres(world, who, running=False), on_foot=mover is who)
    scene.edit_turn(mover).phase = replace(phase, pace=pace, headway=headway.after(metres))


def _mover(world: World, who: Character) -> Character:
    """A vehicle moves in its driver's phase."""
    return (crew.driver(world, who) if who.build.vehicle else None) or who


def _smoke(world: World) -> list[Haze]:
    return [Haze("Smoke")] if world.hanging_smoke else []


def _style(world: World, who: Character) -> Style | None:
    if planes.is_astral(who):
        return None
    body = crew.driven_by(world, who) or who
    return Style(body, *tactics.liked_ranges(stats.of(world, body)))


def _hurry(world: World, who: Character) -> Move | None:
    turn = world.turn(who)
    if not turn or turn.ran or who.ride or who.effect(PRONE):
        return None
    free = not turn.phase.pace or manoeuvres.can_break_into_a_run(turn.phase)
    return tactics.set_off(world, who, runs=True) if free and tactics.can_run(world, who) else None


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    has_token=lambda who: not who.build.ice,
    rides_in=lambda who: who.ride.vehicle if who.ride and not who.ride.remote else "",
    lurks=stealth.lurks,
    astral=lambda who: not who.tangible,
    sees_astral=lambda _, who: planes.is_active(who),
    hazes=_smoke,
    style=_style,
    hurry=_hurry,
    hurrying=Button("Run", "move", values={"pace": "running"}),
)
