"""Short and long rests."""

from dataclasses import replace

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.clock import DAY, HOUR, duration
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import ammunition
from shadowtable.rulesets.d20.core import groups
from shadowtable.rulesets.d20.health import healing, injury
from shadowtable.rulesets.d20.health.rules import hit_dice_regained
from shadowtable.rulesets.d20.state import Character, Scene, Spent
from shadowtable.rulesets.d20.vocabulary import EMPTY_HANDED, PRONE

SHORT_REST, LONG_REST = HOUR, 8 * HOUR
ACTIVE = "active"

action = Actions()


@action(
    "rest",
    "Rest",
    by=By.TABLE,
    group="Between runs",
    offered=lambda world, _: not world.fight,
    topic="rests",
    previewed=True,
    moves_on=True,
)
def rest(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    long = ask.one("length", "Rest", {"short": "Short: 1 hour", "long": "Long: 8 hours"}) == "long"
    living = [each for each in scene.everyone() if each.build.kind.living and not each.dead]
    resting = ask.characters(
        "who", "Who", living, (each for each in living if each.playable and not each.draft)
    )
    length = LONG_REST if long else SHORT_REST
    groups.declare_for(scene, f"A {'long' if long else 'short'} rest for", resting)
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
    gains = long_rest(scene, who) if long else _short_rest(scene, who)
    scene.lift(who, PRONE, EMPTY_HANDED)
    for weapon in ammunition.reloadable(scene.now, scene.current(who)):
        ammunition.refill(scene, who, weapon)
    now, powers = scene.current(who), scene.now.settings.powers
    rested = scene.edit(who)
    rested.sleep = replace(now.sleep, just_rested=True)
    still_spent = (key for key in now.spent.powers if key in powers and powers[key].once_per == "long-rest")
    rested.spent = replace(now.spent, powers=tuple(still_spent))
    if healing.can_spend_hit_dice(scene.now, scene.current(who)):
        gains.append("may spend Hit Dice")
    if gains:
        scene.say(f"{who.name} {listed(gains)}.", audience=numbers_audience(who))


def _short_rest(scene: Scene, who: Character) -> list[str]:
    if not who.exhaustion or who.sleep.short_relief_in:
        return []
    injury.set_exhaustion(scene, who, who.exhaustion - 1)
    scene.edit(who).sleep = replace(who.sleep, short_relief_in=DAY)
    return ["loses a level of exhaustion"]


def long_rest(scene: Scene, character: Character) -> list[str]:
    """It heals nothing by itself. The largest Hit Dice come back first."""
    world, who = scene.now, scene.current(character)
    hardy, spent = stats.of(world, who).species.hardy, dict(who.hit_dice_spent)
    regained = left = hit_dice_regained(world.settings, who.build.level, sum(spent.values()), hardy=hardy)
    for die in sorted(spent, key=int, reverse=True):
        back = min(left, spent[die])
        spent[die], left = spent[die] - back, left - back
    stage.let_go(scene, who)
    rested = scene.edit(who)
    rested.hit_dice_spent = {die: count for die, count in spent.items() if count}
    rested.spent = Spent()
    rested.temporary_hp = 0
    rested.sleep = replace(who.sleep, long_rest_in=DAY, so_far=0)
    injury.set_exhaustion(scene, who, max(0, who.exhaustion - 1))
    gains = (
        f"regains {counted(regained, 'Hit Die', 'Hit Dice')}" * bool(regained),
        "loses a level of exhaustion" * bool(who.exhaustion),
        "has their once-a-rest powers again" * (who.spent != Spent()),
    )
    return list(filter(None, gains))
