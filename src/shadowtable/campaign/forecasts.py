"""Running an action only as far as its declaration, for its form and its odds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from shadowtable.campaign import backlog
from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.game import Paused
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.forms import Control, Form, Stake
from shadowtable.engine.actions.map_forms import NO_SIGHT
from shadowtable.engine.actions.scene import Declared
from shadowtable.engine.actions.tape import Tape
from shadowtable.engine.model import positions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, Seat
from shadowtable.engine.model.world import C
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError, InputError
from shadowtable.rulesets import ruleset

WEAPON, SPELL = "weapon", "spell"


def lay_out(
    form: Form, system: str, world: Any, action: str, actor: str, waiting: Sequence[Paused[Any]] = ()
) -> None:
    titles = [each.entry.title for each in waiting if form.seat.gm]
    scene = TableScene("", ruleset(system), world, actor, form, Tape({}, lambda _: None), waiting=titles)
    with suppress(Declared):
        actions_of(system)[action].perform(scene)
    check_sight(scene, actions_of(system)[action])
    form.note(_what_players_learn(scene))
    backlog.mind(scene, actions_of(system)[action], waiting)


def check_sight(scene: TableScene, action: Action) -> None:
    """A player cannot choose an NPC whom none of the party sees, unless the action reaches from afar."""
    world, form = scene.world, scene.ask
    if form.seat.gm or not world.map or form.area:
        return
    choices = (each.value for each in form.fields if each.kind in (Control.ONE, Control.MANY))
    for who in (world.characters.get(key) for each in choices for key in each.split(",")):
        if who and who.npc and scene.ruleset.combat.footing.has_token(who):
            place = positions.place_of(world, who)
            if not ((place and positions.in_sight(world, place)) or (action.afar and action.afar(scene.actor))):
                raise IllegalError(f"{who.name} is out of sight.")


def _what_players_learn(scene: TableScene) -> str:
    """Of an action that concerns someone hidden."""
    hidden = [
        each for key in dict.fromkeys(scene.about) if (each := scene.world.characters.get(key)) and each.hidden
    ]
    if not hidden or scene.audience != EVERYONE:
        return ""
    unseen = [each for each in hidden if scene.current(each).hidden]
    if not unseen:
        return f"This reveals {listed(each.name for each in hidden)} to the players."
    told = "learn what befalls them, but not from whom" if scene.felt else "are told nothing of this"
    stay = "stays" if len(unseen) == 1 else "stay"
    return f"While {listed(each.name for each in unseen)} {stay} hidden, players {told}."


class Aim(NamedTuple):
    line: str  # What the map says, if there is one.
    chances: Mapping[str, Fraction]  # To hit and to drop, for a seat that may know them.
    instead: Button | None = None  # An attack that reaches, where the usual one does not.


class _Sighting(Form):
    """An attack's form that nobody reads. One is laid out for every foe, so it leaves out what it can."""

    def on_offer(self, among: Iterable[C]) -> Iterable[C]:
        everyone = list(among)
        return [each for each in everyone if each.id == self._sent.get("target")] or everyone

    def warn(self, text: str) -> None:
        """Most foes on a large map are behind a wall, and then the rest of the form has nothing to add."""
        super().warn(text)
        if self.sightline == NO_SIGHT:
            raise Declared


def aim_at(world: Any, system: str, seat: Seat, actor: str, target: str) -> Aim:
    """With the weapon and range that the attack's form would open on, or else with whatever reaches."""
    attack = ruleset(system).against(world, world.characters[actor], world.characters[target])
    if attack is None:
        return Aim("", {})

    def opened(button: Button) -> Form:
        form = _Sighting(seat, button.values, showing=True)
        try:
            lay_out(form, system, world, button.action, button.actor)
        except InputError as refusal:
            form.warnings.append(str(refusal))
        return form

    def others() -> Iterator[Button]:
        """Weapons come before spells, which drain."""
        for field in (each for each in usual.fields if each.name == WEAPON):
            keys = (key for key in field.options if key != field.value)
            yield from (replace(attack, values={**attack.values, WEAPON: key}) for key in keys)
        for each in ruleset(system).attacks(world, world.characters[actor]).values():
            if SPELL in each.values:
                yield replace(each, values={**each.values, "target": target, "targets": target})

    usual = opened(attack)
    if usual.barred and usual.sightline != NO_SIGHT:
        for other in others():
            form = opened(other)
            # An area could catch a friend, and a spell that cannot touch them opens on someone else.
            if SPELL in other.values and (form.area or target not in form.values.values()):
                continue
            # Fewer, as the GM's form also warns of what holds for any weapon, such as a spent action.
            if form.sightline and not form.barred and set(form.warnings) < set(usual.warnings):
                return _aim_of(form, other)
    return _aim_of(usual)


def _aim_of(form: Form, instead: Button | None = None) -> Aim:
    chances = form.forecasts[0].chances if form.forecasts and form.seat.gm and not form.barred else {}
    stakes: dict[str, Fraction] = {
        label: chances[label] for label in (Stake.HITS, Stake.DROPS) if label in chances
    }
    return Aim(form.sightline, stakes, instead)
