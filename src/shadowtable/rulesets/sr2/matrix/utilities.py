"""Running a utility that fools, reads, mends or hides."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import rolling
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.matrix import alarms, decks, grid, pools, presence, rules
from shadowtable.rulesets.sr2.matrix.grid import MATRIX
from shadowtable.rulesets.sr2.matrix.state import Known
from shadowtable.rulesets.sr2.matrix.tables import Program, Role
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions(Faculty.MATRIX)


def runnable(world: World, who: Character) -> dict[str, tuple[Program, int]]:
    """The loaded utilities that have something to work on."""
    if not who.persona.jacked_in:
        return {}
    node = grid.here(world, who)
    store = bool(who.persona.node) and node.kind == "datastore"
    of_use = {
        Role.FOOL: any(_can_be_fooled(world, each) for each in grid.guards(world, who)),
        Role.ANALYZE: bool(_to_analyze(world, who)),
        Role.BROWSE: store and not (node.file and node.file.found),
        Role.EVALUATE: node.file and node.file.found,
        Role.MEDIC: who.persona.boxes,
        Role.MIRRORS: True,
        Role.SMOKE: who.persona.node,
    }
    owned = decks.utilities(stats.of(world, who))
    return {key: each for key, each in owned.items() if key in who.persona.loaded and of_use.get(each[0].role)}


def _can_be_fooled(world: World, ice: Character) -> bool:
    return ice.persona.dormant or not grid.kind_of(world, ice).fights


def _to_analyze(world: World, who: Character) -> list[str]:
    near = [who.persona.node, *grid.beyond(world, who.persona.node)]
    return [key for key in near if key and (who.npc or world.nodes[key].known)]


@action("run-utility", "Run a utility", group=MATRIX, offered=runnable, topic="utilities")
def run_utility(scene: Scene) -> None:
    ready = runnable(scene.world, scene.actor)
    options = {key: f"{row.name} {level}" for key, (row, level) in ready.items()}
    utility, level = ready[scene.ask.one("utility", "Utility", options)]
    scene.ask.note(utility.about)
    run = {Role.FOOL: _fool, Role.MEDIC: _mend, Role.MIRRORS: _hide, Role.SMOKE: _hide}.get(
        utility.role, _sense
    )
    run(scene, utility, level)


def _fool(scene: Scene, utility: Program, level: int) -> None:
    world, actor, node = scene.world, scene.actor, grid.here(scene.world, scene.actor)
    ice = scene.ask.character(
        "target", "IC", (each for each in grid.guards(world, actor) if _can_be_fooled(world, each))
    )
    route = pools.program(utility.name, level)
    pool = pools.ask_rest(
        scene,
        pools.test(world, actor, utility.name, route, pools.at_the_node(world, actor), "utilities"),
        level,
    )
    needed = counted(node.colour.needed, "success", "successes")
    scene.ask.note(f"{node.code} takes {needed}, and one more for each that the IC then rolls.")
    scene.declare(f"{actor.name} runs {utility.name} on {ice.name}", pools.paying(pool), about=[ice])
    successes = rolling.roll(scene, pool).successes * (utility.key in grid.kind_of(world, ice).fooled_by)
    watch = pools.by_ic(world, ice, "Watching", actor, Role.MASKING)
    dice, at = Explained("Dice", (Part("Rating", watch.dice.dice),)), Explained("Target number", watch.target)
    if pools.margin(scene, successes, ice, watch.title, dice, at, node.colour.needed):
        grid.edit_persona(scene, actor).fooled = (*actor.persona.fooled, ice.id)
        fooled = grid.edit_persona(scene, ice)
        fooled.dormant, fooled.tracing = True, ""
        scene.say(f"{ice.name} lets {actor.name} by.", ice, actor, verdict="IC fooled", tone=Tone.GOOD)
    else:
        scene.say(f"{ice.name} is not fooled.", ice, actor, verdict="Not fooled", tone=Tone.PHYSICAL)
        alarms.trigger(scene, ice, actor, utility.key)


def _sense(scene: Scene, utility: Program, level: int) -> None:
    """Nothing opposes it, and Sensor limits its pool dice."""
    world, actor, key = scene.world, scene.actor, scene.actor.persona.node
    if utility.role is Role.ANALYZE:
        key = scene.ask.one(
            "node", "Node", {each: world.nodes[each].name for each in _to_analyze(world, actor)}
        )
    node, told = grid.node(world, key), numbers_audience(actor)
    unknown = node.known < Known.CODE and not actor.npc
    at = Part("The node", node.rating, secret=unknown)
    pool = pools.test(world, actor, utility.name, pools.program(utility.name, level), at, "utilities")
    most = min(level, decks.rating(stats.of(world, actor), actor, Role.SENSOR))
    pool = pool.plus(pools.HACKING_POOL, pools.ask_dice(scene, most))
    if scene.seat.gm or not unknown:
        rolling.show(scene, pool, node.colour.needed)
    scene.declare(f"{actor.name} runs {utility.name} on {node.name}", pools.paying(pool), audience=told)
    if (margin := rolling.roll(scene, pool).successes - node.colour.needed + 1) < 1:
        scene.say(f"{utility.name} finds nothing.", audience=told, verdict="Nothing found")
    elif utility.role is Role.ANALYZE:
        grid.reveal(scene, actor, key, Known.IC)
        ice = f"{world.settings.ic[node.ic].name} {node.ic_rating}" if node.ic else "no IC"
        news = f"{world.settings.node_kinds[node.kind].name}, {node.code}, with {ice}."
        scene.say(news, audience=told, verdict="Node analyzed", tone=Tone.GOOD)
    elif utility.role is Role.BROWSE:
        presence.begin(scene, "file-found", rules.turns(margin), node=key)
        scene.say(
            f"It takes {counted(rules.turns(margin), 'turn')}.",
            audience=told,
            verdict="Searching",
            tone=Tone.GOOD,
        )
    elif node.file:
        grid.edit_node(scene, key).file = replace(node.file, priced=node.file.priced or not actor.npc)
        scene.say(
            f"{node.file.name} is worth {yen(node.file.value)}.",
            audience=told,
            verdict="File priced",
            tone=Tone.GOOD,
        )


@action("file-found", "A search ends", by=By.QUEUE, topic="utilities")
def file_found(scene: Scene) -> None:
    actor, key = scene.actor, scene.ask.fixed("node")
    file = grid.node(scene.world, key).file
    scene.declare(f"{actor.name}'s search ends", audience=numbers_audience(actor))
    if file and actor.persona.node == key:
        grid.edit_node(scene, key).file = replace(file, found=True)
        scene.say(f"It turns up {file.name}, {file.size} Mp.", verdict="File found", tone=Tone.GOOD)
    else:
        scene.say("It turns up nothing of worth.", verdict="Nothing found")


def _mend(scene: Scene, utility: Program, level: int) -> None:
    actor = scene.actor
    wound = health.level_of(actor.persona.boxes)
    at = Part(f"{health.level_name(wound)} damage", 3 + wound)
    pool = pools.test(scene.world, actor, utility.name, pools.program(utility.name, level), at, "utilities")
    # The damage sets the target number, so it does not count a second time.
    pool = pool._replace(target=tuple(part for part in pool.target if part.label != "Matrix damage"))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} runs {utility.name}", pools.paying(pool))
    mended = min(rolling.roll(scene, pool).successes, scene.current(actor).persona.boxes)
    grid.edit_persona(scene, actor).boxes = scene.current(actor).persona.boxes - mended
    boxes = counted(mended, "box", "boxes")
    scene.say(f"The persona mends {boxes}.", verdict=f"Mends {boxes}", tone=Tone.GOOD if mended else Tone.PLAIN)


def _hide(scene: Scene, utility: Program, level: int) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} runs {utility.name}", costs.takes(costs.COMPLEX))
    until = scene.now.clock + level * COMBAT_TURN
    if utility.role is Role.MIRRORS:
        grid.edit_persona(scene, actor).mirrors_until = until
    else:
        grid.edit_node(scene, actor.persona.node).smoke_until = until
    scene.say(
        f"{utility.name} is up, and fades by 1 each turn.", verdict=f"{utility.name} up", tone=Tone.EFFECT
    )
