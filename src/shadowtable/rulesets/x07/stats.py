"""A character's numbers as they stand, each with its parts."""

from shadowtable.engine.model.effects import Effect, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import remembered
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.building.passives import passives
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, PHYSICAL_ATTRIBUTES, VOCABULARY

STABLE = "stabilised"
STRAYED = "strayed"  # From a totem's path.
NATURAL_ARMOR = {Kind.VEHICLE: "Hull", Kind.STRUCTURE: "Plating"}


def effects_on(world: World, character: Character) -> tuple[Effect, ...]:
    lasting = passives(world.settings, character.build)
    if character.effects and character.effect(STRAYED):
        lasting = tuple(effect for effect in lasting if effect.key != "totem")
    return lasting + character.effects


@remembered
def stat(world: World, character: Character, name: str) -> Explained:
    """An attribute, or any other stat of the vocabulary."""
    changes = parts_from(effects_on(world, character), (name,))
    return Explained(VOCABULARY.stats[name], (*_base(world, character, name), *changes))


@remembered
def value(world: World, character: Character, name: str) -> int:
    return max(0, stat(world, character, name).value)


def level_for(character: Character, attribute: str) -> Part:
    """What an NPC has in place of an attribute or a skill."""
    build = character.build
    if build.kind is Kind.CREATURE:
        return Part("Body", build.level) if attribute in PHYSICAL_ATTRIBUTES else Part("Mind", build.mind)
    return Part(
        {Kind.SPIRIT: "Force", Kind.VEHICLE: "System", Kind.IC: "System"}.get(build.kind, "Level"), build.level
    )


@remembered
def regenerates(world: World, character: Character) -> int:
    return 0 if character.dead else value(world, character, "regeneration")


def edge_left(world: World, character: Character) -> int:
    return max(0, value(world, character, "edge") - character.edge_spent)


def track_size(world: World, character: Character) -> int:
    by_strength = character.kind in (Kind.VEHICLE, Kind.STRUCTURE)
    return character.build.attributes["str"] if by_strength else world.settings.boxes


@remembered
def is_out(world: World, character: Character) -> bool:
    """Unconscious, crashed, disrupted, holed or dead."""
    monitor = character.monitor
    return character.dead or max(monitor.physical, monitor.stun) >= track_size(world, character)


def is_dying(world: World, character: Character) -> bool:
    deadly = character.kind.living and character.monitor.physical >= world.settings.boxes
    return deadly and not character.dead and not character.effect(STABLE)


def _base(world: World, character: Character, name: str) -> list[Part]:
    build = character.build
    if name == "str" and build.kind in (Kind.VEHICLE, Kind.STRUCTURE) and character.monitor.physical:
        return [Part("Natural", build.attributes[name]), Part("Damage", -character.monitor.physical)]
    if name in ATTRIBUTES:
        if name in build.attributes or build.kind is Kind.RUNNER:
            return [Part("Natural", build.attributes.get(name, 1))]
        return [level_for(character, name)]
    bases = {
        "armor": Part(NATURAL_ARMOR.get(build.kind, "Hide"), build.armor),
        "initiative": Part("Base", world.settings.initiative),
        "initiative_dice": Part("Base", 1),
        "edge": Part("Base", world.settings.edge + build.edge if build.kind is Kind.RUNNER else 0),
    }
    return [bases[name]] if name in bases and bases[name].amount else []
