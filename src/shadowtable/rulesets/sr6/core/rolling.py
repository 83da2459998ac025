"""Pools at the table: what a form asks about them, their odds, and rolling them."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from shadowtable.dice.pools import Glitch, Tally
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import BOOSTED
from shadowtable.engine.model.effects import Effect, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, numbers_audience
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.building.rules import limb_ratings
from shadowtable.rulesets.sr6.core import edge
from shadowtable.rulesets.sr6.core.dice import Unruly
from shadowtable.rulesets.sr6.core.pools import BODILY, Pool, hits
from shadowtable.rulesets.sr6.core.rules import tally
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.state import Character, Cost, Scene
from shadowtable.rulesets.sr6.vocabulary import FITTING, HEARING, SIGHT, VOCABULARY

MORE = "More modifiers"
LARGEST_UNRULY_FORECAST = 24
PUSH, JINX, SPOIL = "push", "jinx", "spoil"


class Spend(NamedTuple):
    """Edge that is committed before the roll."""

    key: str = ""
    points: int = 0
    text: str = "None"
    free: int = 0  # Of its points, those that come with the test.

    @property
    def label(self) -> str:
        return f"{self.points} Edge: {self.text}" if self.points else self.text

    @property
    def cost(self) -> Cost:
        if self is UNEARNED:
            return lambda scene: scene.say(self.text, audience=numbers_audience(scene.actor))
        return edge.price(max(0, self.points - self.free), self.text)

    def on(self, scene: Scene, pool: Pool) -> Pool:
        if not self.points:
            return pool
        pool = pool._replace(boostable=False, tags=pool.tags | {BOOSTED})
        return edge.pushed(scene.world, pool) if self.key == PUSH else pool


NO_EDGE = Spend()
UNEARNED = Spend(text="It earns no Edge, so there is too little for the boost, and none is spent.")
ADD_EDGE = Spend(PUSH, 4, "add Edge, 6s explode")
SPOIL_A_HIT = Spend(SPOIL, 1, "they reroll a hit")
AGAINST_SOMEONE = (SPOIL_A_HIT, ADD_EDGE, Spend(JINX, 5, "their 2s count toward a glitch"))


def ask_edge(scene: Scene, pool: Pool, *offers: Spend, gaining: int = 0, surely: bool = True) -> Spend:
    """`gaining` is the Edge that the action itself brings, before anything is paid."""
    world, who = scene.world, pool.who
    free = edge.fleeting(world, who, pool.tags)
    usable = pool.boostable and not edge.barred(world, who, pool.tags)
    held = edge.points(world, who) + free
    left = held + (gaining if edge.can_gain(world, who) else 0) if usable else 0
    proviso = ", with what this earns" if surely else ", if this earns a point"
    by_price = sorted((NO_EDGE, *offers), key=lambda each: each.points)
    options = {
        each.key: each.label + proviso * (each.points > held) for each in by_price if each.points <= left
    }
    key = scene.ask.one("edge", "Edge before the roll", options) if len(options) > 1 else ""
    spend = next(each for each in offers if each.key == key) if key else NO_EDGE
    return spend._replace(free=free) if key and free else spend


def ask_earned(scene: Scene, pool: Pool, *offers: Spend, earns: bool, known: bool) -> Spend:
    """The point that an Attack Rating earns can be spent at once.

    A form never gives away a closed Defense Rating: it offers the boost, which lapses if nothing is earned.
    """
    world, who = scene.world, pool.who
    spend = ask_edge(scene, pool, *offers, gaining=earns or not known, surely=known)
    held = edge.points(world, who) + spend.free + (earns and edge.can_gain(world, who))
    return spend if scene.ask.showing or spend.points <= held else UNEARNED


def ask_fitting(scene: Scene, pool: Pool) -> tuple[Effect, ...]:
    """For `Modifiers`: of the gear and qualities that count only on some tests of this kind, those that do."""
    found = {
        effect.key: replace(effect, modifiers=changes)
        for effect in stats.of(scene.world, pool.who).passives
        if (
            changes := tuple(each for each in effect.modifiers if each.when == FITTING and each.on in pool.tags)
        )
    }
    options = {
        key: f"{effect.name}: "
        + ", ".join(VOCABULARY.describe(replace(each, when=""), effect.level) for each in effect.modifiers)
        for key, effect in found.items()
    }
    return tuple(found[key] for key in scene.ask.many("fitting", "What applies here", options)) if found else ()


def ask_senses(scene: Scene, who: Character, test: str, *usual: str) -> list[str]:
    """Asked only where it matters. Each test has switches of its own, since their defaults differ."""
    if not who.effects:
        return list(usual)
    needed = []
    for sense, status in ((SIGHT, "blinded"), (HEARING, "deafened")):
        label = f"{who.name}'s {'Defense' if test == 'defense' else 'test'} needs {sense}"
        dulled = statuses.of_kind(who.effects, status)
        if scene.ask.switch(f"{sense}_{test}", label, sense in usual) if dulled else sense in usual:
            needed.append(sense)
    return needed


class Modifiers(NamedTuple):
    dice: int = 0
    wild: bool = False
    limb: tuple[tuple[str, int], ...] = ()  # By attribute: how far a cyberlimb's own is above the body's.
    fitting: tuple[Effect, ...] = ()

    def on(self, pool: Pool) -> Pool:
        if self.fitting:
            dice = pool.dice.including(parts_from(self.fitting, {*pool.tags, FITTING}))
            pool = pool._replace(dice=dice, tags=pool.tags | {each.key for each in self.fitting})
        for name, more in self.limb:
            pool = pool.plus("Cyberlimb", more * (f"by_{name}" in pool.tags))
        return (pool._replace(wild=True) if self.wild else pool).plus("Other", self.dice)


def ask_modifiers(scene: Scene) -> Modifiers:
    ask = scene.ask
    return Modifiers(
        ask.number("extra_dice", "Other dice", -100, 100), ask.switch("wild", "One of the dice is wild")
    )


def ask_limb(scene: Scene) -> tuple[tuple[str, int], ...]:
    """For `Modifiers`."""
    settings, build, body = scene.world.settings, scene.actor.build, stats.of(scene.world, scene.actor).ratings
    limbs = {each.handle: each for each in build.picked("ware") if settings.row(each).limb}
    own = {key: limb_ratings(settings, build, each) for key, each in limbs.items()}
    options = {
        key: f"{fitting.title(settings, each)}: Agility {own[key]['agility']}, Strength {own[key]['strength']}"
        for key, each in limbs.items()
    }
    key = scene.ask.one("cyberlimb", "Made with", {"": "The whole body"} | options) if options else ""
    return tuple((name, rating - body[name]) for name, rating in own.get(key, {}).items())


def ask_more(scene: Scene, pool: Pool) -> Pool:
    """With the gear and qualities that fit, and any other modifiers."""
    ticked = ask_fitting(scene, pool)
    with scene.ask.folded(MORE):
        return ask_modifiers(scene)._replace(fitting=ticked).on(pool)


def ask_test(scene: Scene, pool: Pool, threshold: int = 1) -> tuple[Pool, Spend]:
    """What any test's form ends with: other modifiers, Edge and the odds."""
    pool = ask_more(scene, pool)
    with scene.ask.folded("Edge"):
        spend = ask_edge(scene, pool, ADD_EDGE)
    show(scene, pool := spend.on(scene, pool), threshold)
    return pool, spend


def has_odds(pool: Pool) -> bool:
    return pool.size <= LARGEST_UNRULY_FORECAST or not isinstance(pool.roll, Unruly)


def forecast(scene: Scene, pool: Pool, threshold: int = 1) -> Forecast:
    chances = {}
    if has_odds(pool):
        odds = known_odds(scene.world.settings, tally, "test", pool.for_odds)
        chances[f"At least {hits(threshold)}"] = chance(odds, lambda rolled: rolled.successes >= threshold)
    return Forecast(pool.roller(), pool.roll, pool.summary, chances)


def show(scene: Scene, pool: Pool, threshold: int = 1) -> None:
    scene.ask.forecast(lambda: forecast(scene, pool, threshold), about=[pool.who])


def passes(threshold: int) -> Callable[[int], str]:
    return lambda count: "passes" if count >= threshold else "fails"


def roll(scene: Scene, pool: Pool, threshold: int = 0, *, unasked: bool = False, secret: bool = False) -> Tally:
    dice = pool.roll
    if not dice.dice:
        why = pool.fails or "no dice are left"
        scene.say(
            f"{pool.who.name} rolls no {pool.title}: {why}.", pool.who, audience=GM_ONLY if secret else EVERYONE
        )
    verdict = passes(threshold) if threshold else None
    play = scene.play(
        scene.world.settings,
        test=lambda _: edge.rationed(scene, pool).roller(verdict, unasked=unasked, secret=secret),
    )
    rolled = play.roll("test", dice)
    if pool.who.effect("off-balance") and rolled.glitch is not Glitch.NONE and BODILY in pool.tags:
        afflictions.give(scene, pool.who, "prone")
    return rolled


def extended(scene: Scene, pool: Pool, threshold: int) -> tuple[int, int]:
    """The hits in all, and the rolls that they took."""
    total = rolls = 0
    while total < threshold and rolls < pool.size:
        total += roll(scene, pool.plus("Earlier rolls", -rolls)).successes
        rolls += 1
    return total, rolls


def resist(scene: Scene, pool: Pool, threshold: int = 0, *, secret: bool = False) -> Tally:
    """A roll against a status, which holds nobody up unless the campaign says so."""
    return roll(scene, pool, threshold, unasked=not scene.world.settings.players_resist, secret=secret)


def spoiled(scene: Scene, who: Character, count: int) -> int:
    """Their hits after an opponent's Edge makes them roll one of those dice again."""
    if not count:
        return 0
    again = Pool(
        who, "Rerolled hit", Explained("Dice", (Part("Opponent's Edge", 1),)), frozenset(), boostable=False
    )
    return count - 1 + scene.roll(again.roller(unasked=True), again.roll).successes
