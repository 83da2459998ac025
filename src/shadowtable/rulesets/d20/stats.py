"""A character's numbers as they stand, with every trait and effect counted."""

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20 import levels, wounds
from shadowtable.rulesets.d20.modifiers import bonuses, conditions, lasting, sources
from shadowtable.rulesets.d20.rows import Harm
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.traits import Traits, traits
from shadowtable.rulesets.d20.vocabulary import ABILITIES, IMMUNITY, RESISTANCE, SENSELESS, VULNERABILITY
from shadowtable.rulesets.d20.wounds import Guard

# The levels of exhaustion from which each thing holds.
HALF_SPEED, HALF_HP, NO_SPEED, FATAL = 2, 4, 5, 6
_MOST_DEXTERITY_IN_MEDIUM_ARMOR = 2


def of(world: World, who: Character) -> Traits:
    return traits(world.settings, who.build, who.stowed)


def stat(world: World, who: Character, key: str, name: str = "", *base: Part) -> Explained:
    return Explained(name, (*base, *bonuses(sources(world, who, (key,)))))


@lasting
def value(world: World, who: Character, key: str) -> int:
    """What traits and effects add to a stat."""
    found = sources(world, who, (key,))
    return Explained(key, tuple(bonuses(found))).value if found else 0


def ability(world: World, who: Character, key: str) -> Explained:
    return stat(world, who, key, ABILITIES[key], Part("Base", who.build.scores.get(key, 10)))


@lasting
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
        first = world.settings.classes[build.first_class].hit_die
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


@lasting
def max_hp(world: World, who: Character) -> int:
    return max(1, hit_points(world, who).value)


def hp(world: World, who: Character) -> int:
    """Only damage brings someone to 0: a maximum that shrinks does not."""
    return 0 if who.dying or who.dead else max(1, max_hp(world, who) - who.damage)


@lasting
def armor_class(world: World, who: Character) -> Explained:
    own, block = of(world, who), who.build.block
    if block and block.ac:
        return stat(world, who, "ac", "AC", Part("Base", block.ac))
    dexterity, group = modifier(world, who, "dex"), own.suit.group if own.suit else ""
    counted = {"medium": min(dexterity, _MOST_DEXTERITY_IN_MEDIUM_ARMOR), "heavy": 0}.get(group, dexterity)
    base = Part(own.suit.name, own.suit.ac) if own.suit else Part("Unarmored", 10)
    found = stat(world, who, "ac", "AC", base).plus("Dexterity", counted)
    return found.plus(own.shield.name, own.shield.ac) if own.shield else found


def hardness(world: World, who: Character) -> Explained:
    found = stat(world, who, "hardness", "Hardness")
    if not world.settings.only_best_hardness:
        return found
    gains = [part for part in found.parts if part.amount > 0 and not part.ignored]
    best = max(gains, key=lambda part: part.amount, default=None)
    parts = (
        replace(part, ignored="does not stack") if part in gains and part is not best else part
        for part in found.parts
    )
    return Explained(found.name, tuple(parts))


@lasting
def threshold(world: World, who: Character) -> Explained:
    scores = score(world, who, "str"), score(world, who, "con")
    base = wounds.threshold(world.settings, who.build.level, *scores, of(world, who).size)
    return stat(world, who, "threshold", base.name, *base.parts)


@lasting
def speed(world: World, who: Character) -> int:
    if who.exhaustion >= NO_SPEED or any(each.stops_movement for each in conditions(world, who)):
        return 0
    feet = max(0, of(world, who).speed + value(world, who, "speed"))
    return feet // 2 if who.exhaustion >= HALF_SPEED else feet


@lasting
def guard(world: World, who: Character, harm: Harm) -> Guard:
    points = hardness(world, who).value
    if harm is Harm.BALLISTIC:
        points += value(world, who, "ballistic")
    ways = {each.channel for _effect, each in sources(world, who, ("harm", f"harm.{harm}"))}
    return Guard(max(0, points), RESISTANCE in ways, VULNERABILITY in ways, IMMUNITY in ways)


@lasting
def karma(world: World, who: Character) -> int:
    if not who.build.heroic_level:
        return 0
    allowance = levels.karma(world.settings, who.build.heroic_level, of(world, who).species)
    return max(0, allowance + value(world, who, "karma"))


def karma_left(world: World, who: Character) -> int:
    return max(0, karma(world, who) - who.karma_spent)


def hit_dice_left(world: World, who: Character) -> dict[int, int]:
    """By their sides, the largest first."""
    owned = sorted(of(world, who).hit_dice.items(), reverse=True)
    return {die: left for die, count in owned if (left := count - who.hit_dice_spent.get(str(die), 0)) > 0}


def healing_bonus(world: World, who: Character) -> int:
    return wounds.healing_bonus(world.settings, score(world, who, "con"), hardy=of(world, who).species.hardy)


def is_out(who: Character) -> bool:
    if who.dead or who.dying:
        return True
    return bool(who.effects) and any(effect.key in SENSELESS for effect in who.effects)


def incapacitated(world: World, who: Character) -> bool:
    return who.dead or any(each.incapacitates for each in conditions(world, who))


def kept_up_by(world: World, caster: Character) -> list[Effect]:
    everyone = world.characters.values()
    return [each for who in everyone for each in who.effects if each.kept_up and each.source == caster.id]
