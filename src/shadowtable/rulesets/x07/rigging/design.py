"""Designing a drone or vehicle, and the shelf from which one is bought."""

from fractions import Fraction
from typing import Any, NamedTuple

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.x07.rigging import fleet, models
from shadowtable.rulesets.x07.rigging.tables import Drive, Frame
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World

TUNINGS = {"": "Nothing", "armor": "Armor", "quickness": "Quickness"}


class Tuning(NamedTuple):
    """What a design multiplies beyond its size and its drive."""

    armor: Fraction = Fraction(1)
    quickness: Fraction = Fraction(1)

    @property
    def price(self) -> Fraction:
        """Scaling one stat scales the price. Offsetting it with the other cancels that."""
        return self.armor * self.quickness


def design(frame: Frame, strength: int, drive: Drive, tuning: Tuning) -> dict[str, int]:
    """Each figure is rounded down once, at the end."""
    price = frame.price + strength * frame.price_per_strength
    return {
        "strength": strength,
        "armor": int(strength * Fraction(drive.armor) * tuning.armor),
        "quickness": max(1, int(frame.quickness * Fraction(drive.quickness) * tuning.quickness)),
        "price": int(price * Fraction(drive.price) * tuning.price),
    }


def ask_design(ask: Form, world: World) -> dict[str, Any]:
    frame = ask.row("size", "Size", world.settings.frames.values(), "small")
    ask.note(frame.about)
    strengths = range(frame.least_strength, frame.most_strength + 1)
    strength = ask.scale("strength", "Strength", strengths, frame.usual_strength)
    drive = ask.row("drive", "It moves by", world.settings.drives.values())
    manned = frame.seats > 0 and ask.switch("manned", "It has seats", True)
    return {
        **design(frame, strength, drive, _ask_tuning(ask, manned)),
        "size": frame.key,
        "drive": drive.key,
        "seats": frame.seats if manned else 0,
        "closed": manned and frame.closed,
        "availability": frame.availability,
        "origin": Origin.DERIVED.value,
        "origins": {"availability": Origin.STAND_IN.value},
    }


def ask_extras(ask: Form, settings: Settings, model: Pick) -> Pick:
    options = {
        extra.key: f"{extra.name}, {yen(models.extra_price(settings, model, extra))}"
        for extra in models.possible_extras(settings, model)
    }
    return models.with_extras(model, ask.many("extras", "Extras", options, model.option.split(",")))


def _ask_tuning(ask: Form, manned: bool) -> Tuning:
    tuned = ask.one("tuned", "Scale up or down", TUNINGS)
    if not tuned:
        return Tuning()
    factor = Fraction(ask.number("percent", "To this percentage", 50, 200, 150), 100)
    offset = not manned and ask.switch("offset", "Offset it with the other stat, at no cost")
    other = 1 / factor if offset else Fraction(1)
    return Tuning(factor, other) if tuned == "armor" else Tuning(other, factor)


def _describe(world: World, _character: Character, pick: Pick) -> Item:
    settings, row = world.settings, world.settings.row(pick)
    return Item(
        f"{row.name} × {pick.count}" if pick.count > 1 else row.name,
        yen(models.price(settings, pick)),
        f"{models.summary(settings, pick)}. Availability {models.availability(settings, pick)}.",
        origin=row.origin,
    )


def _cannot_sell(world: World, owner: Character, pick: Pick) -> str:
    name = world.settings.row(pick).name
    if fleet.launched(world, owner, pick):
        return f"{name} is on the table. Put it away first."
    if any(each.damage and each.model == fleet.one(pick) for each in fleet.garage(world, owner)):
        return f"{name} is damaged. Repair it first, or scrap it."
    return ""


VEHICLE_SHELF: Shelf[World, Character] = Shelf(
    "vehicles",
    _describe,
    repeats=lambda _row: True,
    asks=lambda _row: True,
    configure=lambda ask, world, _character, pick: ask_extras(ask, world.settings, pick),
    invent=ask_design,
    price=lambda world, _character, pick: models.price(world.settings, pick),
    cannot_sell=_cannot_sell,
)
