"""A physical adept's powers, and the points that buy them."""

from collections.abc import Iterator
from decimal import Decimal

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build, Magic
from shadowtable.rulesets.sr2.magic.tables import AdeptPower
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, Scene, World

POWERS = "adept_powers"

action = Actions(Faculty.LIFE)


def _span(settings: Settings, build: Build, name: str) -> tuple[int, int]:
    """The rating that they have without the power, and its racial maximum."""
    if name == "reaction":
        natural = sum(stats.natural(settings, build, each) for each in ("quickness", "intelligence")) // 2
        return natural, stats.NATURAL_MOST
    racial = settings.metatypes[build.metatype].attributes.get(name, 0)
    return stats.natural(settings, build, name), stats.NATURAL_MOST + racial


def cost(settings: Settings, build: Build, pick: Pick) -> Decimal:
    row: AdeptPower = settings.row(pick)
    bands = range(pick.level)
    if row.raises:
        start, most = _span(settings, build, row.raises)
        reached = range(start + 1, start + pick.level + 1)
        return stats.plain(sum((row.costs[(2 * n > most) + (n > most)] for n in reached), Decimal(0)))
    return stats.plain(sum((row.costs[min(n, len(row.costs) - 1)] for n in bands), Decimal(0)))


def most_levels(settings: Settings, build: Build, row: AdeptPower) -> int:
    if row.raises:
        start, most = _span(settings, build, row.raises)
        return min(row.levels, most * 3 // 2 - start)
    return min(row.levels, build.skills.get(row.skill, 0)) if row.capped else row.levels


def spent(settings: Settings, build: Build) -> Decimal:
    return stats.plain(sum((cost(settings, build, pick) for pick in build.picked(POWERS)), Decimal(0)))


def points(settings: Settings, build: Build) -> int:
    return stats.magic(settings, build) if build.magic is Magic.ADEPT else 0


def left(settings: Settings, build: Build) -> Decimal:
    return points(settings, build) - spent(settings, build)


def label(settings: Settings, pick: Pick) -> str:
    row: AdeptPower = settings.row(pick)
    if row.killing_hands:
        return f"{row.name} {'LMSD'[min(pick.level, 4) - 1]}"
    return f"{row.name} {pick.level}" if row.levels > 1 else row.name


def faults(settings: Settings, build: Build) -> Iterator[str]:
    for pick in build.picked(POWERS):
        if pick.level > (most := most_levels(settings, build, settings.row(pick))):
            yield Excess(
                f"{settings.row(pick).name} goes no higher than {max(0, most)} for them.",
                f"power {pick.key}",
                pick.level - most,
            )


def _at_level(build: Build, key: str, level: int) -> Build:
    others = tuple(pick for pick in build.picks if (pick.table, pick.key) != (POWERS, key))
    return replace(build, picks=(*others, Pick(POWERS, key, level)) if level else others)


def shed(scene: Scene, who: Character) -> tuple[Pick, ...]:
    """Their picks, once they have given up a level at a time until their powers fit their Magic."""
    settings, build = scene.world.settings, who.build
    while left(settings, build) < 0:
        owned = {pick.key: pick for pick in build.picked(POWERS)}
        options = {key: label(settings, pick) for key, pick in owned.items()}
        lost = owned[scene.choose(who, "Give up a level of which power?", options, [*options][-1])]
        scene.say(f"{who.name} gives up a level of {options[lost.key]}.", audience=numbers_audience(who))
        build = _at_level(build, lost.key, lost.level - 1)
    return build.picks


def is_overdrawn(world: World, who: Character) -> bool:
    return who.build.magic is Magic.ADEPT and not who.draft and left(world.settings, who.build) < 0


def check_points(scene: Scene, who: Character) -> None:
    """Once they have lost Essence."""
    if is_overdrawn(scene.now, who):
        scene.schedule("give-up-powers", who)


@action("give-up-powers", "Give up powers", group=MAGIC, offered=is_overdrawn, topic="adepts")
def give_up(scene: Scene) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name}'s powers shrink with their Magic", audience=numbers_audience(actor))
    picks = shed(scene, actor)
    scene.edit(actor).build = replace(scene.current(actor).build, picks=picks)


def _within_reach(world: World, who: Character) -> dict[str, Pick]:
    """The next level of each power that their unspent points would buy."""
    settings, build = world.settings, who.build
    if build.magic is not Magic.ADEPT or who.draft or (spare := left(settings, build)) <= 0:
        return {}
    found = {}
    for key, row in settings.adept_powers.items():
        owned = build.has(POWERS, key) or Pick(POWERS, key, 0)
        better = replace(owned, level=owned.level + 1)
        more = cost(settings, build, better) - cost(settings, build, owned)
        if better.level <= most_levels(settings, build, row) and more <= spare:
            found[key] = better
    return found


@action("take-power", "Spend power points", group=MAGIC, offered=_within_reach, topic="adepts")
def take_power(scene: Scene) -> None:
    actor, settings, picks = scene.actor, scene.world.settings, _within_reach(scene.world, scene.actor)
    pick = picks[scene.ask.one("power", "Power", {key: label(settings, each) for key, each in picks.items()})]
    build = _at_level(actor.build, pick.key, pick.level)
    scene.ask.note(f"{settings.row(pick).about} Power points left afterwards: {left(settings, build)}.")
    scene.declare(f"{actor.name} grows into a power", audience=numbers_audience(actor))
    scene.edit(actor).build = build
    scene.say(f"{actor.name} has {label(settings, pick)}.", verdict="A new power", tone=Tone.GOOD)
