"""What follows from a build alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from math import ceil

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.building.tables import STANDARD, Grade, Kit
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import Priority, Trait, at_level
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, HEARING, SIGHT, SKILLS

ESSENCE = 6
USUAL_MAXIMUM = 6
WHILE_IN_USE = ("powers", "spells", "programs")  # Owning one of these is not enough for its modifiers.
HOLDS = "holds_power"  # In the details of an active qi focus.
DEPOSITS = "dermal-deposits"
UNGRADED = Grade(key=STANDARD, name="Standard")


def passives(settings: Settings, build: Build) -> tuple[Effect, ...]:
    """The effects of metatype, ware, powers and qualities."""
    bonuses = tuple(Modifier(name, amount) for name, amount in build.bonuses.items())
    lost = ceil(spent_on(settings, build, "ware"))
    effects = [
        settings.metatypes[build.metatype].effect(),
        *(
            _effect(settings, pick)
            for pick in fitting.in_use(settings, build)
            if pick.table not in WHILE_IN_USE
        ),
        *(_power_effect(settings, build, pick) for pick in build.picked("powers")),
        Effect("bonuses", "Augmented", bonuses),
        *_of_the_ware(settings, build),
    ]
    if lost > 0 and build.talent.attribute:
        effects.append(Effect("essence", "Essence lost", (Modifier(build.talent.attribute, -lost),)))
    return tuple(effect for effect in effects if effect.modifiers)


def with_held_powers(settings: Settings, build: Build, effects: Iterable[Effect]) -> Build:
    """An active qi focus gives its power as if it were learned, or adds its levels to the one that is."""
    for held in (each.details for each in effects if each.details.get(HOLDS) in settings.powers):
        power = Pick("powers", str(held[HOLDS]), int(held["level"]), str(held["choice"]))
        same = [each for each in build.picked("powers") if (each.key, each.option) == (power.key, power.option)]
        level = min(settings.row(power).levels, sum(each.level for each in (power, *same)))
        others = (each for each in build.picks if each not in same)
        build = replace(build, picks=(*others, replace(power, level=level)))
    return build


def _power_effect(settings: Settings, build: Build, power: Pick) -> Effect:
    """One that raises a rating of the adept's choice does so by at most half of it."""
    row = settings.row(power)
    effect: Effect = row.effect(power.level)
    if power.option in (SIGHT, HEARING):
        return replace(effect, modifiers=tuple(replace(each, when=power.option) for each in effect.modifiers))
    if not (row.raises_choice and power.option in row.choices):
        return effect
    gain = min(power.level, (natural(settings, build, power.option) + 1) // 2)
    return replace(effect, modifiers=(*effect.modifiers, Modifier(power.option, gain)))


def _effect(settings: Settings, pick: Pick) -> Effect:
    row = settings.row(pick)
    effect: Effect = row.effect(pick.level)
    if isinstance(row, Kit) and row.chosen_by and pick.option in SKILLS:
        chosen = Modifier(pick.option, row.chosen_by, when=row.chosen_when)
        return replace(effect, modifiers=(*effect.modifiers, chosen))
    return effect


def _of_the_ware(settings: Settings, build: Build) -> Iterator[Effect]:
    ware = [settings.row(pick) for pick in build.picked("ware")]
    if boxes := sum(row.half_boxes for row in ware) // 2:
        yield Effect("half-limbs", "Cyberlimbs", (Modifier("physical_boxes", boxes),))
    deposits = DEPOSITS in settings.metatypes[build.metatype].qualities or (
        (bought := build.has("qualities", DEPOSITS)) and bought.level
    )
    if deposits and any(row.replaces_skin for row in ware):
        yield Effect("new-skin", "Dermal deposits removed", (Modifier("armor", -1),))


def traits(settings: Settings, build: Build) -> frozenset[Trait]:
    born = (settings.qualities[key] for key in settings.metatypes[build.metatype].qualities)
    rows = (*born, *map(settings.row, fitting.in_use(settings, build)))
    return frozenset(trait for row in rows for trait in getattr(row, "grants", ()))


def spent_on(settings: Settings, build: Build, table: str) -> Decimal:
    """Essence for "ware", with any hole, and power points for "powers"."""
    if table == "ware":
        return installed(settings, build) + build.essence_hole
    return sum((settings.row(pick).cost * pick.level * pick.count for pick in build.picked(table)), Decimal(0))


def essence(settings: Settings, build: Build) -> Decimal:
    return ESSENCE - spent_on(settings, build, "ware")


def installed(settings: Settings, build: Build) -> Decimal:
    picks = (*build.picked("ware"), *build.picked("accessories"))
    return sum((essence_of(settings, build, pick) for pick in picks), Decimal(0))


def essence_of(settings: Settings, build: Build, pick: Pick) -> Decimal:
    """In thousandths. What is paid for in an implant's Capacity costs none."""
    row, host = settings.row(pick), fitting.host_of(build, pick)
    if row.size and host and host.table == "ware" and pick.table == "ware":
        return Decimal(0)
    listed: Decimal = at_level(getattr(row, "costs", ()), pick.level, row.cost * pick.level)
    sensitive = any(Trait.SENSITIVE_SYSTEM in settings.row(each).grants for each in build.picked("qualities"))
    return round(listed * grade(settings, pick).essence * pick.count * (1 + sensitive), 3)


def grade(settings: Settings, pick: Pick) -> Grade:
    return settings.grades.get(pick.grade if pick.table == "ware" else "") or UNGRADED


def incompetences(build: Build) -> list[str]:
    return [pick.option for pick in build.picked("qualities") if pick.key == "incompetent"]


def fields_of(specializations: str) -> list[str]:
    return [field.strip() for field in specializations.split(";") if field.strip()]


def priority(settings: Settings, build: Build, column: str) -> Priority:
    return settings.priorities[build.priorities.get(column, "e")]


def starting_magic(settings: Settings, build: Build) -> int:
    given = priority(settings, build, "magic").magic if build.talent.attribute else 0
    return given + (given > 0 and build.talent is Talent.ASPECTED)


def natural(settings: Settings, build: Build, name: str) -> int:
    if name in ("magic", "resonance"):
        has_it = name == build.talent.attribute
        return max(build.attributes.get(name, 0), starting_magic(settings, build)) if has_it else 0
    return build.attributes.get(name, 1) if name in ATTRIBUTES else build.skills.get(name, 0)


def maximum(settings: Settings, build: Build, name: str) -> int:
    shifts = {"exceptional-attribute": 1, "impaired": -1}
    chosen = (pick for pick in build.picked("qualities") if pick.option == name)
    shift = sum(shifts.get(pick.key, 0) * pick.level for pick in chosen)
    return settings.metatypes[build.metatype].maximums.get(name, USUAL_MAXIMUM) + shift


def limb_ratings(settings: Settings, build: Build, limb: Pick) -> dict[str, int]:
    """A cyberlimb's own."""
    parts = fitting.inside(build, limb)
    return {
        name: settings.row(limb).limb + sum(each.level for each in parts if each.option == name)
        for name in ("agility", "strength")
    }
