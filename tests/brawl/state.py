from collections.abc import Mapping
from dataclasses import field

from shadowtable.engine.model import world
from shadowtable.engine.model.frozen import state, worked_out
from shadowtable.engine.model.world import Encounter, Fight, Removed
from tests.brawl.settings import Build, Settings


@state(kw_only=True)
class Character(world.Character):
    build: Build
    bruises: int = 0


@state
class Turn:
    score: int
    done: bool = False
    swung: bool = False


@state(kw_only=True)
class World(world.World):
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Character]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Character]] = field(default_factory=dict)
    fight: Fight[Turn] | None = None

    @worked_out
    def settings(self) -> Settings:
        return Settings.of(self.house_rules)
