"""An SR6 game as it is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

from shadowtable.engine.actions.scene import Scene as AnyScene
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model import world
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace, state, worked_out
from shadowtable.engine.model.headway import STANDING, Headway
from shadowtable.engine.model.positions import in_sight
from shadowtable.engine.model.world import Encounter, Fight, Removed, Values
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.health.rules import Monitor
from shadowtable.rulesets.sr6.matrix.state import Node, Persona
from shadowtable.rulesets.sr6.settings import Settings

CLOCK_TIMES = {"next", "report", "wears_off"}  # Among the details of a status.
ATTACKING = "attack"  # The order under which a machine fights by itself.


@dataclass(frozen=True)
class Device:
    online: bool = True
    overwatch: int = 0
    damage: int = 0


@dataclass(frozen=True)
class Bond:
    """What a spirit or a sprite owes to whoever called it."""

    master: str
    owed: int
    serving: bool = False  # It has been paid for the fight that it is in.
    registered: bool = False


@state
class Machine:
    """A vehicle or a drone that is out on the table. Speeds are in metres a round."""

    keeper: str = ""
    handle: str = ""  # Of its keeper's pick.
    driver: str = ""
    jumped_in: bool = False
    orders: str = ""  # What it does while nobody drives it.
    speed: int = 0
    set_off: int = 0  # Its speed as the round began.
    metres: int = 0  # Along the road.
    off_road: bool = False


@dataclass(frozen=True)
class Cloud:
    name: str
    kind: str
    began: int
    toxin: Pick | None = None
    secret: bool = False
    area: Area | None = None
    map: str = ""  # The key of the one on which that lies.
    unwatched: bool = False  # An NPC's, which went off out of the party's sight.


@state(kw_only=True)
class Character(world.Character):
    wound_fields = ("monitor", "strain", "body_lost", "hurt_at", "dead")
    whereabouts = ("aboard", "machine")

    build: Build
    monitor: Monitor = field(default_factory=Monitor)
    strain: Monitor = field(default_factory=Monitor)  # The marked boxes that only rest and Edge heal.
    dead: bool = False
    edge_shift: int = 0  # Gained less spent. Grunts add theirs up across the group.
    body_lost: int = 0  # From the maximum, to radiation.
    hurt_at: int = 0  # When first aid's minute began, if it is known.
    treated: Mapping[str, Monitor] = field(default_factory=dict)  # The boxes that each treatment has left.
    machine: Machine | None = None
    aboard: str = ""
    loose: Mapping[str, int] = field(default_factory=dict)  # Rounds from opened boxes, by calibre and type.
    # These go by the handle of a pick.
    loads: Mapping[str, str] = field(default_factory=dict)  # The type of ammunition, unless it is regular.
    fired: Mapping[str, int] = field(default_factory=dict)
    wear: Mapping[str, int] = field(default_factory=dict)
    stowed: tuple[str, ...] = ()
    devices: Mapping[str, Device] = field(default_factory=dict)
    # These go by its address.
    lived: Mapping[str, int] = field(default_factory=dict)  # The time that has passed of a lifestyle's month.
    burned: tuple[str, ...] = ()  # SINs and licences that are known to be false.
    persona: Persona = field(default_factory=Persona)
    bond: Bond | None = None
    signature: int = 0  # When that of their latest spell has faded from the astral.

    @property
    def has_pockets(self) -> bool:
        return not (self.build.force or self.build.machine)

    @property
    def tangible(self) -> bool:
        return not self.build.force or bool(self.effect("materialized"))

    @property
    def living(self) -> bool:
        return not (self.dead or self.build.force or self.build.machine)

    @property
    def digital(self) -> bool:
        """IC, or a sprite."""
        return bool(self.build.force) and self.build.picks[0].table in ("ic", "sprites")

    def device(self, key: str) -> Device:
        return self.devices.get(key, Device())

    def as_known(self) -> Self:
        """Without their secret statuses."""
        return self.without(*(each.key for each in self.effects if each.secret))

    def later_by(self, length: int) -> Self:
        def moved(effect: Effect) -> Effect:
            times = {name: int(effect.details[name]) + length for name in CLOCK_TIMES & effect.details.keys()}
            return replace(effect, details={**effect.details, **times})

        later = super().later_by(length)
        return replace(later, effects=tuple(map(moved, later.effects)))


@state
class Turn:
    """One combatant's part in a fight."""

    rolled: int
    coin: int = 0
    aim: int = 0
    last: Values = field(default_factory=dict)  # Their latest attack's form.
    ground: Values = field(default_factory=dict)  # Picked in place of the encounter's range and cover.
    closed: int = 0  # Metres run towards the other side. Only tactics count them.
    spell: Values = field(default_factory=dict)  # The latest that they cast at a foe, and at whom.
    # These begin afresh each round.
    begun: bool = False
    done: bool = False
    majors: int = 0  # Spent.
    minors: int = 0
    sick: bool = False  # Nausea has cost them the round.
    moved: bool = False
    headway: Headway = STANDING
    aimed: bool = False
    edge_gained: int = 0

    def afresh(self) -> "Turn":
        return Turn(self.rolled, self.coin, self.aim, self.last, self.ground, self.closed, self.spell)


@state(kw_only=True)
class World(world.World):
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Character]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Character]] = field(default_factory=dict)
    fight: Fight[Turn] | None = None
    clouds: Mapping[str, Cloud] = field(default_factory=dict)
    nodes: Mapping[str, Node] = field(default_factory=dict)

    @worked_out
    def settings(self) -> Settings:
        return Settings.of(self.house_rules)

    def without_the_unwatched(self) -> Self:
        def is_known(cloud: Cloud) -> bool:
            if not (cloud.unwatched and cloud.area and self.map):
                return True
            return cloud.map == self.map.key and in_sight(self, cloud.area.aim)

        known = {key: each for key, each in self.clouds.items() if is_known(each)}
        return self if len(known) == len(self.clouds) else replace(self, clouds=known)


Scene = AnyScene[World, Character]
Cost = Callable[[Scene], object]
