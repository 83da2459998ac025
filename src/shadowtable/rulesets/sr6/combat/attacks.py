"""Shooting and striking."""

from operator import attrgetter
from typing import NamedTuple

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.frozen import remembered, replace
from shadowtable.engine.model.seats import GM_ONLY, in_sight
from shadowtable.engine.text import counted, listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import arms, blows, costs
from shadowtable.rulesets.sr6.combat.blows import DISARM, KNOCKOUT, Blow
from shadowtable.rulesets.sr6.combat.pools import attack_rating, weapon_pool
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Damage, Element, Mode, Range, Weapon
from shadowtable.rulesets.sr6.vocabulary import SIGHT

CALLED_DICE, CALLED_DAMAGE, VITALS_DAMAGE, RATING_A_METRE = -4, 2, 3, 2
SEVERAL = {"wide": "Second target", "fa": "Also in the area"}  # The modes that cover more than one.
FROM_COVER = Spend("from-cover", 2, "Fire from Cover, with no extra Minor")
ANTICIPATION = Spend("anticipation", 4, "Anticipation, the full pool on each target")
KNOCKOUT_BLOW = Spend(KNOCKOUT, 2, "Knockout Blow")
DISARMING = Spend(DISARM, 5, "Disarm")
VITALS = Spend("vitals", 5, f"Vitals, +{VITALS_DAMAGE} damage")

action = Actions()


class Volley(NamedTuple):
    """Who fires what at whom."""

    group: list[Character]
    weapon: Weapon
    band: Range
    mode: Mode
    targets: list[Character]

    @property
    def melee(self) -> bool:
        return self.weapon.melee and self.band is Range.CLOSE

    @property
    def sprayed(self) -> bool:
        return self.mode.key == "fa"

    @property
    def multiple(self) -> bool:
        """The Multiple Attacks action, as against a mode that covers several targets by itself."""
        return len(self.targets) > 1 and self.mode.key not in SEVERAL

    @property
    def bullets(self) -> int:
        return self.mode.bullets * (len(self.targets) if self.multiple else 1)


@action("attack", "Attack", group="Fight", topic="attacks")
def attack(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    volley = _ask_volley(scene)
    weapon, band, turn, helpers = volley.weapon, volley.band, world.turn(actor), len(volley.group) - 1
    rating = _ask_rating(scene, volley)
    with ask.folded(rolling.MORE):
        called = ask.switch("called", f"Call a Shot: −4 dice, +{CALLED_DAMAGE} damage")
        off_hand = ask.switch("off_hand", "With the other hand: no Edge")
        senses = rolling.ask_senses(scene, actor, "attack", SIGHT)
        guard = rolling.ask_senses(scene, volley.targets[0], "defense")
        modified = rolling.ask_modifiers(scene)
    arm = statuses.disabled(actor.effects, "arm", other_one=off_hand)

    def pool_against(*targets: Character) -> Pool:
        tags = (*senses, *pools.using(arm), *(tag for each in targets for tag in pools.fears(actor, each)))
        pool = weapon_pool(world, actor, weapon, band, tags).plus("Aim", turn.aim if turn else 0)
        pool = pool.plus("Called shot", CALLED_DICE * called).plus("Group", helpers // 2)
        return modified(pool._replace(boostable=False) if off_hand else pool)

    plain = [pool_against(*volley.targets) if volley.sprayed else pool_against(each) for each in volley.targets]
    with ask.folded("Edge"):
        spend = rolling.ask_edge(scene, plain[0], *rolling.AGAINST_SOMEONE, *_edge_actions(volley))
    harm = arms.harm(weapon, volley.mode.damage + CALLED_DAMAGE * called + VITALS_DAMAGE * (spend is VITALS))
    shares = 1 if volley.sprayed or spend is ANTICIPATION else len(volley.targets)
    strikes = [
        Blow(
            _split(spend.on(scene, pool), shares),
            rating,
            pools.defense(world, target, band, (*guard, *pools.fears(target, actor))),
            stats.defense_rating(world, target).value,
            harm,
            volley.melee,
            spend,
            gives_edge=not off_hand,
        )
        for pool, target in zip(plain, volley.targets, strict=True)
    ]
    for blow in strikes[:1] if volley.sprayed else strikes:
        blow.show(scene)
    _check(scene, volley, plain[0])

    majors, minors = costs.with_limb(1, 0, arm)
    minors += called + volley.multiple + (bool(actor.effect("cover")) and spend is not FROM_COVER)
    attackers, victims = (in_sight(side) or side for side in (volley.group, volley.targets))
    verb = ("strike" if volley.melee else "attack" if weapon.melee else "shoot") + "s" * (len(attackers) == 1)
    scene.declare(
        f"{_names(attackers)} {verb} {_names(victims)} ({weapon.name})",
        costs.actions(majors, minors),
        *(costs.actions(1, bool(each.effect("cover")), who=each, anytime=True) for each in volley.group[1:]),
        use(volley),
        spend.cost,
        # An attack gives Edge once, by its best-armored target.
        max((each for each in strikes if each.target in victims), key=attrgetter("defense_rating")).edge_award,
        about=[*attackers, *victims],
        by=attackers[0],
        felt=not victims[0].hidden,
    )
    if unseen := [each for each in volley.group if each not in attackers]:
        scene.say(f"With them, unseen: {_names(unseen)}.", *unseen)
    let_fly(scene, volley, strikes)


def let_fly(scene: Scene, volley: Volley, strikes: list[Blow]) -> None:
    if volley.sprayed:
        hits = rolling.roll(scene, strikes[0].attack).successes
        scene.each(strikes, lambda blow: blow.play(scene, hits))
        # The GM's own form lists the hidden as well.
        if hits and not scene.seat.gm and _lurking(scene):
            harm = {name: str(value) for name, value in strikes[0].harm._asdict().items()}
            scene.schedule(
                "stray-fire", scene.actor, 0, volley=scene.id, hits=str(hits), range=volley.band.value, **harm
            )
    else:
        rolled = [(blow, rolling.roll(scene, blow.attack).successes) for blow in strikes]
        scene.each(rolled, lambda each: each[0].play(scene, each[1]))


@action("stray-fire", "Full auto", by=By.QUEUE, topic="attacks")
def stray_fire(scene: Scene) -> None:
    world, shooter, sent = scene.world, scene.actor, scene.ask.fixed
    hits, band = int(sent("hits")), Range(sent("range"))
    harm = Harm(int(sent("damage")), Damage(sent("kind")), Element(sent("element")), int(sent("status_rating")))
    scene.declare(f"{shooter.name}'s full auto sweeps the area", audience=GM_ONLY)
    for target in stage.caught_unseen(scene, f"{shooter.name}'s full auto", _lurking(scene)):
        blows.resolve(
            scene, shooter, pools.defense(world, target, band, pools.fears(target, shooter)), harm, hits
        )


def _lurking(scene: Scene) -> list[Character]:
    return [each for each in blows.targets(scene) if each.hidden]


def _names(characters: list[Character]) -> str:
    return listed(each.name for each in characters)


def _ask_volley(scene: Scene) -> Volley:
    ask, world, actor = scene.ask, scene.world, scene.actor
    turn, among = world.turn(actor), blows.targets(scene)
    last = turn.last if turn else {}
    standing = [each.id for each in among if each.id == last.get("target") and not stats.is_out(world, each)]
    target = ask.character("target", "Target", among, *standing)
    weapons = arms.in_hand(world, actor)
    chosen = ask.one("weapon", "Weapon", arms.labelled(weapons), last.get("weapon"))
    weapon = next(each for each in weapons if each.key == chosen)
    usual = last.get("range") if last.get("weapon") == weapon.key else None
    band = (
        Range.CLOSE
        if list(weapon.ranges) == [Range.CLOSE]
        else blows.ask_range(scene, usual or arms.usual_range(weapon))
    )
    modes = arms.labelled_modes(world.settings, weapon)
    mode = world.settings.modes[ask.one("mode", "Mode", modes, last.get("mode")) if len(modes) > 1 else "ss"]
    # A tactic names everyone in the area, the target included.
    others = [each for each in among if each is not target] if ask.showing else among
    with ask.folded("" if mode.key in SEVERAL else rolling.MORE):
        label = SEVERAL.get(mode.key, "Multiple Attacks: also at")
        also = ask.characters("also", label, others, required=False) if len(among) > 1 else []
    with ask.folded(rolling.MORE):
        targets = [blows.ask_cover(scene, target), *(each for each in also if each is not target)]
    if world.settings.no_cover_in_melee and weapon.melee and band is Range.CLOSE:
        targets = [each.without("cover") for each in targets]
    return Volley([actor, *_ask_group(scene, weapon, targets)], weapon, band, mode, targets)


def _ask_group(scene: Scene, weapon: Weapon, targets: list[Character]) -> list[Character]:
    world, group, spared = scene.world, scene.actor.build.group, {each.id for each in targets}
    mates = [
        each
        for each in (scene.others() if group else ())
        if each.build.group == group
        and each.id not in spared
        and able(world, each)
        and costs.payment(world, each, 1, 0)
        and weapon.key in arms.labelled(arms.in_hand(world, each))
    ]
    return scene.ask.characters("with", "Together with", mates, required=False) if mates else []


def _ask_rating(scene: Scene, volley: Volley) -> int:
    weapon, band = volley.weapon, volley.band
    if band not in weapon.ranges:
        raise IllegalError(f"{weapon.name} cannot attack at {band.capitalize()} range.")
    rating = attack_rating(scene.world, scene.actor, weapon, band) + len(volley.group) - 1
    rating += volley.mode.attack_rating
    if volley.sprayed:
        rating -= RATING_A_METRE * (scene.ask.number("radius", "Radius in metres", 1, 10, 1) - 1)
        if rating < 0:
            raise IllegalError(f"Full auto over that area would take the Attack Rating to {rating}.")
    return max(0, rating)


def _edge_actions(volley: Volley) -> list[Spend]:
    cover = volley.group[0].effect("cover")
    offers = (
        (cover and cover.level == 4 and not volley.melee, FROM_COVER),
        (volley.melee, KNOCKOUT_BLOW),
        (volley.multiple and not volley.melee, ANTICIPATION),
        (True, DISARMING),
        (True, VITALS),
    )
    return [spend for offered, spend in offers if offered]


def _split(pool: Pool, shares: int) -> Pool:
    return pool.plus(f"Split {shares} ways", pool.size // shares - pool.size) if shares > 1 else pool


def _check(scene: Scene, volley: Volley, pool: Pool) -> None:
    actor, weapon = scene.actor, volley.weapon
    if volley.mode.key == "wide" and len(volley.targets) != 2:
        raise IllegalError("A wide burst has two targets: tick one more.")
    if pool.fails == "untrained":
        raise IllegalError(f"{pool.title} cannot be used untrained.")
    if stats.value(scene.world, actor, "strength") < weapon.strength:
        scene.disallow(f"{weapon.name} needs Strength {weapon.strength}.")
    for each in volley.group:
        if weapon.ammo and (left := stats.loaded(each, weapon)) < volley.bullets:
            scene.disallow(
                f"{each.name}'s {weapon.name} has {counted(left, 'shot')} left, not {volley.bullets}."
            )
    for target in volley.targets:
        blows.warn_if_unseen(scene, target)


def use(volley: Volley) -> Cost:
    """Spends the ammunition and the aim, and keeps the form for next time."""

    def pay(scene: Scene) -> None:
        weapon = volley.weapon
        last = {
            "target": volley.targets[0].id,
            "weapon": weapon.key,
            "range": volley.band.value,
            "mode": volley.mode.key,
        }
        for each in volley.group:
            draft_turn = scene.edit_turn(each)
            draft_turn.aim, draft_turn.last = 0, last
            if weapon.ammo:
                scene.put(_emptier(scene.now, scene.current(each), weapon, volley.bullets))

    return pay


@remembered
def _emptier(world: World, shooter: Character, weapon: Weapon, bullets: int) -> Character:
    fired = min(weapon.ammo, shooter.fired.get(weapon.key, 0) + bullets)
    return replace(shooter, fired={**shooter.fired, weapon.key: fired})
