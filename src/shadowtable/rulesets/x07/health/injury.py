"""Damage landing on a character, and what follows: unconsciousness, overflow and death."""

from shadowtable.engine.actions import stage, supplies
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell, TimePassed
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core.events import Falling
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.rules import Monitor, wound
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.stats import STABLE, is_dying
from shadowtable.rulesets.x07.tables import Damage

HELD = "held"
HOSTED = "hosted"

action = Actions()


def hurt(
    scene: Scene, character: Character, boxes: int, kind: Damage, *, drain: bool = False, verdict: bool = False
) -> None:
    """With `verdict`, no other line has told how it went."""
    if boxes <= 0:
        return
    character = scene.current(character)
    if character.effects and _is_sheltered(scene.now, character):
        scene.say(f"{character.name} is safe in its host.", character, verdict="Sheltered")
        return
    if scene.answerer.reads:
        short = f"Takes {boxes} {kind}" if verdict else ""
        scene.say(f"{character.name} takes {boxes} {kind}.", character, verdict=short, tone=Tone(kind))
    if scene.now.settings.damage_breaks_weaving and not drain and character.effect(costs.WEAVING):
        character = scene.put(character.without(costs.WEAVING))
        scene.say(f"{character.name} loses the Force built so far.", character)
    _follow_up(scene, character, scene.put(_wounded(scene.now, character, boxes, kind)))


def _wounded(world: World, character: Character, boxes: int, kind: Damage) -> Character:
    if character.kind.living:
        monitor = wound(world.settings, character.monitor, boxes, kind)
    else:
        monitor = Monitor(min(character.monitor.physical + boxes, stats.track_size(world, character)))
    bleeds = monitor.overflow > character.monitor.overflow
    return _with_monitor(world, character.without(STABLE) if bleeds else character, monitor)


def _is_sheltered(world: World, spirit: Character) -> bool:
    """A hosted spirit takes no damage until its host's wound is deadly."""
    bond = spirit.effect(HOSTED)
    host = world.characters.get(bond.source) if bond else None
    return host is not None and host.monitor.physical < world.settings.boxes


def boxes_left(world: World, character: Character, kind: Damage) -> int:
    """The least damage of this kind that puts them out."""
    stuns = kind is Damage.STUN and character.kind.living
    return stats.track_size(world, character) - (
        character.monitor.stun if stuns else character.monitor.physical
    )


def heal(scene: Scene, character: Character, boxes: int, kind: Damage = Damage.PHYSICAL) -> int:
    """Overflow goes first. Returns the boxes healed."""
    monitor, size = scene.current(character).monitor, stats.track_size(scene.now, character)
    if kind is Damage.STUN:
        boxes = min(boxes, monitor.stun)
        set_monitor(scene, character, replace(monitor, stun=monitor.stun - boxes))
        return boxes
    boxes = min(boxes, monitor.physical + monitor.overflow)
    left = monitor.physical + monitor.overflow - boxes
    set_monitor(scene, character, replace(monitor, physical=min(left, size), overflow=max(0, left - size)))
    return boxes


def regenerate(scene: Scene, rounds: int) -> None:
    for character in scene.everyone():
        boxes = character.monitor.physical and rounds * stats.regenerates(scene.now, character)
        if boxes and (healed := heal(scene, character, boxes)):
            scene.say(f"{character.name} regenerates {healed} physical.", character)


def regenerate_over(scene: Scene, passed: TimePassed) -> None:
    clock = scene.now.clock
    regenerate(scene, (clock + passed.length) // ROUND - clock // ROUND)


def queue_regeneration(scene: Scene) -> None:
    if any(stats.regenerates(scene.now, each) for each in scene.now.characters.values()):
        scene.schedule("round-over")


def bleed_again(scene: Scene, character: Character) -> None:
    """For someone who may no longer be stable."""
    set_monitor(scene, character, character.monitor)


def leave_wounds(scene: Scene) -> None:
    scene.say("Wounds and effects stay as they are.")


def set_monitor(scene: Scene, character: Character, monitor: Monitor, *, dead: bool | None = None) -> None:
    """The dead stay dead, unless `dead` says otherwise."""
    before = scene.current(character)
    after = _with_monitor(scene.now, before, monitor)
    _follow_up(scene, before, scene.put(after if dead is None else replace(after, dead=dead)))


def _follow_up(scene: Scene, before: Character, after: Character) -> None:
    """Every change to the tracks ends here, whether by a rule or by hand."""
    world = scene.now
    was_out, is_out = stats.is_out(world, before), stats.is_out(world, after)
    if not (was_out or is_out):
        return
    if (state := hindrances.fallen(world, after)) != hindrances.fallen(world, before):
        scene.say(f"{after.name} is {state.lower() or 'back up'}.", after, verdict=state or "Back up")
    if not was_out:
        _fall(scene, after)
    if not is_dying(world, after):
        scene.unschedule("bleed", after)
    elif not any((due.action, due.actor) == ("bleed", after.id) for due in world.queue):
        scene.schedule("bleed", after, after=MINUTE)
    overflow = after.monitor.overflow
    if overflow > before.monitor.overflow and overflow > stats.value(world, after, "str") and not after.dead:
        scene.schedule("death", after)


def _fall(scene: Scene, character: Character) -> None:
    """End all that takes being awake."""
    scene.lift(character, HELD)
    scene.tell(Falling(character.id))
    stage.let_go(scene, character)
    scene.tell(Fell(character.id))


def _with_monitor(world: World, character: Character, monitor: Monitor) -> Character:
    size = stats.track_size(world, character)
    deadly = monitor.physical >= size
    if monitor.overflow or monitor.carried:
        monitor = replace(
            monitor, overflow=monitor.overflow * deadly, carried=monitor.carried * (monitor.stun >= size)
        )
    unsteady = character if deadly else character.without(STABLE)
    return replace(unsteady, monitor=monitor)


def stabilise(scene: Scene, character: Character) -> None:
    if is_dying(scene.now, scene.current(character)):
        scene.affect(character, scene.now.settings.conditions[STABLE].effect())
        scene.unschedule("bleed", character)
        scene.say(f"{character.name} is stable.", character, verdict="Stable", tone=Tone.GOOD)


@action("bleed", "Overflow", by=By.QUEUE, topic="wounds")
def bleed(scene: Scene) -> None:
    actor = scene.actor
    if is_dying(scene.now, actor):
        scene.declare(f"{actor.name} is dying")
        monitor = replace(actor.monitor, overflow=actor.monitor.overflow + 1)
        scene.say(
            f"{actor.name} is dying: {counted(monitor.overflow, 'box', 'boxes')} of overflow.",
            audience=numbers_audience(actor),
            verdict="Dying",
            tone=Tone.PHYSICAL,
        )
        set_monitor(scene, actor, monitor)


@action("death", "Death", by=By.QUEUE, topic="wounds")
def death(scene: Scene) -> None:
    actor = scene.actor
    if actor.dead:
        return
    scene.declare(f"{actor.name} is at death's door")
    question = f"{actor.name}'s overflow is above their Strength"
    # Only the GM decides that a player's character dies.
    if (
        scene.choose(actor if actor.npc else None, question, {"dies": "Dies", "lives": "Hangs on"}, "dies")
        == "dies"
    ):
        set_monitor(scene, actor, scene.current(actor).monitor, dead=True)
    else:
        stabilise(scene, actor)


def _someone_to_save(world: World, actor: Character) -> bool:
    dying = (each for each in world.characters.values() if is_dying(world, each))
    return actor.kind.living and bool(within_touch(world, actor, dying))


@action("stabilise", "Stabilise someone", group="Fight", offered=_someone_to_save, topic="wounds")
def stabilise_someone(scene: Scene) -> None:
    actor, world = scene.actor, scene.world
    near = within_touch(world, actor, scene.others())
    patient = scene.ask.character("target", "Who", (each for each in near if is_dying(world, each)))
    owners = {each.id: each for each in (actor, patient) if each.build.has("gear", "trauma-patch")}
    means = {key: f"{owner.name}'s trauma patch" for key, owner in owners.items()} | {"care": "Medical care"}
    owner = owners.get(scene.ask.one("with", "With", means))
    if owner is None and not actor.build.has("gear", "medkit"):
        scene.disallow("Medical care takes a medkit.")
    scene.declare(f"{actor.name} tends to {patient.name}", costs.primary("giving aid"), about=[patient])
    if owner:
        supplies.use_up(scene, owner, "gear", "trauma-patch")
    stabilise(scene, patient)


@action("damage", "Take damage", group="Sheet", needs=Faculty.LIFE, topic="wounds")
def take_damage(scene: Scene) -> None:
    """For damage that has been worked out by hand. Unlike tapping boxes, it spills over."""
    boxes = scene.ask.number("boxes", "Boxes", 1, 200, 1)
    kind = scene.ask.member("kind", "Kind", Damage)
    scene.declare(f"{scene.actor.name} is hurt")
    hurt(scene, scene.actor, boxes, kind, verdict=True)


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == "edge":
        scene.edit(character).edge_spent = stats.value(scene.now, character, "edge") - marked
    else:
        # Only the GM can mark the dead, and brings them back by clearing a physical box.
        dead = character.dead and not (track == "physical" and marked < character.monitor.physical)
        set_monitor(scene, character, replace(character.monitor, **{track: marked}), dead=dead)


@action("round-over", "The round ends", by=By.QUEUE, topic="wounds")
def round_over(scene: Scene) -> None:
    scene.declare("The round ends")
    regenerate(scene, 1)
