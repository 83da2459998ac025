"""Damage and healing, as they land on a character."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from shadowtable.engine.actions.events import Befell
from shadowtable.engine.actions.scene import NO_DAMAGE, Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.health import dying, reeling, rules
from shadowtable.rulesets.d20.health.rules import Guard
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import Harm


@dataclass(frozen=True)
class Wounded(Befell):
    """They have taken damage, and are still up."""

    damage: int


class Blow(NamedTuple):
    """Damage from one source, after any save."""

    amount: int
    harm: Harm
    critical: bool = False
    resisted: bool = False  # The victim has resistance to this one.
    pierces: bool = False  # Hardness does not count.
    spares: bool = False  # It knocks out instead of killing.
    rending: bool = False  # Hardness counts half.


def hurt(scene: Scene, victim: Character, blow: Blow) -> None:
    world, who = scene.now, scene.current(victim)
    if who.dead:
        return
    own = stats.of(world, who)
    guard = own.guard(blow.harm)
    if blow.pierces:
        guard = guard._replace(hardness=0)
    elif blow.rending:
        guard = guard.halved()
    if blow.resisted:
        guard = guard._replace(resistant=True)
    taken = rules.suffered(world.settings, blow.amount, guard)
    if scene.answerer.reads:
        workings = _workings(blow.amount, guard)
        scene.say(
            f"{who.name} takes {taken} damage{workings}.",
            who,
            audience=numbers_audience(who),
            verdict=f"Takes {taken} {blow.harm}" if taken else NO_DAMAGE,
            tone=Tone.PHYSICAL if taken else Tone.PLAIN,
        )
    if not taken:
        return
    _lose(scene, who, own.max_hp, taken, blow)
    if stats.is_out(scene.current(who)):
        return
    if rules.reels(world.settings, blow.amount, taken, own.threshold.value):
        reeling.inflict(scene, who, taken)
    scene.tell(Wounded(who.id, taken))


def _workings(amount: int, guard: Guard) -> str:
    ways = (
        f"Hardness {guard.hardness}" * bool(guard.hardness),
        "resistance" * guard.resistant,
        "vulnerability" * guard.vulnerable,
        "immunity" * guard.immune,
    )
    return f" ({amount} before {listed(filter(None, ways))})" if any(ways) else ""


def _lose(scene: Scene, who: Character, most: int, taken: int, blow: Blow) -> None:
    hp = stats.hp(scene.now, who)
    shielded = min(who.temporary_hp, taken)
    lost = taken - shielded
    wounded = scene.edit(who)
    wounded.temporary_hp, wounded.damage = who.temporary_hp - shielded, min(most, most - hp + lost)
    if lost < hp or not lost:
        return
    if lost - hp >= most and not (blow.spares and hp):
        dying.die(scene, who)
    elif not hp:
        dying.add_failures(scene, who, 2 if blow.critical else 1)
    elif _endures(scene.now, who):
        wounded = scene.edit(who)
        wounded.damage, wounded.spent = most - 1, replace(who.spent, endurance=True)
        scene.say(f"{who.name} refuses to fall.", who, verdict="Still standing")
        scene.say(f"Relentless Endurance leaves {who.name} with 1 HP.", who, audience=numbers_audience(who))
    else:
        dying.fall(scene, who, spared=blow.spares)


def _endures(world: World, who: Character) -> bool:
    return stats.of(world, who).species.relentless and not who.spent.endurance


def enough_to_drop(world: World, who: Character, *, spares: bool) -> float:
    """The least damage that takes them out. Only killing them outright stops an ork who can still endure."""
    left = max(1, stats.hp(world, who) + who.temporary_hp)
    if who.dying or not _endures(world, who):
        return left
    return inf if spares else left + stats.of(world, who).max_hp


def heal(scene: Scene, patient: Character, amount: int) -> None:
    who = scene.current(patient)
    if who.dead:
        scene.say(f"{who.name} is past healing.", who, verdict="Past healing")
        return
    if stats.of(scene.now, who).value("no-healing") > 0:
        scene.say(f"{who.name} cannot regain HP for now.", who, verdict="No healing")
        return
    hp, most = stats.hp(scene.now, who), stats.of(scene.now, who).max_hp
    after = min(most, hp + amount)
    scene.say(
        f"{who.name} regains {after - hp} HP, and has {after} of {most}.",
        who,
        audience=numbers_audience(who),
        verdict=f"Heals {after - hp} HP",
        tone=Tone.GOOD,
    )
    if after > hp:
        set_hp(scene, who, after)


def set_hp(scene: Scene, character: Character, hp: int) -> None:
    who = scene.current(character)
    before = stats.hp(scene.now, who)
    scene.edit(who).damage = max(0, stats.of(scene.now, who).max_hp - hp)
    if hp and not before:
        dying.revive(scene, who, hp)
        scene.say(
            f"{who.name} is back{', and prone' if who.build.kind.living else ''}.",
            who,
            verdict="Back up",
            tone=Tone.GOOD,
        )
    elif before and not hp:
        dying.fall(scene, who)


def set_exhaustion(scene: Scene, character: Character, level: int) -> None:
    """A maximum that halves caps the HP, and one that comes back heals nothing."""
    before = scene.current(character)
    hp, after = stats.hp(scene.now, before), replace(before, exhaustion=level)
    scene.put(replace(after, damage=max(0, stats.of(scene.now, after).max_hp - hp)))
    strain = stats.of(scene.now, after).overstrain if level > before.exhaustion else 0
    if level + strain >= stats.FATAL and not before.dead:
        dying.die(scene, before)
