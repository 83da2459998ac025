"""One fight, in which the system's tactics give the orders that forms give at the table."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from shadowtable.campaign import tokens
from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.actions.fights import Muster, next_turn, start_fight
from shadowtable.engine.actions.action import Move, Perform
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.requests import Answerer
from shadowtable.engine.actions.unattended import Unattended
from shadowtable.engine.actions.unseen_turns import stepping_in, stepping_out
from shadowtable.engine.model.maps import Map
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Ground, Stance
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import InputError
from shadowtable.geometry.shapes import Point
from shadowtable.rulesets import ruleset
from shadowtable.simulation import manoeuvres
from shadowtable.simulation.scenario import Scenario

ROUND_LIMIT = 30
MOVES_IN_A_TURN = 12
NEXT_TURN = next_turn.by(None, None)


class Ending(StrEnum):
    WIN = "win"
    WIPE = "wipe"
    RETREAT = "retreat"
    DRAW = "draw"


class Happening(NamedTuple):
    action: str
    move: Move | None  # None for what fell due.
    title: str
    lines: list[str]
    map: Map | None = None  # As it is afterwards, with everyone's place.
    down: tuple[str, ...] = ()  # On a map: those who are, afterwards.


class Skirmish:
    """With an `answerer` that reads the log, it keeps its `story`."""

    def __init__(self, scenario: Scenario[Any], rng: Random, answerer: Answerer | None = None) -> None:
        self.scenario, self.rng, self.answerer = scenario, rng, answerer or Unattended(rng)
        self.ruleset, self.actions = ruleset(scenario.system), actions_of(scenario.system)
        self.world, self.sides = scenario.opening, scenario.sides
        self.ground = Ground(
            scenario.ground.get("range", ""), scenario.ground.get("cover", ""), scenario.per_blast
        )
        self.falls: dict[str, Point] = {}  # On a map: where each last went down.
        self.story: list[Happening] = []
        self.actions_taken: list[str] = []
        self.rounds = 0
        self.damage = dict.fromkeys(
            [*self.sides[False], *self.sides[True]], 0
        )  # Healing takes none of it back.
        self._no_form = Form(GM, {}, showing=False)
        self._counted: Mapping[str, Any] = {}  # The characters as they were at the latest count.
        self._ranks = [dict.fromkeys(side) for side in self.sides]  # None for one who is down.
        self._count_heads()

    def play(self) -> Ending:
        self.rounds = max(self.turns(), default=0)
        return self._ending or Ending.DRAW

    @property
    def fallen(self) -> list[str]:
        return [key for side in self._ranks for key, who in side.items() if who is None]

    def turns(self) -> Iterator[int]:
        """Stops before each turn, with the number of rounds so far."""
        if self.world.fight is None:
            self.do(start_fight.by(None, Muster([*self.sides[False], *self.sides[True]])))
        before = self.world.fight.round - 1
        while self.world.fight.owed and not self._ending:
            self._take_owed_turn()
        while self.world.fight.round - before <= ROUND_LIMIT:
            yield self.world.fight.round - before
            self._take_turn()
            if self._ending:
                return
            self.do(NEXT_TURN)

    def _take_owed_turn(self) -> None:
        """A hidden NPC's, which the table has moved past."""
        before = self.world
        self.world = stepped_in = stepping_in(before, GM)
        self._take_turn()
        if self.world.fight.aside:
            self.do(NEXT_TURN)
        self.world = stepping_out(before, stepped_in, self.world)

    def _take_turn(self) -> None:
        acting, target = self.world.fight.current, self.rng.random()
        for moves in range(MOVES_IN_A_TURN):
            world = self.world
            if self._ending or acting != world.fight.current or not (actor := world.characters.get(acting)):
                return
            hostile = (side := actor.side) is Stance.FOE
            if side is Stance.NEUTRAL or self._ranks[hostile].get(acting, actor) is None:
                return
            foes = self._standing[not hostile]
            if (self.scenario.foes if hostile else self.scenario.party).spreads:
                first = int(target * len(foes))
                foes = foes[first:] + foes[:first]
            if world.map:
                move = self._on_the_map(actor, foes, first=not moves)
            else:
                move = self.ruleset.tactic(world, actor, foes, self.ground)
            if move is None:
                return
            self.do(move)

    def _on_the_map(self, actor: Any, foes: list[Any], *, first: bool) -> Move | None:
        """They move, and then fight those whom they can see. The map says whom a blast catches."""
        if first:
            manoeuvres.take_up_position(self, self.ruleset, actor, foes)
        world, actor = self.world, self.world.characters[actor.id]
        seen = manoeuvres.within_sight(self.ruleset, world, actor, foes)
        return self.ruleset.tactic(world, actor, seen, Ground(per_blast=len(seen))) if seen else None

    def do(self, move: Move) -> None:
        """One move, and all that falls due after it."""
        self._carry_out(move, self._no_form)
        while (queue := self.world.queue) and queue[0].at <= self.world.clock:
            due, self.world = queue[0], self.world.after_the_first_due()
            perform = self.actions[due.action].perform
            self._carry_out(
                Move(due.action, due.actor, _fall_due, perform), Form(GM, due.values, showing=False)
            )
        if self._counted is not self.world.characters:
            self._count_heads()

    def _carry_out(self, move: Move, form: Form) -> None:
        action, actor, carry_out, order = move
        scene = TableScene(f"s{len(self.actions_taken)}x", self.ruleset, self.world, actor, form, self.answerer)
        try:
            carry_out(scene, order)
        except InputError as error:
            # Playing on without the move would skew the report, and nobody would know.
            who = self.world.characters.get(actor)
            what = f"“{self.actions[action].label}”{f' for {who.name}' if who else ''}"
            raise InputError(f"The rules refused {what} in a simulated fight. {error}") from error
        self.world = scene.now
        self.actions_taken.append(action)
        if self.world.map and len(self.world.characters) != len(scene.world.characters):
            self.world = tokens.settled(self.ruleset.combat.footing, self.world)
        if self.answerer.reads:
            ordered = move if form is self._no_form else None
            world, lines = self.world, [line.text for line in scene.lines]
            down = (
                key
                for key, each in world.characters.items()
                if world.map and self.ruleset.health.is_out(world, each)
            )
            self.story.append(Happening(action, ordered, scene.title, lines, world.map, tuple(down)))

    def _count_heads(self) -> None:
        world, before, health = self.world, self._counted, self.ruleset.health
        self._counted = everyone = world.characters
        for side in self._ranks:
            for key in side:
                if (who := everyone.get(key)) is not (was := before.get(key)):
                    side[key] = who if who and not health.is_out(world, who) else None
                    if world.map and side[key] is None and key in world.map.places:
                        self.falls[key] = world.map.places[key]
                    if who and was and (taken := health.damage(who) - health.damage(was)) > 0:
                        self.damage[key] += taken
        self._standing = party, foes = [list(filter(None, side.values())) for side in self._ranks]
        self._ending = None
        if not party:
            self._ending = Ending.WIPE
        elif not foes or (self.scenario.foes.breaks_off and 2 * len(foes) <= len(self.sides[True])):
            self._ending = Ending.WIN
        elif self.scenario.party.breaks_off and 2 * len(party) <= len(self.sides[False]):
            self._ending = Ending.RETREAT
        # Those who have joined since, such as a drone, can be shot at, but do not decide the fight.
        for key in world.fight.turns if world.fight and len(everyone) > len(self.damage) else ():
            if key not in self.damage and not health.is_out(world, who := everyone[key]):
                self._standing[who.npc].append(who)


def _fall_due(scene: TableScene, perform: Perform) -> None:
    perform(scene)


def numbered(scenario: Scenario[Any], seed: int, number: int, *, told: bool = False) -> Skirmish:
    """Each fight has dice of its own, so the outcome does not depend on which worker plays it."""
    rng = Random(f"{seed} {number}")
    return Skirmish(scenario, rng, Unattended(rng, reads=told))
