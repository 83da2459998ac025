"""Running an action only as far as its declaration, for its form and its odds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from shadowtable.campaign import backlog
from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.game import Paused
from shadowtable.engine.actions.forms import Form, Stake
from shadowtable.engine.actions.map_forms import NO_SIGHT
from shadowtable.engine.actions.scene import Declared
from shadowtable.engine.actions.tape import Tape
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, Seat
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import listed
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset

WEAPON = "weapon"


def lay_out(
    form: Form, system: str, world: Any, action: str, actor: str, waiting: Sequence[Paused[Any]] = ()
) -> None:
    titles = [each.entry.title for each in waiting if form.seat.gm]
    scene = TableScene("", ruleset(system), world, actor, form, Tape({}, lambda _: None), waiting=titles)
    with suppress(Declared):
        actions_of(system)[action].perform(scene)
    form.note(_what_players_learn(scene))
    backlog.mind(scene, actions_of(system)[action], waiting)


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
    weapon: str = ""  # One that reaches, where the usual one does not.

    def aimed(self, attack: Button) -> Button:
        return replace(attack, values={**attack.values, WEAPON: self.weapon}) if self.weapon else attack


class _Sighting(Form):
    """Most foes on a large map are behind a wall, and then the rest of the form has nothing to add."""

    def warn(self, text: str) -> None:
        super().warn(text)
        if self.sightline == NO_SIGHT:
            raise Declared


def aim_at(world: Any, system: str, seat: Seat, actor: str, target: str) -> Aim:
    """With the weapon and range that the attack's form would open on, or else with a weapon that reaches."""
    attack = ruleset(system).against(world, world.characters[actor], world.characters[target])
    if attack is None:
        return Aim("", {})

    def opened(**chosen: str) -> Form:
        form = _Sighting(seat, {**attack.values, **chosen}, showing=True)
        try:
            lay_out(form, system, world, attack.action, attack.actor)
        except InputError as refusal:
            form.warnings.append(str(refusal))
        return form

    usual = opened()
    if usual.barred and usual.sightline != NO_SIGHT:
        others = (
            key for each in usual.fields if each.name == WEAPON for key in each.options if key != each.value
        )
        for weapon in others:
            form = opened(weapon=weapon)
            # Fewer, as the GM's form also warns of what holds for any weapon, such as a spent action.
            if form.sightline and not form.barred and set(form.warnings) < set(usual.warnings):
                return _aim_of(form, weapon)
    return _aim_of(usual)


def _aim_of(form: Form, weapon: str = "") -> Aim:
    chances = form.forecasts[0].chances if form.forecasts and form.seat.gm and not form.barred else {}
    stakes: dict[str, Fraction] = {
        label: chances[label] for label in (Stake.HITS, Stake.DROPS) if label in chances
    }
    return Aim(form.sightline, stakes, weapon)
