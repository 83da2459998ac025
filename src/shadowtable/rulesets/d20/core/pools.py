"""A d20 roll with everything that bears on it: checks, saves and attack rolls alike."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.core import modifiers
from shadowtable.rulesets.d20.core.dice import D20, Mode, d20
from shadowtable.rulesets.d20.state import Character, Plane, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.vocabulary import ABILITIES, ADVANTAGE, DISADVANTAGE, FAILURE


class Circumstances(NamedTuple):
    """What the table adds to a roll: modifiers, and the tags that other modifiers wait for."""

    effects: tuple[Effect, ...] = ()
    tags: tuple[str, ...] = ("fear",)

    def tagged(self, *tags: str) -> "Circumstances":
        return self._replace(tags=(*self.tags, *tags))


USUAL = Circumstances()
_ASTRAL_SKILLS = ("initiative", "stealth")


class Check(NamedTuple):
    who: Character
    title: str
    bonus: Explained
    helps: tuple[Part, ...] = ()
    hinders: tuple[Part, ...] = ()
    dooms: tuple[Part, ...] = ()  # What makes it fail without a roll.
    topic: str = "checks"
    naturals: bool = False
    needs: Faculty = Faculty.NONE
    verdicts: tuple[str, str] = ("success", "failure")

    @property
    def die(self) -> D20:
        return d20(self.bonus.value, Mode.of(self.helps, self.hinders), self.naturals)

    @property
    def passive(self) -> int:
        return 10 + self.bonus.value + {Mode.ADVANTAGE: 5, Mode.DISADVANTAGE: -5}.get(self.die.mode, 0)

    def plus(self, label: str, amount: int) -> "Check":
        return self._replace(bonus=self.bonus.plus(label, amount)) if amount else self

    def helped(self, *why: str) -> "Check":
        """With advantage, for each reason that is not empty."""
        return self._replace(helps=(*self.helps, *_parts(why))) if any(why) else self

    def hindered(self, *why: str) -> "Check":
        return self._replace(hinders=(*self.hinders, *_parts(why))) if any(why) else self

    def named(self, title: str, dc: int, topic: str) -> "Check":
        """For a DC that follows from damage taken, which for an NPC is not the players' to know."""
        return self._replace(title=title if self.who.npc else f"{title}, DC {dc}", topic=topic)

    def doomed(self, why: str) -> "Check":
        return self._replace(dooms=(*self.dooms, Part(why, 1)))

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


@kept
def terms(own: Stats, ability: str, proficiency: int, tags: tuple[str, ...], given: Circumstances) -> Terms:
    """`proficiency` is how many times the proficiency bonus counts."""
    found = own.sources(("any", f"roll.{ability}", *tags, *given.tags), given.effects)
    bonus = Explained("Bonus", (Part(ABILITIES[ability], own.modifier(ability)),))
    bonus = bonus.plus("Expertise" if proficiency > 1 else "Proficiency", proficiency * own.proficiency)
    helps, hinders, dooms = (
        modifiers.reasons(found, channel) for channel in (ADVANTAGE, DISADVANTAGE, FAILURE)
    )
    return Terms(bonus.including(modifiers.bonuses(found)), helps, hinders, dooms)


def ability_check(world: World, who: Character, ability: str, given: Circumstances = USUAL) -> Check:
    found = terms(stats.of(world, who), ability, 0, ("check",), given)
    return Check(who, f"{ABILITIES[ability]} check", *found, needs=Faculty.MIND)


def skill_check(world: World, who: Character, key: str, given: Circumstances = USUAL) -> Check:
    skill, own = world.settings.skills[key], stats.of(world, who)
    scary = own.species.scary and (
        key == "intimidation" or (world.settings.scary_in_all_skills and skill.ability == "cha")
    )
    ability = own.best_of(skill.ability, "str") if scary else skill.ability
    if who.plane is Plane.PROJECTING and key in _ASTRAL_SKILLS:
        ability = own.casting
    proficiency = (2 if key in own.expertise else 1) if key in own.skills else 0
    found = terms(own, ability, proficiency, ("check", f"skill.{key}", *[key] * (key == "initiative")), given)
    return Check(who, skill.name, *found, needs=Faculty.MIND)


def save(world: World, who: Character, ability: str, given: Circumstances = USUAL) -> Check:
    own = stats.of(world, who)
    found = terms(own, ability, ability in own.saves, ("save", f"save.{ability}"), given)
    needs = Faculty.DEFENCE if ability in ("str", "dex") else Faculty.LIFE
    return Check(who, f"{ABILITIES[ability]} save", *found, needs=needs, verdicts=("saves", "fails the save"))


def initiative(world: World, who: Character) -> Check:
    return skill_check(world, who, "initiative")._replace(topic="turns", needs=Faculty.NONE)
