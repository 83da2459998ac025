"""An SR2 game as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from shadowtable.engine.actions.scene import Scene as AnyScene
from shadowtable.engine.model import world
from shadowtable.engine.model.frozen import replace, state, worked_out
from shadowtable.engine.model.headway import STANDING, Headway
from shadowtable.engine.model.world import Encounter, Fight, Removed, Values
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.health.rules import Monitor, Setback
from shadowtable.rulesets.sr2.magic.state import ASTRAL, UNTOUCHED, Talent
from shadowtable.rulesets.sr2.matrix.state import OFFLINE, Node, Persona
from shadowtable.rulesets.sr2.settings import Settings


class Repair(StrEnum):
    WORKING = "working"
    ERRATIC = "erratic"
    STOPPED = "not working"
    FAILED = "failed catastrophically"

    @property
    def works(self) -> bool:
        return self in (Repair.WORKING, Repair.ERRATIC)


@dataclass(frozen=True)
class Wear:
    """How one piece of cyberware is doing."""

    months: int = 0  # Of unpaid upkeep.
    repair: Repair = Repair.WORKING
    cut_out: bool = False  # Erratic, and not working in this Combat Turn.
    booked: bool = False  # Its repair is paid for.

    @property
    def works(self) -> bool:
        return self.repair.works and not self.cut_out


@dataclass(frozen=True)
class Earlier:
    """The Physical boxes that were marked before a later wound came."""

    boxes: int
    wounded_at: int | None = None  # None once they have had first aid.


@dataclass(frozen=True)
class Exertion:
    """A run since the last rest."""

    tests: int = 0
    turns: int = 0  # Since the last test.


@dataclass(frozen=True)
class Recovery:
    """The box of stun that is being slept off."""

    left: int = 0  # The rest that it still takes.
    clears: bool = False  # After a failed test, the hour passes for nothing.


RESTED = Recovery()


@dataclass(frozen=True)
class Mending:
    """A set of Physical injuries on its way to being healed."""

    care: str = "none"
    magical: bool = False  # A magician tends them beside the doctor.
    asked: bool = False  # They have said what care they want.
    needs_doctor: bool | None = None  # None until Body has been tested.
    left: int = 0  # The rest that the stage under way still takes.
    unbilled: int = 0  # Time in care. Below 0, it is what remains of a day that is paid for.
    shock: bool = False  # They have been at Deadly, and what that costs is not yet known.
    patched: bool = False  # With a trauma patch.
    setback: Setback = Setback.NONE


@dataclass(frozen=True)
class Clip:
    rounds: int = 0
    ammunition: str = ""


@dataclass(frozen=True)
class Ride:
    """Someone's place in a vehicle, or their link to one."""

    vehicle: str
    drives: bool = False
    jacked_in: bool = False
    remote: bool = False


@dataclass(frozen=True)
class Chase:
    quarry: str
    behind: Mapping[str, int]  # Each pursuer's metres.
    terrain: str


@dataclass(frozen=True)
class Smoke:
    visibility: str
    ends: int


@state(kw_only=True)
class Character(world.Character):
    wound_fields = ("monitor", "earlier", "wounded_at", "hurt_at", "dead")
    whereabouts = ("ride", "orders", "terrain")

    build: Build
    monitor: Monitor = field(default_factory=Monitor)
    dead: bool = False
    wounded_at: int | None = None  # When the latest physical wound was taken, until it has had first aid.
    earlier: tuple[Earlier, ...] = ()
    hurt_at: int | None = None  # When the latest physical wound was taken, first aid or no.
    past_magic: int = 0  # The Physical boxes that the latest healing spell left.
    talent: Talent = UNTOUCHED
    persona: Persona = OFFLINE
    recovery: Recovery = RESTED
    mending: Mending | None = None
    exertion: Exertion = field(default_factory=Exertion)
    karma_gained: int = 0  # Karma Pool beyond the starting one.
    karma_spent: int = 0
    fired: Mapping[str, int] = field(default_factory=dict)  # Rounds gone from each weapon.
    loads: Mapping[str, str] = field(default_factory=dict)  # What each gun holds, unless it is the usual.
    clips: Mapping[str, tuple[Clip, ...]] = field(default_factory=dict)  # The spare ones, by gun.
    ride: Ride | None = None
    dents: Mapping[str, int] = field(default_factory=dict)  # The boxes of each vehicle that is put away.
    # Of a vehicle.
    bay: str = ""  # Which of its owner's it is.
    orders: str = ""  # What it does by itself.
    terrain: str = ""  # Where it is under way, if it is.
    wear: Mapping[str, Wear] = field(default_factory=dict)
    pays_upkeep: bool = True  # Where the lifestyle does not cover it.
    months_missed: int = 0  # Of the lifestyle's bills.
    home: str = ""  # The lifestyle that they have bought for good.
    stale: Mapping[str, int] = field(default_factory=dict)  # How far each skill has dropped.

    @property
    def has_pockets(self) -> bool:
        return not (self.build.ice or self.build.spirit or self.build.vehicle or self.build.critter)

    @property
    def tangible(self) -> bool:
        """Whether there is a body for a bullet to hit."""
        return not (self.build.ice or (self.build.spirit and self.effect(ASTRAL)))

    @property
    def exposed(self) -> bool:
        """Whether a weapon can still do anything to them."""
        return self.tangible and not self.dead

    def later_by(self, length: int) -> Self:
        def moved(clock: int | None) -> int | None:
            return None if clock is None else clock + length

        earlier = tuple(Earlier(each.boxes, moved(each.wounded_at)) for each in self.earlier)
        return replace(
            super().later_by(length),
            wounded_at=moved(self.wounded_at),
            hurt_at=moved(self.hurt_at),
            earlier=earlier,
        )


@dataclass(frozen=True)
class Phase:
    """What a combatant has done since their latest action began."""

    simple: int = 0  # A Complex Action counts as two.
    pool: int = 0
    drawn: Mapping[str, int] = field(default_factory=dict)  # From each of the other pools.
    pace: str = ""
    headway: Headway = STANDING
    recoil: int = 0
    shots: tuple[str, ...] = ()  # The weapon of each.
    targets: tuple[str, ...] = ()


FRESH_PHASE = Phase()


@state
class Turn:
    """One combatant's part in a fight."""

    score: int  # The phase in which they act next.
    own_dice: bool = False
    ran: bool = False  # In this Combat Turn.
    held: bool = False
    interrupted: bool = False  # By a held action, after which their phase goes on.
    aimed: int = 0
    closed: int = 0  # In a simulation, the metres that they have come towards the foe.
    phase: Phase = FRESH_PHASE
    last: Values = field(default_factory=dict)  # Their latest attack's form.


@state(kw_only=True)
class World(world.World):
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Character]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Character]] = field(default_factory=dict)
    fight: Fight[Turn] | None = None
    months: int = 0  # Those whose bills have been sent.
    chase: Chase | None = None
    smoke: Smoke | None = None
    nodes: Mapping[str, Node] = field(default_factory=dict)  # Of the Matrix.

    @worked_out
    def settings(self) -> Settings:
        return Settings.of(self.house_rules)

    @property
    def hanging_smoke(self) -> Smoke | None:
        return self.smoke if self.smoke and self.smoke.ends > self.clock else None

    def phase(self, character: Character) -> Phase:
        """Outside a fight, every action begins afresh."""
        fight = self.fight
        return fight.turns[character.id].phase if fight and character.id in fight.turns else FRESH_PHASE


Scene = AnyScene[World, Character]
