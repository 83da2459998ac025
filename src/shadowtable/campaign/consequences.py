"""What one of the GM's actions will bring about, found by playing it to its end with bad dice and with good."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from shadowtable.campaign.actions.time import TIME_PASSES
from shadowtable.campaign.commands import Act, Reply
from shadowtable.campaign.fates import Course, Row, rows
from shadowtable.campaign.game import Paused
from shadowtable.campaign.log import Need
from shadowtable.campaign.state import State
from shadowtable.campaign.summing import summed_up
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.actions.scene import Line, Tone
from shadowtable.engine.model.seats import GM
from shadowtable.engine.text import listed
from shadowtable.errors import InputError

MAX_ANSWERS, FEW_LINES = 30, 5
STOPS = "It stops for an answer: "
SUPPOSES = "This supposes the answer"
ROLLED = "Each name’s first line is with good dice."


class _Loaded(Random):
    """Each die shows the best or the worst of a few throws. A fixed face would explode or tie for ever."""

    pick: Callable[[Iterable[int]], int]

    def randint(self, a: int, b: int) -> int:
        throw = super().randint
        return self.pick(throw(a, b) for _ in range(10))


class Foresight(NamedTuple):
    """Where it has `rows`, its `lines` are too many to take in, and the rows and `notes` sum them up."""

    lines: tuple[str, ...] = ()
    rows: Sequence[Row] = ()
    notes: Sequence[str] = ()


def consequences(state: State, command: Act) -> Foresight:
    try:
        bad = _played(state, command, min)
        good = _played(state, command, max) if bad.rolled else bad
    except InputError as error:
        return Foresight((str(error),))
    lines = _told(good, bad)
    if len({*good.lines, *bad.lines}) <= FEW_LINES:
        return Foresight(lines)
    return Foresight(lines, rows(state, good, bad), _notes(good, bad))


def _notes(good: Course, bad: Course) -> list[str]:
    """What is about nobody in particular, and where it stops."""
    notes = [line.text for line in good.lines if not line.about and line in bad.lines]
    sure, chancy = ([each for each in one.stops if each.startswith(STOPS)] for one in (good, bad))
    if asked := sure or chancy:
        more = f" And for {len(asked) - 1} more." * (len(asked) > 1)
        notes.append((asked[0] if sure else asked[0].replace("It", "With bad dice it", 1)) + more)
    stops = dict.fromkeys((*good.stops, *bad.stops))
    if answers := [each[len(SUPPOSES) + 1 : -1] for each in stops if each.startswith(SUPPOSES)]:
        notes.append(f"{SUPPOSES}{'s' * (len(answers) > 1)} {listed(answers)}.")
    rest = (each for each in stops if not each.startswith((STOPS, SUPPOSES)))
    return [*notes, *rest, *[ROLLED] * bad.rolled]


def _told(good: Course, bad: Course) -> tuple[str, ...]:
    shared = [line for line in good.lines if line in bad.lines]
    sure = [line for line in shared if not _bettered(line, good.lines, shared)]
    stops = [each for each in good.stops if each in bad.stops]
    chancy = []
    for luck, course, told in (("good", good, shared), ("bad", bad, sure)):
        news = [line.text for line in course.lines if line not in told]
        if news := [*news, *(each for each in course.stops if each not in stops)]:
            chancy.append(f"With {luck} dice: {' '.join(news)}")
    caution = ["Dice are rolled for some of this, so it may turn out differently."] * bad.rolled
    return (*chancy, *(line.text for line in sure), *stops, *caution) or ("Nothing else changes.",)


def _bettered(line: Line, good: list[Line], shared: list[Line]) -> bool:
    """A stage of healing that good dice get past is only where bad dice end, and no fact."""
    further = (each for each in good[good.index(line) :] if each not in shared and each.about == line.about)
    return line.tone is Tone.GOOD and any(each.tone is Tone.GOOD for each in further)


def _played(state: State, command: Act, pick: Callable[[Iterable[int]], int]) -> Course:
    dice = _Loaded(0)
    dice.pick = pick
    state = execute(state, GM, command, dice)
    records, stops = [state.history[-1]], list[str]()
    while paused := next(
        (each for each in state.game.paused.values() if each.entry.deed == records[0].deed), None
    ):
        stops += _stop(paused)
        if len(records) > MAX_ANSWERS:
            stops.append("What comes after that is not shown.")
            break
        prompt = paused.prompts[0]
        how: Literal["choose", "keep"] = "choose" if prompt.need is Need.CHOICE else "keep"
        usual = Reply(waiting=paused.declaration.id, prompt=prompt.key, how=how, option=prompt.default)
        state = execute(state, GM, usual, dice)
        records.append(state.history[-1])
    entries = [entry for entry, _undone in View(state, GM).entries(records[::-1])][::-1]
    lines = summed_up(line for entry in entries for line in entry.lines)
    return Course(state, lines, list(dict.fromkeys(stops)), any(each.cards for each in entries))


def _stop(paused: Paused[Any]) -> list[str]:
    prompt = paused.prompts[0]
    question = prompt.title if paused.declaration.action == TIME_PASSES else paused.entry.title
    told = [f"{STOPS}{question}."]
    if prompt.need is Need.CHOICE:
        told.append(f"{SUPPOSES} “{prompt.options[prompt.default]}”.")
    return told
