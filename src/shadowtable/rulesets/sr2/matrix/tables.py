"""The columns of the tables of the Matrix."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, KeyOf, Nuyen, Rating, Several
from shadowtable.engine.content.rows import Row

Mp = Annotated[int, Between(1, 50_000)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(Row):
    mpcp: Annotated[int, Between(1, 50)]
    hardening: Rating = 0
    active: Mp
    storage: Mp
    load: Mp  # In each turn, as is `io`.
    io: Mp
    price: Nuyen
    terminal: bool = False


class Role(StrEnum):
    BOD = "bod"
    EVASION = "evasion"
    MASKING = "masking"
    SENSOR = "sensor"
    RESPONSE = "response"
    ATTACK = "attack"
    SLOW = "slow"
    SHIELD = "shield"
    FOOL = "fool"
    ANALYZE = "analyze"
    BROWSE = "browse"
    EVALUATE = "evaluate"
    MEDIC = "medic"
    MIRRORS = "mirrors"
    SMOKE = "smoke"


PERSONA = (Role.BOD, Role.EVASION, Role.MASKING, Role.SENSOR)


@dataclass(frozen=True, kw_only=True, eq=False)
class Program(Row):
    role: Role
    multiplier: Count  # Its size is this times the square of its rating.
    prices: Annotated[tuple[Nuyen, ...], Several(4, 4)]  # For each Mp, at ratings 1-3, 4-6, 7-9 and above.
    levels: Annotated[int, Between(1, 20)] = 12

    @property
    def utility(self) -> bool:
        """The others are on the deck's chips, and take no memory."""
        return self.role not in (*PERSONA, Role.RESPONSE)

    def size(self, rating: int) -> int:
        return self.multiplier * rating**2


class Operation(StrEnum):
    CANCEL_ALERT = "cancel_alert"
    SHOW_MAP = "show_map"
    READ = "read"
    TRANSFER = "transfer"
    EDIT = "edit"
    ERASE = "erase"
    CONTROL = "control"
    READ_SENSORS = "read_sensors"
    LOCK_OUT = "lock_out"
    LOCATE = "locate"


@dataclass(frozen=True, kw_only=True, eq=False)
class NodeKind(Row):
    operations: tuple[Operation, ...] = ()


class Duty(StrEnum):
    ACCESS = "access"
    BARRIER = "barrier"
    SCRAMBLE = "scramble"
    KILLER = "killer"
    TAR = "tar"
    TRACE = "trace"
    BLACK = "black"


@dataclass(frozen=True, kw_only=True, eq=False)
class Ice(Row):
    duty: Duty
    fooled_by: tuple[Annotated[str, KeyOf("programs")], ...] = ()
    burns: bool = False
    dumps: bool = False
    ruins: bool = False  # The deck's other copies of a utility.
    stun: bool = False

    @property
    def mobile(self) -> bool:
        """White IC stays put."""
        return self.duty not in (Duty.ACCESS, Duty.BARRIER, Duty.SCRAMBLE)

    @property
    def fights(self) -> bool:
        return self.duty in (Duty.KILLER, Duty.BLACK)
