"""Having decayed cyberware put right."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.building import prices
from shadowtable.rulesets.sr2.downtime import upkeep
from shadowtable.rulesets.sr2.state import Character, Repair, Scene, Wear, World

PERCENT_AND_DAYS = {Repair.ERRATIC: (1, 1), Repair.STOPPED: (5, 3), Repair.FAILED: (25, 7)}

action = Actions(Faculty.LIFE)


def decayed(world: World, who: Character) -> list[Pick]:
    """What is not working as it should, and not being repaired."""
    pieces = upkeep.serviced(world.settings, who) if who.wear and who.playable else []
    wear = ((pick, who.wear.get(pick.key, Wear())) for pick in pieces)
    return [pick for pick, each in wear if each.repair is not Repair.WORKING and not each.booked]


@action("book-repair", "Have cyberware repaired", group=ledger.MONEY, offered=decayed, topic="upkeep")
def book_repair(scene: Scene) -> None:
    actor, settings = scene.actor, scene.world.settings
    picks = {pick.key: pick for pick in decayed(scene.world, actor)}
    row = scene.ask.row("ware", "Cyberware", map(settings.row, picks.values()))
    wear = actor.wear[row.key]
    percent, days = PERCENT_AND_DAYS[wear.repair]
    price = -(-prices.list_price(settings, picks[row.key]) * percent // 100)
    scene.ask.note(f"Its state: {wear.repair}. The repair takes {counted(days, 'day')}.")
    scene.declare(f"{actor.name} has {row.name} repaired", ledger.price(f"Repair: {row.name}", nuyen=price))
    scene.edit(actor).wear = {**actor.wear, row.key: Wear(0, wear.repair, booked=True)}
    scene.schedule("ware-repaired", actor, days * DAY, ware=row.key)
    scene.say(f"It will be done in {counted(days, 'day')}.", verdict=f"Ready in {counted(days, 'day')}")


@action("ware-repaired", "Cyberware is repaired", by=By.QUEUE, topic="upkeep")
def ware_repaired(scene: Scene) -> None:
    actor, key = scene.actor, scene.ask.fixed("ware")
    if not (pick := actor.build.has("ware", key)):
        return
    scene.declare(f"{actor.name}'s repair is done")
    scene.edit(actor).wear = {each: wear for each, wear in actor.wear.items() if each != key}
    scene.say(f"{scene.world.settings.row(pick).name} works again.", verdict="Ware repaired", tone=Tone.GOOD)
