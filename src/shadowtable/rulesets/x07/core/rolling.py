"""Pools at the table: showing their odds on a form, and rolling them."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.core import cover, rules
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.rules import Tested
from shadowtable.rulesets.x07.state import Scene
from shadowtable.rulesets.x07.vocabulary import steps

CONDITIONS = {"ideal": "Ideal, +2 dice", "middling": "Middling", "awful": "Awful, harder by 1"}


class Modifiers(NamedTuple):
    """What else bears on a test."""

    conditions: str = "middling"
    dice: int = 0
    harder: int = 0
    withheld: tuple[tuple[Realm, int], ...] = ()

    def on(self, scene: Scene, pool: Pool) -> Pool:
        if self == USUAL:
            return pool
        pool = pool.plus("Ideal conditions", 2 if self.conditions == "ideal" else 0)
        pool = pool.harder("Awful conditions", 1 if self.conditions == "awful" else 0)
        pool = pool.plus("Other", self.dice).harder("Other", self.harder)
        for realm, dice in self.withheld:
            pool = cover.withhold(scene, pool, realm, dice)
        return pool


USUAL = Modifiers()


def circumstances(scene: Scene, realms: Collection[Realm] | None = None) -> Callable[[Pool], Pool]:
    """Ask what else bears on a test. The result applies the answers to a pool."""
    return partial(ask_circumstances(scene, realms).on, scene)


def ask_circumstances(scene: Scene, realms: Collection[Realm] | None = None) -> Modifiers:
    with scene.ask.folded("More modifiers"):
        return ask_modifiers(
            scene, realms, scene.ask.one("conditions", "Conditions", CONDITIONS, USUAL.conditions)
        )


def ask_modifiers(
    scene: Scene, realms: Collection[Realm] | None = None, conditions: str = USUAL.conditions
) -> Modifiers:
    """`realms` are those in which the test could cost the actor their cover, if not the usual ones."""
    withheld = cover.ask_withheld(scene, realms)
    dice = scene.ask.number("extra_dice", "Other dice", -200, 200)
    return Modifiers(
        conditions, dice, scene.ask.number("extra_harder", "Other steps harder", -20, 20), withheld
    )


def ask_harder(scene: Scene, label: str, among: range) -> int:
    return int(scene.ask.one("harder", label, {str(each): steps(each).capitalize() for each in among}, "0"))


def show(scene: Scene, pool: Pool, more: Callable[[], Mapping[str, Fraction]] | None = None) -> None:
    """Put a pool on the form, with its chance of at least one hit and any further chances."""

    scene.ask.forecast(lambda: forecast(pool, **(more() if more else {})), about=[pool.who])


def forecast(pool: Pool, /, **more: Fraction) -> Forecast:
    passing = chance(known_odds(pool.settings, rules.hits, "test", pool.check), bool)
    return Forecast(
        pool.roller(), pool.check.roll(pool.settings), pool.summary, {"At least 1 hit": passing, **more}
    )


def roll(scene: Scene, pool: Pool, *, secret: bool = False) -> int:
    """The hits."""
    return rules.hits(scene.play(pool.settings, test=lambda _: pool.roller(secret=secret)), "test", pool.check)


def roll_for_glitch(scene: Scene, pool: Pool) -> Tested:
    return rules.glitching(scene.play(pool.settings, test=pool.roller()), "test", pool.check)


def roll_resisted(scene: Scene, attack: Pool, defence: Pool) -> int:
    """The attacker's margin. See `rules.resisted`."""
    play = scene.play(attack.settings, attack=attack.roller(), defence=defending(attack, defence))
    return rules.resisted(play, attack.check, defence.check)


def roll_opposed(scene: Scene, mine: Pool, theirs: Pool) -> int:
    """How many more hits the first pool has. An NPC rolls first, so that the player knows what to beat."""
    first, second = (mine, theirs) if mine.who.npc and not theirs.who.npc else (theirs, mine)
    play = scene.play(mine.settings, first=first.roller(count_verdict), second=second.roller(count_verdict))
    lead = rules.opposed(play, first.check, second.check)
    return lead if second is mine else -lead


def defending(attack: Pool, defence: Pool) -> Callable[[Mapping[str, Any]], Roller]:
    """The defender's card, which can be explained only once the attack is rolled."""
    return lambda rolled: defence.harder("Attacker's hits", attack.check.hits(rolled["attack"])).roller(
        defence_verdict
    )


def count_verdict(over: int) -> str:
    """In an opposed test, only the other roll says who has failed."""
    return counted(max(0, over), "hit")


def defence_verdict(over: int) -> str:
    return "holds" if over > 0 else "holds, as a tie goes to the defender" if over == 0 else "falls short"
