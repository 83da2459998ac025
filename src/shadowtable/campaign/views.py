"""What one seat may know. Pages and pushes are drawn from a `View` and from nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from shadowtable.campaign import backlog, hearing, undo
from shadowtable.campaign.actions.countdowns import Ticking, ticking
from shadowtable.campaign.actions.fights import next_turn, turn_mark
from shadowtable.campaign.corrections import standing_entry
from shadowtable.campaign.drafts import faults
from shadowtable.campaign.faces import Face
from shadowtable.campaign.fog import Ground
from shadowtable.campaign.forecasts import Aim
from shadowtable.campaign.goods import STASH
from shadowtable.campaign.hearing import Heard, Pending, Undoable
from shadowtable.campaign.log import Entry
from shadowtable.campaign.offers import Offers
from shadowtable.campaign.pictures import as_they_matter
from shadowtable.campaign.records import Record
from shadowtable.campaign.roster import RosterRow
from shadowtable.campaign.spoils import spoils
from shadowtable.campaign.state import State
from shadowtable.campaign.talk import THE_GM, hearers
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.ledger import MONEY, yen
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.frozen import replace, worked_out
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import Booking, Character, Member, Staged
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.errors import ForbiddenError
from shadowtable.geometry.shapes import Point


@dataclass(frozen=True)
class Account:
    name: str
    balance: str
    bookings: Sequence[Booking]
    buttons: Sequence[Button]


class Token(NamedTuple):
    figure: RosterRow
    place: Point
    left: float | None  # The metres that it may go, if the seat plays it and there is a limit.
    astral: bool


class View:
    def __init__(self, state: State, seat: Seat) -> None:
        self._state, self.seat = state, seat
        self._known = known = state.known_to(seat)
        owing = frozenset(() if seat.gm else backlog.owed(state.game.paused.values(), seat))
        self._ruleset, self._world, self._offers = known.ruleset, known.world, Offers(known, seat, owing)
        if not seat.gm and seat.character not in self._world.characters:
            raise ForbiddenError("Your character is no longer at the table. Ask the GM for the join link.")

    @property
    def drawn(self) -> dict[str, Any]:
        """A place for what is drawn of the world for this seat, which is empty again when the world changes."""
        drawn: dict[str, Any] = self._known.drawn.setdefault(
            (self.seat, self.anything_waits, self._turn_is_held, self._offers.owing), {}
        )
        return drawn

    @property
    def anything_waits(self) -> bool:
        return self.seat.gm and bool(self._state.game.paused)

    @property
    def real_dice(self) -> bool:
        return not self.seat.gm and bool(self._world.characters[self.seat.character].real_dice)

    @property
    def time(self) -> str:
        return str(self._world.time())

    @property
    def calendar(self) -> int:
        return int(self._world.calendar)

    @property
    def hearers(self) -> list[tuple[str, str]]:
        """Those to whom this seat can whisper."""
        own = self.seat.character or ""
        return [(key or THE_GM, name) for key, name in hearers(self._world).items() if key != own]

    @property
    def round(self) -> int | None:
        return self._world.fight.round if self._world.fight else None

    @property
    def asks_gm(self) -> bool:
        return bool(self._world.asks_gm)

    @property
    def encounters(self) -> list[tuple[str, str, list[str]]]:
        """The key, name and members of each that has yet to be played. One with a cast is played from Prep."""
        apart = {*self._world.played, *(key for each in self._world.cast.values() for key in each.scenes)}
        waiting = (
            (key, each) for key, each in self._world.encounters.items() if each.npcs and key not in apart
        )
        return [(key, each.name, [npc.name for npc in each.npcs]) for key, each in waiting]

    @worked_out
    def actor(self) -> Any:
        """Whom this seat's buttons act for: whoever's turn it is, if the seat plays them, or else its own."""
        world = self._world
        current = world.characters.get(world.fight.current) if world.fight else None
        return current if current and self.seat.plays(current) else world.characters.get(self.seat.character)

    @property
    def roster(self) -> Sequence[RosterRow]:
        """The `figures`, without what is this seat's own."""
        return self._known.roster

    @worked_out
    def figures(self) -> list[RosterRow]:
        """Those in the fight in turn order, then everyone else."""
        return list(map(self._for_this_seat, self._known.roster))

    @property
    def tokens(self) -> list[Token]:
        places, astral = self._known.places, self._known.astral
        shown = (each for each in self.figures if each.id in places)
        return [Token(each, places[each.id], self._left(each), astral(each.id)) for each in shown]

    @property
    def ground(self) -> Ground | None:
        """Of the map on the table."""
        return self._state.outlook.ground

    @property
    def faces(self) -> Mapping[str, Face]:
        return self._known.faces

    @property
    def luck(self) -> str:
        return self._ruleset.dice.luck

    def secret_pools(self, character_id: str) -> Sequence[Item]:
        """For the GM."""
        return self._ruleset.dice.secret_pools(self._world, self._played(character_id)) if self.seat.gm else ()

    @property
    def own(self) -> RosterRow:
        """A player's own character, as the others see it."""
        return next(each for each in self._known.roster if each.id == self.seat.character)

    @worked_out
    def current(self) -> RosterRow | None:
        return next((figure for figure in self.figures if figure.current), None)

    @property
    def _turn_is_held(self) -> bool:
        return backlog.holding_the_turn(self._world, self.seat, self._state.game.paused.values()) is not None

    @worked_out
    def end_turn(self) -> Button | None:
        if (
            self._world.fight
            and (self.seat.gm or (self.current and self.current.mine))
            and not self._turn_is_held
        ):
            label = "Next turn" if self.seat.gm else "End turn"
            return Button(label, next_turn.key, values={"turn": turn_mark(self._world.fight)}, at_once=True)
        return None

    @property
    def moves(self) -> Sequence[Button]:
        moves = self._ruleset.moves(self._world, self.actor) if self.actor else ()
        return list(filter(self._offers.is_open, moves))

    @property
    def board(self) -> Sequence[Section]:
        return self._offers.with_open_buttons(self._ruleset.board(self._world, self.seat))

    def pictures(self, board: Iterable[Section]) -> list[Section]:
        drawn = [each for each in board if each.is_picture and each.items]
        return drawn if self.seat.gm else as_they_matter(drawn, self._known, self.seat)

    @property
    def spoils(self) -> Sequence[Section]:
        return self._offers.with_open_buttons(spoils(self._world, self.seat, self._known.roster))

    @property
    def people(self) -> list[Member]:
        """Those of the cast whom a player knows."""
        known = (
            each for each in self._world.cast.values() if each.met or each.contact_of == self.seat.character
        )
        return sorted(known, key=lambda each: (each.name, each.line))

    @property
    def staged(self) -> Staged | None:
        staged: Staged | None = self._world.staged
        return staged

    @property
    def countdowns(self) -> tuple[Ticking, ...]:
        return ticking(self._world, self._ruleset.combat.round_length)

    @property
    def settings(self) -> Settings:
        settings: Settings = self._world.settings
        return settings

    @property
    def imports(self) -> str:
        return self._ruleset.cast.imports

    def accounts(self, character_id: str = "") -> list[Account]:
        """The ledgers that this seat keeps, or just one of them, newest booking first."""
        bookings = [self._world.ledger[key] for key in sorted(self._world.ledger, key=int, reverse=True)]
        stashed = [each for each in bookings if each.character == STASH]
        stash = [Account("The team's stash", yen(self._world.stashed_nuyen), stashed, [])] if stashed else []
        return [
            Account(
                figure.name,
                figure.balance,
                [each for each in bookings if each.character == figure.id],
                self.menu(figure.id).get(MONEY, []) if character_id else [],
            )
            for figure in self.figures
            if figure.balance and character_id in ("", figure.id)
        ] + stash

    def figure(self, character_id: str) -> RosterRow:
        played = self._played(character_id)
        return next(figure for figure in self.figures if figure.id == played.id)

    def sheet(self, character_id: str) -> Sequence[Section]:
        sections = self._ruleset.sheet(self._world, self._played(character_id))
        return self._offers.with_open_buttons(sections) if self._offers.held_back(character_id) else sections

    def menu(self, character_id: str = "") -> dict[str, list[Button]]:
        """The actions open to a character now, or without one, the GM's own, by group."""
        return self._offers.menu(character_id and self._played(character_id).id)

    def barred(self, character_id: str) -> dict[str, str]:
        return self._offers.barred(self._played(character_id).id)

    def buttons(self, group: str) -> list[Button]:
        """One group of the seat's own menu."""
        return [Button(each.label, each.key) for each in self._offers.actions("", group)]

    def actions(self, character_id: str = "") -> list[Action]:
        return self._offers.actions(character_id and self._played(character_id).id)

    @worked_out
    def pending(self) -> list[Pending]:
        return list(hearing.pending(self._state.game, self.seat))

    @worked_out
    def heard(self) -> Sequence[Heard]:
        return self._state.tidings.heard_by(self.seat)

    @property
    def log(self) -> list[tuple[Entry, bool]]:
        return [(each.entry, each.undone) for each in self.heard]

    def entries(self, newest_first: Iterable[Record]) -> Iterator[tuple[Entry, bool]]:
        return hearing.entries(newest_first, self.seat)

    @property
    def undoable(self) -> Undoable | None:
        retraction = undo.open_to(self._state.history, self.seat)
        return hearing.offer(retraction, self._world) if retraction else None

    @property
    def redoable(self) -> Undoable | None:
        retraction = self._state.tidings.latest_undone(self.seat)
        return hearing.offer(retraction, self._world) if retraction else None

    def correctable(self, key: str) -> Entry:
        if not self.seat.gm:
            raise ForbiddenError("Only the GM can correct a roll.")
        return standing_entry(self._state, key)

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
            and (against := self._ruleset.against(world, actor, character))
            and self._offers.is_open(against)
        ):
            measured = self.seat.gm or world.map
            aim = self._known.aim(self.seat, actor.id, figure.id) if measured else Aim("", {})
            figure = replace(figure, against=aim.instead or against, line=aim.line, chances=aim.chances)
        if not self.seat.plays(character):
            return figure
        broken = faults(self._ruleset, world, character) if character.draft else ()
        finish = Button("Finish", "finish-build", figure.id, at_once=True)
        return replace(
            figure,
            mine=True,
            faults=broken,
            finish=finish if character.draft and character.started and not broken else None,
            balance=self._balance(character) if character.playable else "",
        )

    def _left(self, figure: RosterRow) -> float | None:
        if not figure.mine:
            return None
        who = self._world.characters[figure.id]
        left = self._ruleset.combat.footing.left(self._world, who)
        return round(left, 2) if self._world.fighting(who) or not left else None

    def _balance(self, character: Character) -> str:
        karma = f"{character.karma} karma, " if "karma" in self._ruleset.downtime.usual_pay(self._world) else ""
        return karma + yen(character.nuyen)
