"""The turn order, and what happens as a turn begins and ends."""

from collections.abc import Sequence

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Joined, TurnBegan
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.system.ranking import Ranking
from shadowtable.engine.system.widgets import Place
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs, lingering
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.health import dying, reeling
from shadowtable.rulesets.d20.health.hindrances import able
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, Turn, World
from shadowtable.rulesets.d20.tables import Until
from shadowtable.rulesets.d20.vocabulary import REELING

ORDER = Ranking[World, Character, Turn](
    lambda _world, _who, turn: (-turn.initiative, -turn.tiebreak),
    lambda _world, who: not stats.is_out(who) or dying.is_dying(who),
)

action = Actions()


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        world = scene.world
        fight = scene.fight
        present = {*fight.turns, *(each.id for each in characters)}
        rigged = [each for each in characters if each.operator in present and _is_rigged(world, each)]
        rollers = [each for each in characters if each not in rigged]
        totals = scene.each(
            rollers,
            lambda who: rolling.roll(scene, pools.initiative(world, who), unasked=unasked or who.hidden),
        )
        joined = {
            who.id: Turn(total, stats.of(world, who).score("dex"))
            for who, total in zip(rollers, totals, strict=True)
        }
        joined |= {each.id: Turn(*_rank({**fight.turns, **joined}[each.operator])) for each in rigged}
        # Whoever arrives after their place in the order has passed waits for the next round.
        if current := fight.turns.get(fight.current):
            joined = {key: replace(turn, done=_rank(turn) > _rank(current)) for key, turn in joined.items()}
        stage.enter_fight(scene, joined)
        for who in characters:
            scene.tell(Joined(who.id))

    def next_turn(self, scene: Scene) -> None:
        """Someone who has a save to make keeps the turn until then."""
        world = scene.now
        who = world.characters.get(world.fight.current) if world.fight else None
        if who and (turn := world.turn(who)) and not turn.ending and who.effects and _has_saves(world, who):
            if not (who.hidden or out_of_sight(world, who)):
                scene.edit_turn(who).ending = True
                scene.schedule("turn-ends", who)
                return
            _save(scene, who, secret=True)
        _pass_on(scene)

    def places(self, world: World) -> list[Place]:
        return [
            Place(who.id, turn.initiative, turn.done, _note(world, world.characters[who.id], turn))
            for who, turn in ORDER.in_order(world)
        ]


def _is_rigged(world: World, drone: Character) -> bool:
    """Such a one acts with its rigger."""
    rigger = stats.at_the_controls(world, drone)
    return rigger is not None and stats.rigs(stats.of(world, rigger), stats.of(world, drone))


def _has_saves(world: World, who: Character) -> bool:
    return reeling.saves_at_turn_end(world, who) or bool(lingering.to_save_against(who))


def _save(scene: Scene, who: Character, *, secret: bool = False) -> None:
    if reeling.saves_at_turn_end(scene.world, who):
        reeling.save(scene, who, secret=secret)
    for effect in lingering.to_save_against(who):
        lingering.save_again(scene, who, effect, secret=secret)


def finish(scene: Scene) -> None:
    for who in scene.everyone():
        _stop_fighting(scene, who)
    scene.say("Wounds, conditions and cover stay as they are.")


def _stop_fighting(scene: Scene, who: Character) -> None:
    scene.edit(who).karma_round = 0
    _expire(scene, who, Until.TURN_START, Until.TURN_END)
    reeling.end_stun(scene, who)


def leaving(scene: Scene, character: Character) -> None:
    """Neither the fight nor their cover will wait for them."""
    if scene.now.fighting(character):
        _stop_fighting(scene, character)
    scene.edit(character).cover = ""


@action("turn-ends", "End of the turn", by=By.QUEUE, topic="reeling")
def turn_ends(scene: Scene) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} tries to {'stop Reeling' if actor.effect(REELING) else 'shake it off'}")
    _save(scene, actor)
    if (turn := scene.now.turn(actor)) and turn.ending:
        _pass_on(scene)


def _rank(turn: Turn) -> tuple[int, int]:
    return turn.initiative, turn.tiebreak


def _pass_on(scene: Scene) -> None:
    fight = scene.fight
    if who := scene.now.characters.get(fight.current):
        turn = scene.edit_turn(who)
        turn.done, turn.ending = True, False
        _expire(scene, who, Until.TURN_END)
        reeling.turn_ends(scene, who)
        lingering.turn_ends(scene, who)
    following = ORDER.following(scene.now)
    if following is None:
        _new_round(scene)
        following = ORDER.following(scene.now)
    scene.edit_fight().current = following.id if following else ""
    if following:
        _begin(scene, following)


def _new_round(scene: Scene) -> None:
    fight = scene.fight
    turns = {
        key: Turn(turn.initiative, turn.tiebreak, turn.last, turn.reacted, turn.closed, turn.magazines)
        for key, turn in fight.turns.items()
    }
    stage.next_round(scene, turns, ROUND)
    scene.say(f"Round {fight.round + 1} begins.")


def _begin(scene: Scene, who: Character) -> None:
    if (turn := scene.now.turn(who)) and turn.reacted:
        scene.edit_turn(who).reacted = False
    _expire(scene, who, Until.TURN_START)
    scene.tell(TurnBegan(who.id))
    if who.hidden and not able(scene.now, who):
        # The GM plays this turn only after it has been passed on, when a stun or surprise has ended.
        turn = scene.edit_turn(who)
        turn.acted, turn.bonus_used, turn.rooted = True, True, not stats.of(scene.now, who).speed


def _expire(scene: Scene, who: Character, *moments: Until) -> None:
    for effect in scene.current(who).effects:
        row = scene.now.settings.every_condition.get(effect.key)
        if row and row.until in moments:
            scene.lift(who, effect.key)


def _note(world: World, who: Character, turn: Turn) -> str:
    if turn.ending:
        return "Saving against Reeling" if who.effect(REELING) else "Saving"
    if turn.done or not able(world, who):
        return ""
    feet = costs.feet_left(world, who)
    left = (
        "another attack" if turn.attacks_left else "" if turn.acted else "action",
        "" if turn.bonus_used else "bonus action",
        f"{feet} ft" if feet else "",
        "" if turn.reacted else "reaction",
    )
    return ", ".join(filter(None, left)).capitalize() or "Nothing left"
