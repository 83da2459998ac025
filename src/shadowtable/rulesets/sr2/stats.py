"""A character's numbers, each able to say where it came from."""

from decimal import Decimal

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.sr2.build import Build, Magic
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.memory import from_the_build
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Armor
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, VOCABULARY

ESSENCE = Decimal(6)
NATURAL_MOST = 6


def working(settings: Settings, character: Character) -> list[Pick]:
    """Their picks, without the cyberware that has stopped or cut out."""
    stopped = {key for key, wear in character.wear.items() if settings.upkeep and not wear.works}
    return [pick for pick in character.build.picks if pick.table != "ware" or pick.key not in stopped]


@from_the_build
def _effects(world: World, character: Character) -> tuple[Effect, ...]:
    settings = world.settings
    owned = (settings.row(pick).effect(pick.level) for pick in working(settings, character))
    effects = (settings.metatypes[character.build.metatype].effect(), *owned, *character.effects)
    return tuple(effect for effect in effects if effect.modifiers)


@from_the_build
def modifiers(world: World, character: Character, tags: tuple[str, ...], channel: str = "") -> tuple[Part, ...]:
    return tuple(parts_from(_effects(world, character), tags, channel))


@from_the_build
def stat(world: World, character: Character, name: str) -> Explained:
    parts = (*_base(world, character, name), *modifiers(world, character, (name,)))
    return Explained(VOCABULARY.stats[name], parts)


@from_the_build
def value(world: World, character: Character, name: str) -> int:
    return max(1 if name in ATTRIBUTES else 0, stat(world, character, name).value)


def _base(world: World, character: Character, name: str) -> list[Part]:
    settings, build = world.settings, character.build
    metatype = settings.metatypes[build.metatype]
    if name in ATTRIBUTES:
        racial = metatype.attributes.get(name, 0)
        return [Part("Base", build.attributes.get(name, 1)), *([Part(metatype.name, racial)] if racial else [])]
    if name == "reaction":
        return [_half_of(world, character, "quickness", "intelligence")]
    if name == "combat_pool":
        return [
            _half_of(world, character, "quickness", "intelligence", "willpower"),
            *_burden(world, character),
        ]
    if name in ("ballistic", "impact"):
        return [Part(each.name, getattr(each, name)) for each in _worn(settings, build, name)]
    return {"initiative_dice": [Part("Base", 1)], "karma_pool": [Part(metatype.name, metatype.karma_pool)]}.get(
        name, []
    )


def _half_of(world: World, character: Character, *names: str) -> Part:
    label = f"Half of {' + '.join(ATTRIBUTES[name] for name in names)}"
    return Part(label, sum(value(world, character, name) for name in names) // 2)


def _worn(settings: Settings, build: Build, rating: str) -> list[Armor]:
    """The best piece for this rating, and whatever adds to it."""
    owned: list[Armor] = sorted(
        (settings.row(pick) for pick in build.picked("armor")), key=lambda each: each.key
    )
    suits = sorted((each for each in owned if not each.adds), key=lambda each: -getattr(each, rating))
    return [*suits[:1], *(each for each in owned if each.adds)]


def _burden(world: World, character: Character) -> list[Part]:
    quickness = value(world, character, "quickness")
    heavy = (each for each in _worn(world.settings, character.build, "ballistic") if each.heavy)
    return [Part(each.name, quickness - each.ballistic) for each in heavy if each.ballistic > quickness]


def natural(settings: Settings, build: Build, name: str) -> int:
    return build.attributes.get(name, 1) + settings.metatypes[build.metatype].attributes.get(name, 0)


def natural_reaction(settings: Settings, build: Build) -> int:
    return (natural(settings, build, "quickness") + natural(settings, build, "intelligence")) // 2


def essence_cost(settings: Settings, pick: Pick) -> Decimal:
    costs: tuple[Decimal, ...] = settings.row(pick).essence
    return (
        costs[min(pick.level, len(costs)) - 1] * settings.grades[pick.grade or "normal"].essence_percent / 100
    )


def essence_spent(settings: Settings, build: Build) -> Decimal:
    return plain(sum((essence_cost(settings, pick) for pick in build.picked("ware")), Decimal(0)))


def essence(settings: Settings, build: Build) -> Decimal:
    return plain(max(Decimal(0), ESSENCE - essence_spent(settings, build)))


def magic(settings: Settings, build: Build) -> int:
    return 0 if build.magic is Magic.MUNDANE else int(essence(settings, build))


def plain(amount: Decimal) -> Decimal:
    """Without trailing zeros."""
    return Decimal(f"{amount.normalize():f}")


def pool_left(world: World, character: Character) -> int:
    return (
        0 if is_out(character) else max(0, value(world, character, "combat_pool") - world.phase(character).pool)
    )


def is_out(character: Character) -> bool:
    return character.dead or health.is_down(character.monitor)
