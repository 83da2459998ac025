"""What every use of Computer in the matrix has in common: the link, jammers, the pool and the action."""

from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.cover import UNSEEN
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.legwork.signature import JAMMING
from shadowtable.rulesets.x07.matrix import icons
from shadowtable.rulesets.x07.state import Character, Scene, World

GROUP = "Matrix"
DECKING = "decking"
MATRIX_ACTIONS = "matrix_actions"
METRES_PER_LEVEL = 5

takes_an_action = costs.primary(DECKING, extra=MATRIX_ACTIONS)


def ready(world: World, who: Character) -> bool:
    """Whether they could act in the matrix now. A cyberdeck's actions outlast the primary one."""
    turn = world.turn(who)
    if turn is None:
        return True
    spare = turn.extras.get(MATRIX_ACTIONS, 0) < stats.value(world, who, MATRIX_ACTIONS)
    return (spare and world.is_current(who)) or (costs.ready(world, who) and turn.kind in ("", DECKING))


def computer(scene: Scene, topic: str, why: str = "", harder: int = 0, *, covert: bool = True) -> Pool:
    """The actor's pool, with all that the rest of the form says. Only what is `covert` costs cover."""
    pool = computer_pool(scene, topic, ask_jamming(scene), why, harder)
    return rolling.circumstances(scene, UNSEEN if covert else ())(pool)


def computer_pool(scene: Scene, topic: str, jamming: int, why: str = "", harder: int = 0) -> Pool:
    pool = pools.skill(scene.world, scene.actor, "computer", topic=topic)
    return pool.harder(why, harder).harder("Jammer", jamming)


def needs_a_link(scene: Scene) -> None:
    if reason := icons.why_offline(scene.actor):
        scene.disallow(reason)


def audience(intruder: Character) -> Audience:
    """The players learn of an NPC's decking only when it is detected."""
    return GM_ONLY if intruder.npc else EVERYONE


def show_up(scene: Scene, to: Character) -> None:
    """A hidden actor gives themselves away, unless it is to someone who is hidden too."""
    if not to.hidden:
        scene.edit(scene.actor).hidden = False


def ask_jamming(scene: Scene) -> int:
    running = [(each, effect.level) for each in scene.everyone() if (effect := each.effect(JAMMING))]
    levels = [
        level
        for each, level in running
        if scene.seat.sees(each)
        and scene.ask.switch(
            f"jammed_{each.id}",
            f"Within {level * METRES_PER_LEVEL} m of {each.name}'s jammer",
            each.id == scene.actor_id,
        )
    ]
    return max(levels, default=0)
