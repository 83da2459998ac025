"""How someone unplayed fights."""

from collections.abc import Sequence
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from shadowtable.dice.sums import Total
from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import (
    ammunition,
    arms,
    attacks,
    blasts,
    costs,
    cover,
    grenades,
    lingering,
    manoeuvres,
    rules,
    shooting,
)
from shadowtable.rulesets.d20.combat.blasts import Catch
from shadowtable.rulesets.d20.combat.blows import IN_THE_OPEN, Shelter, Shot, Sight
from shadowtable.rulesets.d20.combat.distance import (
    CLOSE,
    FEET,
    FOOT,
    LONG,
    band,
    cover_of,
    cover_on,
    feet_between,
)
from shadowtable.rulesets.d20.combat.rules import Attack, Delivery, Grade, Outcome
from shadowtable.rulesets.d20.combat.shooting import Stance
from shadowtable.rulesets.d20.core.dice import D20, Mode, damage_dice
from shadowtable.rulesets.d20.core.pools import USUAL
from shadowtable.rulesets.d20.health.hindrances import able
from shadowtable.rulesets.d20.magic import casting
from shadowtable.rulesets.d20.state import Character, Turn, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import FRIGHTENED, PRONE, Harm

USUAL_EDGE = 7  # The faces of a d20 that hit a usual AC without a bonus.
_SHARE_TAKEN = 0.75  # Of autofire at an area, as every other victim saves for half.


class Fire(Enum):
    SINGLE = auto()
    BURST = auto()
    AUTO = auto()
    SPRAY = auto()


class Option(NamedTuple):
    """One way to use a weapon."""

    weapon: Weapon
    fire: Fire
    rounds: int
    reach: int
    bonus: int
    damage: float
    helped: bool
    hindered: bool


def ready(world: World, who: Character) -> bool:
    """After the action there can still be another attack, the feet of a Dash, or a Rally."""
    turn = world.turn(who)
    if turn is None or turn.ending or not able(world, who):
        return False
    return bool(not turn.acted or turn.attacks_left or turn.dashes or stats.of(world, who).ranks["rally"])


def tactic(world: World, who: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Blast a group, or use the best weapon that reaches, or else close in."""
    turn = world.turn(who)
    assert turn is not None
    if who.effects and not (foes := fair_game(who, foes)):
        return None
    feet = feet_between(world, who, foes[0], ground)
    if turn.acted and not turn.attacks_left:
        return _close_in(world, who, turn, feet) if turn.dashes else None
    return (not turn.acted and _grenade(world, who, foes, ground, feet)) or _shoot(
        world, who, turn, foes, ground, feet
    )


def fair_game(who: Character, foes: Sequence[Character]) -> Sequence[Character]:
    return [each for each in foes if each.id != lingering.charmer(who)]


def catch(
    world: World,
    who: Character,
    foes: Sequence[Character],
    ground: Ground,
    size: int,
    within: int,
    shape: str = "radius",
) -> Catch | None:
    """Those whom a blast would catch. Nobody wastes one on a lone foe, or on full cover.

    Its `size`, and the range `within` which it is aimed, count on a map. Both are in feet.
    """
    if len(foes) < 2:
        return None
    if world.map and not who.plane:
        near = [each for each in foes if (feet_between(world, who, each, ground) or 0) <= within]
        area = paying(world, who, near, size * FOOT, shape)
        return blasts.catch_of(area.catches(world, blasts.exposed_to(world)), area) if area else None
    caught = foes[: ground.per_blast]
    shelters = {foe.id: _shelter(world, foe, ground) for foe in caught}
    grades = {key: Grade.NONE if each.soft else each.grade for key, each in shelters.items()}
    return None if all(each is Grade.FULL for each in grades.values()) else Catch(caught, grades)


def stance(world: World, who: Character) -> Stance:
    return Stance(ducks_back=shooting.can_duck_back(world, who))


def _shelter(world: World, foe: Character, ground: Ground) -> Shelter:
    return (
        Shelter.of(world, foe, cover_of(world, foe, ground.cover)) if foe.cover or ground.cover else IN_THE_OPEN
    )


def _grenade(
    world: World, who: Character, foes: Sequence[Character], ground: Ground, feet: int | None
) -> Move | None:
    for weapon in grenades.explosives(world, who):
        most = max(weapon.normal_range, weapon.long_range)
        ready = (feet or 0) <= most and arms.is_loaded(who, weapon)
        if ready and (group := catch(world, who, foes, ground, weapon.radius, most)):
            feet = feet_between(world, who, group.caught[0], ground)
            delivery = Delivery(long_range=band(weapon, feet) == LONG)
            return grenades.explosive.by(who, grenades.Throw(weapon, delivery, group, stance(world, who)))
    return None


@kept
def _options(own: Stats) -> list[Option]:
    options, rounds = [], own.settings.autofire_rounds
    for weapon in arms.weapons(own):
        if weapon.radius or not arms.can_wield(own, weapon):
            continue
        terms = arms.attack_terms(own, weapon, USUAL)
        reach = max(weapon.normal_range, weapon.long_range) if weapon.ranged else own.species.reach
        damage, edges = average(arms.damage(own, weapon)), (bool(terms.helps), bool(terms.hinders))
        options.append(
            Option(weapon, Fire.SINGLE, 1, max(reach, FEET[CLOSE]), terms.bonus.value, damage, *edges)
        )
        if weapon.burst:
            bonus = terms.bonus.value - own.settings.burst_penalty
            dice = rules.enlarged(arms.damage(own, weapon), 1, 1)
            options.append(
                Option(weapon, Fire.BURST, own.settings.burst_rounds, reach, bonus, average(dice), *edges)
            )
        if weapon.autofire:
            bonus = terms.bonus.including(shooting.recoil(own, False)).value
            burst = Attack(D20(), 0, arms.damage(own, weapon, True), autofire=True)
            damage = average(rules.dice_for(own.settings, burst, Outcome.HIT))
            sprayed = _SHARE_TAKEN * average(damage_dice(weapon.damage))
            options += [
                Option(weapon, Fire.AUTO, rounds, reach, bonus, damage, *edges),
                Option(weapon, Fire.SPRAY, rounds, weapon.normal_range, bonus, sprayed, *edges),
            ]
    return options


@kept
def liked_ranges(own: Stats) -> tuple[float, float]:
    """In metres: the normal range of the option that promises most, and the longest range of any."""
    best = max(_options(own), key=lambda each: each.damage * (USUAL_EDGE + each.bonus), default=None)
    longest = max((each.reach for each in _options(own) if each.weapon.ranged), default=0)
    return FOOT * (best.weapon.normal_range if best else 0), FOOT * longest


def average(dice: Total) -> float:
    return dice.bonus + sum(sides + 1 for sides in dice.sides) / 2


@kept
def _ranked(
    own: Stats, ac: int, hardness: tuple[int, int], sprayed: int, feet: int | None
) -> list[tuple[float, Option]]:
    """Roughly the damage to expect of each option, the best first. `hardness` is plain, then ballistic."""
    promises = []
    for option in _options(own):
        weapon, sprays = option.weapon, option.fire is Fire.SPRAY
        needed, victims = (own.settings.spray_target, sprayed) if sprays else (ac, 1)
        hits = min(19, max(1, 21 + option.bonus - needed)) / 20
        awkward = weapon.ranged and not sprays and band(weapon, feet) in (CLOSE, LONG)
        if (mode := Mode.of(option.helped, option.hindered or awkward)) is not Mode.NORMAL:
            hits = 1 - (1 - hits) ** 2 if mode is Mode.ADVANTAGE else hits**2
        if victims:
            promises.append(
                (victims * hits * max(0.1, option.damage - hardness[weapon.harm is Harm.BALLISTIC]), option)
            )
    return sorted(promises, key=itemgetter(0), reverse=True)


@kept
def _hardness(own: Stats) -> tuple[int, int]:
    return own.guard(Harm.PHYSICAL).hardness, own.guard(Harm.BALLISTIC).hardness


def _shoot(
    world: World, who: Character, turn: Turn, foes: Sequence[Character], ground: Ground, feet: int | None
) -> Move | None:
    """Reload when two turns with what is loaded promise less than one with what is not."""
    theirs, shelter = stats.of(world, foes[0]), _shelter(world, foes[0], ground)
    if line := world.map and positions.between(world, who, foes[0]):
        shelter = Shelter.of(world, foes[0], cover_on(world, line, foes[0]))
    ac = theirs.armor_class.value + (0 if shelter.soft else shelter.grade.aimed.bonus)
    sprayed = min(len(foes), ground.per_blast) if len(foes) > 1 and not shelter.blocks else 0
    if sprayed and world.map:
        sprays = (each.reach for each in _options(stats.of(world, who)) if each.fire is Fire.SPRAY)
        group = (
            catch(world, who, foes, ground, grenades.SPRAY_FEET, reach, "cube")
            if (reach := min(sprays, default=0))
            else None
        )
        sprayed = sum(not stats.is_out(each) for each in group.caught) if group else 0
    ranked = _ranked(stats.of(world, who), ac, _hardness(theirs), sprayed, feet)
    if turn.acted:
        ranked = [
            each
            for each in ranked
            if each[1].fire in (Fire.SINGLE, Fire.BURST) and each[1].weapon.group != arms.SPELL
        ]
    if feet:
        # Nobody gives up cover if something reaches from behind it.
        stays = cover_of(world, who, ground.cover) != "none" and any(each.reach >= feet for _, each in ranked)
        nearest = feet if stays else feet - _stride(world, who)
        ranked = [each for each in ranked if each[1].reach >= nearest]
    if not ranked:
        return _close_in(world, who, turn, feet)
    if who.fired:
        ranked = [each for each in ranked if _can_fire(world, who, each[1])] or ranked
    most, best = ranked[0]
    for promise, option in ranked:
        if arms.is_loaded(who, option.weapon, option.rounds) and (turn.acted or 2 * promise >= most):
            if feet and feet > option.reach:
                return manoeuvres.move.by(who, manoeuvres.Stride(feet - option.reach, closes=True))
            if option.fire is Fire.SPRAY and (
                group := catch(world, who, foes, ground, grenades.SPRAY_FEET, option.reach, "cube")
            ):
                return grenades.spray.by(who, grenades.Burst(option.weapon, group, stance(world, who)))
            return _attack(world, who, turn, option, foes[0], shelter, feet)
    reloads = (
        not turn.acted and who.fired.get(best.weapon.key) and ammunition.can_reload(world, who, best.weapon)
    )
    return ammunition.reload.by(who, best.weapon) if reloads else None


def _can_fire(world: World, who: Character, option: Option) -> bool:
    """At once, or after reloading."""
    weapon = option.weapon
    return arms.is_loaded(who, weapon, option.rounds) or ammunition.can_reload(world, who, weapon)


def _stride(world: World, who: Character) -> int:
    """How far they can still get in this turn."""
    if who.effect(FRIGHTENED) or world.map:
        return 0
    return costs.feet_left(world, who) // (2 if who.effect(PRONE) else 1)


def _close_in(world: World, who: Character, turn: Turn, feet: int | None) -> Move | None:
    """With nothing that reaches, they move and Dash."""
    reach = max((each.reach for each in _options(stats.of(world, who))), default=0)
    if (
        world.map
        or not (feet and reach and feet > reach and manoeuvres.can_walk(world, who))
        or who.effect(FRIGHTENED)
    ):
        return None
    if not turn.acted:
        return manoeuvres.dash.by(who, None)
    stride = min(_stride(world, who), feet - reach)
    return manoeuvres.move.by(who, manoeuvres.Stride(stride, closes=True)) if stride else None


def _attack(
    world: World, who: Character, turn: Turn, option: Option, foe: Character, shelter: Shelter, feet: int | None
) -> Move:
    weapon, posture = option.weapon, stance(world, who)
    if not weapon.ranged:
        shelter = IN_THE_OPEN
    elif shelter.is_new and not world.map and len(world.covers) < cover.MOST:
        # From now on it is a thing, which can be shot to pieces.
        shelter = shelter._replace(new=cover.made_of(world.settings, cover.USUAL_MATERIAL, shelter.grade))
    if shelter.grade.bonus and not (shelter.soft or turn.moved or turn.bonus_used or cover.is_deep(world, who)):
        posture = Stance(aims_at=foe.id)
    crowded, pressed = attacks.company(world, who, foe) if world.map and weapon.ranged else (False, False)
    shot = Shot(
        foe.id,
        weapon,
        band(weapon, feet),
        option.fire is Fire.AUTO,
        shelter,
        posture,
        Sight(crowded, pressed, lurking=who.hidden, flanked=attacks.hunts_in_a_pack(world, who, weapon)),
        burst=option.fire is Fire.BURST,
    )
    return casting.cast.by(who, shot) if weapon.group == arms.SPELL else attacks.attack.by(who, shot)
