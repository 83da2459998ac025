"""Acid, cold, electricity and fire: what they do on a hit, and on the turns that follow."""

from typing import NamedTuple

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import passives, pools, rolling
from shadowtable.rulesets.minced.health import elements, injury
from shadowtable.rulesets.minced.health.rules import Guard
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.stats import ENGULFED
from shadowtable.rulesets.minced.tables import Damage, Element

ACID, BURNING, IN_FLAMES = "acid", "burning", "in-flames"
FIRES = (ENGULFED, BURNING, IN_FLAMES)
LINGERING = (ACID, *FIRES)


class Harmful(NamedTuple):
    """Something that does damage. With a `force`, it is a spell."""

    damage: int
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    force: int = 0
    pierce: int = 0  # The Armor that it ignores.
    brittle: bool = False  # The target's armor is of a material that cold can break.
    astral: bool = False  # It strikes a projecting magician's astral form, and not the body.

    @property
    def called(self) -> str:
        return self.kind if self.element is Element.NONE else self.element

    @property
    def tone(self) -> Tone:
        return Tone.STUN if self.kind is Damage.STUN else Tone.PHYSICAL


def _first_hit(world: World, source: Harmful) -> tuple[Damage, int]:
    """The kind of damage that lands at once, and the Armor that it ignores."""
    if source.element is Element.NONE:
        return source.kind, source.pierce
    if source.element is Element.FIRE and not source.force:
        return Damage.PHYSICAL, max(source.pierce, world.settings.fire_pierces)
    return Damage.PHYSICAL if source.element is Element.ACID else Damage.ELEMENTAL, source.pierce


def guard_against(world: World, target: Character, source: Harmful) -> Guard:
    kind, pierce = _first_hit(world, source)
    return stats.guard(world, target, kind, source.element, pierce)


def land(scene: Scene, target: Character, source: Harmful, raw: int, net: int = 1) -> None:
    """A hit of `raw` damage, with all that its element brings."""
    kind, pierce = _first_hit(scene.world, source)
    world, before = scene.now, scene.current(target)
    lost = injury.hurt(scene, target, raw, kind, source.element, pierce=pierce, astral=source.astral)
    if source.element is Element.NONE or scene.current(target).dead:
        return
    armor = stats.value(world, before, "armor")
    match source.element:
        case Element.ACID:
            _corrode(scene, target, source.damage - 1)
        case Element.COLD:
            _chill(scene, target, lost.hp_lost, armor, brittle=source.brittle)
        case Element.ELECTRIC:
            _shock(scene, target, source.damage)
        case Element.FIRE if (source.force > armor) if source.force else (raw > max(0, armor - pierce)):
            engulf(scene, target, source.damage)
        case Element.FIRE if not source.force:
            turns = (
                (source.damage - armor) // 2 if scene.now.settings.short_burning else source.damage - armor // 2
            )
            _ignite(scene, target, 1, max(1, net), max(1, turns))


def engulf(scene: Scene, target: Character, damage: int) -> None:
    before = scene.current(target)
    already = before.effect(ENGULFED)
    damage = max(damage, already.level if already else 0)
    scene.lift(target, BURNING, IN_FLAMES)
    scene.affect(target, _effect(scene, ENGULFED, damage, f"{damage} damage at each end of their turn"))
    scene.say(f"{target.name} is engulfed in flames.", target, verdict="In flames", tone=Tone.PHYSICAL)
    injury.announce(scene, before)


def scorch(scene: Scene, target: Character, damage: int) -> None:
    """A turn spent in a fire."""
    standing = scene.current(target).effect(IN_FLAMES)
    lost = injury.hurt(scene, target, damage, Damage.PHYSICAL)
    total = lost.hp_lost if scene.now.settings.flames_after_armor else damage
    total += int(standing.details.get("total", 0)) if standing else 0
    if scene.current(target).dead:
        return
    if total > stats.value(scene.now, scene.current(target), "armor"):
        engulf(scene, target, damage)
    else:
        flames = _effect(scene, IN_FLAMES, damage, f"{damage} damage each turn", total=total)
        scene.affect(target, replace(flames, ends=standing.ends if standing else None))


def turn_begins(scene: Scene, character: Character) -> None:
    for effect in scene.current(character).effects:
        if scene.current(character).dead:
            break
        if effect.key == ACID:
            scene.say(f"Acid eats at {character.name}.", character)
            injury.hurt(scene, character, effect.level, Damage.ELEMENTAL, Element.ACID)
            scene.lift(character, ACID)
            _corrode(scene, character, effect.level - 1)
        elif effect.key == IN_FLAMES:
            scorch(scene, character, effect.level)
        elif effect.key in (BURNING, ENGULFED) and scene.current(character).effect(effect.key):
            _burn(scene, character, effect, "start")


def turn_ends(scene: Scene, character: Character) -> None:
    character = scene.current(character)
    if not character.dead and (flames := character.effect(ENGULFED)):
        _burn(scene, character, flames, "end")


def _burn(scene: Scene, character: Character, fire: Effect, when: str) -> None:
    scene.say(f"{character.name} burns at the {when} of their turn.", character)
    injury.hurt(scene, character, fire.level, Damage.ELEMENTAL, Element.FIRE)
    if fire.key == BURNING and "turns" not in fire.details:
        # Set by hand, it burns for as long as the GM said.
        scene.affect(character, replace(fire, level=fire.level + 1))
    elif fire.key == BURNING:
        growth, turns = int(fire.details["growth"]), int(fire.details["turns"]) - 1
        scene.lift(character, BURNING)
        if turns:
            _ignite(scene, character, fire.level + growth, growth, turns)
        else:
            scene.say(f"The fire on {character.name} goes out.", character)


def _ignite(scene: Scene, target: Character, damage: int, growth: int, turns: int) -> None:
    if damage == 1:
        scene.say(f"{target.name} catches fire.", target)
    doing = f"{damage} damage next turn, rising by {growth}; turns left: {turns}"
    scene.affect(target, _effect(scene, BURNING, damage, doing, growth=growth, turns=turns))


def _corrode(scene: Scene, target: Character, next_damage: int) -> None:
    _lose_armor(scene, target, 1)
    clinging = scene.current(target).effect(ACID)
    if next_damage > (clinging.level if clinging else 0):
        scene.affect(target, _effect(scene, ACID, next_damage, f"{next_damage} damage next turn"))


def _chill(scene: Scene, target: Character, taken: int, armor: int, *, brittle: bool) -> None:
    target = scene.current(target)
    if armor:
        material = pools.flat(scene.now, target, "Armor against cold", armor)
        if brittle and not rolling.roll(scene, material, unasked=True):
            scene.say(f"{target.name}'s armor shatters.", target)
            _lose_armor(scene, target, armor)
        return
    turn, build = scene.now.turn(target), target.build
    if build.kind.living and taken > stats.value(scene.now, target, "body") and not (turn and turn.frostbitten):
        scene.say(f"{target.name} is frostbitten, and loses 1 Body for good.", target)
        body = max(1, build.natural("body") - 1)
        scene.edit(target).build = replace(build, attributes={**build.attributes, "body": body})
        scene.edit_turn(target).frostbitten = True
        injury.set_harm(scene, target, target.harm)


def _shock(scene: Scene, target: Character, damage: int) -> None:
    suit, turn = passives.worn(scene.now.settings, target.build), scene.now.turn(target)
    if suit and suit.metal:
        injury.stun(scene, target, damage // 2)
    if turn and not turn.shocked:
        scene.say(f"The shock costs {target.name} {damage} initiative.", target)
        jolted = scene.edit_turn(target)
        jolted.shocked, jolted.shift = True, turn.shift - damage


def _lose_armor(scene: Scene, target: Character, amount: int) -> None:
    target = scene.current(target)
    if lost := min(amount, stats.value(scene.now, target, "armor")):
        scene.edit(target).harm = replace(target.harm, armor_lost=target.harm.armor_lost + lost)
        scene.say(f"{target.name} loses {lost} Armor.", target, audience=numbers_audience(target))


def _effect(scene: Scene, key: str, level: int, doing: str, **details: int) -> Effect:
    return replace(scene.now.settings.conditions[key].effect(level), doing=doing, details=details)


def afflicted(character: Character) -> bool:
    return not character.dead and any(effect.key in elements.LINGERING for effect in character.effects)


def leave_the_dead(scene: Scene, fallen: Character) -> None:
    if fallen.dead:
        scene.lift(fallen, *LINGERING)


def outlast_the_fight(scene: Scene) -> None:
    for character in filter(afflicted, scene.now.characters.values()):
        scene.say(f"Fire or acid is still at work on {character.name}, and goes on as time passes.", character)
