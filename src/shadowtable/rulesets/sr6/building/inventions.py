"""The forms for items of one's own."""

from decimal import Decimal
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.rulesets.sr6.state import World
from shadowtable.rulesets.sr6.tables import Damage, Element, Range, Slot

WEAPON_SKILLS = ("firearms", "close_combat", "athletics", "exotic_weapons")
VEHICLE_FIGURES = {
    "handling": ("Handling", 4),
    "acceleration": ("Acceleration", 15),
    "interval": ("Speed Interval", 20),
    "top_speed": ("Top Speed", 150),
    "body": ("Body", 8),
    "armor": ("Armor", 4),
    "pilot": ("Pilot", 1),
    "sensor": ("Sensor", 1),
    "seats": ("Seats (none for a drone)", 4),
}


def _choice(ask: Form, name: str, label: str, options: Any) -> str:
    return ask.one(name, label, {str(each): str(each).replace("_", " ").title() for each in options})


def goods(ask: Form, _world: World) -> dict[str, Any]:
    return {
        "price": ask.number("list_price", "Price", 0, 10_000_000),
        "availability": ask.number("availability", "Availability", 0, 20),
    }


def weapon(ask: Form, world: World) -> dict[str, Any]:
    skill = _choice(ask, "skill", "Skill", WEAPON_SKILLS)
    melee = skill == "close_combat"
    columns = {
        "skill": skill,
        "damage": ask.number("damage", "Damage Value", 0, 50, 3),
        "kind": _choice(ask, "kind", "Kind", Damage),
        "element": _choice(ask, "element", "Damage type", Element),
        "status_rating": ask.number("status_rating", "Rating of its status (0 for the net hits)", 0, 99),
        "attack_ratings": [
            ask.number(
                band,
                f"Attack Rating at {band.capitalize()}",
                int(band is Range.CLOSE),
                50,
                8 * (band is Range.CLOSE),
            )
            for band in ([Range.CLOSE] if melee else Range)
        ],
        "adds_strength": melee,
    }
    if not melee:
        modes = ask.many("modes", "Modes", {key: key.upper() for key in ("ss", "sa", "bf", "fa")}, ["ss"])
        columns |= {"modes": modes, "ammo": ask.number("ammo", "Ammunition (0 is not counted)", 0, 500)}
    return columns | goods(ask, world)


def armor(ask: Form, world: World) -> dict[str, Any]:
    return {
        "defense": ask.number("defense", "Defense Rating", 0, 20, 2),
        "slot": _choice(ask, "slot", "Slot", Slot),
        **goods(ask, world),
    }


def quality(ask: Form, _world: World) -> dict[str, Any]:
    return {
        "karma": ask.number("karma", "Karma it costs (below 0, it gives karma)", -50, 50),
        "about": ask.text("about", "What it does"),
    }


def just_a_name(_ask: Form, _world: World) -> dict[str, Any]:
    return {}


def ware(ask: Form, world: World) -> dict[str, Any]:
    hundredths = ask.number("essence", "Essence, in hundredths", 0, 599, 20)
    return {
        "cost": str(Decimal(hundredths) / 100),
        "about": ask.text("about", "What it does"),
        **goods(ask, world),
    }


def vehicle(ask: Form, world: World) -> dict[str, Any]:
    figures = {
        name: ask.number(name, label, 0, 1000 if usual > 10 else 50, usual)
        for name, (label, usual) in VEHICLE_FIGURES.items()
    }
    return {**figures, "drone": not figures["seats"], "capacity": [figures["body"] // 3], **goods(ask, world)}
