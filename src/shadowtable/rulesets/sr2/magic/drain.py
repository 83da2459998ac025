"""Drain, and the loss of Magic."""

from collections.abc import Iterable
from typing import NamedTuple

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.core import pools
from shadowtable.rulesets.sr2.core.dice import Exploding, against
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.magic import adepts, rules, sustaining
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions()


class Drain(NamedTuple):
    dice: Explained
    target: Explained
    level: int
    stun: bool

    @property
    def roll(self) -> Exploding:
        return against(max(0, self.dice.value), self.target.value)

    def __str__(self) -> str:
        return f"{health.level_name(self.level)} {'Stun' if self.stun else 'Physical'}"

    @property
    def summary(self) -> str:
        return f"Drain: {self}, resisted with {self.roll} at TN {self.roll.target}."


def of(
    world: World, who: Character, attribute: str, extra: Iterable[Part], base: Part, level: int, *, stun: bool
) -> Drain:
    """Wounds do not count against it, but the spells that they already sustain do."""
    dice = stats.of(world, who).explained[attribute].including(part for part in extra if part.amount)
    burden = len(sustaining.held(who)) * world.settings.sustaining_target
    return Drain(dice, Explained("Target number", (base,)).plus("Sustaining", burden), level, stun)


def resist(scene: Scene, drain: Drain) -> int:
    """The actor's roll. Returns the level that they are to `suffer`, once the magic has done its work."""
    play = scene.play(
        scene.world.settings,
        drain=lambda _: pools.roller(scene.actor, f"Drain, {drain}", drain.dice, drain.target, "drain"),
    )
    return rules.drain(play, drain.roll, drain.level)


def suffer(scene: Scene, drain: Drain, level: int) -> None:
    who, boxes = scene.current(scene.actor), health.boxes(level)
    taken = f"{boxes} {'stun' if drain.stun else 'physical'}" if level else "no damage"
    scene.say(f"{who.name} takes {taken} from drain.")
    if level and not who.dead:
        injury.set_monitor(scene, who, health.wound(who.monitor, boxes, stun=drain.stun))


def is_awakened(world: World, who: Character) -> bool:
    return who.build.magic is not Magic.MUNDANE and not who.dead and stats.magic(world.settings, who.build) > 0


def shake(scene: Scene, who: Character) -> None:
    """A Deadly wound puts their Magic at risk. It is tested once time passes."""
    if who.monitor.physical >= BOXES and is_awakened(scene.now, who):
        scene.edit(who).talent = replace(who.talent, shaken=True)


def test_the_shaken(scene: Scene) -> None:
    for who in scene.everyone():
        if who.talent.shaken:
            scene.edit(who).talent = replace(scene.current(who).talent, shaken=False)
            scene.schedule("magic-at-risk", who)


@action("magic-loss", "Test for loss of Magic", by=By.GM, group="Sheet", offered=is_awakened, topic="magic")
def by_hand(scene: Scene) -> None:
    scene.ask.note("For treatment that made no allowance for a magician. A Deadly wound is tested by itself.")
    at_risk(scene)


@action("magic-at-risk", "Loss of Magic", by=By.QUEUE, topic="magic", quiet=True)
def at_risk(scene: Scene) -> None:
    who = scene.actor
    scene.declare(f"{who.name}'s Magic is at risk", audience=numbers_audience(who))
    if not is_awakened(scene.world, who):
        return
    magic = stats.magic(scene.world.settings, who.build)
    if scene.roll(Roller(who, f"Above Magic {magic} is safe", unasked=True, topic="magic"), total(2)) > magic:
        scene.say(f"{who.name}'s Magic holds.", verdict="Magic holds", tone=Tone.GOOD)
        return
    weaker = replace(who.build, magic_lost=who.build.magic_lost + 1)
    powers = adepts.shed(scene, replace(who, build=weaker))
    scene.edit(who).build = replace(scene.current(who).build, magic_lost=weaker.magic_lost, picks=powers)
    scene.say(f"{who.name}'s Magic is {magic - 1}, for good.", verdict="Magic lost", tone=Tone.PHYSICAL)
