"""A character in one line."""

from collections.abc import Iterator

from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.engine.text import with_roles
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Build, Kind
from shadowtable.rulesets.d20.combat import cover
from shadowtable.rulesets.d20.health.hindrances import hindrances
from shadowtable.rulesets.d20.health.rules import DEATH_SAVES
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World


def glance(world: World, character: Character) -> Glance:
    hp, most = stats.hp(world, character), stats.of(world, character).max_hp
    own, shelter = stats.of(world, character), cover.behind(world, character)
    remarks = (
        f"{cover.grade(world.settings, shelter).label} cover" if shelter else "",
        character.plane.value,
        own.burden.name.lower() if own.burden else "",
        f"exhaustion {own.overstrain} from Strain" if own.overstrain else "",
        "concentrating" if stats.kept_up_by(world, character) else "",
    )
    who = summary(world.settings, character.build)
    return Glance(
        f"{who}, AC {stats.of(world, character).armor_class.value}" if character.npc else _with_trade(who, own),
        _state(world, character, hp, most),
        out=stats.is_out(character),
        dead=character.dead,
        passive=character.build.kind is Kind.VEHICLE and not character.build.picked("weapons"),
        tracks=tuple(_tracks(world, character, hp, most)),
        penalty=", ".join(filter(None, remarks)),
    )


def _with_trade(career: str, own: stats.Stats) -> str:
    """A class, such as Tech, does not tell a decker from a rigger."""
    rig = own.build.has("implants", "vehicle-rigger-control") or own.build.has("talents", "rigger")
    return with_roles(f"{career},", decker=own.value("program") > 0, rigger=rig).removesuffix(",")


def summary(settings: Settings, build: Build) -> str:
    if block := build.block:
        return f"Level {block.level}" if block.kind.living else f"{block.size.capitalize()} {block.kind}"
    classes = sorted(build.levels, key=lambda key: (key != build.first_class, key))
    career = " / ".join(f"{settings.classes[key].name} {build.levels[key]}" for key in classes)
    return f"{settings.species[build.species].name} {career}"


def _state(world: World, who: Character, hp: int, most: int) -> str:
    if stats.is_out(who):
        return hindrances(world, who)[0].state
    harmed = "hurt" if who.build.kind.living else "damaged"
    return f"Badly {harmed}" if 2 * hp < most else harmed.capitalize() if hp < most else ""


def _tracks(world: World, who: Character, hp: int, most: int) -> Iterator[Track]:
    yield Track(
        "hp", "HP", hp, most, note=f"+{who.temporary_hp} temporary" if who.temporary_hp else "", bar=True
    )
    if who.dying and not who.dying.stable:
        yield Track("successes", "Successes", who.dying.successes, DEATH_SAVES, tone="luck")
        yield Track("failures", "Failures", who.dying.failures, DEATH_SAVES)
    if who.exhaustion:
        yield Track("exhaustion", "Exhaustion", who.exhaustion, stats.FATAL, tone="stun")
    if karma := stats.of(world, who).karma:
        yield Track("karma", "Karma", stats.karma_left(world, who), karma, tone="luck", bar=karma > 10)
