"""A weapon in someone's hands: its attack roll, its damage and its ammunition."""

from shadowtable.dice.sums import Total
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Build, Kind
from shadowtable.rulesets.d20.combat import costs, rules
from shadowtable.rulesets.d20.core import modifiers, pools
from shadowtable.rulesets.d20.core.dice import damage_dice, written
from shadowtable.rulesets.d20.core.pools import Check, Circumstances
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Spell, Weapon, Working
from shadowtable.rulesets.d20.vocabulary import ABILITIES

# Two groups with which everyone who has the weapon is proficient.
UNARMED, SPELL = "unarmed", "spell"
CASTING = ("int", "wis", "cha")
BOLT_LEVELS = (5, 11, 17)

action = Actions()


@kept
def weapons(own: Stats) -> list[Weapon]:
    settings, build = own.settings, own.build
    bolts = (_bolt(each, build.level) for each in own.spells if each.working is Working.BOLT)
    carried: dict[str, Weapon] = {pick.key: settings.row(pick) for pick in build.picked("weapons")}
    return [*bolts, *carried.values(), *([] if build.kind is Kind.VEHICLE else [_bare_hands(own)])]


def _bolt(spell: Spell, level: int) -> Weapon:
    times = 1 + sum(level >= step for step in BOLT_LEVELS)
    damage = rules.enlarged(damage_dice(spell.dice), times)
    feet = max(5, spell.feet)
    return Weapon(
        key=spell.key,
        name=spell.name,
        origin=spell.origin,
        group=SPELL,
        damage=written(damage),
        harm=spell.harm,
        normal_range=feet,
        long_range=feet,
    )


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
        return own.best_of(*CASTING)
    if weapon.finesse:
        return own.best_of("str", "dex")
    return "dex" if weapon.ranged else "str"


def is_proficient(own: Stats, weapon: Weapon) -> bool:
    return weapon.group in (UNARMED, SPELL) or weapon.group in own.proficiencies


@kept
def attack_terms(own: Stats, weapon: Weapon, given: Circumstances) -> pools.Terms:
    tags = (
        "attack",
        "attack.ranged" if weapon.ranged else "attack.melee",
        *([] if weapon.firearm else ["no-firearm"]),
    )
    return pools.terms(own, ability_for(own, weapon), is_proficient(own, weapon), tags, given)


def attack_check(own: Stats, who: Character, weapon: Weapon, given: Circumstances = pools.USUAL) -> Check:
    return Check(who, weapon.name, *attack_terms(own, weapon, given), "attacks", naturals=True)


def hands_free(own: Stats) -> bool:
    """Whether they can do a melee weapon's two-handed damage."""
    return own.species.big_hands or own.shield is None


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
    return Explained("Damage bonus", (*parts, *modifiers.bonuses(own.sources(tags))))


@kept
def damage(own: Stats, weapon: Weapon, autofire: bool = False) -> Total:
    dice = damage_dice(weapon.versatile if weapon.versatile and hands_free(own) else weapon.damage)
    return Total(dice.handfuls, dice.bonus + damage_bonus(own, weapon, autofire).value)


def save_dc(own: Stats, weapon: Weapon) -> int:
    """Against an explosive, or autofire at an area."""
    expert = own.value("explosive-dc") if weapon.radius else 0
    if weapon.radius and own.settings.explosive_dc:
        return own.settings.explosive_dc + expert
    training = own.proficiency if is_proficient(own, weapon) else 0
    return 8 + training + own.modifier("dex") + expert


def rounds_left(who: Character, weapon: Weapon) -> int:
    if weapon.thrown:
        return sum(pick.count for pick in who.build.picked("weapons") if pick.key == weapon.key)
    return max(0, weapon.rounds - who.fired.get(weapon.key, 0))


def is_loaded(who: Character, weapon: Weapon, rounds: int = 1) -> bool:
    return not (weapon.rounds or weapon.thrown) or rounds_left(who, weapon) >= rounds


def is_ready(world: World, who: Character, weapon: Weapon, rounds: int = 1) -> bool:
    return is_loaded(who, weapon, rounds) and can_wield(stats.of(world, who), weapon)


def ammunition(weapon: Weapon, rounds: int = 1) -> costs.Cost:
    def pay(scene: Scene) -> None:
        who = scene.current(scene.actor)
        if not is_loaded(who, weapon, rounds):
            left = counted(rounds_left(who, weapon), "round")
            scene.disallow(f"The {weapon.name.lower()} has {left} left, and this takes {rounds}. Reload first.")
        if weapon.thrown:
            scene.edit(who).build = _with_one_less(stats.unaffected(scene.now.settings, who.build), weapon.key)
        elif weapon.rounds:
            scene.edit(who).fired = {**who.fired, weapon.key: who.fired.get(weapon.key, 0) + rounds}

    return pay


@kept
def _with_one_less(own: Stats, key: str) -> Build:
    spent = next(pick for pick in own.build.picked("weapons") if pick.key == key)
    picks = (replace(each, count=each.count - 1) if each is spent else each for each in own.build.picks)
    return replace(own.build, picks=tuple(each for each in picks if each.count))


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


def reloadable(world: World, who: Character) -> list[Weapon]:
    return [each for each in weapons(stats.of(world, who)) if who.fired.get(each.key)]


def run_dry(world: World, who: Character) -> list[Weapon]:
    """Those that have too few rounds left for their heaviest fire."""
    burst = world.settings.autofire_rounds
    return [each for each in reloadable(world, who) if not is_loaded(who, each, burst if each.autofire else 1)]


def ask_reload(scene: Scene) -> Weapon:
    return ask_weapon(scene, reloadable(scene.world, scene.actor))


@action.ordered("reload", "Reload", ask=ask_reload, group="Fight", offered=reloadable, topic="attacks")
def reload(scene: Scene, weapon: Weapon) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} reloads ({weapon.name})", costs.action)
    scene.edit(actor).fired = {key: rounds for key, rounds in actor.fired.items() if key != weapon.key}
