"""An attack from its roll to its wounds, and the ground that it crosses."""

import cmath
from typing import NamedTuple

from shadowtable.dice.sums import total
from shadowtable.rulesets.sr6.core.rules import Dice, net_hits, tally
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.rules import Harm, inflicted, land, wears_armor
from shadowtable.rulesets.sr6.settings import Play
from shadowtable.rulesets.sr6.tables import Range

# In metres. A simulated fight begins about half way through its band.
REACH = {Range.CLOSE: 3, Range.NEAR: 50, Range.MEDIUM: 250, Range.FAR: 500}
MIDDLE = {Range.CLOSE: 2, Range.NEAR: 25, Range.MEDIUM: 150, Range.FAR: 375, Range.EXTREME: 750}


class Struck(NamedTuple):
    hit: bool
    boxes: int = 0
    statuses: tuple[str, ...] = ()
    armor_lost: int = 0


def attack(play: Play, dice: Dice, defense: Dice, soak_dice: Dice, harm: Harm, body: int, armor: int) -> Struck:
    """The whole sequence where nobody steps in. The table takes the same steps, with choices between them."""
    hits = tally(play, "attack", dice).successes
    net = net_hits(hits, tally(play, "defense", defense).successes if hits else 0)
    return Struck(False) if net is None else play.run(_strike, harm, net, soak_dice, body, armor)


def _strike(play: Play, harm: Harm, net: int, soak_dice: Dice, body: int, armor: int) -> Struck:
    settings, hit = play.settings, land(play, harm, net, soak_dice)
    gained = (
        statuses.spelled(settings, each.status, each.level) for each in inflicted(settings, harm, hit, body)
    )
    return Struck(
        True, hit.boxes, tuple(sorted(gained)), int(armor > 0 and wears_armor(settings, harm, hit, armor))
    )


def band_at(metres: float) -> Range:
    return next((band for band, reach in REACH.items() if metres <= reach), Range.EXTREME)


# By band, Close to Extreme.
THROWN_SHIFT, LAUNCHED_SHIFT = (-4, -2, 0, 2, 4), (2, 0, 2, 4, 6)
THROWN_RATING = {Range.CLOSE: 0, Range.NEAR: -1, Range.MEDIUM: -6}
BLAST_BANDS = (1, 3)  # In metres. The third reaches to the radius.
A_TENTH_OF_A_TURN = cmath.rect(1, cmath.tau / 10)


class Flight(NamedTuple):
    shift: int  # Metres of scatter.
    per_hit: int = 1


def caught_in(play: Play, dice: Dice, flight: Flight, spot: complex, radius: int) -> int | None:
    """The band of the blast for someone who stays on that spot."""
    hits = tally(play, "attack", dice).successes
    return blast_band(abs(spot - scatter(play, hits * flight.per_hit, flight.shift)), radius)


def blast(
    play: Play, dice: Dice, flight: Flight, spot: complex, radius: int, harms: tuple[Harm, ...], soak_dice: Dice
) -> Struck:
    """`harms` has one for each band."""
    band = play.run(caught_in, dice, flight, spot, radius)
    return Struck(False) if band is None else Struck(True, land(play, harms[band], 0, soak_dice).boxes)


def scatter(play: Play, hits: int, shift: int) -> complex:
    """Where it lands. A spot is in metres from the aim point: real is onward, and imaginary to the right."""
    metres = max(0, play.roll("scatter", total(2)) - hits + shift)
    return metres * A_TENTH_OF_A_TURN ** (play.roll("direction", total(2)) - 7) if metres else 0


def blast_band(metres: float, radius: int) -> int | None:
    """0 at ground zero, then 1 and 2. None is outside it."""
    reaches = (*(min(reach, radius) for reach in BLAST_BANDS), radius)
    return next((band for band, reach in enumerate(reaches) if round(metres, 6) <= reach), None)


def charge_damage(rating: int) -> tuple[int, ...]:
    return tuple(-(-rating // share) for share in (1, 2, 4))


def gas_power(power: int, round: int) -> int:
    """In that round of its cloud."""
    return power // (1 if round <= 5 else 2 if round <= 8 else 4)
