"""The columns of the table of vehicles and drones."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, KeyOf, Name, Rating, Words
from shadowtable.rulesets.sr6.tables import Fittable


@dataclass(frozen=True, kw_only=True, eq=False)
class Vehicle(Fittable):
    """Speeds are in metres a round."""

    bays: tuple[Name, ...] = ("vehicle_hardpoint", "vehicle_electronics")
    craft: Words = "Ground craft"  # The specialization of Piloting that covers it.
    drone: bool = False
    handling: Rating = 0
    off_road: Rating = 0  # Without one, Handling is the same everywhere.
    acceleration: Count = 0
    interval: Count = 0
    top_speed: Annotated[int, Between(0, 5000)] = 0
    body: Rating = 0
    armor: Rating = 0
    pilot: Rating = 1
    sensor: Rating = 0
    seats: Count = 0
    payload: Annotated[str, KeyOf("explosives", "")] = ""
