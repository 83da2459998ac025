"""Using up what a character carries: grenades, patches, reagents."""

from collections.abc import Callable
from typing import Any

from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.model.stats import Stats, kept
from shadowtable.engine.model.world import C


def use_up(scene: Scene[Any, C], who: C, table: str, key: str, count: int = 1) -> None:
    """As many as they have, up to `count`."""
    before = Stats.of(scene.now.settings, scene.current(who).build.identity, ())
    scene.edit(who).build = _with_fewer(before, table, key, count)


def using_up(table: str, key: str, count: int = 1) -> Callable[[Scene[Any, Any]], None]:
    """A cost for `Scene.declare`, paid by the actor."""
    return lambda scene: use_up(scene, scene.actor, table, key, count)


@kept
def _with_fewer(before: Stats[Any, Any], table: str, key: str, count: int) -> Picks:
    """The same build each time, so that what follows from it is worked out only once."""
    build: Picks = before.build
    while count and (pick := build.has(table, key)):
        taken = min(count, pick.count)
        build, count = build.less(pick, taken), count - taken
    return build
