"""A d20 roll with everything that bears on it: checks, saves and attack rolls alike."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, exact
from shadowtable.rulesets.d20 import modifiers, stats, wounds
from shadowtable.rulesets.d20.dice import D20, Mode
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES, ADVANTAGE, BONUS_TYPES, DISADVANTAGE, FAILURE

_MODES = {"": "Neither", ADVANTAGE: "Advantage", DISADVANTAGE: "Disadvantage"}


@dataclass(frozen=True)
class Circumstances:
    """What the table adds to a roll: modifiers, and the tags that other modifiers wait for."""

    effects: tuple[Effect, ...] = ()
    tags: tuple[str, ...] = ("fear",)

    def tagged(self, *tags: str) -> "Circumstances":
        return replace(self, tags=(*self.tags, *tags))


USUAL = Circumstances()


@dataclass(frozen=True)
class Check:
    who: Character
    title: str
    bonus: Explained
    helps: tuple[Part, ...] = ()
    hinders: tuple[Part, ...] = ()
    dooms: tuple[Part, ...] = ()  # What makes it fail without a roll.
    topic: str = "checks"
    naturals: bool = False
    needs: Faculty = Faculty.NONE

    @cached_property
    def die(self) -> D20:
        return D20(self.bonus.value, Mode.of(self.helps, self.hinders), self.naturals)

    @property
    def passive(self) -> int:
        return 10 + self.bonus.value + {Mode.ADVANTAGE: 5, Mode.DISADVANTAGE: -5}.get(self.die.mode, 0)

    def plus(self, label: str, amount: int) -> "Check":
        return replace(self, bonus=self.bonus.plus(label, amount)) if amount else self

    def helped(self, *why: str) -> "Check":
        """With advantage, for each reason that is not empty."""
        return replace(self, helps=(*self.helps, *_parts(why))) if any(why) else self

    def hindered(self, *why: str) -> "Check":
        return replace(self, hinders=(*self.hinders, *_parts(why))) if any(why) else self

    def named(self, title: str, dc: int, topic: str) -> "Check":
        """For a DC that follows from damage taken, which for an NPC is not the players' to know."""
        return replace(self, title=title if self.who.npc else f"{title}, DC {dc}", topic=topic)

    def doomed(self, why: str) -> "Check":
        return replace(self, dooms=(*self.dooms, Part(why, 1)))

    def roller(
        self, verdict: Callable[[int], str] | None = None, *, unasked: bool = False, secret: bool = False
    ) -> Roller:
        numbers = (self.bonus, Explained("Advantage", self.helps), Explained("Disadvantage", self.hinders))
        return Roller(
            self.who, self.title, numbers, verdict, frozenset({TEST}), unasked, secret, self.topic, self.needs
        )


def _parts(reasons: Iterable[str]) -> list[Part]:
    return [Part(reason, 1) for reason in reasons if reason]


class Terms(NamedTuple):
    """The part of a `Check` that is worked out from the character."""

    bonus: Explained
    helps: tuple[Part, ...]
    hinders: tuple[Part, ...]
    dooms: tuple[Part, ...]


def terms(
    world: World, who: Character, ability: str, proficiency: int, tags: tuple[str, ...], given: Circumstances
) -> Terms:
    """`proficiency` is how many times the proficiency bonus counts."""
    if given.effects:
        return _terms(world, who, ability, proficiency, tags + given.tags, given.effects)
    return _usual_terms(world, who, ability, proficiency, tags + given.tags)


def _terms(
    world: World,
    who: Character,
    ability: str,
    proficiency: int,
    tags: tuple[str, ...],
    more: tuple[Effect, ...] = (),
) -> Terms:
    found = modifiers.sources(world, who, ("any", f"roll.{ability}", *tags), more)
    bonus = Explained("Bonus", (Part(ABILITIES[ability], stats.modifier(world, who, ability)),))
    bonus = bonus.plus("Expertise" if proficiency > 1 else "Proficiency", proficiency * stats.proficiency(who))
    helps, hinders, dooms = (
        modifiers.reasons(found, channel) for channel in (ADVANTAGE, DISADVANTAGE, FAILURE)
    )
    return Terms(bonus.including(modifiers.bonuses(found)), helps, hinders, dooms)


_usual_terms = modifiers.lasting(_terms)


def ability_check(world: World, who: Character, ability: str, given: Circumstances = USUAL) -> Check:
    found = terms(world, who, ability, 0, ("check",), given)
    return Check(who, f"{ABILITIES[ability]} check", *found, needs=Faculty.MIND)


def skill_check(world: World, who: Character, key: str, given: Circumstances = USUAL) -> Check:
    skill, own = world.settings.skills[key], stats.of(world, who)
    scary = own.species.scary and (
        key == "intimidation" or (world.settings.scary_in_all_skills and skill.ability == "cha")
    )
    ability = stats.best_of(world, who, skill.ability, "str") if scary else skill.ability
    proficiency = (2 if key in who.build.expertise else 1) if key in own.skills else 0
    found = terms(world, who, ability, proficiency, ("check", f"skill.{key}"), given)
    return Check(who, skill.name, *found, needs=Faculty.MIND)


def save(world: World, who: Character, ability: str, given: Circumstances = USUAL) -> Check:
    proficient = ability in stats.of(world, who).saves
    found = terms(world, who, ability, proficient, ("save", f"save.{ability}"), given)
    needs = Faculty.DEFENCE if ability in ("str", "dex") else Faculty.LIFE
    return Check(who, f"{ABILITIES[ability]} save", *found, needs=needs)


def initiative(world: World, who: Character) -> Check:
    return Check(who, "Initiative", *terms(world, who, "dex", 0, ("check", "initiative"), USUAL), topic="turns")


def ask_circumstances(scene: Scene, rollers: Iterable[Character]) -> Circumstances:
    ask = scene.ask
    with ask.folded("More modifiers"):
        mode = ask.one("mode", "The situation gives", _MODES)
        bonus = ask.number("bonus", "Other bonus", -30, 30)
        kind = (
            ask.one("type", "Its type", {"": "Untyped"} | {each: each.capitalize() for each in BONUS_TYPES})
            if bonus > 0
            else ""
        )
        afraid = any(who.effect("frightened") for who in rollers)
        calm = afraid and not ask.switch("fear", "The source of the fear is in sight", True)
    if not (mode or bonus or calm):
        return USUAL
    given = (*([Modifier("any", 1, mode)] if mode else []), *([Modifier("any", bonus, kind)] if bonus else []))
    return Circumstances((Effect("", "Situation", given),), () if calm else USUAL.tags)


def show(scene: Scene, check: Check, chances: Callable[[], Mapping[str, Fraction]] = dict) -> None:
    scene.ask.forecast(
        lambda: Forecast(check.roller(), check.die, str(check.die), chances()), about=[check.who]
    )


def show_against(scene: Scene, check: Check, dc: int) -> None:
    def chances() -> dict[str, Fraction]:
        passing = chance(exact(scene.world.settings, wounds.passes, "roll", check.die, dc), bool)
        return {f"DC {dc}": Fraction(0) if check.dooms else passing}

    show(scene, check, chances)


def roll(scene: Scene, check: Check, *, unasked: bool = False, secret: bool = False) -> int:
    return scene.roll(check.roller(unasked=unasked, secret=secret), check.die).total


def passes(scene: Scene, check: Check, dc: int, *, secret: bool = False) -> bool:
    if check.dooms:
        scene.say(f"{check.who.name} fails the {check.title} without a roll.", check.who)
        return False
    if scene.hindrance(check.who, check.needs):
        # Unless they rolled before it befell them, they score the least, and no bonus saves that.
        dc = max(dc, check.die.span[0] + 1)
    play = scene.play(
        scene.world.settings,
        roll=lambda _: check.roller(lambda total: "success" if total >= dc else "failure", secret=secret),
    )
    return wounds.passes(play, "roll", check.die, dc)
