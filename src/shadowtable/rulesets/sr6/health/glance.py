"""A character in one line."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.engine.text import signed, with_roles
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.core import edge
from shadowtable.rulesets.sr6.health import rules
from shadowtable.rulesets.sr6.health.hindrances import stopping
from shadowtable.rulesets.sr6.matrix import persona
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Trait


def glance(world: World, character: Character) -> Glance:
    settings, monitor, sizes = world.settings, character.monitor, stats.of(world, character).sizes
    out, points = stopping(world, character, Faculty.MIND), edge.points(world, character)
    penalty = stats.wounds(stats.of(world, character), character.monitor)
    name = "Physical" if sizes.stun else "Condition"
    tracks = [Track("physical", name, monitor.physical, sizes.physical, settings.wound_step)]
    if monitor.physical >= sizes.physical and sizes.stun:
        tracks.append(
            Track("overflow", "Overflow", monitor.overflow, sizes.overflow + settings.dies_a_box_later)
        )
    if sizes.stun:
        tracks.append(Track("stun", "Stun", monitor.stun, sizes.stun, settings.wound_step, tone="stun"))
    if character.machine:
        vehicle, damaged = stats.of(world, character).vehicle, "Damaged" * bool(monitor.physical)
        return Glance(vehicle.name, out.state if out else damaged, bool(out), not vehicle.drone, tuple(tracks))
    tracks.append(Track("edge", "Edge", points, settings.most_edge, tone="luck"))
    word = "damaged" if character.digital else "hurt"
    hurt = f"Badly {word}" if penalty <= -2 else word.capitalize() if rules.marked(monitor) else ""
    return Glance(
        _summary(world, character),
        out.state if out else hurt,
        out=bool(out),
        dead=character.dead,
        tracks=tuple(tracks),
        penalty=f"{signed(penalty)} {'die' if penalty == -1 else 'dice'}" if penalty else "",
    )


def _summary(world: World, character: Character) -> str:
    build = character.build
    if build.force:
        return f"{world.settings.row(build.picks[0]).name}, {build.force}"
    role = "grunt" if build.group else "" if build.talent is Talent.MUNDANE else build.talent
    return with_roles(
        world.settings.metatypes[build.metatype].name,
        role,
        decker=persona.rig(world, character).deck,
        rigger=stats.has(world, character, Trait.CONTROL_RIG),
    )
