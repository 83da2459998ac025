"""Lifestyles, and their bills. The count of a lifestyle's pick is the months that are paid for."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.state import Character, Scene, World

MONTH = 30 * DAY
MOST_MONTHS = 120

action = Actions(Faculty.LIFE)


def homes(world: World, who: Character) -> dict[str, Pick]:
    """Those for which they get a bill."""
    papers = who.build.picked("papers") if who.playable and not (who.dead or who.draft) else ()
    return {fitting.address(each): each for each in papers if world.settings.row(each).kind == "lifestyle"}


def days_paid(who: Character, home: Pick) -> int:
    return -((who.lived.get(fitting.address(home), 0) - home.count * MONTH) // DAY)


def next_bill(world: World) -> int | None:
    """Passing time stops there, so that no stretch of it holds two."""
    lived = (who.lived.get(key, 0) for who in world.characters.values() for key in homes(world, who))
    return min((world.clock + MONTH - each for each in lived), default=None)


def live(scene: Scene, passed: TimePassed) -> None:
    """A month counts only the time that passes while they have the place, so nobody owes for the past."""
    for who in scene.party():
        lived = {key: who.lived.get(key, 0) + passed.length for key in homes(scene.now, who)}
        if lived:
            scene.edit(who).lived = {key: length % MONTH for key, length in lived.items()}
        for key, length in lived.items():
            if length >= MONTH:
                scene.schedule("rent-due", who, passed.length, home=key)


@action("rent-due", "The rent is due", by=By.QUEUE, topic="lifestyles", quiet=True)
def rent_due(scene: Scene) -> None:
    who, settings = scene.actor, scene.world.settings
    home = homes(scene.world, who).get(scene.ask.fixed("home"))
    if home is None:
        return
    name, rent = fitting.title(settings, home), settings.row(home).price
    scene.declare(f"A month is over for {who.name}", audience=numbers_audience(who))
    if home.count > 1:
        _set_months(scene, home, home.count - 1)
        scene.say(
            f"No rent is due from {who.name} for {name}: it is paid {counted(home.count - 1, 'month')} ahead."
        )
    elif rent:
        ledger.book(scene, who, f"Rent: {name}", nuyen=-rent)
        scene.say(f"Rent is due: {who.name} pays {ledger.yen(rent)} for the next month of {name}.")
        if (debt := -scene.current(who).nuyen) > 0:
            scene.say(
                f"That leaves {who.name} {ledger.yen(debt)} in debt.", verdict="In debt", tone=Tone.EFFECT
            )


@action("lifestyle", "Pay ahead, or move out", group=ledger.MONEY, offered=homes, topic="lifestyles")
def lifestyle(scene: Scene) -> None:
    ask, who, settings = scene.ask, scene.actor, scene.world.settings
    owned = homes(scene.world, who)
    key = ask.one("home", "Lifestyle", {key: fitting.title(settings, each) for key, each in owned.items()})
    home, name = owned[key], fitting.title(settings, owned[key])
    ask.note(f"It is paid for {counted(days_paid(who, home), 'more day')}.")
    if ask.switch("leave", "Move out: no more bills, and nothing comes back"):
        ask.verb = "Move out"
        scene.declare(f"{who.name} gives up {name}")
        _set_months(scene, home, 0)
        scene.edit(who).lived = {each: length for each, length in who.lived.items() if each != key}
        scene.say("No more rent is due for it.", verdict="Moved out")
        return
    months = ask.number("months", "More months", 1, MOST_MONTHS, 1)
    price = ledger.price(f"Rent: {name}, {counted(months, 'month')}", nuyen=months * settings.row(home).price)
    ask.verb = "Pay ahead"
    scene.declare(f"{who.name} pays ahead for {name}", price)
    _set_months(scene, home, home.count + months)
    scene.say(f"{counted(home.count + months, 'month is', 'months are')} paid for.", verdict="Paid ahead")


def _set_months(scene: Scene, home: Pick, months: int) -> None:
    scene.edit(scene.actor).build = scene.current(scene.actor).build.less(home, home.count - months)
