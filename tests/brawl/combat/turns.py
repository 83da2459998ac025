from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.system.widgets import Place
from tests.brawl.health.chapter import is_out
from tests.brawl.state import Turn

ROUND = 3000


class Initiative:
    def join(self, scene, characters, *, unasked):
        scores = scene.each(
            characters, lambda who: scene.roll(Roller(who, "Initiative", unasked=unasked), total(2))
        )
        stage.enter_fight(scene, {who.id: Turn(score) for who, score in zip(characters, scores, strict=True)})

    def next_turn(self, scene):
        if acting := scene.now.characters.get(scene.now.fight.current):
            scene.edit_turn(acting).done = True
        if not _waiting(scene.now):
            stage.next_round(
                scene, {key: Turn(turn.score) for key, turn in scene.now.fight.turns.items()}, ROUND
            )
        scene.edit_fight().current = next(iter(_waiting(scene.now)), "")

    def places(self, world):
        return [Place(who.id, turn.score, turn.done) for who, turn in _in_order(world)]


def ready(world, actor):
    return (turn := world.turn(actor)) is None or (world.is_current(actor) and not turn.swung)


def spend(scene):
    if not ready(scene.now, scene.actor):
        scene.disallow(f"{scene.actor.name} cannot swing now.")
    scene.edit_turn(scene.actor).swung = True


def _in_order(world):
    return sorted(world.fighters(), key=lambda each: (-each[1].score, each[0].arrived))


def _waiting(world):
    return [who.id for who, turn in _in_order(world) if not (turn.done or is_out(world, who))]
