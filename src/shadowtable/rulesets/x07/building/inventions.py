"""Items of a player's own. Ware and powers are priced by the rulebook's formulas."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.rows import Origin
from shadowtable.rulesets.x07.building.prices import decimal
from shadowtable.rulesets.x07.state import World
from shadowtable.rulesets.x07.tables import WEAPON_SKILLS
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, SKILLS, VOCABULARY, label

Columns = dict[str, Any]

BOOSTS = {name: VOCABULARY.targets[name] for name in (*ATTRIBUTES, "armor", "initiative", *SKILLS)}
WHOLE_BODY = ("str", "qui", "armor")
KINDS = {"cyber": "Cyberware", "bio": "Bioware", "limb": "Built into a cyberlimb"}
SIZES = ("micro", "mini", "small", "medium", "large", "huge")
STACKING_AVAILABILITY = 4
MOST_NUYEN = 10_000_000


class Quote(NamedTuple):
    essence: Decimal
    price: int


def ware_quote(
    boost: str, by: int, kind: str, *, temporary: bool = False, surcharge: int = 0, limbs_save: bool = False
) -> Quote:
    """`surcharge` is a percentage, for ware that could be too strong when stacked."""
    essence, price = (Fraction("0.5"), Fraction(10_000))
    if boost not in ATTRIBUTES:
        essence, price = Fraction("0.3"), Fraction(5_000)
    if kind == "bio":
        essence, price = essence * Fraction("0.6"), price * 3
    elif kind == "limb":
        # A third is rounded to hundredths, so that Essence stays an exact decimal.
        essence, price = round(essence / 3, 2) if limbs_save else essence, price / 3
    share = Fraction("0.6") if temporary else 1
    return Quote(decimal(essence * by * share), int(price * by * share * (100 + surcharge) / 100))


def ware(ask: Form, world: World) -> Columns:
    boost, by = ask.one("boost", "It raises", BOOSTS), ask.scale("by", "By", range(1, 4), 1)
    kind = ask.one("kind", "It is", KINDS)
    temporary = ask.switch("temporary", "It works for one fight, once triggered")
    obvious = kind == "cyber" and ask.switch("obvious", "It shows")
    stacks = ask.switch("stacks", "It could be too strong when stacked")
    surcharge = ask.number("surcharge", "Percent on top of the price", 0, 100, 100) if stacks else 0
    quote = ware_quote(
        boost, by, kind, temporary=temporary, surcharge=surcharge, limbs_save=world.settings.limbs_save_essence
    )
    return {
        "modifiers": [{"on": boost, "by": by}],
        "essence": str(quote.essence),
        "price": quote.price,
        "availability": STACKING_AVAILABILITY if stacks else _availability(ask, by + 1),
        "bioware": kind == "bio",
        "accessory": kind == "limb",
        "whole_body": kind != "limb" and boost in WHOLE_BODY,
        "temporary": temporary,
        "obvious": obvious,
        "origins": dict.fromkeys(("essence", "price"), Origin.DERIVED.value),
    }


def power(ask: Form, _world: World) -> Columns:
    boosts = {"": "Nothing: it is a niche ability", "armor": "Armor"} | {name: label(name) for name in SKILLS}
    boost = ask.one("boost", "It raises by 1", boosts)
    return {
        "cost": "0.5" if boost else "0.25",
        "modifiers": [{"on": boost, "by": 1}] if boost else [],
        "whole_body": boost == "armor",
        "about": _about(ask),
    }


def weapon(ask: Form, _world: World) -> Columns:
    skill = ask.one("skill", "Skill", {name: label(name) for name in WEAPON_SKILLS})
    melee = skill == "close_combat"
    muscle = melee or (skill == "projectiles" and ask.switch("adds_strength", "Strength adds to its damage"))
    damage = ask.number(
        "damage", "Damage on top of Strength" if muscle else "Damage", 0, 100, 1 if muscle else 7
    )
    kind = ask.one("kind", "Which is", {"physical": "Physical", "stun": "Stun"})
    distance = (
        {"reach": ask.scale("reach", "Reach", range(3))}
        if melee
        else {"short_range": ask.number("short_range", "Short range in metres", 1, 1000, 10)}
    )
    size = ask.one("size", "Size", {name: name.capitalize() for name in SIZES}, "small")
    stats = {"skill": skill, "adds_strength": muscle, "damage": damage, "kind": kind, "size": size}
    return stats | distance | _terms(ask)


def armor(ask: Form, _world: World) -> Columns:
    points = ask.number("armor", "Armor", 0, 50, 5)
    return {"armor": points, "suit": not ask.switch("extra", "It is worn on top of a suit")} | _terms(ask)


def gear(ask: Form, _world: World) -> Columns:
    return {"about": _about(ask)} | _terms(ask)


def quality(ask: Form, _world: World) -> Columns:
    points = ask.scale("points", "Points: a handicap's are below 0", (-3, -2, -1, 1, 2, 3), -1, signs=True)
    return {"points": points, "about": _about(ask)}


def name_only(_ask: Form, _world: World) -> Columns:
    return {}


def _about(ask: Form) -> str:
    return ask.text("about", "What it does", most=200)


def _availability(ask: Form, default: int = 0) -> int:
    return ask.scale("availability", "Availability", range(7), default)


def _terms(ask: Form) -> Columns:
    return {"price": ask.number("list_price", "Price", 0, MOST_NUYEN), "availability": _availability(ask)}
