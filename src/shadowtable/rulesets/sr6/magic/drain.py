"""Drain and Fading."""

from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.magic import rules
from shadowtable.rulesets.sr6.state import Character, Scene, World


def pool(world: World, who: Character, *, adept: bool = False) -> Pool:
    if who.build.talent is Talent.TECHNOMANCER:
        return pools.attributes(world, who, "Fading", ("willpower", "logic"))
    return pools.attributes(world, who, "Drain", ("willpower", "body" if adept else who.build.tradition))


def foretell(scene: Scene, amount: int | str) -> None:
    dice = pool(scene.world, scene.actor)
    scene.ask.note(f"{dice.title} {amount}, resisted with {dice.summary}.")


def resist(scene: Scene, amount: int, *, adept: bool = False) -> None:
    world, who = scene.world, scene.actor
    if amount > 0:
        dice, rating = (
            pool(world, who, adept=adept),
            stats.value(world, who, who.build.talent.attribute or "magic"),
        )
        boxes, kind = rules.strain(amount, rolling.roll(scene, dice).successes, rating)
        injury.strain(scene, who, boxes, kind, dice.title.lower())
