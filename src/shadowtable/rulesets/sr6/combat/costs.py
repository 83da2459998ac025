"""Major and Minor Actions."""

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6.combat.turns import actions_left
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import idling, stopping
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World


def has_the_turn(world: World, character: Character) -> bool:
    return world.is_current(character) and not idling(world, character)


def check_able(scene: Scene, who: Character, needs: Faculty, verb: str) -> bool:
    """For what only some uses of an action take."""
    if held := stopping(scene.now, who, needs):
        scene.disallow(f"{who.name} cannot {verb}{'' if held.secret else f': {held.state.lower()}'}.")
    return held is None


def check_owing(scene: Scene) -> None:
    if (bond := scene.actor.bond) and bond.master and not (bond.owed or bond.serving):
        scene.disallow(f"{scene.actor.name} owes no more services.")


def with_limb(majors: int, minors: int, limb: Effect | None) -> tuple[int, int]:
    """A disabled limb doubles its Minors, and from level II adds one to its Majors."""
    return (majors, 2 * minors + (majors if limb.level >= 2 else 0)) if limb else (majors, minors)


def using(who: Character, limb: str, majors: int, minors: int) -> tuple[int, int]:
    """The price of an action with their worse "arm" or "leg", if it takes one."""
    return with_limb(majors, minors, statuses.disabled(who.effects, limb) if limb and who.effects else None)


def payment(world: World, character: Character, majors: int, minors: int) -> tuple[int, int] | None:
    """What is really spent, trading one kind for the other if need be, or None if they cannot pay."""
    turn = world.turn(character)
    if turn is None:
        return majors, minors
    majors_left, minors_left = actions_left(world, character, turn)
    if majors > majors_left:
        majors, minors = majors_left, minors + (majors - majors_left) * world.settings.minors_for_a_major
    elif minors > minors_left and majors < majors_left:
        majors, minors = majors + 1, minors - 1
    return (majors, minors) if minors <= minors_left else None


def affords(world: World, actor: Character, majors: int, minors: int, limb: str = "") -> bool:
    """Whether they could take such an action now."""
    price = using(actor, limb, majors, minors)
    return not world.fighting(actor) or (has_the_turn(world, actor) and bool(payment(world, actor, *price)))


def words(majors: int, minors: int) -> str:
    amounts = [counted(amount, name) for amount, name in ((majors, "Major"), (minors, "Minor")) if amount]
    return " and ".join(amounts) or "no action"


def spend(scene: Scene, character: Character, majors: int, minors: int) -> None:
    _take(scene, character, *payment(scene.now, scene.current(character), majors, minors) or (majors, minors))


def _take(scene: Scene, character: Character, majors: int, minors: int) -> None:
    if turn := scene.now.turn(character):
        spent = scene.edit_turn(character)
        spent.majors, spent.minors = turn.majors + majors, turn.minors + minors


def actions(
    majors: int = 0,
    minors: int = 0,
    *,
    who: Character | None = None,
    anytime: bool = False,
    fleeing: bool = False,
) -> Cost:
    """Only what is `fleeing` is open to someone Panicked."""

    def pay(scene: Scene) -> None:
        world = scene.now
        payer = crew.operator(world, scene.current(who or scene.actor))
        turn, paid = world.turn(payer), payment(world, payer, majors, minors)
        if not fleeing and (panic := payer.effect("panicked")) and (scene.seat.gm or not panic.secret):
            (scene.ask.note if panic.secret else scene.disallow)(
                f"{payer.name} is Panicked, and may only avoid the cause."
            )
        if held := idling(world, payer):
            scene.disallow(f"{payer.name} cannot act{'' if held.secret else f': {held.state.lower()}'}.")
        elif turn:
            if not (anytime or world.is_current(payer)):
                scene.disallow(f"It is not {payer.name}'s turn.")
            if paid is None:
                left = words(*actions_left(world, payer, turn))
                scene.disallow(f"That takes {words(majors, minors)}, and {payer.name} has {left} left.")
            elif scene.ask.showing and payer.id == scene.actor_id:
                traded = f", traded for {words(majors, minors)}" if paid != (majors, minors) else ""
                scene.ask.note(f"It takes {words(*paid)}{traded}.")
        _take(scene, payer, *paid or (majors, minors))

    return pay


def free(_scene: Scene) -> None:
    """The cost of what takes no action."""


def can_attack(world: World, actor: Character) -> bool:
    panic = actor.effect("panicked")
    calm = not panic or panic.secret
    return calm and world.is_current(actor) and bool(payment(world, actor, *attack_price(actor)))


def attack_price(actor: Character) -> tuple[int, int]:
    majors, minors = using(actor, "arm", 1, 0)
    return majors, minors + bool(actor.effect("cover"))
