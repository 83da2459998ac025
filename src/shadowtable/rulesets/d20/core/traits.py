"""What follows from a build and the armor that is worn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.stats import Stats
from shadowtable.rulesets.d20.build import Build, Kind, Size
from shadowtable.rulesets.d20.magic.tables import Gift, Spell
from shadowtable.rulesets.d20.rigging.rules import size_penalty
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.tables import (
    ARMOR_GROUPS,
    CLOTHING,
    SHIELDS,
    WEAPON_GROUPS,
    Armor,
    Knack,
    Species,
)
from shadowtable.rulesets.d20.vocabulary import ABILITIES, DISADVANTAGE, IMMUNITY

NO_SPECIES = Species(key="", name="")
CARRIED = ("weapons", "armor", "gear")
_UNTRAINED = tuple(Modifier(f"roll.{ability}", 1, DISADVANTAGE) for ability in ("str", "dex"))


class Traits(Stats[Settings, Build]):
    stowed: tuple[str, ...] = ()

    @worked_out
    def species(self) -> Species:
        return species_of(self.settings, self.build)

    @property
    def size(self) -> Size:
        return (self.build.block or self.species).size

    @worked_out
    def knacks(self) -> tuple[Pick, ...]:
        """Talents and feats, the free ones included."""
        build = self.build
        return (*free_knacks(self.settings, build), *build.picked("talents"), *build.picked("feats"))

    @worked_out
    def ranks(self) -> Counter[str]:
        """How often each knack was taken."""
        ranks: Counter[str] = Counter()
        for pick in self.knacks:
            ranks[pick.key] = ranks[pick.key] + pick.count if self.settings.row(pick).repeats else 1
        return ranks

    @worked_out
    def skills(self) -> set[str]:
        return {*self.build.skills, *free_skills(self.settings, self.build)}

    def chosen(self, what: str) -> list[str]:
        """The options of those talents and feats that choose such a thing."""
        return [pick.option for pick in self.knacks if self.settings.row(pick).chooses == what]

    @worked_out
    def expertise(self) -> set[str]:
        doubled = (key for pick in self.knacks for key in self.settings.row(pick).doubles)
        return {*self.build.expertise, *doubled, *self.chosen("vehicle-skill")}

    @worked_out
    def saves(self) -> tuple[str, ...]:
        return (
            *(self.build.block or self.settings.classes[self.build.first_class]).saves,
            *self.chosen("save"),
        )

    @worked_out
    def proficiencies(self) -> set[str]:
        if self.build.block:
            return {*WEAPON_GROUPS, *ARMOR_GROUPS}
        known = class_proficiencies(self.settings, self.build)
        known |= {group for pick in self.knacks for group in self.settings.row(pick).teaches}
        armor = [group for group in ARMOR_GROUPS if group not in known][: self.ranks["armor-training"]]
        return {*known, *self.chosen("weapon-group"), *armor}

    @worked_out
    def hit_dice(self) -> Counter[int]:
        dice: Counter[int] = Counter({8: self.build.level} if self.build.block else {})
        for key, count in self.build.levels.items():
            dice[self.settings.classes[key].hit_die] += count
        return dice

    @worked_out
    def suit(self) -> Armor | None:
        return max((each for each in self._at_hand() if each.group != SHIELDS), key=_quality, default=None)

    @worked_out
    def shield(self) -> Armor | None:
        return max((each for each in self._at_hand() if each.group == SHIELDS), key=_quality, default=None)

    @worked_out
    def worn(self) -> list[Armor]:
        return [each for each in (self.suit, self.shield) if each]

    @worked_out
    def hampered(self) -> bool:
        """By armor that they are not proficient with."""
        return any(each.group not in (CLOTHING, *self.proficiencies) for each in self.worn)

    @worked_out
    def spells(self) -> list[Spell]:
        if self.hampered or not self.ranks["spellcasting"]:
            return []
        known = (*self.settings.common_spells, *map(self.settings.row, self.build.picked("spells")))
        return list({each.key: each for each in known}.values())

    @worked_out
    def powers(self) -> dict[str, tuple[Gift, str]]:
        """By key, each with the key of the gear that it uses up, if any."""
        build, found = self.build, dict[str, tuple[Gift, str]]()
        for pick in (*self.carried("gear"), *build.picked("implants"), *self.knacks):
            row = self.settings.row(pick)
            spent = pick.key if pick.table == "gear" and row.used_up else ""
            found |= {key: (self.settings.powers[key], spent) for key in row.powers}
        return found

    @worked_out
    def strain(self) -> int:
        picks = self.build.picked("implants")
        return sum(self.settings.row(pick).strain * pick.level * pick.count for pick in picks)

    @worked_out
    def weight(self) -> Decimal:
        """Of all that is worn and carried."""
        pounds = Decimal(0)
        for pick in (pick for table in CARRIED for pick in self.carried(table)):
            row = self.settings.row(pick)
            fitted = pick.table == "armor" or (pick.table == "gear" and row.clothing)
            pounds += row.weight * pick.count * (self.species.armor_percent if fitted else 100) / 100
        return pounds

    def carried(self, table: str) -> list[Pick]:
        return [pick for pick in self.build.picked(table) if pick.key not in self.stowed]

    @worked_out
    def modifiers(self) -> Mapping[str, list[tuple[Effect, Modifier]]]:
        """By what they change."""
        build, row = self.build, self.settings.row
        # A stat block's hit points have its feats in them.
        counted = (each for each in self.knacks if not (build.block and each.key == "sturdy"))
        return _by_target(
            [
                *_natural(self.settings, self.species, build),
                *_learned({pick.key: row(pick) for pick in counted}, self.ranks, build.level),
                *(
                    Effect(each.key, each.name, (Modifier("ballistic", each.ballistic), *each.modifiers))
                    for each in self.worn
                ),
                *{pick.key: row(pick).effect() for pick in self.carried("gear")}.values(),
                *(row(pick).effect(pick.level) for pick in build.picked("implants")),
                *([Effect("untrained", "Untrained in this armor", _UNTRAINED)] if self.hampered else []),
            ]
        )

    def _at_hand(self) -> list[Armor]:
        return [self.settings.row(pick) for pick in self.carried("armor")]


def species_of(settings: Settings, build: Build) -> Species:
    if build.species == "human" and settings.human_variant:
        about = "+1 to three abilities, an extra skill, an extra feat and 2 more Karma."
        return replace(settings.species[build.species], chosen_abilities=3, karma=2, about=about)
    return settings.species[build.species] if build.species else NO_SPECIES


def free_knacks(settings: Settings, build: Build) -> list[Pick]:
    """The first class's core talents, and the species' feats."""
    core = settings.classes[build.first_class].core_talents if build.first_class else ()
    return [
        *(Pick("talents", key) for key in core if key not in build.swapped),
        *(Pick("feats", key) for key in species_of(settings, build).feats),
    ]


def free_skills(settings: Settings, build: Build) -> set[str]:
    background = settings.backgrounds[build.background].skills if build.background else ()
    given = settings.classes[build.first_class].given_skills if build.first_class else ()
    return {*background, *given, *species_of(settings, build).skills}


def class_proficiencies(settings: Settings, build: Build) -> set[str]:
    return {group for key in build.levels for group in settings.classes[key].proficiencies}


def _quality(armor: Armor) -> tuple[int, int, str]:
    return armor.ac, armor.ballistic, armor.key


def _natural(settings: Settings, species: Species, build: Build) -> Iterator[Effect]:
    favoured = build.favoured if species.chosen_abilities else ()
    modifiers = (*species.modifiers, *(Modifier(ability, 1) for ability in favoured))
    if block := build.block:
        # A stat block's scores and hit points are final.
        modifiers = tuple(each for each in modifiers if each.on not in (*ABILITIES, "hp"))
        own = (Modifier("hardness", block.hardness), Modifier("ballistic", block.ballistic))
        lifeless = () if block.kind.living else (Modifier("harm.poison", 1, IMMUNITY),)
        yield Effect("block", "Natural", (*own, *lifeless))
        if block.kind is Kind.VEHICLE and settings.vehicle_rules:
            yield Effect("size", block.size.capitalize(), (Modifier("initiative", size_penalty(block.size)),))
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
