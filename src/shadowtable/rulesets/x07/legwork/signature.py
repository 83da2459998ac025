"""How hard something is to notice, before the observer's own conditions."""

from collections.abc import Iterator

from shadowtable.engine.model.explained import Part
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import cover, crew
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.legwork.tables import Noise
from shadowtable.rulesets.x07.matrix.state import Wireless
from shadowtable.rulesets.x07.rigging import models
from shadowtable.rulesets.x07.rigging.state import Link
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.tables import Weapon

JAMMING = "jamming"
DULL_ON_THE_ASTRAL = 2
VEILS = {"sight": "invisibility", "hearing": "silence"}


def of_character(world: World, who: Character, realm: Realm, sense: str, *, moving: bool) -> Iterator[Part]:
    source = crew.driver_of(world, who) if realm is Realm.MATRIX else None
    yield Part("Cover", cover.current(world, source or who, realm))
    if realm is Realm.SOCIAL:
        yield Part("Memorable", -(who.build.has("qualities", "memorable") is not None))
    elif realm is Realm.MATRIX:
        jammer = who.effect(JAMMING)
        yield Part("Jammer", -jammer.level if jammer else 0)
    else:
        yield from stats.stat(world, who, "concealment").parts
        if realm is Realm.PHYSICAL:
            yield from stats.stat(world, who, VEILS[sense]).parts if sense in VEILS else ()
            yield from _bulk(world, who, moving=moving)
        else:
            yield from stats.stat(world, who, "astral_stealth").parts
            yield Part("An object", DULL_ON_THE_ASTRAL * (who.kind is Kind.VEHICLE))


def of_carried(settings: Settings, who: Character, size: str) -> Iterator[Part]:
    """Clothing helps with anything up to the size that it hides."""
    row, order = settings.detectability[size], list(settings.detectability)
    yield Part(f"{row.name} size", row.harder)
    hides = (settings.row(pick).hides for pick in who.build.picked("armor"))
    yield Part("Under clothing", any(each in order[order.index(size) :] for each in hides))


def noise_of(settings: Settings, weapon: Weapon) -> Noise:
    if weapon.area or (weapon.fixed and weapon.skill == "heavy_weapons"):
        return settings.noises["blast"]
    if not weapon.ranged:
        return settings.noises["melee"]
    return settings.noises["quiet" if weapon.skill == "projectiles" or weapon.fixed or weapon.quiet else "gun"]


def is_beamed(world: World, who: Character) -> bool:
    """Whether their signal is directional, so that only what sits in the beam can detect it."""
    source = crew.driver_of(world, who) or who
    if source.rig.steering and crew.steered_by(world, source):
        return source.rig.steering.link is Link.DIRECTIONAL
    return source.persona.wireless is Wireless.DIRECTIONAL


def _bulk(world: World, who: Character, *, moving: bool) -> Iterator[Part]:
    if who.kind is Kind.VEHICLE:
        frame = models.frame_of(world.settings, models.model_of(who.build))
        if size := world.settings.detectability.get(frame.key):
            yield Part(f"{size.name} size", size.harder)
        yield Part("A machine that moves", -moving)
    elif who.build.metatype == "troll" and (
        world.settings.size_counts_twice or not cover.rolled(who, Realm.PHYSICAL)
    ):
        # One who sneaks has paid for their size on the Stealth roll.
        yield Part("Troll", world.settings.detectability["huge"].harder)
