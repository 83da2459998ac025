"""Actions that reach several characters at once, when players do not know that some of them are there."""

from collections.abc import Sequence

from shadowtable.engine.actions import area_forms, stage
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.seats import GM_ONLY, in_sight
from shadowtable.engine.model.world import Values
from shadowtable.rulesets.x07.state import Character, Scene


def apart(characters: Sequence[Character]) -> list[list[Character]]:
    """Those in sight and then the hidden, each for a sentence of their own. An empty group is left out."""
    return [group for group in (in_sight(characters), [each for each in characters if each.hidden]) if group]


def follow_up(
    scene: Scene, action: str, among: Sequence[Character], values: Values, area: Area | None = None
) -> None:
    """A player's form leaves the hidden out, so `action` asks the GM about them once the players are told."""
    if (near := area_forms.strays(scene, area, among)) is not None:
        hidden = ",".join(each.id for each in among if each.hidden)
        scene.schedule(action, scene.world.characters.get(scene.actor_id), 0, who=hidden, **values, **near)


def ask_who_is_caught(scene: Scene, what: str) -> list[Character]:
    """Declares such a follow-up."""
    keys = scene.ask.fixed("who").split(",")
    scene.declare("Hidden NPCs in the area", audience=GM_ONLY)
    return stage.caught_unseen(scene, what, [each for each in scene.everyone() if each.id in keys])
