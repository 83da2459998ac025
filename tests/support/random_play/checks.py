"""What must hold of every command, whatever it does."""

import json
from dataclasses import dataclass, replace
from random import Random

from shadowtable.campaign import hearing
from shadowtable.campaign.commands import Act, Correct, Redo, Reply, Undo
from shadowtable.campaign.patches import patched
from shadowtable.campaign.records import read_record, write_record
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.state import State, to_document
from shadowtable.campaign.table import execute, played
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.web.cards import verdict
from shadowtable.web.rendering import regions
from shadowtable.web.tv_regions import of_the_game
from tests.support.mentions import unowned_mentions
from tests.support.random_play.starts import ALARM, ASIDE, CURSE, LURKER

# One names a member of the cast, whether their sheet is hidden or not, and the others a kind of servant.
NAMING_OTHERS = {"introduce", "summon", "conjure", "compile"}


@dataclass(frozen=True)
class Line:
    """One way in which the night has gone."""

    state: State
    trail: tuple[str, ...]  # Where it began, and each command since.
    secrets: frozenset[str] = frozenset([LURKER, CURSE, ALARM, ASIDE])  # Those that nobody has let out yet.

    @property
    def world(self):
        return self.state.world

    def then(self, state, told):
        names = [each.name for each in state.world.characters.values() if not each.hidden]
        names += [each.name for each in state.world.countdowns.values() if each.shown]
        kept = frozenset(word for word in self.secrets if not any(word in name for name in names))
        return Line(state, (*self.trail, told), kept)


def sent(before, seat, command, dice, *, restarting):
    """The state after a command, and the keys of the actions that it carried to their end.

    It is played twice. With `restarting`, the second table has just been restarted, which must not matter.
    """
    after, done = execute(before, seat, command, dice()), []
    stored = read_record(write_record(after.history[-1]))
    assert patched(before.document, stored.patches) == after.document, "The log does not give the state."
    if not isinstance(command, Undo | Redo | Correct):
        again = played(restarted(before) if restarting else before, seat, command, dice())
        assert to_document(before.system, again.game) == after.document, "A restart changes what happens."
        assert write_record(again.record) == write_record(replace(stored, patches=())), "It is told otherwise."
        done = [run.action.key for run in again.runs if not run.waiting]
    if not NAMING_OTHERS & {*done, *(each.declaration.action for each in after.game.paused.values())}:
        assert not (faults := unowned_mentions(before, after)), faults
    return after, done


def restarted(state):
    return State.of(state.system, json.loads(json.dumps(state.document)), state.history)


def is_refused(state, seat, command):
    try:
        execute(state, seat, command, Random(0))
    except InputError:
        return True
    return False


def is_offered(state, seat, command):
    if seat == ONLOOKER:
        return False
    view = View(state, seat)
    if isinstance(command, Reply):
        return any(
            (each.entry.id, prompt.key) == (command.waiting, command.prompt)
            for each in view.pending
            for prompt in each.prompts
        )
    if isinstance(command, Act):
        actor = state.world.characters.get(command.actor)
        if actor and not seat.plays(actor):
            return False
        # The table's own actions are the same whomever they are sent for.
        return any(each.key == command.action for key in {"", command.actor} for each in view.actions(key))
    return seat.gm


def check_untouched(state):
    assert to_document(state.system, state.game) == state.document, "A state was changed in place."


def check_undo_and_redo(before, after):
    """`after` follows from `before` by one deed."""
    undone = execute(after, GM, Undo(deed=View(after, GM).undoable.deed), Random(1))
    assert undone.document == before.document, "Undo does not restore the state."
    assert execute(undone, GM, Redo(), Random(2)).document == after.document, "Redo does not restore it."


def check_pages(line, players):
    """Everyone's draw, and only the GM's hold a secret."""
    regions(View(line.state, GM))
    faces = line.state.known_to(ONLOOKER).faces
    heard = hearing.entries(line.state.history[::-1], ONLOOKER)
    on_the_tv = [of_the_game(line.state), *(verdict(entry, faces) for entry, _undone in heard)]
    check_secrets(line, str([on_the_tv, *(regions(View(line.state, seat)) for seat in players)]))


def check_secrets(line, shown):
    for word in line.secrets:
        at = shown.find(word)
        assert at < 0, f"A player is shown a secret: {shown[max(0, at - 200) : at + 100]}"
