"""The other things to do with a turn."""

from collections.abc import Callable

from shadowtable.engine.actions.action import Actions, no_inputs
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.headway import STANDING, Headway
from shadowtable.engine.model.positions import within_touch
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, blows, costs, distance
from shadowtable.rulesets.minced.combat.arms import DISARMED
from shadowtable.rulesets.minced.combat.attacks import AIMING
from shadowtable.rulesets.minced.combat.blows import COVER
from shadowtable.rulesets.minced.core.quirks import FLASHBACK
from shadowtable.rulesets.minced.health import elements, fatigue, injury
from shadowtable.rulesets.minced.health.elements import afflicted
from shadowtable.rulesets.minced.health.hindrances import can_beat_out_flames
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Weapon

EXPERTISE = "expertise"
RUNNING_PACE = 3


action = Actions()


def in_the_fight(world: World, actor: Character) -> bool:
    return world.fighting(actor)


def sets_off(scene: Scene) -> None:
    if scene.actor.effect(FLASHBACK):
        scene.disallow(f"{scene.actor.name} is lost in a flashback, and cannot move.")
    scene.lift(scene.actor, COVER, AIMING)


def _anywhere(_scene: Scene) -> bool:
    """Only a tactic's move is known to be towards the foe."""
    return False


def _cover_ground(scene: Scene, feet: int, closing: bool, gait: Callable[[float], Headway]) -> None:
    if scene.now.map:
        scene.edit_turn(scene.actor).headway = gait(distance.in_metres(feet))
    elif closing:
        scene.edit_turn(scene.actor).closed += distance.in_metres(feet)


@action.ordered("move", "Move", ask=_anywhere, group="Fight", offered=in_the_fight, topic="actions")
def move(scene: Scene, closing: bool) -> None:
    feet = stats.value(scene.world, scene.actor, "movement")
    scene.declare(f"{scene.actor.name} moves up to {feet} feet", costs.move, sets_off)
    _cover_ground(scene, feet, closing, Headway.walk)


@action("free-action", "Free action", group="Fight", needs=Faculty.MIND, offered=in_the_fight, topic="actions")
def free_action(scene: Scene) -> None:
    deeds = {
        "speaks": "Say a few words",
        "drops something": "Drop something",
        "reads a short text": "Read a short text",
    }
    scene.declare(f"{scene.actor.name} {scene.ask.one('deed', 'To', deeds)}", costs.free)


@action.ordered("run", "Run", ask=_anywhere, group="Fight", offered=in_the_fight, topic="actions")
def run(scene: Scene, closing: bool) -> None:
    world, actor = scene.world, scene.actor
    turn = world.turn(actor)
    if actor.build.quality("paraplegic"):
        scene.disallow(f"{actor.name} is paraplegic, and cannot run.")
    if slowed := scene.hindrance(actor, Faculty.DEFENCE):  # Whatever stops dodging stops running.
        scene.disallow(f"{actor.name} cannot run{'' if slowed.secret else f': {slowed.state.lower()}'}.")
    feet = RUNNING_PACE * stats.value(world, actor, "movement")
    so_far = turn.headway if turn else STANDING
    if so_far.walked:
        walked = world.unit.length(so_far.walked)
        scene.ask.note(f"It takes the rest of the turn. The {walked} walked count towards it.")
    cost = costs.simple if so_far.walking else costs.full_turn
    scene.declare(f"{actor.name} runs up to {feet} feet", cost, sets_off)
    scene.edit_turn(actor).running = True
    _cover_ground(scene, feet, closing, so_far.run)
    if turn and turn.ran >= stats.value(world, actor, "body") and not actor.build.quality("natural-athlete"):
        fatigue.tire(scene, actor, "running")


@action("take-cover", "Take cover", group="Fight", offered=in_the_fight, topic="barriers")
def take_cover(scene: Scene) -> None:
    actor, barriers = scene.actor, scene.world.settings.barriers
    barrier = barriers.get(scene.ask.one("behind", "Behind", blows.covers(scene.world.settings), "furniture"))
    bonus = barrier.bonus if barrier else scene.ask.number("shield", "That one's Body", 1, 20, blows.USUAL_BODY)
    scene.declare(f"{actor.name} takes cover", costs.move, sets_off)
    scene.affect(actor, Effect(COVER, "In cover", level=bonus, doing=f"can defend, with +{bonus} dice"))


@action("aim", "Take aim", group="Fight", offered=in_the_fight, topic="actions")
def aim(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} takes aim", costs.move)
    scene.affect(scene.actor, Effect(AIMING, "Aiming", (Modifier("ranged", 1),)))


def ask_spent_weapon(scene: Scene) -> Weapon:
    carried = arms.carried(stats.of(scene.world, scene.actor))
    return scene.ask.row("weapon", "Weapon", (each for each in carried if each.key in scene.actor.fired))


@action.ordered(
    "reload",
    "Reload",
    ask=ask_spent_weapon,
    group="Fight",
    offered=lambda _, actor: actor.fired,
    topic="actions",
)
def reload(scene: Scene, weapon: Weapon) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} reloads the {weapon.name}", costs.move)
    scene.edit(actor).fired = {key: count for key, count in actor.fired.items() if key != weapon.key}


@action.ordered(
    "pick-up",
    "Pick up the weapon",
    ask=no_inputs,
    group="Fight",
    offered=lambda _, actor: actor.effect(DISARMED),
    topic="actions",
)
def pick_up(scene: Scene, _order: None) -> None:
    scene.declare(f"{scene.actor.name} picks the weapon up", costs.move)
    scene.lift(scene.actor, DISARMED)


def can_douse(world: World, actor: Character) -> bool:
    near = within_touch(world, actor, filter(afflicted, world.characters.values()))
    return bool(near) and can_beat_out_flames(world, actor)


def ask_afflicted(scene: Scene) -> Character:
    actor = scene.actor
    within_reach = [actor] if actor.effect(stats.ENGULFED) else filter(afflicted, scene.everyone())
    return scene.ask.character("target", "On", within_touch(scene.world, actor, within_reach), actor.id)


@action.ordered(
    "douse",
    "Put out fire, wash off acid",
    ask=ask_afflicted,
    group="Fight",
    needs=Faculty.MIND,
    offered=can_douse,
    topic="elements",
)
def douse(scene: Scene, victim: Character) -> None:
    actor, target = scene.actor, scene.current(victim)
    burning = any(target.effect(key) for key in elements.FIRES)
    deed = "puts out the fire" if burning else "washes off the acid"
    scene.declare(
        f"{actor.name} {deed}{'' if target.id == actor.id else f' on {target.name}'}",
        costs.spend(move=True, act=True, combat=False),
        about=[target],
        felt=not target.hidden,
    )
    scene.lift(target, *(elements.FIRES if burning else (elements.ACID,)))
    scene.say(
        f"{target.name} is rid of it.", target, verdict="Put out" if burning else "Washed off", tone=Tone.GOOD
    )
    injury.announce(scene, target)


def fitting_knowledge(world: World, actor: Character) -> list[str]:
    settings, skills = world.settings, actor.build.skills
    return [
        key
        for key, rating in skills.items()
        if rating >= settings.reaction_step and settings.skills[key].knowledge
    ]


@action(
    "read-the-fight",
    "Draw on knowledge",
    group="Fight",
    needs=Faculty.MIND,
    offered=lambda world, actor: fitting_knowledge(world, actor) and not actor.effect(EXPERTISE),
    topic="attributes",
)
def read_the_fight(scene: Scene) -> None:
    actor, skills = scene.actor, scene.world.settings.skills
    skill = scene.ask.row(
        "skill", "What fits the situation", (skills[key] for key in fitting_knowledge(scene.world, actor))
    )
    scene.ask.note("+1 Reaction Class until the fight ends. It takes no action.")
    scene.declare(f"{actor.name} draws on {skill.name}")
    scene.affect(actor, Effect(EXPERTISE, skill.name, (Modifier("reaction", 1),)))


def drop_guard(scene: Scene, fallen: Character) -> None:
    scene.lift(fallen, COVER, AIMING)


def stand_down(scene: Scene) -> None:
    scene.say("Wounds and effects stay as they are.")
    for character in scene.now.characters.values():
        scene.lift(character, COVER, blows.PRETTY, DISARMED, AIMING, EXPERTISE)
        scene.edit(character).fired = {}
