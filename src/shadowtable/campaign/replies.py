"""Turning what a person sends into an answer on the tape."""

import re
from dataclasses import replace

from shadowtable.campaign.commands import Correct, Reply
from shadowtable.campaign.run import Run
from shadowtable.engine.actions.tape import Answer, ChoiceRequest, Request, RollRequest
from shadowtable.engine.system.parts import Boost
from shadowtable.errors import InputError, StaleError


def answer_to(run: Run, request: Request, reply: Reply) -> tuple[Answer, Boost | None]:
    """The answer, and the boost that must be paid for it."""
    if isinstance(request, ChoiceRequest):
        if reply.how != "choose" or reply.option not in request.question.options:
            raise InputError(f"Choose one of: {', '.join(request.question.options.values())}.")
        return Answer(choice=reply.option), None
    rolled = run.tape.answers.get(request.key)
    match reply.how, rolled:
        case "roll" | "keep", None:
            return run.throw(request, keep=reply.how == "keep"), None
        case "hand", None if reply.option:
            # A reroll was played out with the real dice, so it is only paid for.
            boost, typed = (
                _boost(run, request, reply.option, Answer()),
                _by_hand(request, reply.count, reply.faces),
            )
            typed = boost.amend(request.dice, typed, run.rng) if boost.added else typed
            return replace(typed, boosts=(boost.key,), notes=(*typed.notes, boost.note)), boost
        case "hand", None:
            return _by_hand(request, reply.count, reply.faces), None
        case "keep", Answer():
            return replace(rolled, kept=True), None
        case "boost", Answer():
            boost = _boost(run, request, reply.option, rolled)
            used = (*rolled.boosts, boost.key)
            amended = boost.amend(request.dice, rolled, run.rng)
            return replace(
                amended,
                boosts=used,
                notes=(*amended.notes, boost.note),
                kept=boost.last or not run.boosts(request, used),
            ), boost
    raise StaleError("Those dice have been rolled already." if rolled else "Roll the dice first.")


def usual_answer(run: Run, request: Request) -> Answer:
    """A choice's default, or the dice as they fall, with nothing spent on them."""
    if isinstance(request, ChoiceRequest):
        return Answer(choice=request.question.default)
    rolled = run.tape.answers.get(request.key)
    return replace(rolled, kept=True) if rolled else run.throw(request, keep=True)


def overruled(answer: Answer, count: int) -> Answer:
    if not 0 <= count <= 1_000_000:
        raise InputError(f"A roll cannot come to {count}.")
    note, added = f"The GM changed {answer.count} to {count}", answer.added + count - answer.count
    return replace(answer, count=count, added=added if answer.faces else 0, notes=(*answer.notes, note))


def set_right(request: RollRequest, answer: Answer, correction: Correct) -> Answer:
    """Faces that were typed in go with a mistyped count. Those that the table threw stay on the card."""
    if answer.forfeit:
        raise InputError("Nothing was rolled there.")
    typed = _by_hand(request, str(correction.count), correction.faces)
    faces = typed.faces or (() if answer.by_hand else answer.faces)
    if (typed.count, faces) == (answer.count, answer.faces):
        raise InputError(f"That roll comes to {answer.count} already.")
    note = (
        f"The GM changed {answer.count} to {typed.count}"
        if typed.count != answer.count
        else "The GM changed the faces"
    )
    return replace(answer, count=typed.count, faces=faces, notes=(*answer.notes, note))


def _boost(run: Run, request: RollRequest, key: str, answer: Answer) -> Boost:
    boosts = run.boosts(request, answer.boosts)
    if key not in boosts:
        raise StaleError("That can no longer be spent on this roll.")
    return boosts[key]


def _by_hand(request: RollRequest, count: str, shown: str) -> Answer:
    dice, typed = request.dice, count.strip().replace("−", "-")
    if typed and not re.fullmatch(r"-?[0-9]{1,7}", typed):
        raise InputError(f"The {dice.unit} must be a whole number, not {typed!r}.")
    if shown.strip():
        faces = dice.typed(shown)
        if typed and int(typed) != dice.count(faces):
            raise InputError(
                f"Those faces come to {dice.count(faces)}, but {typed} was typed too. Give just one of the two."
            )
        return Answer(dice.count(faces), faces, by_hand=True)
    if not typed:
        raise InputError(f"Type the {dice.unit} or the faces.")
    if int(typed) not in dice.span:
        raise InputError(f"The {dice.unit} of {dice} can be {dice.span[0]} to {dice.span[-1]}, not {typed}.")
    return Answer(int(typed), by_hand=True)
