"""What is typed in the box: a roll, or talk. Talk is no command, so no undo or correction ever meets it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from shadowtable.campaign.commands import Act, Say
from shadowtable.dice.notation import parse
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, Seat
from shadowtable.engine.model.world import World
from shadowtable.engine.text import listed
from shadowtable.errors import InputError

MAX_TALK = 2000
THE_GM = "gm"  # In the box's list of whom to whisper to.

_WHISPER = re.compile(r"[/!\\] ?(?:whisper|w|tell|msg)\b ?(.*)", re.IGNORECASE)
_SAY = re.compile(r"/say\b ?(.*)", re.IGNORECASE)
_ROLL = re.compile(r"[/!](?:gmroll|gmr|gr|roll|r(?![a-z]{2}))", re.IGNORECASE)
_DICE = re.compile(r"[-+({ ]*(?:\d+ ?x? ?)?(?:\d*[dw][1-9%]|sr ?\d)|[-+(]*\d[-+*/() \d]*(?:#|$)", re.IGNORECASE)
# "8 called shot" is a roll, but "2 guards at the door" and "10 minutes?" are not.
_SENTENCE = re.compile(r"[\d,.]+(?: [^\W\d][^\s#]*){3}[^#]*|[\d,.]+ [^\W\d][^#]*[.?!]")
_QUOTED = re.compile(r"[\"“„]([^\"“”]+)[\"“”][:,]? ?(.*)")


class Words(NamedTuple):
    to: Audience
    text: str


@dataclass(frozen=True)
class Remark:
    key: str
    at: int
    speaker: str  # A character's id, or empty for the GM.
    name: str
    to: str
    to_name: str
    text: str
    clock: int
    calendar: int


def hearers(world: World) -> dict[Audience, str]:
    """Those who can be whispered to, with their names."""
    party = sorted((each for each in world.characters.values() if each.playable), key=lambda each: each.name)
    return {GM_ONLY: "GM"} | {Audience(each.id): each.name for each in party}


def understood(said: Say, seat: Seat, names: Mapping[Audience, str]) -> Act | Words:
    """What is meant for a few is never said or rolled for all: in doubt, it is refused."""
    text, to = _one_line(said.text), _chosen(said, names)
    if plainly := _SAY.fullmatch(text):
        return _words(to, plainly[1])
    if not _WHISPER.fullmatch(text):
        if text.lower().startswith("roll ") and _DICE.match(text[5:]):  # As the empty box suggests.
            text = text[5:]
        # Where no roll can be made, "5 grand" is talk.
        can_roll = seat.gm or to in (EVERYONE, GM_ONLY)
        if _ROLL.match(text) or (_reads_as_dice(text) if can_roll else _DICE.match(text)):
            return _roll(text, seat, GM_ONLY if said.secret else to)
        if text.startswith("/"):
            raise InputError(f"There is no {text.split()[0][:30]}. There are /roll, /gmroll, /w and /say.")
    return as_talk(said, names)


def as_talk(said: Say, names: Mapping[Audience, str]) -> Words:
    """Even if it reads as dice. What begins as a whisper is one."""
    text, to = _one_line(said.text), _chosen(said, names)
    whisper = _WHISPER.fullmatch(text)
    return _words(*_addressed(whisper[1], names)) if whisper else _words(to, text)


def _one_line(typed: str) -> str:
    text = " ".join(typed.replace("\0", "").split())
    if len(text) > MAX_TALK:
        raise InputError(f"A message is at most {MAX_TALK:,} characters long.")
    return text


def _words(to: Audience, text: str) -> Words:
    if not text:
        raise InputError("There is nothing to say.")
    return Words(to, text)


def _chosen(said: Say, names: Mapping[Audience, str]) -> Audience:
    if said.to in ("", THE_GM):
        return GM_ONLY if said.to or said.secret else EVERYONE
    if said.to not in names:
        raise InputError("They are no longer at the table, so nothing was said.")
    return Audience(said.to)


def _reads_as_dice(text: str) -> bool:
    """A slip in what begins as dice counts too, so that it is told what to type."""
    if _DICE.match(text):
        return True
    try:
        parse(text)
    except InputError:
        return False
    return not _SENTENCE.fullmatch(text)


def _roll(text: str, seat: Seat, to: Audience) -> Act:
    if to == EVERYONE:
        return Act(action="roll", values={"text": text})
    if seat.gm:
        return Act(action="roll", values={"text": text, **({"to": to} if to else {"secret": "on"})})
    if to != GM_ONLY:
        raise InputError(
            "The GM sees every roll, so none can be whispered to another player. To say it, put /say before it."
        )
    command = _ROLL.match(text)
    return Act(action="roll", values={"text": f"/gr {text[command.end() if command else 0 :]}"})


def _addressed(text: str, names: Mapping[Audience, str]) -> Words:
    """By a whole name, or by one word of it."""
    quoted = _QUOTED.fullmatch(text)
    first, rest = quoted.groups() if quoted else text.partition(" ")[::2]
    word = first.strip("@:,").casefold()
    if not word:
        raise InputError("Say to whom, as in /w gm I pocket the chip.")
    by_word = {key: rest for key, name in names.items() if word in name.casefold().split()}
    if quoted:
        found = {key: rest for key, name in names.items() if word == name.casefold()} or by_word
    else:
        begun = (
            (key, re.fullmatch(rf"(?i)@?{re.escape(name)}[:,]?(?: (.*))?", text)) for key, name in names.items()
        )
        whole = {key: match[1] or "" for key, match in begun if match}
        found = whole if any(" " in names[key] for key in whole) else by_word | whole
    if not found:
        raise InputError(
            f"Nobody here is called {first[:60]}, so nothing was said. There are {listed(names.values())}."
        )
    if len(found) > 1:
        both = listed(names[key] for key in found)
        raise InputError(f"That name fits {both}, so nothing was said. Put the whole name in quotes.")
    return Words(*found.popitem())
