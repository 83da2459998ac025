"""The rules of augmentation that scripts call by name."""

from typing import Annotated, NamedTuple

from shadowtable.engine.rules.named import Count
from shadowtable.rulesets.x07.building import rules
from shadowtable.rulesets.x07.settings import Play

Limbs = Annotated[int, range(rules.LIMBS + 1)]


class Bonus(NamedTuple):
    bonus: int


def body_bonus(play: Play, *, bonus: Count, cyberlimbs: Limbs) -> Bonus:
    """What cyberarms and cyberlegs leave of a whole-body bonus."""
    return Bonus(rules.body_bonus(bonus, cyberlimbs))


ADAPTERS = (body_bonus,)
