"""Damage landing on a character: resistance, knockdown, dying and death."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import NO_DAMAGE, Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty, Hindrance
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import boosts, erratic, pools, rolling
from shadowtable.rulesets.sr2.core.dice import LOWEST_TARGET, against
from shadowtable.rulesets.sr2.core.events import PersonaMarked
from shadowtable.rulesets.sr2.core.pools import COMBAT_POOL
from shadowtable.rulesets.sr2.health import bills, rules
from shadowtable.rulesets.sr2.health.hindrances import COLLAPSED, STABLE, able, is_dying, plight
from shadowtable.rulesets.sr2.health.rules import Code, Monitor, Victim
from shadowtable.rulesets.sr2.matrix.state import PERSONA
from shadowtable.rulesets.sr2.settings import BOXES, Play
from shadowtable.rulesets.sr2.state import RESTED, Character, Earlier, Scene, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Level
from shadowtable.rulesets.sr2.vocabulary import TARGET

PRONE = "prone"
RESISTANCE = ("resistance",)
BLEEDS_EVERY = 10 * MINUTE
ARMORS = {"ballistic": "Ballistic", "impact": "Impact", "": "None"}

action = Actions()


@kept
def victim(own: Stats, armor: str) -> Victim:
    bonus, harder = (
        sum(part.amount for part in own.modifiers(RESISTANCE, channel)) for channel in ("", TARGET)
    )
    return Victim(own.values["body"], own.values[armor] if armor else 0, bonus, harder)


def defence_pool(world: World, who: Character) -> int:
    left = stats.pool_left(world, who)
    return left if left and able(world, who, Faculty.DEFENCE) else 0


def force_of(code: Code) -> int:
    """The target number to stay standing under a shot or a blast."""
    return max(LOWEST_TARGET, code.power // 2)


def brace(scene: Scene, who: Character, code: Code, armor: str, used: int = 0) -> tuple[Play, Victim, int]:
    """What a rule of resistance needs, after asking for Combat Pool dice beyond those `used` in this action."""
    world = scene.world
    who = erratic.for_one_use(scene, who, lambda who: victim(stats.of(world, who), armor)) if who.wear else who
    own, pool = stats.of(world, who), 0
    if (most := defence_pool(world, who) - used) > 0:
        pool = rolling.offer_pool(scene, who, f"resist {code}", most)

    def roller(title: str, dice: Explained, needs: Faculty = Faculty.LIFE) -> Roller:
        worn = own.explained[armor].parts if armor else ()
        target = Explained("Target number", (Part("Power", code.power),))
        target = target.including(replace(part, amount=-part.amount) for part in worn)
        return pools.roller(
            who, title, dice, target.including(own.modifiers(RESISTANCE, TARGET)), "damage", needs=needs
        )

    play = scene.play(
        world.settings,
        pool=lambda _: roller(COMBAT_POOL, Explained("Dice", (Part(COMBAT_POOL, pool),)), Faculty.DEFENCE),
        body=lambda _: roller(
            f"Body against {code}", own.explained["body"].including(own.modifiers(RESISTANCE))
        ),
    )
    return play, victim(own, armor), pool


def suffer(scene: Scene, who: Character, code: Code, level: int, force: int = 0) -> None:
    """Mark the wound. `force` is the target number to stay standing, if the hit can knock down."""
    if scene.current(who).dead:
        return
    if not level or (code.stun and who.build.vehicle):
        scene.say(f"{who.name} is unhurt.", who, verdict=NO_DAMAGE)
        return
    boxes = rules.boxes(level)
    if scene.answerer.reads:
        wound = f"a {rules.level_name(level)}{' Stun' * code.stun} wound"
        tone = Tone.STUN if code.stun else Tone.PHYSICAL
        news = f"{who.name} takes {wound}: {counted(boxes, 'box', 'boxes')}."
        scene.say(news, who, verdict=f"Hit: {boxes} {tone}", tone=tone)
    # The test goes by the wound alone, so that what else lands meanwhile cannot change the dice asked for.
    falls = (
        bool(force)
        and not who.build.vehicle
        and scene.world.settings.knockdown
        and _is_knocked_down(scene, who, code, level, force)
    )
    set_monitor(scene, who, rules.wound(scene.current(who).monitor, boxes, stun=code.stun))
    if falls:
        scene.affect(who, _prone(stats.of(scene.world, who)))


@kept
def _prone(own: Stats) -> Effect:
    return own.settings.conditions[PRONE].effect()


def _is_knocked_down(scene: Scene, who: Character, code: Code, level: int, force: int) -> bool:
    if who.effect(PRONE) or who.dead:
        return False
    if stats.is_out(who) or rules.boxes(level) >= rules.boxes_left(who.monitor, stun=code.stun):
        return True
    world = scene.world

    def roller(_readings: object) -> Roller:
        target = Explained("Target number", (Part("The hit", force),))
        title = f"Knockdown, {rules.level_name(level)} wound"
        return pools.roller(
            who, title, stats.of(world, who).explained["body"], target, "knockdown", needs=Faculty.BODY
        )

    dice = against(stats.of(world, who).values["body"], force)
    successes = scene.play(world.settings, body=roller).roll("body", dice).successes
    if successes <= level:
        scene.say(f"{who.name} staggers back a metre." if successes else f"{who.name} is knocked down.", who)
    return not successes


def set_monitor(scene: Scene, character: Character, monitor: Monitor) -> None:
    """Every change to the tracks goes through here, whether by a rule or by hand."""
    settings, before = scene.now.settings, scene.current(character)
    deadly = monitor.physical >= BOXES
    if before.build.vehicle:
        monitor = Monitor(monitor.physical)
    if monitor.overflow and (not deadly or before.build.spirit):
        monitor = replace(monitor, overflow=0)
    worse = monitor.physical + monitor.overflow > before.monitor.physical + before.monitor.overflow
    fatal = worse and deadly and monitor.overflow >= fatal_overflow(scene.now, before)
    mending = before.mending
    if (mending or (deadly and not fatal)) and (worse or monitor.physical != before.monitor.physical):
        bills.settle(scene, before)
        before = scene.current(before)
        mending = bills.mending_at(before, monitor, worse=worse)
    after = replace(
        before.without(STABLE) if before.effect(STABLE) and (worse or not deadly) else before,
        monitor=monitor,
        mending=mending,
        dead=fatal or (before.dead and deadly),
        wounded_at=scene.now.clock if worse else _still_wounded_at(before, monitor),
        earlier=_earlier(before, monitor),
        hurt_at=scene.now.clock if monitor.physical > before.monitor.physical else before.hurt_at,
        past_magic=min(before.past_magic, monitor.physical + monitor.overflow),
        recovery=before.recovery if rules.to_sleep_off(settings, monitor) else RESTED,
    )
    scene.put(after)
    if (now := plight(scene.now, after)) != plight(scene.now, before):
        if scene.answerer.reads:
            _announce(scene, after, now)
        if stats.is_out(after):
            scene.tell(Fell(after.id))
    follow_stability(scene, after)


def _announce(scene: Scene, who: Character, now: Hindrance | None) -> None:
    news = "is back up" if now is None else f"{'has' if now is COLLAPSED else 'is'} {now.state.lower()}"
    verdict, tone = (now.state, Tone.PHYSICAL) if now else ("Back up", Tone.GOOD)
    scene.say(f"{who.name} {news}.", who, verdict=verdict, tone=tone)


def _earlier(before: Character, monitor: Monitor) -> tuple[Earlier, ...]:
    """Each wound has its own hour for first aid, so the table keeps where one ends and the next begins."""
    marked = before.monitor.physical
    if monitor.physical > marked > 0:
        return (*before.earlier, Earlier(marked, before.wounded_at))
    if monitor.physical >= marked:
        return before.earlier
    # Boxes that are cleared are the latest ones.
    return tuple(each for each in before.earlier if each.boxes < monitor.physical)


def _still_wounded_at(before: Character, monitor: Monitor) -> int | None:
    for each in before.earlier:
        if each.boxes >= monitor.physical:
            return each.wounded_at
    return before.wounded_at


def follow_stability(scene: Scene, character: Character) -> None:
    """The dying lose a box every ten minutes, until they are stable."""
    if not is_dying(scene.current(character)):
        scene.unschedule("bleed", character)
    elif not any(due.action == "bleed" and due.actor == character.id for due in scene.now.queue):
        scene.schedule("bleed", character, after=BLEEDS_EVERY)


def fatal_overflow(world: World, who: Character) -> int:
    if who.build.vehicle:
        return 0
    return stats.natural(world.settings, who.build, "body") + (not world.settings.dies_at_body)


def stabilise(scene: Scene, who: Character) -> None:
    scene.affect(who, scene.world.settings.conditions[STABLE].effect())
    scene.unschedule("bleed", who)


@action("bleed", "Overflow", by=By.QUEUE, topic="wounds")
def bleed(scene: Scene) -> None:
    actor = scene.actor
    if not is_dying(actor):
        return
    scene.declare(f"{actor.name} is dying")
    # A runner's life is put to the GM. An NPC's is too, if the GM has asked to decide for NPCs.
    options = {"bleed": "One more box", "stable": "Someone has stabilised them"}
    title = f"{actor.name} has lain dying for 10 minutes"
    if scene.choose(actor if actor.npc else None, title, options, "bleed") == "stable":
        stabilise(scene, actor)
        scene.say(f"{actor.name} is stable.", verdict="Stable", tone=Tone.GOOD)
    elif is_dying(patient := scene.current(actor)):
        monitor = rules.wound(patient.monitor, 1, stun=False)
        overflow = counted(monitor.overflow, "box", "boxes")
        scene.say(
            f"{actor.name} has {overflow} of overflow.",
            audience=numbers_audience(actor),
            verdict="Bleeds 1 box",
            tone=Tone.PHYSICAL,
        )
        set_monitor(scene, actor, monitor)
        scene.edit(actor).wounded_at = patient.wounded_at


@action("resist", "Resist damage", group="Fight", needs=Faculty.LIFE, topic="damage")
def resist(scene: Scene) -> None:
    """For whatever the table does not play itself, such as a fall or a fire."""
    ask, actor = scene.ask, scene.actor
    power = ask.number("power", "Power", 1, 100, 6)
    level = Level(
        ask.one("level", "Level", {each.value: each.name.capitalize() for each in Level}, Level.MODERATE)
    )
    code = Code(power, level.step, ask.switch("stun", "Stun damage"))
    armor = ask.one("armor", "Armor", ARMORS, "impact")
    successes = ask.number("successes", "Successes behind it", 0, 100)
    scene.declare(f"{actor.name} resists {code}")
    play, resister, pool = brace(scene, actor, code, armor)
    suffer(scene, actor, code, rules.resist(play, code, successes, resister, pool))


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == PERSONA:
        scene.edit(character).persona = replace(character.persona, boxes=marked)
        scene.tell(PersonaMarked(character.id))
        return
    if track == "karma":
        scene.edit(character).karma_spent = boosts.size(scene.now, character) - marked
        return
    if track == "overflow" and marked < character.monitor.overflow:
        # Taking overflow back corrects a mistake, and so the death that came of it.
        scene.edit(character).dead = character.dead and marked >= fatal_overflow(scene.now, character)
    set_monitor(scene, character, replace(character.monitor, **{track: marked}))
    if track == "physical" and marked < BOXES and (mending := scene.current(character).mending):
        # A Deadly wound that is taken back by hand costs nothing.
        scene.edit(character).mending = replace(mending, shock=False) if marked else None
