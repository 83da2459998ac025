"""What this chapter adds to the table."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import costs
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.magic import (
    alchemy,
    astral,
    background,
    building,
    casting,
    conjuring,
    countering,
    drain,
    gifts,
    learning,
    pages,
    services,
)
from shadowtable.rulesets.minced.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    found = [Button("Cast", "cast", actor.id)] if casting.in_time(world, actor) else []
    if astral.is_projecting(world, actor) and costs.can_move(world, actor):
        found.append(Button("Return", "return", actor.id, at_once=True))
    return found


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    if not gifts.is_magical(actor):
        return []
    return conjuring.hunt_the_pariah(world, actor, foes) or casting.tactic(world, actor, foes)


def elapse(scene: Scene, length: int, _activity: str) -> None:
    services.time_passes(scene)
    background.elapse(scene, length)


def slept(scene: Scene, sleeper: Character) -> None:
    drain.recover(scene, sleeper)
    services.after_sleep(scene, sleeper)


_MODULES = (casting, countering, alchemy, conjuring, services, astral, background, learning)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    sheet=pages.sheet,
    board=pages.board,
    tactic=tactic,
    turn_begins=background.burn,
    fallen=astral.fallen,
    leaving=astral.come_back,
    fight_over=services.after_the_fight,
    elapse=elapse,
    slept=slept,
    steps=building.STEPS,
    budgets=building.budgets,
    faults=building.faults,
    resource_points=building.resource_points,
    figures=building.figures,
    choices={"spirit": lambda world: {key: row.name for key, row in world.settings.spirits.items()}},
)
