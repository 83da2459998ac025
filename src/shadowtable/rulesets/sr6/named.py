"""The SR6 rules that scripts call by name. Each adapts the rule that the table plays."""

import re
from enum import StrEnum
from typing import NamedTuple

from shadowtable.dice.pools import Successes
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.rules.named import Count, Dice, NamedRule
from shadowtable.errors import InputError, unknown
from shadowtable.rulesets.sr6.combat import rules
from shadowtable.rulesets.sr6.combat.rules import Struck
from shadowtable.rulesets.sr6.health import statuses as status_rules
from shadowtable.rulesets.sr6.health.rules import Harm, after_ticks, ticks
from shadowtable.rulesets.sr6.health.statuses import Effects
from shadowtable.rulesets.sr6.settings import Play, Settings
from shadowtable.rulesets.sr6.tables import Bar, Damage, Element, Range
from shadowtable.rulesets.sr6.vocabulary import ACTION, ATTACK, DEFENSE, NOT_SOAK, SHOT, SIGHT, SOAK, SWUNG


class Test(StrEnum):
    FIREARM = "firearm"
    MELEE = "melee"
    DEFENSE = "defense"
    SOAK = "soak"


class Held(NamedTuple):
    statuses: tuple[str, ...]
    initiative: int


class Modified(NamedTuple):
    dice: int
    fails: bool


class Ticked(NamedTuple):
    boxes: int
    statuses: tuple[str, ...]


def statuses(play: Play, *, gained: tuple[str, ...]) -> Held:
    """What is left of statuses gained in this order, such as "burning 3" and "wet"."""
    effects: Effects = ()
    for text in gained:
        effects = status_rules.gain(play.settings, effects, _read(play.settings, text)).effects
    return Held(_spelled(play.settings, effects), status_rules.initiative_change(effects))


def modifier(
    play: Play,
    *,
    statuses: tuple[str, ...],
    test: Test,
    range: Range = Range.NEAR,
    element: Element = Element.NONE,
    reaction: Count = 0,
    feared: bool = False,
) -> Modified:
    """What statuses do to a pool. Immobilized takes `reaction` off Defense; Frightened needs `feared`."""
    effects = _held(play.settings, statuses)
    attacking = {ACTION, NOT_SOAK, ATTACK, SIGHT, "disabled", range.circumstance}
    tags = {
        Test.FIREARM: attacking | {SHOT},
        Test.MELEE: attacking | {SWUNG},
        Test.DEFENSE: {DEFENSE, NOT_SOAK, range.circumstance},
        Test.SOAK: {SOAK, element.value},
    }[test] | ({"frightened"} if feared and test is not Test.SOAK else set())
    dice = sum(part.amount for part in status_rules.dice_parts(play.settings, effects, tags))
    if test is Test.DEFENSE and status_rules.barring(effects, Bar.REACTION):
        dice -= reaction
    helpless = test is Test.DEFENSE and status_rules.barring(effects, Bar.DEFENSE)
    return Modified(dice, bool(helpless or status_rules.failing(effects, tags)))


def attack(
    play: Play,
    *,
    dice: Dice,
    damage: Count,
    body: Dice,
    defense: Dice = 0,
    armor: Count = 0,
    kind: Damage = Damage.PHYSICAL,
    element: Element = Element.NONE,
) -> Struck:
    """An attack, its Defense and its soak, with the statuses and the armor wear that follow."""
    pools = Successes(dice), Successes(defense), Successes(body)
    return rules.attack(play, *pools, Harm(damage, kind, element), body, armor)


def round_end(play: Play, *, statuses: tuple[str, ...], body: Dice) -> Ticked:
    """The damage from Bleeding, Burning, Corrosive and Poisoned, and the statuses afterwards."""
    effects = _held(play.settings, statuses)
    taken = ticks(play, effects, Successes(body))
    after = after_ticks(play.settings, effects, taken, body)
    return Ticked(sum(tick.boxes for tick in taken), _spelled(play.settings, after))


def _read(settings: Settings, text: str) -> Effect:
    name, digits = re.findall(r"(?s)^(.*?)\s*([0-9]{0,6})$", text.strip().lower())[0]
    row = settings.statuses.get("-".join(re.findall(r"[^\s()_-]+", name)))
    if row is None:
        raise unknown("status", name, settings.statuses)
    if bool(digits) != (row.highest > 1):
        raise InputError(
            f"{row.name} takes no level." if digits else f'{row.name} needs a level: "{row.key} 1".'
        )
    return status_rules.make(row, int(digits or 1))


def _held(settings: Settings, texts: tuple[str, ...]) -> Effects:
    """Of two with the same name, the higher."""
    effects = sorted((_read(settings, text) for text in texts), key=lambda effect: effect.level)
    return tuple({effect.key: effect for effect in effects}.values())


def _spelled(settings: Settings, effects: Effects) -> tuple[str, ...]:
    return tuple(sorted(status_rules.spelled(settings, effect.key, effect.level) for effect in effects))


RULES = [
    NamedRule(f"sr6.{rule.__name__}", rule, Settings.of({})) for rule in (statuses, modifier, attack, round_end)
]
