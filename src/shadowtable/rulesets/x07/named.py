"""The X.07 rules that scripts call by name. Each adapts the rule that the table plays."""

from typing import Annotated, NamedTuple

from shadowtable.engine.rules.named import Count, Dice, NamedRule, Offset
from shadowtable.rulesets.x07.building import named as building
from shadowtable.rulesets.x07.combat import rules as combat
from shadowtable.rulesets.x07.combat.rules import Attack, Hit
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.core.dice import Henchman
from shadowtable.rulesets.x07.core.rules import Check, Tested
from shadowtable.rulesets.x07.health import rules as wounds
from shadowtable.rulesets.x07.health.rules import boxes_from_a_dose
from shadowtable.rulesets.x07.magic import named as magic
from shadowtable.rulesets.x07.rigging import named as rigging
from shadowtable.rulesets.x07.settings import Play, Settings
from shadowtable.rulesets.x07.tables import Damage

Marked = Annotated[int, range(11)]
Carried = Annotated[int, range(3)]


class Wounded(NamedTuple):
    physical: int
    stun: int
    overflow: int
    carried: int
    harder: int
    unconscious: bool


class Initiative(NamedTuple):
    score: int
    actions: int


class Rolled(NamedTuple):
    successes: int


class Addicted(NamedTuple):
    boxes: int


def test(play: Play, *, dice: Dice, limit: Offset = 0) -> Tested:
    """A pool against a net limit. Below 0, the limit adds dice."""
    return checks.glitching(play, "test", Check(dice, limit))


def attack(
    play: Play,
    *,
    dice: Dice,
    damage: Count,
    limit: Offset = 0,
    dodge: Dice = 0,
    soak: Dice = 0,
    fixed: bool = False,
) -> Hit:
    """An attack, its Dodge and its soak. With `fixed`, hits add no damage."""
    shot = Attack(Check(dice, limit), Check(dodge), Check(soak, glitches=False), damage, fixed)
    return play.hand_over(combat.attack, shot)


def wound(
    play: Play, *, boxes: Count, kind: Damage, physical: Marked = 0, stun: Marked = 0, carried: Carried = 0
) -> Wounded:
    """Damage landing on tracks that may be marked already."""
    after = wounds.wound(play.settings, wounds.Monitor(physical, stun, 0, carried), boxes, kind)
    harder = wounds.wound_modifier(play.settings, after)
    out = max(after.physical, after.stun) >= play.settings.boxes
    return Wounded(after.physical, after.stun, after.overflow, after.carried, harder, out)


def initiative(play: Play, *, bonus: Offset = 4, dice: Dice = 1) -> Initiative:
    """An initiative score, and the primary actions that it gives."""
    score = combat.roll_initiative(play, bonus, dice)
    return Initiative(score, combat.primary_actions(score))


def henchman(play: Play) -> Rolled:
    """A henchman's successes: half of one exploding die."""
    return Rolled(play.roll("henchman", Henchman(repeats=play.settings.henchman_six_repeats)))


def addiction(play: Play, *, dice: Dice, level: Count) -> Addicted:
    """The addiction boxes that one dose adds."""
    return Addicted(boxes_from_a_dose(play, Check(dice), level))


RULES = [
    NamedRule(f"x07.{rule.__name__}", rule, Settings.of({}))
    for rule in (
        test,
        attack,
        wound,
        initiative,
        henchman,
        addiction,
        *building.ADAPTERS,
        *magic.ADAPTERS,
        *rigging.ADAPTERS,
    )
]
