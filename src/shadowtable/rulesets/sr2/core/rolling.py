"""A test at the table: its odds on the form, its costs, and its roll."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import Odds, chance
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.core import boosts, erratic, pools
from shadowtable.rulesets.sr2.core.dice import Exploding, Result, against
from shadowtable.rulesets.sr2.core.pools import COMBAT_POOL, KARMA_DICE, Pool
from shadowtable.rulesets.sr2.state import Character, Scene


def forecast(pool: Pool, needed: int = 1) -> Forecast:
    """The chances of this roll alone, so they promise nothing about what opposes it."""
    return Forecast(pool.roller(), pool.dice, pool.summary, _chances(pool.dice, needed))


def show(scene: Scene, pool: Pool, needed: int = 1) -> None:
    scene.ask.forecast(lambda: forecast(pool, needed), about=[pool.who])


def spending(pool: Pool) -> Callable[[Scene], None]:
    """The cost of the dice that were taken from the Combat Pool and the Karma Pool."""

    def pay(scene: Scene) -> None:
        spend_pool(scene, pool.who, pool.taken(COMBAT_POOL))
        spend_karma(scene, pool)

    return pay


def spend_karma(scene: Scene, pool: Pool) -> None:
    if bought := pool.taken(KARMA_DICE):
        scene.put(boosts.spend(bought, scene.current(pool.who)))


def spend_pool(scene: Scene, who: Character, dice: int) -> None:
    if dice:
        phase = scene.now.phase(who)
        turn = scene.edit_turn(who)
        turn.phase, turn.held = replace(phase, pool=phase.pool + dice), False


def offer_pool(scene: Scene, who: Character, purpose: str, most: int) -> int:
    """Let someone who is attacked spend Combat Pool. Unless they say otherwise, they spend all they may."""
    dice = most
    if most and scene.answerer.attended:
        options = {str(each): str(each) if each else "None" for each in range(most + 1)}
        dice = int(
            scene.choose(
                who, f"Combat Pool dice to {purpose}", options, str(most), needs=Faculty.DEFENCE, unable="0"
            )
        )
    spend_pool(scene, who, dice)
    return dice


def in_use(scene: Scene, pool: Pool, *, secret: bool = False) -> Pool:
    """The test without whatever erratic cyberware lets it down."""
    world = scene.world
    who = erratic.for_one_use(scene, pool.who, lambda who: pool.weakened(world, who).dice, secret=secret)
    return pool.weakened(world, who)


def roll(scene: Scene, pool: Pool, *, secret: bool = False) -> Result:
    pool = in_use(scene, pool, secret=secret) if pool.who.wear else pool
    result = scene.play(pool.settings, test=lambda _: pool.roller(secret=secret)).roll("test", pool.dice)
    if not result.fumble or secret:
        return result
    if boosts.averts_fumble(scene, pool.who, pool.taken(KARMA_DICE)):
        return Result(0)
    scene.say(
        f"{pool.who.name} fumbles. The GM says what goes wrong.", pool.who, verdict="Fumble", tone=Tone.EFFECT
    )
    return result


def bare(
    scene: Scene,
    who: Character,
    title: str,
    dice: Explained | Part,
    target: Explained | Part,
    topic: str,
    *,
    unasked: bool = False,
    secret: bool = False,
    needs: Faculty = Faculty.LIFE,
) -> int:
    """The successes of a roll that no wound, effect or pool bears on. It has at least one die."""
    dice = Explained("Dice", (dice,)) if isinstance(dice, Part) else dice
    target = Explained("Target number", (target,)) if isinstance(target, Part) else target
    roller = pools.roller(who, title, dice, target, topic, unasked=unasked, secret=secret, needs=needs)
    return scene.roll(roller, against(max(1, dice.value), target.value)).successes


@lru_cache(maxsize=512)
def _chances(dice: Exploding, needed: int) -> Mapping[str, Fraction]:
    odds = Odds(dice.weights())
    return {
        f"At least {counted(needed, 'success', 'successes')}": chance(
            odds, lambda result: result.successes >= needed
        ),
        "Fumbles": chance(odds, lambda result: result.fumble),
    }
