"""The actions of a phase, and the buttons that lead to them."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2 import arms, blasts, healing, melee, running, shooting, stats, turns
from shadowtable.rulesets.sr2.hindrances import able
from shadowtable.rulesets.sr2.injury import PRONE
from shadowtable.rulesets.sr2.rows import Mode, Weapon
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions()


def can_aim(world: World, actor: Character) -> bool:
    return world.fighting(actor) and bool(arms.guns(world, actor))


def can_reload(world: World, actor: Character) -> bool:
    return any(gun.key in actor.fired for gun in arms.guns(world, actor))


def _targets(scene: Scene) -> list[Character]:
    """The other side first, and on each side those who are standing."""
    npc, alive = scene.actor.npc, [each for each in scene.others() if not each.dead]
    return sorted(alive, key=lambda each: (each.npc == npc, stats.is_out(each)))


@action("attack", "Attack", group="Fight", topic="ranged")
def attack(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    turn = world.turn(actor)
    last = turn.last if turn else {}
    again = world.characters.get(last.get("target", ""))
    usual = again.id if again and not stats.is_out(again) else None
    target = ask.character("target", "Target", _targets(scene), usual)
    chosen = ask.one("weapon", "Weapon", arms.labels(world, actor), last.get("weapon"))
    weapon = arms.weapons(world, actor)[chosen]
    if weapon.modes:
        shooting.shoot(scene, target, weapon, last)
    else:
        melee.strike(scene, target, weapon)


@action("aim", "Take aim", group="Fight", offered=can_aim, topic="ranged")
def aim(scene: Scene) -> None:
    actor, turn = scene.actor, scene.world.turn(scene.actor)
    scene.ask.note(
        "Each Simple Action of aiming takes 1 off the next shot's target number, up to half the skill."
    )
    scene.declare(f"{actor.name} takes aim", turns.takes(turns.SIMPLE))
    scene.edit_turn(actor).aimed = 1 + (turn.aimed if turn else 0)


@action("reload", "Reload", group="Fight", offered=can_reload, topic="autofire")
def reload(scene: Scene) -> None:
    actor = scene.actor
    gun = scene.ask.row(
        "weapon", "Weapon", (gun for gun in arms.guns(scene.world, actor) if gun.key in actor.fired)
    )
    scene.declare(f"{actor.name} reloads ({gun.name})", turns.takes(turns.COMPLEX))
    scene.edit(actor).fired = {key: rounds for key, rounds in actor.fired.items() if key != gun.key}


@action("stand", "Stand up", group="Fight", offered=lambda _, actor: actor.effect(PRONE), topic="knockdown")
def stand(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stands up", turns.takes(turns.SIMPLE))
    scene.lift(scene.actor, PRONE)


@action("other-action", "Other action", group="Fight", offered=World.fighting, topic="initiative")
def other_action(scene: Scene) -> None:
    what = scene.ask.text("what", "What", "Readies a weapon", required=True, most=100)
    size = int(scene.ask.one("size", "Action", {"0": "Free", "1": "Simple", "2": "Complex"}, "1"))
    scene.declare(f"{scene.actor.name}: {what}", *([turns.takes(size)] if size else []))


def _usual_weapon(world: World, actor: Character) -> str:
    """The one that they used last if they can attack with it now, or else the first with which they can."""
    turn, left, shots = world.turn(actor), turns.actions_left(world, actor), world.phase(actor).shots
    last = turn.last.get("weapon", "") if turn else ""

    def usable(weapon: Weapon) -> bool:
        if not weapon.modes:
            return left == turns.COMPLEX and able(world, actor, Faculty.EXERTION)
        takes = turns.COMPLEX if weapon.modes == (Mode.FULL,) else turns.SIMPLE
        spent = weapon.modes == (Mode.SINGLE,) and weapon.key in shots
        return left >= takes and arms.loaded(actor, weapon) > 0 and not spent

    keys = [key for key, weapon in arms.weapons(world, actor).items() if usable(weapon)]
    return last if last in keys else next(iter(keys), "")


def moves(world: World, actor: Character) -> list[Button]:
    left, weapon = turns.actions_left(world, actor), _usual_weapon(world, actor)
    ready = world.fighting(actor) and left > 0
    calm = not world.fighting(actor)
    empty = [gun for gun in arms.guns(world, actor) if arms.loaded(actor, gun) < (gun.rounds if calm else 1)]
    offers = (
        (ready and weapon, Button("Attack", "attack", actor.id, {"weapon": weapon})),
        (ready and can_aim(world, actor), Button("Take aim", "aim", actor.id)),
        (ready and blasts.has_grenades(world, actor), Button("Grenade", "grenade", actor.id)),
        (world.is_current(actor) and not world.phase(actor).pace, Button("Move", "move", actor.id)),
        (left == turns.COMPLEX and empty, Button("Reload", "reload", actor.id)),
        ((ready or calm) and actor.effect(PRONE), Button("Stand up", "stand", actor.id, at_once=True)),
        (calm, Button("Test", "test", actor.id)),
        (calm, Button("Sneak", "sneak", actor.id)),
        (running.can_run_far(world, actor), Button("Sprint", "sprint", actor.id)),
        (calm and healing.needs_aid(world, actor), Button("First aid", "first-aid", actor.id)),
    )
    return [button for offered, button in offers if offered]


def against(world: World, actor: Character, target: Character) -> Button | None:
    if actor.npc != target.npc and not stats.is_out(target) and (weapon := _usual_weapon(world, actor)):
        return Button("Attack", "attack", actor.id, {"target": target.id, "weapon": weapon})
    return None
