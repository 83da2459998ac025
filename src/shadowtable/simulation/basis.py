"""What a simulation rested on, so that its report can say when that has changed."""

from dataclasses import dataclass, fields
from typing import Any

from shadowtable.campaign.cast import sheets_in
from shadowtable.engine.model.world import Values, World
from shadowtable.simulation.plan import GROUND, NOW

ENCOUNTER = "the encounter"


@dataclass(frozen=True)
class Basis:
    world: Any
    source: str  # An encounter's key, or `NOW`.

    def changes(self, world: World) -> list[str]:
        """The parts that are no longer as they were, in words."""
        then, now = self._parts(self.world), self._parts(world)
        return [name for name in then if then[name] != now[name]]

    def still_meant(self, values: Values, world: World) -> Values:
        """The form's answers, without those that would hide a change from the next run."""
        outdated: set[str] = set()
        if ENCOUNTER in self.changes(world):
            outdated |= {"group", "per_blast", *GROUND, *(name for name in values if name.startswith("count_"))}
        if _players(self.world) != _players(world):
            outdated.add("party")
        return {name: value for name, value in values.items() if name not in outdated}

    def _parts(self, world: World) -> dict[str, object]:
        players = _players(world)
        party = [each for each in world.characters.values() if each.id in players or each.owner in players]
        # Only a system knows what its own fields do in a fight, so all of them count.
        shared = {each.name for each in fields(World)}
        parts: dict[str, object] = {
            "the party": party,
            "the house rules": world.house_rules,
            "the surroundings": [
                getattr(world, each.name) for each in fields(world) if each.name not in shared
            ],
        }
        if self.source == NOW:
            return {
                "the fight" if self.world.fight else "the table": (
                    world.fight,
                    world.characters,
                    world.map,
                    world.layout,
                ),
                **parts,
            }
        return {
            ENCOUNTER: world.encounters.get(self.source),
            "the cast": sheets_in(world, self.source),
            **parts,
        }


def _players(world: World) -> dict[str, bool]:
    """Who could be in the party, and whether they are still being built."""
    return {key: bool(each.draft) for key, each in world.characters.items() if each.playable}
