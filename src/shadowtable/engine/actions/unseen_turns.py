"""A hidden NPC's turn never holds the fight up, as players would notice the wait.

The fight moves on at once, and the turn is owed. Whoever can see the NPC is shown that turn as the current one,
and acts in it, until the GM ends it. The same holds for one who was left for dead out of sight.
"""

from dataclasses import fields
from typing import Any

from shadowtable.engine.actions.scene import Scene, Umpire
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import as_last_seen, left_for_dead
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import Character, OwedTurn, W, World

ROUNDS_OWED = 2


def to_be_owed(ruleset: Umpire, world: Any) -> bool:
    """Whether the turn has come to such an NPC, with someone else to pass it on to."""
    fight, is_out = world.fight, ruleset.health.is_out
    if not (fight and (current := world.characters.get(fight.current))):
        return False
    if not (current.hidden or (world.map and left_for_dead(world, current, is_out))):
        return False
    if fight.owed and fight.round - fight.owed[0].round >= ROUNDS_OWED:
        return False
    seen = (as_last_seen(world, who) for who, _turn in world.fighters() if not who.hidden)
    return any(not is_out(world, who) for who in seen)


def owe(scene: Scene[Any, Any]) -> None:
    """Move on past hidden NPCs, until something falls due that must come first."""
    while to_be_owed(scene.ruleset, now := scene.now):
        if now.queue and now.queue[0].at <= now.clock:
            return
        fight = now.fight
        owed = OwedTurn(scene.new_id(), fight.current, fight.round, fight.turns[fight.current])
        scene.edit_fight().owed = (*fight.owed, owed)
        scene.ruleset.combat.turn_order.next_turn(scene)


def stepping_in(world: W, seat: Seat) -> W:
    """The world in the first owed turn that this seat can see, if there is one."""
    fight = world.fight
    owed = (
        next((each for each in fight.owed if _watches(seat, world, world.characters[each.character])), None)
        if fight
        else None
    )
    if fight is None or owed is None:
        return world
    turns = {**fight.turns, owed.character: owed.turn}
    return replace(world, fight=replace(fight, turns=turns, current=owed.character, beat=owed.id, aside=True))


def in_one_owed_turn(one: World, other: World) -> bool:
    first, second = one.fight, other.fight
    return bool(first and second and first.aside and second.aside and first.beat == second.beat)


def _watches(seat: Seat, world: World, who: Character) -> bool:
    return seat.gm or (seat.sees(who) and not out_of_sight(world, who))


def stepping_out(before: Any, stepped_in: Any, after: Any) -> Any:
    """The fight goes on where it was `before`, with what was done in the owed turn."""
    real, played = before.fight, after.fight
    if stepped_in is before or played is None:
        return after
    owed = next(each for each in real.owed if each.id == stepped_in.fight.beat)
    turns, turn = dict(played.turns), played.turns.get(owed.character)
    if turn is not None:
        # What was spent in a round that is over does not weigh on the next.
        names = [each.name for each in fields(turn)] if owed.round == real.round else []
        spent = {name: getattr(turn, name) for name in names if getattr(turn, name) != getattr(owed.turn, name)}
        turns[owed.character] = replace(real.turns[owed.character], **spent)
    still_owed = tuple(
        replace(each, turn=turn) if each.id == owed.id else each
        for each in played.owed
        if played.aside or each.id != owed.id
    )
    current = real.current if real.current in turns else ""
    return replace(
        after, fight=replace(played, turns=turns, current=current, beat=real.beat, owed=still_owed, aside=False)
    )
