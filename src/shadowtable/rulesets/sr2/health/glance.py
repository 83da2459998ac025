"""A character in one line."""

from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.engine.text import with_roles
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.core import boosts
from shadowtable.rulesets.sr2.health import injury, rules
from shadowtable.rulesets.sr2.health.hindrances import plight
from shadowtable.rulesets.sr2.matrix import decks
from shadowtable.rulesets.sr2.matrix import glance as icons
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, World


def glance(world: World, character: Character) -> Glance:
    if character.build.ice:
        return icons.of_ic(world, character)
    settings, build = world.settings, character.build
    if build.vehicle:
        return _vehicle(world, character)
    kind = settings.critters[build.critter] if build.critter else settings.metatypes[build.metatype]
    modifier = stats.wounds(world, character)
    return Glance(
        f"Force {build.spirit.level} spirit" if build.spirit else _summary(world, character, kind.name),
        _state(world, character),
        out=stats.is_out(character),
        dead=character.dead,
        passive=bool(character.talent.master),
        tracks=_tracks(world, character),
        penalty=f"+{modifier} TN" if modifier else "",
    )


def _vehicle(world: World, vehicle: Character) -> Glance:
    level = rules.level_of(vehicle.monitor.physical)
    damage = f"{rules.level_name(level)} damage" if level else ""
    return Glance(
        world.settings.vehicles[vehicle.build.vehicle].name,
        "Destroyed" if vehicle.dead else damage,
        out=vehicle.dead,
        dead=vehicle.dead,
        passive=not vehicle.orders,
        tracks=(Track("physical", "Damage", vehicle.monitor.physical, BOXES),),
        penalty=f"+{level} TN" if level and not vehicle.dead else "",
    )


def _summary(world: World, who: Character, kind: str) -> str:
    if who.npc:
        return kind
    own, magic = stats.of(world, who), who.build.magic
    calling = "" if magic is Magic.MUNDANE else "shaman" if who.build.picked("totems") else magic
    deck = decks.deck(own)
    return with_roles(kind, calling, decker=deck and not deck.terminal, rigger=own.having("rig"))


def _state(world: World, who: Character) -> str:
    monitor, state = who.monitor, plight(world, who)
    if state and monitor.overflow and not who.dead:
        return f"{state.state}, {rules.level_name(rules.DEADLY + monitor.overflow)}"
    worst = rules.level_of(max(monitor.physical, *rules.weariness(world.settings, monitor)))
    return state.state if state else f"{rules.level_name(worst)} wound" if worst else ""


def _tracks(world: World, who: Character) -> tuple[Track, ...]:
    monitor = who.monitor
    tracks = [
        Track("physical", "Physical", monitor.physical, BOXES),
        Track("stun", "Stun", monitor.stun, BOXES, tone="stun"),
    ]
    if points := boosts.size(world, who):
        tracks.append(Track("karma", "Karma Pool", boosts.left(world, who), points, tone="luck"))
    if monitor.overflow:
        fatal = injury.fatal_overflow(world, who)
        tracks.append(Track("overflow", "Overflow", monitor.overflow, max(fatal, monitor.overflow), bar=True))
    if monitor.fatigue and world.settings.extended_running:
        tracks.append(Track("fatigue", "Fatigue", monitor.fatigue, BOXES, tone="stun", bar=True))
    if who.persona.jacked_in:
        tracks.append(icons.track(who))
    return tuple(tracks)
