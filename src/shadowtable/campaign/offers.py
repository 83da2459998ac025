"""The actions and buttons that are open to one seat."""

from collections.abc import Sequence

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.backlog import must_wait
from shadowtable.campaign.outlook import Outlook
from shadowtable.campaign.permission import between_turns, objection
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Section


class Offers:
    def __init__(self, known: Outlook, seat: Seat, owing: frozenset[str] = frozenset()) -> None:
        self.owing = owing  # Those who have something to answer first.
        self._known, self._seat, self._actions = known, seat, actions_of(known.system)

    def actions(self, character_id: str, group: str | None = None) -> list[Action]:
        """Those open to a character now, or without one, to the seat itself, in one group or in all."""
        allowed = [By.PLAYER if character_id else By.ANYONE]
        if self._seat.gm:
            allowed.append(By.GM if character_id else By.TABLE)
        return [
            each
            for each in self._actions.values()
            if group in (None, each.group)
            and each.by in allowed
            and not objection(self._known, self._seat, each, character_id)
        ]

    def menu(self, character_id: str) -> dict[str, list[Button]]:
        """The same, by group."""
        groups: dict[str, list[Button]] = {}
        for action in self.actions(character_id):
            if action.group:
                groups.setdefault(action.group, []).append(Button(action.label, action.key, character_id))
        return groups

    def barred(self, character_id: str) -> dict[str, str]:
        """The actions that their state forbids, by label, each with the reason."""
        world = self._known.world
        listed = (each for each in self._actions.values() if each.group and each.by is By.PLAYER)
        return {
            each.label: reason
            for each in listed
            if self.held_back(character_id)
            and each.open_to(world, world.characters[character_id])
            and (reason := objection(self._known, self._seat, each, character_id))
        }

    def held_back(self, character_id: str) -> bool:
        waits = not self._seat.gm and between_turns(self._known.world)
        return waits or bool(self._known.hindrances(character_id))

    def is_open(self, button: Button) -> bool:
        """Systems place buttons by what is likely, and this takes away those that a state forbids."""
        if button.actor in self.owing and must_wait(self._actions[button.action]):
            return False
        if button.actor not in self._known.world.characters or not self.held_back(button.actor):
            return True
        return not objection(self._known, self._seat, self._actions[button.action], button.actor)

    def with_open_buttons(self, sections: Sequence[Section]) -> list[Section]:
        return list(map(self._with_open_buttons, sections))

    def _with_open_buttons(self, section: Section) -> Section:
        items = (
            each if not each.button or self.is_open(each.button) else replace(each, button=None)
            for each in section.items
        )
        return replace(section, items=tuple(items))
