"""A character's numbers as they are now."""

from collections.abc import Sequence
from decimal import Decimal

from shadowtable.engine.model import stats
from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.minced.build import Build, Kind, Talent
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.health import rules
from shadowtable.rulesets.minced.health.rules import Guard
from shadowtable.rulesets.minced.magic.rules import essence_lost
from shadowtable.rulesets.minced.matrix.rules import WHOLE_RESONANCE
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Damage, Element
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, STATS

MILD, MODERATE, MAJOR = 1, 2, 3
LIMB_RESISTANCE = 7
UNENCUMBERED, ENCUMBERED = 3, 5  # Pounds for each point of Strength.
ENGULFED = "engulfed"
PROJECTING, ONLINE, JUMPED_IN = "projecting", "online", "jumped-in"
INVISIBLE = "invisible"
UNCONSCIOUS = "unconscious"

_MILD = Effect("fatigue", "Fatigue", (Modifier("stun_threshold", -2),))
_MODERATE = Effect(
    "fatigue", "Fatigue", (Modifier("stun_threshold", -4), Modifier("quickness", -2), Modifier("strength", -2))
)


class Stats(stats.Stats[Settings, Build]):
    """Before wounds, damaged armor and earned reputation. Its `effects` include fatigue."""

    @worked_out
    def in_force(self) -> tuple[Effect, ...]:
        """The lasting modifiers of the build, then the effects that come and go."""
        if self.effects:
            return Stats.of(self.settings, self.build.identity, ()).in_force + self.effects
        return passives.passives(self.settings, self.build)

    @worked_out
    def under(self) -> frozenset[str]:
        return frozenset(effect.key for effect in self.effects)

    @worked_out
    def essence(self) -> Decimal:
        return passives.essence(self.settings, self.build)

    @worked_out
    def pounds(self) -> int:
        return passives.pounds(self.settings, self.build)

    @kept
    def skill(self, key: str) -> int:
        return passives.rating(self.build, self.settings.skills[key])

    @kept
    def explained(self, name: str) -> Explained:
        return Explained(STATS[name], (*self._base(name), *parts_from(self.in_force, (name,))))

    @kept
    def value(self, name: str) -> int:
        return max(_least(name), self.explained(name).value)

    def felt(self, wound: int) -> int:
        """What is felt of a wound modifier."""
        return wound and max(0, wound - self.value("pain"))

    def _base(self, name: str) -> list[Part]:
        settings, build = self.settings, self.build
        if name in ATTRIBUTES:
            return [Part("Natural", build.natural(name))]
        match name:
            case "edge":
                return [Part("Natural", build.edge if build.kind is Kind.PERSON else 0)]
            case "resonance" if build.talent is Talent.TECHNOMANCER:
                return [
                    Part("Base", WHOLE_RESONANCE),
                    Part("Lost Essence", -essence_lost(settings, self.essence)),
                ]
            case "hp" if build.hp:
                return [Part("Build", build.hp)]
            case "hp":
                return [Part("Body", rules.hit_points(settings, self.value("body")))]
            case "dr" if build.kind.living:
                return [Part("Body", rules.damage_resistance(self.value("body")))]
            case "armor":
                suit = passives.worn(settings, build)
                own = [Part("Own", build.armor)] if build.armor else []
                return [Part(suit.name, suit.armor), *own] if suit else own
            case "reaction":
                training = passives.melee_training(settings, build)
                trained = [Part("Melee training", training)] if training else []
                return [Part("Quickness", self.value("quickness") // settings.reaction_step), *trained]
            case "initiative":
                return [Part("Base", settings.initiative), Part("Reaction Class", self.value("reaction"))]
            case "stun_threshold":
                return [Part("Body", self.value("body")), Part("Willpower", self.value("willpower"))]
            case "knockout":
                return [Part("Base", settings.knockout)]
            case "movement":
                slowed = settings.load_slows and self.pounds > self.value("load")
                return [
                    Part("Base", settings.movement),
                    *[Part("Encumbered", -(settings.movement // 2))] * slowed,
                ]
            case "load":
                return [Part("Strength", UNENCUMBERED * self.value("strength"))]
            case "object_resistance" if passives.limb_sets(settings, build):
                return [Part("Cyberlimbs", LIMB_RESISTANCE)]
            case "free_actions":
                return [Part("Base", 1)]
        return []


def of(world: World, character: Character) -> Stats:
    effects = character.effects
    if (effects or character.fatigue) and (stage := fatigue(world, character)):
        effects += (_MILD if stage == MILD else _MODERATE,)
    return Stats.of(world.settings, character.build.identity, effects)


def fatigue(world: World, character: Character) -> int:
    """The stage: 1 is mild, 2 moderate and 3 major."""
    if not (character.fatigue or character.effects):
        return 0
    stages = character.fatigue.values()
    stage = sum(stages) if world.settings.fatigue_adds else max(stages, default=0)
    return max(stage, MAJOR if character.effect(ENGULFED) else 0)


def stat(world: World, character: Character, name: str) -> Explained:
    found = of(world, character).explained(name)
    if name == "armor":
        found = found.plus("Damaged", -character.harm.armor_lost)
    found = found.plus("Earned", character.reputation.get(name, 0))
    return found.plus("The least there is", max(0, _least(name) - found.value))


def value(world: World, character: Character, name: str) -> int:
    found = of(world, character).value(name)
    if name == "armor":
        return max(0, found - character.harm.armor_lost)
    return found + character.reputation.get(name, 0) if character.reputation else found


def _least(name: str) -> int:
    if name in ATTRIBUTES or name == "hp":
        return 1
    return -99 if name in ("initiative", "street_cred") else 0


def skill(world: World, character: Character, key: str) -> int:
    return of(world, character).skill(key)


def hp_left(world: World, character: Character) -> int:
    return max(0, value(world, character, "hp") - character.harm.hp_lost)


def edge_left(world: World, character: Character) -> int:
    return max(0, value(world, character, "edge") - character.edge_spent)


def wound(world: World, character: Character) -> int:
    """The wound modifier that is felt."""
    return character.harm.wound and of(world, character).felt(character.harm.wound)


def guard(
    world: World, character: Character, kind: Damage, element: Element = Element.NONE, pierce: int = 0
) -> Guard:
    """`pierce` is the Armor that is ignored."""
    return _guard(of(world, character), kind, element, pierce + character.harm.armor_lost)


@kept
def _guard(now: Stats, kind: Damage, element: Element, bypassed: int) -> Guard:
    body = now.value("body")
    if kind is Damage.ELEMENTAL:
        attuned = now.build.option("elemental-focus") == element
        return Guard(body, now.value("er") + (2 if attuned else 0))
    if kind not in (Damage.PHYSICAL, Damage.MAGICAL):
        return Guard(body)
    resistance = now.value("dr" if kind is Damage.PHYSICAL else "mr")
    armored = kind is Damage.PHYSICAL or now.settings.armor_stops_magic
    return Guard(body, resistance + (max(0, now.value("armor") - bypassed) if armored else 0))


def is_out(world: World, character: Character) -> bool:
    if character.dead or (character.effects and character.effect(UNCONSCIOUS)):
        return True
    harm = character.harm
    if not (harm.wound or harm.stun):
        return False
    now = of(world, character)
    if harm.wound and now.felt(harm.wound) >= now.value("knockout"):
        return True
    return harm.stun > 0 and (fatigue(world, character) >= MAJOR or harm.stun > now.value("stun_threshold"))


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
    return not character.build.kind.digital


def if_all_hidden(group: Sequence[Character]) -> Sequence[Character]:
    """What befalls a group is a secret only if none of them is in sight."""
    return group if all(each.hidden for each in group) else ()
