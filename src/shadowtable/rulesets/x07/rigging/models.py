"""A model of drone or vehicle, as it is owned: a pick whose `option` lists its extras."""

from dataclasses import replace

from shadowtable.engine.content import Pick
from shadowtable.engine.explained import counted
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.rigging.tables import Extra, Frame, Variant, Vehicle
from shadowtable.rulesets.x07.rows import Weapon
from shadowtable.rulesets.x07.rules import Rules

TURRET = "turret"
GUNS = ("firearms", "heavy_weapons")


def vehicle_build(rules: Rules, model: Pick) -> Build:
    """The pick's grade names a Sec or Mil variant."""
    row: Vehicle = rules.row(model)
    return Build(
        Kind.VEHICLE,
        attributes={"str": row.strength, "qui": row.quickness},
        level=rules.variants[model.grade].system if model.grade else rules.drone_system,
        armor=row.armor,
        picks=(model,),
    )


def model_of(vehicle: Build) -> Pick:
    return vehicle.picked("vehicles")[0]


def variant_of(rules: Rules, build: Build) -> Variant | None:
    return rules.variants.get(model_of(build).grade) if build.kind is Kind.VEHICLE else None


def frame_of(rules: Rules, model: Pick) -> Frame:
    return rules.frames[rules.row(model).size]


def at_most(rules: Rules, size: str, largest: str) -> bool:
    order = list(rules.frames)
    return size in order[: order.index(largest) + 1]


def can_mount(rules: Rules, model: Pick, weapon: Weapon) -> bool:
    return weapon.skill in GUNS and at_most(rules, weapon.size, rules.row(model).size)


def extras_of(rules: Rules, model: Pick) -> list[Extra]:
    return [rules.vehicle_extras[key] for key in rules.keys("vehicle_extras") if key in model.option.split(",")]


def possible_extras(rules: Rules, model: Pick) -> list[Extra]:
    size = rules.row(model).size
    return [extra for extra in rules.vehicle_extras.values() if at_most(rules, extra.least_size, size)]


def with_extras(model: Pick, keys: list[str]) -> Pick:
    return replace(model, option=",".join(sorted(keys)))


def extra_price(rules: Rules, model: Pick, extra: Extra) -> int:
    return extra.price * (frame_of(rules, model).mounts if extra.for_each_mount else 1)


def price(rules: Rules, model: Pick) -> int:
    row: Vehicle = rules.row(model)
    return model.count * (row.price + sum(extra_price(rules, model, each) for each in extras_of(rules, model)))


def availability(rules: Rules, model: Pick) -> int:
    return int(max(each.availability for each in (rules.row(model), *extras_of(rules, model))))


def seats(rules: Rules, model: Pick) -> int:
    row: Vehicle = rules.row(model)
    turret = any(extra.key == TURRET for extra in extras_of(rules, model))
    return max(0, row.seats - turret * frame_of(rules, model).turret_seats)


def is_motorcycle(rules: Rules, model: Pick) -> bool:
    row: Vehicle = rules.row(model)
    return row.drive == "wheeled" and row.seats > 0 and not row.closed


def summary(rules: Rules, model: Pick) -> str:
    row, seating = rules.row(model), seats(rules, model)
    numbers = f"Strength {row.strength}, Quickness {row.quickness}, armor {row.armor}"
    extras = (extra.name.lower() for extra in extras_of(rules, model))
    return ", ".join([numbers, *([counted(seating, "seat")] if seating else []), *extras])
