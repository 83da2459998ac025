"""A character's numbers as they are now."""

from collections.abc import Callable, Mapping, Sequence

from shadowtable.engine.model import stats
from shadowtable.engine.model.effects import Effect, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty, Hindrance
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.widgets import Section
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import rules
from shadowtable.rulesets.sr6.building.tables import Accessory
from shadowtable.rulesets.sr6.combat import outfit
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.rules import Harm, Monitor, Sizes, as_felt, penalty, unconscious
from shadowtable.rulesets.sr6.magic.tables import Spell
from shadowtable.rulesets.sr6.rigging.tables import Vehicle
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Armor, Damage, Element, Slot, Trait, Weapon
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, EIGHT, label

MOST_INITIATIVE_DICE = 5
OF_THE_FLESH = ("bleeding", "poisoned", "nauseated", "irradiated")
ON_A_MACHINE = (
    "burning",
    "corrosive",
    "zapped",
    "blinded",
    "immobilized",
    "invisible-improved",
    "silent-improved",
    "confused",
)
FLESH_AND_BLOOD = Hindrance("A machine", Faculty.MAGIC | Faculty.MATRIX | Faculty.MOVEMENT | Faculty.EXERTION)
RATED = frozenset({*ATTRIBUTES, "initiative_dice", "physical_boxes", "weapon_rating", "melee_damage"})

Sheet = Callable[[World, Character], Sequence[Section]]


class Stats(stats.Stats[Settings, Build]):
    @worked_out
    def built(self) -> "Stats":
        """With only the effects that change a rating. Most statuses do not, so its figures outlast them."""
        lasting = tuple(
            each
            for each in self.effects
            if rules.HOLDS in each.details or any(change.on in RATED for change in each.modifiers)
        )
        return (
            self if len(lasting) == len(self.effects) else Stats.of(self.settings, self.build.identity, lasting)
        )

    @worked_out
    def empowered(self) -> Build:
        return rules.with_held_powers(self.settings, self.build, self.effects)

    @worked_out
    def passives(self) -> tuple[Effect, ...]:
        return rules.passives(self.settings, self.empowered) if self.built is self else self.built.passives

    @worked_out
    def ratings(self) -> Mapping[str, int]:
        return {name: self.stat(name).value for name in RATED} if self.built is self else self.built.ratings

    @kept
    def stat(self, name: str) -> Explained:
        settings = self.settings
        base = (
            rules.natural(settings, self.build, name) if name in ATTRIBUTES else int(name == "initiative_dice")
        )
        parts = parts_from(self._changing.get(name, ()), (name,))
        if name in self.exclusive:
            parts.sort(key=lambda part: part.amount)
            parts = [part for part in parts if part.amount < 0 or part is parts[-1]]
        number = Explained(label(name), (Part("Natural", base), *parts))
        if name in ATTRIBUTES:
            added = sum(part.amount for part in parts if part.amount > 0)
            number = number.plus("Above the augmented maximum", min(0, settings.most_augmentation - added))
        if name == "initiative_dice":
            number = number.plus("Above the maximum", min(0, MOST_INITIATIVE_DICE - number.value))
        return number.plus("At least", max(0, int(name in EIGHT and not self.build.machine) - number.value))

    @worked_out
    def _changing(self) -> Mapping[str, list[Effect]]:
        """By what they modify."""
        found: dict[str, list[Effect]] = {}
        for effect in (*self.passives, *self.effects):
            for name in {change.on for change in effect.modifiers}:
                found.setdefault(name, []).append(effect)
        return found

    @worked_out
    def exclusive(self) -> frozenset[str]:
        """The ratings that a power raises to the exclusion of all else. Only the best gain counts."""
        rows = map(self.settings.row, self.empowered.picked("powers"))
        return frozenset(change.on for row in rows if row.exclusive for change in row.modifiers)

    def parts(self, *names: str) -> tuple[Part, ...]:
        return tuple(Part(label(name), self.ratings[name]) for name in names)

    @worked_out
    def sizes(self) -> Sizes:
        body, willpower = self.ratings["body"], self.ratings["willpower"]
        boxes, tough = self.settings.boxes, self.ratings["physical_boxes"]
        if self.build.force:
            return Sizes(boxes + (self.build.force + 1) // 2 + tough, 0, 0)
        if self.build.machine:
            return Sizes(boxes + (body + 1) // 2 + tough, 0, 0)
        overflow = max(1, 2 * body + added(self, "overflow_boxes"))
        if self.build.group:
            return Sizes(boxes + (max(body, willpower) + 1) // 2 + tough, 0, overflow)
        stun = max(1, boxes + (willpower + 1) // 2 + added(self, "stun_boxes"))
        return Sizes(boxes + (body + 1) // 2 + tough, stun, overflow)

    @worked_out
    def initiative(self) -> Explained:
        """Without passing effects, which move the score as they come and go."""
        if away := statuses.away(self.effects):
            return Explained("Initiative", (Part(away.name, int(away.details["score"])),))
        built_in = parts_from(self.passives, ("initiative",))
        return Explained("Initiative", (*self.parts("reaction", "intuition"), *built_in))

    @worked_out
    def initiative_dice(self) -> Explained:
        if away := statuses.away(self.effects):
            return Explained(label("initiative_dice"), (Part(away.name, int(away.details["dice"])),))
        return self.stat("initiative_dice")

    @worked_out
    def initiative_shift(self) -> int:
        return statuses.initiative_change(self.effects)

    @worked_out
    def tiebreaks(self) -> tuple[int, ...]:
        """The lowest goes first."""
        return tuple(-self.ratings[name] for name in ("edge", "reaction", "intuition"))

    @worked_out
    def minors(self) -> int:
        return min(self.settings.most_minors, 1 + self.initiative_dice.value)

    @worked_out
    def full_edge(self) -> int:
        return min(self.settings.most_edge, self.ratings["edge"])

    @worked_out
    def hindrances(self) -> tuple[Hindrance, ...]:
        return (*statuses.hindering(self.effects), *[FLESH_AND_BLOOD] * self.build.machine)

    @worked_out
    def traits(self) -> frozenset[Trait]:
        return rules.traits(self.settings, self.empowered) if self.built is self else self.built.traits

    @worked_out
    def outfit(self) -> Mapping[Weapon, Sequence[Accessory]]:
        """Their fists come last."""
        if self.built is not self:
            return self.built.outfit
        settings, build, ratings = self.settings, self.build, self.ratings
        wielder = outfit.Wielder(self.traits, ratings["weapon_rating"], ratings["melee_damage"])
        found = dict(outfit.carried(settings, build, wielder))
        return found if build.machine else found | {outfit.fists(settings, build, ratings, wielder): []}

    @worked_out
    def weapons(self) -> tuple[Weapon, ...]:
        return tuple(self.outfit)

    @worked_out
    def rigs(self) -> bool:
        return bool(self.build.picked("vehicles")) or Trait.CONTROL_RIG in self.traits

    @worked_out
    def vehicle(self) -> Vehicle:
        """That a machine is."""
        row: Vehicle = self.settings.row(self.build.picks[0])
        return row

    @worked_out
    def in_hand(self) -> tuple[Weapon, ...]:
        dropped = [each.details.get("weapon") for each in self.effects if each.key == "disarmed"]
        return tuple(each for each in self.weapons if each.key not in dropped and not each.launches)

    @worked_out
    def spells(self) -> list[Spell]:
        return [self.settings.row(pick) for pick in self.build.picked("spells")]

    @worked_out
    def felt(self) -> tuple[Effect, ...]:
        return statuses.felt(self.effects)

    @worked_out
    def phantom_boxes(self) -> int:
        return added(self, "phantom_boxes")

    @worked_out
    def immunities(self) -> frozenset[str]:
        """The statuses that never take hold, unless the GM sets them."""
        found = {str(each.details["immune"]) for each in self.effects if "immune" in each.details}
        if self.build.force:
            spirits = [self.settings.row(pick) for pick in self.build.picked("spirits")]
            found.update(OF_THE_FLESH, *(each.immune for each in spirits))
        if self.build.machine:
            found.update(self.settings.statuses.keys() - ON_A_MACHINE)
        if Trait.ELEMENTAL_RESISTANCE in self.traits:
            types = (self.settings.damage_types.get(pick.option) for pick in self.build.picked("qualities"))
            found.update(row.status for row in types if row)
        return frozenset(found)

    @worked_out
    def casts(self) -> bool:
        return bool(self.built.spells) and self.ratings["magic"] > 0


def of(world: World, character: Character) -> Stats:
    return Stats.of(world.settings, character.build.identity, character.effects)


def value(world: World, character: Character, name: str) -> int:
    return of(world, character).ratings[name]


@kept
def added(own: Stats, name: str) -> int:
    """A figure that is nothing but its modifiers."""
    return sum(part.amount for part in parts_from((*own.passives, *own.effects), (name,)))


def wounds(own: Stats, monitor: Monitor) -> int:
    """The dice that they take from a pool, as a negative number."""
    return _wounds(own, monitor.physical, monitor.stun)


@kept
def _wounds(own: Stats, physical: int, stun: int) -> int:
    felt = as_felt(Monitor(physical, stun), own.sizes, own.phantom_boxes - added(own, "ignored_boxes"))
    dice = penalty(own.settings, felt) * (1 + (Trait.LOW_PAIN_TOLERANCE in own.traits))
    return 0 if own.build.machine else min(0, dice + added(own, "wound_relief"))


def meeting(world: World, target: Character, harm: Harm) -> Harm:
    """With the Hardened Armor that counts against it. A spirit's is no use against magic or its allergen."""
    if target.machine and harm.kind is Damage.STUN and harm.element is not Element.ELECTRICITY:
        harm = harm._replace(shrugged=value(world, target, "body"))
    hardened = added(of(world, target), "hardened") if target.effects else 0
    if not hardened:
        return harm
    form = target.effect("materialized")
    passes = form and (harm.magical or form.details.get("allergen") == harm.element)
    return harm if passes else harm._replace(hardened=hardened)


def is_out(world: World, character: Character) -> bool:
    return character.dead or unconscious(character.monitor, of(world, character).sizes)


def worn(world: World, character: Character) -> list[Armor]:
    """The best piece in each slot. A damaged one stays on until it is changed."""
    return _best_pieces(of(world, character).built, character.stowed)


@kept
def _best_pieces(own: Stats, stowed: tuple[str, ...]) -> list[Armor]:
    pieces = (own.settings.row(pick) for pick in own.build.picked("armor") if pick.key not in stowed)
    by_slot = {
        piece.key if piece.slot is Slot.IMPLANT else piece.slot: piece
        for piece in sorted(pieces, key=lambda each: (each.defense, each.key))
    }
    return list(by_slot.values())


def defense_rating(world: World, character: Character) -> Explained:
    if character.machine:
        own = of(world, character)
        plating = (Part("Armor", own.vehicle.armor), *parts_from(own.effects, ("armor", "defense_rating")))
        return Explained("Defense Rating", (piloting(world, character), *plating))
    return _defense_rating(of(world, character), character.stowed, *character.wear.items())


@kept
def _defense_rating(own: Stats, stowed: tuple[str, ...], *wear: tuple[str, int]) -> Explained:
    pieces = (Part(piece.name, piece.after(dict(wear))) for piece in _best_pieces(own.built, stowed))
    others = parts_from((*own.passives, *own.effects), ("armor", "defense_rating"))
    return Explained("Defense Rating", (*own.parts("body"), *pieces, *others))


def armor(world: World, character: Character) -> int:
    bare = piloting(world, character).amount if character.machine else value(world, character, "body")
    unarmored = bare + added(of(world, character), "defense_rating")
    return defense_rating(world, character).value - unarmored


def most_exposed(world: World, character: Character) -> Armor | None:
    """The piece that acid or cold would damage."""
    pieces = [each for each in worn(world, character) if each.comes_off and each.after(character.wear)]
    return max(pieces, key=lambda each: (each.after(character.wear), each.defense), default=None)


def loaded(character: Character, weapon: Weapon) -> int:
    return max(0, weapon.ammo - character.fired.get(weapon.key, 0))


def devices(world: World, character: Character) -> dict[str, str]:
    return {pick.key: world.settings.row(pick).name for pick in character.build.picked("devices")}


def has(world: World, character: Character, trait: Trait) -> bool:
    return trait in of(world, character).traits


def driver(world: World, machine: Character) -> Character | None:
    """Whoever has it in hand: awake, and either jumped in from VR or at the wheel."""
    state = machine.machine
    who = world.characters.get(state.driver) if state else None
    if state is None or who is None or is_out(world, who) or is_out(world, machine):
        return None
    away = statuses.away(who.effects)
    holds = (
        away.details.get("machine") == machine.id if away else who.aboard == machine.id and not state.jumped_in
    )
    return who if holds else None


def autosoft(machine: Character, key: str, weapon: Weapon | None = None) -> int:
    """A Targeting autosoft that names no weapon does for any."""
    known = ("", weapon.key, *weapon.ids) if weapon else None
    picks = (pick for pick in machine.build.picked("programs") if pick.key == key)
    return max((pick.level for pick in picks if not known or pick.option in known), default=0)


def piloting(world: World, machine: Character) -> Part:
    """The rank that goes into its Attack and Defense Ratings."""
    if who := driver(world, machine):
        return Part("Piloting", who.build.skills.get("piloting", 0))
    return Part("Maneuvering", autosoft(machine, "maneuvering"))


def personal(sheet: Sheet) -> Sheet:
    """For a part of the sheet that a living character alone decides. Most commands leave it as it was."""

    def recalled(world: World, who: Character) -> Sequence[Section]:
        if not who.living or who.aboard:
            return sheet(world, who)
        basis = who, (turn := world.turn(who)) and turn.sick
        return stats.while_unchanged(of(world, who), (sheet, who.id), basis, lambda: sheet(world, who))

    return recalled
