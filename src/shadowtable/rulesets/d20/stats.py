"""A character's numbers as they stand, with every trait and effect counted."""

from collections.abc import Iterable, Sequence

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace, worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.d20.build import Build
from shadowtable.rulesets.d20.core import rules
from shadowtable.rulesets.d20.core.modifiers import Source, bonuses
from shadowtable.rulesets.d20.core.traits import Traits
from shadowtable.rulesets.d20.health.rules import Guard, healing_bonus, threshold
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import Condition, Harm
from shadowtable.rulesets.d20.vocabulary import (
    ABILITIES,
    DISADVANTAGE,
    DODGING,
    IMMUNITY,
    PRONE,
    RESISTANCE,
    SENSELESS,
    UNCONSCIOUS,
    VULNERABILITY,
)

# The levels of exhaustion from which each thing holds.
HALF_SPEED, HALF_HP, NO_SPEED, FATAL = 2, 4, 5, 6
_TIRED = {"check": 1, "attack": 3, "save": 3}  # Each has disadvantage.
_MOST_DEXTERITY_IN_MEDIUM_ARMOR = 2


class Stats(Traits):
    exhaustion = 0

    @kept
    def in_state(self, stowed: tuple[str, ...], exhaustion: int, down: str) -> "Stats":
        """With the effects that nobody set. `down` is the word for their state at 0 HP."""
        effects, rows = self.effects, self.settings.conditions
        if down:
            implied = replace(rows[UNCONSCIOUS].effect(), name=down), rows[PRONE].effect()
            effects += tuple(each for each in implied if all(each.key != had.key for had in self.effects))
        if exhaustion:
            tired = tuple(Modifier(on, 1, DISADVANTAGE) for on, level in _TIRED.items() if exhaustion >= level)
            effects += (Effect("exhaustion", "Exhaustion", tired),)
        own = Stats(self.settings, self.build, effects)
        own.stowed, own.exhaustion = stowed, exhaustion
        return own

    @worked_out
    def conditions(self) -> list[Condition]:
        rows = self.settings.every_condition
        return [rows[effect.key] for effect in self.effects if effect.key in rows]

    @worked_out
    def incapacitated(self) -> bool:
        return any(each.incapacitates for each in self.conditions)

    @worked_out
    def held(self) -> bool:
        return any(each.stops_movement for each in self.conditions)

    def sources(self, tags: Sequence[str], more: Iterable[Effect] = ()) -> list[Source]:
        """Every modifier that bears on something with these tags."""
        in_force = (
            each for each in self.effects if each.key != DODGING or not (self.incapacitated or self.held)
        )
        found = [source for tag in tags for source in self.modifiers.get(tag, ())]
        found += [
            (effect, each) for effect in (*in_force, *more) for each in effect.modifiers if each.on in tags
        ]
        return [source for source in found if not source[1].when or source[1].when in tags]

    def stat(self, key: str, name: str = "", *base: Part) -> Explained:
        return Explained(name, (*base, *bonuses(self.sources((key,)))))

    @kept
    def value(self, key: str) -> int:
        """What traits and effects add to a stat."""
        return self.stat(key).value

    def ability(self, key: str) -> Explained:
        return self.stat(key, ABILITIES[key], Part("Base", self.build.scores.get(key, 10)))

    @kept
    def score(self, key: str) -> int:
        return self.ability(key).value

    def modifier(self, key: str) -> int:
        return rules.modifier(self.score(key))

    def best_of(self, *abilities: str) -> str:
        return max(abilities, key=self.score)

    @worked_out
    def proficiency(self) -> int:
        return rules.proficiency(self.build.level)

    @worked_out
    def hit_points(self) -> Explained:
        build = self.build
        if build.block:
            base = [Part("Base", build.block.hp)]
        else:
            first = self.settings.classes[build.first_class].hit_die
            fixed = sum(rules.fixed_hp(die) * count for die, count in self.hit_dice.items())
            dice = Part("Hit Dice", fixed - rules.fixed_hp(first) + first + build.rolled_hp)
            base = [dice, Part("Constitution", self.modifier("con") * build.level)]
        found = self.stat("hp", "Hit points", *base)
        return found.plus("Exhaustion", found.value // 2 - found.value) if self.exhaustion >= HALF_HP else found

    @worked_out
    def max_hp(self) -> int:
        return max(1, self.hit_points.value)

    @worked_out
    def armor_class(self) -> Explained:
        block, suit = self.build.block, self.suit
        if block and block.ac:
            return self.stat("ac", "AC", Part("Base", block.ac))
        dexterity, group = self.modifier("dex"), suit.group if suit else ""
        counted = {"medium": min(dexterity, _MOST_DEXTERITY_IN_MEDIUM_ARMOR), "heavy": 0}.get(group, dexterity)
        base = Part(suit.name, suit.ac) if suit else Part("Unarmored", 10)
        found = self.stat("ac", "AC", base).plus("Dexterity", counted)
        return found.plus(self.shield.name, self.shield.ac) if self.shield else found

    @worked_out
    def hardness(self) -> Explained:
        found = self.stat("hardness", "Hardness")
        if not self.settings.only_best_hardness:
            return found
        gains = [part for part in found.parts if part.amount > 0 and not part.ignored]
        best = max(gains, key=lambda part: part.amount, default=None)
        parts = (
            replace(part, ignored="does not stack") if part in gains and part is not best else part
            for part in found.parts
        )
        return Explained(found.name, tuple(parts))

    @worked_out
    def threshold(self) -> Explained:
        base = threshold(self.settings, self.build.level, self.score("str"), self.score("con"), self.size)
        return self.stat("threshold", base.name, *base.parts)

    @worked_out
    def speed(self) -> int:
        if self.exhaustion >= NO_SPEED or self.held:
            return 0
        feet = max(0, (self.build.block or self.species).speed + self.value("speed"))
        return feet // 2 if self.exhaustion >= HALF_SPEED else feet

    @kept
    def guard(self, harm: Harm) -> Guard:
        points = self.hardness.value + (self.value("ballistic") if harm is Harm.BALLISTIC else 0)
        ways = {each.channel for _effect, each in self.sources(("harm", f"harm.{harm}"))}
        return Guard(max(0, points), RESISTANCE in ways, VULNERABILITY in ways, IMMUNITY in ways)

    @worked_out
    def karma(self) -> int:
        level = self.build.heroic_level
        return max(0, rules.karma(self.settings, level, self.species) + self.value("karma")) if level else 0

    @property
    def healing_bonus(self) -> int:
        return healing_bonus(self.settings, self.score("con"), hardy=self.species.hardy)


def of(world: World, who: Character) -> Stats:
    own = Stats.of(world.settings, who.build, who.effects)
    if who.dying or who.exhaustion or who.stowed:
        return own.in_state(who.stowed, who.exhaustion, who.dying.word if who.dying else "")
    return own


def unaffected(settings: Settings, build: Build) -> Stats:
    return Stats.of(settings, build, ())


def hp(world: World, who: Character) -> int:
    """Only damage brings someone to 0: a maximum that shrinks does not."""
    return 0 if who.dying or who.dead else max(1, of(world, who).max_hp - who.damage)


def karma_left(world: World, who: Character) -> int:
    return max(0, of(world, who).karma - who.karma_spent)


def hit_dice_left(world: World, who: Character) -> dict[int, int]:
    """By their sides, the largest first."""
    owned = sorted(of(world, who).hit_dice.items(), reverse=True)
    return {die: left for die, count in owned if (left := count - who.hit_dice_spent.get(str(die), 0)) > 0}


def is_out(who: Character) -> bool:
    if who.dead or who.dying:
        return True
    return bool(who.effects) and any(effect.key in SENSELESS for effect in who.effects)


def kept_up_by(world: World, caster: Character) -> list[Effect]:
    everyone = world.characters.values()
    return [each for who in everyone for each in who.effects if each.kept_up and each.source == caster.id]
