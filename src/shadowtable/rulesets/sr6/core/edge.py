"""Edge: holding it, gaining it and paying with it."""

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.core.events import EdgeEarned
from shadowtable.rulesets.sr6.core.pools import BODILY, Pool
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Bar, Trait
from shadowtable.rulesets.sr6.vocabulary import EDGE, FLEETING, HEARING, NO_EDGE, NO_GAIN


def sharers(world: World, character: Character) -> list[Character]:
    group = character.build.group
    if not group:
        return [character]
    mates = [
        each for each in world.characters.values() if each.build.group == group and each.id != character.id
    ]
    return [character, *mates]


def _unbounded(world: World, character: Character) -> int:
    return stats.of(world, character).full_edge + sum([each.edge_shift for each in sharers(world, character)])


def points(world: World, character: Character) -> int:
    return max(0, min(world.settings.most_edge, _unbounded(world, character)))


def spendable(world: World, character: Character, tags: frozenset[str] = frozenset()) -> int:
    return 0 if barred(world, character, tags) else points(world, character)


def barred(world: World, character: Character, tags: frozenset[str]) -> bool:
    effects = character.effects
    return bool(
        statuses.barring(effects, Bar.EDGE)
        or (BODILY in tags and statuses.barring(effects, Bar.PHYSICAL_EDGE))
        or knacks(stats.of(world, character), tags, NO_EDGE)
    )


@kept
def knacks(own: Stats, tags: frozenset[str], channel: str) -> list[Part]:
    """What gear and qualities do to Edge on a test with these tags."""
    if Trait.TRACELESS in tags and channel in (EDGE, FLEETING):
        return []
    used = {each.details.get("uses_up") for each in own.effects}
    fresh = (each for each in (*own.passives, *own.effects) if each.key not in used)
    return statuses.dice_parts(own.settings, fresh, tags, channel)


def seeking(world: World, pool: Pool, quarry: Character | None) -> Pool:
    """Nobody gains Edge to hear or to track someone who leaves no trace."""
    foiled = quarry and pool.tags & {HEARING, "outdoors"} and stats.has(world, quarry, Trait.TRACELESS)
    return pool._replace(tags=pool.tags | {Trait.TRACELESS}) if foiled else pool


def fleeting(world: World, character: Character, tags: frozenset[str]) -> int:
    """The Edge that comes with this one test, and is lost unless it is spent on it."""
    parts = knacks(stats.of(world, character), tags, FLEETING)
    return sum(part.amount for part in parts) if parts and not barred(world, character, tags) else 0


def can_gain(world: World, character: Character) -> bool:
    sharing = sharers(world, character)
    gained = sum(turn.edge_gained for each in sharing if (turn := world.turn(each)))
    room = _unbounded(world, character) < world.settings.most_edge and gained < world.settings.edge_in_a_round
    return room and not (character.build.force or character.machine)


def earned(world: World, pool: Pool) -> list[Part]:
    """What their gear and qualities give for making this test."""
    own = stats.of(world, pool.who)
    return [] if knacks(own, pool.tags, NO_GAIN) else knacks(own, pool.tags, EDGE)


def earning(pool: Pool) -> Cost:
    def award(scene: Scene) -> None:
        for part in earned(scene.world, pool):
            for _ in range(part.amount):
                gain(scene, pool.who, part.label)
            scene.tell(EdgeEarned(pool.who.id, pool.tags))

    return award


def from_the_rig(machine: Character) -> Cost:
    def award(scene: Scene) -> None:
        if crew.rig(scene.world, machine):
            gain(scene, crew.operator(scene.world, machine), "the control rig")

    return award


def set_points(scene: Scene, character: Character, new: int) -> None:
    now = scene.current(character)
    scene.edit(now).edge_shift += max(0, new) - _unbounded(scene.now, now)


def lose(scene: Scene, character: Character, amount: int) -> None:
    set_points(scene, character, points(scene.now, scene.current(character)) - amount)


def gain(scene: Scene, character: Character, why: str, giver: Character | None = None) -> None:
    if character.machine or (character.build.force and giver is None):
        return
    world, now = scene.now, scene.current(character)
    sharing, most = sharers(world, now), world.settings.most_edge
    unbounded = stats.of(world, now).full_edge + sum([each.edge_shift for each in sharing])
    gained = sum([turn.edge_gained for each in sharing if (turn := world.turn(each))])
    if unbounded >= most or gained >= world.settings.edge_in_a_round:
        scene.say(f"{now.name} can gain no more Edge for now.", now, audience=numbers_audience(now))
        return
    scene.edit(now).edge_shift += max(0, unbounded) + 1 - unbounded
    if turn := world.turn(now):
        scene.edit_turn(now).edge_gained = turn.edge_gained + 1
    scene.say(f"{now.name} gains 1 Edge: {why}.", now, giver, audience=numbers_audience(now))


def price(amount: int, what: str) -> Cost:
    def pay(scene: Scene) -> None:
        if amount:
            lose(scene, scene.actor, amount)
            scene.say(f"{scene.actor.name} spends {amount} Edge: {what}.")

    return pay


def drop_surplus(scene: Scene) -> None:
    for character in scene.everyone():
        now = scene.current(character)
        if _unbounded(scene.now, now) > stats.of(scene.now, now).full_edge:
            set_points(scene, now, stats.of(scene.now, now).full_edge)


def refill(scene: Scene) -> None:
    for character in scene.everyone():
        scene.edit(character).edge_shift = 0
    scene.say("Everyone's Edge is back at their attribute.")


def pushed(world: World, pool: Pool) -> Pool:
    """The boost that is bought before the roll."""
    return pool.plus("Edge", stats.value(world, pool.who, "edge"))._replace(exploding=True, boostable=False)


def rationed(scene: Scene, pool: Pool) -> Pool:
    """Closed to boosts, where an action takes one and has had it."""
    spent = scene.world.settings.edge_once_an_action and scene.answerer.has_boosted(pool.thrower or pool.who)
    return pool._replace(boostable=False) if spent else pool
