"""What one seat may know. Pages and pushes are drawn from a `View` and from nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from shadowtable.campaign import undo
from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.actions.fights import turn_mark
from shadowtable.campaign.drafts import faults
from shadowtable.campaign.forecasts import chances_of
from shadowtable.campaign.log import Card, Entry, Prompt
from shadowtable.campaign.state import Record, State
from shadowtable.engine.actions import Action, By
from shadowtable.engine.clock import time_left, time_of_day
from shadowtable.engine.content import Rules
from shadowtable.engine.effects import Effect
from shadowtable.engine.ledger import MONEY, yen
from shadowtable.engine.seats import Seat
from shadowtable.engine.widgets import Button, Glance, Place, Section
from shadowtable.engine.world import Booking, Character
from shadowtable.errors import ForbiddenError

LOG_LENGTH = 25


@dataclass(frozen=True)
class Chip:
    key: str
    name: str
    detail: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Figure:
    """A character, as one row of the roster."""

    id: str
    name: str
    npc: bool
    hidden: bool
    mine: bool
    glance: Glance
    chips: tuple[Chip, ...]
    place: Place | None
    current: bool
    against: Button | None
    chances: Mapping[str, Fraction]  # Of that attack, for the GM.
    draft: bool
    faults: Sequence[str]
    balance: str


@dataclass(frozen=True)
class Pending:
    """A waiting action."""

    entry: Entry
    prompts: tuple[Prompt, ...]
    waiting_for: tuple[str, ...]


@dataclass(frozen=True)
class Undoable:
    deed: str
    title: str


@dataclass(frozen=True)
class Account:
    name: str
    balance: str
    bookings: Sequence[Booking]
    buttons: Sequence[Button]


class View:
    def __init__(self, state: State, seat: Seat) -> None:
        self._state = state
        self._ruleset = state.ruleset
        self._world = known_world(state.world, seat)
        self.seat = seat
        if not seat.gm and seat.character not in self._world.characters:
            raise ForbiddenError("Your character is no longer at the table. Ask the GM for the join link.")

    @property
    def time(self) -> str:
        return time_of_day(self._world.clock)

    @property
    def round(self) -> int | None:
        return self._world.fight.round if self._world.fight else None

    @property
    def asks_gm(self) -> bool:
        return bool(self._world.asks_gm)

    @property
    def encounters(self) -> list[tuple[str, str, list[str]]]:
        """The key, name and members of each."""
        return [
            (key, each.name, [npc.name for npc in each.npcs]) for key, each in self._world.encounters.items()
        ]

    @cached_property
    def actor(self) -> Any:
        """Whom this seat's buttons act for: whoever's turn it is, if the seat plays them, or else its own."""
        world = self._world
        current = world.characters.get(world.fight.current) if world.fight else None
        return current if current and self.seat.plays(current) else world.characters.get(self.seat.character)

    @cached_property
    def figures(self) -> list[Figure]:
        """Those in the fight in turn order, then everyone else."""
        world = self._world
        places = (
            {place.character: place for place in self._ruleset.turn_order.places(world)} if world.fight else {}
        )
        others = sorted(world.characters.keys() - places.keys(), key=lambda key: world.characters[key].arrived)
        return [self._figure(world.characters[key], places.get(key)) for key in [*places, *others]]

    @property
    def current(self) -> Figure | None:
        return next((figure for figure in self.figures if figure.current), None)

    @property
    def end_turn(self) -> Button | None:
        if self._world.fight and (self.seat.gm or (self.current and self.current.mine)):
            label = "Next turn" if self.seat.gm else "End my turn"
            return Button(label, "next-turn", values={"turn": turn_mark(self._world.fight)}, at_once=True)
        return None

    @property
    def moves(self) -> Sequence[Button]:
        return self._ruleset.moves(self._world, self.actor) if self.actor else ()

    @property
    def board(self) -> Sequence[Section]:
        return self._ruleset.board(self._world, self.seat)

    @property
    def rules(self) -> Rules:
        return self._ruleset.rules.of(self._world.settings)

    @property
    def imports(self) -> str:
        return self._ruleset.imports

    def accounts(self, character_id: str = "") -> list[Account]:
        """The ledgers that this seat keeps, or just one of them, newest booking first."""
        bookings = [self._world.ledger[key] for key in sorted(self._world.ledger, key=int, reverse=True)]
        return [
            Account(
                figure.name,
                figure.balance,
                [each for each in bookings if each.character == figure.id],
                self.menu(figure.id).get(MONEY, []) if character_id else [],
            )
            for figure in self.figures
            if figure.balance and character_id in ("", figure.id)
        ]

    def figure(self, character_id: str) -> Figure:
        played = self._played(character_id)
        return next(figure for figure in self.figures if figure.id == played.id)

    def sheet(self, character_id: str) -> Sequence[Section]:
        return self._ruleset.sheet(self._world, self._played(character_id))

    def menu(self, character_id: str = "") -> dict[str, list[Button]]:
        """The actions open to a character now, or without one, the GM's own, by group."""
        groups: dict[str, list[Button]] = {}
        for action in self.actions(character_id):
            if action.group:
                groups.setdefault(action.group, []).append(Button(action.label, action.key, character_id))
        return groups

    def actions(self, character_id: str = "") -> list[Action]:
        actor = self._played(character_id) if character_id else None
        allowed = {By.PLAYER if actor else By.ANYONE}
        if self.seat.gm:
            allowed.add(By.GM if actor else By.TABLE)
        everything = actions_of(self._state.system).values()
        return [each for each in everything if each.by in allowed and each.open_to(self._world, actor)]

    @cached_property
    def pending(self) -> list[Pending]:
        pending = []
        for paused in self._state.game.paused.values():
            # A question for the GM alone, which no player has a part in, is the GM's business.
            involved = paused.entry.cards or any(prompt.audience for prompt in paused.prompts)
            if self.seat.gm or (
                self.seat.hears(paused.entry.audience) and (involved or not paused.declaration.queued)
            ):
                mine = tuple(
                    self._prompt(prompt) for prompt in paused.prompts if self.seat.hears(prompt.audience)
                )
                others = (
                    each.name if each.audience else "the GM"
                    for each in paused.prompts
                    if not self.seat.hears(each.audience)
                )
                pending.append(Pending(_as_heard(paused.entry, self.seat), mine, tuple(dict.fromkeys(others))))
        return pending

    @cached_property
    def log(self) -> list[tuple[Entry, bool]]:
        return list(islice(self.entries(reversed(self._state.history)), LOG_LENGTH))

    def entries(self, newest_first: Iterable[Record]) -> Iterator[tuple[Entry, bool]]:
        """Log entries, each with whether it has been undone."""
        undone: set[str] = set()
        for record in newest_first:
            undone.update(record.undoes)
            for entry in reversed(record.entries):
                if self.seat.hears(entry.audience):
                    yield _as_heard(entry, self.seat), entry.deed in undone

    @property
    def undoable(self) -> Undoable | None:
        retraction = undo.latest(self._state.history, self.seat)
        return (
            Undoable(retraction.deed, retraction.title)
            if retraction and retraction.open_to(self.seat)
            else None
        )

    def _played(self, character_id: str) -> Any:
        character = self._world.characters.get(character_id)
        if character is None or not self.seat.plays(character):
            raise ForbiddenError("That sheet is not open to you.")
        return character

    def _figure(self, character: Character, place: Place | None) -> Figure:
        world, glance, readable = (
            self._world,
            self._ruleset.glance(self._world, character),
            self.seat.reads(character),
        )
        if not readable:
            glance = Glance("", glance.state, glance.out)
            place = place and Place(place.character, None, place.done)
        attackable = self.actor and self.actor.id != character.id
        against = self._ruleset.against(world, self.actor, character) if attackable else None
        return Figure(
            character.id,
            character.name,
            character.npc,
            character.hidden,
            self.seat.plays(character),
            glance,
            tuple(self._chip(each) if readable else Chip(each.key, each.name) for each in character.effects),
            place,
            current=world.fight is not None and world.fight.current == character.id,
            against=against,
            chances=chances_of(self._state.system, world, against) if against and self.seat.gm else {},
            draft=character.draft,
            faults=faults(self._ruleset, world, character)
            if character.draft and self.seat.plays(character)
            else (),
            balance=self._balance(character) if character.playable and self.seat.plays(character) else "",
        )

    def _balance(self, character: Character) -> str:
        karma = f"{character.karma} karma, " if "karma" in self._ruleset.usual_pay(self._world) else ""
        return karma + yen(character.nuyen)

    def _chip(self, effect: Effect) -> Chip:
        described = (self._ruleset.rules.vocabulary.describe(each, effect.level) for each in effect.modifiers)
        details = [text for text in (*described, effect.doing) if text not in ("", effect.name)]
        if effect.ends is not None:
            details.append(f"{time_left(effect.ends - self._world.clock, self._ruleset.round_length)} left")
        return Chip(effect.key, effect.name, ", ".join(details), effect.secret)

    def _prompt(self, prompt: Prompt) -> Prompt:
        if self.seat.gm:
            return prompt
        return replace(prompt, numbers=tuple(number.without_secrets() for number in prompt.numbers))


def party(state: State) -> dict[str, tuple[str, str]]:
    """The name and summary of each character whose seat a player could take. The join link shows this much."""
    playable = sorted(
        (each for each in state.world.characters.values() if each.playable), key=lambda each: each.arrived
    )
    return {each.id: (each.name, state.ruleset.glance(state.world, each).summary) for each in playable}


def sample_names(state: State) -> dict[str, str]:
    return {key: sample.name for key, sample in state.ruleset.samples(state.world).items()}


def known_world(world: Any, seat: Seat) -> Any:
    """The world without what is hidden from the seat: unseen NPCs, secret effects and the GM's plans."""
    if seat.gm:
        return world
    seen = {key: _without_secrets(each) for key, each in world.characters.items() if seat.sees(each)}
    fight = world.fight and replace(
        world.fight,
        turns={key: turn for key, turn in world.fight.turns.items() if key in seen},
        current=world.fight.current if world.fight.current in seen else "",
    )
    return replace(world, characters=seen, fight=fight, encounters={}, queue=(), asks_gm=False)


def _without_secrets(character: Character) -> Character:
    secrets = [effect.key for effect in character.effects if effect.secret]
    return character.without(*secrets) if secrets else character


@lru_cache(maxsize=8192)
def _as_heard(entry: Entry, seat: Seat) -> Entry:
    if seat.gm:
        return entry
    cards = tuple(_as_seen(card, seat) for card in entry.cards if seat.hears(card.audience))
    return replace(entry, cards=cards, lines=tuple(line for line in entry.lines if seat.hears(line.audience)))


def _as_seen(card: Card, seat: Seat) -> Card:
    """An NPC's dice would give its pool away, so players get only the verdict."""
    if seat.hears(card.numbers_for):
        return replace(card, numbers=tuple(number.without_secrets() for number in card.numbers))
    return Card(
        card.key, card.name, card.title, None, verdict=card.verdict, remark=card.remark, topic=card.topic
    )
