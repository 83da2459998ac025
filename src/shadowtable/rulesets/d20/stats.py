"""A character's numbers as they stand, with every trait and effect counted."""

from collections.abc import Iterable, Sequence

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace, worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.d20.build import TRADITIONS, Build, Kind
from shadowtable.rulesets.d20.core import load, rules
from shadowtable.rulesets.d20.core.load import Burden
from shadowtable.rulesets.d20.core.modifiers import Source, bonuses
from shadowtable.rulesets.d20.core.traits import Traits
from shadowtable.rulesets.d20.health.rules import Guard, covers, healing_bonus, threshold
from shadowtable.rulesets.d20.rigging import rules as vehicles
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, Plane, World
from shadowtable.rulesets.d20.tables import Condition
from shadowtable.rulesets.d20.vocabulary import (
    ABILITIES,
    ADVANTAGE,
    DISADVANTAGE,
    DODGING,
    FAILURE,
    IMMUNITY,
    PRONE,
    RESISTANCE,
    SENSELESS,
    UNCONSCIOUS,
    VULNERABILITY,
    Harm,
)

# The levels of exhaustion from which each thing holds.
HALF_SPEED, HALF_HP, NO_SPEED, FATAL = 2, 4, 5, 6
_TIRED = {"check": 1, "attack": 3, "save": 3}  # Each has disadvantage.
_MOST_DEXTERITY = {"medium": 2}
_HARM_TAGS = ("harm", *(f"harm.{each}" for each in Harm))
_EMPTY_BODY = Effect(
    "projecting",
    "Projecting",
    (Modifier("attacked", 1, ADVANTAGE), Modifier("save.str", 1, FAILURE), Modifier("save.dex", 1, FAILURE)),
)


class Stats(Traits):
    exhaustion = 0

    @kept
    def in_state(self, stowed: tuple[str, ...], exhaustion: int, down: str, projecting: bool) -> "Stats":
        """With the effects that nobody set. `down` is the word for their state at 0 HP."""
        effects, rows, bare = self.effects, self.settings.conditions, self._with((), stowed, 0)
        if down:
            implied = replace(rows[UNCONSCIOUS].effect(), name=down), rows[PRONE].effect()
            effects += tuple(each for each in implied if all(each.key != had.key for had in self.effects))
        if exhaustion := exhaustion + bare.overstrain:
            tired = tuple(Modifier(on, 1, DISADVANTAGE) for on, level in _TIRED.items() if exhaustion >= level)
            effects += (Effect("exhaustion", "Exhaustion", tired),)
        effects += (load.OVERLOADED,) * (bare.burden >= Burden.OVERLOADED) + (_EMPTY_BODY,) * projecting
        return self._with(effects[len(self.effects) :], stowed, exhaustion)

    @worked_out
    def strained(self) -> bool:
        """Whether their implants or their load bring effects with them."""
        return bool(self.overstrain or self.burden >= Burden.OVERLOADED)

    @kept
    def operated(self, driver: "Stats") -> "Stats":
        """A vehicle, with what its operator lends it."""
        block = self.build.block
        assert block is not None
        nimble = min(block.nimble, max(0, driver.modifier(driver.best_of("dex", "int"))))
        lent = [Effect("operator", "Operator", (Modifier("ac", nimble),))] if nimble else []
        if rigs(driver, self):
            bonus = (Modifier(on, driver.proficiency) for on in ("ac", "attack", "damage", "save", "check"))
            lent.append(Effect("drone-rigger", "Drone Rigger", tuple(bonus)))
        return self._with(tuple(lent), self.stowed, self.exhaustion)

    def _with(self, more: tuple[Effect, ...], stowed: tuple[str, ...], exhaustion: int) -> "Stats":
        own = Stats(self.settings, self.build, self.effects + more)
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
            full = first * (2 if self.settings.doubled_first_die else 1)
            fixed = sum(rules.fixed_hp(die) * count for die, count in self.hit_dice.items())
            dice = Part("Hit Dice", fixed - rules.fixed_hp(first) + full + build.rolled_hp)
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
        if block and (block.armor or self.is_vehicle):
            size = Part(block.size.capitalize(), vehicles.size_penalty(block.size))
            return self.stat("ac", "AC", Part("Base", 10), size, Part("Armor", block.armor))
        caps = [
            *(
                _MOST_DEXTERITY.get(each.group) if each.most_dexterity is None else each.most_dexterity
                for each in self.worn
            ),
            load.MOST_DEXTERITY.get(self.burden) if suit else None,
        ]
        counted = min([self.modifier("dex"), *(cap for cap in caps if cap is not None)])
        if suit and suit.group == "heavy" and suit.most_dexterity is None:
            counted = 0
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
        block = self.build.block
        base = threshold(self.settings, self.build.level, self.score("str"), self.score("con"), self.size)
        parts = base.parts
        if block and block.threshold:
            parts = (Part("Base", block.threshold),)
        elif self.is_vehicle:
            parts = vehicles.threshold(self.score("str"), self.size).parts
        elif block and self.settings.plain_thresholds:
            parts = tuple(each for each in parts if each.label != "Proficiency")
        return self.stat("threshold", base.name, *parts)

    @worked_out
    def is_vehicle(self) -> bool:
        """Whether the rules for vehicles hold for it."""
        return self.build.kind is Kind.VEHICLE and self.settings.vehicle_rules

    @worked_out
    def load(self) -> int:
        return load.standard(max(0, self.score("str")), self.species, self.size) + self.value("load")

    @worked_out
    def burden(self) -> Burden:
        """A stat block's Speed and AC allow for what it carries."""
        counts = self.settings.load_counts and not self.build.block
        return load.burden(self.weight, self.load) if counts else Burden.NONE

    @worked_out
    def strain_limit(self) -> int:
        return min(self.score("con"), self.score("cha")) + self.value("strain-limit")

    @worked_out
    def excess_strain(self) -> int:
        """As levels of exhaustion."""
        return max(0, self.strain - self.strain_limit + 1) // 2 if self.strain else 0

    @property
    def overstrain(self) -> int:
        return min(self.excess_strain, FATAL - 1)

    @property
    def magic_lost(self) -> int:
        """The Strain that harms magic."""
        return max(0, self.strain - self.value("strain-excused"))

    @worked_out
    def casting(self) -> str:
        """The ability."""
        if not self.settings.magic_points:
            return self.best_of("int", "wis", "cha")
        return TRADITIONS.get(self.build.tradition) or self.best_of(*TRADITIONS.values())

    @worked_out
    def magic_points(self) -> int:
        """Or the casts, where a campaign counts those."""
        if not self.settings.magic_points:
            return self.proficiency
        level = self.build.level if self.build.block else self.build.levels.get("magic-user", 0)
        return max(0, max(1, 2 * level + self.modifier(self.casting)) + self.value("mp") - 2 * self.magic_lost)

    @worked_out
    def speed(self) -> int:
        if self.exhaustion >= NO_SPEED or self.held or self.burden is Burden.IMMOBILE:
            return 0
        weak = not self.build.block and any(each.strength > self.score("str") for each in self.worn)
        slowed = load.SLOWED_BY * (weak + (self.burden is Burden.ENCUMBERED))
        feet = max(0, (self.build.block or self.species).speed + self.value("speed") - slowed)
        feet = feet * max(1, 2 + self.value("half-speeds")) // 2
        feet = min(feet, load.CRAWL) if self.burden is Burden.OVERLOADED else feet
        return feet // 2 if self.exhaustion >= HALF_SPEED else feet

    @kept
    def guard(self, harm: Harm) -> Guard:
        points = self.hardness.value + (self.value("ballistic") if harm is Harm.BALLISTIC else 0)
        return Guard(max(0, points), *(covers(kinds, harm) for kinds in self._guarded))

    @worked_out
    def _guarded(self) -> list[set[str]]:
        """The kinds of harm that they resist, are vulnerable to, and are immune to."""
        found: dict[str, set[str]] = {RESISTANCE: set(), VULNERABILITY: set(), IMMUNITY: set()}
        for _effect, each in self.sources(_HARM_TAGS):
            kind = each.on.partition(".")[2]
            found[each.channel].update([kind] if kind else Harm)
        return list(found.values())

    @worked_out
    def karma(self) -> int:
        level = self.build.heroic_level
        gained = self.value("karma") - (self.magic_lost if "adept" in self.build.levels else 0)
        return max(0, rules.karma(self.settings, level, self.species) + gained) if level else 0

    @property
    def healing_bonus(self) -> int:
        return healing_bonus(self.settings, self.score("con"), hardy=self.species.hardy)


def of(world: World, who: Character) -> Stats:
    own = Stats.of(world.settings, who.build.identity, who.effects)
    if who.dying or who.exhaustion or who.stowed or who.plane or own.strained:
        down = who.dying.word if who.dying else ""
        own = own.in_state(who.stowed, who.exhaustion, down, who.plane is Plane.PROJECTING)
    if who.operator and (driver := at_the_controls(world, who)):
        return own.operated(of(world, driver))
    return own


def at_the_controls(world: World, vehicle: Character) -> Character | None:
    """Without anyone, it is on autopilot or idle."""
    driver = world.characters.get(vehicle.operator)
    if driver is None or driver.operator or driver.plane or vehicle.build.kind is not Kind.VEHICLE:
        return None
    return None if is_out(driver) or of(world, driver).incapacitated else driver


def rigs(driver: Stats, vehicle: Stats) -> bool:
    """Whether it is a drone in the hands of a Drone Rigger."""
    block = vehicle.build.block
    return bool(block and block.skill == "drone-pilot" and driver.ranks["drone-rigger"])


def operated_by(world: World, who: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.operator == who.id and not each.dead]


def unaffected(settings: Settings, build: Build) -> Stats:
    return Stats.of(settings, build.identity, ())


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
