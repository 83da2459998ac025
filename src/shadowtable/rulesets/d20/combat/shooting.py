"""What every way of shooting shares: Brace, Aim, popping out of cover, and the cost of an attack."""

from typing import NamedTuple

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import arms, costs, cover, lingering, rules
from shadowtable.rulesets.d20.combat.costs import Cost
from shadowtable.rulesets.d20.core import modifiers
from shadowtable.rulesets.d20.core.pools import Check
from shadowtable.rulesets.d20.health.hindrances import able
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import BRACED, DISENGAGED, EMPTY_HANDED, READIED


class Stance(NamedTuple):
    """What an attacker does as they shoot. Aim and Brace each take the bonus action."""

    aims_at: str = ""
    braces: bool = False
    ducks_back: bool = False

    def braced(self, who: Character) -> bool:
        return self.braces or who.effect(BRACED) is not None

    def take(self, scene: Scene) -> None:
        """It is a cost."""
        world, actor = scene.world, scene.actor
        if self.ducks_back:
            _duck_back(scene, costs.half_speed(world, actor))
        elif must_pop_out(world, actor):
            scene.edit(actor).cover = ""
        if self.aims_at:
            costs.bonus_action(scene)
            costs.standing_still(scene)
            scene.edit_turn(actor).aimed_at = self.aims_at
        elif self.braces:
            costs.bonus_action(scene)
            if world.fighting(actor):
                scene.affect(actor, world.settings.conditions[BRACED].effect())


def ask_stance(scene: Scene, *, autofire: bool = False, aim_at: str = "") -> Stance:
    world, actor, turn = scene.world, scene.actor, scene.world.turn(scene.actor)
    options = {"": "Neither"} if aim_at and autofire else {"": "No"}
    if aim_at and not (turn and turn.aimed_at == aim_at):
        options["aim"] = "Aim: less cover, no moving"
    if autofire and not actor.effect(BRACED):
        options["brace"] = f"Brace: only −{world.settings.braced_penalty}, but exposed"
    chosen = scene.ask.one("stance", "Bonus action", options) if len(options) > 1 else ""
    ducks_back = (
        chosen != "aim"
        and can_duck_back(world, actor)
        and scene.ask.switch("duck", f"Pop out and duck back ({costs.half_speed(world, actor)} ft)", True)
    )
    if must_pop_out(world, actor) and not ducks_back:
        scene.ask.note(f"{actor.name} does not duck back, and so loses their cover.")
    return Stance(aim_at if chosen == "aim" else "", chosen == "brace", ducks_back)


def must_pop_out(world: World, who: Character) -> bool:
    return cover.is_deep(world, who) and (turn := world.turn(who)) is not None and not turn.popped_out


def can_duck_back(world: World, who: Character) -> bool:
    """To attack from ¾ or full cover and keep it takes half of one's movement."""
    return must_pop_out(world, who) and costs.can_move(world, who, costs.half_speed(world, who))


def _duck_back(scene: Scene, feet: int) -> None:
    """Out of turn, the feet come from this round's movement, as they do for dropping prone."""
    own_turn, turn = scene.now.is_up(scene.actor), scene.edit_turn(scene.actor)
    turn.feet, turn.moved, turn.popped_out = turn.feet + feet, turn.moved or own_turn, True


@kept
def recoil(own: Stats, braced: bool) -> tuple[Part, ...]:
    penalty = rules.autofire_penalty(own.settings, braced=braced)
    control = modifiers.bonuses(own.sources(("autofire",)))
    excess = sum(part.amount for part in control if not part.ignored) - penalty
    wasted = [Part("No penalty left to lessen", -excess)] if excess > 0 else []
    return (Part("Autofire, braced" if braced else "Autofire", -penalty), *control, *wasted)


def with_recoil(own: Stats, check: Check, stance: Stance) -> Check:
    parts = recoil(own, stance.braced(check.who))
    return check._replace(bonus=check.bonus.including(parts))


def _quick_trigger(world: World, who: Character, weapon: Weapon, target: Character | None) -> bool:
    """Whether they may fire at it out of turn without having readied."""
    if not (target and target.build.kind is Kind.VEHICLE and weapon.group in ("heavy-weapons", "super-heavy")):
        return False
    return bool(stats.of(world, who).ranks["quick-trigger"]) and stats.of(world, target).size.steps >= 0


def attacking(weapon: Weapon, *, plain: bool, target: Character | None = None) -> Cost:
    """The action, an attack left from it, or out of turn the reaction. Only `plain` attacks come in twos."""

    def pay(scene: Scene) -> None:
        world, actor, turn = scene.now, scene.actor, scene.now.turn(scene.actor)
        repeats = plain and weapon.group != arms.SPELL
        if actor.effect(EMPTY_HANDED) and weapon.group not in (arms.UNARMED, arms.SPELL):
            pick_up(scene)
        lingering.end_on(scene, actor, "attack", "attack-or-spell")
        if turn is None:
            return
        if not world.is_up(actor):
            if weapon.ranged and not (actor.effect(READIED) or _quick_trigger(world, actor, weapon, target)):
                scene.disallow(f"It is not {actor.name}'s turn, and they have readied no attack.")
            if target and target.effect(DISENGAGED) and not actor.effect(READIED):
                scene.disallow(f"{target.name} provokes no opportunity attack in this turn.")
            scene.ask.note("Out of turn, it takes the reaction.")
            costs.reaction(scene)
            scene.lift(actor, READIED)
        elif repeats and turn.attacks_left:
            scene.edit_turn(actor).attacks_left = turn.attacks_left - 1
        else:
            costs.action(scene)
            further = max(0, stats.of(world, actor).value("attacks")) if repeats else 0
            if further != turn.attacks_left:
                scene.edit_turn(actor).attacks_left = further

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
