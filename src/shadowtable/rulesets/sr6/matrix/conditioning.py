"""Psychotropic Conditioning. Its victim knows nothing of it, so its rolls are the GM's.

Nothing here is queued or waits for an answer: a pause in the game, or a span of time told in two pieces,
would give it away.
"""

from collections.abc import Callable

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.health.afflictions import number
from shadowtable.rulesets.sr6.health.statuses import BRAND, JUDAS, JUDAS_INTERVAL, WHISTLEBLOWER
from shadowtable.rulesets.sr6.state import Character, Scene, World

COMPOSURE_THRESHOLD = 3

action = Actions()


def _resists(scene: Scene, victim: Character, urge: Effect) -> bool:
    pool = pools.derived(scene.world, victim, "composure").plus("An ally's help", number(urge, "support"))
    passed = (
        rolling.roll(scene, pool, COMPOSURE_THRESHOLD, unasked=True, secret=True).successes
        >= COMPOSURE_THRESHOLD
    )
    streak, needed = (number(urge, "streak") + 1) * passed, number(urge, "host", 1)
    afflictions.note_down(scene, victim, urge.key, streak=streak, support=0)
    scene.say(
        f"{victim.name} resists: {streak} of {needed} in a row." if passed else f"{victim.name} gives in.",
        victim,
        audience=GM_ONLY,
    )
    if streak >= needed or (passed and urge.key == JUDAS and scene.world.settings.judas_ends_on_a_pass):
        afflictions.end(scene, victim, urge.key)
    return passed


def _make_noise(scene: Scene, victim: Character) -> None:
    rounds = scene.world.settings.conditions["making-noise"].rounds
    noise = afflictions.lasting(scene.now, victim, afflictions.condition(scene, victim, "making-noise"), rounds)
    scene.affect(victim, replace(noise, secret=True, doing=""))
    scene.say(f"{victim.name} gives away their position for {rounds} rounds.", victim, audience=GM_ONLY)


def urges(_world: World, victim: Character) -> dict[str, str]:
    return {
        each.key: str(each.details.get("on", each.name))
        for each in victim.effects
        if each.key in (BRAND, WHISTLEBLOWER)
    }


@action("trigger", "Trigger conditioning", by=By.GM, group="Matrix", offered=urges, topic="conditioning")
def trigger(scene: Scene) -> None:
    ask, victim = scene.ask, scene.actor
    urge = victim.effect(ask.one("status", "Behavior", urges(scene.world, victim)))
    assert urge is not None
    item, price = "", 0
    if urge.key == BRAND:
        item = ask.text("item", "What they would buy", "Gear", required=True, most=100)
        price = ask.number("price", "Its price (0 books nothing)", 0, 100_000_000)
        ask.note(f"If {victim.name} gives in, it is booked like any other purchase, with no word of why.")
    scene.declare(f"{victim.name} feels an urge", audience=GM_ONLY)
    if _resists(scene, victim, urge):
        return
    if urge.key == BRAND:
        ledger.book(scene, victim, item, nuyen=-price)
        scene.say(f"{victim.name} buys {item} for {ledger.yen(price)}.", audience=GM_ONLY)
    else:
        _make_noise(scene, victim)


def tempt_to_tell(scene: Scene, hider: Character) -> None:
    if hider.effect(WHISTLEBLOWER):
        scene.say(
            f"{hider.name} is a Whistleblower. If that was to hide from someone, trigger it.",
            hider,
            audience=GM_ONLY,
        )


def betray(scene: Scene, victim: Character, until: int, as_at: Callable[[int], Character]) -> None:
    """Judas's reports up to that time. `as_at` gives the victim as they will be at a time on the clock."""
    while (urge := scene.current(victim).effect(JUDAS)) is not None:
        due, wears_off = number(urge, "report"), number(urge, "wears_off")
        if min(due, wears_off) > until:
            return
        if due > wears_off:
            afflictions.end(scene, victim, JUDAS)
            return
        afflictions.note_down(scene, victim, JUDAS, report=due + JUDAS_INTERVAL)
        if not _resists(scene, as_at(due), urge):
            team = listed(
                each.name for each in scene.others() if each.stands_with(victim) and each.id != victim.id
            )
            scene.say(
                f"A report on {team} goes to {urge.details.get('whom', 'its recipient')}.", audience=GM_ONLY
            )
