"""The lasting modifiers that follow from a build: metatype, ware, qualities, powers, armor and gear."""

from collections.abc import Iterator
from fractions import Fraction

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.building.rules import (
    body_bonus,
    cyberlimbs,
    essence_cost,
    essence_lost,
    round_half_down,
)
from shadowtable.rulesets.x07.rigging.models import extras_of
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.tables import Armor, Focus, Power, Quality, Ware
from shadowtable.rulesets.x07.vocabulary import HARDER

MODIFYING = ("ware", "qualities", "powers", "foci")


def passives(settings: Settings, build: Build) -> tuple[Effect, ...]:
    metatype = [settings.metatypes[build.metatype].effect()] if build.metatype else []
    working = (pick for pick in build.picks if not build.is_dormant(pick))
    picked = [(pick, _effect(settings, pick)) for pick in working if pick.table in MODIFYING]
    whole_body = [effect for pick, effect in picked if getattr(settings.row(pick), "whole_body", False)]
    found = (
        *metatype,
        *(settings.row(pick).effect() for pick in build.picked("traits")),
        *_gear(settings, build),
        *(
            extra.effect()
            for pick in build.picked("vehicles")
            if build.kind is Kind.VEHICLE
            for extra in extras_of(settings, pick)
        ),
        *(effect for _pick, effect in picked),
        _limbs(whole_body, cyberlimbs(settings, build)),
        *_essence(settings, build),
        *(
            Effect(each.key, each.name, (Modifier("armor", each.armor), *each.modifiers))
            for each in worn(settings, build)
        ),
        *_totem(settings, build),
        *_initiation(settings, build),
        *(
            settings.row(pick).effect(build.initiations.get("magician", 0))
            for pick in build.picked("metamagics")
        ),
    )
    return tuple(effect for effect in found if effect.modifiers)


def _effect(settings: Settings, pick: Pick) -> Effect:
    row: Ware | Quality | Power | Focus = settings.row(pick)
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


def _essence(settings: Settings, build: Build) -> Iterator[Effect]:
    if lost := round_half_down(essence_lost(settings, build)):
        yield Effect("essence", "Essence lost", (Modifier("sorcery", -lost), Modifier("conjuring", -lost)))
    showing = (essence_cost(settings, pick) for pick in build.picked("ware") if settings.row(pick).obvious)
    if obvious := round_half_down(sum(showing, Fraction(0))):
        signs = {"negotiation": -1, "con": -1, "intimidation": 1, "interrogation": 1}
        by, channel = (-obvious, HARDER) if settings.obvious_ware_moves_limit else (obvious, "")
        modifiers = tuple(Modifier(f"talking.{use}", sign * by, channel) for use, sign in signs.items())
        yield Effect("obvious", "Obvious ware", modifiers)


def _initiation(settings: Settings, build: Build) -> Iterator[Effect]:
    if settings.initiation_adds_dice and (grade := build.initiations.get("magician", 0)):
        yield Effect("initiation", "Initiation", (Modifier("sorcery", grade), Modifier("conjuring", grade)))


def worn(settings: Settings, build: Build) -> list[Armor]:
    """One suit, and all that goes over it."""
    owned: list[Armor] = [settings.row(pick) for pick in build.picked("armor")]
    suits = sorted(
        (each for each in owned if each.suit), key=lambda suit: (suit.key == build.suit, suit.armor, suit.key)
    )
    return [*suits[-1:], *(each for each in owned if not each.suit)]


def _gear(settings: Settings, build: Build) -> list[Effect]:
    """Of two of a kind, only the better counts."""
    best = {pick.key: pick for pick in sorted(build.picked("gear"), key=lambda pick: pick.level)}
    return [row.effect(pick.level) for pick in best.values() if not (row := settings.row(pick)).minutes]


def _totem(settings: Settings, build: Build) -> Iterator[Effect]:
    """Any cyberware halves a totem's dice, and so does more than 0.5 Essence of bioware."""
    cybered = any(not settings.row(pick).bioware for pick in build.picked("ware"))
    halved = cybered or essence_lost(settings, build) > Fraction(1, 2)
    for pick in build.picked("totems"):
        totem = settings.row(pick)
        dice = (
            Modifier(each.on, round_half_down(Fraction(each.by, 2)) if halved else each.by, when=each.when)
            for each in totem.modifiers
        )
        yield Effect("totem", f"{totem.name} totem{', halved by ware' if halved else ''}", tuple(dice))
