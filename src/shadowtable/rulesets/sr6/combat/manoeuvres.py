"""Moving, and the other small actions of a fight."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs, reactions
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Weapon

GAITS = {"move": "Move", "sprint": "Sprint", "avoid": "Avoid Incoming"}
MOVEMENT = "Move"

action = Actions()


def _on_foot(actor: Character, majors: int, minors: int, *, anytime: bool = False) -> Cost:
    return costs.actions(
        *costs.with_limb(majors, minors, statuses.disabled(actor.effects, "leg")), anytime=anytime
    )


def _by_hand(scene: Scene, majors: int, minors: int) -> Cost:
    effects = scene.actor.effects
    other = bool(statuses.disabled(effects, "arm")) and scene.ask.switch("off_hand", "With the other hand")
    return costs.actions(*costs.with_limb(majors, minors, statuses.disabled(effects, "arm", other_one=other)))


@action("move", "Move or sprint", group=MOVEMENT, needs=Faculty.MOVEMENT, topic="movement")
def move(scene: Scene) -> None:
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    gait = ask.one("gait", "How", GAITS)
    leaves = bool(actor.effect("cover")) and ask.switch("leave_cover", "Leave cover", True)
    base = {"move": settings.move, "sprint": settings.sprint, "avoid": 0}[gait]
    pool = pools.skill(
        world,
        actor,
        "athletics",
        field="Sprinting" * (gait == "sprint"),
        attribute="reaction" * (gait == "avoid"),
    )
    if gait == "move":
        ask.note(f"Up to {statuses.distance(actor.effects, base)} m.")
    else:
        rolling.show(scene, pool)
    if gait == "sprint":
        costs.check_able(scene, actor, Faculty.EXERTION, "sprint")
    if (turn := world.turn(actor)) and turn.moved:
        scene.disallow(f"{actor.name} has moved already in this round.")
    scene.declare(
        f"{actor.name}: {GAITS[gait]}",
        _on_foot(actor, gait == "sprint", gait != "sprint", anytime=gait == "avoid"),
        lambda scene: scene.change_turn(actor, moved=True),
    )
    hits = 0 if gait == "move" else rolling.roll(scene, pool).successes
    scene.say(f"{actor.name} covers up to {statuses.distance(actor.effects, base, hits)} m.")
    if gait == "avoid" and not actor.effect("prone"):
        afflictions.give(scene, actor, "prone")
    if leaves:
        afflictions.end(scene, actor, "cover")


@action("take-cover", "Take cover", group=MOVEMENT, topic="movement")
def take_cover(scene: Scene) -> None:
    actor = scene.actor
    levels = {"1": "I, a quarter", "2": "II, half", "3": "III, three quarters", "4": "IV, all"}
    level = int(
        scene.ask.one(
            "level", "How much is hidden", levels | ({"0": "Leave cover"} if actor.effect("cover") else {}), "2"
        )
    )
    if level:
        scene.declare(f"{actor.name} takes cover", costs.actions(minors=1))
        afflictions.give(scene, actor, "cover", level)
    else:
        scene.declare(f"{actor.name} leaves cover")
        afflictions.end(scene, actor, "cover")


@action(
    "drop-prone", "Drop prone", group=MOVEMENT, offered=lambda _, who: not who.effect("prone"), topic="movement"
)
def drop_prone(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} drops prone", costs.actions(minors=1))
    afflictions.give(scene, scene.actor, "prone")


@action(
    "stand-up",
    "Stand up",
    group=MOVEMENT,
    offered=lambda _, who: who.effect("prone"),
    needs=Faculty.MOVEMENT,
    topic="movement",
)
def stand_up(scene: Scene) -> None:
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
    scene.declare(f"{scene.actor.name} finds their feet", costs.actions(minors=1))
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
    draft_turn = scene.edit_turn(actor)
    draft_turn.aim, draft_turn.aimed = turn.aim + 1, True
    scene.say(f"The next attack has {counted(turn.aim + 1, 'more die', 'more dice')}.")


@action(
    "full-defense",
    "Full Defense",
    group="Fight",
    offered=lambda world, who: world.fighting(who) and not who.effect("full-defense"),
    needs=Faculty.BODY | Faculty.DEFENCE,
    topic="actions",
)
def full_defense(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} goes on Full Defense", costs.actions(1, anytime=True))
    reactions.full_defense(scene, scene.actor)


def to_reload(world: World, who: Character) -> list[Weapon]:
    return [each for each in stats.weapons(world, who) if who.fired.get(each.key)] if who.fired else []


@action("reload", "Reload", group="Fight", offered=to_reload, topic="actions")
def reload(scene: Scene) -> None:
    actor = scene.actor
    weapon = scene.ask.row("weapon", "Weapon", to_reload(scene.world, actor))
    scene.declare(
        f"{actor.name} reloads the {weapon.name}", _by_hand(scene, not weapon.quick_reload, weapon.quick_reload)
    )
    scene.edit(actor).fired = {key: count for key, count in actor.fired.items() if key != weapon.key}


@action(
    "ready",
    "Ready a weapon",
    group="Fight",
    offered=lambda world, who: world.fighting(who) or who.effect("disarmed"),
    topic="actions",
)
def ready(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} readies a weapon", _by_hand(scene, 1, 0))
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
    price = costs.with_limb(major, not major, statuses.disabled(actor.effects, limb) if limb else None)
    scene.declare(
        f"{actor.name}: {what or ('a Major Action' if major else 'a Minor Action')}", costs.actions(*price)
    )
