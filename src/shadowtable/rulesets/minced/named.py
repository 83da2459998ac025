"""The Minced rules that scripts call by name. Each adapts the rule that the table plays."""

from typing import Annotated, NamedTuple

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.rules.named import Count, Dice, NamedRule
from shadowtable.errors import InputError, unknown
from shadowtable.rulesets.minced.building.qualities import tally
from shadowtable.rulesets.minced.combat import rules as combat
from shadowtable.rulesets.minced.combat.rules import Attack, Hit
from shadowtable.rulesets.minced.core import rules
from shadowtable.rulesets.minced.core.rules import SKILLED, UNSKILLED, Check
from shadowtable.rulesets.minced.health import rules as health
from shadowtable.rulesets.minced.health.rules import Guard, Loss
from shadowtable.rulesets.minced.magic import named as magic
from shadowtable.rulesets.minced.settings import Play, Settings

Body = Annotated[int, range(1, 101)]
Rating = Annotated[int, range(101)]
Feet = Annotated[int, range(50_001)]


class Tested(NamedTuple):
    successes: int
    passed: bool


class Chosen(NamedTuple):
    points: int
    legal: bool


def test(play: Play, *, dice: Dice, threshold: Count = 1, attribute_only: bool = False) -> Tested:
    """A success test. Attributes alone succeed on 4 and up, anything else on 5 and 6."""
    count = rules.successes(play, "test", Check(dice, UNSKILLED if attribute_only else SKILLED))
    return Tested(count, rules.passes(count, rules.needed(play.settings, threshold)))


def attack(
    play: Play, *, dice: Dice, skill: Dice, damage: Count, body: Body, defense: Dice = 0, armor: Count = 0
) -> Hit:
    """A physical attack, its defence, and the skill dice of a critical hit."""
    guard = _guard(body, armor)
    struck = combat.strike(play, Attack(Check(dice), Check(defense), guard, damage, skill))
    return combat.hit(play.settings, struck, guard)


def fall(play: Play, *, feet: Feet, body: Body, freefall: Rating, armor: Count = 0) -> Loss:
    """A fall, resisted with Body + Freefall."""
    return health.loss(
        play.settings, health.fall(play, feet, body, Check(body + freefall)), _guard(body, armor)
    )


def qualities(play: Play, *, names: tuple[str, ...]) -> Chosen:
    """The resource points that these qualities give, and whether a new character may have them all."""
    picks = [_quality(play.settings, name) for name in names]
    if len({pick.key for pick in picks}) < len(picks):
        raise InputError("A quality can be taken only once.")
    found = tally(play.settings, picks)
    return Chosen(found.points, not found.faults)


def _guard(body: int, armor: int) -> Guard:
    return Guard(body, armor + health.damage_resistance(body))


def _quality(settings: Settings, name: str) -> Pick:
    known = {
        f"{row.name} ({level})" if level else row.name: Pick("qualities", key, index)
        for key, row in settings.qualities.items()
        for index, level in enumerate(row.levels or ("",), 1)
    }
    found = next((pick for each, pick in known.items() if each.casefold() == name.casefold()), None)
    if found is None:
        raise unknown("quality", name, known)
    return found


RULES = [
    NamedRule(f"minced.{rule.__name__}", rule, Settings.of({}))
    for rule in (test, attack, fall, qualities, *magic.ADAPTERS)
]
