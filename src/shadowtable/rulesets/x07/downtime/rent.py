"""The safehouse, and its weekly rent."""

from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import WEEK
from shadowtable.rulesets.x07.state import Scene, World

action = Actions()


def elapse(scene: Scene, passed: TimePassed) -> None:
    length, unpaid = passed.length, scene.now.home.unpaid
    scene.edit_world().home = replace(scene.now.home, unpaid=(unpaid + length) % WEEK)
    if unpaid + length >= WEEK:
        scene.schedule("rent-due", after=WEEK - unpaid)


def rent_day(world: World) -> int:
    """Passing time stops there, so that no stretch of it holds two."""
    return world.clock + WEEK - world.home.unpaid


@action("rent-due", "The rent is due", by=By.QUEUE, topic="rent")
def pay_rent(scene: Scene) -> None:
    lifestyle = scene.now.settings.lifestyles[scene.now.home.lifestyle]
    tenants = [each for each in scene.party() if not (each.dead or each.draft)]
    if not (lifestyle.rent and tenants):
        return
    scene.declare("The rent is due")
    share, odd = divmod(lifestyle.rent, len(tenants))
    note, day = f"{lifestyle.name} rent, 1 week", scene.now.time()
    scene.say(
        f"{lifestyle.name} rent, due on {day}: {ledger.yen(lifestyle.rent)}, shared among {len(tenants)}."
    )
    for place, tenant in enumerate(tenants):
        ledger.book(scene, tenant, note, nuyen=-share - (place < odd))
        if scene.current(tenant).nuyen < 0 <= tenant.nuyen:
            scene.say(
                f"{tenant.name} cannot pay, and goes into debt.", tenant, verdict="In debt", tone=Tone.EFFECT
            )


@action("rent", "Choose the safehouse", by=By.TABLE, group="Party", topic="rent")
def choose_lifestyle(scene: Scene) -> None:
    lifestyles, home = scene.world.settings.lifestyles, scene.world.home
    options = {key: f"{each.name}, {ledger.yen(each.rent)}" for key, each in lifestyles.items()}
    key = scene.ask.one("lifestyle", "Rent a week, for the whole team", options, home.lifestyle)
    scene.declare(f"The team moves: {lifestyles[key].name}")
    scene.edit_world().home = replace(home, lifestyle=key)
