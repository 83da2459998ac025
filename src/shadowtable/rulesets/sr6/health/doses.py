"""Gear that is used on someone: drugs, toxins, patches, restraints and glands."""

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_helped, ask_victim
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import MINUTE, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.tables import Kit
from shadowtable.rulesets.sr6.combat import costs, pace
from shadowtable.rulesets.sr6.combat.rules import gas_power
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, injury
from shadowtable.rulesets.sr6.health.rules import Harm, Hit
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Damage, Trait
from shadowtable.rulesets.sr6.vocabulary import GAS, SOAK, TOXIN

action = Actions()


def is_usable(row: Row) -> bool:
    return isinstance(row, Kit) and bool(row.spent or row.boost or row.binds or row.power)


def usable(world: World, who: Character) -> dict[str, Pick]:
    return _usable(stats.of(world, who).built)


@kept
def _usable(own: Stats) -> dict[str, Pick]:
    return {f"{pick.key}:{pick.level}": pick for pick in own.build.picks if is_usable(own.settings.row(pick))}


def toxins(world: World, who: Character) -> dict[str, Pick]:
    return {key: pick for key, pick in usable(world, who).items() if world.settings.row(pick).power}


def using_up(pick: Pick, owner: Character | None = None) -> Cost:
    def pay(scene: Scene) -> None:
        who = owner or scene.actor
        scene.edit(who).build = scene.current(who).build.less(pick)

    return pay


def expose(scene: Scene, victim: Character, dose: Pick, round: int = 1) -> None:
    """`round` is that of the cloud that carries it."""
    world, own = scene.world, stats.of(scene.world, victim)
    row: Kit = world.settings.row(dose)
    if not victim.living or (row.inhaled and Trait.SEALED in own.traits):
        scene.say(f"{row.name} does nothing to {victim.name}.", victim, verdict="Unaffected")
        return
    power = max(0, gas_power(row.power * dose.level, round) + stats.added(own, "toxin_power"))
    tags = (SOAK, TOXIN, *[GAS] * row.inhaled)
    pool = pools.attributes(world, victim, f"Resist {row.name}", ("body", "willpower"), tags)
    left = max(0, power - rolling.roll(scene, pool).successes)
    injury.suffer(scene, victim, Harm(power, row.kind), Hit(0, power, left))
    for status in row.brings if left else ():
        afflictions.give(scene, victim, status, 1, world.settings.toxin_lingers)


@action("use", "Use gear or a drug", group="Health", offered=usable, topic="drugs")
def use(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    owned = usable(world, actor)
    pick = owned[ask.one("what", "What", {key: _name(world, each) for key, each in owned.items()})]
    row: Kit = world.settings.row(pick)
    harmful, subject = bool(row.power or row.binds), actor
    if pick.table == "gear" and (harmful or row.boost):
        others = sorted(
            (each for each in scene.others() if each.living), key=lambda each: each.opposes(actor) != harmful
        )
        subject = (
            ask_victim(scene, [*others, actor], label="On", name="on")
            if harmful
            else ask_helped(scene, "On", [actor, *others], name="on")
        )
        if world.fighting(actor):
            map_forms.check_reach(scene, actor, subject)
    ask.note(row.about)
    if subject.opposes(actor) and not pools.defense(world, subject).fails:
        scene.disallow(f"{subject.name} would have to be helpless, or hold still.")
    scene.ask.verb = f"Use {row.name}"
    scene.declare(
        f"{actor.name} uses {row.name}{f' on {subject.name}' * (subject is not actor)}",
        costs.actions(0, 1) if pick.table == "ware" else costs.actions(1),
        using_up(pick) if row.spent else costs.free,
        about=[subject],
    )
    if row.power:
        expose(scene, subject, pick)
    if row.binds:
        afflictions.give(scene, subject, row.binds)
    if row.boost:
        _lift(scene, subject, row, pick.level)


def _name(world: World, pick: Pick) -> str:
    row = world.settings.row(pick)
    return f"{row.name}{f' {pick.level}' * (row.levels > 1)}{f' ({pick.count} left)' * row.spent}"


def _lift(scene: Scene, who: Character, row: Kit, level: int) -> None:
    before, lasts = scene.current(who), max(1, row.minutes) * MINUTE
    scene.affect(who, Effect(f"dose:{row.key}", row.name, row.boost, level, ends=scene.now.clock + lasts))
    news = f"{who.name}: {row.name} for {duration(lasts)}."
    scene.say(news, who, audience=numbers_audience(who), verdict="It takes hold", tone=Tone.GOOD)
    pace.shift(scene, before)
    if row.crash:
        scene.schedule("crash-down", who, lasts, drug=row.name, boxes=str(row.crash))


@action("crash-down", "Coming down", by=By.QUEUE, needs=Faculty.NONE, topic="drugs")
def crash_down(scene: Scene) -> None:
    drug, boxes = scene.ask.fixed("drug"), int(scene.ask.fixed("boxes"))
    if not scene.actor.dead:
        scene.declare(f"{scene.actor.name} comes down", audience=numbers_audience(scene.actor))
        injury.hurt(scene, scene.actor, boxes, Damage.STUN, drug)
