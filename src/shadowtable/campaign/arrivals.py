"""An NPC who arrives where the party cannot see is hidden until they come into view."""

from collections.abc import Collection, Mapping
from math import dist

from shadowtable.campaign import tokens
from shadowtable.engine.model import names, positions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Character, World
from shadowtable.engine.system.system import TableScene


def after_action(scene: TableScene, before: World) -> None:
    """For whatever the GM or an NPC has brought on. What brought nobody into view is the GM's secret."""
    actor, present = before.characters.get(scene.actor_id), scene.now.characters
    if (actor and not actor.npc) or present.keys() <= before.characters.keys():
        return
    new = [key for key, each in present.items() if key not in before.characters and not each.hidden]
    if new and not shown_if_seen(scene, new) and not actor:
        scene.audience = GM_ONLY


def shown_if_seen(
    scene: TableScene, arrivals: Collection[str], known_as: Mapping[str, str] = {}
) -> list[Character]:
    """They take their places. Returns those whom players see, under the names that they will know."""
    footing = scene.ruleset.combat.footing
    scene.now = world = tokens.settled(footing, scene.now)
    unmet = {key: each.name for key, each in world.characters.items() if each.stem and key not in arrivals}
    placed = [each for key in arrivals if (each := world.characters[key]).npc and key in world.map.places]
    # A servant is known by its calling, even on the astral plane.
    seen = [
        *tokens.in_plain_view(footing, world, placed),
        *positions.in_view(world, (each for each in placed if each.owner)),
    ]
    for each in placed:
        if each not in seen:
            _hide(scene, each)
    scene.now = names.making_way(names.introduced(scene.now, names.on_meeting(scene.now)))
    tell_new_names(scene, {**unmet, **known_as})
    return [each for key in arrivals if not (each := scene.now.characters[key]).hidden]


def tell_new_names(scene: TableScene, known_as: Mapping[str, str]) -> None:
    """`known_as` has, by id, what the GM has called them so far."""
    if changes := names.renamed(known_as, scene.now):
        about = (scene.now.characters[key] for key in changes)
        scene.say(names.renumbering(changes.values()), *about, audience=GM_ONLY)


def _hide(scene: TableScene, who: Character) -> None:
    """They were placed and named as if nobody hidden were there, and now make way for those."""
    world, draft = scene.now, scene.edit(who)
    draft.hidden, draft.sneaking, draft.stem = True, False, who.stem or who.name
    if who.name in (taken := [each.name for key, each in world.characters.items() if key != who.id]):
        draft.name = names.free_name(who.name, taken)
    here, others = world.map.places[who.id], [at for key, at in world.map.places.items() if key != who.id]
    if here in others:
        spots = (spot for spot in world.layout.spots_around(here) if not positions.in_sight(world, spot))
        free = (spot for spot in spots if all(dist(spot, each) > tokens.ELBOW_ROOM for each in others))
        scene.edit_world().map = replace(world.map, places={**world.map.places, who.id: next(free, here)})
