"""Matrix damage, biofeedback, link-locks, and being thrown out."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import pace
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.magic import servants
from shadowtable.rulesets.sr6.matrix import nodes, overwatch, persona
from shadowtable.rulesets.sr6.matrix.icons import Guard, Icon
from shadowtable.rulesets.sr6.matrix.persona import FIREWALL, LOCKED, REBOOTING, VR
from shadowtable.rulesets.sr6.matrix.state import Persona
from shadowtable.rulesets.sr6.matrix.tables import MatrixDevice
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage
from shadowtable.rulesets.sr6.vocabulary import MATRIX, MATRIX_SOAK, SOAK

DUMP_SHOCK, DAZED_MINUTES = 3, 10
WORN, TARPIT, SCRAMBLED = "worn", "tarpit", "scrambled"


def room(world: World, icon: Icon) -> int:
    """The boxes that it takes to fill its monitor."""
    who = icon.who
    if who is None:
        return persona.boxes(world, icon.rating) - (icon.node.damage if icon.node else 0)
    if main := persona.rig(world, who).main:
        return persona.boxes(world, main.rating) - who.device(main.key).damage
    sizes = stats.of(world, who).sizes
    return sizes.stun - who.monitor.stun if sizes.stun else sizes.physical - who.monitor.physical


def damage(scene: Scene, icon: Icon, value: int, *, soaked: bool = True) -> int:
    """The boxes that it takes."""
    world, who, boxes = scene.world, icon.who, value
    if soaked:
        dice = Explained(f"Soak {value} Matrix damage", (Part("Firewall", icon.figures[FIREWALL]),))
        pool = (
            pools.attributes(world, who, dice.name, (), (SOAK, MATRIX_SOAK))._replace(dice=dice)
            if who
            else None
        )
        boxes = max(0, value - Guard(dice, pool).roll(scene))
    if boxes and who and "virtual-machine" in persona.running(world, who):
        boxes += 1
    main = persona.rig(world, who).main if who else None
    verdict = "" if who and not main else injury.matrix_verdict(boxes)  # A wound has its own.
    scene.say(f"{icon.name} is hit for {value} Matrix damage.", who, verdict=verdict, tone=Tone.STUN)
    if who and main:
        _damage_device(scene, who, main, boxes)
    elif who:
        injury.hurt_in_the_matrix(scene, who, boxes)
    elif node := scene.now.nodes.get(icon.key):
        nodes.put(
            scene, icon.key, replace(node, damage=min(persona.boxes(world, node.rating), node.damage + boxes))
        )
        if boxes >= room(world, icon):
            scene.say(f"{icon.name} is bricked.", verdict="Bricked", tone=Tone.GOOD)
    return boxes


def _damage_device(scene: Scene, who: Character, device: MatrixDevice, boxes: int) -> None:
    was, size = scene.current(who).device(device.key), persona.boxes(scene.now, device.rating)
    if was.damage + boxes >= size:
        brick(scene, who, device)
    elif boxes:
        persona.store_device(scene, who, device.key, replace(was, damage=was.damage + boxes))
        news = f"{who.name}'s {device.name} has {was.damage + boxes} of {size} boxes."
        scene.say(news, who, audience=numbers_audience(who))


def brick(scene: Scene, who: Character, device: MatrixDevice) -> None:
    now = scene.current(who)
    carries = device in persona.rig(scene.now, now)
    dead = replace(now.device(device.key), online=False, damage=persona.boxes(scene.now, device.rating))
    persona.store_device(scene, who, device.key, dead)
    scene.say(f"{who.name}'s {device.name} is bricked.", who, verdict="Bricked", tone=Tone.PHYSICAL)
    if carries:
        dump(scene, who)


def biofeedback(
    scene: Scene, who: Character, value: int, *, stun: bool = False, cause: str = "biofeedback"
) -> int:
    """The boxes that they take. There is none outside VR."""
    world, sim = scene.world, persona.sim(who)
    if not sim:
        return 0
    kind = Damage.PHYSICAL if sim == "hot" and not stun else Damage.STUN
    pool = pools.attributes(world, who, f"Soak {value}{kind.letter} {cause}", ("willpower",), (SOAK,))
    if "biofeedback-filter" in persona.running(world, who):
        better = max(persona.rating(world, who), stats.value(world, who, "body"))
        pool = pool.plus("Biofeedback Filter", max(0, better - stats.value(world, who, "willpower")))
    boxes = max(0, value - rolling.roll(scene, pool).successes)
    scene.say(
        f"{who.name} faces {value}{kind.letter} of {cause}.",
        who,
        verdict=f"{cause.capitalize()}: {boxes} {kind}",
        tone=Tone(kind),
    )
    injury.wound_within(scene, who, boxes, kind, cause)
    return boxes


def dump(scene: Scene, who: Character, *, shock: bool = True) -> None:
    """Out of the Matrix, with all access and the Overwatch Score gone."""
    before = scene.current(who)
    if shock and before.effect(VR):
        biofeedback(scene, before, DUMP_SHOCK, cause="dump shock")
        if (minutes := DAZED_MINUTES - stats.value(scene.now, before, "willpower")) > 0:
            dazed = statuses.make(scene.now.settings.statuses["dazed"])
            afflictions.inflict(scene, who, replace(dazed, ends=scene.now.clock + minutes * MINUTE))
    before, old = scene.current(who), before.persona
    gone = statuses.of_kind(before.effects, VR, LOCKED, TARPIT, SCRAMBLED, "jamming", overwatch.KEY)
    scene.lift(who, *(each.key for each in gone))
    kept = Persona(
        old.sources,
        old.points,
        old.running,
        silent=old.silent,
        backdoors=old.backdoors,
        offline=True,
        files=old.files,
    )
    persona.store(scene, who, kept)
    scene.edit(who).devices = {
        key: replace(each, overwatch=0) if each.online else each for key, each in before.devices.items()
    }
    for virus in statuses.of_kind(before.effects, "cybervirus"):
        if "overwatch" in virus.details and before.device(statuses.instance_of(virus)).online:
            afflictions.note_down(scene, who, virus.key, overwatch=0)
    pace.shift(scene, before)
    end_confrontation(scene, who)


def end_confrontation(scene: Scene, who: Character) -> None:
    now = scene.current(who)
    full = stats.of(scene.now, now).full_edge
    if not scene.now.fighting(now) and edge.points(scene.now, now) > full:
        edge.set_points(scene, now, full)
    nodes.stand_down(scene)


def reboot(scene: Scene, who: Character) -> None:
    """With no dump shock. They are back when the next round ends."""
    if who.build.force:
        servants.send_away(scene, who, "it is rebooted")
        return
    dump(scene, who, shock=False)
    persona.go_online(scene, who)
    if scene.now.fighting(who):
        scene.affect(who, Effect(REBOOTING, "Rebooting", ends=scene.now.clock + 2 * ROUND, doing="offline"))
    scene.say(f"{who.name} reboots.", who, verdict="Rebooted")


def lock(scene: Scene, who: Character, locker: Character) -> None:
    if scene.current(who).persona.offline:
        return
    doing = "only Jack Out escapes"
    scene.affect(
        who, Effect(f"{LOCKED}:{locker.id}", "Link-locked", source=locker.id, kept_up=True, doing=doing)
    )
    scene.say(f"{who.name} is link-locked.", who)


def lockers(world: World, who: Character) -> list[Character]:
    held = (world.characters.get(each.source) for each in statuses.of_kind(who.effects, LOCKED))
    return [each for each in held if each and persona.is_online(world, each)]


def wear(scene: Scene, who: Character, name: str, by: int, kind: str = WORN) -> None:
    """Below 0, it gives some back."""
    key = f"{kind}:{name}"
    held = scene.current(who).effect(key)
    scene.lift(who, key)
    if (level := (held.level if held else 0) + by) > 0:
        doing = "1 returns each round" if kind == TARPIT else "1 returns each minute out of the host"
        modifiers, details = (Modifier(name, -1, per_level=True),), {"fresh": 1} if by > 0 else {}
        scene.affect(
            who, Effect(key, f"{MATRIX[name]} −{level}", modifiers, level, doing=doing, details=details)
        )


def crash_a_program(scene: Scene, who: Character) -> None:
    now = scene.current(who)
    up = [each for each in persona.running(scene.now, now).values() if each.key in now.persona.running]
    if not up:
        scene.say(f"{who.name} has no program to crash.", who, verdict="Nothing to crash")
        return
    drawn = scene.roll(Roller(None, "Which program", unasked=True), total(1, len(up))) if len(up) > 1 else 1
    program = up[drawn - 1]
    persona.store(scene, who, replace(now.persona, crashed=(*now.persona.crashed, program.key)))
    scene.say(f"{who.name}'s {program.name} crashes.", who, verdict="Program crashed", tone=Tone.EFFECT)
    overwatch.change(scene, who, 0)
