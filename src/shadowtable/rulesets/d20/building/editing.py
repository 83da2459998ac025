"""The GM's hand on any number."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.building import opponents
from shadowtable.rulesets.d20.state import Scene, Spent

action = Actions()


@action("edit", "Edit numbers", by=By.GM, group="Sheet")
def edit(scene: Scene) -> None:
    ask, world, actor, turn = scene.ask, scene.world, scene.actor, scene.world.turn(scene.actor)
    if turn:
        initiative = ask.number("initiative", "Initiative", -100, 1000, turn.initiative)
        tiebreak = ask.number("tiebreak", "Ties go to the higher of this", -100, 1000, turn.tiebreak)
        afresh = ask.switch("afresh", "Give back this turn's actions and movement")
    temporary = ask.number("temporary", "Temporary HP", 0, 100_000, actor.temporary_hp)
    spent = {
        str(die): ask.number(
            f"d{die}", f"Hit Dice spent (d{die})", 0, count, min(count, actor.hit_dice_spent.get(str(die), 0))
        )
        for die, count in stats.of(world, actor).hit_dice.items()
    }
    renewed = actor.spent != Spent() and ask.switch("renew", "Renew recovery, endurance, spells and powers")
    build = opponents.ask_build(ask, world.settings, actor.build) if actor.build.block else actor.build
    scene.declare(f"The GM edits {actor.name}", audience=numbers_audience(actor))
    edited = scene.edit(actor)
    edited.build, edited.temporary_hp = build, temporary
    edited.hit_dice_spent = {die: count for die, count in spent.items() if count}
    edited.spent = Spent() if renewed else actor.spent
    if turn:
        turn = scene.edit_turn(actor)
        turn.initiative, turn.tiebreak = initiative, tiebreak
        if afresh:
            turn.acted = turn.bonus_used = turn.reacted = turn.moved = turn.rooted = False
            turn.feet = 0
