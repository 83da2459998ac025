"""Scenes that nobody watches."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Self

from shadowtable.engine.familiar import familiar
from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import changed
from shadowtable.engine.play import Play, R
from shadowtable.engine.ruleset import Ruleset
from shadowtable.engine.sampling import Sampling, Unattended
from shadowtable.engine.scene import Casting, Item, Result, Scene
from shadowtable.engine.seats import EVERYONE, GM
from shadowtable.engine.world import C, Character


class Silent(Scene[Any, Any]):
    """Keeps no log, and swaps each changed character for an equal one that is known already."""

    def say(self, text: str, *about: Character | None, audience: str = EVERYONE) -> None:
        pass

    def put(self, character: C) -> C:
        known = familiar(character)
        self.now = changed(self.now, {"characters": {**self.now.characters, known.id: known}})
        return known


class Hurried(Silent):
    """For shortcuts. One serves a whole fight, and changes the fight and its turns in place."""

    def __init__(self, ruleset: Ruleset[Any, Any], world: Any, rng: Random) -> None:
        super().__init__("", ruleset, world, world, "", Form(GM, {}, showing=False), Unattended(rng))
        self._play: Play[Any] = Sampling(world.rules, rng)

    def declare(self, title: str, *costs: Callable[[Self], None], **_for_the_log: object) -> None:
        for pay in costs:
            pay(self)

    def play(self, rules: R, **rollers: Casting) -> Play[R]:
        return self._play

    def each(self, items: Iterable[Item], step: Callable[[Item], Result]) -> list[Result]:
        return list(map(step, items))

    def change_fight(self, **fields: Any) -> None:
        self.now.fight.__dict__.update(fields)

    def change_turn(self, character: Any, **fields: Any) -> None:
        if turn := self.now.fight.turns.get(character.id):
            turn.__dict__.update(fields)
