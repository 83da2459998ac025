"""What version 1 of the API sends and takes. Fields may be added, but never changed or removed."""

from typing import Annotated, Any

import ninja
from ninja import Schema
from pydantic import ConfigDict, RootModel, StrictBool

from shadowtable.campaign import commands, log, talk, views
from shadowtable.engine.actions import forms
from shadowtable.engine.model.seats import EVERYONE


class Refusal(Schema):
    detail: str


class Part(Schema):
    label: str
    amount: int
    ignored: str = ninja.Field(description="Why it does not count here, if it does not.")


class Number(Schema):
    name: str
    value: int
    parts: list[Part]


class Card(Schema):
    """One roll. Of an NPC's, a player gets only the verdict."""

    key: str
    name: str
    title: str
    count: int | None
    unit: str
    faces: list[int]
    numbers: list[Number]
    verdict: str
    remark: str

    @staticmethod
    def resolve_faces(card: log.Card) -> list[int]:
        return [die.face for die in card.dice]


class Entry(Schema):
    id: str
    title: str
    cards: list[Card]
    lines: list[str]

    @staticmethod
    def resolve_lines(entry: log.Entry) -> list[str]:
        return [line.text for line in entry.lines]


class Prompt(Schema):
    key: str
    need: log.Need
    name: str
    title: str
    options: dict[str, str]


class Waiting(Schema):
    """An action that waits for answers. `prompts` are those that this seat may give."""

    entry: Entry
    prompts: list[Prompt]
    waiting_for: list[str]


class Track(Schema):
    key: str
    label: str
    marked: int
    size: int


class Effect(Schema):
    name: str
    detail: str


class Character(Schema):
    id: str
    name: str
    npc: bool
    hidden: bool
    mine: bool
    current: bool = ninja.Field(description="It is their turn.")
    state: str = ninja.Field(validation_alias="glance.state")
    out: bool = ninja.Field(validation_alias="glance.out")
    tracks: list[Track] = ninja.Field(validation_alias="glance.tracks")
    effects: list[Effect] = ninja.Field(validation_alias="chips")


class Undoable(Schema):
    deed: str
    title: str
    warning: str = ninja.Field(description="What to confirm first, if anything.")


class View(Schema):
    seat: str | None = ninja.Field(validation_alias="seat.character", description="Null for the GM.")
    time: str
    round: int | None
    characters: list[Character] = ninja.Field(validation_alias="figures", description="In turn order.")
    waiting: list[Waiting] = ninja.Field(validation_alias="pending")
    log: list[Entry] = ninja.Field(description="The latest entries that stand, newest first.")
    undoable: Undoable | None
    redoable: Undoable | None

    @staticmethod
    def resolve_log(view: views.View) -> list[Any]:
        return [entry for entry, undone in view.log if not undone]


class Outcome(Schema):
    """What a command added to the log, oldest first, and what is waiting now."""

    entries: list[Entry]
    waiting: list[Waiting]


class Remark(Schema):
    id: str = ninja.Field(validation_alias="key")
    at: int = ninja.Field(description="In milliseconds since 1970.")
    speaker: str = ninja.Field(description="A character's id, or `gm`.")
    name: str
    to: str = ninja.Field(description="Of a whisper: a character's id, or `gm`. Empty if it is for everyone.")
    to_name: str
    text: str

    @staticmethod
    def resolve_speaker(remark: talk.Remark) -> str:
        return remark.speaker or talk.THE_GM

    @staticmethod
    def resolve_to(remark: talk.Remark) -> str:
        return "" if remark.to == EVERYONE else remark.to or talk.THE_GM


class Saying(Schema):
    # A misspelt `to` would otherwise tell everyone.
    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, ninja.Field(max_length=talk.MAX_TALK, examples=["Two guards at the door."])]
    to: Annotated[commands.Key, ninja.Field(description="To whisper: a player's character's id, or `gm`.")] = ""


class Item(Schema):
    label: str
    value: str
    note: str
    explained: Number | None


class Section(Schema):
    title: str
    items: list[Item]


class Action(Schema):
    action: str = ninja.Field(validation_alias="key")
    label: str


class Field(Schema):
    name: str
    label: str
    kind: str
    value: str
    options: dict[str, str]
    error: str


class Form(Schema):
    fields: list[Field] = ninja.Field(validation_alias="form.fields")
    problem: str = ninja.Field(description="Why it cannot be sent as it stands.")


class Chance(Schema):
    value: bool | int | str
    chance: float
    exact: str


class Command(RootModel[commands.Sent]):
    pass


class RollOdds(Schema):
    reading: str
    odds: list[Chance]


class TypedDice(Schema):
    text: Annotated[str, ninja.Field(max_length=forms.MAX_TEXT, examples=["sr8 # sneak"])]


class RollRequest(TypedDice):
    secret: StrictBool = ninja.Field(False, description="For the GM alone.")


class OddsRequest(Schema):
    rule: Annotated[commands.Key, ninja.Field(examples=["x07.test"])]
    inputs: dict[str, Any] = ninja.Field({}, examples=[{"dice": 8}])
    of: Annotated[commands.Key, ninja.Field(examples=["hits"])]
