"""What follows from a build, worked out once for each change to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.rulesets.d20.build import Build, Size
from shadowtable.rulesets.d20.rows import ARMOR_GROUPS, WEAPON_GROUPS, Armor, Knack, Species
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.vocabulary import ABILITIES, DISADVANTAGE, IMMUNITY

NO_SPECIES = Species(key="", name="")
SHIELDS = "shields"
_UNTRAINED = tuple(Modifier(f"roll.{ability}", 1, DISADVANTAGE) for ability in ("str", "dex"))


@dataclass(frozen=True)
class Traits:
    species: Species
    size: Size
    speed: int
    knacks: tuple[Pick, ...]  # Talents and feats, the free ones included.
    ranks: Counter[str]  # How often each was taken.
    skills: frozenset[str]
    saves: frozenset[str]
    proficiencies: frozenset[str]
    hit_dice: Counter[int]
    suit: Armor | None
    shield: Armor | None
    hampered: bool  # By armor that they are not proficient with.
    modifiers: Mapping[str, list[tuple[Effect, Modifier]]]  # By what they change.
    derived: dict[object, Any] = field(default_factory=dict)  # See `modifiers.lasting`.


def species_of(settings: Settings, build: Build) -> Species:
    return settings.species[build.species] if build.species else NO_SPECIES


def free_knacks(settings: Settings, build: Build) -> list[Pick]:
    """The first class's core talents, and the species' feats."""
    core = settings.classes[build.first_class].core_talents if build.first_class else ()
    return [
        *(Pick("talents", key) for key in core),
        *(Pick("feats", key) for key in species_of(settings, build).feats),
    ]


def free_skills(settings: Settings, build: Build) -> set[str]:
    background = settings.backgrounds[build.background].skills if build.background else ()
    return {*background, *species_of(settings, build).skills}


def class_proficiencies(settings: Settings, build: Build) -> set[str]:
    return {group for key in build.levels for group in settings.classes[key].proficiencies}


@lru_cache(maxsize=2048)
def traits(settings: Settings, build: Build, stowed: tuple[str, ...] = ()) -> Traits:
    species, block = species_of(settings, build), build.block
    knacks = (*free_knacks(settings, build), *build.picked("talents"), *build.picked("feats"))
    ranks: Counter[str] = Counter()
    for pick in knacks:
        ranks[pick.key] = ranks[pick.key] + pick.count if settings.row(pick).repeats else 1
    proficiencies = _proficiencies(settings, build, ranks)
    owned: list[Armor] = [settings.row(pick) for pick in build.picked("armor") if pick.key not in stowed]
    suit = max((each for each in owned if each.group != SHIELDS), key=_quality, default=None)
    shield = max((each for each in owned if each.group == SHIELDS), key=_quality, default=None)
    worn = [each for each in (suit, shield) if each]
    hampered = any(each.group not in proficiencies for each in worn)
    effects = [
        *_natural(species, build),
        *_learned({pick.key: settings.row(pick) for pick in knacks}, ranks, build.level),
        *(
            Effect(each.key, each.name, (Modifier("ballistic", each.ballistic), *each.modifiers))
            for each in worn
        ),
        *(settings.row(pick).effect() for pick in build.picked("gear")),
        *([Effect("untrained", "Untrained in this armor", _UNTRAINED)] if hampered else []),
    ]
    hit_dice: Counter[int] = Counter({8: block.level} if block else {})
    for key, count in build.levels.items():
        hit_dice[settings.classes[key].hit_die] += count
    return Traits(
        species,
        size=block.size if block else species.size,
        speed=block.speed if block else species.speed,
        knacks=knacks,
        ranks=ranks,
        skills=frozenset({*build.skills, *free_skills(settings, build)}),
        saves=frozenset(block.saves if block else settings.classes[build.first_class].saves),
        proficiencies=proficiencies,
        hit_dice=hit_dice,
        suit=suit,
        shield=shield,
        hampered=hampered,
        modifiers=_by_target(effects),
    )


def _quality(armor: Armor) -> tuple[int, int, str]:
    return armor.ac, armor.ballistic, armor.key


def _proficiencies(settings: Settings, build: Build, ranks: Counter[str]) -> frozenset[str]:
    if build.block:
        return frozenset(WEAPON_GROUPS | ARMOR_GROUPS)
    known = class_proficiencies(settings, build)
    weapons = (pick.option for pick in build.picks if pick.key == "weapon-training")
    armor = [group for group in ARMOR_GROUPS if group not in known][: ranks["armor-training"]]
    return frozenset({*known, *weapons, *armor})


def _natural(species: Species, build: Build) -> Iterator[Effect]:
    favoured = build.favoured if species.chosen_abilities else ()
    modifiers = (*species.modifiers, *(Modifier(ability, 1) for ability in favoured))
    if block := build.block:
        # A stat block's scores and hit points are final.
        modifiers = tuple(each for each in modifiers if each.on not in (*ABILITIES, "hp"))
        own = (Modifier("hardness", block.hardness), Modifier("ballistic", block.ballistic))
        lifeless = () if block.kind.living else (Modifier("harm.poison", 1, IMMUNITY),)
        yield Effect("block", "Natural", (*own, *lifeless))
    yield Effect("species", species.name, modifiers, build.level)
    yield Effect("boosts", "Boosts", tuple(Modifier(*boost) for boost in build.boosts.items()))


def _learned(rows: Mapping[str, Knack], ranks: Counter[str], level: int) -> Iterator[Effect]:
    """In a talent or a feat, "per level" means the character's level."""
    for key, row in sorted(rows.items()):
        yield Effect(
            key, row.name, tuple(replace(each, by=each.by * ranks[key]) for each in row.modifiers), level
        )


def _by_target(effects: list[Effect]) -> dict[str, list[tuple[Effect, Modifier]]]:
    found = defaultdict(list)
    for effect in effects:
        for modifier in effect.modifiers:
            if modifier.by:
                found[modifier.on].append((effect, modifier))
    return dict(found)
