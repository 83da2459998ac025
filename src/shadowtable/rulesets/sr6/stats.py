"""A character's numbers as they are now."""

from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import remembered
from shadowtable.rulesets.sr6.building.rules import by_build, natural, passives
from shadowtable.rulesets.sr6.health.rules import Sizes, unconscious
from shadowtable.rulesets.sr6.settings import BASE
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Armor, Damage, Slot, Weapon
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, EIGHT, label

MOST_INITIATIVE_DICE = 5
UNARMED = "unarmed"


def stat(world: World, character: Character, name: str) -> Explained:
    settings, build = world.settings, character.build
    base = natural(settings, build, name) if name in ATTRIBUTES else int(name == "initiative_dice")
    parts = parts_from((*passives(settings, build), *character.effects), (name,))
    number = Explained(label(name), (Part("Natural", base), *parts))
    if name in ATTRIBUTES:
        added = sum(part.amount for part in parts if part.amount > 0)
        number = number.plus("Above the augmented maximum", min(0, settings.most_augmentation - added))
    if name == "initiative_dice":
        number = number.plus("Above the maximum", min(0, MOST_INITIATIVE_DICE - number.value))
    return number.plus("At least", max(0, int(name in EIGHT) - number.value))


@by_build
def value(world: World, character: Character, name: str) -> int:
    return stat(world, character, name).value


@by_build
def sizes(world: World, character: Character) -> Sizes:
    body, willpower = value(world, character, "body"), value(world, character, "willpower")
    boxes, tough = world.settings.boxes, value(world, character, "physical_boxes")
    if character.build.group:
        return Sizes(boxes + (max(body, willpower) + 1) // 2 + tough, 0, 2 * body)
    return Sizes(boxes + (body + 1) // 2 + tough, boxes + (willpower + 1) // 2, 2 * body)


@remembered
def is_out(world: World, character: Character) -> bool:
    return character.dead or unconscious(character.monitor, sizes(world, character))


@by_build
def initiative(world: World, character: Character) -> Explained:
    """Without passing effects, which move the score as they come and go."""
    parts = [Part(label(name), value(world, character, name)) for name in ("reaction", "intuition")]
    built_in = parts_from(passives(world.settings, character.build), ("initiative",))
    return Explained("Initiative", (*parts, *built_in))


def worn(world: World, character: Character) -> list[Armor]:
    """The best piece in each slot. A damaged one stays on until it is changed."""
    return _best_pieces(world, character, character.stowed)


@by_build
def _best_pieces(world: World, character: Character, stowed: tuple[str, ...]) -> list[Armor]:
    pieces = (world.settings.row(pick) for pick in character.build.picked("armor") if pick.key not in stowed)
    by_slot = {piece.slot: piece for piece in sorted(pieces, key=lambda each: (each.defense, each.key))}
    return list(by_slot.values())


def protection(character: Character, piece: Armor) -> int:
    return max(0, piece.defense - character.wear.get(piece.key, 0))


def most_exposed(world: World, character: Character) -> Armor | None:
    """The piece that acid or cold would damage."""
    pieces = [
        each for each in worn(world, character) if each.slot is not Slot.NATURAL and protection(character, each)
    ]
    return max(pieces, key=lambda each: (protection(character, each), each.defense), default=None)


@remembered
def armor(world: World, character: Character) -> Explained:
    pieces = (Part(piece.name, protection(character, piece)) for piece in worn(world, character))
    others = parts_from((*passives(world.settings, character.build), *character.effects), ("armor",))
    return Explained("Armor", (*pieces, *others))


@remembered
def defense_rating(world: World, character: Character) -> Explained:
    body = Part("Body", value(world, character, "body"))
    return Explained("Defense Rating", (body, *armor(world, character).parts))


@by_build
def weapons(world: World, character: Character) -> tuple[Weapon, ...]:
    """Their fists come last."""
    hard = world.settings.metatypes[character.build.metatype].hard_fists
    fists = Weapon(
        key=UNARMED,
        name="Unarmed",
        skill="close_combat",
        specialization="Unarmed",
        damage=2,
        kind=Damage.PHYSICAL if hard else Damage.STUN,
        attack_ratings=(value(world, character, "reaction"),),
        adds_strength=True,
        origin=BASE,
    )
    return (*map(world.settings.row, character.build.picked("weapons")), fists)


def loaded(character: Character, weapon: Weapon) -> int:
    return max(0, weapon.ammo - character.fired.get(weapon.key, 0))


def devices(world: World, character: Character) -> dict[str, str]:
    return {pick.key: world.settings.row(pick).name for pick in character.build.picked("devices")}
