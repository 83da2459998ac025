"""What someone is in the Matrix: their devices, four attributes and running programs."""

from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.magic.rules import half
from shadowtable.rulesets.sr6.matrix.state import Persona
from shadowtable.rulesets.sr6.matrix.tables import Ic, MatrixDevice, Program, Software
from shadowtable.rulesets.sr6.state import Character, Device, Scene, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.vocabulary import MATRIX

MENU = "Matrix"
ATTACK, SLEAZE, PROCESSING, FIREWALL = MATRIX
LIVING = dict(zip(MATRIX, ("charisma", "intuition", "logic", "willpower"), strict=True))
VR, REBOOTING, LOCKED = "vr", "rebooting", "link-locked"
CYBERJACK, FAST_JACK = "cyberjack", 4


class Rig(NamedTuple):
    """The devices that carry a persona. The deck, if there is one, takes the damage."""

    deck: MatrixDevice | None
    link: MatrixDevice | None

    @property
    def main(self) -> MatrixDevice | None:
        return self.deck or self.link


def is_living(who: Character) -> bool:
    return who.build.talent is Talent.TECHNOMANCER and not who.build.force


def is_sprite(who: Character) -> bool:
    return who.build.talent is Talent.TECHNOMANCER and bool(who.build.force)


def ic_of(world: World, who: Character) -> Ic | None:
    first = who.build.picks[0] if who.build.force else None
    return world.settings.row(first) if first and first.table == "ic" else None


def boxes(world: World, rating: int) -> int:
    return world.settings.boxes + half(rating)


def is_bricked(world: World, who: Character, device: MatrixDevice) -> bool:
    return who.device(device.key).damage >= boxes(world, device.rating)


def carried(world: World, who: Character) -> list[MatrixDevice]:
    return _carried(stats.of(world, who).built)


@kept
def _carried(own: Stats) -> list[MatrixDevice]:
    return [own.settings.row(pick) for pick in own.build.picked("devices")]


def rig(world: World, who: Character) -> Rig:
    if who.build.talent is Talent.TECHNOMANCER:
        return Rig(None, None)
    working = carried(world, who)
    if who.devices:
        working = [each for each in working if who.device(each.key).online and not is_bricked(world, who, each)]
    return _best_of(*working)


@lru_cache(maxsize=256)
def _best_of(*working: MatrixDevice) -> Rig:
    decks = (each for each in working if each.attack or each.sleaze)
    links = (each for each in working if each.data_processing)
    return Rig(
        max(decks, key=lambda each: each.attack + each.sleaze, default=None),
        max(links, key=lambda each: each.data_processing + each.firewall, default=None),
    )


def cyberjack(who: Character) -> int:
    return max((pick.level for pick in who.build.picked("ware") if pick.key == CYBERJACK), default=0)


def jack_figures(rating: int) -> tuple[int, int, int]:
    """A cyberjack's Data Processing and Firewall, and the Initiative Dice that it adds in VR."""
    return (rating + 3, rating + 2, 1 + (rating >= FAST_JACK)) if rating else (0, 0, 0)


def rating(world: World, who: Character) -> int:
    if who.build.force:
        return who.build.force
    if who.machine:
        return max(1, stats.of(world, who).vehicle.pilot)
    if is_living(who):
        return max(0, stats.value(world, who, "resonance"))
    main = rig(world, who).main
    return main.rating if main else 0


def exists(world: World, who: Character) -> bool:
    if who.build.force:
        return bool(who.effect("matrix-form")) and not stats.is_out(world, who)
    if who.machine:
        return not stats.is_out(world, who)
    return not who.dead and (rating(world, who) > 0 or bool(rig(world, who).main))


def is_online(world: World, who: Character) -> bool:
    return not (who.persona.offline or who.effect(REBOOTING)) and exists(world, who)


def slaved_to(world: World, machine: Character) -> Character | None:
    """Its keeper, while they are online to shield it."""
    keeper = world.characters.get(machine.machine.keeper) if machine.machine else None
    return keeper if keeper and is_online(world, keeper) else None


def hardware(world: World, who: Character) -> dict[str, int]:
    """The four figures before any swap."""
    if ic_of(world, who):
        host = world.nodes.get(who.persona.host)
        return dict(host.attributes) if host else dict.fromkeys(MATRIX, who.build.force)
    if who.machine:
        owner, pilot = slaved_to(world, who), rating(world, who)
        shield = figures(world, owner) if owner else dict.fromkeys(MATRIX, pilot)
        return {**shield, ATTACK: 0}
    if is_sprite(who):
        shifts = world.settings.row(who.build.picks[0]).shifts
        return {name: who.build.force + shifts.get(name, 0) for name in MATRIX}
    if is_living(who):
        return {
            name: stats.value(world, who, mental) + who.persona.points.get(name, 0)
            for name, mental in LIVING.items()
        }
    deck, link = rig(world, who)
    offence = (deck.attack, deck.sleaze) if deck else (0, 0)
    defence = max(
        (link.data_processing, link.firewall) if link else (0, 0), jack_figures(cyberjack(who))[:2], key=sum
    )
    return dict(zip(MATRIX, (*offence, *defence), strict=True))


def added(world: World, who: Character, name: str) -> int:
    """By programs, complex forms and IC."""
    programs = [each.effect() for each in running(world, who).values()]
    return stats.added(stats.of(world, who), name) + sum(part.amount for part in parts_from(programs, (name,)))


def figures(world: World, who: Character) -> dict[str, int]:
    given, sources = hardware(world, who), who.persona.sources
    if not all(given.get(each) for each in sources.values()):
        sources = {}  # A device that they swapped with has gone.
    return {name: max(0, given[sources.get(name, name)] + added(world, who, name)) for name in MATRIX}


def can_hack(world: World, who: Character) -> bool:
    return is_sprite(who) or is_living(who) or bool(rig(world, who).deck)


def programs(world: World, who: Character) -> dict[str, Program]:
    rows = (world.settings.row(pick) for pick in who.build.picked("programs"))
    console = any(each.kind == "rigger console" for each in carried(world, who))
    return {row.key: row for row in rows if row.runs and (console or row.kind is not Software.RIGGER)}


def slots(world: World, who: Character, loaded: list[Program]) -> int:
    more = parts_from([each.effect() for each in loaded], ("program_slots",))
    built_in = sum(each.slots for each in set(rig(world, who)) if each)
    return built_in and built_in + sum(part.amount for part in more)


def running(world: World, who: Character) -> dict[str, Program]:
    """With those that a technomancer emulates."""
    table = world.settings.programs
    found = [row for each in who.effects if (row := table.get(str(each.details.get("program", ""))))]
    if who.persona.running:
        owned = programs(world, who)
        loaded = [owned[key] for key in who.persona.running if key in owned and key not in who.persona.crashed]
        found += loaded[: slots(world, who, loaded)]
    return {row.key: row for row in found}


def damage_penalty(world: World, who: Character) -> int:
    main = rig(world, who).main
    return -(who.device(main.key).damage // world.settings.wound_step) if main else 0


def sim(who: Character) -> str:
    """ "hot", "cold", or nothing in AR."""
    vr = who.effect(VR)
    return str(vr.details.get("sim", "cold")) if vr else ""


def store(scene: Scene, who: Character, changed: Persona) -> None:
    scene.edit(who).persona = changed


def go_online(scene: Scene, who: Character) -> None:
    store(scene, who, replace(scene.current(who).persona, offline=False))


def store_device(scene: Scene, who: Character, key: str, changed: Device) -> None:
    scene.edit(who).devices = {**scene.current(who).devices, key: changed}


def note_spotted(scene: Scene, who: Character, key: str, *, spotted: bool = True) -> None:
    now = scene.current(who).persona
    others = tuple(each for each in now.spotted if each != key)
    store(scene, who, replace(now, spotted=(*others, key) if spotted else others))
