"""Cybercombat, and fooling IC."""

from shadowtable.rulesets.sr2.combat.rules import Hit
from shadowtable.rulesets.sr2.core.dice import Exploding
from shadowtable.rulesets.sr2.settings import Play

TEN_TURNS = 10


def margin(play: Play, successes: int, opposition: Exploding, needed: int) -> int:
    """What is left after the other's roll and the node's colour. The success that meets it is the first."""
    if successes < needed:
        return 0
    return max(0, successes - play.roll("opposition", opposition).successes - (needed - 1))


def cybercombat(play: Play, attack: Exploding, resistance: Exploding, needed: int, shield: int) -> Hit:
    boxes = margin(play, play.roll("attack", attack).successes, resistance, needed)
    return Hit(boxes > 0, max(0, boxes - shield))


def turns(successes: int) -> int:
    """How long a trace, a search or dump shock lasts."""
    return -(-TEN_TURNS // max(1, successes))


def turns_to_move(size: int, speed: int) -> int:
    return -(-size // speed)
