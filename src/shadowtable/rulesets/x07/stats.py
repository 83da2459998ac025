"""A character's numbers as they stand, each with its parts."""

from collections.abc import Callable, Sequence
from functools import partial

from shadowtable.engine.model import stats
from shadowtable.engine.model.effects import Effect, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.widgets import Section
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.building.passives import passives, worn
from shadowtable.rulesets.x07.health.rules import wound_modifier
from shadowtable.rulesets.x07.rigging.tables import Frame
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, PHYSICAL_ATTRIBUTES, VOCABULARY

STABLE = "stabilised"
STRAYED = "strayed"  # From a totem's path.
NATURAL_ARMOR = {Kind.VEHICLE: "Hull", Kind.STRUCTURE: "Plating"}
THINGS = (Kind.VEHICLE, Kind.STRUCTURE)  # Their boxes are their Strength.

Sheet = Callable[[World, Character], Sequence[Section]]


class Stats(stats.Stats[Settings, Build]):
    @worked_out
    def natural(self) -> "Stats":
        """Under no effects."""
        return Stats.of(self.settings, self.build.identity, ())

    @worked_out
    def passives(self) -> tuple[Effect, ...]:
        return self.natural.passives if self.effects else passives(self.settings, self.build)

    @worked_out
    def all_effects(self) -> tuple[Effect, ...]:
        strayed = self.is_under(STRAYED)
        return (*(each for each in self.passives if not (strayed and each.key == "totem")), *self.effects)

    @worked_out
    def initiative_shift(self) -> int:
        return sum(part.amount for part in parts_from(self.effects, ("initiative",)))

    @worked_out
    def values(self) -> dict[str, int]:
        """Each stat of the vocabulary, without its parts."""
        return {name: max(0, self.stat(name).value) for name in VOCABULARY.stats}

    @worked_out
    def immunities(self) -> set[str]:
        """The conditions that their kit keeps off."""
        kit = (*self.build.picked("ware"), *self.build.picked("gear"))
        rows = (*map(self.settings.row, kit), *worn(self.settings, self.build))
        return {row.prevents for row in rows}

    @worked_out
    def frame(self) -> Frame:
        """Of a vehicle."""
        return self.settings.frames[self.settings.row(self.build.picked("vehicles")[0]).size]

    def is_under(self, key: str) -> bool:
        return any(effect.key == key for effect in self.effects)

    @kept
    def stat(self, name: str, dents: int = 0) -> Explained:
        """An attribute, or any other stat of the vocabulary."""
        damage = [Part("Damage", -dents)] if dents and name == "str" else []
        return Explained(
            VOCABULARY.stats[name], (*self._base(name), *damage, *parts_from(self.all_effects, (name,)))
        )

    def _base(self, name: str) -> list[Part]:
        build = self.build
        if name in ATTRIBUTES:
            if name in build.attributes or build.kind is Kind.RUNNER:
                return [Part("Natural", build.attributes.get(name, 1))]
            return [level_for(build, name)]
        bases = {
            "armor": Part(NATURAL_ARMOR.get(build.kind, "Hide"), build.armor),
            "initiative": Part("Base", self.settings.initiative),
            "initiative_dice": Part("Base", 1),
            "edge": Part("Base", self.settings.edge + build.edge if build.kind is Kind.RUNNER else 0),
        }
        return [bases[name]] if name in bases and bases[name].amount else []


def of(world: World, character: Character) -> Stats:
    return Stats.of(world.settings, character.build.identity, character.effects)


def dents(character: Character) -> int:
    """The Strength that a vehicle or a wall has lost to damage."""
    return character.monitor.physical if character.build.kind in THINGS else 0


def stat(world: World, character: Character, name: str) -> Explained:
    return of(world, character).stat(name, dents(character))


def value(world: World, character: Character, name: str) -> int:
    whole = of(world, character).values[name]
    return max(0, whole - dents(character)) if name == "str" else whole


def level_for(build: Build, attribute: str) -> Part:
    """What an NPC has in place of an attribute or a skill."""
    if build.kind is Kind.CREATURE:
        return Part("Body", build.level) if attribute in PHYSICAL_ATTRIBUTES else Part("Mind", build.mind)
    return Part(
        {Kind.SPIRIT: "Force", Kind.VEHICLE: "System", Kind.IC: "System"}.get(build.kind, "Level"), build.level
    )


def wounds(world: World, character: Character) -> int:
    """How much harder their wounds make a test."""
    steps = wound_modifier(world.settings, character.monitor)
    return steps and max(0, steps - of(world, character).values["pain_tolerance"])


def regenerates(world: World, character: Character) -> int:
    return 0 if character.dead else value(world, character, "regeneration")


def edge_left(world: World, character: Character) -> int:
    return max(0, value(world, character, "edge") - character.edge_spent)


def track_size(world: World, character: Character) -> int:
    build = character.build
    return build.attributes["str"] if build.kind in THINGS else world.settings.boxes


def is_out(world: World, character: Character) -> bool:
    """Unconscious, crashed, disrupted, holed or dead."""
    if character.dead:
        return True
    monitor, size = character.monitor, track_size(world, character)
    return monitor.physical >= size or monitor.stun >= size


def is_dying(world: World, character: Character) -> bool:
    deadly = character.monitor.physical >= world.settings.boxes and character.kind.living
    return deadly and not character.dead and not character.effect(STABLE)


def personal(sheet: Sheet) -> Sheet:
    """For a part of the sheet that someone on foot alone decides. Most commands leave it as it was."""

    def recalled(world: World, who: Character) -> Sequence[Section]:
        make, basis = partial(sheet, world, who), (who, world.fighting(who))
        return stats.while_unchanged(of(world, who), (sheet, who.id), basis, make) if who.on_foot else make()

    return recalled
