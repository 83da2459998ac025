"""Real dice, as they are typed on a phone's number pad."""

import pytest

from shadowtable.dice.pools import Successes
from shadowtable.dice.sums import total
from shadowtable.errors import InputError
from shadowtable.rulesets.d20.core.dice import D20, Mode, damage_dice
from shadowtable.rulesets.sr2.core.dice import Exploding
from shadowtable.rulesets.sr6.core.dice import Unruly
from shadowtable.rulesets.x07.core.dice import Henchman

BETTER_OF_TWO = D20(3, Mode.ADVANTAGE)


@pytest.mark.parametrize(
    ("dice", "typed", "faces"),
    [
        (D20(), "17", (17,)),
        (total(1, 100), " 100 ", (100,)),
        (BETTER_OF_TWO, "17.4", (17, 4)),
        (BETTER_OF_TWO, "1,7", (1, 7)),
        (BETTER_OF_TWO, "20 20", (20, 20)),
        (damage_dice("2d8+1d6+3"), "876", (8, 7, 6)),
        (damage_dice("1d12+2d6"), "11.2.3.", (11, 2, 3)),
        (Successes(3), "661", (6, 6, 1)),
        (Exploding(1), "15", (15,)),
        (Exploding(3), "15.2.4", (15, 2, 4)),
        (Exploding(3), "524", (5, 2, 4)),
        (Unruly(2, wild=True), "63", (6, 3)),
        (Henchman(), "11", (11,)),
        (Henchman(2), "565", (5, 6, 5)),
    ],
)
def test_what_can_mean_one_thing_is_read(dice, typed, faces):
    assert dice.typed(typed) == faces


@pytest.mark.parametrize(
    ("dice", "typed", "cause"),
    [
        (D20(), "1.7", "has 1 die, not 2"),
        (D20(), "23", "cannot show 23"),
        (BETTER_OF_TWO, "17", "a face can have two digits. Type every face, with a dot"),
        (BETTER_OF_TWO, "174", "two digits"),
        (BETTER_OF_TWO, "7", "has 2 dice, not 1"),
        (damage_dice("1d12+2d6"), "112", "two digits"),
        (damage_dice("2d8+1d6"), "678", "Die 3 of 2d8\\+1d6 cannot show 8. It is a d6"),
        (Successes(3), "66", "has 3 dice, not 2"),
        (Exploding(1), "63", "such as 9 for a 6 and a 3"),
        (Exploding(2), "6.3.2", "such as 9 for a 6 and a 3"),
        (Exploding(2), "15", "two digits"),
        (Exploding(3), "1524", "two digits"),
        (Unruly(3, exploding=True), "561", "such as 9 for a 6 and a 3"),
        (Henchman(1), "11", "two digits"),
    ],
)
def test_what_could_be_misread_is_refused_with_the_cause(dice, typed, cause):
    with pytest.raises(InputError, match=cause):
        dice.typed(typed)
