"""This chapter's constants and tables."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, KeyOf, Level, Nuyen, Tables
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import HIDDEN, Constant, Table
from shadowtable.errors import InputError
from shadowtable.rulesets.x07.tables import Factor, Goods

Strength = Annotated[int, Between(1, 60)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Vehicle(Goods):
    size: Annotated[str, KeyOf("frames")]
    drive: Annotated[str, KeyOf("drives")] = "wheeled"
    strength: Strength
    quickness: Annotated[int, Between(1, 200)]
    armor: Annotated[int, Between(0, 120)]
    closed: bool = False  # It shields those inside.
    seats: Count = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Frame(Goods):
    """A size of drone or vehicle. The table runs from the smallest to the largest."""

    least_strength: Strength
    usual_strength: Strength
    most_strength: Strength
    quickness: Annotated[int, Between(1, 50)]
    price_per_strength: Nuyen = 0
    seats: Count = 0
    closed: bool = False
    mounts: Annotated[int, Between(0, 20)] = 1
    shots: Count = 0  # In each fight, if limited.
    turret_seats: Count = 0  # Given up for a retractable turret.
    as_target: Annotated[str, KeyOf("situations")] = "person"  # Its row among the shooting conditions.

    def check(self, settings: Tables) -> None:
        if not self.least_strength <= self.usual_strength <= self.most_strength:
            raise InputError("Its usual strength must lie between its least strength and its most strength.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Drive(Row):
    """A way of moving, and what it multiplies."""

    quickness: Factor = Decimal(1)
    armor: Factor = Decimal(1)
    price: Factor = Decimal(1)
    above_traffic: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Extra(Goods):
    least_size: Annotated[str, KeyOf("frames")] = "micro"
    for_each_mount: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Variant(Row):
    system: Level
    armor: Annotated[int, Between(1, 10)]  # The most by which armor is multiplied.
    blast: Annotated[int, Between(0, 10)]  # Times its Strength.


@dataclass(frozen=True, kw_only=True, eq=False)
class Traffic(Row):
    speed: Count  # In km/h. Open ground has none.


@dataclass(frozen=True, kw_only=True, eq=False)
class Wall(Goods):
    """Its price is for a square metre."""

    strength: Strength
    armor: Annotated[int, Between(0, 120)] = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Fitting(Goods):
    """Its price and availability are for each level."""

    levels: Level = 1
    by_area: bool = False


class RiggingTables:
    drone_system = Constant(2, "System of a civilian drone", Origin.RULEBOOK)
    link_range = Constant(
        100, "Metres of directional link for each Strength", Origin.RULEBOOK, span=range(1, 1001)
    )
    explosive_damage = Constant(12, "Damage of 1 kg of plastic explosive", Origin.STAND_IN)
    laden_percent = Constant(25, "Percent of Quickness that explosives cost a drone", Origin.STAND_IN)
    steering_hours = Constant(
        8, "Hours that anyone can steer at a stretch", Origin.STAND_IN, span=range(1, 169)
    )
    repair_hours = Constant(1, "Hours to repair a box", Origin.STAND_IN)
    ram_warning_past_sprint = Constant(
        False, "A fast ram gives the target 1 to 4 Dodge dice, not 5 to 8", Origin.STAND_IN
    )
    athletics_by_rating = Constant(
        False, "Running and jumping add the Athletics rating, not the hits of a roll", Origin.STAND_IN
    )
    quickness_beats_traffic = Constant(
        False, "To push a chase, Quickness itself must be above the traffic's speed", Origin.STAND_IN
    )
    demolitions_hits_multiply = Constant(
        False, "Demolitions hits are multiplied along with a charge's damage", Origin.STAND_IN
    )
    bullets_harm_walls = Constant(False, "Shots aimed at a wall lower its Strength", Origin.STAND_IN)

    vehicles = Table(Vehicle, "Drones and vehicles")
    frames = Table(Frame, "Sizes of drones and vehicles", fixed=[HIDDEN])
    drives = Table(Drive, "Ways of moving")
    vehicle_extras = Table(Extra, "Vehicle extras")
    variants = Table(Variant, "Security and military variants")
    traffic = Table(Traffic, "Traffic")
    walls = Table(Wall, "Walls")
    fittings = Table(Fitting, "Safehouse fittings")
