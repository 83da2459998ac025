"""A change to a campaign's notes. Like an action, one function lays out its form and carries it out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from hashlib import sha256
from typing import TypeVar
from urllib.parse import urlencode

from django.http import HttpRequest

from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Declared
from shadowtable.errors import StaleError
from shadowtable.runs.notes import UNFILED, Note
from shadowtable.store import campaigns, runs
from shadowtable.store.models import Campaign
from shadowtable.web import access
from shadowtable.web.access import Visit

T = TypeVar("T")


def gm_only(serve: Callable[[HttpRequest, Visit], T]) -> Callable[[HttpRequest, str], T]:
    @wraps(serve)
    def checked(request: HttpRequest, campaign_id: str) -> T:
        return serve(request, access.visit(request.COOKIES, "gm", campaign_id))

    return checked


def address(key: str, **query: str) -> str:
    return f"prep?{urlencode({'note': key, **query})}"


@dataclass
class Desk:
    campaign: Campaign
    ask: Form
    key: str  # Of the note.
    about: str  # What in it the button stood beside.
    sent_as: str = ""  # The same when it is sent again.
    heading: str = ""
    verb: str = ""
    previews: list[tuple[str, str]] = field(default_factory=list)  # Who would be shown what, as HTML.
    then: str = ""  # The address to go to.

    @cached_property
    def note(self) -> Note:
        return runs.note(self.campaign, self.key, to_change=not self.ask.showing)

    @cached_property
    def state(self) -> State:
        return campaigns.load(self.campaign)

    @property
    def run(self) -> str:
        """Where a new note goes. In a run that is in the bin, no list would have it."""
        if self.key and self.note.deleted:
            raise StaleError(f"{self.note.title} is in the bin. Bring it back first.")
        return self.note.run if self.key else UNFILED

    @property
    def number(self) -> int:
        """What it is about, where that is a row of the database."""
        return int(self.about) if self.about.isdecimal() and len(self.about) < 18 else 0

    @property
    def new_key(self) -> str:
        return sha256(self.sent_as.encode()).hexdigest()[:12]

    def declare(self, heading: str, verb: str) -> None:
        """The inputs are complete."""
        self.heading, self.verb = heading, verb
        if self.ask.showing:
            raise Declared

    def perform(self, action: Action) -> None:
        runs.perform(self.campaign, action, self.sent_as)


Change = Callable[[Desk], None]
