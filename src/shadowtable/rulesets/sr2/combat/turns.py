"""Initiative: who acts in which phase."""

from collections.abc import Sequence

from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import as_last_seen
from shadowtable.engine.system.widgets import Place
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import critters
from shadowtable.rulesets.sr2.combat.costs import actions_left
from shadowtable.rulesets.sr2.core import crew, erratic, planes
from shadowtable.rulesets.sr2.matrix import grid
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import FRESH_PHASE, Character, Scene, Turn, World

PHASES_APART = 10


def _rank(world: World, key: str) -> tuple[int, ...]:
    """Lowest first. Whoever is acting stays ahead of those they tie with."""
    assert world.fight is not None
    settings, who = world.settings, as_last_seen(world, world.characters[key])
    own, turn = stats.of(world, who), world.fight.turns[key]
    return (
        -turn.score,
        not world.is_current(who),
        not turn.interrupted,
        stats.wounds(world, who) - own.values["reaction"],
        -own.natural_reaction,
        who.npc == settings.runners_win_ties,
        who.arrived,
    )


class Phases:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(characters, lambda character: _roll_initiative(scene, character, unasked))
        fight = scene.fight
        acting = fight.turns.get(fight.current)
        joined = {
            character.id: Turn(_catch_up(score, acting.score) if acting else score, own_dice=not unasked)
            for character, score in zip(characters, scores, strict=True)
        }
        stage.enter_fight(scene, joined)

    def next_turn(self, scene: Scene) -> None:
        fight = scene.fight
        if acting := fight.turns.get(fight.current):
            scene.edit_turn(scene.now.characters[fight.current]).score = acting.score - PHASES_APART
            scene.edit_fight().current = ""
        following = _following(scene.now)
        if not following:
            _new_combat_turn(scene)
            following = _following(scene.now)
        _give_the_phase(scene, following)

    def places(self, world: World) -> list[Place]:
        turns = world.fight.turns if world.fight else {}
        return [
            Place(
                key, max(0, turn.score), turn.score <= 0, _note(world, world.characters[key], turn), turn.held
            )
            for key, turn in sorted(turns.items(), key=lambda entry: _rank(world, entry[0]))
        ]


def finish(scene: Scene) -> None:
    scene.say("Wounds and effects stay as they are.")


def _catch_up(score: int, phase: int) -> int:
    """A latecomer has missed the phases that are over."""
    return score - max(0, -((phase - score) // PHASES_APART)) * PHASES_APART


def _roll_initiative(scene: Scene, who: Character, unasked: bool) -> int:
    """Out of sight they roll as they were last seen, unless that would cost them the turns that they have."""
    if not stats.is_out(who):
        who = erratic.for_the_turn(scene, who)
    seen = as_last_seen(scene.now, who)
    return _roll(scene, seen, unasked) or (0 if seen is who else _roll(scene, who, unasked))


def _roll(scene: Scene, who: Character, unasked: bool) -> int:
    if stats.is_out(who):
        return 0
    world = scene.world
    own, wounded = stats.of(world, who), stats.wounds(world, who)
    reaction, count = (
        grid.initiative(world, who)
        or planes.initiative(own, who)
        or crew.initiative(world, who)
        or (own.explained["reaction"], own.values["initiative_dice"])
    )
    bonus = reaction.value - wounded
    if bonus <= 0:
        return 0

    def roller(_readings: object) -> Roller:
        numbers = (reaction.plus("Wounds", -wounded),)
        return Roller(who, "Initiative", numbers, unasked=unasked, topic="initiative")

    dice = total(count, bonus=bonus)
    return scene.play(world.settings, initiative=roller).roll("initiative", dice)


def _following(world: World) -> str:
    """Who acts next in this Combat Turn, if anyone does."""
    assert world.fight is not None
    highest, tied = 1, list[str]()
    for key, turn in world.fight.turns.items():
        if turn.score >= highest and not (
            stats.is_out(who := world.characters[key]) and stats.is_out(as_last_seen(world, who))
        ):
            highest, tied = turn.score, [*tied, key] if turn.score == highest else [key]
    return tied[0] if len(tied) == 1 else min(tied, key=lambda key: _rank(world, key), default="")


def _give_the_phase(scene: Scene, key: str) -> None:
    scene.edit_fight().current = key
    if not key:
        return
    who, turn = scene.now.characters[key], scene.fight.turns[key]
    if turn.interrupted:
        scene.edit_turn(who).interrupted = False
    elif turn.held or turn.phase is not FRESH_PHASE:
        fresh = scene.edit_turn(who)
        fresh.phase, fresh.held = FRESH_PHASE, False


def _new_combat_turn(scene: Scene) -> None:
    fight = scene.fight
    scene.title = f"Combat Turn {fight.round + 1}"
    critters.regenerate(scene)
    fighters = [
        scene.current(who) if who.build.critter else who for who in scene.everyone() if who.id in fight.turns
    ]
    scores = scene.each(fighters, lambda who: _roll_initiative(scene, who, not fight.turns[who.id].own_dice))
    turns = {
        who.id: replace(fight.turns[who.id], score=score, ran=False, interrupted=False)
        for who, score in zip(fighters, scores, strict=True)
    }
    stage.next_round(scene, turns, COMBAT_TURN)


def _note(world: World, who: Character, turn: Turn) -> str:
    if not world.is_current(who):
        return "Holding" if turn.held else ""
    later = ", ".join(map(str, range(turn.score - PHASES_APART, 0, -PHASES_APART)))
    left = f"{counted(actions_left(world, who), 'action')}, pool {stats.pool_left(world, who)}"
    return f"{left}; again on {later}" if later else left
