from typing import NamedTuple

from shadowtable.dice.pools import Successes
from shadowtable.engine.rules.named import Dice


class Hit(NamedTuple):
    bruises: int


def attack(play, *, dice: Dice, dodge: Dice) -> Hit:
    """Each success that the dodge leaves is a bruise."""
    scored = play.roll("attack", Successes(dice))
    return play.last("dodge", Successes(dodge), lambda dodged: Hit(max(0, scored - dodged)))
