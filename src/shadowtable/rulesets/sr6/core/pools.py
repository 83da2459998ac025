"""Dice pools, with every part named."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from shadowtable.dice.pools import Successes, Tally
from shadowtable.dice.roll import Roll, dice_count
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building.rules import incompetences
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.core.dice import Hits, Unruly
from shadowtable.rulesets.sr6.core.rules import covers
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import stopping
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Bar, Damage, Element, Range, Skill, Trait, Weapon
from shadowtable.rulesets.sr6.vocabulary import ACTION, DEFENSE, NOT_SOAK, PHYSICAL, SKILL, SOAK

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
    thrower: Character | None = None  # Who rolls it for a machine.

    @property
    def size(self) -> int:
        return 0 if self.fails else max(0, self.dice.value)

    @property
    def summary(self) -> str:
        return f"fails: {self.fails}" if self.fails else dice_count(self.size)

    @property
    def roll(self) -> Hits | Unruly:
        size = self.size
        twos = self.twos_glitch or Trait.BAD_LUCK in self.tags
        if size and (self.wild or self.exploding or twos):
            return Unruly(size, wild=self.wild, exploding=self.exploding, twos_glitch=twos)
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
        who = self.thrower or self.who
        return Roller(who, self.title, (self.dice,), verdict or hits, tags, unasked, secret, topic, self.needs)

    @property
    def needs(self) -> Faculty:
        """What it takes to make this roll at all."""
        if self.thrower:
            return Faculty.MIND
        return next((faculty for tag, faculty in NEEDS.items() if tag in self.tags), Faculty.LIFE)


def hits(count: int) -> str:
    return counted(count, "hit")


class _Counted(NamedTuple):
    """A pool, apart from whose it is and what it is called."""

    dice: Explained
    tags: frozenset[str]
    fails: str


def _count(own: Stats, wounds: int, parts: tuple[Part, ...], marks: set[str]) -> _Counted:
    tags = frozenset(marks if SOAK in marks else {*marks, NOT_SOAK}) | own.traits & {Trait.BAD_LUCK}
    if NOT_SOAK in tags and wounds:
        parts += (Part("Wounds", wounds),)
    labels = {part.label for part in parts}
    parts += tuple(Part(each.name, each.level) for each in own.effects if each.details.get("boosts") in labels)
    parts += tuple(statuses.dice_parts(own.settings, (*own.passives, *own.felt), tags))
    failing = statuses.failing(own.felt, tags)
    fails = "" if failing is None else "something is wrong" if failing.secret else failing.name
    return _Counted(Explained("Dice", parts), tags, fails)


def attributes(
    world: World, who: Character, title: str, names: Iterable[str], tags: Iterable[str] = ()
) -> Pool:
    own = stats.of(world, who)
    return Pool(who, title, *_attributes(own, stats.wounds(own, who.monitor), tuple(names), *tags))


def action(world: World, who: Character, title: str, *names: str, tags: Iterable[str] = ()) -> Pool:
    """One that is rolled with attributes alone."""
    return attributes(world, who, title, names, (ACTION, *tags))


@kept
def _attributes(own: Stats, wounds: int, names: tuple[str, ...], *tags: str) -> _Counted:
    bodily = [] if PHYSICAL.keys().isdisjoint(names) else [BODILY]
    return _count(own, wounds, own.parts(*names), {*tags, *bodily, *(f"by_{name}" for name in names)})


def skill(
    world: World, who: Character, name: str, tags: Iterable[str] = (), *, field: str = "", attribute: str = ""
) -> Pool:
    """`field` is what a specialization would have to cover."""
    own, row = stats.of(world, who), world.settings.skills[name]
    wounds = stats.wounds(own, who.monitor)
    return Pool(who, row.name, *_skill(own, wounds, row, field, attribute or row.attribute, *tags))


@kept
def _skill(own: Stats, wounds: int, row: Skill, field: str, attribute: str, *tags: str) -> _Counted:
    marks = {*tags, row.key, SKILL, ACTION, f"by_{attribute}", *[BODILY] * (attribute in PHYSICAL)}
    pool = _count(own, wounds, (*own.parts(attribute), *_training(own.built, row, field)), marks)
    if row.key in incompetences(own.build):
        return pool._replace(fails="untrained")
    return (
        pool
        if row.untrained or own.build.skills.get(row.key) or _activesoft(own.build, row.key)
        else pool._replace(fails="untrained")
    )


def _activesoft(build: Build, skill: str) -> int:
    """Its rating, as far as their skilljack and skillwires can run it."""
    ware = [build.has("ware", key) for key in ("skilljack", "skillwires")]
    softs = [
        each.level for each in build.picked("programs") if (each.key, each.option) == ("activesoft", skill)
    ]
    return min(max(softs, default=0), *(each.level if each else 0 for each in ware))


@kept
def _training(own: Stats, row: Skill, field: str) -> list[Part]:
    settings, build, rank = own.settings, own.build, own.build.skills.get(row.key, 0)
    parts = [Part(row.name, rank) if rank else Part("Untrained", -1)]
    if (soft := _activesoft(build, row.key)) > rank:
        return [Part("Activesoft", soft)]
    if field and covers(build.expertises.get(row.key, ""), field):
        parts.append(Part(field, EXPERTISE))
    elif field and covers(build.specializations.get(row.key, ""), field):
        parts.append(Part(field, SPECIALIZATION))
    augmented = sum(each.amount for each in statuses.dice_parts(settings, own.passives, (row.key,)))
    if augmented > settings.most_augmentation:
        parts.append(Part("Above the augmented maximum", settings.most_augmentation - augmented))
    return parts


def derived(world: World, who: Character, key: str, tags: Iterable[str] = ()) -> Pool:
    title, *names = DERIVED[key]
    return attributes(world, who, title, names, [*tags, key, *[ACTION] * (key != "composure")])


def defense(
    world: World, who: Character, band: Range | None = None, tags: Iterable[str] = (), second: str = "intuition"
) -> Pool:
    marks = [DEFENSE, *tags, *([band.circumstance] if band else [])]
    if who.machine:
        return _evading(world, who, marks)
    pool = attributes(world, who, "Defense", ("reaction", second), marks)
    if who.effects and (held := statuses.barring(who.effects, Bar.REACTION)):
        pool = pool._replace(dice=pool.dice.ignoring("Reaction", "cannot move" if held.secret else held.name))
    helpless = stopping(world, who, Faculty.DEFENCE)
    return pool._replace(fails="helpless" if helpless.secret else helpless.state) if helpless else pool


def _evading(world: World, machine: Character, tags: Sequence[str]) -> Pool:
    pool = steering(world, machine, "evasion", tags)._replace(title="Defense")
    if pool.who is not machine:
        pool = pool._replace(who=machine, thrower=pool.who)
    stuck = "wrecked" if stats.is_out(world, machine) else "Immobilized" * bool(machine.effect("immobilized"))
    return pool._replace(fails=stuck) if stuck else pool


def steering(world: World, machine: Character, soft: str = "maneuvering", tags: Sequence[str] = ()) -> Pool:
    own = stats.of(world, machine)
    if who := stats.driver(world, machine):
        attribute = "intuition" if who.effect("vr") else "reaction"
        pool = working(
            world, machine, skill(world, who, "piloting", field=own.vehicle.craft, attribute=attribute), tags
        )
    else:
        pool = by_itself(world, machine, soft, Part("Pilot", own.vehicle.pilot), tags)
    return pool.plus("Speed", -crew.intervals(world, machine))


def working(world: World, machine: Character, pool: Pool, tags: Sequence[str] = ()) -> Pool:
    """A driver's pool, with their control rig and the machine's own statuses."""
    parts = statuses.dice_parts(world.settings, machine.effects, {*tags, NOT_SOAK})
    dice = pool.dice.including(parts).plus("Control rig", crew.rig(world, machine))
    return pool._replace(dice=dice, tags=pool.tags | set(tags))


def by_itself(
    world: World,
    machine: Character,
    soft: str,
    figure: Part,
    tags: Sequence[str] = (),
    weapon: Weapon | None = None,
) -> Pool:
    """An autosoft and one of its figures."""
    title, rank = world.settings.programs[soft].name, stats.autosoft(machine, soft, weapon)
    parts = (figure, Part(title, rank) if rank else Part("No autosoft", -1))
    marks = {*tags, *[ACTION] * (DEFENSE not in tags)}
    return Pool(machine, title, *_count(stats.of(world, machine), 0, parts, marks))


def soak(world: World, who: Character, element: Element = Element.NONE, kind: Damage = Damage.PHYSICAL) -> Pool:
    return Pool(who, "Soak", *_soak(stats.of(world, who), element, kind))


@kept
def _soak(own: Stats, element: Element, kind: Damage) -> _Counted:
    return _count(own, 0, own.parts("body"), {SOAK, element.value, kind.value})


def fears(who: Character, source: Character) -> list[str]:
    """The tags that bring Frightened into a test against this source."""
    if not who.effects:
        return []
    return [each.key for each in who.effects if each.source == source.id and each.key.startswith("frightened")]


def using(limb: Effect | None) -> list[str]:
    return [limb.key] if limb else []
