"""Moving, and the other small actions of a fight."""

from enum import StrEnum
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, no_inputs
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.headway import STANDING, Headway
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.tables import REGULAR
from shadowtable.rulesets.sr6.combat import ammunition, costs, reactions
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Weapon

MOVEMENT = "Move"
GAITS = {"move": "Move", "sprint": "Sprint", "avoid": "Avoid Incoming"}
action = Actions()


class Gait(StrEnum):
    MOVE = "move"
    SPRINT = "sprint"
    AVOID = "avoid"


class Stride(NamedTuple):
    gait: Gait
    leaves_cover: bool = True
    closing: bool = False  # On the other side, in a simulated fight.


class Reloading(NamedTuple):
    weapon: Weapon
    off_hand: bool = False
    kind: str = REGULAR


def _on_foot(actor: Character, majors: int, minors: int, *, anytime: bool = False) -> Cost:
    return costs.actions(*costs.using(actor, "leg", majors, minors), anytime=anytime, fleeing=True)


def _ask_hand(scene: Scene) -> bool:
    return bool(statuses.disabled(scene.actor.effects, "arm")) and scene.ask.switch(
        "off_hand", "With the other hand"
    )


def _by_hand(actor: Character, majors: int, minors: int, off_hand: bool) -> Cost:
    arm = statuses.disabled(actor.effects, "arm", other_one=off_hand)
    return costs.actions(*costs.with_limb(majors, minors, arm))


def _running_pool(scene: Scene, gait: Gait) -> Pool:
    field, attribute = ("Sprinting", "") if gait is Gait.SPRINT else ("", "reaction")
    return pools.skill(scene.world, scene.actor, "athletics", field=field, attribute=attribute)


def ask_stride(scene: Scene) -> Stride:
    ask, actor = scene.ask, scene.actor
    gait = Gait(ask.one("gait", "How", GAITS))
    ask.title = ask.verb = GAITS[gait]
    leaves = bool(actor.effect("cover")) and ask.switch("leave_cover", "Leave cover", True)
    if gait is Gait.MOVE:
        ask.note(f"Up to {statuses.distance(actor.effects, scene.world.settings.move)} m.")
    else:
        rolling.show(scene, _running_pool(scene, gait))
    return Stride(gait, leaves)


@action.ordered(
    "move", "Move or sprint", ask=ask_stride, group=MOVEMENT, needs=Faculty.MOVEMENT, topic="movement"
)
def move(scene: Scene, order: Stride) -> None:
    actor, settings, gait = scene.actor, scene.world.settings, order.gait
    if sprints := gait is Gait.SPRINT:
        costs.check_able(scene, actor, Faculty.EXERTION, "sprint")
    turn = scene.world.turn(actor)
    so_far = turn.headway if turn and sprints else STANDING
    if so_far.walking:
        walked = scene.world.unit.length(so_far.walked)
        scene.ask.note(f"It takes the place of the Move, whose {walked} count towards it.")
    elif turn and turn.moved:
        scene.disallow(f"{actor.name} has moved already in this round.")
    scene.declare(
        f"{actor.name}: {GAITS[gait]}",
        _instead_of_the_move if so_far.walking else costs.free,
        _on_foot(actor, sprints, not sprints, anytime=gait is Gait.AVOID),
        _the_rounds_move,
    )
    hits = 0 if gait is Gait.MOVE else rolling.roll(scene, _running_pool(scene, gait)).successes
    base = {Gait.MOVE: settings.move, Gait.SPRINT: settings.sprint, Gait.AVOID: 0}[gait]
    metres = statuses.distance(actor.effects, base, hits)
    scene.say(f"{actor.name} covers up to {metres} m.", verdict=f"Up to {metres} m")
    if scene.now.map:
        scene.edit_turn(actor).headway = Headway.walk(metres) if gait is Gait.MOVE else so_far.run(metres)
    elif order.closing:
        scene.edit_turn(actor).closed += metres
    if gait is Gait.AVOID and not actor.effect("prone"):
        afflictions.give(scene, actor, "prone")
    if order.leaves_cover:
        afflictions.end(scene, actor, "cover")


def _instead_of_the_move(scene: Scene) -> None:
    """They have its Minor Action back."""
    turn = scene.edit_turn(scene.actor)
    turn.minors = max(0, turn.minors - costs.using(scene.actor, "leg", 0, 1)[1])
    turn.headway = turn.headway._replace(walking=False)


def _the_rounds_move(scene: Scene) -> None:
    scene.edit_turn(scene.actor).moved = True


@action("take-cover", "Take cover", group=MOVEMENT, offered=lambda _, who: not who.machine, topic="movement")
def take_cover(scene: Scene) -> None:
    actor = scene.actor
    levels = {"1": "I, a quarter", "2": "II, half", "3": "III, three quarters", "4": "IV, all"}
    level = int(
        scene.ask.one(
            "level", "How much is hidden", levels | ({"0": "Leave cover"} if actor.effect("cover") else {}), "2"
        )
    )
    if level:
        scene.declare(f"{actor.name} takes cover", costs.actions(minors=1, fleeing=True))
        afflictions.give(scene, actor, "cover", level)
    else:
        scene.declare(f"{actor.name} leaves cover")
        afflictions.end(scene, actor, "cover")


@action(
    "drop-prone",
    "Drop prone",
    group=MOVEMENT,
    offered=lambda _, who: not (who.effect("prone") or who.machine),
    topic="movement",
)
def drop_prone(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} drops prone", costs.actions(minors=1, fleeing=True))
    afflictions.give(scene, scene.actor, "prone")


@action.ordered(
    "stand-up",
    "Stand up",
    ask=no_inputs,
    group=MOVEMENT,
    offered=lambda _, who: who.effect("prone"),
    needs=Faculty.MOVEMENT,
    topic="movement",
)
def stand_up(scene: Scene, _order: None) -> None:
    scene.declare(f"{scene.actor.name} stands up", _on_foot(scene.actor, 0, 1))
    afflictions.end(scene, scene.actor, "prone", "hit-the-dirt")


@action(
    "steady",
    "Regain balance",
    group=MOVEMENT,
    offered=lambda _, who: who.effect("off-balance"),
    topic="statuses",
)
def steady(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} finds their feet", costs.actions(minors=1, fleeing=True))
    afflictions.end(scene, scene.actor, "off-balance")


@action("aim", "Take aim", group="Fight", offered=World.fighting, topic="actions")
def aim(scene: Scene) -> None:
    actor, turn = scene.actor, scene.world.turn(scene.actor)
    assert turn is not None
    if turn.aimed:
        scene.disallow("Aim builds once in a round.")
    if turn.aim >= stats.value(scene.world, actor, "willpower"):
        scene.disallow("Aim builds no higher than Willpower.")
    scene.declare(f"{actor.name} takes aim", costs.actions(minors=1))
    steadied = scene.edit_turn(actor)
    steadied.aim, steadied.aimed = turn.aim + 1, True
    scene.say(
        f"The next attack has {counted(turn.aim + 1, 'more die', 'more dice')}.", verdict=f"Aim +{turn.aim + 1}"
    )


@action(
    "full-defense",
    "Full Defense",
    group="Fight",
    offered=lambda world, who: world.fighting(who) and not who.effect("full-defense"),
    needs=Faculty.BODY | Faculty.DEFENCE,
    topic="actions",
)
def full_defense(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} goes on Full Defense", costs.actions(1, anytime=True, fleeing=True))
    reactions.full_defense(scene, scene.actor)


def to_reload(world: World, who: Character) -> list[Weapon]:
    """Those that are not full, and then those for which there is another type of round."""
    guns = [each for each in stats.of(world, who).weapons if each.ammo]
    spent = [each for each in guns if who.fired.get(each.key)]
    others = (each for each in guns if each not in spent)
    return spent + [
        each for each in others if each.key in who.loads or len(ammunition.types_for(world, who, each)) > 1
    ]


def ask_reloading(scene: Scene) -> Reloading:
    world, actor = scene.world, scene.actor
    weapon = scene.ask.row("weapon", "Weapon", to_reload(world, actor))
    types, loaded = ammunition.types_for(world, actor, weapon), actor.loads.get(weapon.key)
    kind = scene.ask.one("rounds", "With", types, loaded) if len(types) > 1 else REGULAR
    return Reloading(weapon, _ask_hand(scene), kind)


@action.ordered("reload", "Reload", ask=ask_reloading, group="Fight", offered=to_reload, topic="actions")
def reload(scene: Scene, order: Reloading) -> None:
    actor, weapon = scene.actor, order.weapon
    cost = _by_hand(actor, not weapon.quick_reload, weapon.quick_reload, order.off_hand)
    scene.declare(f"{actor.name} reloads the {weapon.name}", cost)
    holds, kind = ammunition.load(scene, actor, weapon, order.kind), scene.world.settings.ammo_types[order.kind]
    news = f"It holds {counted(holds, 'shot')} ({kind.name})."
    scene.say(news, audience=numbers_audience(actor), verdict=f"{holds} loaded")


@action(
    "ready",
    "Ready a weapon",
    group="Fight",
    offered=lambda world, who: world.fighting(who) or who.effect("disarmed"),
    topic="actions",
)
def ready(scene: Scene) -> None:
    fitted = stats.of(scene.world, scene.actor).outfit.values()
    holster = not scene.actor.effect("disarmed") and any(part.quick_draw for parts in fitted for part in parts)
    quick = holster and scene.ask.switch("quick", "From the quick-draw holster", True)
    scene.declare(
        f"{scene.actor.name} readies a weapon", _by_hand(scene.actor, not quick, quick, _ask_hand(scene))
    )
    afflictions.end(scene, scene.actor, "disarmed")


@action("other-action", "Another action", group="Fight", offered=World.fighting, topic="actions")
def other_action(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    major = ask.one("size", "It is a", {"minor": "Minor Action", "major": "Major Action"}) == "major"
    what = ask.text("what", "What (optional)", most=100)
    limb = (
        ask.one("limb", "It uses", {"": "No limb", "arm": "An arm", "leg": "A leg"})
        if statuses.of_kind(actor.effects, "disabled")
        else ""
    )
    price = costs.using(actor, limb, major, not major)
    fleeing = bool(actor.effect("panicked")) and ask.switch(
        "fleeing", "It gets them away from what panics them"
    )
    deed = what or ("a Major Action" if major else "a Minor Action")
    scene.declare(f"{actor.name}: {deed}{', to get away' * fleeing}", costs.actions(*price, fleeing=fleeing))
