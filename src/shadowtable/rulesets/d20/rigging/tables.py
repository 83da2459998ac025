"""The vehicles and drones that can be owned."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Distance, KeyOf, Nuyen, OneOf, Rating
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.d20.build import Build, Kind, Size, StatBlock
from shadowtable.rulesets.d20.vocabulary import VEHICLE_SKILLS


@dataclass(frozen=True, kw_only=True, eq=False)
class Vehicle(Row):
    size: Size = Size.HUGE
    skill: Annotated[str, OneOf(*VEHICLE_SKILLS)] = "piloting"
    hp: Annotated[int, Between(1, 10_000)] = 50
    armor: Rating = 0
    nimble: Rating = 0
    hardness: Annotated[int, Between(0, 100)] = 0
    strength: Annotated[int, Between(1, 50)] = 10
    speed: Distance = 100
    weapons: tuple[Annotated[str, KeyOf("weapons")], ...] = ()
    price: Nuyen = 0

    def built(self) -> Build:
        block = StatBlock(
            Kind.VEHICLE,
            hp=self.hp,
            size=self.size,
            speed=self.speed,
            hardness=self.hardness,
            armor=self.armor,
            nimble=self.nimble,
            skill=self.skill,
        )
        return Build(
            scores={"str": self.strength, "dex": 12, "int": 1, "wis": 12, "cha": 1},
            skills=("perception",),
            picks=tuple(Pick("weapons", key) for key in self.weapons),
            block=block,
        )
