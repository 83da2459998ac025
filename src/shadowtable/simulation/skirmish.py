"""One fight, played by the system's own tactic."""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from shadowtable.campaign.actions import actions_of
from shadowtable.engine.forms import Form
from shadowtable.engine.requests import Answerer
from shadowtable.engine.sampling import Unattended
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import GM
from shadowtable.engine.widgets import Button
from shadowtable.engine.world import Values
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import Scenario, Targeting, glance

ROUND_LIMIT = 30
MOVES_IN_A_TURN = 12


class Ending(StrEnum):
    WIN = "win"
    WIPE = "wipe"
    RETREAT = "retreat"
    DRAW = "draw"


class Happening(NamedTuple):
    action: str
    actor: str
    form: Form
    title: str
    lines: list[str]
    queued: bool


class Skirmish:
    def __init__(self, scenario: Scenario[Any], rng: Random, answerer: Answerer | None = None) -> None:
        self.scenario, self.rng, self.answerer = scenario, rng, answerer or Unattended(rng)
        self.ruleset, self.actions = ruleset(scenario.system), actions_of(scenario.system)
        self.world = scenario.world
        self.sides = {npc: [each.id for each in scenario.fighters(npc=npc)] for npc in (False, True)}
        self.story: list[Happening] = []
        self.rounds = 0
        self._counted: object = None  # The characters as they were when `_left` was counted.
        self._left: dict[bool, list[Any]] = {}

    def play(self) -> Ending:
        self.rounds = max(self.turns(), default=0)
        return self._ending() or Ending.DRAW

    def turns(self) -> Iterator[int]:
        """Stops before each turn, with the number of rounds so far."""
        if self.world.fight is None:
            self.do("start-fight", "", {"who": ",".join(self.sides[False] + self.sides[True])})
        before = self.world.fight.round - 1
        while self.world.fight.round - before <= ROUND_LIMIT:
            yield self.world.fight.round - before
            if self._take_turn():
                return
            self.do("next-turn", "", {})

    def _take_turn(self) -> Ending | None:
        acting, target = self.world.fight.current, self.rng.random()
        for _ in range(MOVES_IN_A_TURN):
            if (
                (ending := self._ending())
                or acting not in self.world.characters
                or acting != self.world.fight.current
            ):
                return ending
            actor = self.world.characters[acting]
            foes = self._standing(not actor.npc)
            if (self.scenario.foes if actor.npc else self.scenario.party).targeting is Targeting.SPREAD:
                first = int(target * len(foes))
                foes = foes[first:] + foes[:first]
            move = self.ruleset.tactic(self.world, actor, foes)
            if move is None or not self._try(move, foes):
                break
        return self._ending()

    def _try(self, move: Button, foes: list[Any]) -> bool:
        """The rules may still refuse a move, such as a shot from beyond the weapon's range."""
        values, ids = dict(move.values), {foe.id for foe in foes}
        for name, value in move.values.items():
            if "," in value and ids.issuperset(caught := value.split(",")):
                values[name] = ",".join(caught[: self.scenario.per_blast])
        with suppress(InputError):
            self.do(move.action, move.actor, {**self.scenario.ground, **values})
            return True
        return False

    def do(self, action: str, actor: str, values: Values) -> None:
        """One action, and all that falls due after it."""
        self._perform(action, actor, values, queued=False)
        while (queue := self.world.queue) and queue[0].at <= self.world.clock:
            self.world = self.world.after_the_first_due()
            self._perform(queue[0].action, queue[0].actor, queue[0].values, queued=True)

    def _perform(self, action: str, actor: str, values: Values, *, queued: bool) -> None:
        form, world = Form(GM, values, showing=False), self.world
        scene: Scene[Any, Any] = Scene(
            f"s{len(self.story)}x", self.ruleset, world, world, actor, form, self.answerer
        )
        self.actions[action].perform(scene)
        self.world = scene.now
        self.story.append(
            Happening(action, actor, form, scene.title, [line.text for line in scene.lines], queued)
        )

    def _ending(self) -> Ending | None:
        party, foes = len(self._standing(False)), len(self._standing(True))
        if not party:
            return Ending.WIPE
        if not foes or (self.scenario.foes.breaks_off and 2 * foes <= len(self.sides[True])):
            return Ending.WIN
        return (
            Ending.RETREAT if self.scenario.party.breaks_off and 2 * party <= len(self.sides[False]) else None
        )

    def _standing(self, npc: bool) -> list[Any]:
        world = self.world
        if self._counted is not world.characters:
            self._counted = everyone = world.characters
            self._left = {
                side: [
                    everyone[key]
                    for key in keys
                    if key in everyone and not glance(world, everyone[key], self.ruleset).out
                ]
                for side, keys in self.sides.items()
            }
        return self._left[npc]


def numbered(scenario: Scenario[Any], seed: int, number: int) -> Skirmish:
    """Each fight has dice of its own, so the outcome does not depend on which worker plays it."""
    return Skirmish(scenario, Random(f"{seed} {number}"))
