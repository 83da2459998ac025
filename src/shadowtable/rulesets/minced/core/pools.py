"""Dice pools that can explain themselves."""

from collections.abc import Iterable
from dataclasses import dataclass

from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import Effect, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import remembered, replace, worked_out
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.core.rules import SKILLED, UNSKILLED, Check, tie
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, STATS

FREE_REROLL = "free-reroll"


@dataclass(frozen=True)
class Pool:
    """Its modifiers are those of `effects` that name one of its `tags`."""

    settings: Settings
    who: Character
    title: str
    parts: tuple[Part, ...]
    tags: frozenset[str] = frozenset()
    effects: tuple[Effect, ...] = ()
    face: int = SKILLED
    extra_successes: tuple[Part, ...] = ()
    limit: int = 0
    topic: str = "tests"
    needs: Faculty = Faculty.NONE  # Whoever has lost it by the time of the roll has no successes.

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

    def changes(self, channel: str) -> list[Part]:
        return parts_from(self.effects, self.tags, channel) if self.effects else []

    @worked_out
    def dice(self) -> Explained:
        dice = Explained("Dice", (*self.parts, *self.changes("")))
        for halving in self.changes("halved"):
            dice = dice.including([replace(halving, amount=dice.value // 2 - dice.value)])
        for failure in self.changes("fails")[:1]:
            dice = dice.including([replace(failure, amount=-dice.value)])
        return dice.plus("No fewer than none", max(0, -dice.value))

    @worked_out
    def bonus(self) -> Explained:
        return Explained("Extra successes", (*self.extra_successes, *self.changes("successes")))

    @worked_out
    def check(self) -> Check:
        return Check(self.dice.value, self.face, self.bonus.value, self.limit)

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


def of(world: World, who: Character, title: str, parts: Iterable[Part], *tags: str) -> Pool:
    """Any dice, under the character's modifiers."""
    return Pool(world.settings, who, title, tuple(parts), frozenset(("any", *tags)), stats.effects(world, who))


def flat(world: World, who: Character, title: str, dice: int) -> Pool:
    """A rating that is rolled as it is, such as a Firewall."""
    return Pool(world.settings, who, title, (Part(title, dice),))


def part(world: World, who: Character, name: str) -> Part:
    """A stat or a skill's rating."""
    if name in STATS:
        return Part(STATS[name], stats.value(world, who, name))
    return Part(world.settings.skills[name].name, stats.skill(world, who, name))


def skill(world: World, who: Character, key: str, *tags: str, attribute: str | Part = "") -> Pool:
    """Attribute + skill. `attribute` replaces the usual one, by name or as a figure such as Resonance."""
    row = world.settings.skills[key]
    if isinstance(attribute, str):
        name = attribute or passives.governing(who.build, row)
        name = "willpower" if who.effects and who.effect(stats.PROJECTING) else name
        attribute, tags = part(world, who, name), (*tags, f"{name}_tests")
    return of(world, who, row.name, (attribute, part(world, who, key)), key, *row.kinds, *tags)


def attributes(world: World, who: Character, *names: str, opposed: bool = False) -> Pool:
    """One or two attributes. They succeed on 4+, except in an opposed test."""
    title = " + ".join(ATTRIBUTES[name] for name in names)
    tags = (f"{name}_tests" for name in names[:1] if len(names) == 1)
    pool = of(world, who, title, (part(world, who, name) for name in names), *tags)
    return pool if opposed else replace(pool, face=UNSKILLED)


@remembered
def dodge(world: World, who: Character) -> Pool:
    build, names = who.build, ["dodge"]
    if build.quality("acrobatic-defender"):
        names.append("gymnastics")
    elif build.quality("agile-defender"):
        names = [max("dodge", "gymnastics", key=lambda key: stats.skill(world, who, key))]
    parts = (part(world, who, name) for name in ("reaction", *names))
    return of(world, who, "Dodge", parts, "dodge", "legs", *names).titled("Dodge", "attacks")


def defend(world: World, who: Character, cover: int = 0) -> Pool:
    names = ("body", "intelligence") if who.build.quality("perceptive-defender") else ("body",)
    best = max((part(world, who, name) for name in names), key=lambda each: each.amount)
    pool = of(world, who, "Defend", (best, part(world, who, "reaction")), "defend")
    return pool.plus("Cover", cover).titled("Defend", "attacks")
