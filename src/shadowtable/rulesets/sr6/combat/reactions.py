"""What a defender can do once an attack has a hit."""

from shadowtable.engine.model.effects import Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import edge, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import ADD_EDGE, SPOIL, SPOIL_A_HIT
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import DEFENSE

DIVE = 2
SPENDS = {each.key: each for each in (SPOIL_A_HIT, ADD_EDGE)}


def full_defense(scene: Scene, who: Character) -> None:
    effect = afflictions.condition(scene, who, "full-defense", scene.now.clock + ROUND)
    scene.affect(who, replace(effect, modifiers=(Modifier(DEFENSE, stats.value(scene.now, who, "willpower")),)))


def defend(scene: Scene, pool: Pool, attacker: Character, hits: int, *, melee: bool) -> tuple[int, int]:
    """The attacker's hits that are left after the defender's choice, and the defender's own."""
    who, choice = pool.who, _ask(scene, pool, attacker, melee=melee)
    if spend := SPENDS.get(choice):
        pool = spend.on(scene, pool)
        hits = rolling.spoiled(scene, attacker, hits) if choice == SPOIL else hits
    elif choice:
        pool = pool.plus(*_bonuses(scene.world, who)[choice])
    held = rolling.roll(scene, pool).successes if hits else 0
    # Someone who fell between the choice and the roll has made no defence to pay for.
    if choice and (held or choice == SPOIL or not scene.hindrance(who, Faculty.DEFENCE)):
        _pay(scene, who, choice)
    return hits, held


def is_asked(scene: Scene, who: Character) -> bool:
    """Whether they get to react, or just take what comes."""
    unplayed = who.keeps_rolls or who.machine or (who.npc and not scene.world.asks_gm)
    return scene.answerer.attended and not unplayed


def _ask(scene: Scene, pool: Pool, attacker: Character, *, melee: bool) -> str:
    world, who = scene.world, pool.who
    if pool.fails or not is_asked(scene, who):
        return ""
    left = edge.spendable(world, who, pool.tags)
    spends = {key: each.label for key, each in SPENDS.items() if each.points <= left}
    options = {"": "Just defend"} | _affordable(world, who, melee=melee) | spends
    title = f"Defend against {'an attack' if attacker.hidden else attacker.name}"
    return scene.choose(who, title, options, "", needs=Faculty.DEFENCE)


def _pay(scene: Scene, who: Character, choice: str) -> None:
    if spend := SPENDS.get(choice):
        edge.lose(scene, who, spend.points)
        scene.say(f"{who.name} spends {spend.label}.", who)
        return
    costs.spend(scene, who, *((1, 0) if choice == "full" else (0, 1)))
    if choice == "full":
        full_defense(scene, who)
    elif choice == "dirt":
        afflictions.give(scene, who, "prone")
        afflictions.condition(scene, who, "hit-the-dirt")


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
    minor, free_to_move = costs.payment(world, who, 0, 1), able(world, who, Faculty.MOVEMENT)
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
