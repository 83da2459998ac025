"""Dice pools that can explain themselves."""

from collections.abc import Iterable, Sequence

from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace, value_object, worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.core.rules import SKILLED, UNSKILLED, Check, tie
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.stats import Stats
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, STATS

FREE_REROLL = "free-reroll"
_ANYONE = Character(name="", build=Build())
"""Holds the place of whoever rolls, in a pool that is kept with their `Stats`."""


@value_object
class Pool:
    """Its modifiers are those of `stats` that name one of its `tags`."""

    stats: Stats
    who: Character
    title: str
    parts: tuple[Part, ...]
    tags: frozenset[str] = frozenset()
    face: int = SKILLED
    extra_successes: tuple[Part, ...] = ()
    limit: int = 0
    topic: str = "tests"
    needs: Faculty = Faculty.NONE  # Whoever has lost it by the time of the roll has no successes.

    def rolled_by(self, who: Character) -> "Pool":
        return replace(self, who=who)

    def plus(self, label: str, dice: int) -> "Pool":
        return replace(self, parts=(*self.parts, Part(label, dice))) if dice else self

    def plus_successes(self, label: str, amount: int) -> "Pool":
        return replace(self, extra_successes=(*self.extra_successes, Part(label, amount))) if amount else self

    def tagged(self, *tags: str) -> "Pool":
        return replace(self, tags=self.tags.union(tags))

    def titled(self, title: str, topic: str = "") -> "Pool":
        return replace(self, title=title, topic=topic or self.topic)

    def limited(self, limit: int) -> "Pool":
        return replace(self, limit=limit)

    def needing(self, needs: Faculty) -> "Pool":
        return replace(self, needs=needs)

    @property
    def settings(self) -> Settings:
        return self.stats.settings

    def changes(self, channel: str) -> Sequence[Part]:
        return changes(self.stats, self.tags, channel)

    @property
    def dice(self) -> Explained:
        return _dice(self.stats, self.parts, self.tags)

    @property
    def bonus(self) -> Explained:
        return _bonus(self.stats, self.extra_successes, self.tags)

    @worked_out
    def check(self) -> Check:
        dice = sum([each.amount for each in self.parts])
        extra = sum([each.amount for each in self.extra_successes]) if self.extra_successes else 0
        return _check(self.stats, self.tags, dice, self.face, extra, self.limit)

    @property
    def summary(self) -> str:
        words = [counted(self.dice.value, "die", "dice") + (" on 4+" if self.face == UNSKILLED else "")]
        if bonus := self.bonus.value:
            words.append(f"{signed(bonus)} {'success' if abs(bonus) == 1 else 'successes'}")
        return ", ".join([*words, *([f"limit {self.limit}"] if self.limit else [])])

    def roller(self, *, against: int = 0, secret: bool = False, unasked: bool = False) -> Roller:
        """`against` is the successes of the test that this one resists."""
        return Roller(
            self.who,
            self.title,
            (self.dice, self.bonus) if self.bonus.parts else (self.dice,),
            lambda rolled: tie(self.settings, against, self.check.successes(rolled)) or self._verdict(rolled),
            frozenset({TEST, FREE_REROLL} if self.changes("reroll") else {TEST}),
            unasked,
            secret,
            self.topic,
            self.needs,
        )

    def _verdict(self, rolled: int) -> str:
        """A player's card shows the count already. Of an NPC's, players see only this."""
        successes = self.check.successes(rolled)
        if successes and successes == rolled and not self.who.npc:
            return ""
        return counted(successes, "success", "successes") if successes else "a glitch"


@kept
def changes(now: Stats, tags: frozenset[str], channel: str) -> Sequence[Part]:
    return parts_from(now.in_force, tags, channel)


def _dice(now: Stats, parts: tuple[Part, ...], tags: frozenset[str]) -> Explained:
    dice = Explained("Dice", (*parts, *changes(now, tags, "")))
    for halving in changes(now, tags, "halved"):
        dice = dice.including([replace(halving, amount=dice.value // 2 - dice.value)])
    for failure in changes(now, tags, "fails")[:1]:
        dice = dice.including([replace(failure, amount=-dice.value)])
    return dice.plus("No fewer than none", max(0, -dice.value))


def _bonus(now: Stats, parts: tuple[Part, ...], tags: frozenset[str]) -> Explained:
    return Explained("Extra successes", (*parts, *changes(now, tags, "successes")))


@kept
def _check(now: Stats, tags: frozenset[str], dice: int, face: int, extra: int, limit: int) -> Check:
    return Check(
        _dice(now, (Part("", dice),), tags).value, face, _bonus(now, (Part("", extra),), tags).value, limit
    )


def _of(now: Stats, title: str, parts: Iterable[Part], *tags: str) -> Pool:
    return Pool(now, _ANYONE, title, tuple(parts), frozenset(("any", *tags)))


def of(world: World, who: Character, title: str, parts: Iterable[Part], *tags: str) -> Pool:
    """Any dice, under the character's modifiers."""
    return _of(stats.of(world, who), title, parts, *tags).rolled_by(who)


def bare(world: World, who: Character, title: str, parts: tuple[Part, ...]) -> Pool:
    """Dice that none of the character's modifiers change."""
    return Pool(Stats.of(world.settings, _ANYONE.build.identity, ()), who, title, parts)


def flat(world: World, who: Character, title: str, dice: int) -> Pool:
    """A rating that is rolled as it is, such as a Firewall."""
    return bare(world, who, title, (Part(title, dice),))


def part(world: World, who: Character, name: str) -> Part:
    """A stat or a skill's rating."""
    return _part(stats.of(world, who), name)


def _part(now: Stats, name: str) -> Part:
    return (
        Part(STATS[name], now.value(name))
        if name in STATS
        else Part(now.settings.skills[name].name, now.skill(name))
    )


def skill(world: World, who: Character, key: str, *tags: str, attribute: str | Part = "") -> Pool:
    """Attribute + skill. `attribute` replaces the usual one, by name or as a figure such as Resonance."""
    return skill_of(stats.of(world, who), key, tags, attribute).rolled_by(who)


@kept
def skill_of(now: Stats, key: str, tags: tuple[str, ...], attribute: str | Part = "") -> Pool:
    row = now.settings.skills[key]
    if isinstance(attribute, str):
        name = "willpower" if stats.PROJECTING in now.under else attribute or passives.governing(now.build, row)
        attribute, tags = _part(now, name), (*tags, f"{name}_tests")
    return _of(now, row.name, (attribute, _part(now, key)), key, *row.kinds, *tags)


def attributes(world: World, who: Character, *names: str, opposed: bool = False) -> Pool:
    """One or two attributes. They succeed on 4+, except in an opposed test."""
    title = " + ".join(ATTRIBUTES[name] for name in names)
    tags = (f"{name}_tests" for name in names[:1] if len(names) == 1)
    pool = of(world, who, title, (part(world, who, name) for name in names), *tags)
    return pool if opposed else replace(pool, face=UNSKILLED)


def dodge(world: World, who: Character) -> Pool:
    return _dodge(stats.of(world, who)).rolled_by(who)


def defend(world: World, who: Character) -> Pool:
    return _defend(stats.of(world, who)).rolled_by(who)


@kept
def best_defence(now: Stats, cover: int) -> Pool:
    """The better of dodging and defending, as they differ in nothing but their dice."""
    ways = [_dodge(now)]
    if cover or now.build.quality("toughness"):
        ways.append(_defend(now).plus("Cover", cover))
    return max(ways, key=lambda pool: pool.check.dice).needing(Faculty.DEFENCE)


def _dodge(now: Stats) -> Pool:
    names = ["dodge"]
    if now.build.quality("acrobatic-defender"):
        names.append("gymnastics")
    elif now.build.quality("agile-defender"):
        names = [max("dodge", "gymnastics", key=now.skill)]
    parts = (_part(now, name) for name in ("reaction", *names))
    return _of(now, "Dodge", parts, "dodge", "legs", *names).titled("Dodge", "attacks")


def _defend(now: Stats) -> Pool:
    names = ("body", "intelligence") if now.build.quality("perceptive-defender") else ("body",)
    best = max((_part(now, name) for name in names), key=lambda each: each.amount)
    return _of(now, "Defend", (best, _part(now, "reaction")), "defend").titled("Defend", "attacks")
