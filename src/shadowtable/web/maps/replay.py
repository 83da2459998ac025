"""A simulated fight, as its page plays it back on the map."""

from typing import Any, NamedTuple

from shadowtable.campaign.faces import Face, faces
from shadowtable.engine.model.maps import Map
from shadowtable.engine.model.world import World
from shadowtable.simulation.skirmish import Skirmish


class Replay(NamedTuple):
    opening: World
    faces: dict[str, Face]
    steps: list[dict[str, Any]]


def replay(opening: World, played: Skirmish) -> Replay | None:
    if opening.map is None:
        return None
    steps = [_step(opening.map, "They take their places.", "", ())]
    for each in played.story:
        if each.map:
            words, actor = " ".join([f"{each.title}.", *each.lines]), each.move.actor if each.move else ""
            step = _step(each.map, words, actor, each.down)
            if each.lines or (step["places"], step["opened"]) != (steps[-1]["places"], steps[-1]["opened"]):
                steps.append(step)
    return Replay(opening, faces(opening) | faces(played.world), steps)


def _step(table: Map, words: str, actor: str, down: tuple[str, ...]) -> dict[str, Any]:
    return {
        "places": dict(table.places),
        "opened": sorted(table.opened),
        "words": words,
        "actor": actor,
        "down": down,
    }
