"""At 0 HP: falling, death saves, being stabilised, and coming round."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import boosts, modifiers, pools, rolling
from shadowtable.rulesets.d20.core.dice import Rolled
from shadowtable.rulesets.d20.core.pools import Check, Terms
from shadowtable.rulesets.d20.health import hindrances, reeling
from shadowtable.rulesets.d20.health.rules import DEATH_SAVE_DC, DEATH_SAVES
from shadowtable.rulesets.d20.state import Character, Dying, Plane, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.vocabulary import (
    ADVANTAGE,
    BRACED,
    DISADVANTAGE,
    DODGING,
    EMPTY_HANDED,
    PRONE,
    READIED,
    REELING,
)

STABILISE_DC = 10

action = Actions()


def is_dying(who: Character) -> bool:
    return who.dying is not None and not who.dying.stable


def die(scene: Scene, who: Character) -> None:
    _collapse(scene, who)
    scene.lift(who, PRONE, EMPTY_HANDED)
    body = scene.edit(who)
    body.dead, body.dying = True, None
    scene.tell(Fell(who.id))
    end = hindrances.ENDS.get(who.build.kind)
    scene.say(
        f"{who.name} is {end.lower()}." if end else f"{who.name} dies.",
        who,
        verdict=end or "Dead",
        tone=Tone.PHYSICAL,
    )


def fall(scene: Scene, who: Character, *, spared: bool = False) -> None:
    """They are at 0 HP, and were not killed outright."""
    kind = who.build.kind
    if kind is not Kind.MAJOR and not (spared and kind.living):
        die(scene, who)
        return
    _collapse(scene, who)
    scene.edit(who).dying = Dying()
    scene.tell(Fell(who.id))
    scene.say(
        f"{who.name} is {'knocked out, and stable' if spared else 'down, and dying'}.",
        who,
        verdict="Knocked out" if spared else "Down",
        tone=Tone.STUN if spared else Tone.PHYSICAL,
    )
    if spared:
        _stabilise(scene, who)


def _collapse(scene: Scene, who: Character) -> None:
    if who.effects:
        scene.lift(who, REELING, BRACED, DODGING, READIED)
        reeling.end_stun(scene, who)
    if who.plane is Plane.PROJECTING:
        scene.edit(who).plane = Plane.PHYSICAL
    if who.dying:
        scene.unschedule("come-round", who)


def revive(scene: Scene, who: Character, hp: int) -> None:
    body = scene.edit(who)
    body.dead, body.dying, body.exhaustion = False, None, min(who.exhaustion, stats.FATAL - 1)
    scene.edit(who).damage = max(0, stats.of(scene.now, scene.current(who)).max_hp - hp)
    scene.unschedule("come-round", who)
    if who.build.kind.living:
        lay_low(scene, who)


def lay_low(scene: Scene, who: Character, *, secret: bool = False) -> None:
    """What outlasts being unconscious: they lie prone, and have dropped what they held."""
    for key in (PRONE, EMPTY_HANDED):
        if not scene.current(who).effect(key):
            scene.affect(who, replace(scene.now.settings.conditions[key].effect(), secret=secret))


def add_failures(scene: Scene, who: Character, failures: int) -> None:
    state = scene.current(who).dying or Dying()
    scene.unschedule("come-round", who)
    set_saves(scene, who, Dying(state.successes, state.failures + failures))


def set_saves(scene: Scene, who: Character, state: Dying) -> None:
    if state.failures >= DEATH_SAVES:
        die(scene, who)
    elif state.successes >= DEATH_SAVES:
        _stabilise(scene, who)
        scene.say(f"{who.name} is stable.", who, verdict="Stable", tone=Tone.GOOD)
    else:
        scene.edit(who).dying = state
        tally = f"{counted(state.successes, 'success', 'successes')} and {counted(state.failures, 'failure')}"
        scene.say(
            f"{who.name}'s death saves: {tally}.",
            who,
            audience=numbers_audience(who),
            verdict="Still dying",
            tone=Tone.PHYSICAL,
        )


def _stabilise(scene: Scene, who: Character) -> None:
    hours = scene.roll(Roller(who, "Hours until they come round", unasked=True, topic="dying"), total(1, 4))
    scene.edit(who).dying = Dying(stable=True)
    scene.schedule("come-round", who, hours * HOUR)


@kept
def _death_terms(own: Stats) -> Terms:
    """No ability counts, but whatever bears on all saves does."""
    found = own.sources(("any", "save"))
    helps, hinders = (modifiers.reasons(found, channel) for channel in (ADVANTAGE, DISADVANTAGE))
    return Terms(Explained("Bonus", tuple(modifiers.bonuses(found))), helps, hinders, ())


def _death_check(world: World, who: Character) -> Check:
    return Check(
        who, "Death save", *_death_terms(stats.of(world, who)), "dying", naturals=True, needs=Faculty.LIFE
    )


def save_against_death(scene: Scene, who: Character, *, unasked: bool = False) -> None:
    check = _death_check(scene.world, who)
    roller = check.roller(lambda count: "success" if count >= DEATH_SAVE_DC else "failure", unasked=unasked)
    if scene.world.settings.karma_cheats_death:
        # Buying the success outright is always better than adding a die.
        roller = replace(roller, tags=frozenset())
    rolled = scene.roll(roller, check.die)
    saved = _is_success(rolled) or _buys_success(scene, who)
    state = scene.current(who).dying
    if state is None or state.stable:
        return
    if rolled.natural == 20:
        revive(scene, who, 1)
        scene.say(f"{who.name} comes round.", who, verdict="Comes round", tone=Tone.GOOD)
    elif saved:
        set_saves(scene, who, replace(state, successes=state.successes + 1))
    else:
        add_failures(scene, who, 2 if rolled.natural == 1 else 1)


def _is_success(rolled: Rolled) -> bool:
    return rolled.natural == 20 or (rolled.total >= DEATH_SAVE_DC and rolled.natural != 1)


def _buys_success(scene: Scene, who: Character) -> bool:
    if not (scene.now.settings.karma_cheats_death and boosts.can_spend(scene.now, scene.current(who))):
        return False
    options = {"karma": "Spend 1 Karma: a success", "fail": "Let it stand"}
    if scene.choose(who, "The death save fails", options, "fail", needs=Faculty.LIFE) == "fail":
        return False
    scene.put(boosts.having_spent(scene.now, scene.current(who)))
    scene.say(f"{who.name} spends Karma, and it is a success.", who)
    return True


def turn_begins(scene: Scene, who: Character) -> None:
    if is_dying(who):
        scene.schedule("death-save-due", who)


@action("death-save-due", "Death save", by=By.QUEUE, topic="dying")
def death_save_due(scene: Scene) -> None:
    if is_dying(scene.actor):
        scene.declare(f"{scene.actor.name} fights for life")
        # A wait for someone hidden would hold the turn up.
        save_against_death(scene, scene.actor, unasked=scene.actor.hidden)


def saves_unprompted(world: World, who: Character) -> bool:
    return is_dying(who) and not world.fighting(who)


@action("death-save", "Death save", group="Wounds", offered=saves_unprompted, needs=Faculty.LIFE, topic="dying")
def death_save(scene: Scene) -> None:
    rolling.show(scene, _death_check(scene.world, scene.actor))
    scene.declare(f"{scene.actor.name} fights for life")
    save_against_death(scene, scene.actor)


@action("come-round", "Coming round", by=By.QUEUE, topic="dying")
def come_round(scene: Scene) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} comes round")
    if actor.dying and actor.dying.stable:
        revive(scene, actor, 1)
        scene.say(f"{actor.name} has 1 HP.", audience=numbers_audience(actor))


def can_stabilise(world: World, who: Character) -> bool:
    return bool(within_touch(world, who, filter(is_dying, world.characters.values())))


@action("stabilise", "Stabilise", group="Wounds", offered=can_stabilise, topic="dying")
def stabilise(scene: Scene) -> None:
    actor = scene.actor
    near = within_touch(scene.world, actor, filter(is_dying, scene.others()))
    friends_first = sorted(near, key=lambda each: not each.stands_with(actor))
    patient = scene.ask.character("patient", "Patient", friends_first)
    check = pools.skill_check(scene.world, actor, "medicine", rolling.ask_circumstances(scene, [actor]))
    rolling.show_against(scene, check, STABILISE_DC)
    scene.declare(
        f"{actor.name} tends to {patient.name}", costs.action, about=[patient], felt=not patient.hidden
    )
    if rolling.passes(scene, check, STABILISE_DC) and is_dying(scene.current(patient)):
        set_saves(scene, patient, Dying(successes=DEATH_SAVES))
