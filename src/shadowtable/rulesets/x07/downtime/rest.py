"""Healing and rent, as time passes."""

from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.clock import DAY, HOUR, WEEK, time_of_day
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07 import injury
from shadowtable.rulesets.x07.rows import Damage
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.wounds import severity

ACTIVITIES = {"rest": "Resting at home", "clinic": "In a clinic", "busy": "Busy"}

action = Actions()


def time_to_heal(settings: Settings, boxes: int, activity: str) -> int | None:
    """How long the topmost of these physical boxes takes, if it heals at all."""
    if activity == "clinic":
        return DAY
    days = {"light": settings.days_light, "medium": settings.days_medium, "severe": settings.days_severe}
    wound = severity(boxes, settings.boxes)
    return days[wound] * DAY if activity == "rest" and wound in days else None


def mend(
    settings: Settings, boxes: int, rested: int, length: int, activity: str, worst: int = 0
) -> tuple[int, int]:
    """The boxes healed in this time, and the rest that counts towards the next one."""
    healed = 0
    # The pace is never quicker than that of a wound of `worst` boxes.
    while healed < boxes and (needed := time_to_heal(settings, max(boxes - healed, worst), activity)):
        # Weeks of rest at home shorten a stay in the clinic by one day at most.
        needed -= min(rested, needed - 1)
        if length < needed:
            return healed, rested + length
        healed, rested, length = healed + 1, 0, length - needed
    return healed, rested if healed < boxes else 0


def elapse(scene: Scene, length: int, activity: str) -> None:
    for character in scene.everyone():
        unwell = (
            character.monitor.physical
            or character.monitor.stun
            or character.health.rested
            or character.health.slept
        )
        if unwell and character.kind.living and not character.dead:
            _recover(scene, scene.current(character), length, activity)
    unpaid = scene.now.home.unpaid
    scene.edit_world().home = replace(scene.now.home, unpaid=(unpaid + length) % WEEK)
    if unpaid + length >= WEEK:
        scene.schedule("rent-due", after=WEEK - unpaid)


def rent_day(world: World) -> int:
    """Passing time stops there, so that no stretch of it holds two."""
    return world.clock + WEEK - world.home.unpaid


def _recover(scene: Scene, character: Character, length: int, activity: str) -> None:
    monitor, health = character.monitor, character.health
    if activity == "clinic":
        injury.stabilise(scene, character)
    physical, rested = mend(
        scene.now.settings,
        monitor.physical + monitor.overflow,
        health.rested,
        length,
        activity,
        _worst(scene, character),
    )
    hours, slept = divmod(health.slept + (length // 3 if activity == "busy" else length), HOUR)
    stun = min(hours, monitor.stun)
    for boxes, kind in ((physical, Damage.PHYSICAL), (stun, Damage.STUN)):
        if boxes:
            left = (monitor.stun if kind is Damage.STUN else monitor.physical + monitor.overflow) - boxes
            scene.say(
                f"{character.name} heals {boxes} {kind}, leaving {left}.",
                character,
                audience=numbers_audience(character),
            )
            injury.heal(scene, character, boxes, kind)
    scene.edit(character).health = replace(health, rested=rested, slept=slept if stun < monitor.stun else 0)


def _worst(scene: Scene, character: Character) -> int:
    """A wound that was deadly heals like a severe one, once a clinic has taken the worst off it."""
    settings, monitor = scene.now.settings, scene.current(character).monitor
    if not settings.healing_keeps_its_pace:
        return 0
    worst = min(max(monitor.worst, monitor.physical), settings.boxes - 1)
    scene.edit(character).monitor = replace(monitor, worst=worst)
    return worst


@action("rent-due", "The rent is due", by=By.QUEUE, topic="rent")
def pay_rent(scene: Scene) -> None:
    lifestyle = scene.now.settings.lifestyles[scene.now.home.lifestyle]
    tenants = [each for each in scene.party() if not (each.dead or each.draft)]
    if not (lifestyle.rent and tenants):
        return
    scene.declare("The rent is due")
    share, odd = divmod(lifestyle.rent, len(tenants))
    note, day = f"{lifestyle.name} rent, 1 week", time_of_day(scene.now.clock)
    scene.say(
        f"{lifestyle.name} rent, due on {day}: {ledger.yen(lifestyle.rent)}, shared among {len(tenants)}."
    )
    for place, tenant in enumerate(tenants):
        ledger.book(scene, tenant, note, nuyen=-share - (place < odd))
        if scene.current(tenant).nuyen < 0 <= tenant.nuyen:
            scene.say(f"{tenant.name} cannot pay, and goes into debt.", tenant)


@action("rent", "Choose the safehouse", by=By.TABLE, group="Party", topic="rent")
def choose_lifestyle(scene: Scene) -> None:
    lifestyles, home = scene.world.settings.lifestyles, scene.world.home
    options = {key: f"{each.name}, {ledger.yen(each.rent)}" for key, each in lifestyles.items()}
    key = scene.ask.one("lifestyle", "Rent a week, for the whole team", options, home.lifestyle)
    scene.declare(f"The team moves: {lifestyles[key].name}")
    scene.edit_world().home = replace(home, lifestyle=key)
