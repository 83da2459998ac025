"""The powers that an adept switches on, and foci, which anyone Awakened does."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import HOLDS, natural
from shadowtable.rulesets.sr6.combat import costs, pace
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.events import EdgeEarned
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.statuses import UNCOUNTED
from shadowtable.rulesets.sr6.magic import drain, foci, sustaining, talent
from shadowtable.rulesets.sr6.magic.shelves import named
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import ACTION, label

ADRENALINE = 2
USED = "used"  # The kind of effect that marks a power as spent for this encounter.

action = Actions(Faculty.MAGIC)


def key_of(power: Pick) -> str:
    """That of the effect which it is while switched on."""
    return f"power:{power.key}{f':{power.option}' if power.option else ''}"


def switchable(world: World, who: Character) -> dict[str, Pick]:
    return {
        key_of(each): each
        for each in talent.powers(world, who)
        if world.settings.row(each).activation != "passive" and each.key != "astral-perception"
    }


@action("adept-power", "Use an adept power", group=talent.MAGIC, offered=switchable, topic="adepts")
def use_power(scene: Scene) -> None:
    world, adept, powers = scene.world, scene.actor, switchable(scene.world, scene.actor)
    options = {
        key: named(world.settings, each) + " (on)" * bool(adept.effect(key)) for key, each in powers.items()
    }
    key = scene.ask.one("power", "Power", options)
    power, row, name = powers[key], world.settings.row(powers[key]), named(world.settings, powers[key])
    scene.ask.note(row.about)
    effect = Effect(key, name, source=adept.id, kept_up=True, about=row.about)
    if power.key in ("attribute-boost", "adrenaline-boost"):
        if adept.effect(key):
            scene.disallow(f"{name} is still running.")
        (_boost_attribute if power.key == "attribute-boost" else _boost_initiative)(scene, power, effect)
    elif adept.effect(key):
        scene.declare(f"{adept.name} ends {name}")
        afflictions.end(scene, adept, key)
    else:
        if power.key == "wall-running":
            costs.check_able(scene, adept, Faculty.EXERTION, "run up a wall")
        major = row.activation == "major"
        scene.declare(f"{adept.name} uses {name}", costs.actions(major, not major))
        scene.affect(adept, replace(effect, doing="until they end it"))
        scene.say(row.about, verdict="Power on", tone=Tone.EFFECT)


def _boost_attribute(scene: Scene, power: Pick, effect: Effect) -> None:
    world, adept, name = scene.world, scene.actor, power.option or "agility"
    pool = pools.action(world, adept, "Attribute Boost", "magic").plus("Level", power.level)
    pool, spend = rolling.ask_test(scene, foci.aiding(world, pool))
    scene.declare(f"{adept.name} boosts {label(name)}", costs.actions(1), spend.cost)
    hits, now = rolling.roll(scene, pool).successes, stats.value(world, adept, name)
    gain = max(
        0, min(hits, natural(world.settings, adept.build, name) + world.settings.most_augmentation - now)
    )
    news = (
        f"{label(name)} is {now + gain} in pools, for {counted(hits, 'round')}."
        if hits
        else "Nothing comes of it."
    )
    scene.say(news, verdict=f"{label(name)} +{gain}", tone=Tone.EFFECT)
    _run(
        scene,
        power,
        replace(effect, level=gain, doing=f"+{gain} in pools", details={"boosts": label(name)}),
        hits,
    )


def _boost_initiative(scene: Scene, power: Pick, effect: Effect) -> None:
    gain, rounds = ADRENALINE * power.level, talent.magic(scene.world, scene.actor)
    scene.declare(f"{scene.actor.name} uses {effect.name}", costs.actions(minors=1))
    scene.say(
        f"Initiative is {gain} higher for {counted(rounds, 'round')}.",
        verdict=f"Initiative +{gain}",
        tone=Tone.EFFECT,
    )
    _run(scene, power, replace(effect, modifiers=(Modifier("initiative", gain),)), rounds)


def _run(scene: Scene, power: Pick, effect: Effect, rounds: int) -> None:
    if rounds:
        effect = afflictions.lasting(scene.now, scene.actor, effect, rounds)
        scene.affect(scene.actor, effect)
    after = (rounds + (UNCOUNTED in effect.details)) * ROUND
    scene.schedule("boost-ends", scene.actor, after, power=effect.name, drain=str(power.level))


@action("boost-ends", "A boost ends", by=By.QUEUE, topic="adepts")
def boost_ends(scene: Scene) -> None:
    if not scene.actor.dead:
        scene.declare(f"{scene.actor.name} pays for {scene.ask.fixed('power')}")
        drain.resist(scene, int(scene.ask.fixed("drain")), adept=True)


def on_edge_earned(scene: Scene, event: EdgeEarned) -> None:
    adept = scene.now.characters[event.who]
    for row in map(scene.now.settings.row, talent.powers(scene.now, adept)):
        if row.once and row.key in event.tags:
            until = "until a fight ends or time passes"
            scene.affect(
                adept,
                Effect(f"{USED}:{row.key}", f"{row.name} used", doing=until, details={"uses_up": row.key}),
            )


def after_the_encounter(scene: Scene) -> None:
    for who in scene.now.characters.values():
        scene.lift(who, *(each.key for each in statuses.of_kind(who.effects, USED)))


def _ask_focus(scene: Scene, among: list[Pick]) -> Pick:
    by_key, actor = {foci.key_of(each): each for each in among}, scene.actor
    names = {
        key: named(scene.world.settings, each) + " (on)" * bool(actor.effect(key))
        for key, each in by_key.items()
    }
    return by_key[scene.ask.one("focus", "Focus", names)]


def _unbonded(world: World, who: Character) -> list[Pick]:
    return [
        each for each in who.build.picked("foci") if each.grade != foci.BONDED and talent.magic(world, who) > 0
    ]


@action("bond-focus", "Bond a focus", group=ledger.MONEY, offered=_unbonded, topic="foci")
def bond(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    focus = _ask_focus(scene, _unbonded(world, actor))
    picks = tuple(replace(each, grade=foci.BONDED) if each is focus else each for each in actor.build.picks)
    build, name = replace(actor.build, picks=picks), named(world.settings, focus)
    for fault in foci.faults(world.settings, build, talent.magic(world, actor)):
        scene.disallow(fault)
    scene.declare(f"{actor.name} bonds a focus", ledger.price(name, karma=foci.karma(world.settings, focus)))
    scene.edit(actor).build = build
    scene.say(f"{name} is bonded.", verdict="Bonded", tone=Tone.GOOD)


@action(
    "focus",
    "Switch a focus",
    group=talent.MAGIC,
    offered=lambda world, who: foci.bonded(who.build) and talent.magic(world, who) > 0,
    topic="foci",
)
def switch_focus(scene: Scene) -> None:
    settings, actor = scene.world.settings, scene.actor
    focus = _ask_focus(scene, foci.bonded(actor.build))
    key, name, row = foci.key_of(focus), named(settings, focus), settings.row(focus)
    off = bool(actor.effect(key))
    scene.declare(f"{actor.name} switches {name} {'off' if off else 'on'}", costs.actions(minors=not off))
    scene.say(f"{name} is {'off' if off else 'active'}.", verdict=f"Focus {'off' if off else 'on'}")
    before = scene.current(actor)
    if off:
        scene.lift(actor, key)
        _end_lost_powers(scene, before)
    else:
        active = Effect(key, name, source=actor.id, kept_up=True, about=row.about)
        if row.use == "qi" and (power := foci.qi_power(settings, focus)):
            holding: dict[str, int | str] = {HOLDS: power.key, "level": power.level, "choice": power.option}
            active = replace(active, about=settings.row(power).about, details=holding)
        scene.affect(actor, active)
    pace.shift(scene, before)
    for held in sustaining.kept_by(before) if off else ():
        if held.details.get("focus") == key:
            # The spell's weight falls back on its caster.
            weight = (Modifier(ACTION, -settings.sustaining),)
            scene.affect(actor, replace(held, modifiers=weight, details={**held.details, "focus": ""}))


def _end_lost_powers(scene: Scene, before: Character) -> None:
    """Those that were switched on, and that only a focus gave."""
    world, now = scene.now, scene.current(before)
    lost = switchable(world, before).keys() - switchable(world, now).keys()
    if talent.can_perceive(world, before) and not talent.can_perceive(world, now):
        lost.add(talent.PERCEIVING)
    afflictions.end(scene, now, *lost)
