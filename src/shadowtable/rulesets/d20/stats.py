"""A character's numbers as they stand, with every trait and effect counted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from shadowtable.engine.effects import Effect, Modifier
from shadowtable.engine.explained import Explained, Part
from shadowtable.engine.frozen import remembered
from shadowtable.rulesets.d20 import levels, wounds
from shadowtable.rulesets.d20.rows import Condition, Harm
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.traits import Traits, traits
from shadowtable.rulesets.d20.vocabulary import (
    ABILITIES,
    BONUS_TYPES,
    DISADVANTAGE,
    DODGING,
    IMMUNITY,
    RESISTANCE,
    UNCONSCIOUS,
    VULNERABILITY,
)
from shadowtable.rulesets.d20.wounds import Guard

Source = tuple[Effect, Modifier]
# The levels of exhaustion from which each thing holds.
HALF_SPEED, HALF_HP, NO_SPEED, FATAL = 2, 4, 5, 6
_TIRED = {"check": 1, "attack": 3, "save": 3}
_MOST_DEXTERITY_IN_MEDIUM_ARMOR = 2


@remembered
def of(world: World, who: Character) -> Traits:
    return traits(world.rules, who.build, who.stowed)


@remembered
def effects(world: World, who: Character) -> Sequence[Effect]:
    """Those that were set, and those that follow from their state."""
    found = who.effects
    if who.dying and not who.effect(UNCONSCIOUS):
        found = (*found, world.rules.conditions[UNCONSCIOUS].effect())
    if who.exhaustion:
        tired = tuple(Modifier(on, 1, DISADVANTAGE) for on, level in _TIRED.items() if who.exhaustion >= level)
        found = (*found, Effect("exhaustion", "Exhaustion", tired))
    if who.effect(DODGING) and any(row.incapacitates or row.stops_movement for row in _rows(world, found)):
        return [effect for effect in found if effect.key != DODGING]
    return found


def conditions(world: World, who: Character) -> Iterator[Condition]:
    return _rows(world, effects(world, who))


def _rows(world: World, found: Iterable[Effect]) -> Iterator[Condition]:
    rows = world.rules.every_condition
    return (rows[effect.key] for effect in found if effect.key in rows)


def sources(world: World, who: Character, tags: Sequence[str], more: Iterable[Effect] = ()) -> list[Source]:
    """Every modifier that bears on something with these tags."""
    lasting = of(world, who).modifiers
    found = [source for tag in tags for source in lasting.get(tag, ())]
    found += [
        (effect, each)
        for effect in (*effects(world, who), *more)
        for each in effect.modifiers
        if each.on in tags
    ]
    return [source for source in found if not source[1].when or source[1].when in tags]


def bonuses(found: Iterable[Source]) -> list[Part]:
    """Only the highest bonus of each type counts. Untyped ones and penalties all do."""
    parts: list[Part] = []
    best: dict[str, int] = {}
    for effect, modifier in found:
        kind = modifier.channel
        if kind and kind not in BONUS_TYPES:
            continue
        amount = modifier.by * (effect.level if modifier.per_level else 1)
        parts.append(Part(f"{effect.name}, {kind}" if kind else effect.name, amount, secret=effect.secret))
        if kind and amount > 0:
            rival, newest = best.setdefault(kind, len(parts) - 1), len(parts) - 1
            if rival != newest:
                best[kind], loser = (newest, rival) if amount > parts[rival].amount else (rival, newest)
                parts[loser] = replace(parts[loser], ignored="does not stack")
    return parts


def reasons(found: Iterable[Source], channel: str) -> tuple[Part, ...]:
    """The effects that give advantage, resistance or the like."""
    giving = {effect.name: effect.secret for effect, modifier in found if modifier.channel == channel}
    return tuple(Part(name, 1, secret=secret) for name, secret in giving.items())


def stat(world: World, who: Character, key: str, name: str = "", *base: Part) -> Explained:
    return Explained(name, (*base, *bonuses(sources(world, who, (key,)))))


def value(world: World, who: Character, key: str) -> int:
    """What traits and effects add to a stat."""
    found = sources(world, who, (key,))
    return Explained(key, tuple(bonuses(found))).value if found else 0


def ability(world: World, who: Character, key: str) -> Explained:
    return stat(world, who, key, ABILITIES[key], Part("Base", who.build.scores.get(key, 10)))


@remembered
def score(world: World, who: Character, key: str) -> int:
    return who.build.scores.get(key, 10) + value(world, who, key)


def modifier(world: World, who: Character, key: str) -> int:
    return levels.modifier(score(world, who, key))


def best_of(world: World, who: Character, *abilities: str) -> str:
    return max(abilities, key=lambda key: score(world, who, key))


def proficiency(who: Character) -> int:
    return levels.proficiency(who.build.level)


def hit_points(world: World, who: Character) -> Explained:
    build = who.build
    if build.block:
        found = stat(world, who, "hp", "Hit points", Part("Base", build.block.hp))
    else:
        first = world.rules.classes[build.first_class].hit_die
        fixed = sum(levels.fixed_hp(die) * count for die, count in of(world, who).hit_dice.items())
        dice = Part("Hit Dice", fixed - levels.fixed_hp(first) + first + build.rolled_hp)
        found = stat(
            world,
            who,
            "hp",
            "Hit points",
            dice,
            Part("Constitution", modifier(world, who, "con") * build.level),
        )
    return found.plus("Exhaustion", found.value // 2 - found.value) if who.exhaustion >= HALF_HP else found


@remembered
def max_hp(world: World, who: Character) -> int:
    return max(1, hit_points(world, who).value)


def hp(world: World, who: Character) -> int:
    """Only damage brings someone to 0: a maximum that shrinks does not."""
    return 0 if who.dying or who.dead else max(1, max_hp(world, who) - who.damage)


@remembered
def armor_class(world: World, who: Character) -> Explained:
    own, block = of(world, who), who.build.block
    if block and block.ac:
        return stat(world, who, "ac", "AC", Part("Base", block.ac))
    dexterity, group = modifier(world, who, "dex"), own.suit.group if own.suit else ""
    counted = {"medium": min(dexterity, _MOST_DEXTERITY_IN_MEDIUM_ARMOR), "heavy": 0}.get(group, dexterity)
    base = Part(own.suit.name, own.suit.ac) if own.suit else Part("Unarmored", 10)
    found = stat(world, who, "ac", "AC", base).plus("Dexterity", counted)
    return found.plus(own.shield.name, own.shield.ac) if own.shield else found


def threshold(world: World, who: Character) -> Explained:
    scores = score(world, who, "str"), score(world, who, "con")
    base = wounds.threshold(world.rules, who.build.level, *scores, of(world, who).size)
    return stat(world, who, "threshold", base.name, *base.parts)


@remembered
def speed(world: World, who: Character) -> int:
    if who.exhaustion >= NO_SPEED or any(each.stops_movement for each in conditions(world, who)):
        return 0
    feet = max(0, of(world, who).speed + value(world, who, "speed"))
    return feet // 2 if who.exhaustion >= HALF_SPEED else feet


@remembered
def guard(world: World, who: Character, harm: Harm) -> Guard:
    hardness = value(world, who, "hardness")
    if harm is Harm.BALLISTIC:
        hardness += value(world, who, "ballistic")
    ways = {each.channel for _effect, each in sources(world, who, ("harm", f"harm.{harm}"))}
    return Guard(max(0, hardness), RESISTANCE in ways, VULNERABILITY in ways, IMMUNITY in ways)


def karma(world: World, who: Character) -> int:
    if not who.build.heroic_level:
        return 0
    allowance = levels.karma(world.rules, who.build.heroic_level, of(world, who).species)
    return max(0, allowance + value(world, who, "karma"))


def karma_left(world: World, who: Character) -> int:
    return max(0, karma(world, who) - who.karma_spent)


def hit_dice_left(world: World, who: Character) -> dict[int, int]:
    """By their sides, the largest first."""
    owned = sorted(of(world, who).hit_dice.items(), reverse=True)
    return {die: left for die, count in owned if (left := count - who.hit_dice_spent.get(str(die), 0)) > 0}


def healing_bonus(world: World, who: Character) -> int:
    return wounds.healing_bonus(world.rules, score(world, who, "con"), hardy=of(world, who).species.hardy)


def is_out(who: Character) -> bool:
    return who.dead or who.dying is not None or any(who.effect(key) for key in (UNCONSCIOUS, "petrified"))


def incapacitated(world: World, who: Character) -> bool:
    return who.dead or any(each.incapacitates for each in conditions(world, who))


@remembered
def able(world: World, who: Character) -> bool:
    return not who.dead and not any(each.incapacitates or each.stops_actions for each in conditions(world, who))


def kept_up_by(world: World, caster: Character) -> list[Effect]:
    everyone = world.characters.values()
    return [each for who in everyone for each in who.effects if each.kept_up and each.source == caster.id]
