"""A character's numbers, each able to say where it came from."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model import stats
from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.widgets import Section
from shadowtable.rulesets.sr2.build import Build, Magic
from shadowtable.rulesets.sr2.combat.tables import Critter, CritterPower
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.tables import Loss
from shadowtable.rulesets.sr2.magic.tables import AdeptPower
from shadowtable.rulesets.sr2.rigging.tables import Vehicle
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Armor, Vision
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, RATED, VOCABULARY

ESSENCE = Decimal(6)
NATURAL_MOST = 6
_KIT = ("ware", "gear", "armor", "weapons")
_OF_A_SPIRIT = dict.fromkeys(RATED, 1) | {"ballistic": 2, "combat_pool": 0, "karma_pool": 0}
"""How many times its Force."""

Sheet = Callable[[World, Character], Sequence[Section]]


class Stats(stats.Stats[Settings, Build]):
    stopped: frozenset[str] = frozenset()  # The cyberware that has stopped or cut out.
    stale: Mapping[str, int] = {}  # How far each skill has dropped.

    @worked_out
    def working(self) -> list[Pick]:
        return [pick for pick in self.build.picks if pick.table != "ware" or pick.key not in self.stopped]

    @worked_out
    def explained(self) -> dict[str, Explained]:
        """Every stat of the vocabulary. Each rests only on those before it."""
        found: dict[str, Explained] = {}
        for name, label in VOCABULARY.stats.items():
            found[name] = Explained(
                label, (*self._base(name, found), *self._scar(name), *self.modifiers((name,)))
            )
        return found

    @worked_out
    def values(self) -> dict[str, int]:
        return {name: max(1 if name in ATTRIBUTES else 0, each.value) for name, each in self.explained.items()}

    @worked_out
    def natural_reaction(self) -> int:
        return sum(natural(self.settings, self.build, name) for name in ("quickness", "intelligence")) // 2

    @worked_out
    def powers(self) -> list[tuple[AdeptPower, int]]:
        """An adept's, each with its level."""
        return [(self.settings.row(pick), pick.level) for pick in self.build.picked("adept_powers")]

    @worked_out
    def critter(self) -> Critter | None:
        return self.settings.critters[self.build.critter] if self.build.critter else None

    @worked_out
    def critter_powers(self) -> list[CritterPower]:
        return [self.settings.critter_powers[key] for key in self.critter.powers] if self.critter else []

    @worked_out
    def vehicle(self) -> Vehicle | None:
        return self.settings.vehicles[self.build.vehicle] if self.build.vehicle else None

    @kept
    def having(self, column: str) -> list[tuple[Any, Pick]]:
        """The gear, and the ware that works, with something in this column. The highest level comes first."""
        picks = sorted(self.working, key=lambda pick: (-pick.level, pick.key))
        rows = ((self.settings.row(pick), pick) for pick in picks if pick.table in _KIT)
        return [(row, pick) for row, pick in rows if getattr(row, column, None)]

    def level_of(self, column: str) -> int:
        return next((pick.level for _row, pick in self.having(column)), 0)

    @worked_out
    def eyes(self) -> set[Vision]:
        rows: list[Any] = [self.settings.metatypes[self.build.metatype], *self.critter_powers]
        return {row.vision for row in (*rows, *(row for row, _ in (*self.having("vision"), *self.powers)))}

    @worked_out
    def chipped(self) -> dict[str, int]:
        """The skills that they can use from skillsofts."""
        most = {"active": self.level_of("skillwires"), "knowledge": 100} if self.having("reads_chips") else {}
        chips = reversed(self.having("chip"))
        return {
            pick.option: rating for row, pick in chips if (rating := min(pick.level, most.get(row.chip, 0)))
        }

    @worked_out
    def sights(self) -> list[tuple[Part, int]]:
        """Best first, each with how far it works, or 0 for any distance."""
        rows = (self.settings.row(pick) for pick in self.working if pick.table in ("ware", "gear"))
        found = [(Part(row.name, -row.sight), getattr(row, "sight_range", 0)) for row in rows if row.sight]
        return sorted(found, key=lambda each: (each[0].amount, each[1], each[0].label))

    def sight(self, metres: int) -> list[Part]:
        """The best one that works that far, if any does."""
        return [part for part, limit in self.sights if not limit or metres <= limit][:1]

    @kept
    def modifiers(self, tags: tuple[str, ...], channel: str = "") -> tuple[Part, ...]:
        return tuple(parts_from(self._in_force, tags, channel))

    @worked_out
    def _in_force(self) -> tuple[Effect, ...]:
        owned = (self.settings.row(pick).effect(pick.level) for pick in self.working)
        missing = (row.effect() for row in self.missing)
        return (
            self.settings.metatypes[self.build.metatype].effect(),
            *owned,
            *missing,
            *self._nature(),
            *self.effects,
        )

    def _nature(self) -> list[Effect]:
        if not (critter := self.critter):
            return []
        keen = Modifier("noticing", critter.perception - critter.attributes.get("intelligence", 1))
        return [Effect("perception", "Perception", (keen,)), *(row.effect() for row in self.critter_powers)]

    def _printed(self) -> Mapping[str, int]:
        """The figures that a critter's or a vehicle's row gives, where a person's are worked out."""
        if vehicle := self.vehicle:
            armor = dict.fromkeys(("ballistic", "impact"), vehicle.armor)
            return armor | {
                "body": vehicle.body,
                "reaction": 2 * vehicle.pilot,
                "combat_pool": 0,
                "karma_pool": 0,
            }
        if critter := self.critter:
            armor = dict.fromkeys(("ballistic", "impact"), critter.armor)
            return armor | {"reaction": critter.reaction, "initiative_dice": critter.initiative_dice}
        return {}

    @worked_out
    def missing(self) -> list[Loss]:
        """The limbs and senses that are lost and not replaced, or whose replacement has stopped."""
        if not (self.build.lost or self.stopped):
            return []
        losses, dead = self.settings.losses, list[Loss]()
        lost = [losses[key] for key in self.build.lost]
        for pick in sorted(self.build.picked("ware"), key=lambda pick: pick.key):
            parts = self.settings.row(pick).replaces
            replaced = [row for row in lost if row.part in parts][: pick.level]
            lost = [row for row in lost if row not in replaced]
            if pick.key in self.stopped:
                dead += replaced or [row for row in losses.values() if row.part in parts][:1]
        return [*lost, *dead]

    def _base(self, name: str, known: Mapping[str, Explained]) -> list[Part]:
        metatype = self.settings.metatypes[self.build.metatype]
        if (spirit := self.build.spirit) and name in _OF_A_SPIRIT:
            return [Part("Force", spirit.level)] * _OF_A_SPIRIT[name]
        if (kind := self.vehicle or self.critter) and name in (printed := self._printed()):
            return [Part(kind.name, printed[name])]
        if name in ATTRIBUTES:
            bought, racial = Part("Base", self.build.attributes.get(name, 1)), metatype.attributes.get(name, 0)
            return [bought, Part(metatype.name, racial)] if racial else [bought]
        match name:
            case "reaction":
                return [_half_of(known, "quickness", "intelligence")]
            case "initiative_dice":
                return [Part("Base", 1)]
            case "combat_pool":
                burden = self._burden(max(1, known["quickness"].value))
                return [_half_of(known, "quickness", "intelligence", "willpower"), *burden]
            case "half_impact":
                return [Part("Half of Impact armor", known["impact"].value // 2)]
            case "half_ballistic":
                return [Part("Half of Ballistic armor", known["ballistic"].value // 2)]
            case "flechette":
                return [
                    Part("Armor against flechette", max(known["ballistic"].value, 2 * known["impact"].value))
                ]
            case "karma_pool":
                return [Part(metatype.name, metatype.karma_pool)]
            case "ballistic" | "impact":
                return [Part(each.name, getattr(each, name)) for each in self._worn(name)]
        return []

    def _scar(self, name: str) -> list[Part]:
        return [Part("Lasting damage", -self.build.scars[name])] if name in self.build.scars else []

    def _worn(self, rating: str) -> list[Armor]:
        """The best piece for this rating, and whatever adds to it."""
        owned: list[Armor] = sorted(
            map(self.settings.row, self.build.picked("armor")), key=lambda each: each.key
        )
        suits = sorted((each for each in owned if not each.adds), key=lambda each: -getattr(each, rating))
        return [*suits[:1], *(each for each in owned if each.adds)]

    def _burden(self, quickness: int) -> list[Part]:
        heavy = (each for each in self._worn("ballistic") if each.heavy)
        return [Part(each.name, quickness - each.ballistic) for each in heavy if each.ballistic > quickness]


def of(world: World, character: Character) -> Stats:
    effects = character.effects and tuple([each for each in character.effects if each.modifiers])
    sound = Stats.of(world.settings, character.build.identity, effects)
    if not (character.wear or character.stale):
        return sound
    stopped = frozenset(key for key, wear in character.wear.items() if world.settings.upkeep and not wear.works)
    return _run_down(sound, stopped, tuple(character.stale.items()))


@kept
def _run_down(sound: Stats, stopped: frozenset[str], stale: tuple[tuple[str, int], ...]) -> Stats:
    worn = Stats(sound.settings, sound.build, sound.effects)
    worn.stopped, worn.stale = stopped, dict(stale)
    return worn


def _half_of(known: Mapping[str, Explained], *names: str) -> Part:
    label = f"Half of {' + '.join(ATTRIBUTES[name] for name in names)}"
    return Part(label, sum(max(1, known[name].value) for name in names) // 2)


def natural(settings: Settings, build: Build, name: str) -> int:
    racial = settings.metatypes[build.metatype].attributes.get(name, 0)
    return build.attributes.get(name, 1) + racial - build.scars.get(name, 0)


def essence_cost(settings: Settings, pick: Pick) -> Decimal:
    costs: tuple[Decimal, ...] = settings.row(pick).essence
    return (
        costs[min(pick.level, len(costs)) - 1] * settings.grades[pick.grade or "normal"].essence_percent / 100
    )


def essence_spent(settings: Settings, build: Build) -> Decimal:
    return plain(sum((essence_cost(settings, pick) for pick in build.picked("ware")), Decimal(0)))


def essence(settings: Settings, build: Build) -> Decimal:
    if build.spirit:
        return Decimal(build.spirit.level)
    return plain(max(Decimal(0), ESSENCE - essence_spent(settings, build) - build.scars.get("essence", 0)))


def magic(settings: Settings, build: Build) -> int:
    return 0 if build.magic is Magic.MUNDANE else max(0, int(essence(settings, build)) - build.magic_lost)


def plain(amount: Decimal) -> Decimal:
    """Without trailing zeros."""
    return Decimal(f"{amount.normalize():f}")


def wounds(world: World, who: Character) -> int:
    """Their wound modifier, without the boxes that they do not feel."""
    modifier = health.wound_modifier(world.settings, who.monitor)
    if modifier and (numb := of(world, who).values["pain_resistance"]):
        return health.wound_modifier(world.settings, who.monitor, numb)
    return modifier


def for_healing(settings: Settings, build: Build, name: str) -> int:
    """The natural rating, with what an adept has made of it."""
    improved = (pick.level for pick in build.picked("adept_powers") if settings.row(pick).raises == name)
    return natural(settings, build, name) + sum(improved)


def pool_left(world: World, character: Character) -> int:
    if is_out(character):
        return 0
    return max(0, of(world, character).values["combat_pool"] - world.phase(character).pool)


def is_out(character: Character) -> bool:
    return character.dead or health.is_down(character.monitor)


def personal(sheet: Sheet) -> Sheet:
    """For a part of the sheet that a person and their own pools decide. Most commands leave it as it was."""

    def recalled(world: World, who: Character) -> Sequence[Section]:
        if who.ride or who.build.vehicle or who.build.ice or who.persona.jacked_in:
            return sheet(world, who)
        basis = who, world.fighting(who), world.phase(who)
        return stats.while_unchanged(of(world, who), (sheet, who.id), basis, lambda: sheet(world, who))

    return recalled
