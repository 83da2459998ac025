"""This chapter's constants and tables."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import KeyOf, Level, Rating, Several, Shift, Words
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.minced.tables import Goods
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES


@dataclass(frozen=True, kw_only=True, eq=False)
class MatrixAction(Row):
    pool: Annotated[
        tuple[Annotated[str, KeyOf("skills", *ATTRIBUTES, "resonance")], ...], Several(0, 3)
    ] = ()  # Skills and attributes. With none, there is no roll.
    against: Words = ""
    illegal: bool = False  # Successes rolled against it add to the Overwatch Trace.
    handles_data: bool = False  # Under attack, it needs Hack on the Move first.


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(Goods):
    """A deck whose arrays differ from its rating."""

    rating: Level
    attack: Rating
    sleaze: Rating
    processing: Rating
    firewall: Rating


@dataclass(frozen=True, kw_only=True, eq=False)
class ComplexForm(Row):
    force: Level
    helps: Annotated[str, KeyOf("matrix_actions")]  # A Matrix action,
    dice: Shift  # by this many dice.
    limit: Rating = 0  # The most successes while it helps, if limited.


@dataclass(frozen=True, kw_only=True, eq=False)
class Sprite(Row):
    """A kind of sprite, or of IC."""

    ice: bool = False
    programs: tuple[Annotated[str, KeyOf("programs")], ...] = ()
    # How its arrays differ from its Force.
    attack: Shift = 0
    sleaze: Shift = 0
    firewall: Shift = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Program(Goods):
    helps: Annotated[str, KeyOf("matrix_actions", "")] = ""  # A Matrix action,
    dice: Shift = 0  # by this many dice.
    biofeedback: Rating = 0  # Added to each hit of a Matrix Attack.


class MatrixTables:
    matrix_turns = Constant(4, "Matrix turns to a physical turn", Origin.RULEBOOK, span=range(1, 11))
    biofeedback_above = Constant(50, "Largest Matrix hit without biofeedback", Origin.RULEBOOK, span=range(501))
    base_ip = Constant(100, "IP before Device Rating", Origin.STAND_IN, span=range(1001))
    ip_per_rating = Constant(50, "IP for each Device Rating", Origin.STAND_IN, span=range(1, 501))
    full_alarm = Constant(30, "Overwatch Trace for a full alarm", Origin.STAND_IN)
    sleaze_per_trace = Constant(
        2, "Sleaze that masks 1 of each rise in the Trace", Origin.STAND_IN, span=range(1, 21)
    )
    hours_jacked_in = Constant(
        8, "Hours that anyone stays in the Matrix or a drone", Origin.STAND_IN, span=range(1, 169)
    )
    ratings_roll = Constant(True, "Firewall and Device Rating are rolled, not thresholds", Origin.DERIVED)
    net_matrix_successes = Constant(True, "Data Spike and Databomb count net successes", Origin.DERIVED)
    jamming_is_rolled = Constant(True, "Jam Signals lasts by successes, not by the pool", Origin.DERIVED)

    matrix_actions = Table(MatrixAction, "Matrix actions")
    decks = Table(Deck, "Tuned cyberdecks")
    programs = Table(Program, "Programs")
    forms = Table(ComplexForm, "Complex Forms")
    sprites = Table(Sprite, "Sprites and IC")
