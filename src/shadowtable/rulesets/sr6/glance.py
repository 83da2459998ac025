"""A character in one line."""

from functools import lru_cache

from shadowtable.engine.explained import signed
from shadowtable.engine.faculties import Faculty
from shadowtable.engine.widgets import Glance, Track
from shadowtable.rulesets.sr6 import edge, stats, wounds
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.hindrances import stopping
from shadowtable.rulesets.sr6.passives import by_build
from shadowtable.rulesets.sr6.rules import Rules
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.wounds import Monitor, Sizes


def glance(world: World, character: Character) -> Glance:
    sizes, points = stats.sizes(world, character), edge.points(world, character)
    out = stopping(world, character, Faculty.MIND)
    return _drawn(
        world.rules, _summary(world, character), character.monitor, sizes, points, out.state if out else ""
    )


@by_build
def _summary(world: World, character: Character) -> str:
    build = character.build
    role = "grunt" if build.group else "" if build.talent is Talent.MUNDANE else build.talent
    return f"{world.rules.metatypes[build.metatype].name} {role}".strip()


@lru_cache(maxsize=4096)
def _drawn(rules: Rules, summary: str, monitor: Monitor, sizes: Sizes, points: int, out: str) -> Glance:
    penalty = wounds.penalty(rules, monitor)
    name = "Physical" if sizes.stun else "Condition"
    tracks = [Track("physical", name, monitor.physical, sizes.physical, rules.wound_step)]
    if monitor.physical >= sizes.physical and sizes.stun:
        tracks.append(Track("overflow", "Overflow", monitor.overflow, sizes.overflow + rules.dies_a_box_later))
    if sizes.stun:
        tracks.append(Track("stun", "Stun", monitor.stun, sizes.stun, rules.wound_step, tone="stun"))
    tracks.append(Track("edge", "Edge", points, rules.most_edge, tone="luck"))
    hurt = "Badly hurt" if penalty <= -2 else "Hurt" if wounds.marked(monitor) else ""
    return Glance(
        summary,
        out or hurt,
        out=bool(out),
        tracks=tuple(tracks),
        penalty=f"{signed(penalty)} {'die' if penalty == -1 else 'dice'}" if penalty else "",
    )
