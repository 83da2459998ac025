"""The dice pools besides the Combat Pool, which refill with it."""

from collections.abc import Callable

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2.state import Character, Scene, World


def drawn(world: World, who: Character, pool: str) -> int:
    return world.phase(who).drawn.get(pool, 0)


def draw(scene: Scene, who: Character, pool: str, dice: int) -> None:
    if dice:
        phase = scene.now.phase(who)
        scene.edit_turn(who).held = False
        scene.edit_turn(who).phase = replace(
            phase, drawn={**phase.drawn, pool: phase.drawn.get(pool, 0) + dice}
        )


def drawing(pool: str, dice: int) -> Callable[[Scene], None]:
    """As a cost, which the actor pays."""
    return lambda scene: draw(scene, scene.actor, pool, dice)


def offer(scene: Scene, who: Character, pool: str, purpose: str, most: int) -> int:
    """Let someone spend dice out of turn. Unless they say otherwise, they spend all they may."""
    if most <= 0:
        return 0
    options = {str(each): str(each) if each else "None" for each in range(most + 1)}
    dice = int(
        scene.choose(who, f"{pool} dice to {purpose}", options, str(most), needs=Faculty.MIND, unable="0")
    )
    draw(scene, who, pool, dice)
    return dice
