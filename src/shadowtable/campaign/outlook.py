"""What the seats share for one world. A `State` carries it on for as long as its world is the same."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from shadowtable import rulesets
from shadowtable.campaign.faces import Face, faces
from shadowtable.campaign.fog import Ground, ground_of
from shadowtable.campaign.forecasts import Aim, aim_at
from shadowtable.campaign.roster import RosterRow, roster
from shadowtable.campaign.secrets import ONLOOKER, known_world, with_walls
from shadowtable.campaign.tokens import perceived
from shadowtable.engine.model.faculties import Hindrance
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.geometry.shapes import Point


class Outlook:
    """A world, and what has been worked out from it so far. `gm` says whether NPCs' numbers are open."""

    def __init__(self, system: str, world: Any, *, gm: bool = True, truth: Any = None) -> None:
        self.system, self.ruleset, self.world, self.gm = system, rulesets.ruleset(system), world, gm
        self.measurable = with_walls(world, truth or world)  # For forms.
        self.drawn: dict[Hashable, Any] = {}  # For the parts of pages that show nothing but the world.
        self._hindrances: dict[str, Sequence[Hindrance]] = {}
        self._aims: dict[tuple[str, str], Aim] = {}

    def known_to(self, seat: Seat) -> "Outlook":
        return self._of_the_gm if seat.gm else self._of_the_players

    @worked_out
    def roster(self) -> list[RosterRow]:
        return roster(self.world, self.ruleset, self.faces, self.gm)

    @worked_out
    def faces(self) -> Mapping[str, Face]:
        return faces(self.world)

    @worked_out
    def ground(self) -> Ground | None:
        return ground_of(self.world, self.ruleset.combat.footing)

    @worked_out
    def places(self) -> Mapping[str, Point]:
        """Of the tokens that are shown."""
        world, footing = self.measurable, self.ruleset.combat.footing
        places = world.map.places if world.map else {}
        return {
            key: at for key, at in places.items() if self.gm or perceived(footing, world, world.characters[key])
        }

    def astral(self, character: str) -> bool:
        return bool(self.ruleset.combat.footing.astral(self.world.characters[character]))

    def hindrances(self, character: str) -> Sequence[Hindrance]:
        if character not in self._hindrances:
            who = self.world.characters[character]
            self._hindrances[character] = self.ruleset.health.hindrances(self.world, who)
        return self._hindrances[character]

    def aim(self, seat: Seat, actor: str, target: str) -> Aim:
        if (actor, target) not in self._aims:
            self._aims[actor, target] = aim_at(self.measurable, self.system, seat, actor, target)
        return self._aims[actor, target]

    @worked_out
    def _of_the_gm(self) -> "Outlook":
        return Outlook(self.system, known_world(self.ruleset, self.world, GM))

    @worked_out
    def _of_the_players(self) -> "Outlook":
        return Outlook(self.system, known_world(self.ruleset, self.world, ONLOOKER), gm=False, truth=self.world)
