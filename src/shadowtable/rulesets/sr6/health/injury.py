"""Damage and healing landing on a character."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell
from shadowtable.engine.actions.scene import NO_DAMAGE, Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.core import edge, pools
from shadowtable.rulesets.sr6.health import afflictions, rules, statuses
from shadowtable.rulesets.sr6.health.rules import Harm, Hit
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Damage, Element, Trait

UNHURT = rules.Monitor()

action = Actions()


def boxes_of(boxes: int, kind: Damage) -> str:
    return counted(boxes, f"{kind.capitalize()} box", f"{kind.capitalize()} boxes") if boxes else "no damage"


def hurt(
    scene: Scene, victim: Character, boxes: int, kind: Damage, cause: str = "", audience: Audience = EVERYONE
) -> None:
    if scene.answerer.reads:
        news = f"{victim.name} takes {boxes_of(boxes, kind)}{f' ({cause})' if cause else ''}."
        verdict = f"{'Takes' if cause else 'Hit:'} {boxes} {kind}" if boxes else NO_DAMAGE
        scene.say(news, victim, audience=audience, verdict=verdict, tone=Tone(kind.value if boxes else "plain"))
    if boxes:
        _mark(scene, victim, boxes, kind)


def matrix_verdict(boxes: int) -> str:
    return f"{boxes} Matrix damage" if boxes else NO_DAMAGE


def hurt_in_the_matrix(scene: Scene, victim: Character, boxes: int) -> None:
    """With no device to take it. It fills the Stun monitor, or else the only one that they have."""
    if not boxes:
        scene.say(f"{victim.name} takes no damage.", victim, verdict=matrix_verdict(0))
        return
    as_stun = ", as Stun" * bool(stats.of(scene.now, victim).sizes.stun)
    news = f"{victim.name} takes {counted(boxes, 'box', 'boxes')} of Matrix damage{as_stun}."
    scene.say(news, victim, verdict=matrix_verdict(boxes), tone=Tone.STUN)
    _mark(scene, victim, boxes, Damage.STUN)


def _mark(scene: Scene, victim: Character, boxes: int, kind: Damage) -> None:
    before = scene.current(victim)
    sizes = stats.of(scene.now, before).sizes
    monitor = scene.edit(victim).monitor = rules.wound(before.monitor, sizes, boxes, kind)
    if before.strain != UNHURT:
        scene.edit(victim).strain = rules.within(before.strain, before.monitor)
    if before.treated:
        scene.edit(victim).treated = {
            key: rules.within(old, before.monitor) for key, old in before.treated.items()
        }
    if not scene.now.fight:
        scene.edit(victim).hurt_at = scene.now.clock
    if before.dead:
        return
    if rules.unconscious(monitor, sizes) and not rules.unconscious(before.monitor, sizes):
        tell_of_a_fall(scene, victim)
        go_limp(scene, victim)
    if rules.fatal(scene.now.settings, monitor, sizes):
        scene.schedule("death", victim)


def tell_of_a_fall(scene: Scene, victim: Character) -> None:
    fate, verdict = ("is wrecked", "Wrecked") if victim.machine else ("falls unconscious", "Down")
    if victim.build.force:
        fate, verdict = ("crashes", "Crashed") if victim.digital else ("is disrupted", "Disrupted")
    scene.say(f"{victim.name} {fate}.", victim, verdict=verdict, tone=Tone.PHYSICAL)


def wound_within(scene: Scene, victim: Character, boxes: int, kind: Damage, cause: str = "") -> None:
    """Damage with no impact, which knocks nobody down but can start Bleeding."""
    hurt(scene, victim, boxes, kind, cause)
    if rules.bleeds(boxes, kind, stats.value(scene.now, victim, "body")) and not scene.current(victim).dead:
        afflictions.give(scene, victim, "bleeding")


def strain(scene: Scene, victim: Character, boxes: int, kind: Damage, cause: str) -> None:
    """Drain or Fading, whose boxes are noted apart."""
    before = scene.current(victim).monitor
    hurt(scene, victim, boxes, kind, cause)
    if boxes:
        now = scene.current(victim)
        scene.edit(victim).strain = rules.Monitor(
            now.strain.physical + now.monitor.physical - before.physical,
            now.strain.stun + now.monitor.stun - before.stun,
            now.strain.overflow + now.monitor.overflow - before.overflow,
        )


def treatable(patient: Character, kind: Damage) -> int:
    """The boxes that medicine and spells can heal: all but those of Drain and Fading."""
    monitor, strained = patient.monitor, rules.within(patient.strain, patient.monitor)
    if kind is Damage.STUN:
        return monitor.stun - strained.stun
    return monitor.physical + monitor.overflow - strained.physical - strained.overflow


def go_limp(scene: Scene, victim: Character) -> None:
    """End what takes being awake."""
    scene.tell(Fell(victim.id))
    stage.let_go(scene, victim)
    foci = (each.key for each in statuses.of_kind(victim.effects, "focus"))
    scene.lift(victim, "full-defense", "hit-the-dirt", "making-noise", *foci)
    if (turn := scene.now.turn(victim)) and turn.aim:
        scene.edit_turn(victim).aim = 0


def suffer(scene: Scene, victim: Character, harm: Harm, hit: Hit) -> None:
    """Boxes first, then statuses and armor wear."""
    world, struck = scene.now, scene.current(victim)
    if struck.dead:
        return
    own = stats.of(world, struck)
    body = own.ratings["body"]
    hurt(scene, victim, hit.boxes, harm.kind)
    for each in rules.inflicted(world.settings, harm, hit, body + (Trait.CLOTTING in own.traits)):
        if not _warded(scene, struck, each.status, _linings(own.built, each.status)):
            afflictions.give(scene, victim, *each)
    if harm.element is not Element.NONE:
        _wear_down(scene, world, struck, harm, hit)
    if hit.boxes > body and not victim.machine:
        scene.schedule("knockdown", victim)


def _wear_down(scene: Scene, world: World, victim: Character, harm: Harm, hit: Hit) -> None:
    """It goes by the `world` and the `victim` as they were when it struck."""
    if rules.wears_armor(world.settings, harm, hit, stats.armor(world, victim)) and (
        piece := stats.most_exposed(world, victim)
    ):
        scene.edit(victim).wear = {**scene.current(victim).wear, piece.key: victim.wear.get(piece.key, 0) + 1}
        left = piece.after(victim.wear) - 1
        scene.say(
            f"{victim.name}'s {piece.name.lower()} is worn down to +{left}.",
            victim,
            audience=numbers_audience(victim),
        )


@kept
def _linings(own: Stats, status: str) -> list[Pick]:
    return [pick for pick in own.build.picked("accessories") if own.settings.row(pick).wards == status]


def _warded(scene: Scene, victim: Character, status: str, linings: list[Pick]) -> bool:
    """Whether the lining of what they wear keeps it off. That uses up one of its levels."""
    for pick in linings:
        used = victim.wear.get(pick.key, 0)
        host = fitting.host_of(victim.build, pick) if used < pick.level else None
        if host and any(piece.key == host.key for piece in stats.worn(scene.now, victim)):
            scene.edit(victim).wear = {**victim.wear, pick.key: used + 1}
            name = scene.now.settings.statuses[status].name
            scene.say(f"{victim.name}'s armor keeps off {name}.", victim)
            return True
    return False


def soak_and_suffer(scene: Scene, victim: Character, harm: Harm) -> None:
    """For what nobody defends against, such as a blast or a crash."""
    world = scene.world
    harm = stats.meeting(world, victim, harm)
    soak = pools.soak(world, victim, harm.element, harm.kind)._replace(title=f"Soak {harm.code}")
    soak = edge.rationed(scene, soak)
    dice = soak.roll if harm.damage else soak._replace(fails="no damage").roll
    suffer(scene, victim, harm, rules.land(scene.play(world.settings, soak=soak.roller()), harm, 0, dice))


def heal(scene: Scene, patient: Character, boxes: int, kind: Damage) -> None:
    before = scene.current(patient)
    monitor = rules.heal(before.monitor, stats.of(scene.now, before).sizes, boxes, kind)
    healed = rules.marked(before.monitor) - rules.marked(monitor)
    if healed and not before.dead:
        scene.edit(patient).monitor = monitor
        scene.say(
            f"{patient.name} heals {boxes_of(healed, kind)}.",
            patient,
            audience=numbers_audience(patient),
            verdict=f"Heals {healed} {kind}",
            tone=Tone.GOOD,
        )
        if kind is Damage.PHYSICAL or not scene.now.settings.bleeding_outlasts_stun:
            afflictions.end(scene, patient, "bleeding")


@action("knockdown", "Knockdown", by=By.QUEUE, topic="damage")
def knockdown(scene: Scene) -> None:
    victim = scene.actor
    if victim.effect("prone") or victim.effect("petrified") or stats.is_out(scene.world, victim):
        return
    scene.declare(f"{victim.name} is hit hard")
    options = {"prone": "Knocked down", "stands": "Stays up"}
    if afflictions.gm_decides(scene, victim, f"Is {victim.name} knocked down?", options, "prone") == "prone":
        afflictions.give(scene, victim, "prone")


@action("death", "Death", by=By.QUEUE, topic="damage")
def death(scene: Scene) -> None:
    victim = scene.actor
    if victim.dead:
        return
    scene.declare(f"{victim.name}'s Overflow is full")
    options = {"dies": "Dies", "lives": "Hangs on"}
    if afflictions.gm_decides(scene, victim, f"Does {victim.name} die?", options, "dies") == "dies":
        corpse = scene.edit(victim)
        corpse.dead, corpse.effects = True, ()
        afflictions.set_timers(scene, victim)
        scene.say(f"{victim.name} dies.", verdict="Dead", tone=Tone.PHYSICAL)
    elif not scene.now.fight:
        # Nobody hangs on for long unless it has been seen to.
        afflictions.end(scene, victim, *rules.TICKING)


@action("stone-takes", "Petrified", by=By.QUEUE, topic="cancelling")
def stone_takes(scene: Scene) -> None:
    victim, row = scene.actor, scene.world.settings.statuses[scene.ask.fixed("status").partition(":")[0]]
    effect = statuses.make(row, int(scene.ask.fixed("level")))
    stone = victim.effect("petrified")
    scene.declare(f"{victim.name} is stone", audience=afflictions.audience(stone) if stone else GM_ONLY)
    if (
        scene.choose(None, f"Does {effect.name} take hold on {victim.name}?", {"no": "No", "yes": "Yes"}, "no")
        == "yes"
    ):
        afflictions.inflict(scene, victim, effect, overruling=True)
