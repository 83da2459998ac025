"""The order for an attack with a weapon, and the blows that it comes to."""

from operator import attrgetter
from typing import NamedTuple

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.world import Values
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import arms
from shadowtable.rulesets.sr6.combat.aiming import Circumstances
from shadowtable.rulesets.sr6.combat.blows import DISARM, KNOCKOUT, Blow
from shadowtable.rulesets.sr6.combat.pools import attack_rating, weapon_pool
from shadowtable.rulesets.sr6.core import crew, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.magic import barriers, foci
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Mode, Range, Trait, Weapon

CALLED_DICE, CALLED_DAMAGE, VITALS_DAMAGE, RATING_A_METRE = -4, 2, 3, 2
SEVERAL = {"wide": "Second target", "fa": "Also in the area"}  # The modes that cover more than one.
FROM_COVER = Spend("from-cover", 2, "Fire from Cover, with no extra Minor")
ANTICIPATION = Spend("anticipation", 4, "Anticipation, the full pool on each target")
KNOCKOUT_BLOW = Spend(KNOCKOUT, 2, "Knockout Blow")
DISARMING = Spend(DISARM, 5, "Disarm")
VITALS = Spend("vitals", 5, f"Vitals, +{VITALS_DAMAGE} damage")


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


class Attack(NamedTuple):
    volley: Volley
    radius: int = 1  # Of full auto, in metres.
    called: bool = False
    off_hand: bool = False
    circumstances: Circumstances = Circumstances()
    spend: Spend = rolling.NO_EDGE
    ground: Values | None = None  # See `aiming.picked`.
    barrier: int = 0  # The Structure of one that it must pass through.
    dose: Pick | None = None  # The toxin that it carries.
    area: Area | None = None  # Of full auto on a map.

    @property
    def arm(self) -> Effect | None:
        """The disabled one that it is made with."""
        effects = self.volley.group[0].effects
        return statuses.disabled(effects, "arm", other_one=self.off_hand) if effects else None


def check_reach(volley: Volley) -> None:
    if volley.band not in volley.weapon.ranges:
        raise IllegalError(f"{volley.weapon.name} cannot attack at {volley.band.capitalize()} range.")


def rating_of(world: World, volley: Volley, radius: int = 1) -> int:
    check_reach(volley)
    shooter, weapon, mode = volley.group[0], volley.weapon, volley.mode
    rating = (
        attack_rating(world, shooter, arms.as_loaded(world, shooter, weapon), volley.band)
        + len(volley.group)
        - 1
    )
    rating += mode.attack_rating + arms.steadying(world, shooter, weapon, mode) - RATING_A_METRE * (radius - 1)
    if volley.sprayed and rating < 0:
        raise IllegalError(f"Full auto over that area would take the Attack Rating to {rating}.")
    return max(0, rating)


def pool_against(world: World, order: Attack, target: Character) -> Pool:
    """Before Edge, and before it is split."""
    volley, (actor, *helpers) = order.volley, order.volley.group
    tags = [*order.circumstances.senses, *pools.using(order.arm)]
    turn = world.turn(crew.operator(world, actor))
    for each in volley.targets if volley.sprayed else [target]:
        tags += pools.fears(actor, each)
    pool = weapon_pool(world, actor, volley.weapon, volley.band, tags).plus("Aim", turn.aim if turn else 0)
    pool = pool.plus("Called shot", CALLED_DICE * order.called).plus("Group", len(helpers) // 2)
    if (cover := actor.effect("cover")) and cover.level == 4:
        pool = pool.plus("Periscope", any(part.periscope for part in arms.parts(world, actor, volley.weapon)))
    return order.circumstances.modifiers.on(pool._replace(boostable=False) if _clumsy(world, order) else pool)


def _clumsy(world: World, order: Attack) -> bool:
    return order.off_hand and not stats.has(world, order.volley.group[0], Trait.AMBIDEXTROUS)


def blows_of(scene: Scene, order: Attack) -> list[Blow]:
    world, volley, spend = scene.world, order.volley, order.spend
    actor, melee, rating = volley.group[0], volley.melee, rating_of(world, volley, order.radius)
    extra = volley.mode.damage + CALLED_DAMAGE * order.called + VITALS_DAMAGE * (spend.key == VITALS.key)
    shares = 1 if volley.sprayed or spend.key == ANTICIPATION.key else len(volley.targets)
    exposed = melee and world.settings.no_cover_in_melee
    harm = arms.harm(arms.as_loaded(world, actor, volley.weapon), extra).through(order.barrier)
    harm = foci.enchanted(world, actor, volley.weapon, harm) if actor.effects else harm
    turn = world.turn(actor)
    scoped = bool(turn and turn.aim and any(part.scope for part in arms.parts(world, actor, volley.weapon)))
    return [
        Blow(
            _split(spend.on(scene, pool_against(world, order, target)), shares),
            rating,
            pools.defense(
                world, target, volley.band, (*order.circumstances.guard, *pools.fears(target, actor))
            ),
            stats.defense_rating(world, target).value,
            harm.through(barriers.between(actor, target)),
            melee,
            spend,
            gives_edge=not _clumsy(world, order),
            scoped=scoped,
        )
        for target in ([each.without("cover") for each in volley.targets] if exposed else volley.targets)
    ]


def best_armored(blows: list[Blow]) -> Blow:
    """An attack gives Edge once, by this one. The hidden count only where there is nobody else."""
    if len(blows) == 1:
        return blows[0]
    return max([each for each in blows if not each.target.hidden] or blows, key=attrgetter("defense_rating"))


def _split(pool: Pool, shares: int) -> Pool:
    return pool.plus(f"Split {shares} ways", pool.size // shares - pool.size) if shares > 1 else pool
