"""Running an action only as far as its declaration, for its form and its odds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from shadowtable.campaign.actions import actions_of
from shadowtable.engine.actions.forms import Form, Stake
from shadowtable.engine.actions.scene import Declared
from shadowtable.engine.actions.tape import Tape
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset


def lay_out(form: Form, system: str, world: Any, action: str, actor: str, waiting: Sequence[str] = ()) -> None:
    scene = TableScene("", ruleset(system), world, actor, form, Tape({}, lambda _: None), waiting=waiting)
    with suppress(Declared):
        actions_of(system)[action].perform(scene)


def chances_against(world: Any, system: str, actor: str, target: str) -> Mapping[str, Fraction]:
    """The chance to hit and to drop, with the weapon and range that the attack's form would open on."""
    attack = ruleset(system).combat.against(world, world.characters[actor], world.characters[target])
    if attack is None:
        return {}
    form = Form(GM, attack.values, showing=True)
    with suppress(InputError):
        lay_out(form, system, world, attack.action, attack.actor)
    chances = form.forecasts[0].chances if form.forecasts else {}
    return {label: chances[label] for label in (Stake.HITS, Stake.DROPS) if label in chances}
