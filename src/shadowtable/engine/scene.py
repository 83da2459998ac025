"""What an action works with.

An action is one function in three parts: it asks for its inputs, declares itself, then rolls and lands
its effects. It is run from the top again after every answer, so it reads `scene.world`, which stays as it
was at the declaration, and writes to `scene.now`, which is kept only once the action reaches its end.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from shadowtable.dice.roll import Roll
from shadowtable.engine.effects import Effect
from shadowtable.engine.faculties import Faculty, Hindrance, in_the_way
from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import changed
from shadowtable.engine.play import Play, R, T
from shadowtable.engine.requests import Answerer, Question, Roller, Waiting
from shadowtable.engine.seats import EVERYONE, GM_ONLY, Seat
from shadowtable.engine.world import C, Character, Due, W
from shadowtable.errors import IllegalError, StaleError

if TYPE_CHECKING:
    from shadowtable.engine.ruleset import Ruleset

Item = TypeVar("Item")
Result = TypeVar("Result")
Casting = Roller | Callable[[Mapping[str, Any]], Roller]
"""A roller, or a way to make one from the readings of the earlier rolls, by label."""


class Line(NamedTuple):
    """A sentence in the log. If anyone whom it is `about` is hidden, it goes to the GM alone."""

    text: str
    audience: str = GM_ONLY
    about: tuple[str, ...] = ()


class Declared(Exception):
    """Stops an action whose form is only being shown."""


@dataclass
class Scene(Generic[W, C]):
    id: str
    ruleset: "Ruleset[W, C]"
    world: W
    now: W
    actor_id: str
    ask: Form
    answerer: Answerer
    paid: W | None = None  # The world with the action's costs paid. Given from the start when it is run again.
    waiting: Sequence[str] = ()  # The titles of the other actions that wait for an answer.

    def __post_init__(self) -> None:
        self.title = ""
        self.audience = EVERYONE
        self.about: tuple[str, ...] = ()
        self.felt = False
        self.drops_waiting = False
        self.lines: list[Line] = []
        self.cost_lines: list[Line] = []
        self._ids = 0

    @property
    def seat(self) -> Seat:
        return self.ask.seat

    @property
    def actor(self) -> C:
        return self.world.characters.get(self.actor_id) or self.character(self.actor_id)

    def character(self, key: str) -> C:
        if key not in self.world.characters:
            raise StaleError("That character is no longer at the table.")
        character: C = self.world.characters[key]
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
        *costs: Callable[[Self], None],
        about: Iterable[Character | None] = (),
        by: Character | None = None,
        felt: bool = False,
        audience: str = EVERYONE,
    ) -> None:
        """The inputs are complete. Costs are paid now and once, even if the action then has to wait.

        The action is a secret if its actor is hidden, or anyone else whom the title is `about`. `by` is who is
        seen to do it in the actor's place. One that is `felt` still prompts and tells those in sight, but not
        what it is or whose.
        """
        self.title, self.audience, self.felt = title, audience, felt
        self.about = (by.id if by else self.actor_id, *(each.id for each in about if each))
        if self.paid is None:
            for pay in costs:
                pay(self)
            self.paid = self.now
            self.cost_lines = self.lines
            if self.ask.warnings:
                self.cost_lines[:0] = [Line(text, self.ask.audience) for text in self.ask.warnings]
        self.lines = []
        if self.ask.showing:
            raise Declared

    def object(self, reason: str) -> None:
        """The rules are against it: that stops a player, and only warns the GM."""
        if not (self.seat.gm or self.ask.lenient):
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
        return in_the_way(self.ruleset.hindrances(self.now, current), needs) if current and needs else None

    def play(self, rules: R, **rollers: Casting) -> Play[R]:
        """A `Play` for a rule, with a roller for each label that the rule uses."""
        return self.answerer.unwatched(rules) or _Cast(rules, self.answerer, rollers)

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

    def say(self, text: str, *about: Character | None, audience: str = EVERYONE) -> None:
        """Give everyone whom the text names or gives away. With nobody, it is about the actor."""
        subjects = [each.id for each in about if each] or ([self.actor_id] if self.actor_id else [])
        self.lines.append(Line(text, audience, tuple(subjects)))

    def new_id(self) -> str:
        """A fresh id, the same on every run of this action. It does not tell how many others were taken."""
        assert self.paid is not None, "Costs are not run again, so they may not take ids."
        self._ids += 1
        return sha256(f"{self.id} {self._ids}".encode()).hexdigest()[:13]

    def current(self, character: C) -> C:
        """The character as they are by now."""
        current: C = self.now.characters[character.id]
        return current

    def put(self, character: C) -> C:
        """Returns the character as the scene now holds them."""
        characters = self.now.characters
        if characters.get(character.id) is not character:
            self.now = changed(self.now, {"characters": {**characters, character.id: character}})
        return character

    def change(self, character: C, **fields: Any) -> None:
        self.put(changed(self.now.characters[character.id], fields))

    def change_fight(self, **fields: Any) -> None:
        assert self.now.fight is not None
        self.now = changed(self.now, {"fight": changed(self.now.fight, fields)})

    def change_turn(self, character: C, **fields: Any) -> None:
        """Nothing happens to someone who is not in a fight."""
        fight = self.now.fight
        if fight and (turn := fight.turns.get(character.id)) and not fields.items() <= vars(turn).items():
            turns = {**fight.turns, character.id: changed(turn, fields)}
            self.now = changed(self.now, {"fight": changed(fight, {"turns": turns})})

    def affect(self, character: C, effect: Effect) -> None:
        self.put(self.current(character).under(effect))

    def lift(self, character: C, *keys: str) -> None:
        if (current := self.current(character)).effects:
            self.put(current.without(*keys))

    def update(self, **fields: Any) -> None:
        self.now = changed(self.now, fields)

    def schedule(self, action: str, actor: C | None = None, after: int = 0, **values: str) -> None:
        self.now = self.now.with_due(Due(self.now.clock + after, action, actor.id if actor else "", values))

    def unschedule(self, action: str, actor: C, **values: str) -> None:
        for due in self.now.queue:
            if due.actor == actor.id and due.action == action and values.items() <= due.values.items():
                self.update(queue=tuple(each for each in self.now.queue if each is not due))


class _Cast(Play[R]):
    def __init__(self, rules: R, answerer: Answerer, rollers: Mapping[str, Casting]) -> None:
        self.rules = rules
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
