"""What a pick costs in nuyen, Essence and points, how hard it is to get, and what it is called."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from shadowtable.engine.content.columns import key_for
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building.rules import essence_lost, round_half_down
from shadowtable.rulesets.x07.building.tables import CampaignLevel
from shadowtable.rulesets.x07.rigging import models
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.tables import Gear, Goods, Grade, Ware
from shadowtable.rulesets.x07.vocabulary import VOCABULARY

FOR_SALE = ("ware", "weapons", "armor", "gear", "vehicles", "drugs")
FREE_COMLINK = Pick("gear", "comlink")
STANDARD = "standard"


def campaign(settings: Settings) -> CampaignLevel:
    return settings.campaign_levels[settings.level]


def decimal(amount: Fraction | Decimal) -> Decimal:
    """Exact, and without trailing zeros."""
    exact = Fraction(amount)
    return Decimal(exact.numerator) / exact.denominator


def grade_of(settings: Settings, pick: Pick) -> Grade:
    return settings.grades[pick.grade or STANDARD]


def graded(pick: Pick, grade: str) -> Pick:
    return replace(pick, grade="" if grade == STANDARD else grade)


def keyed(build: Build, table: str) -> dict[str, Pick]:
    """For a form's choices. A key names the same pick whatever else is gained or lost meanwhile."""
    picks = build.picked(table)
    return {key_for(f"{pick.key} {pick.option} {pick.level} {pick.grade}", ()): pick for pick in picks}


def price(settings: Settings, pick: Pick) -> int:
    if pick.table == "vehicles":
        return models.price(settings, pick)
    row: Goods = settings.row(pick)
    return row.price * pick.level * pick.count * (grade_of(settings, pick).price if pick.table == "ware" else 1)


def availability(settings: Settings, pick: Pick, access: int = 0) -> int:
    """`access` is how far mundane initiations have lowered it for alpha and beta ware."""
    if pick.table == "vehicles":
        return models.availability(settings, pick)
    row: Goods = settings.row(pick)
    rises = isinstance(row, Ware) or (isinstance(row, Gear) and row.availability_per_level)
    plain = row.availability + rises * (pick.level - 1)
    if not (isinstance(row, Ware) and pick.grade):
        return plain
    grade = grade_of(settings, pick)
    return max(grade.least_availability, plain + grade.availability - access)


def reach(settings: Settings, build: Build) -> int:
    """The highest availability that a runner can get in play: the campaign's, or their best contact's power."""
    return max([campaign(settings).availability, *(pick.level for pick in build.picked("contacts"))])


def money_spent(settings: Settings, build: Build) -> int:
    bought = sum(price(settings, pick) for pick in build.picks if pick.table in FOR_SALE)
    return bought - (price(settings, FREE_COMLINK) if build.has("gear", FREE_COMLINK.key) else 0)


def money_allowed(settings: Settings, metatype: str) -> int:
    share = settings.metatypes[metatype].money_share if metatype else 0
    return campaign(settings).money * (100 - share) // 100


def power_cost(settings: Settings, pick: Pick) -> Decimal:
    return decimal(settings.row(pick).cost * pick.level * pick.count)


def power_points_spent(settings: Settings, build: Build) -> Decimal:
    return decimal(sum((power_cost(settings, pick) for pick in build.picked("powers")), Decimal(0)))


def power_points(settings: Settings, build: Build) -> int:
    lost = round_half_down(essence_lost(settings, build))
    return max(0, settings.essence - lost + build.initiations.get("adept", 0))


def name(settings: Settings, pick: Pick) -> str:
    """Such as "Muscle augmentation 2 (alpha)" or "Knack (Talking: Con)"."""
    row = settings.row(pick)
    levelled = getattr(row, "levels", 1) > 1 or getattr(row, "levelled", False) or pick.table == "foci"
    option = "" if pick.table == "vehicles" else _option(settings, pick)
    details = ", ".join(filter(None, (option, pick.grade)))
    words = (row.name, levelled and str(pick.level), details and f"({details})")
    return " ".join(each for each in words if each) + (f" × {pick.count}" if pick.count > 1 else "")


def effect(settings: Settings, pick: Pick) -> str:
    """What it does, and what it is."""
    row = settings.row(pick)
    does = ", ".join(VOCABULARY.describe(modifier, pick.level) for modifier in row.modifiers)
    return " ".join(filter(None, (does and f"{does}.", row.about)))


def _option(settings: Settings, pick: Pick) -> str:
    if getattr(settings.row(pick), "applies_to", "") == "drug" and pick.option in settings.drugs:
        return settings.drugs[pick.option].name
    return VOCABULARY.targets.get(pick.option, pick.option).replace(" (", ": ").removesuffix(")")
