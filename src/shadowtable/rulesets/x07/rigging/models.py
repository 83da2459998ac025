"""A model of drone or vehicle, as it is owned: a pick whose `option` lists its extras."""

from dataclasses import replace

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.rigging.tables import Extra, Frame, Variant, Vehicle
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.tables import Weapon
from shadowtable.rulesets.x07.vocabulary import GUNS

TURRET = "turret"


def vehicle_build(settings: Settings, model: Pick) -> Build:
    """The pick's grade names a Sec or Mil variant."""
    row: Vehicle = settings.row(model)
    return Build(
        Kind.VEHICLE,
        attributes={"str": row.strength, "qui": row.quickness},
        level=settings.variants[model.grade].system if model.grade else settings.drone_system,
        armor=row.armor,
        picks=(model,),
    )


def model_of(vehicle: Build) -> Pick:
    return vehicle.picked("vehicles")[0]


def variant_of(settings: Settings, build: Build) -> Variant | None:
    return settings.variants.get(model_of(build).grade) if build.kind is Kind.VEHICLE else None


def frame_of(settings: Settings, model: Pick) -> Frame:
    return settings.frames[settings.row(model).size]


def at_most(settings: Settings, size: str, largest: str) -> bool:
    order = list(settings.frames)
    return size in order[: order.index(largest) + 1]


def can_mount(settings: Settings, model: Pick, weapon: Weapon) -> bool:
    return weapon.skill in GUNS and at_most(settings, weapon.size, settings.row(model).size)


def extras_of(settings: Settings, model: Pick) -> list[Extra]:
    return [
        settings.vehicle_extras[key]
        for key in settings.keys("vehicle_extras")
        if key in model.option.split(",")
    ]


def possible_extras(settings: Settings, model: Pick) -> list[Extra]:
    size = settings.row(model).size
    return [extra for extra in settings.vehicle_extras.values() if at_most(settings, extra.least_size, size)]


def with_extras(model: Pick, keys: list[str]) -> Pick:
    return replace(model, option=",".join(sorted(keys)))


def extra_price(settings: Settings, model: Pick, extra: Extra) -> int:
    return extra.price * (frame_of(settings, model).mounts if extra.for_each_mount else 1)


def price(settings: Settings, model: Pick) -> int:
    row: Vehicle = settings.row(model)
    return model.count * (
        row.price + sum(extra_price(settings, model, each) for each in extras_of(settings, model))
    )


def availability(settings: Settings, model: Pick) -> int:
    return int(max(each.availability for each in (settings.row(model), *extras_of(settings, model))))


def seats(settings: Settings, model: Pick) -> int:
    row: Vehicle = settings.row(model)
    turret = any(extra.key == TURRET for extra in extras_of(settings, model))
    return max(0, row.seats - turret * frame_of(settings, model).turret_seats)


def is_motorcycle(settings: Settings, model: Pick) -> bool:
    row: Vehicle = settings.row(model)
    return row.drive == "wheeled" and row.seats > 0 and not row.closed


def summary(settings: Settings, model: Pick) -> str:
    row, seating = settings.row(model), seats(settings, model)
    numbers = f"Strength {row.strength}, Quickness {row.quickness}, armor {row.armor}"
    extras = (extra.name.lower() for extra in extras_of(settings, model))
    return ", ".join([numbers, *([counted(seating, "seat")] if seating else []), *extras])
