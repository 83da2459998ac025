"""What a turn holds: an action, a bonus action, a reaction and movement. Outside a fight all are free."""

from collections.abc import Callable

from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.health.hindrances import able
from shadowtable.rulesets.d20.state import Character, Scene, Turn, World

Cost = Callable[[Scene], object]


def feet_left(world: World, who: Character) -> int:
    turn, speed = world.turn(who), stats.of(world, who).speed
    if turn is None:
        return speed
    return 0 if turn.rooted else max(0, speed * (1 + turn.dashes) - turn.feet)


def half_speed(world: World, who: Character) -> int:
    return stats.of(world, who).speed // 2


def can_move(world: World, who: Character, feet: int) -> bool:
    return feet_left(world, who) >= max(1, feet)


def has_action(world: World, who: Character) -> bool:
    turn = world.turn(who)
    return able(world, who) and (turn is None or (world.is_up(who) and not turn.acted))


def has_bonus_action(world: World, who: Character) -> bool:
    turn = world.turn(who)
    return able(world, who) and (turn is None or (world.is_up(who) and not turn.bonus_used))


def has_reaction(world: World, who: Character) -> bool:
    turn = world.turn(who)
    return able(world, who) and not (turn and turn.reacted) and stats.of(world, who).value("no-reactions") <= 0


def action(scene: Scene) -> None:
    if turn := _own_turn(scene):
        if turn.acted:
            scene.disallow(f"{scene.actor.name} has used their action.")
        if turn.surges:
            scene.edit_turn(scene.actor).surges = turn.surges - 1
        else:
            scene.edit_turn(scene.actor).acted = True


def bonus_action(scene: Scene) -> None:
    if turn := _own_turn(scene):
        if turn.bonus_used:
            scene.disallow(f"{scene.actor.name} has used their bonus action.")
        scene.edit_turn(scene.actor).bonus_used = True


def reaction(scene: Scene) -> None:
    if turn := scene.now.turn(scene.actor):
        if turn.reacted:
            scene.disallow(f"{scene.actor.name} has used their reaction.")
        if stats.of(scene.now, scene.actor).value("no-reactions") > 0:
            scene.disallow(f"{scene.actor.name} can take no reactions for now.")
        scene.edit_turn(scene.actor).reacted = True


def full_round(scene: Scene) -> None:
    action(scene)
    bonus_action(scene)
    standing_still(scene)


def standing_still(scene: Scene) -> None:
    if turn := scene.now.turn(scene.actor):
        if turn.moved:
            scene.disallow(f"{scene.actor.name} has moved this turn.")
        scene.edit_turn(scene.actor).rooted = True


def movement(feet: int) -> Cost:
    def pay(scene: Scene) -> None:
        actor = scene.current(scene.actor)
        if turn := _own_turn(scene):
            if not can_move(scene.now, actor, feet):
                left = feet_left(scene.now, actor)
                scene.disallow(f"{actor.name} has {f'only {left} ft of' if left else 'no'} movement left.")
            turn = scene.edit_turn(actor)
            turn.feet, turn.moved = turn.feet + feet, True

    return pay


def _own_turn(scene: Scene) -> Turn | None:
    actor = scene.actor
    turn = scene.now.turn(actor)
    if (
        turn
        and not scene.now.is_up(actor)
        and (fault := f"It is not {actor.name}'s turn.") not in scene.ask.warnings
    ):
        scene.disallow(fault)
    return turn
