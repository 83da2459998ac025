"""What one seat may know. Pages and pushes are drawn from a `View` and from nothing else."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from shadowtable.campaign import undo
from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.actions.fights import turn_mark
from shadowtable.campaign.corrections import standing_entry
from shadowtable.campaign.drafts import faults
from shadowtable.campaign.forecasts import chances_against
from shadowtable.campaign.log import Entry, Prompt
from shadowtable.campaign.permission import between_turns, hindrances, objection
from shadowtable.campaign.roster import RosterRow, roster
from shadowtable.campaign.secrets import as_heard, known_world
from shadowtable.campaign.state import Record, State
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.ledger import MONEY, yen
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.clock import time_of_day
from shadowtable.engine.model.frozen import replace, worked_out
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import Booking, Character
from shadowtable.engine.system.widgets import Button, Section
from shadowtable.engine.text import listed
from shadowtable.errors import ForbiddenError

LOG_LENGTH = 25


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
    warning: str = ""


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
    def kept_with_the_world(self) -> dict[str, str]:
        """A place for what is drawn for this seat, which is emptied when the world changes."""
        kept: dict[str, str] = self._world.derived.setdefault((self.seat, self.anything_waits), {})
        return kept

    @property
    def anything_waits(self) -> bool:
        return self.seat.gm and bool(self._state.game.paused)

    @property
    def real_dice(self) -> bool:
        return not self.seat.gm and bool(self._world.characters[self.seat.character].real_dice)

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

    @worked_out
    def actor(self) -> Any:
        """Whom this seat's buttons act for: whoever's turn it is, if the seat plays them, or else its own."""
        world = self._world
        current = world.characters.get(world.fight.current) if world.fight else None
        return current if current and self.seat.plays(current) else world.characters.get(self.seat.character)

    @worked_out
    def figures(self) -> list[RosterRow]:
        """Those in the fight in turn order, then everyone else."""
        return list(map(self._for_this_seat, roster(self._world, self._ruleset, self.seat.gm)))

    @property
    def track_names(self) -> list[str]:
        """Those of whoever has the most."""
        return [
            track.label for track in max((each.glance.tracks for each in self.figures), key=len, default=())
        ]

    @property
    def own(self) -> RosterRow:
        """A player's own character, as the others see it."""
        return next(
            each for each in roster(self._world, self._ruleset, False) if each.id == self.seat.character
        )

    @worked_out
    def current(self) -> RosterRow | None:
        return next((figure for figure in self.figures if figure.current), None)

    @worked_out
    def end_turn(self) -> Button | None:
        if self._world.fight and (self.seat.gm or (self.current and self.current.mine)):
            label = "Next turn" if self.seat.gm else "End my turn"
            return Button(label, "next-turn", values={"turn": turn_mark(self._world.fight)}, at_once=True)
        return None

    @property
    def moves(self) -> Sequence[Button]:
        return list(filter(self._open, self._ruleset.moves(self._world, self.actor))) if self.actor else ()

    @property
    def board(self) -> Sequence[Section]:
        return list(map(self._with_open_buttons, self._ruleset.board(self._world, self.seat)))

    @property
    def settings(self) -> Settings:
        return self._ruleset.settings.of(self._world.house_rules)

    @property
    def imports(self) -> str:
        return self._ruleset.cast.imports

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

    def figure(self, character_id: str) -> RosterRow:
        played = self._played(character_id)
        return next(figure for figure in self.figures if figure.id == played.id)

    def sheet(self, character_id: str) -> Sequence[Section]:
        sections = self._ruleset.sheet(self._world, self._played(character_id))
        return list(map(self._with_open_buttons, sections)) if self._held_back(character_id) else sections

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
        return [
            each
            for each in everything
            if each.by in allowed and not objection(self._ruleset, self._world, self.seat, each, character_id)
        ]

    @worked_out
    def pending(self) -> list[Pending]:
        pending = []
        for paused in self._state.game.paused.values():
            if paused.known_to(self.seat):
                mine = tuple(
                    self._prompt(prompt) for prompt in paused.prompts if self.seat.hears(prompt.audience)
                )
                others = (
                    each.name if each.audience else "the GM"
                    for each in paused.prompts
                    if not self.seat.hears(each.audience)
                )
                pending.append(Pending(as_heard(paused.entry, self.seat), mine, tuple(dict.fromkeys(others))))
        return pending

    @worked_out
    def log(self) -> list[tuple[Entry, bool]]:
        return list(islice(self.entries(reversed(self._state.history)), LOG_LENGTH))

    def entries(self, newest_first: Iterable[Record]) -> Iterator[tuple[Entry, bool]]:
        """Log entries, each with whether it has been undone, or corrected by a later one."""
        replaced: set[str] = set()
        for record, undone in undo.with_fates(newest_first):
            if record.replaces and not undone and self.seat.hears(record.audience):
                replaced.update(record.replaces)
            for entry in reversed(record.entries):
                if self.seat.hears(entry.audience):
                    yield as_heard(entry, self.seat), undone or entry.id in replaced

    @property
    def undoable(self) -> Undoable | None:
        retraction = undo.latest(self._state.history, self.seat)
        return self._offer(retraction) if retraction and retraction.open_to(self.seat) else None

    @property
    def redoable(self) -> Undoable | None:
        retraction = undo.latest_undone(self._state.history, self.seat)
        return self._offer(retraction) if retraction else None

    def correctable(self, key: str) -> Entry:
        if not self.seat.gm:
            raise ForbiddenError("Only the GM can correct a roll.")
        return standing_entry(self._state, key)

    def _offer(self, retraction: undo.Retraction) -> Undoable:
        going = (self._world.characters.get(key) for key in retraction.characters_added)
        names = [each.name for each in going if each and each.playable]
        warning = (
            f"This takes {listed(names)} off the table, and unseats whoever plays them until they are back."
        )
        return Undoable(retraction.deed, retraction.title, warning if names else "")

    def _held_back(self, character_id: str) -> bool:
        waits = not self.seat.gm and between_turns(self._world)
        return waits or bool(hindrances(self._world, self._ruleset, character_id))

    def _open(self, button: Button) -> bool:
        """Systems place buttons by what is likely, and this takes away those that a state forbids."""
        if button.actor not in self._world.characters or not self._held_back(button.actor):
            return True
        action = actions_of(self._state.system)[button.action]
        return not objection(self._ruleset, self._world, self.seat, action, button.actor)

    def _with_open_buttons(self, section: Section) -> Section:
        items = (
            each if not each.button or self._open(each.button) else replace(each, button=None)
            for each in section.items
        )
        return replace(section, items=tuple(items))

    def _played(self, character_id: str) -> Any:
        character = self._world.characters.get(character_id)
        if character is None or not self.seat.plays(character):
            raise ForbiddenError("That sheet is not open to you.")
        return character

    def _for_this_seat(self, figure: RosterRow) -> RosterRow:
        world, actor, character = self._world, self.actor, self._world.characters[figure.id]
        if (
            actor
            and actor is not character
            and (against := self._ruleset.combat.against(world, actor, character))
            and self._open(against)
        ):
            chances = chances_against(world, self._state.system, actor.id, figure.id) if self.seat.gm else {}
            figure = replace(figure, against=against, chances=chances)
        if not self.seat.plays(character):
            return figure
        return replace(
            figure,
            mine=True,
            faults=faults(self._ruleset, world, character) if character.draft else (),
            balance=self._balance(character) if character.playable else "",
        )

    def _balance(self, character: Character) -> str:
        karma = f"{character.karma} karma, " if "karma" in self._ruleset.downtime.usual_pay(self._world) else ""
        return karma + yen(character.nuyen)

    def _prompt(self, prompt: Prompt) -> Prompt:
        if self.seat.gm:
            return prompt
        return replace(prompt, numbers=tuple(number.without_secrets() for number in prompt.numbers))


def party(state: State) -> dict[str, tuple[str, str]]:
    """The name and summary of each character whose seat a player could take. The join link shows this much."""
    playable = sorted(
        (each for each in state.world.characters.values() if each.playable), key=lambda each: each.arrived
    )
    return {each.id: (each.name, state.ruleset.health.glance(state.world, each).summary) for each in playable}


def sample_names(state: State) -> dict[str, str]:
    return {key: sample.name for key, sample in state.ruleset.samples(state.world).items()}
