"""Damage landing on a character: resistance, knockdown, dying and death."""

from collections.abc import Callable
from dataclasses import replace

from shadowtable.engine import stage
from shadowtable.engine.actions import Actions, By
from shadowtable.engine.clock import MINUTE
from shadowtable.engine.explained import Explained, Part, counted
from shadowtable.engine.seats import numbers_audience
from shadowtable.rulesets.sr2 import damage, pools, rolling, stats, wounds
from shadowtable.rulesets.sr2.damage import Code, Staged, Victim
from shadowtable.rulesets.sr2.exploding import against
from shadowtable.rulesets.sr2.rows import Level
from shadowtable.rulesets.sr2.rules import BOXES, Play
from shadowtable.rulesets.sr2.state import Character, Recovery, Scene, World
from shadowtable.rulesets.sr2.vocabulary import TARGET
from shadowtable.rulesets.sr2.wounds import Monitor

PRONE = "prone"
STABLE = "stabilised"
UNAWARE = "unaware"
BLEEDS_EVERY = 10 * MINUTE
NEWS = {"": "is back up", "Collapsed": "collapses from exhaustion"}
ARMORS = {"ballistic": "Ballistic", "impact": "Impact", "": "None"}

action = Actions()


def victim(world: World, who: Character, armor: str) -> Victim:
    bonus, harder = (
        sum(part.amount for part in stats.modifiers(world, who, ("resistance",), channel))
        for channel in ("", TARGET)
    )
    return Victim(
        stats.value(world, who, "body"), stats.value(world, who, armor) if armor else 0, bonus, harder
    )


def defence_pool(world: World, who: Character) -> int:
    return 0 if who.effect(UNAWARE) else stats.pool_left(world, who)


def resisting(
    scene: Scene,
    who: Character,
    code: Code,
    armor: str,
    rule: Callable[[Play, Victim, int], Staged],
    used: int = 0,
) -> Staged:
    """Play a rule of resistance, after asking for Combat Pool dice beyond those `used` in this action."""
    world = scene.world
    pool = rolling.offer_pool(scene, who, f"Combat Pool dice to resist {code}", defence_pool(world, who) - used)
    worn = [replace(part, amount=-part.amount) for part in stats.stat(world, who, armor).parts] if armor else []
    harder = stats.modifiers(world, who, ("resistance",), TARGET)
    target = Explained("Target number", (Part("Power", code.power), *worn, *harder))
    body = stats.stat(world, who, "body").including(stats.modifiers(world, who, ("resistance",)))
    play = scene.play(
        world.rules,
        pool=pools.roller(
            who, "Combat Pool", Explained("Dice", (Part("Combat Pool", pool),)), target, "damage"
        ),
        body=pools.roller(who, f"Body against {code}", body, target, "damage"),
    )
    return rule(play, victim(world, who, armor), pool)


def suffer(scene: Scene, who: Character, code: Code, staged: Staged, force: int = 0) -> None:
    """Mark the wound. `force` is the target number to stay standing, if the hit can knock down."""
    if not staged.level:
        scene.say(
            f"A clean miss: {who.name} gets out of the way." if staged.clean_miss else f"{who.name} is unhurt."
        )
        return
    boxes = damage.boxes(staged.level)
    wound = f"a {damage.level_name(staged.level)}{' Stun' * code.stun} wound"
    scene.say(f"{who.name} takes {wound}: {counted(boxes, 'box', 'boxes')}.")
    # The test goes by the wound alone, so that what else lands meanwhile cannot change the dice asked for.
    falls = (
        bool(force) and scene.world.rules.knockdown and _is_knocked_down(scene, who, code, staged.level, force)
    )
    set_monitor(scene, who, wounds.wound(scene.current(who).monitor, boxes, stun=code.stun))
    if falls:
        scene.affect(who, scene.world.rules.conditions[PRONE].effect())


def _is_knocked_down(scene: Scene, who: Character, code: Code, level: int, force: int) -> bool:
    if who.effect(PRONE) or who.dead:
        return False
    if wounds.is_down(wounds.wound(who.monitor, damage.boxes(level), stun=code.stun)):
        return True
    body, target = stats.stat(scene.world, who, "body"), Explained("Target number", (Part("The hit", force),))
    roller = pools.roller(who, "Knockdown", body, target, "knockdown", unasked=True)
    successes = scene.roll(roller, against(max(1, body.value), force)).successes
    if successes <= level:
        scene.say(f"{who.name} staggers back a metre." if successes else f"{who.name} is knocked down.")
    return not successes


def set_monitor(scene: Scene, character: Character, monitor: Monitor) -> None:
    """Every change to the tracks goes through here, whether by a rule or by hand."""
    rules, before = scene.now.rules, scene.current(character)
    deadly = monitor.physical >= BOXES
    monitor = replace(monitor, overflow=monitor.overflow * deadly)
    worse = monitor.physical + monitor.overflow > before.monitor.physical + before.monitor.overflow
    fatal = worse and deadly and wounds.is_fatal(rules, monitor, stats.natural(rules, before.build, "body"))
    after = replace(
        before if deadly and not worse else before.without(STABLE),
        monitor=monitor,
        dead=fatal or (before.dead and deadly),
        wounded_at=scene.now.clock if worse else before.wounded_at,
        recovery=before.recovery if wounds.weariness(rules, monitor) else Recovery(),
    )
    scene.put(after)
    if (now := plight(scene.now, after)) != plight(scene.now, before):
        scene.say(f"{after.name} {NEWS.get(now, f'is {now.lower()}')}.")
        if stats.is_out(after):
            stage.let_go(scene, after)
    if not is_dying(after):
        scene.unschedule("bleed", after)
    elif not any((due.action, due.actor) == ("bleed", after.id) for due in scene.now.queue):
        scene.schedule("bleed", after, after=BLEEDS_EVERY)


def is_dying(character: Character) -> bool:
    return character.monitor.physical >= BOXES and not character.dead and not character.effect(STABLE)


def plight(world: World, character: Character) -> str:
    if character.dead:
        return "Dead"
    if stats.is_out(character):
        return "Dying" if is_dying(character) else "Unconscious"
    return "Collapsed" if wounds.is_collapsed(world.rules, character.monitor) else ""


@action("bleed", "Overflow", by=By.QUEUE, topic="wounds")
def bleed(scene: Scene) -> None:
    actor = scene.actor
    if is_dying(actor):
        scene.declare(f"{actor.name} is dying")
        monitor = wounds.wound(actor.monitor, 1, stun=False)
        scene.say(
            f"{actor.name} has {counted(monitor.overflow, 'box', 'boxes')} of overflow.",
            numbers_audience(actor),
        )
        set_monitor(scene, actor, monitor)
        scene.change(actor, wounded_at=actor.wounded_at)


@action("resist", "Resist damage", group="Fight", offered=lambda _, actor: not actor.dead, topic="damage")
def resist(scene: Scene) -> None:
    """For whatever the table does not play itself, such as a spell, a fall or a crash."""
    ask, actor = scene.ask, scene.actor
    power = ask.number("power", "Power", 1, 100, 6)
    level = Level(
        ask.one("level", "Level", {each.value: each.name.capitalize() for each in Level}, Level.MODERATE)
    )
    code = Code(power, level.step, ask.switch("stun", "Stun damage"))
    armor = ask.one("armor", "Armor", ARMORS, "impact")
    successes = ask.number("successes", "Successes behind it", 0, 100)
    scene.declare(f"{actor.name} resists {code}")
    staged = resisting(
        scene, actor, code, armor, lambda play, victim, pool: damage.resist(play, code, successes, victim, pool)
    )
    suffer(scene, actor, code, staged)
