"""A character in one line, and the buttons that go with it."""

from shadowtable.engine.explained import signed
from shadowtable.engine.widgets import Button, Glance, Track
from shadowtable.rulesets.x07 import attacks, costs, grappling, grenades, injury, manoeuvres, stats
from shadowtable.rulesets.x07.blows import KNOCKED_DOWN
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.inventory import DISARMED
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.turns import actions_left
from shadowtable.rulesets.x07.wounds import severity, wound_modifier


def glance(world: World, character: Character) -> Glance:
    harder = wound_modifier(world.rules, character.monitor)
    return Glance(
        _summary(world, character),
        _state(world, character),
        out=stats.is_out(world, character),
        passive=character.kind is Kind.VEHICLE and not character.build.picked("weapons"),
        tracks=tuple(_tracks(world, character)),
        penalty=f"{signed(harder)} harder" if harder else "",
    )


def moves(world: World, actor: Character) -> list[Button]:
    if not costs.able(world, actor):
        return []
    offers = (
        (attacks.can_attack(world, actor), Button("Attack", "attack", actor.id)),
        (grenades.area_weapons(world, actor), Button("Grenade", "grenade", actor.id)),
        (actor.effect(injury.HELD), Button("Break free", "break-free", actor.id)),
        (grappling.held_by(world, actor), Button("Work the hold", "grapple", actor.id)),
        (
            actor.effect(KNOCKED_DOWN),
            Button("Stand up", "secondary", actor.id, {"deed": KNOCKED_DOWN}, at_once=True),
        ),
        (
            actor.effect(DISARMED),
            Button("Pick up weapons", "secondary", actor.id, {"deed": DISARMED}, at_once=True),
        ),
        (manoeuvres.can_hold(world, actor), Button("Hold", "hold", actor.id)),
    )
    return [*_replica(world, actor), *(button for offered, button in offers if offered)]


def against(world: World, actor: Character, target: Character) -> Button | None:
    foe = actor.npc != target.npc and not stats.is_out(world, target) and target.kind is not Kind.IC
    return (
        Button("Attack", "attack", actor.id, {"target": target.id})
        if foe and attacks.can_attack(world, actor)
        else None
    )


def _replica(world: World, actor: Character) -> list[Button]:
    """The same attack again, in one tap."""
    turn = world.turn(actor)
    if turn is None or turn.kind != attacks.ATTACKING or not (turn.held or actions_left(world, actor, turn)):
        return []
    target = world.characters.get(turn.last.get("target", ""))
    if target is None or stats.is_out(world, target):
        return []
    return [Button(f"Repeat on {target.name}", "attack", actor.id, turn.last, at_once=True)]


def _tracks(world: World, character: Character) -> list[Track]:
    monitor, size, step = character.monitor, stats.track_size(world, character), world.rules.wound_step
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
        summary = world.rules.metatypes[build.metatype].name
    elif build.kind is Kind.CREATURE:
        summary = f"Body {build.level}, mind {build.mind}"
    else:
        summary = (
            "Henchman"
            if build.kind is Kind.HENCHMAN
            else f"{stats.level_for(character, 'str').label} {build.level}"
        )
    vehicle = world.characters.get(character.inside)
    return f"{summary}, in {vehicle.name}" if vehicle else summary


def _state(world: World, character: Character) -> str:
    if character.dead:
        return "Dead"
    if injury.is_dying(world, character):
        return "Dying"
    if stats.is_out(world, character):
        return injury.FALLEN.get(character.kind, "unconscious").capitalize()
    worst = max(character.monitor.physical, character.monitor.stun)
    harm = "wound" if character.kind.living else "damage"
    return f"{severity(worst, stats.track_size(world, character)).capitalize()} {harm}" if worst else ""
