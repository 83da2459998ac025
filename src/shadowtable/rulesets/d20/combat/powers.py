"""Using a power: that of a talent, an implant or a piece of gear, and any spell that needs no attack roll."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from shadowtable.engine.actions import map_forms, supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, blasts, costs, lingering, shooting, workings
from shadowtable.rulesets.d20.combat.blasts import Blast, Catch
from shadowtable.rulesets.d20.combat.distance import FOOT
from shadowtable.rulesets.d20.combat.forces import Force
from shadowtable.rulesets.d20.combat.shooting import Stance
from shadowtable.rulesets.d20.core import boosts
from shadowtable.rulesets.d20.health import dying, healing
from shadowtable.rulesets.d20.magic.tables import Gift, Power, Spell, Working
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES

HOSTILE = (Working.BOLT, Working.BLAST, Working.HEX, Working.SNARE)
TAKES = {
    "action": "an action",
    "bonus": "a bonus action",
    "reaction": "the reaction",
    "free": "no action",
    "minutes": "some minutes",
}
PERIODS = {"short-rest": "between rests", "long-rest": "between long rests", "night": "in a night of play"}

action = Actions()


class Use(NamedTuple):
    force: Force
    targets: Sequence[Character] = ()
    catch: Catch | None = None
    stance: Stance = Stance()


def ask_use(scene: Scene, force: Force) -> Use:
    ask, power = scene.ask, force.power
    feet = power.feet * (1 + force.far)
    ask.note(f"{power.about} It takes {TAKES[power.takes]}.".strip())
    if power.working is Working.BLAST:
        ask.note(f"A {power.shape} of {power.radius} ft{f', within {feet:,} ft' if feet else ''}.")
        catch = blasts.ask_catch(
            scene, _blast_of(scene, force), _ask_aim(scene, power, feet), power.radius, power.shape
        )
        if catch.area and not feet:  # It spreads from the caster, who is spared.
            catch = catch._replace(caught=[each for each in catch.caught if each.id != scene.actor_id])
        return Use(force, (), catch, shooting.ask_stance(scene))
    use = _ask_targets(scene, force, feet)
    for target in use.targets if power.on == "anyone" and not scene.actor.plane else ():
        if isinstance(power, Spell) and power.touch:
            map_forms.check_reach(scene, scene.actor, target)
        elif feet and target.id != scene.actor_id and (line := map_forms.sighted(scene, scene.actor, target)):
            map_forms.check_range(scene, line, max(feet * FOOT, positions.arms_length(scene.world)), power.name)
            map_forms.tell(scene, line)
    return use


def _ask_aim(scene: Scene, power: Power, feet: int) -> Area | None:
    """One without a range spreads from its user."""
    here = None if scene.actor.plane else positions.place_of(scene.world, scene.actor)
    if here and not feet and power.shape == "radius":
        return Area(here, here)
    area, line = blasts.ask_aim(scene) or (None, None)
    if area and not feet and power.shape == "cube":
        area = area._replace(aim=area.origin.towards(area.aim, power.radius * FOOT / 2))
    if line:
        map_forms.check_range(scene, line, feet * FOOT or inf, power.name)
        map_forms.tell(scene, line)
    return area


def _ask_targets(scene: Scene, force: Force, feet: int) -> Use:
    ask, power = scene.ask, force.power
    if power.on == "self":
        return Use(force, [scene.actor])
    ask.note(f"Within {feet:,} ft." if feet else "")
    if power.working in HOSTILE and power.save:
        ask.note(f"{ABILITIES[power.save]} save against DC {force.dc}.")
    among = candidates(scene.world, scene.actor, power)
    if power.working in HOSTILE:
        among = likeliest_first(scene, among)
    most = power.targets + (force.raised * power.more_targets if isinstance(power, Spell) else 0)
    if most == 1 and power.working in HOSTILE:
        return Use(force, [ask_victim(scene, among, label="On")])
    if most == 1:
        name = "patient" if power.working is Working.HEALING else "on"
        return Use(force, [ask.character(name, "On", among, scene.actor_id if name == "on" else None)])
    targets = ask.characters("targets", f"On up to {most}", among)
    if len(targets) > most:
        ask.mark(f"{power.name} takes at most {counted(most, 'target')}.")
    return Use(force, targets)


def candidates(world: World, actor: Character, power: Power) -> list[Character]:
    everyone = sorted(world.characters.values(), key=lambda each: each.arrived)
    if power.on == "vehicle":
        return stats.operated_by(world, actor)
    if power.working is Working.HEALING:
        return healing.patients(world, actor)
    if power.working is Working.REVIVE:
        return [each for each in everyone if each.dead and each.build.kind.living]
    if power.working is Working.STABILISE:
        return list(filter(dying.is_dying, everyone))
    alive = [each for each in everyone if not each.dead]
    if power.working in HOSTILE:
        return [each for each in alive if each.id != actor.id]
    return alive


def _blast_of(scene: Scene, force: Force) -> Blast:
    dice = arms.dice_of(stats.of(scene.world, scene.actor), force.power, force.raised)
    return Blast(dice, force.power.harm, force.dc, force=force)


def carry_out(scene: Scene, use: Use, verb: str, *more: costs.Cost) -> None:
    actor, force, power = scene.actor, use.force, use.force.power
    dice = arms.dice_of(stats.of(scene.world, actor), power, force.raised)
    if dice.sides:
        roller = Roller(actor, "Damage" if power.working in HOSTILE else power.name)
        scene.ask.forecast(lambda: Forecast(roller, dice, str(dice), {}), about=[actor])
    hostile, named = power.working in HOSTILE, [] if power.on == "self" else use.targets
    if hostile and any(each.id == lingering.charmer(actor) for each in use.targets):
        scene.disallow(f"{actor.name} is Charmed, and cannot harm the charmer.")
    reached = use.catch.in_sight if use.catch else [each for each in named if not each.hidden]
    scene.declare(
        f"{actor.name} {verb} {power.name}{f' on {listed(each.name for each in named)}' if named else ''}",
        _time_for(power),
        *more,
        *([use.stance.take] if use.catch else []),
        about=named,
        felt=bool(reached) and power.working is not Working.WARD,
    )
    if use.catch:
        blasts.land(scene, _blast_of(scene, force), use.catch)
    else:
        workings.work(scene, force, dice, use.targets)


def _time_for(power: Power) -> costs.Cost:
    def pay(scene: Scene) -> None:
        if power.takes == "minutes" and scene.now.fighting(scene.actor):
            scene.disallow(f"{power.name} takes some minutes, which a fight does not leave.")
        timed = {"action": costs.action, "bonus": costs.bonus_action, "reaction": costs.reaction}
        if power.takes in timed:
            timed[power.takes](scene)

    return pay


def has_time_for(world: World, who: Character, power: Power) -> bool:
    if power.takes in ("minutes", "free"):
        return not world.fighting(who) if power.takes == "minutes" else world.is_up(who)
    has = {"action": costs.has_action, "bonus": costs.has_bonus_action, "reaction": costs.has_reaction}
    return has[power.takes](world, who)


def owned(world: World, who: Character) -> list[Gift]:
    return [gift for gift, _gear in stats.of(world, who).powers.values()]


def is_spent(who: Character, gift: Gift) -> bool:
    return gift.key in who.spent.powers or gift.key in who.used_tonight


def _lacks_karma(world: World, who: Character, gift: Gift) -> bool:
    """Whoever gives an opponent such a talent gives them the Karma for it."""
    return gift.karma and not who.build.block and not boosts.can_spend(world, who)


def ready(world: World, who: Character) -> list[Gift]:
    """Those that they can use now."""
    return [
        gift
        for gift in owned(world, who)
        if not (is_spent(who, gift) or _lacks_karma(world, who, gift)) and has_time_for(world, who, gift)
        if gift.on != "vehicle" or stats.operated_by(world, who)
    ]


def ask_gift(scene: Scene) -> Use:
    world, actor = scene.world, scene.actor
    likeliest = next((each.key for each in ready(world, actor)), None)
    gift = scene.ask.row("power", "Use", owned(world, actor), likeliest)
    return ask_use(scene, Force.of(stats.of(world, actor), gift))


@action.ordered("use", "Use a talent or gear", ask=ask_gift, group="Fight", offered=owned, topic="powers")
def use(scene: Scene, order: Use) -> None:
    gift, gear = stats.of(scene.world, scene.actor).powers[order.force.power.key]

    def pay(scene: Scene) -> None:
        who = scene.current(scene.actor)
        if is_spent(who, gift):
            scene.disallow(f"{gift.name} can be used once {PERIODS.get(gift.once_per, 'only')}.")
        elif gift.once_per == "night":
            scene.edit(who).used_tonight = (*who.used_tonight, gift.key)
        elif gift.once_per:
            scene.edit(who).spent = replace(who.spent, powers=(*who.spent.powers, gift.key))
        if _lacks_karma(scene.now, who, gift):
            scene.disallow(f"{gift.name} takes 1 Karma, which {who.name} cannot spend now.")
        elif gift.karma and not who.build.block:
            scene.put(boosts.having_spent(scene.now, scene.current(who)))
        if gear:
            supplies.use_up(scene, who, "gear", gear)
        if gift.working in HOSTILE:
            lingering.end_on(scene, who, "attack-or-spell")

    carry_out(scene, order, "uses", pay)
