"""A rule asks a `Play` for its rolls and decisions, so that one function serves the table and the odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from shadowtable.dice.roll import Faces, Roll
from shadowtable.errors import InputError

R = TypeVar("R")
T = TypeVar("T", bound=Hashable)
Reading = TypeVar("Reading")
Args = TypeVarTuple("Args")


class Play(ABC, Generic[R]):
    settings: R

    @abstractmethod
    def roll(self, label: str, dice: Roll[T]) -> T: ...

    def choose(self, label: str, options: Sequence[T], default: T) -> T:
        """A decision. Only a table has anyone to ask."""
        return default

    def run(self, rule: Callable[["Play[R]", *Args], T], *args: *Args) -> T:
        """Play a sub-rule. Exact odds work it out once for each set of arguments, so they must be hashable."""
        return rule(self, *args)

    def last(self, label: str, dice: Roll[Reading], landed: Callable[[Reading], T]) -> T:
        """A rule's last roll, and what it comes to. The rule must return this as it is.

        Exact odds then map the roll's readings, instead of playing the rule again for each.
        """
        return landed(self.roll(label, dice))

    def hand_over(self, rule: Callable[["Play[R]", *Args], T], *args: *Args) -> T:
        """For a rule that only sets another up, and returns this. Exact odds then set it up just once."""
        return rule(self, *args)


class Thrown(NamedTuple):
    label: str
    dice: Roll[Any]
    faces: Faces


class Throwing(Play[R]):
    """Throws real faces, and keeps them."""

    def __init__(self, settings: R, rng: Random) -> None:
        self.settings = settings
        self.rng = rng
        self.thrown: list[Thrown] = []

    def roll(self, label: str, dice: Roll[T]) -> T:
        if not dice.sides:
            return dice.read(())
        faces = self.faces(label, dice)
        self.thrown.append(Thrown(label, dice, faces))
        return dice.read(faces)

    def faces(self, label: str, dice: Roll[T]) -> Faces:
        return dice.throw(self.rng)

    def finish(self) -> None:
        """Called when the rule has ended."""


class Scripted(Throwing[R]):
    """Takes each roll's faces from a list."""

    def __init__(self, settings: R, script: Sequence[Sequence[int]]) -> None:
        if not isinstance(script, list | tuple) or not all(isinstance(roll, list | tuple) for roll in script):
            raise InputError("Give the dice as one list of faces for each roll, such as [[5, 6, 1], [2, 2]].")
        super().__init__(settings, Random())
        self.script = script

    def faces(self, label: str, dice: Roll[T]) -> Faces:
        if len(self.thrown) == len(self.script):
            raise InputError(f"No faces were given for the {label} roll of {dice}.")
        try:
            return dice.check(self.script[len(self.thrown)])
        except InputError as error:
            raise InputError(f"The {label} roll: {error}") from None

    def finish(self) -> None:
        if len(self.script) > len(self.thrown):
            raise InputError(
                f"Faces were given for {len(self.script)} rolls, but the rule made {len(self.thrown)}."
            )
