"""The weapons that a build comes to, with what is fitted to them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.building.tables import Accessory
from shadowtable.rulesets.sr6.settings import BASE, Settings
from shadowtable.rulesets.sr6.tables import Damage, Trait, Weapon, at_level

UNARMED = "unarmed"
BUILT_IN_SIGHTS = {"laser-sight": 1, "smartgun-system": 2}  # What printed figures include for them.
MAGNIFIED = (0, 0, 2, 2, 2)


class Wielder(NamedTuple):
    """What their owner brings to every weapon."""

    traits: Collection[Trait]
    rating: int
    melee_damage: int


def carried(settings: Settings, build: Build, wielder: Wielder) -> Iterator[tuple[Weapon, list[Accessory]]]:
    """Each has its pick's handle as its key. Those that are part of something else come last."""
    picks = [pick for pick in build.picks if not fitting.in_a_machine(build, pick)]
    for pick in (each for each in picks if each.table == "weapons"):
        parts = [settings.row(each) for each in fitting.inside(build, pick) if each.table == "accessories"]
        weapon = settings.row(pick)
        if pick.name:
            weapon = replace(weapon, key=pick.handle, name=pick.name, ids=(weapon.key, *weapon.ids))
        yield improved(weapon, parts, wielder), parts
    holders = (settings.row(pick) for pick in picks if build.machine or pick.table != "vehicles")
    listed = {pick.key for pick in picks if pick.table == "weapons"}  # A character file may have it as both.
    for key in dict.fromkeys(key for row in holders for key in getattr(row, "arms", ()) if key not in listed):
        yield improved(settings.weapons[key], (), wielder), []


def improved(weapon: Weapon, parts: Sequence[Accessory], wielder: Wielder) -> Weapon:
    quick = weapon.quick_reload or any(part.quick_reload for part in parts)
    if weapon.finished:
        return replace(weapon, quick_reload=quick)
    new = [part for part in parts if part.key not in weapon.built_with]
    working = [part for part in new if not part.smart or Trait.SMARTLINK in wielder.traits]
    sight = max((part.attack_rating for part in working if part.sight), default=0)
    sight = max(0, sight - max((BUILT_IN_SIGHTS.get(key, 0) for key in weapon.built_with), default=0))
    added = wielder.rating + sight + sum(part.attack_rating for part in working if not part.sight)
    zoom = Trait.MAGNIFICATION in wielder.traits
    ratings = tuple(
        rating and max(1, rating + added + far * zoom)
        for rating, far in zip(weapon.attack_ratings, MAGNIFIED, strict=False)
    )
    damage = weapon.damage + wielder.melee_damage * weapon.melee
    if (ratings, damage, quick) == (weapon.attack_ratings, weapon.damage, weapon.quick_reload):
        return weapon
    return replace(weapon, attack_ratings=ratings, damage=damage, quick_reload=quick)


def fists(settings: Settings, build: Build, ratings: Mapping[str, int], wielder: Wielder) -> Weapon:
    def best(column: str, picks: Sequence[Pick]) -> int:
        figures = (at_level(getattr(settings.row(pick), column, ()), pick.level, 0) for pick in picks)
        return max(figures, default=0)

    picks = [pick for pick in build.picks if pick.level and pick.table in ("ware", "qualities")]
    hard = settings.metatypes[build.metatype].hard_fists or Trait.HARD_FISTS in wielder.traits
    return Weapon(
        key=UNARMED,
        name="Unarmed",
        skill="close_combat",
        specialization="Unarmed",
        damage=2 + best("fist_damage", picks) + wielder.melee_damage,
        kind=Damage.PHYSICAL if hard else Damage.STUN,
        attack_ratings=(ratings["reaction"] + best("fist_rating", picks),),
        adds_strength=True,
        origin=BASE,
    )
