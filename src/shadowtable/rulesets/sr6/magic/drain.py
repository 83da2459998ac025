"""Drain and Fading."""

from typing import NamedTuple

from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.health.rules import unconscious, wound
from shadowtable.rulesets.sr6.magic import rules
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage


def pool(world: World, who: Character, *, adept: bool = False) -> Pool:
    if who.build.talent is Talent.TECHNOMANCER:
        return pools.attributes(world, who, "Fading", ("willpower", "logic"))
    return pools.attributes(world, who, "Drain", ("willpower", "body" if adept else who.build.tradition))


def foretell(scene: Scene, amount: int | str) -> None:
    dice = pool(scene.world, scene.actor)
    scene.ask.note(f"{dice.title} {amount}, resisted with {dice.summary}.")


class Strain(NamedTuple):
    """What the roll has left of it. It lands last, so that a card leads with what the magic did."""

    boxes: int = 0
    kind: Damage = Damage.STUN
    name: str = ""

    def fells(self, scene: Scene) -> bool:
        now = scene.current(scene.actor)
        sizes = stats.of(scene.now, now).sizes
        out = unconscious(wound(now.monitor, sizes, self.boxes, self.kind), sizes)
        return out or bool(scene.hindrance(now, Faculty.MIND))

    def land(self, scene: Scene) -> None:
        if self.boxes:
            injury.strain(scene, scene.actor, self.boxes, self.kind, self.name.lower())
        elif self.name:
            scene.say(f"{scene.actor.name} resists all of the {self.name}.")


def rolled(scene: Scene, amount: int, *, adept: bool = False) -> Strain:
    world, who = scene.world, scene.actor
    if amount <= 0:
        return Strain()
    dice, rating = pool(world, who, adept=adept), stats.value(world, who, who.build.talent.attribute or "magic")
    return Strain(*rules.strain(amount, rolling.roll(scene, dice).successes, rating), dice.title)


def resist(scene: Scene, amount: int, *, adept: bool = False) -> None:
    rolled(scene, amount, adept=adept).land(scene)
