"""What happens between two rounds, and when the fight is over."""

from functools import partial

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import FightEnded
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import as_last_seen
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, in_sight
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import turns
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.core.events import RoundEnded
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.health.rules import TICKING, after_ticks, ticks
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage
from shadowtable.rulesets.sr6.vocabulary import SURPRISE

NAUSEA_THRESHOLD = 2
SURPRISE_THRESHOLD = 3

action = Actions()


def ticking(character: Character) -> bool:
    return not character.dead and bool(statuses.of_kind(character.effects, *TICKING))


def unsettled(world: World) -> list[Character]:
    """Those with a status that rounds would still change."""

    def timed(who: Character) -> bool:
        ends = (each.ends for each in who.effects if statuses.kind_of(each) in world.settings.keys("statuses"))
        return any(end is not None and end - world.clock <= 20 * ROUND for end in ends)

    return [who for who in world.characters.values() if ticking(who) or timed(who)]


@action("round-ends", "End of the round", by=By.QUEUE, topic="ongoing")
def round_ends(scene: Scene) -> None:
    world = scene.world
    scene.declare(f"Round {world.fight.round} ends" if world.fight else "A round passes")
    tick_everyone(scene)
    scene.tell(RoundEnded())


def tick_everyone(scene: Scene) -> None:
    world = scene.world
    victims = [who for who in scene.everyone() if ticking(who)]
    if len(victims) > 1:
        order = {who.id: place for place, (who, _turn) in enumerate(turns.ORDER.in_order(world))}
        victims.sort(key=lambda who: order.get(who.id, len(order)))
    scene.each(victims, lambda victim: _tick(scene, victim))


def _tick(scene: Scene, victim: Character) -> None:
    world, settings = scene.world, scene.world.settings
    soak = pools.soak(world, victim, kind=Damage.STUN)  # Bone ware is no help against fire or poison.

    def roller(effect: Effect, _readings: object) -> Roller:
        titled = soak._replace(title=f"Soak {effect.name}")
        return titled.roller(unasked=not settings.players_resist, secret=effect.secret)

    rollers = {each.key: partial(roller, each) for each in victim.effects}
    taken = ticks(scene.play(settings, **rollers), victim.effects, soak.roll)
    if victim.id not in scene.now.characters or scene.current(victim).dead:
        return
    # An ally may have stepped in while the roll was waiting.
    before = scene.current(victim)
    taken = [tick for tick in taken if before.effect(tick.effect.key)]
    for effect, boxes, kind in taken:
        injury.hurt(scene, victim, boxes, kind, effect.name, afflictions.audience(effect))
    left = scene.current(victim).effects
    own = stats.of(world, victim)
    lasting = after_ticks(settings, left, taken, own.ratings["body"])
    if "bleeding" in own.immunities and not before.effect("bleeding"):
        lasting = tuple(each for each in lasting if each.key != "bleeding")
    if lasting != left:
        scene.edit(victim).effects = lasting
    after = scene.current(victim)
    for old in statuses.of_kind(before.effects, "poisoned"):
        new = after.effect(old.key)
        scene.say(
            f"{victim.name}: {old.name} {f'drops to {new.level}' if new else 'ends'}.",
            victim,
            audience=afflictions.audience(old),
        )
    if after.effect("bleeding") and not before.effect("bleeding"):
        scene.say(f"{victim.name}: Bleeding.", victim)


@action("round-passes", "End of the round", by=By.QUEUE, topic="ongoing")
def round_passes(scene: Scene) -> None:
    fight = scene.now.fight
    scene.declare(f"Round {fight.round} ends" if fight else "A round passes")
    afflictions.count_every_round(scene, ROUND)
    if fight:
        stage.next_round(scene, {key: turn.afresh() for key, turn in fight.turns.items()}, ROUND)
        scene.say(f"Round {fight.round + 1} begins.")
    else:
        stage.end_round(scene, ROUND)
        scene.say("Three seconds pass.")


@action("round-begins", "Nausea", by=By.QUEUE, topic="statuses")
def round_begins(scene: Scene) -> None:
    world = scene.world
    sick = [who for who in scene.everyone() if who.effect("nauseated") and world.fighting(who)]
    scene.declare("The round begins")
    scene.each((who for who in sick if not stats.is_out(world, who)), lambda who: _fight_nausea(scene, who))


def _fight_nausea(scene: Scene, victim: Character) -> None:
    nausea, turn = victim.effect("nauseated"), scene.now.turn(victim)
    assert nausea is not None
    pool = pools.attributes(scene.world, victim, "Nausea", ("body", "willpower"))
    passed = rolling.resist(scene, pool, NAUSEA_THRESHOLD, secret=nausea.secret).successes >= NAUSEA_THRESHOLD
    queasy = scene.edit_turn(victim)
    queasy.minors, queasy.sick = (turn.minors if turn else 0) + 1, not passed
    news = "loses a Minor Action to nausea" if passed else "is too sick to act in this round"
    scene.say(
        f"{victim.name} {news}.",
        victim,
        audience=afflictions.audience(nausea),
        verdict="Queasy" if passed else "Too sick to act",
        tone=Tone.EFFECT,
    )


@action("first-turn", "First turn", by=By.QUEUE)
def first_turn(scene: Scene) -> None:
    if scene.now.fight and not scene.now.fight.current:
        scene.declare("The round begins")
        turns.begin_next_turn(scene)


@action(
    "run-round",
    "Run a round",
    by=By.TABLE,
    group="Between runs",
    offered=lambda world, _: not world.fight and unsettled(world),
    topic="ongoing",
    previewed=True,
    moves_on=True,
    quiet=True,
)
def run_round(scene: Scene) -> None:
    scene.declare("A round passes")
    if not any(due.action == "round-passes" for due in scene.now.queue):
        scene.schedule("round-ends")
        scene.schedule("round-passes")


@action("end-fight", "End the fight", by=By.TABLE, offered=lambda world, _: world.fight, topic="ongoing")
def end_fight(scene: Scene) -> None:
    stage.ask_about_waiting(scene)
    scene.declare("The fight ends")
    # Fallen NPCs may go on burning, but nobody needs rounds run for them.
    suffering = [
        who for who in unsettled(_as_known(scene.world)) if not (who.npc and stats.is_out(scene.world, who))
    ]
    if suffering:
        question = f"Statuses are still running on {listed(who.name for who in suffering)}."
        if scene.choose(None, question, {"end": "End the fight", "run": "Keep running rounds"}, "end") == "run":
            scene.title = "The rounds go on"
            return
    scene.tell(FightEnded())
    edge.drop_surplus(scene)
    scene.edit_world().fight = None


def _as_known(world: World) -> World:
    """Players would notice a wait that only a secret has caused."""
    seen = in_sight(world.characters.values())
    return replace(world, characters={who.id: as_last_seen(world, who).as_known() for who in seen})


@action(
    "surprise",
    "Surprise",
    by=By.TABLE,
    group="Toolbar",
    offered=lambda world, _: world.fight and world.fight.round == 1,
    topic="initiative",
)
def surprise(scene: Scene) -> None:
    world = scene.world
    among = (who for who in scene.everyone() if world.fighting(who) and able(world, who, Faculty.MIND))
    unaware = scene.ask.characters("who", "Who is unaware", among)
    scene.declare("Surprise", audience=EVERYONE if in_sight(unaware) else GM_ONLY)

    def react(who: Character) -> None:
        pool = pools.attributes(world, who, "Surprise", ("reaction", "intuition"), (SURPRISE,))
        if rolling.roll(scene, pool, SURPRISE_THRESHOLD).successes < SURPRISE_THRESHOLD:
            afflictions.condition(scene, who, "surprised", world.clock + ROUND)
            scene.say(f"{who.name} is surprised.", who, verdict="Surprised", tone=Tone.EFFECT)

    scene.each(unaware, react)
