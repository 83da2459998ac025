"""A character's numbers as they are now."""

from collections.abc import Sequence
from functools import lru_cache

from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import remembered, replace
from shadowtable.rulesets.minced.build import Build, Kind, Talent
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.health import rules
from shadowtable.rulesets.minced.health.rules import Guard
from shadowtable.rulesets.minced.magic.rules import essence_lost
from shadowtable.rulesets.minced.matrix.rules import WHOLE_RESONANCE
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Harm, World
from shadowtable.rulesets.minced.tables import Damage, Element
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, STATS

MILD, MODERATE, MAJOR = 1, 2, 3
LIMB_RESISTANCE = 7
ENGULFED = "engulfed"
PROJECTING, ONLINE, JUMPED_IN = "projecting", "online", "jumped-in"
INVISIBLE = "invisible"
UNCONSCIOUS = "unconscious"

_MILD = Effect("fatigue", "Fatigue", (Modifier("stun_threshold", -2),))
_MODERATE = Effect(
    "fatigue", "Fatigue", (Modifier("stun_threshold", -4), Modifier("quickness", -2), Modifier("strength", -2))
)


def fatigue(world: World, character: Character) -> int:
    """The stage: 1 is mild, 2 moderate and 3 major."""
    if not (character.fatigue or character.effects):
        return 0
    stages = character.fatigue.values()
    stage = sum(stages) if world.settings.fatigue_adds else max(stages, default=0)
    return max(stage, MAJOR if character.effect(ENGULFED) else 0)


def passing(world: World, character: Character) -> tuple[Effect, ...]:
    """The effects that come and go."""
    stage = fatigue(world, character)
    return (*character.effects, _MILD if stage == MILD else _MODERATE) if stage else character.effects


def effects(world: World, character: Character) -> tuple[Effect, ...]:
    return passives.passives(world.settings, character.build) + passing(world, character)


def stat(world: World, character: Character, name: str) -> Explained:
    settings, build = world.settings, character.build
    parts = (
        *_base(settings, build, passing(world, character), name),
        *parts_from(effects(world, character), (name,)),
    )
    found = Explained(STATS[name], parts)
    if name == "armor":
        found = found.plus("Damaged", -character.harm.armor_lost)
    found = found.plus("Earned", character.reputation.get(name, 0))
    return found.plus("The least there is", max(0, _least(name) - found.value))


def value(world: World, character: Character, name: str) -> int:
    if character.effects or character.fatigue:
        found = _disturbed(world, character, name)
    else:
        found = _undisturbed(world.settings, character.build, name)
    if name == "armor":
        return max(0, found - character.harm.armor_lost)
    return found + character.reputation.get(name, 0) if character.reputation else found


@remembered
def _disturbed(world: World, character: Character, name: str) -> int:
    return _value(world.settings, character.build, passing(world, character), name)


def _value(settings: Settings, build: Build, over: tuple[Effect, ...], name: str) -> int:
    changing = tuple(each for each in over if each.modifiers) if over else ()
    return _worked_out(settings, build, changing, name) if changing else _undisturbed(settings, build, name)


@lru_cache(maxsize=16384)
def _undisturbed(settings: Settings, build: Build, name: str) -> int:
    return _worked_out(settings, build, (), name)


def _worked_out(settings: Settings, build: Build, over: tuple[Effect, ...], name: str) -> int:
    parts = (
        *_base(settings, build, over, name),
        *parts_from(passives.passives(settings, build) + over, (name,)),
    )
    return max(_least(name), sum(part.amount for part in parts))


def _least(name: str) -> int:
    if name in ATTRIBUTES or name == "hp":
        return 1
    return -99 if name in ("initiative", "street_cred") else 0


def _base(settings: Settings, build: Build, over: tuple[Effect, ...], name: str) -> list[Part]:
    def now(other: str) -> int:
        return _value(settings, build, over, other)

    if name in ATTRIBUTES:
        return [Part("Natural", build.natural(name))]
    match name:
        case "edge":
            return [Part("Natural", build.edge if build.kind is Kind.PERSON else 0)]
        case "resonance" if build.talent is Talent.TECHNOMANCER:
            return [
                Part("Base", WHOLE_RESONANCE),
                Part("Lost Essence", -essence_lost(settings, passives.essence(settings, build))),
            ]
        case "hp":
            return [
                Part("Build", build.hp) if build.hp else Part("Body", rules.hit_points(settings, now("body")))
            ]
        case "dr" if build.kind.living:
            return [Part("Body", rules.damage_resistance(now("body")))]
        case "armor":
            suit = passives.worn(settings, build)
            own = [Part("Own", build.armor)] if build.armor else []
            return [Part(suit.name, suit.armor), *own] if suit else own
        case "reaction":
            training = passives.melee_training(settings, build)
            trained = [Part("Melee training", training)] if training else []
            return [Part("Quickness", now("quickness") // settings.reaction_step), *trained]
        case "initiative":
            return [Part("Base", settings.initiative), Part("Reaction Class", now("reaction"))]
        case "stun_threshold":
            return [Part("Body", now("body")), Part("Willpower", now("willpower"))]
        case "knockout":
            return [Part("Base", settings.knockout)]
        case "movement":
            return [Part("Base", settings.movement)]
        case "object_resistance" if passives.limb_sets(settings, build):
            return [Part("Cyberlimbs", LIMB_RESISTANCE)]
        case "free_actions":
            return [Part("Base", 1)]
    return []


def skill(world: World, character: Character, key: str) -> int:
    return passives.rating(character.build, world.settings.skills[key])


@remembered
def rested(world: World, character: Character) -> Character:
    """Unhurt and fully loaded. Their pools are the same, and a simulation meets this state far more often."""
    return replace(character, harm=Harm(), fired={})


def hp_left(world: World, character: Character) -> int:
    return max(0, value(world, character, "hp") - character.harm.hp_lost)


def edge_left(world: World, character: Character) -> int:
    return max(0, value(world, character, "edge") - character.edge_spent)


def wound(world: World, character: Character) -> int:
    """The wound modifier that is felt."""
    return character.harm.wound and max(0, character.harm.wound - value(world, character, "pain"))


def guard(
    world: World, character: Character, kind: Damage, element: Element = Element.NONE, pierce: int = 0
) -> Guard:
    """`pierce` is the Armor that is ignored."""
    body = value(world, character, "body")
    if kind is Damage.ELEMENTAL:
        attuned = character.build.option("elemental-focus") == element
        return Guard(body, value(world, character, "er") + (2 if attuned else 0))
    if kind not in (Damage.PHYSICAL, Damage.MAGICAL):
        return Guard(body)
    resistance = value(world, character, "dr" if kind is Damage.PHYSICAL else "mr")
    armored = kind is Damage.PHYSICAL or world.settings.armor_stops_magic
    return Guard(body, resistance + (max(0, value(world, character, "armor") - pierce) if armored else 0))


@remembered
def _knocked_out(world: World, character: Character) -> bool:
    harm = character.harm
    if character.effects and character.effect(UNCONSCIOUS):
        return True
    if harm.wound and wound(world, character) >= value(world, character, "knockout"):
        return True
    if not harm.stun:
        return False
    return fatigue(world, character) >= MAJOR or harm.stun > value(world, character, "stun_threshold")


def is_out(world: World, character: Character) -> bool:
    harm = character.harm
    return character.dead or (
        bool(harm.wound or harm.stun or character.effects) and _knocked_out(world, character)
    )


def absent(character: Character) -> bool:
    """Whether their mind is out of their body: in astral space, the Matrix or a drone."""
    return bool(character.effects) and any(
        effect.key in (PROJECTING, ONLINE, JUMPED_IN) for effect in character.effects
    )


def unseen(observer: Character, target: Character) -> bool:
    """Whether the target is invisible, and the observer has not spotted them."""
    veil = target.effect(INVISIBLE)
    return veil is not None and observer.id not in (target.id, *str(veil.details.get("seen_by", "")).split())


def tangible(character: Character) -> bool:
    """Whether a bullet could find them. A projecting mage has left a body that it can."""
    return character.build.kind not in (Kind.SPRITE, Kind.IC)


def if_all_hidden(group: Sequence[Character]) -> Sequence[Character]:
    """What befalls a group is a secret only if none of them is in sight."""
    return group if all(each.hidden for each in group) else ()
