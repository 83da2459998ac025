"""Short and long rests, and what else happens as time passes."""

from dataclasses import replace

from shadowtable.engine import ledger, stage
from shadowtable.engine.actions import Actions, By
from shadowtable.engine.clock import DAY, HOUR, MINUTE, duration
from shadowtable.engine.explained import counted, listed
from shadowtable.engine.seats import numbers_audience
from shadowtable.rulesets.d20 import dying, injury, recovery, stats, turns, wounds
from shadowtable.rulesets.d20.rows import Until
from shadowtable.rulesets.d20.rules import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, Sleep, Spent, World
from shadowtable.rulesets.d20.vocabulary import EMPTY_HANDED, PRONE, REELING

SHORT_REST, LONG_REST, MONTH = HOUR, 8 * HOUR, 30 * DAY
RESTING, ACTIVE = "resting", "active"
ACTIVITIES = {RESTING: "Resting: a long rest each day, and Hit Dice spent", ACTIVE: "Without rest"}

action = Actions()


@action(
    "rest",
    "Rest",
    by=By.TABLE,
    group="Between runs",
    offered=lambda world, _: not world.fight,
    topic="rests",
    foretold=True,
)
def rest(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    long = ask.one("length", "Rest", {"short": "Short: 1 hour", "long": "Long: 8 hours"}) == "long"
    living = [each for each in scene.everyone() if each.build.kind.living and not each.dead]
    resting = ask.characters(
        "who", "Who", living, (each for each in living if each.playable and not each.draft)
    )
    length = LONG_REST if long else SHORT_REST
    scene.declare(
        f"A {'long' if long else 'short'} rest for {listed(each.name for each in resting)}", about=resting
    )
    scene.schedule("time-passes", until=str(world.clock + length), activity=ACTIVE)
    for who in resting:
        if long and (reason := _why_no_long_rest(who)):
            scene.say(f"{who.name} {reason}, so it counts as a short rest.", who)
        scene.schedule("rest-ends", who, length, long="on" if long and not reason else "")


def _why_no_long_rest(who: Character) -> str:
    if who.dying:
        return "begins it at 0 HP"
    early = who.sleep.long_rest_in - LONG_REST
    return f"may begin another long rest only in {duration(early)}" if early > 0 else ""


@action("rest-ends", "A rest ends", by=By.QUEUE, topic="rests")
def rest_ends(scene: Scene) -> None:
    who, long = scene.actor, scene.ask.fixed("long")
    scene.declare(f"{who.name} has rested")
    if who.dead or who.dying:
        return
    gains = _long_rest(scene, who) if long else _short_rest(scene, who)
    scene.lift(who, PRONE, EMPTY_HANDED)
    scene.change(who, fired={}, sleep=replace(scene.current(who).sleep, just_rested=True))
    if recovery.can_spend_hit_dice(scene.now, scene.current(who)):
        gains.append("may spend Hit Dice")
    if gains:
        scene.say(f"{who.name} {listed(gains)}.", audience=numbers_audience(who))


def _short_rest(scene: Scene, who: Character) -> list[str]:
    if not who.exhaustion or who.sleep.short_relief_in:
        return []
    injury.set_exhaustion(scene, who, who.exhaustion - 1)
    scene.change(who, sleep=replace(who.sleep, short_relief_in=DAY))
    return ["loses a level of exhaustion"]


def _long_rest(scene: Scene, character: Character) -> list[str]:
    """It heals nothing by itself. The largest Hit Dice come back first."""
    world, who = scene.now, scene.current(character)
    hardy, spent = stats.of(world, who).species.hardy, dict(who.hit_dice_spent)
    regained = left = wounds.hit_dice_regained(world.rules, who.build.level, sum(spent.values()), hardy=hardy)
    for die in sorted(spent, key=int, reverse=True):
        back = min(left, spent[die])
        spent[die], left = spent[die] - back, left - back
    stage.let_go(scene, who)
    scene.change(
        who,
        hit_dice_spent={die: count for die, count in spent.items() if count},
        spent=Spent(),
        temporary_hp=0,
        sleep=replace(who.sleep, long_rest_in=DAY, so_far=0),
    )
    injury.set_exhaustion(scene, who, max(0, who.exhaustion - 1))
    gains = (
        f"regains {counted(regained, 'Hit Die', 'Hit Dice')}" * bool(regained),
        "loses a level of exhaustion" * bool(who.exhaustion),
        "has their once-a-rest powers again" * (who.spent != Spent()),
    )
    return list(filter(None, gains))


def elapse(scene: Scene, length: int, activity: str) -> None:
    for who in scene.everyone():
        if who.dead or not length:
            continue
        _bleed(scene, who, length)
        turns.expire(scene, who, Until.TURN_START, Until.TURN_END)
        if length >= MINUTE and who.effect(REELING):
            scene.lift(who, REELING)
            scene.say(f"{who.name} stops Reeling.", who)
        if length >= SHORT_REST and who.cover:
            scene.change(who, cover="")
        if activity == RESTING and who.build.kind.living and not stats.is_out(scene.current(who)):
            _convalesce(scene, who, length)
        else:
            scene.change(who, sleep=replace(_later(who.sleep, length), so_far=0))
        _pay_rent(scene, scene.current(who), length)


def _bleed(scene: Scene, who: Character, length: int) -> None:
    for _ in range(length // ROUND):
        if not dying.is_dying(scene.current(who)):
            return
        dying.save_against_death(scene, who, unasked=True)


def _later(sleep: Sleep, length: int) -> Sleep:
    return Sleep(
        max(0, sleep.long_rest_in - length), max(0, sleep.short_relief_in - length), sleep.so_far + length
    )


def _convalesce(scene: Scene, character: Character, length: int) -> None:
    who = before = scene.current(character)
    while (wait := max(LONG_REST - who.sleep.so_far, who.sleep.long_rest_in, 0)) <= length:
        length -= wait
        scene.change(who, sleep=_later(who.sleep, wait))
        _long_rest(scene, who)
        left = stats.hit_dice_left(scene.now, scene.current(who))
        recovery.heal_with_hit_dice(
            scene, who, [die for die, count in left.items() for _ in range(count)], unasked=True
        )
        who = scene.current(who)
    scene.change(who, sleep=_later(who.sleep, length))
    if eased := before.exhaustion - who.exhaustion:
        scene.say(
            f"{who.name} loses {counted(eased, 'level')} of exhaustion.", who, audience=numbers_audience(who)
        )


def rent(world: World, who: Character, lifestyle: str) -> int:
    return world.rules.lifestyles[lifestyle].price * stats.of(world, who).species.lifestyle_percent // 100


def _pay_rent(scene: Scene, who: Character, length: int) -> None:
    """A month is paid for as it begins."""
    if not (who.build.lifestyle and who.started):
        return
    months = max(0, -((who.rent_in - length) // MONTH))
    scene.change(who, rent_in=who.rent_in - length + months * MONTH)
    if months:
        owed = months * rent(scene.now, who, who.build.lifestyle)
        what = f"{counted(months, 'month')} of {scene.now.rules.lifestyles[who.build.lifestyle].name} lifestyle"
        ledger.book(scene, who, what, nuyen=-owed)
        scene.say(
            f"{who.name} pays {ledger.yen(owed)} for {what}{', and is in debt' if owed > who.nuyen else ''}.",
            who,
        )
