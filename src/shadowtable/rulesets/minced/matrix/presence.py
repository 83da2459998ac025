"""Getting into the Matrix, and out again."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import costs, turns
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import attempts, harm, personas
from shadowtable.rulesets.minced.matrix.attempts import Hack
from shadowtable.rulesets.minced.matrix.icons import Opposition
from shadowtable.rulesets.minced.matrix.personas import ARRAYS
from shadowtable.rulesets.minced.matrix.rules import STEP
from shadowtable.rulesets.minced.matrix.state import Run
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.state import Character, Scene, World

DISSONANT_IN_VR, DISSONANT_IN_A_FIGHT, BABBLING_COST = 3, 2, 5
JACKING_IN = Faculty.BODY | Faculty.MATRIX

action = Actions(Faculty.MATRIX)


def can_jack_in(world: World, actor: Character) -> bool:
    if not can(world, actor, JACKING_IN):
        return False
    return personas.device(world, actor) is not None and (
        personas.is_technomancer(actor) or bool(actor.build.has("ware", "datajack")) or actor.npc
    )


def obstacle(world: World, actor: Character) -> str:
    if actor.persona.damage >= personas.integrity(world, actor):
        return f"{actor.name}'s persona is destroyed, and needs an hour offline."
    return "The signal is jammed." if personas.jammed(world) else ""


def through_the_noise(world: World, actor: Character) -> Pool | None:
    """The test that it takes a technomancer to get in, if there is noise."""
    if not (personas.is_technomancer(actor) and world.matrix.noise):
        return None
    parts = (personas.mind(world, actor), pools.part(world, actor, "willpower"))
    return attempts.in_the_matrix(world, pools.of(world, actor, "Through the noise", parts))


def ask_way_in(scene: Scene) -> Pool | None:
    if reaching := through_the_noise(scene.world, scene.actor):
        reaching = rolling.ask_modifiers(scene, reaching)
        rolling.show(scene, reaching)
    scene.ask.note("The body can neither dodge nor defend meanwhile.")
    return reaching


@action.ordered(
    "jack-in", "Jack in", ask=ask_way_in, group="Matrix", needs=JACKING_IN, offered=can_jack_in, topic="matrix"
)
def jack_in(scene: Scene, reaching: Pool | None) -> None:
    world, actor = scene.world, scene.actor
    if reason := obstacle(world, actor):
        scene.disallow(reason)
    scene.declare(f"{actor.name} enters the Matrix", costs.move)
    if reaching and not rolling.roll(scene, reaching):
        scene.say("The noise keeps them out.", verdict="Kept out")
        return
    personas.edit_persona(scene, actor).run = Run(die=_initiative_die(scene))
    personas.go_online(scene, actor)
    scene.say(f"{actor.name} is online.", verdict="Jacked in", tone=Tone.EFFECT)
    if _gives_in(scene, actor, DISSONANT_IN_VR):
        doing = "must garble every file on the grid, until all are done or they are dumped"
        scene.affect(actor, Effect("dissonant", "Dissonance", doing=doing))
        scene.say(f"Dissonance: {actor.name} {doing}.")


def _initiative_die(scene: Scene) -> int:
    if turn := scene.world.turn(scene.actor):
        return turn.die
    bonus = turns.bonus(scene.world, scene.actor)
    roller = Roller(scene.actor, "Matrix initiative", (bonus,), unasked=True, topic="matrix")
    return scene.roll(roller, total(1, bonus=bonus.value)) - bonus.value


def _gives_in(scene: Scene, character: Character, threshold: int) -> bool:
    if not character.build.quality("dissonance"):
        return False
    pool = pools.attributes(scene.world, character, "willpower").titled("Dissonance", "technomancers")
    return rolling.roll(scene, pool, unasked=True) < threshold


def babble(scene: Scene, character: Character) -> None:
    """Dissonance, as a fight begins."""
    if _gives_in(scene, character, DISSONANT_IN_A_FIGHT):
        turn = scene.now.turn(character)
        physical = not personas.online(character)
        scene.say(
            f"{character.name} babbles without stopping{f', and loses {BABBLING_COST} initiative' * physical}.",
            character,
        )
        if turn and physical:
            scene.edit_turn(character).shift = turn.shift - BABBLING_COST


def _can_leave(_world: World, actor: Character) -> bool:
    return personas.online(actor) and not personas.is_digital(actor)


def may_jack_out(world: World, actor: Character) -> bool:
    """Whether it would be accepted right now."""
    return _can_leave(world, actor) and costs.can_move(world, actor) and not actor.effect("dissonant")


def _ask_escape(scene: Scene, key: str) -> Pool | None:
    """The test that it takes under attack, even by someone whom the form may not know of."""
    return Hack.ask(scene, key).pool if personas.under_attack(scene.world, scene.actor) else None


def _gets_away(
    scene: Scene, key: str, pool: Pool | None, cost: costs.Cost, opposition: Opposition | None
) -> bool:
    row = scene.world.settings.matrix_actions[key]
    if scene.actor.effect("dissonant"):
        scene.disallow(f"Dissonance holds {scene.actor.name} until the GM lifts it.")
    scene.declare(f"{scene.actor.name}: {row.name}", cost)
    return not (pool and opposition) or Hack(scene, row, pool).against(opposition) > 0


def ask_way_out(scene: Scene) -> Pool | None:
    return _ask_escape(scene, "jack-out")


@action.ordered(
    "jack-out",
    "Jack Out",
    ask=ask_way_out,
    group="Matrix",
    needs=Faculty.MIND,
    offered=_can_leave,
    topic="matrix-actions",
)
def jack_out(scene: Scene, escape: Pool | None) -> None:
    world, actor, opposition = scene.world, scene.actor, None
    if foe := personas.attacker(world, actor):
        parts = (pools.part(world, foe, "decking"), Part("Damage dealt", actor.persona.run.last_hit // STEP))
        opposition = Opposition("Interception", parts, foe, a_rating=False)
    if _gets_away(scene, "jack-out", escape, costs.spend(move=True, combat=False), opposition):
        harm.leave(scene, actor)
        scene.say(f"{actor.name} is back in the flesh.", verdict="Jacked out", tone=Tone.GOOD)


@action("shut-down", "Shut Down", group="Matrix", offered=_can_leave, topic="matrix-damage")
def shut_down(scene: Scene) -> None:
    world, actor, opposition = scene.world, scene.actor, None
    if foe := personas.attacker(world, actor):
        parts = (pools.part(world, foe, "willpower"), Part("Device Rating", personas.arrays(world, foe).rating))
        opposition = Opposition("Interception", parts, foe, a_rating=False)
    scene.ask.note("It brings dump shock.")
    if _gets_away(scene, "shut-down", _ask_escape(scene, "shut-down"), attempts.matrix_turn, opposition):
        harm.dump(scene, actor, "they shut down")


def _jacked_in(character: Character) -> bool:
    return stats.absent(character) and not (
        character.effect(stats.PROJECTING) or personas.is_digital(character)
    )


def next_to_come_out(world: World) -> int | None:
    """When, on the game clock, someone must next leave the Matrix or a drone."""
    stays = [each.persona.jacked_in for each in world.characters.values() if _jacked_in(each)]
    return world.clock + world.settings.hours_jacked_in * HOUR - max(stays) if stays else None


def stay_inside(scene: Scene, character: Character, length: int) -> None:
    """Sooner or later the body needs them back."""
    if not _jacked_in(character):
        return
    longest, stayed = scene.now.settings.hours_jacked_in * HOUR, character.persona.jacked_in + length
    personas.edit_persona(scene, character).jacked_in = stayed
    if stayed >= longest:
        deed = "jacks out" if personas.online(character) else "jumps out"
        scene.say(f"{character.name} {deed} after {duration(longest)}.", character)
        harm.leave(scene, character)
        garage.jump_out(scene, character)


def _tinkers(world: World, actor: Character) -> bool:
    skilled = actor.build.quality("overclocker") or actor.build.quality("rig-configurator")
    return bool(skilled) and personas.deck(stats.of(world, actor)) is not None


@action("configure-deck", "Configure the deck", group="Matrix", offered=_tinkers, topic="matrix")
def configure_deck(scene: Scene) -> None:
    ask, actor, persona = scene.ask, scene.actor, scene.actor.persona
    swapped, overclocked = persona.swapped, persona.overclocked
    if actor.build.quality("rig-configurator"):
        swapped = tuple(ask.many("swap", "Rig Configurator: swap two arrays", ARRAYS, swapped))
        if len(swapped) not in (0, 2):
            ask.mark("Tick two arrays to swap, or none.")
    if actor.build.quality("overclocker"):
        overclocked = ask.one("overclock", "Overclocker: +1 to", {"": "None"} | ARRAYS, overclocked)
    scene.declare(
        f"{actor.name} configures their deck", attempts.matrix_turn if personas.online(actor) else costs.simple
    )
    persona = personas.edit_persona(scene, actor)
    persona.swapped, persona.overclocked = swapped, overclocked
    device = personas.arrays(scene.now, scene.current(actor))
    scene.say(personas.describe(device), audience=numbers_audience(actor))
