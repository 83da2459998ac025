from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.system.ranking import Ranking
from shadowtable.engine.system.widgets import Place
from tests.brawl.health.chapter import is_out
from tests.brawl.state import Turn

ROUND = 3000
ORDER = Ranking(lambda _world, _who, turn: -turn.score, lambda world, who: not is_out(world, who))


class Initiative:
    def join(self, scene, characters, *, unasked):
        rollers = [Roller(who, "Initiative", unasked=unasked) for who in characters]
        turns = scene.each(rollers, lambda roller: (roller.who.id, Turn(scene.roll(roller, total(2)))))
        stage.enter_fight(scene, dict(turns))

    def next_turn(self, scene):
        if acting := scene.now.characters.get(scene.fight.current):
            scene.edit_turn(acting).done = True
        if not ORDER.following(scene.now):
            stage.next_round(scene, {key: Turn(turn.score) for key, turn in scene.fight.turns.items()}, ROUND)
        scene.edit_fight().current = who.id if (who := ORDER.following(scene.now)) else ""

    def places(self, world):
        return [Place(who.id, turn.score, turn.done) for who, turn in ORDER.in_order(world)]


def ready(world, actor):
    return (turn := world.turn(actor)) is None or (world.is_current(actor) and not turn.swung)


def spend(scene):
    if not ready(scene.now, scene.actor):
        scene.disallow(f"{scene.actor.name} cannot swing now.")
    scene.edit_turn(scene.actor).swung = True
