"""The very fight that a `Skirmish` plays, several times as fast, for when only its result is wanted."""

from random import Random
from typing import Any

from shadowtable.campaign.actions import fights
from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import replace
from shadowtable.engine.ruleset import Shortcut
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import GM
from shadowtable.engine.world import Fight, Values
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.scenes import Hurried, Silent
from shadowtable.simulation.skirmish import Skirmish


class QuickSkirmish(Skirmish):
    """Takes the system's shortcuts where it can. It tells no story, and changes its `world.fight` in place."""

    def __init__(self, scenario: Scenario[Any], rng: Random) -> None:
        super().__init__(scenario, rng)
        if fight := self.world.fight:
            turns = {key: replace(turn) for key, turn in fight.turns.items()}
            self.world = replace(self.world, fight=replace(fight, turns=turns))
        self._shortcuts = {**_SHARED, **self.ruleset.shortcuts}
        self._hurried = Hurried(self.ruleset, self.world, rng)

    def _perform(self, action: str, actor: str, values: Values, *, queued: bool) -> None:
        scene: Scene[Any, Any] = self._hurried
        scene.world = scene.now = world = self.world
        scene.actor_id, shortcut = actor, self._shortcuts.get(action)
        if not (shortcut and shortcut(scene, values)):
            form = Form(GM, values, showing=False)
            scene = Silent(
                f"s{len(self.actions_taken)}x", self.ruleset, world, world, actor, form, self.answerer
            )
            self.actions[action].perform(scene)
        self.world = scene.now
        self.actions_taken.append(action)


def _start_fight(scene: Scene[Any, Any], values: Values) -> bool:
    if any(each.hidden for each in scene.world.characters.values()):
        return False
    scene.update(fight=Fight())
    scene.schedule("initiative", who=values["who"])
    return True


def _initiative(scene: Scene[Any, Any], values: Values) -> bool:
    scene.ask = Form(GM, values, showing=False)
    fights.initiative(scene)
    return True


def _next_turn(scene: Scene[Any, Any], _values: Values) -> bool:
    scene.ruleset.turn_order.next_turn(scene)
    return True


_SHARED: dict[str, Shortcut] = {"start-fight": _start_fight, "initiative": _initiative, "next-turn": _next_turn}
