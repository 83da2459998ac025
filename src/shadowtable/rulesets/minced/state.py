"""A game of Minced as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from shadowtable.engine.actions.scene import Scene as AnyScene
from shadowtable.engine.model import world
from shadowtable.engine.model.frozen import state, worked_out
from shadowtable.engine.model.headway import STANDING, Headway
from shadowtable.engine.model.world import Encounter, Fight, Removed, Values
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.magic.state import Astral, Aura
from shadowtable.rulesets.minced.matrix.state import Matrix, Persona
from shadowtable.rulesets.minced.rigging.state import Rig
from shadowtable.rulesets.minced.settings import Settings


@dataclass(frozen=True)
class Harm:
    hp_lost: int = 0
    wound: int = 0  # The wound modifier.
    stun: int = 0
    armor_lost: int = 0
    worn_down: int = 0  # Of the HP lost, those that fatigue took.
    treated: tuple[str, ...] = ()  # The treatments had since the latest hit.


@dataclass(frozen=True)
class Stowed:
    """How a drone that is off the table differs from a new one of its model."""

    model: str
    harm: Harm = field(default_factory=Harm)
    name: str = ""
    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    extra_armor: int = 0
    fired: Mapping[str, int] = field(default_factory=dict)


@state(kw_only=True)
class Character(world.Character):
    wound_fields = ("harm", "fatigue", "dead")

    build: Build
    harm: Harm = field(default_factory=Harm)
    dead: bool = False
    fatigue: Mapping[str, int] = field(default_factory=dict)  # Stages, by cause.
    hardships: tuple[str, ...] = ()  # What they are going without, or exposed to.
    rested: int = 0  # The length of the rest that they are taking.
    edge_spent: int = 0
    fired: Mapping[str, int] = field(default_factory=dict)  # Rounds since reloading, by weapon.
    lifestyle: str = ""
    reputation: Mapping[str, int] = field(default_factory=dict)  # Earned in play, by stat.
    debt: int = 0
    aura: Aura = field(default_factory=Aura)
    persona: Persona = field(default_factory=Persona)
    rig: Rig = field(default_factory=Rig)
    garage: tuple[Stowed, ...] = ()

    @property
    def has_pockets(self) -> bool:
        return self.kind is Kind.PERSON

    @property
    def kind(self) -> Kind:
        return self.build.kind


@state
class Turn:
    """One combatant's part in a fight."""

    die: int
    # These last the whole fight.
    shift: int = 0  # Initiative gained or lost.
    shocked: bool = False
    frostbitten: bool = False
    had_a_turn: bool = False  # Their first round is over.
    ran: int = 0  # Turns in a row, up to the last round.
    last: Values = field(default_factory=dict)  # Their latest attack's form.
    closed: int = 0  # Metres by which a tactic has brought them nearer to the foe.
    fought: bool = False  # They took an action in an earlier round, for which a spirit is paid.
    # These begin afresh each round.
    done: bool = False
    moved: bool = False
    headway: Headway = STANDING
    acted: bool = False
    running: bool = False
    free: int = 0  # Free actions taken.

    def renewed(self) -> "Turn":
        ran = self.ran + 1 if self.running else 0
        return Turn(
            self.die,
            self.shift,
            self.shocked,
            self.frostbitten,
            True,
            ran,
            self.last,
            self.closed,
            self.fought or self.acted,
        )


@state(kw_only=True)
class World(world.World):
    characters: Mapping[str, Character] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Character]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Character]] = field(default_factory=dict)
    fight: Fight[Turn] | None = None
    astral: Astral = field(default_factory=Astral)
    matrix: Matrix = field(default_factory=Matrix)

    @worked_out
    def settings(self) -> Settings:
        return Settings.of(self.house_rules)


Scene = AnyScene[World, Character]
