"""What every way of shooting shares: Brace, Aim, popping out of cover, and the cost of an attack."""

from typing import NamedTuple

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20 import arms, combat, costs, cover, modifiers, stats
from shadowtable.rulesets.d20.checks import Check
from shadowtable.rulesets.d20.costs import Cost
from shadowtable.rulesets.d20.hindrances import able
from shadowtable.rulesets.d20.rows import Weapon
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import BRACED, EMPTY_HANDED, READIED


class Stance(NamedTuple):
    aims: bool = False
    braced: bool = False
    costs: tuple[Cost, ...] = ()


def ask_stance(scene: Scene, *, autofire: bool, aim_at: str = "") -> Stance:
    """Aim and Brace each take the bonus action, so they are one choice."""
    world, actor, turn = scene.world, scene.actor, scene.world.turn(scene.actor)
    held = Stance(bool(aim_at and turn and turn.aimed_at == aim_at), actor.effect(BRACED) is not None)
    options = {"": "Neither"} if aim_at and autofire else {"": "No"}
    if aim_at and not held.aims:
        options["aim"] = "Aim: less cover, no moving"
    if autofire and not held.braced:
        options["brace"] = f"Brace: only −{world.settings.braced_penalty}, but exposed"
    chosen = scene.ask.one("stance", "Bonus action", options) if len(options) > 1 else ""
    popping = ask_popping_out(scene, still=chosen == "aim")
    if chosen == "aim":
        return held._replace(
            aims=True, costs=(*popping, costs.bonus_action, costs.standing_still, _aiming(aim_at))
        )
    if chosen == "brace":
        return held._replace(braced=True, costs=(*popping, costs.bonus_action, _bracing))
    return held._replace(costs=popping)


def ask_popping_out(scene: Scene, *, still: bool = False) -> tuple[Cost, ...]:
    """To attack from ¾ or full cover and keep it takes half of one's movement."""
    world, actor, turn = scene.world, scene.actor, scene.world.turn(scene.actor)
    if turn is None or turn.popped_out or not cover.is_deep(world, actor):
        return ()
    half = costs.half_speed(world, actor)
    if (
        not still
        and costs.can_move(world, actor, half)
        and scene.ask.switch("duck", f"Pop out and duck back ({half} ft)", True)
    ):
        return (_ducking_back(half),)
    scene.ask.note(f"{actor.name} does not duck back, and so loses their cover.")
    return (lambda scene: scene.put(replace(scene.current(actor), cover="")),)


def _ducking_back(feet: int) -> Cost:
    """Out of turn, the feet come from this round's movement, as they do for dropping prone."""

    def pay(scene: Scene) -> None:
        if turn := scene.now.turn(scene.actor):
            moved = turn.moved or scene.now.is_up(scene.actor)
            draft_turn = scene.edit_turn(scene.actor)
            draft_turn.feet, draft_turn.moved, draft_turn.popped_out = turn.feet + feet, moved, True

    return pay


def _aiming(target: str) -> Cost:
    return lambda scene: scene.change_turn(scene.actor, aimed_at=target)


def _bracing(scene: Scene) -> None:
    if scene.now.fighting(scene.actor):
        scene.affect(scene.actor, scene.now.settings.conditions[BRACED].effect())


def with_recoil(world: World, check: Check, *, braced: bool) -> Check:
    penalty = combat.autofire_penalty(world.settings, braced=braced)
    control = modifiers.bonuses(modifiers.sources(world, check.who, ("autofire",)))
    excess = sum(part.amount for part in control if not part.ignored) - penalty
    bonus = check.bonus.including([Part("Autofire, braced" if braced else "Autofire", -penalty), *control])
    return replace(check, bonus=bonus.plus("No penalty left to lessen", -max(0, excess)))


def attacking(weapon: Weapon, *, plain: bool) -> Cost:
    """The action, an attack left from it, or out of turn the reaction. Only `plain` attacks come in twos."""

    def pay(scene: Scene) -> None:
        world, actor, turn = scene.now, scene.actor, scene.now.turn(scene.actor)
        repeats = plain and weapon.group != arms.SPELL
        if actor.effect(EMPTY_HANDED) and weapon.group not in (arms.UNARMED, arms.SPELL):
            pick_up(scene)
        if turn is None:
            return
        if not world.is_up(actor):
            if weapon.ranged and not actor.effect(READIED):
                scene.disallow(f"It is not {actor.name}'s turn, and they have readied no attack.")
            scene.ask.note("Out of turn, it takes the reaction.")
            costs.reaction(scene)
            scene.lift(actor, READIED)
        elif repeats and turn.attacks_left:
            scene.edit_turn(actor).attacks_left = turn.attacks_left - 1
        else:
            costs.action(scene)
            scene.edit_turn(actor).attacks_left = max(0, stats.value(world, actor, "attacks")) if repeats else 0

    return pay


def pick_up(scene: Scene) -> None:
    actor = scene.actor
    if scene.now.fighting(actor) and not scene.now.is_up(actor):
        scene.disallow(f"{actor.name} has dropped their weapon, and can pick it up only in their own turn.")
    scene.lift(actor, EMPTY_HANDED)
    scene.say(f"{actor.name} picks up what they dropped.")


def can_attack_now(world: World, who: Character) -> bool:
    turn = world.turn(who)
    further = turn is not None and turn.attacks_left > 0 and world.is_up(who) and able(world, who)
    return further or costs.has_action(world, who)
