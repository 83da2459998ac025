"""Jacking in and out, being dumped, and the deck's memory."""

from typing import NamedTuple

from shadowtable.engine.actions import ledger, stage
from shadowtable.engine.actions.action import Actions, By, no_inputs
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import pools, rolling, skills
from shadowtable.rulesets.sr2.matrix import decks, grid, rules
from shadowtable.rulesets.sr2.matrix.grid import MATRIX
from shadowtable.rulesets.sr2.matrix.state import Persona
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import TARGET

SHOCK, LOADED, STANDS_DOWN = "dump-shock", "utility-loads", "ic-stands-down"
JOBS = (LOADED, "file-found", "file-arrives")
SHAKING_OFF = 4

action = Actions(Faculty.MATRIX)


class Loadout(NamedTuple):
    loaded: tuple[str, ...]
    cybernetic: bool


def can_jack_in(world: World, who: Character) -> bool:
    return not who.persona.jacked_in and decks.deck(stats.of(world, who)) is not None


def ask_loadout(scene: Scene, usual: tuple[str, ...]) -> tuple[str, ...]:
    own, persona = stats.of(scene.world, scene.actor), scene.actor.persona
    options = {
        key: f"{row.name} {level}, {row.size(level)} Mp"
        for key, (row, level) in decks.utilities(own).items()
        if key not in persona.ruined
    }
    loaded, deck = tuple(scene.ask.many("loaded", "In active memory", options, usual)), decks.deck(own)
    used, room = decks.size(own, loaded), deck.active if deck else 0
    scene.ask.note(f"{used} of {room} Mp of active memory.")
    if used > room:
        scene.disallow(f"That is {used - room} Mp more than active memory holds.")
    return loaded


def ask_jacking_in(scene: Scene) -> Loadout:
    own = stats.of(scene.world, scene.actor)
    loaded = ask_loadout(scene, decks.what_fits(own, scene.actor.persona.loaded))
    label = "Pure cybernetic control: another initiative die"
    return Loadout(loaded, decks.has_jack(own) and scene.ask.switch("cybernetic", label, True))


@action.ordered("jack-in", "Jack in", ask=ask_jacking_in, group=MATRIX, offered=can_jack_in, topic="decks")
def jack_in(scene: Scene, order: Loadout) -> None:
    actor, own = scene.actor, stats.of(scene.world, scene.actor)
    if reason := obstacle(scene.world, actor):
        scene.disallow(reason)
    scene.declare(f"{actor.name} jacks in", costs.takes(costs.COMPLEX))
    cybernetic = order.cybernetic and decks.has_jack(own)
    online = grid.edit_persona(scene, actor)
    online.jacked_in, online.loaded, online.cybernetic = True, order.loaded, cybernetic
    scene.say(f"{actor.name} is on the grid.", verdict="Jacked in", tone=Tone.EFFECT)


def obstacle(world: World, who: Character) -> str:
    own = stats.of(world, who)
    if not decks.mpcp(own, who):
        return f"{who.name}'s deck is burned out."
    deck = decks.deck(own)
    return "" if decks.has_jack(own) or (deck and deck.terminal) else "A cyberdeck needs a working datajack."


@action.ordered("jack-out", "Jack out", ask=no_inputs, group=MATRIX, offered=grid.is_jacked_in, topic="decks")
def jack_out(scene: Scene, _order: None) -> None:
    world, actor = scene.world, scene.actor
    if not is_gripped(world, actor):
        scene.declare(f"{actor.name} jacks out")
        leave(scene, actor)
        return
    route, grip = skills.attribute(world, actor, "willpower"), actor.persona.gripped
    pool = pools.pool_for(world, actor, "Tearing free", route, Part("Black IC", grip, secret=True), topic="ic")
    scene.ask.note("Black IC has hold of them. It takes a Willpower success, and counts as a dump.")
    scene.declare(f"{actor.name} tries to jack out", costs.takes(costs.COMPLEX))
    if rolling.roll(scene, pool).successes:
        dump(scene, actor)
    else:
        scene.say(f"{actor.name} cannot break away.", verdict="Held fast", tone=Tone.PHYSICAL)


def is_gripped(world: World, who: Character) -> bool:
    return bool(who.persona.gripped and grid.guards(world, who))


def leave(scene: Scene, who: Character) -> None:
    """The deck restarts, and keeps only what is burned or stored."""
    was = scene.current(who).persona
    if not was.jacked_in:
        return
    scene.edit(who).persona = Persona(loaded=was.loaded, burned=was.burned, files=was.files)
    for job in JOBS:
        scene.unschedule(job, who)
    for key, node in scene.now.nodes.items():
        if node.locked_by == who.id:
            grid.edit_node(scene, key).locked_by = ""
    for ice in scene.now.characters.values():
        if ice.persona.tracing == who.id:
            grid.edit_persona(scene, ice).tracing = ""
    stand_down(scene, was.node)


def stand_down(scene: Scene, key: str) -> None:
    """With the last decker gone from a system, its IC goes back to its posts, and restarts."""
    if key and not grid.deckers(scene.now, key):
        scene.schedule(STANDS_DOWN, node=key)


@action(STANDS_DOWN, "IC stands down", by=By.QUEUE, topic="ic", quiet=True)
def stands_down(scene: Scene) -> None:
    key = scene.ask.fixed("node")
    scene.declare("The IC stands down", audience=GM_ONLY)
    if not grid.deckers(scene.now, key):
        recall(scene, grid.within(scene.now, key))


def recall(scene: Scene, keys: list[str]) -> None:
    """Take these nodes' IC off the table."""
    posted = [each for each in scene.now.characters.values() if each.persona.post in keys]
    stage.send_away(scene, *posted)


def dump(scene: Scene, who: Character) -> None:
    if scene.current(who).persona.jacked_in:
        leave(scene, who)
        scene.say(f"{who.name} is dumped.", who, verdict="Dumped", tone=Tone.STUN)
        scene.schedule(SHOCK, who)


def dump_if_cut_off(scene: Scene, who: Character) -> None:
    """When their datajack fails."""
    if who.persona.jacked_in and obstacle(scene.now, who):
        dump(scene, who)


@action(SHOCK, "Dump shock", by=By.QUEUE, topic="cybercombat")
def shock(scene: Scene) -> None:
    who, harder = scene.actor, scene.world.settings.dump_shock
    scene.declare(f"{who.name} reels from the dump")
    if stats.is_out(who):
        return
    willpower, at = stats.of(scene.world, who).explained["willpower"], Part("Dump shock", SHAKING_OFF)
    turns = rules.turns(rolling.bare(scene, who, "Dump shock", willpower, at, "cybercombat"))
    modifiers = (Modifier("tests", harder, TARGET),) if harder else ()
    scene.affect(who, Effect(SHOCK, "Dump shock", modifiers, ends=scene.now.clock + turns * COMBAT_TURN))
    scene.say(
        f"Everything is harder by {harder} for {counted(turns, 'turn')}.", verdict="Dump shock", tone=Tone.STUN
    )


def begin(scene: Scene, job: str, turns: int, **values: str) -> None:
    """Outside a fight, nobody counts the turns that a deck's work takes."""
    scene.schedule(job, scene.actor, turns * COMBAT_TURN * scene.now.fighting(scene.actor), **values)


def finish_jobs(scene: Scene) -> None:
    for due in scene.now.queue:
        if due.action in JOBS:
            scene.now = scene.now.with_due(replace(due, at=scene.now.clock))


@action("load", "Swap utilities", group=MATRIX, offered=grid.is_jacked_in, topic="decks")
def load(scene: Scene) -> None:
    actor, own = scene.actor, stats.of(scene.world, scene.actor)
    wanted, deck = ask_loadout(scene, actor.persona.loaded), decks.deck(own)
    new = [key for key in wanted if key not in actor.persona.loaded]
    turns = rules.turns_to_move(decks.size(own, new), deck.load if deck else 1)
    scene.ask.note(f"Loading takes {counted(turns, 'turn')}.")
    scene.declare(f"{actor.name} swaps utilities", costs.takes(costs.SIMPLE), audience=numbers_audience(actor))
    grid.edit_persona(scene, actor).loaded = tuple(key for key in wanted if key not in new)
    scene.unschedule(LOADED, actor)
    if new:
        begin(scene, LOADED, turns, keys=",".join(new))


@action(LOADED, "Utilities load", by=By.QUEUE, topic="decks")
def loaded(scene: Scene) -> None:
    actor, keys = scene.actor, scene.ask.fixed("keys").split(",")
    scene.declare(f"{actor.name}'s utilities are loaded", audience=numbers_audience(actor))
    grid.edit_persona(scene, actor).loaded = (*actor.persona.loaded, *keys)


@action(
    "repair-deck",
    "Repair a deck",
    by=By.GM,
    group="Sheet",
    offered=lambda _, who: who.persona.burned,
    topic="decks",
)
def repair(scene: Scene) -> None:
    actor = scene.actor
    price = ledger.price("Deck repair", nuyen=scene.ask.number("price", "Nuyen", 0, 10_000_000))
    scene.declare(f"{actor.name}'s deck has its MPCP back", price, audience=numbers_audience(actor))
    grid.edit_persona(scene, actor).burned = 0


def adjourn(scene: Scene) -> None:
    for who in scene.everyone():
        if who.persona.jacked_in:
            scene.say(f"{who.name} jacks out.", who)
            leave(scene, who)
