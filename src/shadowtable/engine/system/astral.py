"""The picture of astral space, for the systems that have one."""

from collections.abc import Callable, Iterable

from shadowtable.engine.model.world import C
from shadowtable.engine.system.widgets import Item, Section, Spot


def picture(everyone: Iterable[C], is_astral: Callable[[C], bool], sees: Callable[[C], bool]) -> list[Section]:
    """The two planes, once anyone is on the astral or looks into it."""
    astral, dual, bodily = list[str](), list[str](), list[str]()
    for each in everyone:
        (astral if is_astral(each) else dual if sees(each) else bodily).append(each.id)
    layers = (
        Item(
            "Astral", note="Unseen from the physical world.", spot=Spot("astral", (*astral,), icon="sparkles")
        ),
        Item("Both", note="They see and can be reached from either.", spot=Spot("dual", (*dual,), icon="eye")),
        Item("Physical", spot=Spot("physical", (*bodily,), icon="footprints")),
    )
    return [Section("Astral", layers, "planes")] if astral or dual else []
