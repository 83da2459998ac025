"""What an action works with.

An action is one function in three parts: it asks for its inputs, declares itself, then rolls and lands
its effects. It is run from the top again after every answer, so it reads `scene.world`, which stays as it
was at the declaration, and writes to `scene.now`, which is kept only once the action reaches its end.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.draft import Draft
from shadowtable.engine.actions.events import Befell, Event, Hear
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.requests import Answerer, Question, Roller, Waiting
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty, Hindrance, in_the_way
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, Seat
from shadowtable.engine.model.world import C, Character, Due, W
from shadowtable.engine.rules.play import Play, R, T
from shadowtable.errors import IllegalError, StaleError

Item = TypeVar("Item")
Result = TypeVar("Result")
RollerFor = Roller | Callable[[Mapping[str, Any]], Roller]
"""A roller, or a way to make one from the readings of the earlier rolls, by label."""


NO_DAMAGE = "No damage"  # A verdict that a card leaves out, if something else has hurt them.


class Tone(StrEnum):
    """The colour of a verdict."""

    PLAIN = "plain"
    GOOD = "good"
    PHYSICAL = "physical"
    STUN = "stun"
    EFFECT = "effect"


class Line(NamedTuple):
    """A sentence in the log. If anyone whom it is `about` is hidden, it goes to the GM alone."""

    text: str
    audience: Audience = GM_ONLY
    about: tuple[str, ...] = ()
    verdict: str = ""  # The same news in two to four words, with which its card leads: "Hit: 4 physical".
    tone: Tone = Tone.PLAIN


class Declared(Exception):
    """Stops an action whose form is only being shown."""


class _Health(Protocol):
    @property
    def is_out(self) -> Callable[[Any, Any], bool]: ...
    @property
    def hindrances(self) -> Callable[[Any, Any], Sequence[Hindrance]]: ...


class _TurnOrder(Protocol):
    def next_turn(self, scene: "Scene[Any, Any]") -> None: ...


class _Combat(Protocol):
    @property
    def turn_order(self) -> _TurnOrder: ...


class Umpire(Protocol):
    """As much of its `System` as a scene needs."""

    @property
    def listeners(self) -> Mapping[type[Event], Sequence[Hear]]: ...
    @property
    def settings(self) -> type[Settings]: ...
    @property
    def health(self) -> _Health: ...
    @property
    def combat(self) -> _Combat: ...


class Scene(Draft[W, C]):
    title = ""
    audience = EVERYONE
    about: tuple[str, ...] = ()
    felt = False
    drops_waiting = False
    passes_turn = False
    cost_lines: Sequence[Line] = ()
    _ids = 0

    def __init__(
        self,
        id: str,
        ruleset: Umpire,
        world: W,
        actor_id: str,
        ask: Form,
        answerer: Answerer,
        *,
        paid: W | None = None,
        waiting: Sequence[str] = (),
    ) -> None:
        """`paid` is for an action that is run again: the world as it is by now, its costs having been paid."""
        self.id, self.ruleset, self.actor_id = id, ruleset, actor_id
        self.ask, self.answerer = ask, answerer
        self.world, self.now, self.paid = world, paid or world, paid
        self.waiting = waiting  # The titles of the other actions that wait for an answer.
        self.lines: list[Line] = []

    @property
    def seat(self) -> Seat:
        return self.ask.seat

    @property
    def actor(self) -> C:
        return self.world.characters.get(self.actor_id) or self.character(self.actor_id)

    def character(self, key: str) -> C:
        character: C | None = self.world.characters.get(key)
        if character is None:
            raise StaleError("That character is no longer at the table.")
        return character

    def everyone(self) -> list[C]:
        return sorted(self.world.characters.values(), key=attrgetter("arrived"))

    def others(self) -> list[C]:
        return [each for each in self.everyone() if each.id != self.actor_id]

    def party(self) -> list[C]:
        return [each for each in self.everyone() if each.playable]

    def declare(
        self,
        title: str,
        *costs: Callable[[Self], object],
        about: Iterable[Character | None] = (),
        by: Character | None = None,
        felt: bool = False,
        audience: Audience = EVERYONE,
    ) -> None:
        """The inputs are complete. Costs are paid now and once, even if the action then has to wait.

        The action is a secret if its actor is hidden, or anyone else whom the title is `about`. `by` is who is
        seen to do it in the actor's place. One that is `felt` still prompts and tells those in sight, but not
        what it is or whose.
        """
        if self.answerer.reads:
            self.title, self.audience, self.felt = title, audience, felt
            self.about = (by.id if by else self.actor_id, *[each.id for each in about if each])
        if self.paid is None:
            for pay in costs:
                pay(self)
            self.paid = self.now
            self.cost_lines = self.lines
            if self.ask.warnings:
                self.cost_lines = [*(Line(text, self.ask.audience) for text in self.ask.warnings), *self.lines]
        self.lines = []
        if self.ask.showing:
            raise Declared

    def disallow(self, reason: str) -> None:
        """The rules are against it: that stops a player or a tactic, and only warns the GM."""
        if not (self.answerer.attended and (self.seat.gm or self.ask.lenient)):
            raise IllegalError(reason)
        self.ask.warn(reason)

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        return self.answerer.roll(roller, dice)

    def choose(
        self,
        who: C | None,
        title: str,
        options: Mapping[str, str],
        default: str,
        *,
        needs: Faculty = Faculty.NONE,
        unable: str = "",
    ) -> str:
        """Ask whoever plays `who`, or the GM. See `Question`."""
        return self.answerer.choose(Question(who, title, options, default, needs, unable))

    def hindrance(self, character: Character, needs: Faculty) -> Hindrance | None:
        """What is in their way by now, whatever held when the action was declared."""
        current = self.now.characters.get(character.id)
        return (
            in_the_way(self.ruleset.health.hindrances(self.now, current), needs) if current and needs else None
        )

    def play(self, settings: R, **rollers: RollerFor) -> Play[R]:
        """A `Play` for a rule, with a roller for each label that the rule uses."""
        return self.answerer.unwatched(settings) or _AtTheTable(settings, self.answerer, rollers)

    def each(self, items: Iterable[Item], step: Callable[[Item], Result]) -> list[Result]:
        """Do `step` for every item, prompting all who are concerned at once."""
        results, waiting = [], False
        for item in items:
            try:
                results.append(step(item))
            except Waiting:
                waiting = True
        if waiting:
            raise Waiting
        return results

    def trial(self) -> Self:
        """A copy on which to try something out, starting from the world as it was declared."""
        return type(self)(
            self.id, self.ruleset, self.world, self.actor_id, self.ask, self.answerer, paid=self.world
        )

    def say(
        self,
        text: str,
        *about: Character | None,
        audience: Audience = EVERYONE,
        verdict: str = "",
        tone: Tone = Tone.PLAIN,
    ) -> None:
        """Give everyone whom the text names or gives away. With nobody, it is about the actor."""
        if not self.answerer.reads:
            return
        subjects = [each.id for each in about if each] or ([self.actor_id] if self.actor_id else [])
        self.lines.append(Line(text, audience, tuple(subjects), verdict, tone))

    def new_id(self) -> str:
        """A fresh id, the same on every run of this action. It does not tell how many others were taken."""
        assert self.paid is not None, "Costs are not run again, so they may not take ids."
        self._ids += 1
        return sha256(f"{self.id} {self._ids}".encode()).hexdigest()[:13]

    def affect(self, character: C, effect: Effect) -> None:
        self.put(self.current(character).under(effect))

    def lift(self, character: C, *keys: str) -> None:
        if (current := self.current(character)).effects:
            self.put(current.without(*keys))

    def tell(self, event: Event) -> None:
        """Let every chapter that listens for it have its say."""
        who = event.who if isinstance(event, Befell) else None
        for hear in self.ruleset.listeners.get(type(event), ()):
            if who is None or who in self.now.characters:
                hear(self, event)

    def schedule(self, action: str, actor: C | None = None, after: int = 0, **values: str) -> None:
        self.now = self.now.with_due(Due(self.now.clock + after, action, actor.id if actor else "", values))

    def unschedule(self, action: str, actor: C, **values: str) -> None:
        for due in self.now.queue:
            if due.actor == actor.id and due.action == action and values.items() <= due.values.items():
                self.edit_world().queue = tuple(each for each in self.now.queue if each is not due)


class _AtTheTable(Play[R]):
    def __init__(self, settings: R, answerer: Answerer, rollers: Mapping[str, RollerFor]) -> None:
        self.settings = settings
        self.answerer = answerer
        self.rollers = rollers
        self.readings: dict[str, Any] = {}

    def roll(self, label: str, dice: Roll[T]) -> T:
        reading = self.readings[label] = self.answerer.roll(self._roller(label), dice)
        return reading

    def choose(self, label: str, options: Sequence[T], default: T) -> T:
        asked, by_text = self._roller(label), {str(option): option for option in options}
        question = Question(asked.who, asked.title, {text: text for text in by_text}, str(default), asked.needs)
        return by_text[self.answerer.choose(question)]

    def _roller(self, label: str) -> Roller:
        roller = self.rollers[label]
        return roller if isinstance(roller, Roller) else roller(self.readings)
