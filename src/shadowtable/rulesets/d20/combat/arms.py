"""A weapon in someone's hands: its attack roll, its damage and its ammunition."""

from collections import Counter

from shadowtable.dice.sums import Handful, Total
from shadowtable.engine.actions import supplies
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import KEEN, Kind
from shadowtable.rulesets.d20.combat import costs, rules
from shadowtable.rulesets.d20.core import modifiers, pools
from shadowtable.rulesets.d20.core.dice import damage_dice, written
from shadowtable.rulesets.d20.core.pools import Check, Circumstances
from shadowtable.rulesets.d20.magic.tables import Power, Spell, Working
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import ABILITIES

# Two groups with which everyone who has the weapon is proficient.
UNARMED, SPELL = "unarmed", "spell"
BOLT_LEVELS = (5, 11, 17)


@kept
def weapons(own: Stats) -> list[Weapon]:
    """With the bolts that cost nothing."""
    settings, build = own.settings, own.build
    bolts = (bolt(own, each, 0) for each in own.spells if each.working is Working.BOLT and not each.cost)
    carried = {pick.key: as_picked(settings.row(pick), pick) for pick in own.carried("weapons")}
    implanted = (settings.row(pick).weapon for pick in build.picked("implants"))
    carried |= {key: settings.weapons[key] for key in implanted if key}
    return [*bolts, *carried.values(), *([] if build.kind is Kind.VEHICLE else [_bare_hands(own)])]


def as_picked(weapon: Weapon, pick: Pick) -> Weapon:
    if pick.option == KEEN:
        return replace(weapon, name=f"{weapon.name}, keen", keen=True)
    return replace(weapon, name=pick.option) if pick.option else weapon


@kept
def bolt(own: Stats, spell: Spell, raised: int) -> Weapon:
    feet = 0 if spell.touch else max(5, spell.feet)
    return Weapon(
        key=spell.key,
        name=spell.name,
        origin=spell.origin,
        group=SPELL,
        damage=written(dice_of(own, spell, raised)),
        harm=spell.harm,
        normal_range=feet,
        long_range=feet,
    )


@kept
def dice_of(own: Stats, power: Power, raised: int) -> Total:
    """`raised` is by how much its Magnitude is above its own."""
    dice = damage_dice(power.dice)
    if not isinstance(power, Spell):
        return dice
    if not power.cost:
        dice = rules.enlarged(dice, 1 + sum(own.build.level >= step for step in BOLT_LEVELS))
    more, counts = damage_dice(power.more_dice or "0"), Counter[int]()
    for handful in (*dice.handfuls, *more.handfuls * raised):
        counts[handful.sides] += handful.dice
    bonus = own.modifier(own.casting) if power.working is Working.HEALING and power.adds_modifier else 0
    handfuls = tuple(Handful(count, sides) for sides, count in counts.items()) if raised else dice.handfuls
    return Total(handfuls, dice.bonus + more.bonus * raised + bonus)


def _bare_hands(own: Stats) -> Weapon:
    plain = Weapon(key=UNARMED, name="Unarmed", origin=Origin.BASE_GAME, group=UNARMED, damage="1")
    knacks = (own.settings.row(pick) for pick in own.knacks)
    better = [
        replace(plain, damage=each.unarmed, finesse=each.finesse, origin=each.origin)
        for each in knacks
        if each.unarmed
    ]
    return max([plain, *better], key=lambda each: damage_dice(each.damage).span[-1])


def ability_for(own: Stats, weapon: Weapon) -> str:
    if weapon.group == SPELL:
        return own.casting
    if weapon.mounted:
        return own.best_of("dex", "int")
    if weapon.finesse:
        return own.best_of("str", "dex")
    return "dex" if weapon.ranged else "str"


def is_proficient(own: Stats, weapon: Weapon) -> bool:
    return weapon.built_in or weapon.group in (UNARMED, SPELL) or weapon.group in own.proficiencies


@kept
def attack_terms(own: Stats, weapon: Weapon, given: Circumstances) -> pools.Terms:
    tags = (
        "attack",
        "attack.ranged" if weapon.ranged else "attack.melee",
        "firearm" if weapon.firearm else "no-firearm",
        *["mounted"] * weapon.mounted,
    )
    found = pools.terms(own, ability_for(own, weapon), is_proficient(own, weapon), tags, given)
    return found._replace(bonus=found.bonus.plus("Accuracy", weapon.accuracy))


def attack_check(own: Stats, who: Character, weapon: Weapon, given: Circumstances = pools.USUAL) -> Check:
    return Check(who, weapon.name, *attack_terms(own, weapon, given), "attacks", naturals=True)


def hands_free(own: Stats) -> bool:
    """Whether they can do a melee weapon's two-handed damage."""
    return own.species.big_hands or (own.shield is None and own.value("one-handed") <= 0)


def can_wield(own: Stats, weapon: Weapon) -> bool:
    return not weapon.two_handed or hands_free(own)


@kept
def damage_bonus(own: Stats, weapon: Weapon, autofire: bool = False) -> Explained:
    if weapon.group == SPELL or weapon.radius:
        return Explained("Damage bonus")
    ability = ability_for(own, weapon)
    with_ability = own.settings.autofire_adds_ability or not autofire
    parts = [Part(ABILITIES[ability], own.modifier(ability))] if with_ability else []
    tags = ("damage",) if weapon.ranged else ("damage", "damage.melee")
    effort = max(1, own.modifier("con")) if own.value("effort") > 0 and not weapon.ranged else 0
    found = Explained("Damage bonus", (*parts, *modifiers.bonuses(own.sources(tags))))
    return found.plus(KEEN, int(weapon.keen)).plus("Extreme Effort", effort)


@kept
def damage(own: Stats, weapon: Weapon, autofire: bool = False) -> Total:
    dice = damage_dice(weapon.versatile if weapon.versatile and hands_free(own) else weapon.damage)
    if weapon.mounted:
        dice = rules.enlarged(dice, 1, max(0, own.value("gunner")))
    return Total(dice.handfuls, dice.bonus + damage_bonus(own, weapon, autofire).value)


def save_dc(own: Stats, weapon: Weapon) -> int:
    """Against an explosive, or autofire at an area."""
    expert = own.value("explosive-dc") if weapon.radius else 0
    if weapon.radius and own.settings.explosive_dc:
        return own.settings.explosive_dc + expert
    training = own.proficiency if is_proficient(own, weapon) else 0
    return 8 + training + own.modifier(ability_for(own, weapon) if weapon.mounted else "dex") + expert


def rounds_left(who: Character, weapon: Weapon) -> int:
    if weapon.thrown:
        return sum(pick.count for pick in who.build.picked("weapons") if pick.key == weapon.key)
    return max(0, weapon.rounds - who.fired.get(weapon.key, 0))


def is_loaded(who: Character, weapon: Weapon, rounds: int = 1) -> bool:
    return not (weapon.rounds or weapon.thrown) or rounds_left(who, weapon) >= rounds


def is_ready(world: World, who: Character, weapon: Weapon, rounds: int = 1) -> bool:
    return is_loaded(who, weapon, rounds) and can_wield(stats.of(world, who), weapon)


def ammunition(weapon: Weapon, rounds: int = 1, mount: str = "") -> costs.Cost:
    """`mount` is the vehicle whose weapon it is."""

    def pay(scene: Scene) -> None:
        who = scene.current(scene.character(mount) if mount else scene.actor)
        if not is_loaded(who, weapon, rounds):
            left = counted(rounds_left(who, weapon), "round")
            scene.disallow(f"The {weapon.name} has {left} left, and this takes {rounds}. Reload first.")
        if weapon.thrown:
            supplies.use_up(scene, who, "weapons", weapon.key)
        elif weapon.rounds:
            scene.edit(who).fired = {**who.fired, weapon.key: who.fired.get(weapon.key, 0) + rounds}

    return pay


def ask_weapon(
    scene: Scene, among: list[Weapon], default: str | None = None, *, at_area: bool = False
) -> Weapon:
    if not among:
        raise IllegalError(f"{scene.actor.name} has no weapon for that.")
    options = (
        {each.key: f"{each.name} {summary(scene.world, scene.actor, each, at_area=at_area)}" for each in among}
        if scene.ask.showing
        else {each.key: each.name for each in among}
    )
    chosen = scene.ask.one("weapon", "Weapon", options, default)
    return next(each for each in among if each.key == chosen)


def summary(world: World, who: Character, weapon: Weapon, *, at_area: bool = False) -> str:
    left = f" ({rounds_left(who, weapon)} left)" if weapon.rounds or weapon.thrown else ""
    dice = damage_dice(weapon.damage) if at_area else damage(stats.of(world, who), weapon)
    return f"{written(dice) if dice.sides else f'{max(0, dice.bonus)} damage'}{left}"
