"""A character in one line."""

from functools import lru_cache

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.engine.text import signed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.building.rules import by_build
from shadowtable.rulesets.sr6.core import edge
from shadowtable.rulesets.sr6.health import rules
from shadowtable.rulesets.sr6.health.hindrances import stopping
from shadowtable.rulesets.sr6.health.rules import Monitor, Sizes
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World


def glance(world: World, character: Character) -> Glance:
    sizes, points = stats.sizes(world, character), edge.points(world, character)
    out = stopping(world, character, Faculty.MIND)
    return _drawn(
        world.settings, _summary(world, character), character.monitor, sizes, points, out.state if out else ""
    )


@by_build
def _summary(world: World, character: Character) -> str:
    build = character.build
    role = "grunt" if build.group else "" if build.talent is Talent.MUNDANE else build.talent
    return f"{world.settings.metatypes[build.metatype].name} {role}".strip()


@lru_cache(maxsize=4096)
def _drawn(settings: Settings, summary: str, monitor: Monitor, sizes: Sizes, points: int, out: str) -> Glance:
    penalty = rules.penalty(settings, monitor)
    name = "Physical" if sizes.stun else "Condition"
    tracks = [Track("physical", name, monitor.physical, sizes.physical, settings.wound_step)]
    if monitor.physical >= sizes.physical and sizes.stun:
        tracks.append(
            Track("overflow", "Overflow", monitor.overflow, sizes.overflow + settings.dies_a_box_later)
        )
    if sizes.stun:
        tracks.append(Track("stun", "Stun", monitor.stun, sizes.stun, settings.wound_step, tone="stun"))
    tracks.append(Track("edge", "Edge", points, settings.most_edge, tone="luck"))
    hurt = "Badly hurt" if penalty <= -2 else "Hurt" if rules.marked(monitor) else ""
    return Glance(
        summary,
        out or hurt,
        out=bool(out),
        dead=out == "Dead",
        tracks=tuple(tracks),
        penalty=f"{signed(penalty)} {'die' if penalty == -1 else 'dice'}" if penalty else "",
    )
