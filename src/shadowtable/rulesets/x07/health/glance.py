"""A character in one line, and the buttons that go with it."""

from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.engine.text import signed, with_roles
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.rules import severity
from shadowtable.rulesets.x07.state import Character, World


def glance(world: World, character: Character) -> Glance:
    harder = stats.wounds(world, character)
    return Glance(
        _summary(world, character),
        _state(world, character),
        out=stats.is_out(world, character),
        dead=character.dead,
        passive=_is_passive(world, character),
        tracks=tuple(_tracks(world, character)),
        penalty=f"{signed(harder)} harder" if harder and character.kind is not Kind.STRUCTURE else "",
    )


def _is_passive(world: World, character: Character) -> bool:
    if character.kind is Kind.VEHICLE:
        return not (character.build.picked("weapons") or crew.mind(world, character) is not character)
    return character.kind is Kind.STRUCTURE or world.matrix.sleeps(character.persona.node)


def _tracks(world: World, character: Character) -> list[Track]:
    monitor, size, step = character.monitor, stats.track_size(world, character), world.settings.wound_step
    if not character.kind.living:
        return [Track("physical", "Damage", monitor.physical, size, step)]
    tracks = [
        Track(
            "physical",
            "Physical",
            monitor.physical,
            size,
            step,
            f"{monitor.overflow} overflow" if monitor.overflow else "",
        ),
        Track(
            "stun",
            "Stun",
            monitor.stun,
            size,
            step,
            f"{monitor.carried} carried" if monitor.carried else "",
            "stun",
        ),
    ]
    edge = stats.value(world, character, "edge")
    return (
        [*tracks, Track("edge", "Edge", stats.edge_left(world, character), edge, tone="luck")]
        if edge
        else tracks
    )


def _summary(world: World, character: Character) -> str:
    build = character.build
    if build.kind is Kind.RUNNER:
        summary = with_roles(
            world.settings.metatypes[build.metatype].name,
            ("shaman" if build.is_shaman else "mage") * build.is_magician,
            "adept" * bool(build.picked("powers")),
            decker=build.has_deck,
            rigger=build.has("ware", "riggercontrol"),
        )
    elif build.kind is Kind.VEHICLE:
        driver = crew.driver_of(world, character)
        summary = f"Steered by {driver.name}" if driver else f"Autopilot, System {build.level}"
    elif build.kind is Kind.STRUCTURE:
        summary = f"Strength {stats.value(world, character, 'str')}"
    elif build.kind is Kind.CREATURE:
        summary = f"Body {build.level}, mind {build.mind}"
    else:
        summary = (
            "Henchman"
            if build.kind is Kind.HENCHMAN
            else f"{stats.level_for(character.build, 'str').label} {build.level}"
        )
    if sleeve := crew.sleeve_of(world, character):
        return f"{summary}, sleeved into {sleeve.name}"
    vehicle = world.characters.get(character.inside)
    return f"{summary}, in {vehicle.name}" if vehicle else summary


def _state(world: World, character: Character) -> str:
    if state := hindrances.fallen(world, character):
        return state
    worst = max(character.monitor.physical, character.monitor.stun)
    harm = "wound" if character.kind.living else "damage"
    return f"{severity(worst, stats.track_size(world, character)).capitalize()} {harm}" if worst else ""
