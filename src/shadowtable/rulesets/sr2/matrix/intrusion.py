"""Moving from node to node, and operations in them."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, rolling
from shadowtable.rulesets.sr2.matrix import alarms, decks, grid, pools, presence, rules
from shadowtable.rulesets.sr2.matrix.grid import MATRIX
from shadowtable.rulesets.sr2.matrix.state import File, Known
from shadowtable.rulesets.sr2.matrix.tables import Operation, Role
from shadowtable.rulesets.sr2.state import Character, Scene, World

OPERATIONS = {
    Operation.CANCEL_ALERT: "Cancel an alert",
    Operation.SHOW_MAP: "Show the map",
    Operation.READ: "Read the file",
    Operation.TRANSFER: "Download the file",
    Operation.EDIT: "Edit the file",
    Operation.ERASE: "Erase the file",
    Operation.CONTROL: "Control its device",
    Operation.READ_SENSORS: "Read its sensors",
    Operation.LOCK_OUT: "Lock others out",
    Operation.LOCATE: "Locate other deckers",
}
ON_FILES = (Operation.READ, Operation.TRANSFER, Operation.EDIT, Operation.ERASE)
ON_THE_GRID = "grid"

action = Actions(Faculty.MATRIX)


def exits(world: World, who: Character) -> dict[str, str]:
    """The linked nodes that they know of, onward ones first. From the grid, the newest system leads."""
    if not who.persona.jacked_in:
        return {}
    key, node = who.persona.node, grid.here(world, who)
    linked = grid.beyond(world, key)
    onward = {
        each: world.nodes[each].name
        for each in (linked if key else reversed(linked))
        if who.npc or key or world.nodes[each].known
    }
    back = {node.behind or ON_THE_GRID: f"Back: {grid.node(world, node.behind).name}"}
    return onward | back if key else onward


def _check_the_way(scene: Scene) -> None:
    if grid.guards(scene.world, scene.actor):
        scene.disallow("The IC here must be fooled or crashed first.")


@action("enter-node", "Enter a node", group=MATRIX, offered=exits, topic="nodes")
def enter(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    chosen = scene.ask.one("node", "Node", exits(world, actor))
    key = chosen if chosen in world.nodes else ""
    node = grid.node(world, key)
    if key and node.behind == actor.persona.node:
        _check_the_way(scene)
    if node.locked_by not in ("", actor.id):
        scene.disallow(f"{node.name} is locked against all comers.")
    hunters = [
        each
        for each in grid.guards(world, actor)
        if grid.kind_of(world, each).fights and not each.persona.dormant
    ]
    if hunters:
        scene.ask.note("To slip away from a fight, the IC must score nothing against Evasion.")
    scene.declare(
        f"{actor.name} makes for {node.name}", costs.takes(costs.SIMPLE), audience=numbers_audience(actor)
    )
    holds = [pools.by_ic(world, each, "Holding on", actor, Role.EVASION) for each in hunters]
    if any(scene.each(holds, lambda pool: rolling.roll(scene, pool).successes)):
        scene.say(f"{actor.name} cannot shake the IC off.", verdict="Held by IC", tone=Tone.PHYSICAL)
        return
    moved = grid.edit_persona(scene, actor)
    moved.node, moved.gripped = key, 0
    grid.reveal(scene, actor, key, Known.CODE)
    for each in grid.beyond(scene.now, key) if key else ():
        grid.reveal(scene, actor, each, Known.NAME)
    alarms.post(scene, key, seen=not actor.npc)
    presence.stand_down(scene, actor.persona.node)
    what = f", {node.code}: {world.settings.node_kinds[node.kind].name}" if key else ""
    guarded = bool(grid.guards(scene.now, scene.current(actor)))
    scene.say(
        f"{node.name}{what}.{' There is IC here.' * guarded}",
        audience=numbers_audience(actor),
        verdict="In, facing IC" if guarded else "In, unnoticed",
        tone=Tone.EFFECT if guarded else Tone.GOOD,
    )


def operations(world: World, who: Character) -> dict[str, str]:
    node = grid.here(world, who)
    offered = (
        world.settings.node_kinds[node.kind].operations if who.persona.node and who.persona.jacked_in else ()
    )
    at_hand = bool(node.file and node.file.found)
    return {each.value: OPERATIONS[each] for each in offered if at_hand or each not in ON_FILES}


@action("operate", "System operation", group=MATRIX, offered=operations, topic="nodes")
def operate(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    node, own = grid.here(world, actor), stats.of(world, actor)
    operation = Operation(ask.one("operation", "Operation", operations(world, actor)))
    text = ask.text("text", "It now reads", required=True) if operation is Operation.EDIT else ""
    attempt = f"{actor.persona.node} {operation}"
    failures, route = actor.persona.failures.get(attempt, 0), asking.route(scene, actor, "computer")
    pool = pools.test(world, actor, OPERATIONS[operation], route, pools.at_the_node(world, actor), "nodes")
    pool = pool.harder("Earlier failures", failures * world.settings.retry_target)
    pool = pools.ask_rest(scene, pool, route.rating.effective, route)
    ask.note(f"{node.code} takes {counted(node.colour.needed, 'success', 'successes')}.")
    ask.note("Trying again may raise the alert." if failures else "")
    _check_the_way(scene)
    deck = decks.deck(own)
    if operation is Operation.TRANSFER and node.file and deck:
        ask.note(f"{node.file.size} Mp take {counted(rules.turns_to_move(node.file.size, deck.io), 'turn')}.")
        if (over := decks.stored(own, actor) + node.file.size - deck.storage) > 0:
            scene.disallow(f"The deck has {over} Mp too little storage left.")
    title = f"{actor.name} in {node.name}: {OPERATIONS[operation].lower()}"
    scene.declare(title, pools.paying(pool), audience=numbers_audience(actor))
    result = rolling.roll(scene, pool)
    noticed = result.fumble
    if failures:
        roller = Roller(None, f"Noticed on {failures + 1} or less", secret=True, topic="nodes")
        noticed |= scene.roll(roller, total(1)) <= failures + 1
    works = result.successes >= node.colour.needed
    others = {key: count for key, count in actor.persona.failures.items() if key != attempt}
    grid.edit_persona(scene, actor).failures = others if works else others | {attempt: failures + 1}
    if works:
        news = _carry_out(scene, operation, text)
        scene.say(news, audience=numbers_audience(actor), verdict="It works", tone=Tone.GOOD)
    else:
        scene.say("The node refuses.", audience=numbers_audience(actor), verdict="Refused")
    if noticed:
        alarms.raise_alert(scene, actor.persona.node)


def _carry_out(scene: Scene, operation: Operation, text: str) -> str:
    """Returns what the decker learns."""
    world, actor = scene.world, scene.actor
    key, node, deck = actor.persona.node, grid.here(world, actor), decks.deck(stats.of(world, actor))
    file = node.file or File("")
    match operation:
        case Operation.CANCEL_ALERT:
            alarms.calm(scene, key)
            return "The system is calm."
        case Operation.SHOW_MAP:
            for each in grid.within(world, key):
                grid.reveal(scene, actor, each, Known.CODE)
            return f"The system has {listed(world.nodes[each].name for each in grid.within(world, key))}."
        case Operation.READ:
            return f"{file.name}: {file.contents or 'the GM says what is in it.'}"
        case Operation.TRANSFER:
            turns = rules.turns_to_move(file.size, deck.io if deck else 1)
            presence.begin(scene, "file-arrives", turns, node=key)
            return f"The download takes {counted(turns, 'turn')}."
        case Operation.EDIT:
            grid.edit_node(scene, key).file = replace(file, contents=text)
            return f"{file.name} is rewritten."
        case Operation.ERASE:
            grid.edit_node(scene, key).file = None
            return f"{file.name} is erased."
        case Operation.CONTROL:
            return f"{actor.name} commands {node.name}. The GM says what comes of it."
        case Operation.READ_SENSORS:
            return node.about or "The GM says what its sensors show."
        case Operation.LOCK_OUT:
            grid.edit_node(scene, key).locked_by = actor.id
            return f"Nobody else can enter {node.name} while {actor.name} is jacked in."
        case Operation.LOCATE:
            others = [each for each in grid.deckers(world, key) if each.id != actor.id]
            for other in others:
                scene.say(
                    f"{other.name} is in {grid.here(world, other).name}.",
                    actor,
                    other,
                    audience=numbers_audience(actor),
                )
            return "The system lists who is in it."


@action("file-arrives", "A download ends", by=By.QUEUE, topic="nodes")
def file_arrives(scene: Scene) -> None:
    actor, key = scene.actor, scene.ask.fixed("node")
    file = grid.node(scene.world, key).file
    scene.declare(f"{actor.name}'s download ends", audience=numbers_audience(actor))
    if file and actor.persona.node == key:
        grid.edit_persona(scene, actor).files = (*(each for each in actor.persona.files if each != file), file)
        scene.say(f"{file.name} is on the deck.", verdict="Downloaded", tone=Tone.GOOD)
    else:
        scene.say("It broke off before the end.", verdict="Download lost")


@action(
    "part-with-file",
    "Sell or delete a file",
    group=ledger.MONEY,
    offered=lambda _, who: who.persona.files,
    needs=Faculty.MIND,
    topic="nodes",
)
def part_with_file(scene: Scene) -> None:
    actor, files = scene.actor, scene.actor.persona.files
    index = int(scene.ask.one("file", "File", {str(n): each.name for n, each in enumerate(files)}))
    price = scene.ask.number("price", "Sold for", 0, 100_000_000, files[index].value) if scene.seat.gm else 0
    scene.ask.note("" if scene.seat.gm else "This deletes it. To sell it, ask the GM.")
    doing = "sells" if price else "deletes"
    scene.ask.verb = "Sell it" if price else "Delete it"
    scene.declare(f"{actor.name} {doing} {files[index].name}", audience=numbers_audience(actor))
    grid.edit_persona(scene, actor).files = (*files[:index], *files[index + 1 :])
    ledger.book(scene, actor, f"Paydata: {files[index].name}", nuyen=price)
