"""Dice that have been seen stay as they fell, however often an action is played again."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from shadowtable.campaign.records import Played
from shadowtable.engine.actions.tape import Answer, ChoiceRequest, Request
from shadowtable.errors import InputError


@dataclass(frozen=True)
class Recall:
    """By run and slot, every answer that was given, oldest first, with the key of its request."""

    answers: Mapping[tuple[str, str], list[tuple[str, Answer]]] = field(default_factory=dict)
    replaying: bool = False

    @classmethod
    def of(cls, runs: Iterable[Played], *, replaying: bool) -> "Recall":
        answers: dict[tuple[str, str], list[tuple[str, Answer]]] = {}
        for run in runs:
            for key, answer in run.answers.items():
                answers.setdefault((run.declaration.id, answer.slot), []).append((key, answer))
        return cls(answers, replaying)

    def thrown(self, run: str, request: Request, rng: Random, as_at: Answer | None = None) -> Answer | None:
        """The answer as it ended up, but as open and unboosted as it was at first, or `as_at` some moment."""
        history = self.answers.get((run, request.slot))
        if not history:
            return None
        stage = as_at or history[0][1]
        exact = [answer for key, answer in history if key == request.key]
        last = exact[-1] if exact else refitted(history[-1][1], request, rng)
        return last and replace(last, kept=stage.kept, boosts=stage.boosts)

    def unboosted(self, run: str, key: str, given: Answer) -> Answer:
        """With any correction since, and as open as it was when given."""
        plain = [
            each for its, each in self.answers.get((run, given.slot), ()) if its == key and not each.boosts
        ]
        return replace(plain[-1], kept=given.kept) if plain else given


def refitted(answer: Answer, request: Request, rng: Random) -> Answer | None:
    """The same faces, read anew. The table drops or adds dice of its own, but never real ones."""
    if isinstance(request, ChoiceRequest):
        return answer if answer.choice in request.question.options else None
    dice, tries = request.dice, [answer.faces]
    if answer.faces and not answer.by_hand:
        fresh = dice.throw(rng)
        tries.append((*answer.faces, *fresh[len(answer.faces) :])[: len(fresh)])
    for faces in tries:
        with suppress(InputError):
            return replace(answer, faces=faces, count=dice.count(dice.check(faces)) + answer.added)
    return None
