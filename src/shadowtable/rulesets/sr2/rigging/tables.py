"""The columns of the tables of vehicles."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, Rating, Shift, Words
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.sr2.tables import Priced

Speed = Annotated[int, Between(1, 10_000)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Vehicle(Priced):
    group: Words = ""
    skill: Annotated[str, KeyOf("skills")] = "car"
    drone: bool = False
    handling: Rating
    cruising_speed: Speed
    top_speed: Speed
    body: Annotated[int, Between(1, 50)]
    armor: Rating = 0
    signature: Rating = 4  # The target number to pick it up with sensors.
    pilot: Rating = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Terrain(Row):
    driving: Shift = 0
    crash: Shift = 0
    ram: Shift = 0
    escape: Shift = 0
