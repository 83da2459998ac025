"""A test as the table sees it: dice and a target number that explain themselves."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from shadowtable.dice.roll import dice_count
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import rules, skills
from shadowtable.rulesets.sr2.core.dice import LOWEST_TARGET, Exploding
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.vocabulary import TARGET

COMBAT_POOL = "Combat Pool"
KARMA_DICE = "Karma dice"
CUT_OUT = "Cyberware cuts out"
TOLD_OF_AN_NPC = {"ranged": "{} to beat", "melee": "{} to beat", "damage": "{} cancelled"}
"""By topic. In a fight the players learn an NPC's successes, on which their own choices rest."""


class Extras(NamedTuple):
    """What the roller may add to any test."""

    karma: int = 0  # Dice bought with the Karma Pool.
    dice: int = 0
    target: int = 0


class Pool(NamedTuple):
    settings: Settings
    who: Character
    title: str
    route: Route
    target: tuple[Part, ...]
    extra: tuple[Part, ...] = ()
    topic: str = "tests"
    tags: tuple[str, ...] = ()  # The modifiers that bear on it.
    metres: int = 0  # For a shot, how far a sight has to work.
    needs: Faculty = Faculty.MIND

    def plus(self, label: str, dice: int) -> "Pool":
        return self._replace(extra=(*self.extra, Part(label, dice))) if dice else self

    def harder(self, label: str, amount: int) -> "Pool":
        return self.under([Part(label, amount)]) if amount else self

    def under(self, parts: Iterable[Part]) -> "Pool":
        counting = [part for part in parts if part.amount]
        return self._replace(target=(*self.target, *counting)) if counting else self

    def as_ordered(self, combat_pool: int, modifiers: Iterable[Part], extras: Extras) -> "Pool":
        """With all that its roller has chosen."""
        pool = self._replace(
            target=(*self.target, *[part for part in modifiers if part.amount]),
            extra=(*self.extra, Part(COMBAT_POOL, combat_pool)) if combat_pool else self.extra,
        )
        if any(extras):
            return pool.plus(KARMA_DICE, extras.karma).plus("Other", extras.dice).harder("Other", extras.target)
        return pool

    @property
    def dice(self) -> Exploding:
        return rules.dice_for(self.settings, self.route.rating, _total(self.target), _total(self.extra))

    def taken(self, source: str) -> int:
        """The extra dice with this label."""
        return sum([part.amount for part in self.extra if part.label == source])

    @property
    def summary(self) -> str:
        return f"{dice_count(self.dice.dice)}, TN {self.dice.target}"

    def roller(self, *, secret: bool = False) -> Roller:
        rating = self.route.rating
        dice = Explained("Dice", (Part(self.route.name.rstrip(":"), rating.dice), *self.extra))
        target = Explained("Target number", self.target).plus("Defaulting", rating.penalty)
        made = roller(self.who, self.title, dice, target, self.topic, secret=secret, needs=self.needs)
        if not rating.penalty:
            return made
        at = "" if any(part.secret for part in self.target) else f"at TN {self.dice.target} "
        return replace(made, terms=f"{at}({self.route.handicap} for defaulting)")

    def weakened(self, world: World, weaker: Character) -> "Pool":
        """As it is with some of their cyberware out."""
        if weaker is self.who:
            return self

        def from_ware(who: Character, channel: str) -> int:
            sight = stats.of(world, who).sight(self.metres) if self.metres and channel else []
            return sum(part.amount for part in (*stats.of(world, who).modifiers(self.tags, channel), *sight))

        dice, target = (from_ware(weaker, channel) - from_ware(self.who, channel) for channel in ("", TARGET))
        rerated = self._replace(route=skills.rerated(stats.of(world, weaker), self.route))
        return rerated.plus(CUT_OUT, dice).harder(CUT_OUT, target)


def _total(parts: Iterable[Part]) -> int:
    total = 0
    for part in parts:
        total += part.amount
    return total


def pool_for(
    world: World,
    who: Character,
    title: str,
    route: Route,
    target: Part,
    *tags: str,
    topic: str = "tests",
    metres: int = 0,
    sight: Iterable[Part] = (),
) -> Pool:
    """A test that wounds and effects bear on."""
    tags, wounds = ("tests", *tags), stats.wounds(world, who)
    dice, harder = _from_effects(stats.of(world, who), tags)
    targets = (target, Part("Wounds", wounds), *harder, *sight) if wounds else (target, *harder, *sight)
    return Pool(world.settings, who, title, route, targets, dice, topic, tags, metres)


@kept
def _from_effects(own: Stats, tags: tuple[str, ...]) -> tuple[tuple[Part, ...], list[Part]]:
    return own.modifiers(tags), [part for part in own.modifiers(tags, TARGET) if part.amount]


def roller(
    who: Character,
    title: str,
    dice: Explained,
    target: Explained,
    topic: str,
    *,
    unasked: bool = False,
    secret: bool = False,
    needs: Faculty = Faculty.LIFE,
) -> Roller:
    return Roller(
        who,
        title,
        (dice, target),
        _verdict(who, target, topic),
        frozenset({TEST}),
        unasked,
        secret,
        topic,
        needs,
    )


def against_a_target(number: int) -> Callable[[int], str]:
    return lambda count: f"{counted(count, 'success', 'successes')}, TN {number}"


def _verdict(who: Character, target: Explained, topic: str) -> Callable[[int], str] | None:
    """The card names the target number, unless it would give away an NPC's numbers or a secret."""
    if who.npc:
        return TOLD_OF_AN_NPC[topic].format if topic in TOLD_OF_AN_NPC else None
    if any(part.secret for part in target.parts):
        return None
    return against_a_target(max(LOWEST_TARGET, target.value))
