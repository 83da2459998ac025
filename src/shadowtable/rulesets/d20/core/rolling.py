"""Asking for a d20 roll, showing its odds and making it."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.rules.odds import chance, exact
from shadowtable.rulesets.d20.core import rules
from shadowtable.rulesets.d20.core.pools import USUAL, Check, Circumstances
from shadowtable.rulesets.d20.state import Character, Scene
from shadowtable.rulesets.d20.vocabulary import ADVANTAGE, BONUS_TYPES, DISADVANTAGE

_MODES = {"": "Neither", ADVANTAGE: "Advantage", DISADVANTAGE: "Disadvantage"}


def ask_circumstances(scene: Scene, rollers: Iterable[Character]) -> Circumstances:
    ask = scene.ask
    with ask.folded("More modifiers"):
        mode = ask.one("mode", "The situation gives", _MODES)
        bonus = ask.number("bonus", "Other bonus", -30, 30)
        kind = (
            ask.one("type", "Its type", {"": "Untyped"} | {each: each.capitalize() for each in BONUS_TYPES})
            if bonus > 0
            else ""
        )
        afraid = any(who.effect("frightened") for who in rollers)
        calm = afraid and not ask.switch("fear", "The source of the fear is in sight", True)
    if not (mode or bonus or calm):
        return USUAL
    given = (*([Modifier("any", 1, mode)] if mode else []), *([Modifier("any", bonus, kind)] if bonus else []))
    return Circumstances((Effect("", "Situation", given),), () if calm else USUAL.tags)


def show(scene: Scene, check: Check, chances: Callable[[], Mapping[str, Fraction]] = dict) -> None:
    scene.ask.forecast(
        lambda: Forecast(check.roller(), check.die, str(check.die), chances()), about=[check.who]
    )


def show_against(scene: Scene, check: Check, dc: int) -> None:
    def chances() -> dict[str, Fraction]:
        passing = chance(exact(scene.world.settings, rules.passes, "roll", check.die, dc), bool)
        return {f"DC {dc}": Fraction(0) if check.dooms else passing}

    show(scene, check, chances)


def roll(scene: Scene, check: Check, *, unasked: bool = False, secret: bool = False) -> int:
    return scene.roll(check.roller(unasked=unasked, secret=secret), check.die).total


def passes(scene: Scene, check: Check, dc: int, *, secret: bool = False) -> bool:
    if check.dooms:
        scene.say(f"{check.who.name} fails the {check.title} without a roll.", check.who)
        return False
    if scene.hindrance(check.who, check.needs):
        # Unless they rolled before it befell them, they score the least, and no bonus saves that.
        dc = max(dc, check.die.span[0] + 1)
    made, failed = check.verdicts
    play = scene.play(
        scene.world.settings,
        roll=lambda _: check.roller(lambda total: made if total >= dc else failed, secret=secret),
    )
    return rules.passes(play, "roll", check.die, dc)
