"""What all Matrix actions share: their pool, their cost, and the trouble that they stir up."""

from collections.abc import Callable
from dataclasses import dataclass

from shadowtable.engine.actions.action import Actions, Offered, Perform
from shadowtable.engine.model.seats import EVERYONE, numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import mishaps, pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.matrix import icons, personas, rules
from shadowtable.rulesets.minced.matrix.icons import Mark, Opposition
from shadowtable.rulesets.minced.matrix.tables import MatrixAction
from shadowtable.rulesets.minced.state import Character, Scene, World

Among = Callable[[World, Character], list[Mark]]
PRIME_TECHNOMANCER = 2


def online_with(among: Among | None) -> Offered:
    """For those who are online, and have something to aim the action at."""
    return lambda world, actor: personas.online(actor) and (among is None or bool(among(world, actor)))


def offer(actions: Actions, key: str, label: str, among: Among | None = None) -> Callable[[Perform], Perform]:
    return actions(key, label, group="Matrix", offered=online_with(among), topic="matrix-actions")


def in_the_matrix(world: World, pool: Pool) -> Pool:
    pool = pool.tagged("matrix", "computers", *(["simsense"] if personas.online(pool.who) else []))
    return pool.plus("Noise", -world.matrix.noise)


def pool_for(world: World, actor: Character, key: str) -> Pool:
    row = world.settings.matrix_actions[key]
    parts = [
        personas.mind(world, actor) if name == "intelligence" else pools.part(world, actor, name)
        for name in row.pool
    ]
    skills = [name for name in row.pool if name in world.settings.keys("skills")]
    pool = in_the_matrix(
        world, pools.of(world, actor, row.name, parts, key, key.replace("-", "_"), "technical", *skills)
    )
    for program in personas.running_programs(world, actor):
        pool = pool.plus(program.name, program.dice if program.helps == key else 0)
    for form in personas.running_forms(world, actor):
        if form.helps == key:
            raised = PRIME_TECHNOMANCER if actor.build.quality("prime-technomancer") else 0
            pool = pool.plus(form.name, form.dice).limited(form.limit and form.limit + raised)
    return pool.titled(row.name, "matrix-actions")


def turns_left(world: World, actor: Character) -> int:
    """Matrix turns, of this physical turn."""
    if not (world.fighting(actor) and world.is_current(actor)):
        return 0
    return world.settings.matrix_turns if costs.ready(world, actor) else actor.persona.run.spare


def matrix_turn(scene: Scene) -> None:
    """A cost. The first Matrix turn takes the physical turn's action, and the others come with it."""
    world, actor = scene.now, scene.current(scene.actor)
    with personas.editing_run(scene, actor) as run:
        if not world.fighting(actor):
            run.turns += 1
        elif run.spare and world.is_current(actor):
            run.spare -= 1
        else:
            run.spare = world.settings.matrix_turns - 1
            costs.simple(scene)


@dataclass(frozen=True)
class Hack:
    """One Matrix action, from its form to its net successes."""

    scene: Scene
    row: MatrixAction
    pool: Pool
    mark: Mark | None = None

    @classmethod
    def ask(cls, scene: Scene, key: str, mark: Mark | None = None, pool: Pool | None = None) -> "Hack":
        world, actor = scene.world, scene.actor
        row = world.settings.matrix_actions[key]
        pool = rolling.ask_modifiers(scene, pool or pool_for(world, actor, key), mark.who if mark else None)
        rolling.show(scene, pool)
        scene.ask.note(f"{row.about} Against {row.against}." if row.against else row.about)
        if row.handles_data and personas.under_attack(world, actor):
            scene.ask.note("Under attack, it takes Hack on the Move first.")
        return cls(scene, row, pool, mark)

    def declare(self, cost: costs.Cost = matrix_turn, *, felt: bool = False) -> None:
        on, who = (f" on {self.mark.name}", self.mark.who) if self.mark else ("", None)
        self.scene.declare(
            f"{self.scene.actor.name}: {self.row.name}{on}",
            cost,
            about=[who],
            felt=felt and not (who and who.hidden),
            audience=self.mark.audience if self.mark else EVERYONE,
        )

    def successes(self) -> int:
        scene = self.scene
        _take_time(scene, self.pool)
        if mishaps.gremlins_strike(scene) or (self.row.handles_data and not keeps_moving(scene, self.mark)):
            return 0
        return rolling.roll(scene, self.pool)

    def contest(self, opposition: Opposition) -> tuple[int, int]:
        """The actor's successes, and their net successes."""
        successes = self.successes()
        against = opposition.roll(self.scene, successes) if successes else 0
        if self.row.illegal:
            _trace(self.scene, against)
        return successes, opposition.net(self.scene.world, successes, against)

    def against(self, opposition: Opposition) -> int:
        net = self.contest(opposition)[1]
        if not net:
            self.scene.say("It fails.", verdict="Hack fails")
        return net


def _take_time(scene: Scene, pool: Pool) -> None:
    """Online in a fight, the turns that a Dim Bulb loses are Matrix turns: the rest of these, then the next."""
    actor = scene.current(scene.actor)
    slow = mishaps.slowness(pool)
    if slow and personas.online(actor) and scene.now.fighting(actor):
        scene.say(f"Dim Bulb: it takes {counted(slow, 'Matrix turn')} longer.")
        with personas.editing_run(scene, actor) as run:
            run.spare, run.behind = max(0, run.spare - slow), max(0, slow - run.spare)
    else:
        mishaps.take_time(scene, pool, 0)


def keeps_moving(scene: Scene, mark: Mark | None) -> bool:
    """Hack on the Move, if they are under attack."""
    world, actor = scene.world, scene.actor
    attacker = personas.attacker(world, actor)
    if attacker is None:
        return True
    successes = rolling.roll(scene, pool_for(world, actor, "hack-on-the-move"))
    opposition = (mark or icons.of_persona(world, attacker)).by_rating()
    if successes and opposition.net(world, successes, opposition.roll(scene, successes)):
        return True
    scene.say(f"{actor.name} cannot get at the data while under attack.")
    return False


def _trace(scene: Scene, successes: int) -> None:
    actor = scene.current(scene.actor)
    if not successes or actor.kind is Kind.IC:
        return
    before, alarm = actor.persona.run.trace, personas.alarm_at(scene.now, actor)
    rise = rules.trace(scene.now.settings, successes, personas.arrays(scene.now, actor).sleaze)
    with personas.editing_run(scene, actor) as run:
        run.trace = before + rise
    masked = f" Sleaze masked {successes - rise}." if rise < successes else ""
    scene.say(
        f"{actor.name}'s Overwatch Trace is {before + rise}.{masked}", actor, audience=numbers_audience(actor)
    )
    if before < alarm <= before + rise:
        response = "a high-threat response team" if actor.build.quality("matrix-terrorist") else "IC"
        scene.say(f"Full Alarm State: the grid sends {response}.")
