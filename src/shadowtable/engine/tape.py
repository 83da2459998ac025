"""The table's interpreter: it plays an action from the answers so far, and waits where they run out."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from shadowtable.dice.roll import Faces, Roll, T
from shadowtable.engine.requests import Answerer, Question, Roller, Waiting
from shadowtable.engine.world import Character


@dataclass(frozen=True)
class Answer:
    count: int = 0
    faces: Faces = ()
    choice: str = ""
    kept: bool = True  # An open roll may still be boosted, so the action waits on it.
    by_hand: bool = False
    boosts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class RollRequest:
    key: str
    roller: Roller
    dice: Roll[Any]


@dataclass(frozen=True)
class ChoiceRequest:
    key: str
    question: Question


Request = RollRequest | ChoiceRequest


class Tape(Answerer):
    """An answer's key is made of who was asked and what, so it holds only while its request is unchanged."""

    def __init__(self, answers: Mapping[str, Answer], unasked: Callable[[Request], Answer | None]) -> None:
        self.answers = dict(answers)
        self.requests: list[Request] = []
        self._unasked = unasked
        self._times: Counter[str] = Counter()

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        if not dice.sides:
            return dice.read(())
        answer = self._answer(RollRequest(self._key(roller.who, f"{roller.title} {dice!r}"), roller, dice))
        return dice.reading(answer.count, answer.faces)

    def choose(self, question: Question) -> str:
        if len(question.options) == 1:
            return question.default
        key = self._key(question.who, f"{question.title} {list(question.options)}")
        return self._answer(ChoiceRequest(key, question)).choice

    def waits_on(self, request: Request) -> bool:
        return request.key not in self.answers or not self.answers[request.key].kept

    def _key(self, who: Character | None, what: str) -> str:
        asked = f"{who.id if who else ''} {what}"
        self._times[asked] += 1
        return sha256(f"{asked} {self._times[asked]}".encode()).hexdigest()[:12]

    def _answer(self, request: Request) -> Answer:
        self.requests.append(request)
        if request.key not in self.answers and (answer := self._unasked(request)):
            self.answers[request.key] = answer
        if self.waits_on(request):
            raise Waiting
        return self.answers[request.key]
