"""The lasting modifiers that follow from a build: metatype, ware, qualities, powers, armor and gear."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil

from shadowtable.engine.content import Pick
from shadowtable.engine.effects import Effect, Modifier, parts_from
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.rigging.models import extras_of
from shadowtable.rulesets.x07.rows import Armor, Focus, Power, Quality, Ware
from shadowtable.rulesets.x07.rules import Rules
from shadowtable.rulesets.x07.vocabulary import HARDER

LIMBS = 4
MODIFYING = ("ware", "qualities", "powers", "foci")


def round_half_down(amount: Fraction) -> int:
    """X.07's rounding for ware and powers. Python's `round` would make 1.5 a 2."""
    return ceil(amount - Fraction(1, 2))


def body_bonus(bonus: int, cyberlimbs: int) -> int:
    """Each cyberarm or leg takes a quarter off a whole-body bonus."""
    return round_half_down(bonus * Fraction(max(0, LIMBS - cyberlimbs), LIMBS))


def essence_cost(rules: Rules, pick: Pick) -> Fraction:
    ware: Ware = rules.row(pick)
    return Fraction(ware.essence * pick.level * pick.count * rules.grades[pick.grade or "standard"].essence)


def essence_lost(rules: Rules, build: Build) -> Fraction:
    return sum((essence_cost(rules, pick) for pick in build.picked("ware")), Fraction(0))


def cyberlimbs(rules: Rules, build: Build) -> int:
    return sum(pick.count for pick in build.picked("ware") if rules.row(pick).limb)


@lru_cache(maxsize=2048)
def passives(rules: Rules, build: Build) -> tuple[Effect, ...]:
    metatype = [rules.metatypes[build.metatype].effect()] if build.metatype else []
    working = (pick for pick in build.picks if not build.is_dormant(pick))
    picked = [(pick, _effect(rules, pick)) for pick in working if pick.table in MODIFYING]
    whole_body = [effect for pick, effect in picked if getattr(rules.row(pick), "whole_body", False)]
    found = (
        *metatype,
        *(rules.row(pick).effect() for pick in build.picked("traits")),
        *(rules.row(pick).effect(pick.level) for pick in build.picked("gear")),
        *(
            extra.effect()
            for pick in build.picked("vehicles")
            if build.kind is Kind.VEHICLE
            for extra in extras_of(rules, pick)
        ),
        *(effect for _pick, effect in picked),
        _limbs(whole_body, cyberlimbs(rules, build)),
        *_essence(rules, build),
        *_armor(rules, build),
        *_totem(rules, build),
        *_initiation(rules, build),
        *(rules.row(pick).effect(build.initiations.get("magician", 0)) for pick in build.picked("metamagics")),
    )
    return tuple(effect for effect in found if effect.modifiers)


def _effect(rules: Rules, pick: Pick) -> Effect:
    row: Ware | Quality | Power | Focus = rules.row(pick)
    modifiers = row.modifiers
    if isinstance(row, Ware):
        modifiers = () if row.temporary else modifiers
    elif row.dice and pick.option:
        on, when = ("perception", pick.option) if row.applies_to == "sense" else (pick.option, "")
        modifiers = (*modifiers, Modifier(on, row.dice, when=when, per_level=True))
    return Effect(pick.key, row.name, modifiers, pick.level * pick.count)


def _limbs(whole_body: list[Effect], limbs: int) -> Effect:
    bonuses = {
        stat: sum(part.amount for part in parts_from(whole_body, {stat})) for stat in ("str", "qui", "armor")
    }
    lost = {stat: body_bonus(bonus, limbs) - bonus for stat, bonus in bonuses.items()}
    return Effect(
        "cyberlimbs", "Lost to cyberlimbs", tuple(Modifier(stat, by) for stat, by in lost.items() if by)
    )


def _essence(rules: Rules, build: Build) -> Iterator[Effect]:
    if lost := round_half_down(essence_lost(rules, build)):
        yield Effect("essence", "Essence lost", (Modifier("sorcery", -lost), Modifier("conjuring", -lost)))
    showing = (essence_cost(rules, pick) for pick in build.picked("ware") if rules.row(pick).obvious)
    if obvious := round_half_down(sum(showing, Fraction(0))):
        signs = {"negotiation": -1, "con": -1, "intimidation": 1, "interrogation": 1}
        by, channel = (-obvious, HARDER) if rules.obvious_ware_moves_limit else (obvious, "")
        modifiers = tuple(Modifier(f"talking.{use}", sign * by, channel) for use, sign in signs.items())
        yield Effect("obvious", "Obvious ware", modifiers)


def _initiation(rules: Rules, build: Build) -> Iterator[Effect]:
    if rules.initiation_adds_dice and (grade := build.initiations.get("magician", 0)):
        yield Effect("initiation", "Initiation", (Modifier("sorcery", grade), Modifier("conjuring", grade)))


def _armor(rules: Rules, build: Build) -> Iterator[Effect]:
    owned: list[Armor] = [rules.row(pick) for pick in build.picked("armor")]
    suits = sorted((piece for piece in owned if piece.suit), key=lambda suit: (suit.armor, suit.key))
    for piece in (*suits[-1:], *(piece for piece in owned if not piece.suit)):
        yield Effect(piece.key, piece.name, (Modifier("armor", piece.armor), *piece.modifiers))


def _totem(rules: Rules, build: Build) -> Iterator[Effect]:
    """Any cyberware halves a totem's dice, and so does more than 0.5 Essence of bioware."""
    cybered = any(not rules.row(pick).bioware for pick in build.picked("ware"))
    halved = cybered or essence_lost(rules, build) > Fraction(1, 2)
    for pick in build.picked("totems"):
        totem = rules.row(pick)
        dice = (
            Modifier(each.on, round_half_down(Fraction(each.by, 2)) if halved else each.by, when=each.when)
            for each in totem.modifiers
        )
        yield Effect("totem", f"{totem.name} totem{', halved by ware' if halved else ''}", tuple(dice))
