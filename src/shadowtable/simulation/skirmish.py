"""One fight, played by the system's own tactic."""

from collections.abc import Iterator, Mapping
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
from shadowtable.simulation.scenario import Scenario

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
        self.sides = scenario.sides
        self.story: list[Happening] = []
        self.actions_taken: list[str] = []
        self.rounds = 0
        self._counted: Mapping[str, Any] = {}  # The characters as they were at the latest count.
        self._ranks = [dict.fromkeys(side) for side in self.sides]  # None for one who is down.
        self._count_heads()

    def play(self) -> Ending:
        self.rounds = max(self.turns(), default=0)
        return self._ending or Ending.DRAW

    def turns(self) -> Iterator[int]:
        """Stops before each turn, with the number of rounds so far."""
        if self.world.fight is None:
            self.do("start-fight", "", {"who": ",".join(self.sides[False] + self.sides[True])})
        before = self.world.fight.round - 1
        while self.world.fight.round - before <= ROUND_LIMIT:
            yield self.world.fight.round - before
            self._take_turn()
            if self._ending:
                return
            self.do("next-turn", "", {})

    def _take_turn(self) -> None:
        acting, target = self.world.fight.current, self.rng.random()
        for _ in range(MOVES_IN_A_TURN):
            world = self.world
            if self._ending or acting != world.fight.current or not (actor := world.characters.get(acting)):
                return
            foes = self._standing[not actor.npc]
            if (self.scenario.foes if actor.npc else self.scenario.party).spreads:
                first = int(target * len(foes))
                foes = foes[first:] + foes[:first]
            move = self.ruleset.tactic(world, actor, foes)
            if move is None or not self._try(move, foes):
                return

    def _try(self, move: Button, foes: list[Any]) -> bool:
        """The rules may still refuse a move, such as a shot from beyond the weapon's range."""
        values = {**self.scenario.ground, **move.values}
        for name, value in move.values.items():
            if "," in value and {foe.id for foe in foes}.issuperset(caught := value.split(",")):
                values[name] = ",".join(caught[: self.scenario.per_blast])
        try:
            self.do(move.action, move.actor, values)
        except InputError:
            return False
        return True

    def do(self, action: str, actor: str, values: Values) -> None:
        """One action, and all that falls due after it."""
        self._perform(action, actor, values, queued=False)
        while (queue := self.world.queue) and queue[0].at <= self.world.clock:
            self.world = self.world.after_the_first_due()
            self._perform(queue[0].action, queue[0].actor, queue[0].values, queued=True)
        if self._counted is not self.world.characters:
            self._count_heads()

    def _perform(self, action: str, actor: str, values: Values, *, queued: bool) -> None:
        form, world = Form(GM, values, showing=False), self.world
        scene: Scene[Any, Any] = Scene(
            f"s{len(self.actions_taken)}x", self.ruleset, world, world, actor, form, self.answerer
        )
        self.actions[action].perform(scene)
        self.world = scene.now
        self.actions_taken.append(action)
        self.story.append(
            Happening(action, actor, form, scene.title, [line.text for line in scene.lines], queued)
        )

    def _count_heads(self) -> None:
        world, before = self.world, self._counted
        self._counted = everyone = world.characters
        for side in self._ranks:
            for key in side:
                if (who := everyone.get(key)) is not before.get(key):
                    side[key] = who if who and not self.ruleset.is_out(world, who) else None
        self._standing = party, foes = [list(filter(None, side.values())) for side in self._ranks]
        self._ending = None
        if not party:
            self._ending = Ending.WIPE
        elif not foes or (self.scenario.foes.breaks_off and 2 * len(foes) <= len(self.sides[True])):
            self._ending = Ending.WIN
        elif self.scenario.party.breaks_off and 2 * len(party) <= len(self.sides[False]):
            self._ending = Ending.RETREAT


def numbered(scenario: Scenario[Any], seed: int, number: int, kind: type[Skirmish] = Skirmish) -> Skirmish:
    """Each fight has dice of its own, so the outcome does not depend on which worker plays it."""
    return kind(scenario, Random(f"{seed} {number}"))
