"""Whom a hostile form opens on."""

from collections.abc import Iterable, Mapping
from typing import Any

from shadowtable.engine.actions.forms import HELPED
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model import positions
from shadowtable.engine.model.world import C, Character


def likeliest_first(scene: Scene[Any, C], among: Iterable[C], seen_from: Character | None = None) -> list[C]:
    """Foes come first, and on each side those who stand, are in the fight, and can be seen."""
    world, actor, is_out = scene.world, scene.actor, scene.ruleset.health.is_out
    return sorted(
        scene.ask.on_offer(among),
        key=lambda each: (
            not each.opposes(actor),
            each.id == actor.id,
            is_out(world, each),
            not _takes_part(scene, each),
            positions.screened(world, seen_from or actor, each),
            each.arrived,
        ),
    )


def ask_victim(
    scene: Scene[Any, C],
    among: Iterable[C],
    default: str | None = None,
    label: str = "Target",
    name: str = "target",
) -> C:
    """With no foe to choose from, it opens on nobody."""
    by_id = {each.id: each for each in among}
    names, friends = scene.ask.names(by_id.values()), spared(scene, by_id.values())
    return by_id[scene.ask.victim(name, label, names, friends, default)]


def ask_helped(
    scene: Scene[Any, C], label: str, among: Iterable[C], default: str | None = None, name: str = "target"
) -> C:
    """For a harmless spell or dose, on a form whose harmful ones use `ask_victim`."""
    helped = scene.ask.character(name, label, among, default)
    scene.ask.pins[HELPED] = helped.id
    return helped


def ask_key(
    scene: Scene[Any, Any], label: str, options: Mapping[str, str], default: str | None = None, *, harms: bool
) -> str:
    """Among more than characters, such as Matrix icons, on a form where only some choices do harm."""
    if harms:
        return scene.ask.victim("target", label, options, spared(scene), default)
    chosen = scene.ask.aimed("target", label, options, default)
    if chosen in spared(scene):
        scene.ask.pins[HELPED] = chosen
    return chosen


def spared(scene: Scene[Any, Any], among: Iterable[Character] = ()) -> set[str]:
    """Friends and neutrals, whom nobody harms by default."""
    actor = scene.actor
    return {each.id for each in among or scene.world.characters.values() if not each.opposes(actor)}


def once_more(scene: Scene[Any, Any], last: str | None) -> str | None:
    """The key of the last target, unless that is someone who has gone down."""
    target = scene.world.characters.get(last or "")
    return None if target and scene.ruleset.health.is_out(scene.world, target) else last


def _takes_part(scene: Scene[Any, Any], who: Character) -> bool:
    """A drone or a spirit may act on its owner's turn."""
    fight = scene.world.fight
    return fight is None or who.id in fight.turns or who.owner in fight.turns
