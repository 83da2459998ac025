"""Shooting and striking."""

from collections.abc import Sequence

from shadowtable.engine.actions import area_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.seats import GM_ONLY, to_name
from shadowtable.engine.text import counted, listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, blows, costs, volleys
from shadowtable.rulesets.sr6.combat.attack_form import ask_attack
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.combat.volleys import FROM_COVER, Attack, Volley
from shadowtable.rulesets.sr6.core import crew, edge, pools, rolling
from shadowtable.rulesets.sr6.core.events import Fought
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import doses
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.state import ATTACKING, Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Damage, Element, Range

action = Actions()


def is_armed(world: World, who: Character) -> bool:
    """A machine with a driver is fired by them."""
    return not who.machine or bool(stats.of(world, who).in_hand and not stats.driver(world, who))


@action.ordered("attack", "Attack", ask=ask_attack, group="Fight", offered=is_armed, topic="attacks")
def attack(scene: Scene, order: Attack) -> None:
    volley, spend, strikes = order.volley, order.spend, volleys.blows_of(scene, order)
    actor = volley.group[0]
    _check(scene, volley, strikes[0].attack)
    majors, minors = costs.with_limb(1, 0, order.arm)
    minors += order.called + volley.multiple + (bool(actor.effect("cover")) and spend.key != FROM_COVER.key)
    attackers, victims = to_name(volley.group), area_forms.to_be_named(scene, order.area, volley.targets)
    scene.declare(
        _title(volley, attackers, victims) if scene.answerer.reads else "",
        costs.actions(majors, minors),
        *(costs.actions(1, bool(each.effect("cover")), who=each, anytime=True) for each in volley.group[1:]),
        _use(volley),
        aiming.keep(order.ground),
        volleys.best_armored(strikes).edge_award,
        *([edge.from_the_rig(actor), edge.earning(strikes[0].attack)] if actor.machine else ()),
        *([doses.using_up(order.dose)] if order.dose else ()),
        spend.cost,
        about=[*attackers, *victims],
        by=attackers[0],
        felt=not victims[0].hidden,
    )
    if unseen := [each for each in volley.group if each not in attackers]:
        scene.say(f"With them, unseen: {_names(unseen)}.", *unseen)
    landed = _let_fly(scene, volley, strikes, order.area)
    if order.dose and landed[0] is not None:
        doses.expose(scene, scene.character(volley.targets[0].id), order.dose)
    if actor.bond:
        scene.tell(Fought(actor.id))


def _let_fly(scene: Scene, volley: Volley, strikes: list[Blow], area: Area | None) -> list[int | None]:
    if volley.sprayed:
        hits = rolling.roll(scene, strikes[0].attack).successes
        landed = scene.each(strikes, lambda blow: blow.play(scene, hits))
        # The GM's own form lists the hidden as well.
        if hits and (near := area_forms.strays(scene, area, aiming.targets(scene))) is not None:
            harm = {name: str(value) for name, value in strikes[0].harm._asdict().items()}
            scene.schedule(
                "stray-fire",
                scene.actor,
                0,
                volley=scene.id,
                hits=str(hits),
                range=volley.band.value,
                **harm,
                **near,
            )
        return landed
    rolled = [(blow, rolling.roll(scene, blow.attack).successes) for blow in strikes]
    return scene.each(rolled, lambda each: each[0].play(scene, each[1]))


@action("stray-fire", "Full auto", by=By.QUEUE, topic="attacks")
def stray_fire(scene: Scene) -> None:
    world, shooter, sent = scene.world, scene.actor, scene.ask.fixed
    hits, band = int(sent("hits")), Range(sent("range"))
    harm = Harm(int(sent("damage")), Damage(sent("kind")), Element(sent("element")), int(sent("status_rating")))
    scene.declare(f"{shooter.name}'s full auto sweeps the area", audience=GM_ONLY)
    for target in stage.caught_unseen(scene, f"{shooter.name}'s full auto", lurking(scene)):
        blows.resolve(
            scene, shooter, pools.defense(world, target, band, pools.fears(target, shooter)), harm, hits
        )


def lurking(scene: Scene) -> list[Character]:
    return [each for each in aiming.targets(scene) if each.hidden]


def _title(volley: Volley, attackers: Sequence[Character], victims: Sequence[Character]) -> str:
    verb = "strike" if volley.melee else "attack" if volley.weapon.melee else "shoot"
    return f"{_names(attackers)} {verb}{'s' * (len(attackers) == 1)} {_names(victims)} ({volley.weapon.name})"


def _names(characters: Sequence[Character]) -> str:
    return listed(each.name for each in characters)


def _check(scene: Scene, volley: Volley, pool: Pool) -> None:
    actor, weapon = volley.group[0], volley.weapon
    costs.check_owing(scene)
    if actor.machine and actor is scene.actor and actor.machine.orders != ATTACKING:
        scene.disallow(f"{actor.name} has no order to attack.")
    if volley.mode.key == "wide" and len(volley.targets) != 2:
        raise IllegalError("A wide burst has two targets: tick one more.")
    if pool.fails == "untrained":
        raise IllegalError(f"{pool.title} cannot be used untrained.")
    if weapon.strength and stats.value(scene.world, actor, "strength") < weapon.strength:
        scene.disallow(f"{weapon.name} needs Strength {weapon.strength}.")
    for each in volley.group:
        if weapon.ammo and (left := stats.loaded(each, weapon)) < volley.bullets:
            scene.disallow(
                f"{each.name}'s {weapon.name} has {counted(left, 'shot')} left, not {volley.bullets}."
            )
    for target in volley.targets:
        aiming.warn_if_unseen(scene, target, sensor=bool(actor.machine))


def _use(volley: Volley) -> Cost:
    """Spends the ammunition and the aim, and keeps the form for next time."""

    def pay(scene: Scene) -> None:
        weapon = volley.weapon
        last = {
            "target": volley.targets[0].id,
            "weapon": weapon.key,
            "range": str(volley.band),
            "mode": volley.mode.key,
        }
        for each in volley.group:
            turn = scene.edit_turn(crew.operator(scene.now, each))
            turn.aim, turn.last = 0, last
            if weapon.ammo:
                fired = scene.current(each).fired
                shots = min(weapon.ammo, fired.get(weapon.key, 0) + volley.bullets)
                scene.edit(each).fired = {**fired, weapon.key: shots}

    return pay
