"""Astral space, for the systems that have one: its picture, and whom a flight leaves behind."""

from collections.abc import Callable, Iterable, Mapping

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.world import C, Character
from shadowtable.engine.system.widgets import Item, Section, Spot

SIGHT = 100  # Our stand-in: the metres from which an astral form still makes out those beside its body.
LEFT, WHERE = "left", "where"  # Among the details of the effect that is the form, beside its "metres".


def left_behind(flier: Character, form: Effect, metres: int, everyone: Iterable[Character]) -> str:
    """The ids of those who were in sight when a runner flew off. Whoever appears later is taken to be there."""
    if flier.npc or metres <= SIGHT:
        return ""
    stay = (each for each in everyone if not each.hidden and flier.id not in (each.id, each.owner))
    return str(form.details.get(LEFT) or ",".join(each.id for each in stay))


def apart(one: Character, other: Character) -> bool:
    """Whether a flight has taken one out of the other's sight."""
    mine, theirs = _flight(one), _flight(other)
    if mine and theirs:
        return abs(int(mine["metres"]) - int(theirs["metres"])) > SIGHT
    return other.id in str(mine.get(LEFT)).split(",") or one.id in str(theirs.get(LEFT)).split(",")


def whereabouts(who: Character) -> str:
    """Of a runner's astral form that has flown off."""
    return "" if who.npc or not who.effects else str(_flight(who).get(WHERE, ""))


def _flight(who: Character) -> Mapping[str, int | str]:
    return next((each.details for each in who.effects if LEFT in each.details and WHERE in each.details), {})


def picture(everyone: Iterable[C], is_astral: Callable[[C], bool], sees: Callable[[C], bool]) -> list[Section]:
    """The two planes, once anyone is on the astral or looks into it."""
    astral, dual, bodily = list[str](), list[str](), list[str]()
    away = []
    for each in everyone:
        (astral if is_astral(each) else dual if sees(each) else bodily).append(each.id)
        if where := whereabouts(each):
            away.append(f"{each.name}: {where}.")
    layers = (
        Item(
            "Astral",
            note=" ".join(away) or "Unseen from the physical world.",
            spot=Spot("astral", (*astral,), icon="sparkles"),
        ),
        Item("Both", note="They see and can be reached from either.", spot=Spot("dual", (*dual,), icon="eye")),
        Item("Physical", spot=Spot("physical", (*bodily,), icon="footprints")),
    )
    return [Section("Astral", layers, "planes")] if astral or dual else []
