"""Dice pools, with every part named."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from shadowtable.dice.pools import Successes, Tally
from shadowtable.dice.roll import Roll, dice_count
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import remembered
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import by_build, passives
from shadowtable.rulesets.sr6.core.dice import Hits, Unruly
from shadowtable.rulesets.sr6.core.rules import covers
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import stopping
from shadowtable.rulesets.sr6.health.rules import penalty
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Bar, Element, Range
from shadowtable.rulesets.sr6.vocabulary import ACTION, DEFENSE, NOT_SOAK, PHYSICAL, SKILL, SOAK, label

BODILY = "bodily"
"""Tags a pool with a physical attribute in it, soak aside."""
NEEDS = {DEFENSE: Faculty.DEFENCE, ACTION: Faculty.MIND}
SPECIALIZATION, EXPERTISE = 2, 3
DERIVED = {
    "composure": ("Composure", "willpower", "charisma"),
    "judge_intentions": ("Judge Intentions", "willpower", "intuition"),
    "memory": ("Memory", "logic", "intuition"),
    "lift": ("Lift and Carry", "body", "willpower"),
}


_hits = lru_cache(maxsize=256)(Hits)


class Pool(NamedTuple):
    who: Character
    title: str
    dice: Explained
    tags: frozenset[str]
    fails: str = ""  # Why it is not rolled at all.
    boostable: bool = True
    wild: bool = False
    exploding: bool = False
    twos_glitch: bool = False

    @property
    def size(self) -> int:
        return 0 if self.fails else max(0, self.dice.value)

    @property
    def summary(self) -> str:
        return f"fails: {self.fails}" if self.fails else dice_count(self.size)

    @property
    def roll(self) -> Hits | Unruly:
        size = self.size
        if size and (self.wild or self.exploding or self.twos_glitch):
            return Unruly(size, wild=self.wild, exploding=self.exploding, twos_glitch=self.twos_glitch)
        return _hits(size)

    @property
    def for_odds(self) -> Roll[int] | Roll[Tally]:
        """Without the glitches, which would only multiply the ways to play it."""
        return self.roll if isinstance(self.roll, Unruly) else Successes(self.size)

    def plus(self, name: str, dice: int) -> "Pool":
        return self._replace(dice=self.dice.plus(name, dice)) if dice else self

    def roller(
        self, verdict: Callable[[int], str] | None = None, *, unasked: bool = False, secret: bool = False
    ) -> Roller:
        topic = "damage" if SOAK in self.tags else "attacks" if DEFENSE in self.tags else "tests"
        tags = self.tags | {TEST} if self.boostable else self.tags
        return Roller(
            self.who, self.title, (self.dice,), verdict or hits, tags, unasked, secret, topic, self.needs
        )

    @property
    def needs(self) -> Faculty:
        """What it takes to make this roll at all."""
        return next((faculty for tag, faculty in NEEDS.items() if tag in self.tags), Faculty.LIFE)


def hits(count: int) -> str:
    return counted(count, "hit")


def _pool(world: World, who: Character, title: str, parts: tuple[Part, ...], marks: set[str]) -> Pool:
    tags = frozenset(marks if SOAK in marks else {*marks, NOT_SOAK})
    if NOT_SOAK in tags and (hurt := penalty(world.settings, who.monitor)):
        parts += (Part("Wounds", hurt),)
    parts += _built_in(world, who, tags)
    if not who.effects:
        return Pool(who, title, Explained("Dice", parts), tags)
    parts += tuple(statuses.dice_parts(world.settings, who.effects, tags))
    failing = statuses.failing(who.effects, tags)
    fails = "" if failing is None else "something is wrong" if failing.secret else failing.name
    return Pool(who, title, Explained("Dice", parts), tags, fails)


@by_build
def _built_in(world: World, who: Character, tags: frozenset[str]) -> tuple[Part, ...]:
    return tuple(statuses.dice_parts(world.settings, passives(world.settings, who.build), tags))


def attributes(
    world: World, who: Character, title: str, names: Iterable[str], tags: Iterable[str] = ()
) -> Pool:
    names = tuple(names)
    bodily = [] if PHYSICAL.keys().isdisjoint(names) else [BODILY]
    return _pool(world, who, title, _attribute_parts(world, who, names), {*tags, *bodily})


@by_build
def _attribute_parts(world: World, who: Character, names: tuple[str, ...]) -> tuple[Part, ...]:
    return tuple(Part(label(name), stats.value(world, who, name)) for name in names)


def skill(
    world: World, who: Character, name: str, tags: Iterable[str] = (), *, field: str = "", attribute: str = ""
) -> Pool:
    """`field` is what a specialization would have to cover."""
    row = world.settings.skills[name]
    attribute = attribute or row.attribute
    marks = {*tags, name, SKILL, ACTION, *[BODILY] * (attribute in PHYSICAL)}
    pool = _pool(world, who, row.name, _skill_parts(world, who, name, field, attribute), marks)
    return pool if row.untrained or who.build.skills.get(name) else pool._replace(fails="untrained")


@by_build
def _skill_parts(world: World, who: Character, name: str, field: str, attribute: str) -> tuple[Part, ...]:
    settings, build, rank = world.settings, who.build, who.build.skills.get(name, 0)
    parts = [
        Part(label(attribute), stats.value(world, who, attribute)),
        Part(settings.skills[name].name, rank) if rank else Part("Untrained", -1),
    ]
    if field and covers(build.expertises.get(name, ""), field):
        parts.append(Part(field, EXPERTISE))
    elif field and covers(build.specializations.get(name, ""), field):
        parts.append(Part(field, SPECIALIZATION))
    augmented = sum(each.amount for each in statuses.dice_parts(settings, passives(settings, build), (name,)))
    if augmented > settings.most_augmentation:
        parts.append(Part("Above the augmented maximum", settings.most_augmentation - augmented))
    return tuple(parts)


def derived(world: World, who: Character, key: str, tags: Iterable[str] = ()) -> Pool:
    title, *names = DERIVED[key]
    return attributes(world, who, title, names, [*tags, *[ACTION] * (key != "composure")])


def defense(
    world: World, who: Character, band: Range | None = None, tags: Iterable[str] = (), second: str = "intuition"
) -> Pool:
    marks = [DEFENSE, *tags, *([band.circumstance] if band else [])]
    pool = attributes(world, who, "Defense", ("reaction", second), marks)
    if held := statuses.barring(who.effects, Bar.REACTION):
        pool = pool._replace(dice=pool.dice.ignoring("Reaction", "cannot move" if held.secret else held.name))
    helpless = stopping(world, who, Faculty.DEFENCE)
    return pool._replace(fails="helpless" if helpless.secret else helpless.state) if helpless else pool


@remembered
def soak(world: World, who: Character, element: Element = Element.NONE) -> Pool:
    return _pool(world, who, "Soak", _attribute_parts(world, who, ("body",)), {SOAK, element.value})


def fears(who: Character, source: Character) -> list[str]:
    """The tags that bring Frightened into a test against this source."""
    return [each.key for each in who.effects if each.source == source.id and each.key.startswith("frightened")]


def using(limb: Effect | None) -> list[str]:
    return [limb.key] if limb else []
