"""Kit in play: using a piece of gear, and changing armor."""

from dataclasses import replace

from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.building import prices
from shadowtable.rulesets.x07.building.passives import worn
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.tables import Gear

action = Actions()


def button(own: Stats, owner: str, pick: Pick) -> Button | None:
    """Beside it on the sheet."""
    row = own.settings.row(pick)
    if pick.table == "gear" and row.usable:
        return Button("Use", "use-gear", owner, {"gear": pick.key})
    spare = pick.table == "armor" and row not in worn(own.settings, own.build)
    return Button("Wear", "wear", owner, {"suit": pick.key}) if spare else None


def _usable(world: World, actor: Character) -> dict[str, Pick]:
    return {pick.key: pick for pick in actor.build.picked("gear") if world.settings.row(pick).usable}


@action("use-gear", "Use gear", group="Sheet", offered=_usable, topic="gear")
def use_gear(scene: Scene) -> None:
    ask, settings, actor = scene.ask, scene.world.settings, scene.actor
    owned = _usable(scene.world, actor)
    pick = owned[ask.one("gear", "What", {key: prices.name(settings, each) for key, each in owned.items()})]
    row: Gear = settings.row(pick)
    friends = (
        each for each in scene.others() if each.kind.living and not each.dead and not each.opposes(actor)
    )
    user = ask.character("target", "On", [actor, *friends]) if row.used_up else actor
    ask.note(prices.effect(settings, pick))
    scene.declare(
        f"{actor.name} uses {row.name}{'' if user is actor else f' on {user.name}'}",
        costs.secondary,
        *[supplies.using_up("gear", pick.key)] * row.used_up,
        about=[user],
    )
    scene.lift(user, row.cures)
    if row.minutes:
        scene.affect(user, row.effect(pick.level, ends=scene.now.clock + row.minutes * MINUTE))
    scene.say(f"{row.name} works for {user.name}.", user, verdict="It works", tone=Tone.GOOD)


def _suits(world: World, actor: Character) -> dict[str, str]:
    """There is a choice only between several."""
    rows = map(world.settings.row, actor.build.picked("armor"))
    suits = {row.key: row.name for row in rows if row.suit}
    return suits if len(suits) > 1 else {}


@action("wear", "Change armor", group="Sheet", offered=_suits, topic="gear")
def wear(scene: Scene) -> None:
    actor, suits = scene.actor, _suits(scene.world, scene.actor)
    key = scene.ask.one("suit", "Wear", suits)
    if scene.world.fighting(actor):
        scene.disallow("There is no time to change in a fight.")
    scene.declare(f"{actor.name} changes into {suits[key]}")
    scene.edit(actor).build = replace(scene.current(actor).build, suit=key)
