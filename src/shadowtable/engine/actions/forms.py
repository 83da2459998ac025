"""Forms that read their own answers.

An action asks for each input as it needs it. The same calls lay out the form and read what was sent, so
the pool that is shown is the pool that is rolled.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from operator import attrgetter
from typing import Any, TypeVar

from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.content.rows import Origin, RowT
from shadowtable.engine.content.settings import Constant
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.seats import GM_ONLY, Audience, Seat
from shadowtable.engine.model.setting import Setting
from shadowtable.engine.model.world import C, Character, Values
from shadowtable.engine.text import signed
from shadowtable.errors import IllegalError, InputError, StaleError

MAX_TEXT = 300
MAX_NAME = 60
HELPED = "helped.target"  # Pins whom a harmless spell is for, so that a change of spell does not turn on them.
Word = TypeVar("Word", bound=StrEnum)


class Stake(StrEnum):
    """The chances of an attack that the roster and the odds page go by."""

    HITS = "Hits"
    DROPS = "Drops"


class Control(StrEnum):
    ONE = "one"
    MANY = "many"
    SWITCH = "switch"
    NUMBER = "number"
    TEXT = "text"
    FIXED = "fixed"


@dataclass(slots=True)
class Field:
    kind: Control
    name: str
    label: str
    value: str
    options: Mapping[str, str] = field(default_factory=dict)
    span: range = range(0)  # A number's bounds, or a text's length.
    error: str = ""
    fold: str = ""  # The heading under which it is tucked away.
    required: bool = False  # It may not be left blank.


@dataclass(frozen=True)
class Forecast:
    """A roll that is about to be made, and its chances."""

    roller: Roller
    dice: Roll[Any]
    summary: str
    chances: Mapping[str, Fraction]  # An attack on one target has each `Stake` among them.
    outcomes: Mapping[Any, Fraction] = field(default_factory=dict)  # And the odds of its rule's named tuple.
    against: str = ""  # Whose chances they are, where it may strike several.


class Form:
    def __init__(self, seat: Seat, values: Values, *, showing: bool, lenient: bool = False) -> None:
        self.seat = seat
        self.lenient = lenient  # It needs no leave: it is being played again, or only for its odds.
        self.showing = showing  # While it is being filled in, a bad value is marked instead of refused.
        self.fields: list[Field] = []
        self.forecasts: list[Forecast] = []
        self.subject = ""  # What it is about, where its title does not say: the thing that is bought.
        self.title = ""  # In place of its action's, where a choice makes it another deed: "Run".
        self.verb = ""  # For its button, where its title names several things: "Enter Vault".
        self.newcomer: Character | None = None  # An NPC whose numbers it shows before they are added.
        self.foreseen: Any = None  # The world under the constants that it would set, for their odds.
        self.sightline = ""  # What the map has decided: "14 m · medium · good cover".
        self.barred = False  # The map is against it, so its odds are only those of a GM who overrules that.
        self.area: Area | None = None  # On the map, for the page to draw.
        self.caught: Sequence[Character] = ()  # Those whom the seat knows to be in it,
        self.friends_caught: Sequence[Character] = ()  # and of them, whoever is no foe of the actor.
        self.friends_are = ""  # As in "Friends and neutrals".
        self.notes: list[str] = []
        self.noted_under: dict[str, str] = {}  # By note: the field that it follows, if that is in sight.
        self.warnings: list[str] = []
        self.wants: list[str] = []  # What is still to be filled in before it can be sent.
        # For a form that stays open while the game moves on: what has become of each character who is out.
        self.fallen: Mapping[str, str] | None = None
        self.pins: dict[str, str] = {}  # Its page sends these back, so that it keeps meaning what it showed.
        self._sent = values
        self._fold = ""

    @property
    def values(self) -> dict[str, str]:
        """Every answer, defaults included."""
        return {each.name: each.value for each in self.fields}

    @property
    def audience(self) -> Audience:
        """Just the seat that fills it in."""
        return Audience(self.seat.character or GM_ONLY)

    @contextmanager
    def folded(self, heading: str) -> Iterator[None]:
        """Tuck the fields asked for inside it under a heading."""
        outer, self._fold = self._fold, heading
        try:
            yield
        finally:
            self._fold = outer

    def one(self, name: str, label: str, options: Mapping[str, str], default: str | None = None) -> str:
        if not options:
            raise IllegalError(f"{label}: there is none to choose.")
        chosen, error = self._sent.get(name), ""
        if chosen not in options:
            lost, chosen = chosen is not None, default if default in options else next(iter(options))
            if lost and not self.showing:
                raise StaleError(f"{label}: that choice is not available.")
            if lost and self.fallen is not None:
                error = f"{label}: what was chosen is no longer available. Check this one."
        assert chosen is not None
        self.fields.append(Field(Control.ONE, name, label, chosen, options, error=error, fold=self._fold))
        return chosen

    def member(self, name: str, label: str, kind: type[Word], default: Word | None = None) -> Word:
        """One of an enum, whose values are also its labels."""
        return kind(self.one(name, label, {each.value: each.capitalize() for each in kind}, default))

    def many(self, name: str, label: str, options: Mapping[str, str], default: Iterable[str] = ()) -> list[str]:
        ticked = set(
            filter(None, self._sent[name].split(",")) if name in self._sent else options.keys() & default
        )
        if ticked - options.keys() and not self.showing:
            raise StaleError(f"{label}: one of those choices is not available.")
        chosen = [key for key in options if key in ticked]
        self.fields.append(Field(Control.MANY, name, label, ",".join(chosen), options, fold=self._fold))
        return chosen

    def switch(self, name: str, label: str, default: bool = False) -> bool:
        on = self._sent[name].lower() not in ("", "no", "false", "0") if name in self._sent else default
        self.fields.append(Field(Control.SWITCH, name, label, "on" if on else "", fold=self._fold))
        return on

    def number(self, name: str, label: str, least: int, most: int, default: int = 0) -> int:
        if name not in self._sent and least <= default <= most:
            self.fields.append(
                Field(Control.NUMBER, name, label, str(default), span=range(least, most + 1), fold=self._fold)
            )
            return default
        typed = self._sent.get(name, str(default))
        digits = re.sub(r",(?=\d{3}(,|$))", "", typed.strip().replace("−", "-"))
        good = bool(re.fullmatch(r"[+-]?[0-9]{1,12}", digits)) and least <= int(digits) <= most
        error = "" if good else self._fault(f"{label} must be a whole number from {least:,} to {most:,}.")
        self.fields.append(
            Field(Control.NUMBER, name, label, typed, span=range(least, most + 1), error=error, fold=self._fold)
        )
        return int(digits) if good else min(most, max(least, default))

    def scale(
        self, name: str, label: str, steps: Iterable[int], default: int = 0, *, signs: bool = False
    ) -> int:
        """One of a few numbers, in one tap."""
        options = {str(step): signed(step) if signs and step else str(step) for step in steps}
        return int(self.one(name, label, options, str(default)))

    def text(
        self, name: str, label: str, default: str = "", *, required: bool = False, most: int = MAX_TEXT
    ) -> str:
        typed = self._sent.get(name, default)
        text, error = " ".join(typed.split()), ""
        if len(text) > most:
            error = self._fault(f"{label} is at most {most} characters long.")
        elif required and not text and not self.showing:
            raise InputError(f"{label} cannot be empty.")
        self.fields.append(
            Field(Control.TEXT, name, label, typed, {}, range(most + 1), error, self._fold, required)
        )
        return text

    def name(self, name: str, label: str, default: str = "") -> str:
        return self.text(name, label, default, required=True, most=MAX_NAME)

    def fixed(self, name: str, default: str = "") -> str:
        """A value that the button or the queue supplies, and nobody edits."""
        value = self._sent.get(name, default)
        self.fields.append(Field(Control.FIXED, name, "", value))
        return value

    def row(self, name: str, label: str, rows: Iterable[RowT], default: str | None = None) -> RowT:
        by_key = {row.key: row for row in rows}
        return by_key[self.one(name, label, {key: row.name for key, row in by_key.items()}, default)]

    def setting(self, constant: Constant[Any], value: Setting) -> Setting:
        label = constant.label + (" (our stand-in)" if constant.origin is Origin.STAND_IN else "")
        if isinstance(value, bool):
            return self.switch(constant.name, label, value)
        if isinstance(value, str):
            return self.one(constant.name, label, constant.options, value)
        return self.number(constant.name, label, constant.span[0], constant.span[-1], value)

    def aimed(self, name: str, label: str, options: Mapping[str, str], default: str | None = None) -> str:
        """Someone or something in the game. If it has gone down or away since, nothing takes its place."""
        if self.fallen is None:
            return self.one(name, label, options, default)
        sent, standing = self._sent.get(name), f"standing.{name}"
        if sent and (sent not in options or (sent in self.fallen and self._sent.get(standing) == sent)):
            self.fields.append(Field(Control.ONE, name, label, "", options, fold=self._fold))
            news = self.fallen.get(sent, "What was chosen is no longer available")
            raise StaleError(f"{news}. {label}: choose again.")
        chosen = self.pins[name] = self.one(name, label, options, default)
        if chosen not in self.fallen:
            self.pins[standing] = chosen
        return chosen

    def victim(
        self, name: str, label: str, options: Mapping[str, str], spared: Collection[str], default: str | None
    ) -> str:
        """As `aimed`, but one of the `spared` is taken only when chosen for this very harm."""
        if self.showing and self._sent.get(name) == self._sent.get(HELPED):
            self._sent = {key: text for key, text in self._sent.items() if key != name}
        usual = next((key for key in (default, *options) if key in options and key not in spared), None)
        if options and usual is None and not (self._sent.get(name) or self.lenient):
            self.fields.append(Field(Control.ONE, name, label, "", options, fold=self._fold))
            raise IllegalError(f"{label}: no foe is in sight. Choose someone, if that is what you mean.")
        return self.aimed(name, label, options, usual)

    def character(self, name: str, label: str, among: Iterable[C], default: str | None = None) -> C:
        seen = self._seen(among)
        return seen[self.aimed(name, label, _names(seen), default)]

    def character_or_none(self, name: str, label: str, among: Iterable[C], none: str = "Nobody") -> C | None:
        seen = self._seen(among)
        return seen.get(self.aimed(name, label, {"": none} | _names(seen), None))

    def characters(
        self, name: str, label: str, among: Iterable[C], default: Iterable[C] = (), *, required: bool = True
    ) -> list[C]:
        seen = {each.id: each for each in filter(self.seat.sees, among)}
        chosen = self.many(name, label, _names(seen), [each.id for each in default])
        self.pins[name], self.fields[-1].required = ",".join(chosen), required
        if required and not chosen and not self.showing:
            raise InputError(f"{label}: tick at least one.")
        return [seen[key] for key in chosen]

    def roll_call(self, name: str, label: str, among: Iterable[C], ready: Iterable[C]) -> list[C]:
        """The `ready` are ticked, and so is whoever has become ready since the ticks were last seen."""
        ready, standing = list(ready), f"standing.{name}"
        if name in self._sent and standing in self._sent:
            late = (each.id for each in ready if each.id not in self._sent[standing].split(","))
            self._sent = {**self._sent, name: ",".join([self._sent[name], *late])}
        self.pins[standing] = ",".join(each.id for each in ready)
        self.fields.append(Field(Control.FIXED, standing, "", self.pins[standing]))
        return self.characters(name, label, among, ready, required=False)

    def forecast(self, make: Callable[[], Forecast], about: Sequence[Character]) -> None:
        """Show a pool and its odds, unless they rest on the numbers of someone who is closed to this seat."""
        if self.showing and all(map(self.seat.reads, about)):
            self.forecasts.append(make())

    def name_the_target(self, who: Character) -> None:
        """Of the last forecast, which is for one of those whom an area may catch."""
        if self.forecasts:
            self.forecasts[-1] = replace(self.forecasts[-1], against=who.name)

    @contextmanager
    def inner(self, prefix: str, defaults: Values, *, lenient: bool = False) -> Iterator["Form"]:
        """Another form, shown inside this one under names of its own."""
        sent = {name.removeprefix(prefix): text for name, text in self._sent.items() if name.startswith(prefix)}
        form = Form(self.seat, {**defaults, **sent}, showing=self.showing, lenient=lenient)
        try:
            yield form
        finally:
            self.fields += (
                replace(each, name=prefix + each.name, fold=self._fold or each.fold) for each in form.fields
            )

    def note(self, text: str) -> None:
        if text:
            self.notes.append(text)
            if self.fields and not self.fields[-1].fold:
                self.noted_under[text] = self.fields[-1].name

    def warn(self, text: str) -> None:
        """A caution that stops nobody. It is repeated in this seat's log."""
        self.warnings.append(text)

    def want(self, given: object, request: str) -> None:
        """For what it cannot do without. The form goes on being laid out, and asks for it."""
        if not given:
            self.wants.append(self._fault(request))

    def mark(self, fault: str) -> None:
        """Something is wrong with the field that was asked for last."""
        self.fields[-1] = replace(self.fields[-1], error=self._fault(fault))

    def names(self, among: Iterable[Character]) -> dict[str, str]:
        """As options, for a choice that has more than characters in it."""
        return _names(self._seen(among))

    def on_offer(self, among: Iterable[C]) -> Iterable[C]:
        """Of the possible targets, those whom it lists."""
        return among

    def _seen(self, among: Iterable[C]) -> dict[str, C]:
        """The hidden come last, so that a form never opens on one while there is anyone else."""
        return {each.id: each for each in sorted(filter(self.seat.sees, among), key=attrgetter("hidden"))}

    def _fault(self, message: str) -> str:
        if not self.showing:
            raise InputError(message)
        return message


def _names(characters: Mapping[str, Character]) -> dict[str, str]:
    return {key: each.name + " (hidden)" * each.hidden for key, each in characters.items()}
