"""The columns of the Matrix's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, OneOf, Rating, Several, Shift, Words
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.sr6.tables import Gear, Listed
from shadowtable.rulesets.sr6.vocabulary import MATRIX, SKILLS

MatrixAttribute = Annotated[str, OneOf(*MATRIX)]
Mental = Annotated[str, OneOf("willpower", "logic", "intuition", "charisma")]
Pair = Annotated[
    tuple[Annotated[str, OneOf("willpower", "logic", "intuition", "charisma", "rating", *MATRIX)], ...],
    Several(0, 2),
]
Skill = Annotated[str, OneOf(*SKILLS)]


@dataclass(frozen=True, kw_only=True, eq=False)
class MatrixDevice(Gear):
    kind: Annotated[str, OneOf("commlink", "cyberdeck", "rigger console")] = "commlink"
    rating: Rating = 1
    attack: Rating = 0
    sleaze: Rating = 0
    data_processing: Rating = 1
    firewall: Rating = 0
    slots: Rating = 0  # For running programs.


class Software(StrEnum):
    BASIC = "basic"
    HACKING = "hacking"
    RIGGER = "rigger"
    AUTOSOFT = "autosoft"
    SKILLSOFT = "skillsoft"
    DATA = "data"


@dataclass(frozen=True, kw_only=True, eq=False)
class Program(Gear):
    """Its `modifiers` count while it runs."""

    kind: Software = Software.BASIC
    helps: Annotated[str, KeyOf("hacks", "")] = ""  # With `dice`, or else with 1 Edge.
    dice: Shift = 0

    @property
    def runs(self) -> bool:
        """On a persona, in one of its slots."""
        return self.kind in (Software.BASIC, Software.HACKING, Software.RIGGER)


@dataclass(frozen=True, kw_only=True, eq=False)
class Hack(Row):
    """A Matrix action that is a test."""

    skill: Skill = "cracking"
    attribute: Mental = "logic"
    illegal: bool = False
    linked: Annotated[str, OneOf("", "attack", "sleaze")] = ""
    access: Annotated[int, Between(0, 2)] = 0  # Outsider, User or Admin.
    on: Annotated[str, OneOf("icon", "network", "file", "self")] = "network"
    resisted_by: Pair = ()
    unattended: Pair = ()  # What a host or a device rolls with nobody guarding it.
    success: Words = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class ComplexForm(Listed):
    sustained: bool = False
    fading: Rating = 3
    skill: Skill = "electronics"
    choice: Annotated[str, OneOf("", "attribute", "program")] = ""
    aimed: bool = False  # At an icon.
    resisted_by: Pair = ()
    threshold: Rating = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Sprite(Row):
    shifts: Mapping[MatrixAttribute, Shift] = field(default_factory=dict)  # From its level.


@dataclass(frozen=True, kw_only=True, eq=False)
class Ic(Row):
    resisted_by: Pair = ("intuition", "firewall")
    matrix_damage: bool = False
    biofeedback: Annotated[str, OneOf("", "by mode", "stun")] = ""
    locks: bool = False
    wears: Annotated[str, OneOf("", *MATRIX)] = ""
    status: Annotated[str, OneOf("", "cerebropathy", "psychotropic", "cybervirus")] = ""
    trick: Annotated[str, OneOf("", "patrol", "track", "crash", "scramble")] = ""
