"""An X.07 game as it is stored."""

from collections.abc import Mapping
from dataclasses import field
from typing import Self

from shadowtable.engine.actions.scene import Scene as AnyScene
from shadowtable.engine.model import world
from shadowtable.engine.model.frozen import replace, state, worked_out
from shadowtable.engine.model.positions import unwatched
from shadowtable.engine.model.world import Encounter, Fight, Removed, Values
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.downtime.state import Health, Home
from shadowtable.rulesets.x07.health.rules import Monitor
from shadowtable.rulesets.x07.legwork.state import Bearing, Scrutiny
from shadowtable.rulesets.x07.magic.state import Astral, Aura
from shadowtable.rulesets.x07.matrix.state import Matrix, Persona
from shadowtable.rulesets.x07.rigging.state import Rig, Road
from shadowtable.rulesets.x07.settings import Settings


@state(kw_only=True)
class Character(world.Character):
    wound_fields = ("monitor", "health", "dead")
    whereabouts = ("inside",)

    build: Build
    monitor: Monitor = field(default_factory=Monitor)
    dead: bool = False
    edge_spent: int = 0
    inside: str = ""  # The vehicle that they ride in.
    aura: Aura = field(default_factory=Aura)
    persona: Persona = field(default_factory=Persona)
    bearing: Bearing = field(default_factory=Bearing)
    rig: Rig = field(default_factory=Rig)
    health: Health = field(default_factory=Health)

    @property
    def kind(self) -> Kind:
        return self.build.kind

    @property
    def has_pockets(self) -> bool:
        return self.kind.living and self.kind is not Kind.CREATURE

    @property
    def on_foot(self) -> bool:
        """Neither a vehicle nor in or steering one, so nobody else has a part in their pools."""
        return self.build.kind is not Kind.VEHICLE and not self.inside and self.rig.steering is None


@state
class Turn:
    """One combatant's part in a fight."""

    rolled: int
    tiebreak: int = 0
    # These begin afresh each round.
    done: bool = False
    used: int = 0  # Primary actions, replicas included.
    kind: str = ""  # What the primary action was. A replica must be of the same kind.
    passes: int = 0  # Those that are over, if replicas come in passes.
    secondary: bool = False
    metres: float = 0  # What is left of a move that has been paid for, to go on a map.
    extras: Mapping[str, int] = field(default_factory=dict)  # Matrix-only and drone-only actions used.
    disrupted: int = 0  # Initiative given up for disruptive actions.
    attackers: tuple[str, ...] = ()  # Who has attacked them, in order.
    # These last until their next turn.
    trigger: str = ""
    held: int = 0
    # These last the whole fight.
    last: Values = field(default_factory=dict)  # Their latest attack's form.
    aims: Mapping[str, Values] = field(default_factory=dict)  # Range and cover, by target.
    uses: Mapping[str, int] = field(default_factory=dict)  # Of limited powers.

    def renewed(self) -> "Turn":
        return Turn(
            self.rolled,
            self.tiebreak,
            trigger=self.trigger,
            held=self.held,
            last=self.last,
            aims=self.aims,
            uses=self.uses,
        )


@state(kw_only=True)
class World(world.World):
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Character]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Character]] = field(default_factory=dict)
    fight: Fight[Turn] | None = None
    astral: Astral = field(default_factory=Astral)
    matrix: Matrix = field(default_factory=Matrix)
    scrutiny: Scrutiny = field(default_factory=Scrutiny)
    road: Road = field(default_factory=Road)
    home: Home = field(default_factory=Home)

    @worked_out
    def settings(self) -> Settings:
        return Settings.of(self.house_rules)

    def without_the_unwatched(self) -> Self:
        def is_watched(*keys: str) -> bool:
            return not all(unwatched(self, self.characters[key]) for key in keys if key in self.characters)

        chases = {key: x for key, x in self.road.chases.items() if is_watched(x.escaper, *x.chasers)}
        return self if chases == self.road.chases else replace(self, road=replace(self.road, chases=chases))


Scene = AnyScene[World, Character]
