"""The month's bills, and cyberware that decays when they go unpaid."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import MONEY
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import OPENING_TIME
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.building import prices
from shadowtable.rulesets.sr2.core import pools, rolling
from shadowtable.rulesets.sr2.core.erratic import set_wear
from shadowtable.rulesets.sr2.core.rules import Outcome
from shadowtable.rulesets.sr2.downtime import rent, rules
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.settings import MONTH, Settings
from shadowtable.rulesets.sr2.state import Character, Repair, Scene, Wear, World
from shadowtable.rulesets.sr2.tables import Lifestyle

action = Actions(Faculty.LIFE)


def is_runner(_world: World, who: Character) -> bool:
    return who.playable and not who.draft


def ask_lifestyle(ask: Form, settings: Settings, who: Character) -> Lifestyle:
    options = {key: f"{row.name}, {ledger.yen(row.price)}" for key, row in settings.lifestyles.items()}
    return settings.lifestyles[ask.one("lifestyle", "Lifestyle, a month", options, who.build.lifestyle)]


def serviced(settings: Settings, who: Character) -> list[Pick]:
    """The ware that needs upkeep."""
    ware = sorted(who.build.picked("ware"), key=lambda pick: pick.key) if settings.upkeep else []
    return [pick for pick in ware if not (settings.row(pick).bioware or settings.row(pick).low_wear)]


def cost(settings: Settings, pick: Pick) -> int:
    return rules.monthly_upkeep(
        settings, (prices.price if settings.upkeep_by_grade else prices.list_price)(settings, pick)
    )


def monthly(settings: Settings, who: Character) -> int:
    return sum(cost(settings, pick) for pick in serviced(settings, who))


def is_overdue(world: World, who: Character) -> bool:
    return any(who.wear.get(pick.key, Wear()).months for pick in serviced(world.settings, who))


def next_bill(world: World) -> int:
    return OPENING_TIME + (world.months + 1) * MONTH


def send_bills(scene: Scene, passed: TimePassed) -> None:
    """Queue the end of every month that is over by then."""
    months = (scene.now.clock + passed.length - OPENING_TIME) // MONTH
    for month in range(scene.now.months + 1, months + 1):
        for who in scene.party():
            scene.schedule(
                "month-ends", who, max(0, OPENING_TIME + month * MONTH - scene.now.clock), month=str(month)
            )
    scene.edit_world().months = max(months, scene.now.months)


@action("month-ends", "The month ends", by=By.QUEUE, topic="upkeep", quiet=True)
def month_ends(scene: Scene) -> None:
    who, settings = scene.actor, scene.world.settings
    scene.declare(f"Month {scene.ask.fixed('month')} ends for {who.name}")
    if who.dead or who.draft:
        return
    paid, due = rent.pay(scene, who), monthly(settings, who)
    if not due or (paid and settings.lifestyles[who.build.lifestyle].covers_upkeep):
        _service(scene, who)
    elif paid and who.pays_upkeep and scene.current(who).nuyen >= due:
        ledger.book(scene, who, "Cyberware upkeep", nuyen=-due)
        scene.say(f"{who.name} pays {ledger.yen(due)} for cyberware upkeep.")
        _service(scene, who)
    else:
        for pick in serviced(settings, who):
            _neglect(scene, who, pick)


@action("lifestyle", "Lifestyle and upkeep", group=MONEY, offered=is_runner, topic="upkeep")
def lifestyle(scene: Scene) -> None:
    ask, actor, settings = scene.ask, scene.actor, scene.world.settings
    chosen = ask_lifestyle(ask, settings, actor)
    due, pays = monthly(settings, actor), actor.pays_upkeep
    if due and not chosen.covers_upkeep:
        pays = ask.switch("pays", f"Pay {ledger.yen(due)} a month for cyberware upkeep", pays)
    elif due:
        ask.note("This lifestyle covers the upkeep of cyberware.")
    outright = 0 if chosen.key == actor.home else chosen.price * settings.months_to_own
    buys = bool(outright) and ask.switch("buys", f"Buy it for good, for {ledger.yen(outright)}")
    ask.note(
        "No more bills come for it." if buys or not outright else "The bill comes at the end of each month."
    )
    costs = [ledger.price(f"{chosen.name} lifestyle, for good", nuyen=outright)] if buys else []
    scene.declare(f"{actor.name}'s lifestyle: {chosen.name}", *costs)
    if due and not (pays or chosen.covers_upkeep):
        scene.say(f"{actor.name} lets the upkeep lapse.")
    tenant = scene.edit(actor)
    tenant.build, tenant.pays_upkeep = replace(actor.build, lifestyle=chosen.key), pays
    tenant.home = chosen.key if buys else actor.home


@action("service", "Pay for upkeep", group=MONEY, offered=is_overdue, topic="upkeep")
def service(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.note("The count of unpaid months starts again. What has degraded stays so until it is repaired.")
    price = ledger.price("Cyberware upkeep", nuyen=monthly(scene.world.settings, actor))
    scene.declare(f"{actor.name} has the cyberware serviced", price)
    _service(scene, actor)
    scene.say("The count of unpaid months starts again.", verdict="Ware serviced", tone=Tone.GOOD)


@action(
    "repair",
    "Repair or break cyberware",
    by=By.GM,
    group="Sheet",
    offered=lambda world, actor: serviced(world.settings, actor),
    topic="upkeep",
)
def repair(scene: Scene) -> None:
    ask, actor, settings = scene.ask, scene.actor, scene.world.settings
    row = ask.row("ware", "Cyberware", map(settings.row, serviced(settings, actor)))
    state = ask.member("repair", "It is now", Repair)
    price = ledger.price(f"Repair: {row.name}", nuyen=ask.number("price", "Nuyen", 0, 10_000_000))
    scene.declare(f"{actor.name}'s {row.name}: {state}", price, audience=numbers_audience(actor))
    set_wear(scene, actor, row.key, Wear(actor.wear.get(row.key, Wear()).months, state))


def _service(scene: Scene, who: Character) -> None:
    scene.edit(who).wear = {
        key: replace(wear, months=0) for key, wear in who.wear.items() if wear.repair is not Repair.WORKING
    }


def _neglect(scene: Scene, who: Character, pick: Pick) -> None:
    settings, before = scene.world.settings, who.wear.get(pick.key, Wear())
    name, grade, months = settings.row(pick).name, settings.grades[pick.grade or "normal"], before.months + 1
    if before.booked:
        return
    if not before.repair.works:
        set_wear(scene, who, pick.key, Wear(months, before.repair))
        return
    target = Explained("Target number", (Part("Upkeep", rules.UPKEEP_TARGET), Part("Months unpaid", months)))
    numbers = (Explained("Dice", (Part(f"{grade.name} grade", grade.dice),)), target)
    title = f"{name}, {counted(months, 'month')} unpaid"
    roller = Roller(who, title, numbers, pools.against_a_target(target.value), unasked=True, topic="upkeep")
    outcome = rules.neglect(scene.play(settings, upkeep=roller), grade.dice, months)
    worse = Repair.ERRATIC if before.repair is Repair.WORKING else Repair.STOPPED
    after = {Outcome.HOLDS: before.repair, Outcome.DEGRADES: worse, Outcome.FAILS: Repair.FAILED}[outcome]
    if after is before.repair:
        scene.say(f"{who.name}'s {name}: no change.", who)
    else:
        scene.say(f"{who.name}'s {name}: {after}.", who, verdict=f"Ware {after}", tone=Tone.EFFECT)
    set_wear(scene, who, pick.key, Wear(months, after))
    if after is Repair.FAILED:
        _burn_out(scene, who, pick)


def _burn_out(scene: Scene, who: Character, pick: Pick) -> None:
    settings = scene.world.settings
    code = rules.backlash(stats.essence_cost(settings, replace(pick, grade="")))
    body, power = Part("Natural Body", stats.natural(settings, who.build, "body")), Part("Power", code.power)
    resisted = rolling.bare(scene, who, f"Body against {code}", body, power, "upkeep", unasked=True)
    injury.suffer(scene, who, code, max(0, code.level - resisted // 2))
