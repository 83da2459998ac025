"""Edge: holding it, gaining it and paying with it."""

from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core.pools import BODILY, Pool
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Bar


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
    effects = character.effects
    barred = statuses.barring(effects, Bar.EDGE) or (
        BODILY in tags and statuses.barring(effects, Bar.PHYSICAL_EDGE)
    )
    return 0 if barred else points(world, character)


def set_points(scene: Scene, character: Character, new: int) -> None:
    now = scene.current(character)
    scene.edit(now).edge_shift += max(0, new) - _unbounded(scene.now, now)


def lose(scene: Scene, character: Character, amount: int) -> None:
    set_points(scene, character, points(scene.now, scene.current(character)) - amount)


def gain(scene: Scene, character: Character, why: str, giver: Character | None = None) -> None:
    if character.build.force and giver is None:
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
