"""Conditioning on the GM's board."""

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr6.matrix.conditioning import urges
from shadowtable.rulesets.sr6.state import World


def board(world: World, seat: Seat) -> list[Section]:
    """The urges that wait for the GM's cue."""
    items = tuple(
        Item(who.name, "", behavior, button=Button(f"Trigger {behavior}", "trigger", who.id, {"status": key}))
        for who in world.characters.values()
        for key, behavior in urges(world, who).items()
    )
    return [Section("Conditioning to trigger", items)] if items and seat.gm else []
