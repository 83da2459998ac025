"""This chapter's constants and tables."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import KeyOf, OneOf, Shift, Words
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import HIDDEN, Constant, Table


@dataclass(frozen=True, kw_only=True, eq=False)
class Subculture(Row):
    related: tuple[Annotated[str, KeyOf("subcultures")], ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Step(Row):
    """A step on a graded scale. One of each category counts."""

    category: Words
    harder: Shift


@dataclass(frozen=True, kw_only=True, eq=False)
class Impersonation(Step):
    category: Annotated[str, OneOf("familiarity", "subject")]


@dataclass(frozen=True, kw_only=True, eq=False)
class Sighting(Step):
    category: Annotated[
        str, OneOf("distance", "movement", "attention", "searching", "crowd", "weather", "again")
    ]


@dataclass(frozen=True, kw_only=True, eq=False)
class Size(Row):
    """The table runs from the smallest to the largest."""

    harder: Shift


@dataclass(frozen=True, kw_only=True, eq=False)
class Noise(Row):
    """How much harder a weapon in use is to detect, at either end."""

    wielder: Shift
    impact: Shift


class LegworkTables:
    own_subculture_dice = Constant(2, "Etiquette dice in one's own subculture", Origin.STAND_IN, span=range(11))
    related_subculture_dice = Constant(
        1, "Etiquette dice in a related subculture", Origin.STAND_IN, span=range(11)
    )
    team_rounds_up = Constant(False, "The team's mean Etiquette rounds up", Origin.STAND_IN)
    trust_for_each_point = Constant(
        True,
        "An impersonation eases later cons by each point of its modifiers, not by 2 at most",
        Origin.STAND_IN,
    )
    size_counts_twice = Constant(
        False, "A troll is easier to detect even after a harder Stealth roll", Origin.STAND_IN
    )
    men_seduce_harder = Constant(False, "Seduction is +1 harder for a man who initiates", Origin.RULEBOOK)
    restraint_limit = Constant(3, "Limit to escape from restraints", Origin.STAND_IN, span=range(21))

    subcultures = Table(Subculture, "Subcultures")
    impersonations = Table(Impersonation, "What makes an impersonation harder", fixed=[HIDDEN, "category"])
    sightings = Table(Sighting, "Perception conditions", fixed=[HIDDEN, "category"])
    detectability = Table(Size, "Detection by size", fixed=[HIDDEN])
    noises = Table(Noise, "Detection of weapons in use")
    legwork_conditions = Table(Row, "Conditions from legwork")
