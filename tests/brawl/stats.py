from shadowtable.engine.model import stats
from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import worked_out
from tests.brawl.settings import Build, Settings


class Stats(stats.Stats[Settings, Build]):
    @worked_out
    def brawn(self):
        return Explained("Dice", (Part("Brawn", self.build.brawn), *parts_from(self.effects, ["brawn"])))


def of(world, character):
    return Stats.of(world.settings, character.build.identity, character.effects)
