"""What a weapon or a spell does besides its damage."""

from typing import NamedTuple

from shadowtable.engine.actions.scene import Tone
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, Scene, World


class Sting(NamedTuple):
    ignores_armor: int = 0
    inflicts: str = ""  # A condition.

    def soak(self, world: World, target: Character) -> Pool:
        pool = pools.soak(world, target)
        if not self.ignores_armor:
            return pool
        return pool.plus("Armor ignored", -min(self.ignores_armor, stats.value(world, target, "armor")))

    def leave(self, scene: Scene, target: Character) -> None:
        """Only on the living, and those who are still up."""
        if not (self.inflicts and target.kind.living) or stats.is_out(scene.now, scene.current(target)):
            return
        settings = scene.now.settings
        condition = settings.conditions[self.inflicts]
        state = condition.name.lower()
        if self.inflicts in stats.of(scene.world, target).immunities:
            scene.say(f"{target.name} is protected, and not {state}.", target)
            return
        scene.affect(target, condition.effect(ends=scene.now.clock + settings.lingering_rounds * ROUND))
        scene.say(f"{target.name} is {state}.", target, verdict=condition.name, tone=Tone.EFFECT)


PLAIN = Sting()
