"""Life between runs: lifestyle, wages, dependents, debts, fences and reputation."""

from collections.abc import Iterator
from operator import attrgetter

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.actions.ledger import book, price, yen
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import DAY, WEEK
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.world import Booking
from shadowtable.engine.system.parts import Rate
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.building import prices
from shadowtable.rulesets.minced.core.quirks import QUALITIES
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.vocabulary import REPUTATION, STATS

MONEY = "Karma and nuyen"
WAGE = 600
ATTENDANCE = {"worked": "Worked, and is paid", "absent": "Missed work, unpaid", "fired": "Fired"}
BEATEN = "debt-collectors"
BADASS = "biggest-badass-on-the-streets"
FENCE_PERCENT, PIPELINE_PERCENT = 5, 8

action = Actions(Faculty.NONE)


def in_play(_world: World, actor: Character) -> bool:
    return actor.playable and not actor.draft


def living_cost(world: World, character: Character) -> int:
    return world.settings.lifestyles[character.lifestyle].price if character.lifestyle else 0


def pass_time(scene: Scene, passed: TimePassed) -> None:
    """What qualities bring by the calendar, each on its own day."""
    start, length = scene.now.clock, passed.length
    living = [each for each in scene.party() if in_play(scene.now, each) and not scene.current(each).dead]
    due = [each for character in living for each in _payments(scene, character, length)]
    for payment in sorted(due, key=attrgetter("clock")):
        scene.edit_world().clock = payment.clock
        book(scene, scene.character(payment.character), payment.note, nuyen=payment.nuyen)
    scene.edit_world().clock = start
    for character in living:
        craving = (1 + stats.value(scene.now, character, "willpower")) * DAY
        for quality, period, news in (
            ("dry-addiction", craving, "the old craving is back"),
            (BADASS, 2 * WEEK, "a challenger comes, tougher than the last"),
            ("ex-con", WEEK, "the law calls to check for contraband"),
        ):
            if character.build.quality(quality) and (times := len(_dates(start, length, period))):
                scene.say(f"{character.name}: {news}{f' ({times} times)' if times > 1 else ''}.", character)


def _dates(clock: int, length: int, period: int) -> range:
    return range((clock // period + 1) * period, clock + length + 1, period)


def _payments(scene: Scene, character: Character, length: int) -> Iterator[Booking]:
    def dates(quality: str, period: int) -> range:
        return _dates(scene.now.clock, length if scene.current(character).build.quality(quality) else 0, period)

    cost, paydays = living_cost(scene.now, character), dates("day-job", WEEK)
    for note, nuyen, days in (
        ("Day Job", _weekly_wage(scene, character, len(paydays)), paydays),
        ("Dependents", -(cost // 4), dates("dependents-regular-inconvenience", WEEK)),
        ("Dependents", -cost, dates("dependents-resource-drain", 3 * WEEK)),
    ):
        if total := nuyen * len(days):
            scene.say(
                f"{character.name} {'earns' if total > 0 else 'pays'} {yen(abs(total))} ({note}).", character
            )
            yield from (Booking(character.id, day, note, nuyen=nuyen) for day in days)


def _weekly_wage(scene: Scene, character: Character, weeks: int) -> int:
    """Only the GM knows whether a run kept them from work."""
    if not weeks:
        return 0
    answer = scene.choose(None, f"{character.name}'s Day Job, {counted(weeks, 'week')}", ATTENDANCE, "worked")
    if answer == "fired":
        scene.say(f"{character.name} is fired from the Day Job.", character)
        scene.edit(character).build = scene.current(character).build.without("qualities", "day-job")
    elif answer == "absent":
        scene.say(f"{character.name} missed work, and is not paid.", character)
    return WAGE if answer == "worked" else 0


@action("lifestyle", "Lifestyle", group=MONEY, offered=in_play, topic="lifestyle")
def lifestyle(scene: Scene) -> None:
    actor, rows = scene.actor, scene.world.settings.lifestyles
    options = {key: f"{row.name}, {yen(row.price)} a month" for key, row in rows.items()}
    chosen = rows[scene.ask.one("lifestyle", "Lifestyle", options, actor.lifestyle)]
    months = scene.ask.number("months", "Months to pay for now", 0, 120)
    habit = actor.build.quality("addiction") and scene.ask.switch(
        "habit", "Addiction: it is legal, so living costs a level more"
    )
    dearer = (row.price for row in rows.values() if row.level == chosen.level + 1)
    rent = next(dearer, chosen.price) if habit else chosen.price
    note = f"{chosen.name} lifestyle, {counted(months, 'month')}"
    scene.declare(f"{actor.name}'s lifestyle is {chosen.name.lower()}", price(note, nuyen=months * rent))
    scene.edit(actor).lifestyle = chosen.key


def fence_rate(world: World, seller: Character) -> Rate:
    percent = FENCE_PERCENT * stats.skill(world, seller, "negotiation")
    return Rate(percent, f"That is {FENCE_PERCENT}% for each point of Negotiation.")


@action("fence", "Sell to a fence", group=MONEY, needs=Faculty.MIND, offered=in_play, topic="lifestyle")
def fence(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    owned = {
        f"{index}-{pick.key}": pick
        for index, pick in enumerate(actor.build.picks)
        if pick.table in ("weapons", "armor", "gear")
    }
    names = {key: world.settings.row(pick).name for key, pick in owned.items()}
    key = ask.one("item", "Goods", names | {"loot": "Loot that is not on the sheet"}, "loot")
    sold = owned.get(key)
    worth = (
        prices.price(world.settings, actor.build, replace(sold, count=1))
        if sold
        else ask.number("worth", "Its price when new", 1, 100_000_000, 1000)
    )
    category = actor.build.option("black-market-pipeline") or "the chosen category"
    piped = actor.build.quality("black-market-pipeline") and ask.switch(
        "pipeline", f"Black Market Pipeline: it is {category}"
    )
    percent = (PIPELINE_PERCENT if piped else FENCE_PERCENT) * stats.skill(world, actor, "negotiation")
    paid = worth * percent // 100
    ask.note(f"The fence pays {percent}%: {yen(paid)}.")
    scene.declare(f"{actor.name} sells {names.get(key, 'loot')} for {yen(paid)}")
    if sold:
        scene.edit(actor).build = actor.build.less(sold)
    book(scene, actor, f"Sold {names.get(key, 'loot')}", nuyen=paid)


@action(
    "pay-dependent",
    "Pay a dependent",
    group=QUALITIES,
    offered=lambda world, actor: in_play(world, actor) and actor.build.quality("dependents-nuisance"),
    topic="qualities",
)
def pay_dependent(scene: Scene) -> None:
    share = living_cost(scene.world, scene.actor) // 4
    scene.declare(f"{scene.actor.name}'s dependent drops in", price("Dependents", nuyen=share))


@action("repay", "Pay off the debt", group=QUALITIES, offered=lambda _, actor: actor.debt, topic="qualities")
def repay(scene: Scene) -> None:
    actor = scene.actor
    paid = scene.ask.number("nuyen", "Nuyen", 1, actor.debt, max(1, min(actor.debt, actor.nuyen)))
    scene.declare(f"{actor.name} pays a creditor", price("In Debt", nuyen=paid))
    scene.edit(actor).debt = actor.debt - paid
    if paid < actor.debt:
        scene.say(f"{yen(actor.debt - paid)} are still owed.")
        return
    scene.say("The debt is paid off.", verdict="Debt paid", tone=Tone.GOOD)
    scene.lift(actor, BEATEN)
    scene.edit(actor).build = actor.build.without("qualities", "in-debt")


@action(
    "miss-payment",
    "Miss a payment",
    by=By.GM,
    group=QUALITIES,
    offered=lambda _, actor: actor.debt and not actor.effect(BEATEN),
    topic="qualities",
)
def miss_payment(scene: Scene) -> None:
    scene.declare(f"A hit squad visits {scene.actor.name}")
    about = "It cannot be healed until the debt is paid."
    scene.affect(scene.actor, Effect(BEATEN, "Serious injury", (Modifier("hp", -5),), about=about))


@action(
    "lose-challenge",
    "Lose to a challenger",
    by=By.GM,
    group=QUALITIES,
    offered=lambda _, actor: actor.build.quality(BADASS),
    topic="qualities",
)
def lose_challenge(scene: Scene) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} loses to a challenger")
    scene.say(f"{actor.name} is the biggest badass no longer, and gains 2 Notoriety.")
    notoriety = actor.reputation.get("notoriety", 0) + 2
    beaten = scene.edit(actor)
    beaten.build = actor.build.without("qualities", BADASS)
    beaten.reputation = {**actor.reputation, "notoriety": notoriety}


@action("reputation", "Change reputation", by=By.GM, group="Sheet", offered=in_play, topic="lifestyle")
def reputation(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    stat = ask.one("stat", "Of", {key: STATS[key] for key in REPUTATION})
    change = ask.number("change", "By", -20, 20, 1)
    selfish = stat == "notoriety" and actor.build.quality("out-for-myself")
    if selfish and ask.switch("betrayal", "Out For Myself: for selfishness or betrayal (double)"):
        change *= 2
    scene.declare(f"{actor.name}: {signed(change)} {STATS[stat]}", audience=numbers_audience(actor))
    scene.edit(actor).reputation = {**actor.reputation, stat: actor.reputation.get(stat, 0) + change}
