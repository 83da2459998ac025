"""The table's interpreter: it plays an action from the answers so far, and waits where they run out."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from shadowtable.dice.roll import Faces, Roll, T
from shadowtable.engine.actions.requests import BOOSTED, Answerer, Question, Roller, Waiting
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Character


@dataclass(frozen=True)
class Answer:
    count: int = 0
    faces: Faces = ()
    choice: str = ""
    kept: bool = True  # An open roll may still be boosted, so the action waits on it.
    by_hand: bool = False
    boosts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    forfeit: bool = False  # They were in no state to give one.
    slot: str = ""  # Its request's.
    added: int = 0  # What a boost or the GM has put on top of the faces.


@dataclass(frozen=True)
class _Request:
    key: str  # Who is asked, for what, and with which dice or options.
    slot: str  # The same, but whatever the dice or options.
    who: Character | None
    title: str
    needs: Faculty


@dataclass(frozen=True)
class RollRequest(_Request):
    roller: Roller
    dice: Roll[Any]

    def forfeited(self, state: str) -> Answer:
        return Answer(self.dice.span[0], notes=(f"{state or 'Unable'}, so nothing is rolled",), forfeit=True)

    def filed(self, answer: Answer) -> Answer:
        added = answer.count - self.dice.count(answer.faces) if answer.faces else 0
        return replace(answer, slot=self.slot, added=added)


@dataclass(frozen=True)
class ChoiceRequest(_Request):
    question: Question

    def forfeited(self, state: str) -> Answer:
        return Answer(choice=self.question.unable or self.question.default, forfeit=True)

    def filed(self, answer: Answer) -> Answer:
        return replace(answer, slot=self.slot)


Request = RollRequest | ChoiceRequest


class Tape(Answerer):
    """An answer is kept under its request's key, so it holds as it is only while that is unchanged."""

    def __init__(self, answers: Mapping[str, Answer], unasked: Callable[[Request], Answer | None]) -> None:
        self.answers = dict(answers)
        self.requests: list[Request] = []
        self._unasked = unasked
        self._times: Counter[str] = Counter()

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        if not dice.sides:
            return dice.read(())
        who, title = roller.who, roller.title
        key, slot = self._key(who, f"{title} {dice.key}"), self._key(who, title)
        answer = self._answer(RollRequest(key, slot, who, title, roller.needs, roller, dice))
        return dice.reading(answer.count, answer.faces)

    def choose(self, question: Question) -> str:
        if len(question.options) == 1:
            return question.default
        who, title = question.who, question.title
        key, slot = self._key(who, f"{title} {list(question.options)}"), self._key(who, f"{title}?")
        return self._answer(ChoiceRequest(key, slot, who, title, question.needs, question)).choice

    def has_boosted(self, who: Character) -> bool:
        return any(
            BOOSTED in each.roller.tags or self.answers.get(each.key, Answer()).boosts
            for each in self.requests
            if isinstance(each, RollRequest) and each.who and each.who.id == who.id
        )

    def waits_on(self, request: Request) -> bool:
        return request.key not in self.answers or not self.answers[request.key].kept

    def _key(self, who: Character | None, what: str) -> str:
        asked = f"{who.id if who else ''} {what}"
        self._times[asked] += 1
        return sha256(f"{asked} {self._times[asked]}".encode()).hexdigest()[:12]

    def _answer(self, request: Request) -> Answer:
        self.requests.append(request)
        answer = self.answers.get(request.key) or self._unasked(request)
        if answer and not answer.slot:
            answer = request.filed(answer)
        if answer:
            self.answers[request.key] = answer
        if not (answer and answer.kept):
            raise Waiting
        return answer
