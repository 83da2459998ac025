"""Those who have come through the tunnel with the join link, and wait for the GM.

A restart forgets them, but for the signs of those who were turned away: see `store.refusals`.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from enum import Enum, auto
from secrets import randbelow
from threading import Lock

from shadowtable.errors import InputError, TooFastError

LONGEST_NAME = 40
LONGEST_CHARACTER = 80
MOST_WAITING = 30
MOST_FROM_ONE_ADDRESS = 10  # Those who were turned away count too.


class Answer(Enum):
    NONE_YET = auto()
    COME_IN = auto()
    GO_AWAY = auto()


@dataclass
class Knock:
    key: str  # The visitor's cookie holds it.
    address: str
    name: str
    plays: str  # The name of their character, by their own word.
    code: str  # Only they and the GM see it, so saying it aloud proves whose knock this is.
    refused_before: bool = False
    address_refused: bool = False  # When they knocked.
    answer: Answer = Answer.NONE_YET
    seat: str = ""  # The token of the one seat that this is good for, once they have it.
    missed: set[str] = field(default_factory=set)  # Those of the seats that others got while they waited.


_knocks: defaultdict[str, dict[str, Knock]] = defaultdict(dict)
_counting = Lock()
# By campaign and character, the remote players of earlier nights, until the GM shares the table or declines to.
expected: dict[str, dict[str, str]] = {}


def knock(
    campaign_id: str, key: str, address: str, name: str, plays: str, last_key: str, refused: Container[str]
) -> Knock:
    """`last_key` is that of the same browser's last knock, and `refused` has the signs on record."""
    name, plays = " ".join(name.split()), " ".join(plays.split())
    if not name:
        raise InputError("Give your name, so that the GM knows who is asking.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"Your name can have up to {LONGEST_NAME} characters.")
    if len(plays) > LONGEST_CHARACTER:
        raise InputError(f"Your character's name can have up to {LONGEST_CHARACTER} characters.")
    with _counting:
        knocks = _knocks[campaign_id]
        if key in knocks:
            return knocks[key]
        outside = [each.address for each in list(knocks.values()) if each.answer is not Answer.COME_IN]
        if len(waiting(campaign_id)) >= MOST_WAITING or outside.count(address) >= MOST_FROM_ONE_ADDRESS:
            raise TooFastError("Too many are waiting to join. Tell the GM.")
        earlier, code = knocks.get(last_key), _new_code(campaign_id)
        knocks[key] = new = Knock(key, address, name, plays, code, last_key in refused, address in refused)
        # A refusal stays on the books, so that one who was turned away cannot ask for ever.
        if earlier and earlier.answer is Answer.GO_AWAY:
            new.refused_before = True
        elif earlier:
            new.refused_before = earlier.refused_before
            forget(campaign_id, earlier.key)
        return new


def find(campaign_id: str, key: str) -> Knock | None:
    return _knocks[campaign_id].get(key)


def waiting(campaign_id: str) -> list[Knock]:
    return _answered(campaign_id, Answer.NONE_YET)


def unseated(campaign_id: str) -> list[Knock]:
    """Waiting, or let in and yet to pick a character. In the order in which they came, so that no row jumps."""
    knocks = list(_knocks[campaign_id].values())
    return [each for each in knocks if each.answer is not Answer.GO_AWAY and not each.seat]


def refused(campaign_id: str) -> list[Knock]:
    return _answered(campaign_id, Answer.GO_AWAY)


def queues() -> dict[str, list[Knock]]:
    """For each campaign at which anyone waits."""
    return {each: knocks for each in list(_knocks) if (knocks := waiting(each))}


def forget(campaign_id: str, key: str) -> None:
    _knocks[campaign_id].pop(key, None)


def clear(campaign_id: str | None = None) -> None:
    if campaign_id:
        _knocks.pop(campaign_id, None)
    else:
        _knocks.clear()
        expected.clear()


def _answered(campaign_id: str, answer: Answer) -> list[Knock]:
    return [each for each in list(_knocks[campaign_id].values()) if each.answer is answer]


def _new_code(campaign_id: str) -> str:
    in_use = {each.code for each in unseated(campaign_id)}
    while (code := str(1000 + randbelow(9000))) in in_use:
        pass
    return code
