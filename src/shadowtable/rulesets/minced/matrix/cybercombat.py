"""Personas fighting, hiding and defending."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.core import boosts, pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.matrix import attempts, harm, icons, personas, rules
from shadowtable.rulesets.minced.matrix.attempts import Hack, offer
from shadowtable.rulesets.minced.matrix.icons import Mark, Opposition
from shadowtable.rulesets.minced.matrix.rules import STEP
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.MATRIX)


def attackable(world: World, actor: Character) -> list[Mark]:
    if not personas.arrays(world, actor).attack:
        return []
    return [*icons.rivals(world, actor), *icons.nodes(world, actor)]


def _momentum(actor: Character, mark: Mark) -> int:
    return actor.persona.run.momentum.get(mark.key, 0) if actor.build.quality("go-big-or-go-home") else 0


def _attack_pool(world: World, actor: Character, key: str, momentum: int) -> Pool:
    return attempts.pool_for(world, actor, key).tagged("matrix_attack").plus("Go Big Or Go Home", momentum)


def _ask_momentum(scene: Scene, key: str, mark: Mark) -> Pool:
    levels = _momentum(scene.actor, mark)
    label = f"Go Big Or Go Home (+{counted(levels, 'die', 'dice')})"
    return _attack_pool(
        scene.world, scene.actor, key, levels and levels * scene.ask.switch("go_big", label, True)
    )


class MatrixAttack(NamedTuple):
    mark: Mark
    pool: Pool
    biostun: bool


def ask_attack(scene: Scene) -> MatrixAttack:
    actor = scene.actor
    mark = icons.ask(scene, attackable(scene.world, actor), harms=True)
    biostun = personas.runs(actor, "biostun") and scene.ask.switch(
        "biostun", "Biostun", personas.is_digital(actor)
    )
    hack = Hack.ask(scene, "matrix-attack", mark, _ask_momentum(scene, "matrix-attack", mark))
    return MatrixAttack(mark, hack.pool, biostun)


def plain_attack(world: World, actor: Character, foe: Character) -> MatrixAttack:
    """Sprites and IC use Biostun if they have it."""
    mark = icons.of_persona(world, foe)
    pool = rolling.as_usual(world, _attack_pool(world, actor, "matrix-attack", _momentum(actor, mark)), foe)
    return MatrixAttack(mark, pool, personas.runs(actor, "biostun") and personas.is_digital(actor))


@action.ordered(
    "matrix-attack",
    "Matrix Attack",
    ask=ask_attack,
    group="Matrix",
    offered=attempts.online_with(attackable),
    topic="matrix-actions",
)
def attack(scene: Scene, order: MatrixAttack) -> None:
    world, actor, mark, biostun = scene.world, scene.actor, order.mark, order.biostun
    hack = Hack(scene, world.settings.matrix_actions["matrix-attack"], order.pool, mark)
    hack.declare(felt=mark.who is not None)
    defence = mark.by_firewall(world)
    if mark.who:
        defence = replace(defence, parts=(*defence.parts, personas.mind(world, mark.who)), a_rating=False)
    damage = rules.matrix_damage(hack.against(defence), personas.arrays(world, actor).attack)
    _engage(scene, mark, numbed=bool(damage and biostun))
    if not damage:
        return
    scene.say(f"A hit for {damage} Matrix damage.", mark.who, verdict=f"Hit: {damage} Matrix", tone=Tone.STUN)
    with personas.editing_run(scene, actor) as run:
        run.momentum = {**run.momentum, mark.key: run.momentum.get(mark.key, 0) + damage // STEP}
    if mark.who:
        searing = sum(each.biofeedback for each in personas.running_programs(world, actor))
        harm.hit(scene, mark.who, damage, searing, biostun=biostun)
    elif node := scene.now.matrix.nodes.get(mark.key):
        most = rules.integrity(world.settings, node.rating)
        crashed = node.damage + damage >= most
        node = personas.edit_node(scene, mark.key)
        node.damage, node.wiped = min(most, node.damage + damage), crashed
        if crashed:
            scene.say(f"{node.name} crashes.", audience=mark.audience, verdict="It crashes", tone=Tone.GOOD)


def _engage(scene: Scene, mark: Mark, *, numbed: bool = False) -> None:
    """Attacking gives the attacker away, and puts the target under attack."""
    with personas.editing_run(scene, scene.actor) as run:
        run.hidden = False
    if victim := mark.who:
        gains = bool(victim.build.quality("pain-to-gain")) and not numbed
        with personas.editing_run(scene, victim) as run:
            run.attacker, run.spurred = scene.actor.id, run.spurred or gains


@offer(action, "data-spike", "Data Spike", icons.rivals)
def data_spike(scene: Scene) -> None:
    world = scene.world
    mark = icons.ask(scene, icons.rivals(world, scene.actor), harms=True)
    victim = scene.character(mark.key)
    hack = Hack.ask(scene, "data-spike", mark, _ask_momentum(scene, "data-spike", mark))
    hack.declare(felt=True)
    parts = (personas.mind(world, victim), *mark.defenders(world))
    successes, net = hack.contest(Opposition("Resisting a spike", parts, victim, a_rating=False))
    _engage(scene, mark)
    if not net:
        scene.say("It fails.", verdict="Hack fails")
        return
    stun = net if world.settings.net_matrix_successes else successes
    scene.say(f"{victim.name} takes {stun} data stun.", victim, verdict=f"{stun} data stun", tone=Tone.STUN)
    with personas.editing_run(scene, victim) as run:
        run.data_stun += stun
    harm.check_grip(scene, victim)


def _crashable(world: World, actor: Character) -> list[Mark]:
    running = (mark for mark in icons.rivals(world, actor) if mark.who and _programs(world, mark.who))
    return [*running, *icons.nodes(world, actor)]


def _programs(world: World, who: Character) -> dict[str, str]:
    """Those that are running, and the Complex Forms that were threaded."""
    picks = [pick for pick in who.build.picked("programs") if personas.runs(who, pick.key)]
    picks += [pick for pick in who.build.picked("forms") if pick.key in who.persona.run.forms]
    return {pick.key: world.settings.row(pick).name for pick in picks}


@offer(action, "crash-program", "Crash Program", _crashable)
def crash_program(scene: Scene) -> None:
    world = scene.world
    mark = icons.ask(scene, _crashable(world, scene.actor), harms=True)
    running = _programs(world, mark.who) if mark.who else {}
    key = (
        scene.ask.one("program", "Program", running) if running else scene.ask.name("name", "Program", "Alarm")
    )
    hack = Hack.ask(scene, "crash-program", mark)
    hack.declare(felt=mark.who is not None)
    net = hack.against(mark.by_firewall(world))
    _engage(scene, mark)
    if not net:
        return
    scene.say(f"{running.get(key, key)} crashes.", mark.who, verdict="Program crashed", tone=Tone.GOOD)
    if mark.who:
        with personas.editing_run(scene, mark.who) as run:
            run.crashed += (key,)
            run.forms = tuple(form for form in run.forms if form != key)
    elif mark.node:
        personas.edit_node(scene, mark.key).crashed = tuple(dict.fromkeys((*mark.node.crashed, key)))


def _searching(world: World, seeker: Mark) -> Opposition:
    who = seeker.who
    if who is None or who.kind is Kind.IC:
        return seeker.by_rating()
    return Opposition(
        "Searching", (pools.part(world, who, "cybercombat"), personas.mind(world, who)), who, False
    )


def _seekers(world: World, actor: Character) -> list[Mark]:
    if actor.persona.run.hidden or not personas.arrays(world, actor).sleaze:
        return []
    foe = personas.attacker(world, actor)
    if foe and (actor.npc or not foe.hidden):
        return [icons.of_persona(world, foe)]
    return [
        *(mark for mark in icons.rivals(world, actor) if mark.who and mark.who.opposes(actor)),
        *icons.nodes(world, actor),
    ]


@offer(action, "hide-persona", "Hide", _seekers)
def hide(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    seeker = icons.ask(scene, _seekers(world, actor), "From")
    pool = attempts.pool_for(world, actor, "hide")
    sleaze = personas.arrays(world, actor).sleaze
    can_slip = actor.build.quality("matrix-ninja") and stats.edge_left(world, actor)
    ninja = can_slip and scene.ask.switch("ninja", "Matrix Ninja: an Edge test, to ignore the Sleaze limit")
    hack = Hack.ask(scene, "hide", seeker, pool.limited(min(sleaze, pool.limit or sleaze)))
    hack.declare()
    if ninja:
        boosts.spend_edge(scene)
        if rolling.roll(scene, boosts.edge_pool(world, actor)):
            hack = replace(hack, pool=hack.pool.limited(pool.limit))
    if hack.against(_searching(world, seeker)):
        with personas.editing_run(scene, actor) as run:
            run.hidden, run.attacker = True, ""
        scene.say(f"{actor.name} is hidden.", verdict="Out of sight", tone=Tone.GOOD)


class Search(NamedTuple):
    hider: Character
    pool: Pool


def search_pool(world: World, actor: Character) -> Pool:
    pool = pools.of(world, actor, "Searching", _searching(world, icons.of_persona(world, actor)).parts)
    return attempts.in_the_matrix(world, pool.titled("Searching", "matrix-conditions"))


def ask_search(scene: Scene) -> Search:
    hider = scene.character(icons.ask(scene, icons.hiding(scene.world, scene.actor)).key)
    pool = rolling.ask_modifiers(scene, search_pool(scene.world, scene.actor), hider)
    rolling.show(scene, pool)
    return Search(hider, pool)


@action.ordered(
    "seek",
    "Find a hidden persona",
    ask=ask_search,
    group="Matrix",
    offered=attempts.online_with(icons.hiding),
    topic="matrix-actions",
)
def seek(scene: Scene, search: Search) -> None:
    """A new Hide test, from the other side."""
    world, actor, (hider, pool) = scene.world, scene.actor, search
    scene.declare(f"{actor.name} searches for {hider.name}", attempts.matrix_turn, about=[hider])
    hiding = (
        attempts.pool_for(world, hider, "hide")
        .limited(personas.arrays(world, hider).sleaze)
        .needing(Faculty.MIND)
    )
    if rolling.roll_opposed(scene, pool, hiding) > 0:
        with personas.editing_run(scene, hider) as run:
            run.hidden = False
        scene.say(f"{hider.name} is found.", hider, verdict="Persona found", tone=Tone.GOOD)
    else:
        scene.say(f"{hider.name} stays hidden.", hider, verdict="Stays hidden")


@offer(action, "matrix-defenses", "Matrix Defenses")
def matrix_defenses(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    raising = not actor.persona.run.defending
    scene.ask.note(world.settings.matrix_actions["matrix-defenses"].about)
    admin = actor.npc or any(actor.id in node.admins and not node.wiped for node in world.matrix.nodes.values())
    if raising and not admin:
        scene.disallow(f"{actor.name} has admin rights on no grid.")
    scene.declare(f"{actor.name} {'mounts' if raising else 'leaves'} the Matrix Defenses", attempts.matrix_turn)
    with personas.editing_run(scene, actor) as run:
        run.defending = raising
