"""Those who have come through the tunnel with the join link, and wait for the GM. A restart forgets them."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from threading import Lock

from shadowtable.errors import InputError, TooFastError

LONGEST_NAME = 40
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
    answer: Answer = Answer.NONE_YET
    seat: str = ""  # The token of the one seat that this is good for, once they have it.


_knocks: defaultdict[str, dict[str, Knock]] = defaultdict(dict)
_counting = Lock()


def knock(campaign_id: str, key: str, address: str, name: str, plays: str) -> None:
    name, plays = " ".join(name.split()), " ".join(plays.split())
    if not 0 < len(name) <= LONGEST_NAME or len(plays) > 2 * LONGEST_NAME:
        raise InputError(
            f"Your name is 1 to {LONGEST_NAME} characters, and your character's at most twice that."
        )
    with _counting:
        knocks = _knocks[campaign_id]
        if key in knocks:
            return
        outside = [each.address for each in list(knocks.values()) if each.answer is not Answer.COME_IN]
        if len(waiting(campaign_id)) >= MOST_WAITING or outside.count(address) >= MOST_FROM_ONE_ADDRESS:
            raise TooFastError("Too many are waiting to join. Tell the GM.")
        knocks[key] = Knock(key, address, name, plays)


def find(campaign_id: str, key: str) -> Knock | None:
    return _knocks[campaign_id].get(key)


def waiting(campaign_id: str) -> list[Knock]:
    return [each for each in list(_knocks[campaign_id].values()) if each.answer is Answer.NONE_YET]


def forget(campaign_id: str, key: str) -> None:
    _knocks[campaign_id].pop(key, None)


def clear(campaign_id: str | None = None) -> None:
    for each in [campaign_id] if campaign_id else list(_knocks):
        _knocks.pop(each, None)
