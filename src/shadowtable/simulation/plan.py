"""The form that sets a simulation up."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from shadowtable.campaign.cast import sheets_in
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.glimpses import forgotten
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Character, Encounter, Stance, W, World
from shadowtable.engine.text import listed
from shadowtable.errors import InputError
from shadowtable.simulation.scenario import Scenario, Tactics, Targeting, facing, groups, on_site, terrain
from shadowtable.simulation.workers import MAX_FIGHTS

MOST_OF_A_KIND = 30
GROUND = ("range", "cover")
NOW = "now"


@dataclass(frozen=True)
class Plan:
    scenario: Scenario[Any]
    fights: int
    seed: int
    counts: dict[str, str]  # The name of the field that counts each group.
    sizes: dict[str, int]

    @property
    def opposition(self) -> str:
        return listed(f"{size} × {stem}" for stem, size in self.sizes.items() if size)


def plan(ask: Form, state: State) -> Plan:
    world = state.world
    manned = ((key, each) for key, each in world.encounters.items() if each.npcs or _has_foes(world, key))
    sources = {key: each.name for key, each in manned}
    if world.fight and world.fight.turns:
        sources[NOW] = "The fight as it stands"
    elif any(_is_a_threat(state, each) for each in world.characters.values()):
        sources[NOW] = "Those on the map, as they stand" if world.map else "Those at the table"
    if not sources:
        raise InputError("There is nothing to simulate. Add foes to the table, or to a scene in Prep.")
    source, counts, sizes = ask.one("encounter", "Encounter", sources, NOW if world.map else None), {}, {}
    if source == NOW:
        world = _as_it_stands(world)
        foes = (each for each in world.characters.values() if each.side is Stance.FOE)
        grounds = (each.ground for each in foes if each.ground and (world.fighting(each) or not world.fight))
        encounter = Encounter[Any](NOW, ground=next(grounds, {}))
    else:
        encounter = world.encounters[source]
        npcs = encounter.npcs
        counts = {stem: f"count_{index}" for index, stem in enumerate(groups(npcs))}
        sizes = {
            stem: ask.number(counts[stem], stem, 0, MOST_OF_A_KIND, len(each))
            for stem, each in groups(npcs).items()
        }
        playable = sorted(
            (each for each in world.characters.values() if each.playable), key=lambda each: each.arrived
        )
        party = ask.characters("party", "Party", playable, (each for each in playable if not each.draft))
        posts = encounter.site.posts if encounter.site else {}
        cast = (replace(each, post=posts.get(each.id)) for each in sheets_in(state.world, source))
        world = facing(world, [each.id for each in party], (*cast, *npcs), sizes)
        if encounter.site and ask.switch("map", "Fight it on its map", True):
            world = on_site(state.system, world, encounter.site)
    scenario = Scenario(state.system, world)
    with ask.folded("Ground and tactics"):
        scenario = replace(
            _as_kept(scenario, encounter) if world.map else _ask_ground(ask, scenario, encounter),
            party=_tactics(ask, "party", "The party", scenario.party),
            foes=_tactics(ask, "foes", "The opposition", scenario.foes),
        )
    with ask.folded("Fights and seed"):
        return Plan(
            scenario,
            ask.number("fights", "Fights", 1, MAX_FIGHTS, 500),
            ask.number("seed", "Seed", 0, 10**9, 1),
            counts,
            sizes,
        )


def demo_scenario(system: str) -> Scenario[Any]:
    return plan(Form(GM, {}, showing=False), demo_campaign(system)).scenario


def _is_a_threat(state: State, who: Character) -> bool:
    return who.side is Stance.FOE and not ((seen := state.ruleset.glance(state.world, who)).out or seen.passive)


def _as_it_stands(world: W) -> W:
    """Without the fog, as fighters know where the other side is, or a fight that has yet to roll initiative."""
    world = forgotten(world.without_archives())
    if world.map:
        world = replace(world, map=replace(world.map, open_ground=True, swaths=()))
    if world.fight and world.fight.turns:
        return world
    return replace(world, fight=None, queue=tuple(due for due in world.queue if due.actor))


def _ask_ground(ask: Form, scenario: Scenario[Any], encounter: Encounter[Any]) -> Scenario[Any]:
    ground = {
        name: _ground(ask, name, options, encounter.ground.get(name, ""))
        for name, options in terrain(scenario.system, scenario.world).items()
    }
    per_blast = ask.number("per_blast", "Targets in each blast", 1, MOST_OF_A_KIND, encounter.per_blast)
    return replace(
        scenario, ground={name: value for name, value in ground.items() if value}, per_blast=per_blast
    )


def _as_kept(scenario: Scenario[Any], encounter: Encounter[Any]) -> Scenario[Any]:
    """A map decides the ground, so the encounter's own is not asked for, and stays as it is."""
    return _ask_ground(Form(GM, {}, showing=False), scenario, encounter)


def _has_foes(world: World, scene: str) -> bool:
    return any(each.side is Stance.FOE for each in sheets_in(world, scene))


def _ground(ask: Form, name: str, options: Mapping[str, str], kept: str) -> str:
    chosen = ask.one(name, name.capitalize(), {"": "As usual", **options}, kept)
    if kept and kept not in options and not chosen:
        ask.note(f"The rules no longer have this encounter's {name}, “{kept}”, so the usual one holds.")
    return chosen


def _tactics(ask: Form, name: str, label: str, usual: Tactics) -> Tactics:
    options = {Targeting.FOCUS.value: "Focus fire", Targeting.SPREAD.value: "Spread fire"}
    targeting = Targeting(ask.one(f"{name}_targeting", label, options, usual.targeting))
    return Tactics(
        targeting, ask.switch(f"{name}_breaks_off", f"{label} breaks off at half losses", usual.breaks_off)
    )
