"""Running and jumping."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, no_inputs
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.rules.odds import chance, exact
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.rigging.rules import SPRINT
from shadowtable.rulesets.x07.state import Character, Scene, World

GROUP = "Movement"
RUNNING = "running and jumping"

action = Actions()


class Feat(NamedTuple):
    name: str
    verb: str
    test: str
    reach: Callable[[int, int], Fraction]  # In metres, from Quickness and hits.
    needs: str  # Quickness fills the braces.


FEATS = {
    "run": Feat(
        "Run",
        "runs",
        "athletics.running",
        lambda qui, hits: Fraction(qui * SPRINT + hits),
        "You arrive as the round ends. Up to {} m take no action.",
    ),
    "long-jump": Feat(
        "Long jump",
        "leaps",
        "athletics.jumping",
        lambda qui, hits: Fraction(qui + hits),
        "It takes a run-up of {} m.",
    ),
    "high-jump": Feat(
        "High jump",
        "jumps",
        "athletics.jumping",
        lambda qui, hits: Fraction(qui + hits, 3),
        "Hits count only after a run-up of {} m. Add your height for how far up you reach.",
    ),
}


def metres(length: Fraction) -> str:
    """Rounded down to a tenth."""
    whole, tenths = divmod(int(length * 10), 10)
    return f"{whole}.{tenths} m" if tenths else f"{whole} m"


def on_foot(_world: World, character: Character) -> bool:
    return character.kind not in (Kind.VEHICLE, Kind.IC, Kind.STRUCTURE)


def unrolled(world: World, character: Character) -> int:
    """What Athletics adds without a roll."""
    if not world.settings.athletics_by_rating:
        return 0
    return (
        character.build.skills.get("athletics", 0) if character.kind is Kind.RUNNER else character.build.level
    )


@action("run-or-jump", "Run or jump", group=GROUP, offered=on_foot, topic="movement")
def run_or_jump(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    feat = FEATS[ask.one("feat", "What", {key: each.name for key, each in FEATS.items()})]
    needed = ask.number("needed", "Metres to cover, if it matters", 0, 1000)
    qui = stats.value(world, actor, "qui")
    reached = feat.reach(qui, unrolled(world, actor))
    ask.note(f"{metres(reached)} without a roll. {feat.needs.format(qui)}")
    pool = None if world.settings.athletics_by_rating else _ask_pool(scene, feat, qui, needed)
    scene.ask.verb = feat.name
    scene.declare(f"{actor.name} {feat.verb}", costs.primary(RUNNING))
    if pool:
        reached = feat.reach(qui, rolling.roll(scene, pool))
    if feat is FEATS["run"]:
        _gain_ground(scene, float(reached))
    elif feat is FEATS["long-jump"] and scene.now.map and (turn := scene.now.turn(actor)):
        scene.edit_turn(actor).metres = turn.metres + float(reached)
    scene.say(
        f"{actor.name} {feat.verb} {metres(reached)}.",
        audience=numbers_audience(actor),
        verdict="" if needed else f"Covers {metres(reached)}",
    )
    if needed:
        scene.say(
            f"{actor.name} {'makes it' if reached >= needed else 'falls short'}.",
            verdict="Makes it" if reached >= needed else "Falls short",
            tone=Tone.GOOD if reached >= needed else Tone.PLAIN,
        )


@action.ordered(
    "run",
    "Run",
    ask=no_inputs,
    group=GROUP,
    offered=lambda world, actor: world.map and world.fighting(actor) and on_foot(world, actor),
    topic="movement",
)
def run(scene: Scene, _order: None) -> None:
    """On a map, without a roll."""
    world, actor = scene.world, scene.actor
    reached = FEATS["run"].reach(stats.value(world, actor, "qui"), unrolled(world, actor))
    scene.ask.note(f"It takes the action, and makes this round's move {metres(reached)}.")
    scene.declare(f"{actor.name} runs", costs.primary(RUNNING))
    _gain_ground(scene, float(reached))


def _gain_ground(scene: Scene, run: float) -> None:
    """On a map. The first metres of a run are those of the secondary action."""
    if scene.now.map and (turn := scene.now.turn(scene.actor)):
        scene.edit_turn(scene.actor).metres = turn.metres + run - stats.value(scene.world, scene.actor, "qui")


def _ask_pool(scene: Scene, feat: Feat, qui: int, needed: int) -> Pool:
    world = scene.world
    pool = rolling.circumstances(scene)(pools.skill(world, scene.actor, feat.test, topic="movement"))

    def far_enough() -> dict[str, Fraction]:
        odds = exact(world.settings, checks.hits, "test", pool.check)
        return {"Makes it": chance(odds, lambda hits: feat.reach(qui, hits) >= needed)}

    rolling.show(scene, pool, far_enough if needed else None)
    return pool
