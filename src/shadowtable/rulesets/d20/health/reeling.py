"""Reeling: how a heavy hit brings it on, the stun from a second one, and the saves that end it."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.core.pools import Check
from shadowtable.rulesets.d20.health import rules
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import REELING, STUNNED

# A stun from Reeling waits for the next turn of its victim, or of the attacker, and ends with that turn.
_COMING, _LOST = "coming", "lost"
_UNTIL_REROUTED = "until power is rerouted"

action = Actions()


def dc(world: World, who: Character) -> int:
    effect = who.effect(REELING)
    return int(effect.details.get("dc", world.settings.least_reeling_dc)) if effect else 0


def inflict(scene: Scene, victim: Character, damage: int) -> None:
    settings, who = scene.now.settings, scene.current(victim)
    old, new = dc(scene.now, who), rules.reeling_dc(settings, damage)
    if old:
        new = {"higher": max(old, new), "old": old, "new": new}[settings.second_reeling_dc]
    lasting = stats.of(scene.now, who).is_vehicle
    set_reeling(scene, who, new, _UNTIL_REROUTED if lasting else "")
    state = f"Reeling again, and Stunned {_UNTIL_REROUTED if lasting else 'for a round'}" if old else "Reeling"
    scene.say(f"{who.name} is {state}.", who, verdict="Stunned" if old else "Reeling", tone=Tone.STUN)
    if old and lasting:
        scene.affect(who, replace(settings.conditions[STUNNED].effect(), doing=_UNTIL_REROUTED))
    elif old:
        _stun(scene, who)


def set_reeling(scene: Scene, who: Character, dc: int, doing: str = "") -> None:
    effect = scene.now.settings.conditions[REELING].effect()
    scene.affect(who, replace(effect, doing=doing or f"DC {dc}", details={"dc": dc}))


def _stun(scene: Scene, who: Character) -> None:
    stage.let_go(scene, who)
    if who.effect(STUNNED) and not _stun_from_reeling(who):
        return
    stun = scene.now.settings.conditions[STUNNED].effect()
    world = scene.now
    if not (world.fight and world.fighting(who)):
        scene.affect(who, replace(stun, ends=world.clock + ROUND))
    elif world.settings.stun_until == "attacker" and world.fight.current:
        # The clock ends it if the attacker never has that turn.
        details = {"turn": _COMING, "of": world.fight.current}
        doing = "until the attacker's next turn ends"
        scene.affect(who, replace(stun, doing=doing, details=details, ends=world.clock + 2 * ROUND))
    else:
        details = {"turn": _COMING, "of": who.id}
        scene.affect(who, replace(stun, doing="until their next turn ends", details=details))


def _stun_from_reeling(who: Character) -> Effect | None:
    stun = who.effect(STUNNED)
    return stun if stun and "turn" in stun.details else None


def _stuns_timed_by(world: World, fighter: Character) -> list[tuple[Character, Effect]]:
    everyone = world.characters.values()
    return [(who, each) for who in everyone for each in who.effects if each.details.get("of") == fighter.id]


def turn_begins(scene: Scene, fighter: Character) -> None:
    for who, stun in _stuns_timed_by(scene.now, fighter):
        scene.affect(who, replace(stun, doing="until this turn ends", details={**stun.details, "turn": _LOST}))


def turn_ends(scene: Scene, fighter: Character) -> None:
    for who, stun in _stuns_timed_by(scene.now, fighter):
        if stun.details["turn"] == _LOST:
            scene.lift(who, STUNNED)
            scene.say(f"{who.name} is no longer Stunned.", who)


def end_stun(scene: Scene, who: Character) -> None:
    if _stun_from_reeling(who):
        scene.lift(who, STUNNED)


def saves_at_turn_end(world: World, who: Character) -> bool:
    return can_steady(world, who) and not _stun_from_reeling(who) and not stats.is_out(who)


def check(world: World, who: Character) -> Check:
    """The better of the Constitution and the Wisdom save."""
    saves = {key: pools.save(world, who, key, pools.USUAL.tagged("reeling")) for key in ("con", "wis")}
    by_bonus = max(saves, key=lambda key: saves[key].bonus.value)
    better = saves[stats.of(world, who).best_of(*saves) if world.settings.reeling_by_score else by_bonus]
    return better._replace(needs=Faculty.MIND).named(
        f"{better.title} against Reeling", dc(world, who), "reeling"
    )


def save(scene: Scene, who: Character, roll: Check | None = None, *, secret: bool = False) -> None:
    passed = rolling.passes(scene, roll or check(scene.world, who), dc(scene.world, who), secret=secret)
    if scene.current(who).effect(REELING):
        scene.say(
            f"{who.name} {'stops' if passed else 'is still'} Reeling.",
            who,
            verdict="Steady again" if passed else "Still Reeling",
            tone=Tone.GOOD if passed else Tone.STUN,
        )
    if passed:
        scene.lift(who, REELING)


def can_steady(world: World, who: Character) -> bool:
    return who.effect(REELING) is not None and not stats.of(world, who).is_vehicle


@action("steady", "Shake off Reeling", group="Wounds", offered=can_steady, topic="reeling")
def steady(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    roll = (
        check(world, actor)
        .helped("Spending the action")
        .hindered("Reeling" * world.settings.steadying_is_a_check)
    )
    rolling.show_against(scene, roll, dc(world, actor))
    scene.ask.note("It takes the action. If it fails, the free save at the end of the turn still follows.")
    scene.declare(f"{actor.name} tries to shake off Reeling", costs.action)
    save(scene, actor, roll)


def can_rally(world: World, who: Character) -> bool:
    return bool(stats.of(world, who).ranks["rally"] and reeling_allies(world, who))


def reeling_allies(world: World, who: Character) -> list[Character]:
    """Rallying works on the mind, so it does nothing for spirits and machines."""
    allies = (each for each in world.characters.values() if each.stands_with(who) and each.id != who.id)
    return [each for each in allies if each.effect(REELING) and each.build.kind.living]


def ask_ally(scene: Scene) -> Character:
    ally = scene.ask.character("ally", "Ally", reeling_allies(scene.world, scene.actor))
    scene.ask.note("It takes the bonus action. The ally saves against Reeling at once.")
    return ally


@action.ordered("rally", "Rally", ask=ask_ally, group="Wounds", offered=can_rally, topic="reeling")
def rally(scene: Scene, ally: Character) -> None:
    scene.declare(f"{scene.actor.name} rallies {ally.name}", costs.bonus_action, about=[ally])
    save(scene, ally)
