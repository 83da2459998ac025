"""Reeling: how a heavy hit brings it on, the stun from a second one, and the saves that end it."""

from shadowtable.engine import stage
from shadowtable.engine.actions import Actions
from shadowtable.engine.effects import Effect
from shadowtable.engine.frozen import replace
from shadowtable.rulesets.d20 import checks, costs, stats, wounds
from shadowtable.rulesets.d20.checks import Check
from shadowtable.rulesets.d20.rules import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import REELING, STUNNED

# A stun from Reeling waits for its victim's next turn, and ends with that turn.
_COMING, _LOST = "coming", "lost"

action = Actions()


def dc(world: World, who: Character) -> int:
    effect = who.effect(REELING)
    return int(effect.details.get("dc", world.rules.least_reeling_dc)) if effect else 0


def inflict(scene: Scene, victim: Character, damage: int) -> None:
    rules, who = scene.now.rules, scene.current(victim)
    old, new = dc(scene.now, who), wounds.reeling_dc(rules, damage)
    if old:
        new = {"higher": max(old, new), "old": old, "new": new}[rules.second_reeling_dc]
    scene.affect(who, replace(rules.conditions[REELING].effect(), doing=f"DC {new}", details={"dc": new}))
    scene.say(f"{who.name} is {'Reeling again, and Stunned for a round' if old else 'Reeling'}.")
    if old:
        _stun(scene, who)


def _stun(scene: Scene, who: Character) -> None:
    stage.let_go(scene, who)
    if who.effect(STUNNED) and not _stun_from_reeling(who):
        return
    stun = scene.now.rules.conditions[STUNNED].effect()
    if scene.now.fighting(who):
        scene.affect(who, replace(stun, doing="until their next turn ends", details={"turn": _COMING}))
    else:
        scene.affect(who, replace(stun, ends=scene.now.clock + ROUND))


def _stun_from_reeling(who: Character) -> Effect | None:
    stun = who.effect(STUNNED)
    return stun if stun and "turn" in stun.details else None


def _loses_this_turn(who: Character) -> bool:
    stun = _stun_from_reeling(who)
    return stun is not None and stun.details["turn"] == _LOST


def turn_begins(scene: Scene, who: Character) -> None:
    if stun := _stun_from_reeling(scene.current(who)):
        scene.affect(who, replace(stun, doing="until this turn ends", details={"turn": _LOST}))


def turn_ends(scene: Scene, who: Character) -> None:
    if _loses_this_turn(who):
        scene.lift(who, STUNNED)
        scene.say(f"{who.name} is no longer Stunned.")


def fight_ends(scene: Scene, who: Character) -> None:
    if _stun_from_reeling(who):
        scene.lift(who, STUNNED)


def saves_at_turn_end(who: Character) -> bool:
    return who.effect(REELING) is not None and not _stun_from_reeling(who) and not stats.is_out(who)


def check(world: World, who: Character) -> Check:
    """The better of the Constitution and the Wisdom save."""
    saves = {key: checks.save(world, who, key, checks.USUAL.tagged("reeling")) for key in ("con", "wis")}
    by_bonus = max(saves, key=lambda key: saves[key].bonus.value)
    better = saves[stats.best_of(world, who, *saves) if world.rules.reeling_by_score else by_bonus]
    return better.named(f"{better.title} against Reeling", dc(world, who), "reeling")


def save(scene: Scene, who: Character, advantage: str = "") -> None:
    if checks.passes(scene, check(scene.world, who).helped(advantage), dc(scene.world, who)):
        scene.lift(who, REELING)
        scene.say(f"{who.name} stops Reeling.")
    else:
        scene.say(f"{who.name} is still Reeling.")


def can_steady(world: World, who: Character) -> bool:
    return who.effect(REELING) is not None and stats.able(world, who)


@action("steady", "Shake off Reeling", group="Wounds", offered=can_steady, topic="reeling")
def steady(scene: Scene) -> None:
    actor, why = scene.actor, "Spending the action"
    checks.show_against(scene, check(scene.world, actor).helped(why), dc(scene.world, actor))
    scene.ask.note("It takes the action. If it fails, the free save at the end of the turn still follows.")
    scene.declare(f"{actor.name} tries to shake off Reeling", costs.action)
    save(scene, actor, why)


def can_rally(world: World, who: Character) -> bool:
    return bool(stats.of(world, who).ranks["rally"] and stats.able(world, who) and reeling_allies(world, who))


def reeling_allies(world: World, who: Character) -> list[Character]:
    """Rallying works on the mind, so it does nothing for spirits and machines."""
    allies = (each for each in world.characters.values() if each.npc == who.npc and each.id != who.id)
    return [each for each in allies if each.effect(REELING) and each.build.kind.living]


@action("rally", "Rally", group="Wounds", offered=can_rally, topic="reeling")
def rally(scene: Scene) -> None:
    ally = scene.ask.character("ally", "Ally", reeling_allies(scene.world, scene.actor))
    scene.ask.note("It takes the bonus action. The ally saves against Reeling at once.")
    scene.declare(f"{scene.actor.name} rallies {ally.name}", costs.bonus_action)
    save(scene, ally)
