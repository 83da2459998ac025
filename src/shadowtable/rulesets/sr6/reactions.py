"""What a defender can do once an attack has a hit."""

from shadowtable.engine.effects import Modifier
from shadowtable.engine.frozen import replace
from shadowtable.rulesets.sr6 import afflictions, costs, edge, rolling, stats, statuses
from shadowtable.rulesets.sr6.pools import Pool
from shadowtable.rulesets.sr6.rolling import ADD_EDGE, SPOIL, SPOIL_A_HIT
from shadowtable.rulesets.sr6.rows import Bar
from shadowtable.rulesets.sr6.rules import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import DEFENSE

DIVE = 2


def full_defense(scene: Scene, who: Character) -> None:
    effect = afflictions.condition(scene, who, "full-defense", scene.now.clock + ROUND)
    scene.affect(who, replace(effect, modifiers=(Modifier(DEFENSE, stats.value(scene.now, who, "willpower")),)))


def defend(scene: Scene, pool: Pool, attacker: Character, hits: int, *, melee: bool) -> tuple[Pool, int]:
    """The defender's pool after their choice, and the attacker's hits that are left."""
    world, who = scene.world, pool.who
    if pool.fails or who.keeps_rolls or (who.npc and not world.asks_gm) or not scene.answerer.attended:
        return pool, hits
    left = edge.spendable(world, who, pool.tags)
    spends = {each.key: each for each in (SPOIL_A_HIT, ADD_EDGE) if each.points <= left}
    options = _affordable(world, who, melee=melee) | {key: each.label for key, each in spends.items()}
    title = f"Defend against {'an attack' if attacker.hidden else attacker.name}"
    choice = options and scene.choose(who, title, {"": "Just defend"} | options, "")
    if not choice:
        return pool, hits
    if spend := spends.get(choice):
        edge.lose(scene, who, spend.points)
        scene.say(f"{who.name} spends {spend.label}.", who)
        return spend.on(scene, pool), rolling.spoiled(scene, attacker, hits) if choice == SPOIL else hits
    costs.spend(scene, who, *((1, 0) if choice == "full" else (0, 1)))
    if choice == "full":
        full_defense(scene, who)
    elif choice == "dirt":
        afflictions.give(scene, who, "prone")
        afflictions.condition(scene, who, "hit-the-dirt")
    return pool.plus(*_bonuses(world, who)[choice]), hits


def _bonuses(world: World, who: Character) -> dict[str, tuple[str, int]]:
    return {
        "dodge": ("Dodge", who.build.skills.get("athletics", 0)),
        "block": ("Block", who.build.skills.get("close_combat", 0)),
        "dirt": ("Hit the Dirt", DIVE),
        "full": ("Full Defense", stats.value(world, who, "willpower")),
    }


def _affordable(world: World, who: Character, *, melee: bool) -> dict[str, str]:
    if not world.fighting(who):
        return {}
    minor, free_to_move = costs.payment(world, who, 0, 1), not statuses.barring(who.effects, Bar.MOVING)
    payments = {
        "dodge": minor,
        "block": minor if melee else None,
        "dirt": minor if free_to_move and not melee and not who.effect("prone") else None,
        "full": None if who.effect("full-defense") else costs.payment(world, who, 1, 0),
    }
    return {
        key: f"{name} +{dice} ({costs.words(*paid)})"
        for key, (name, dice) in _bonuses(world, who).items()
        if dice and (paid := payments[key])
    }
