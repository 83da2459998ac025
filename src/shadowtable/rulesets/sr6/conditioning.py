"""Psychotropic Conditioning. Its victim knows nothing of it, so its rolls are the GM's."""

from shadowtable.engine import ledger
from shadowtable.engine.actions import Actions, By
from shadowtable.engine.effects import Effect
from shadowtable.engine.explained import listed
from shadowtable.engine.frozen import replace
from shadowtable.engine.seats import GM_ONLY
from shadowtable.rulesets.sr6 import afflictions, pools, rolling, statuses
from shadowtable.rulesets.sr6.afflictions import JUDAS, JUDAS_LASTS, number
from shadowtable.rulesets.sr6.rows import Status
from shadowtable.rulesets.sr6.state import Character, Scene, World

BEHAVIORS = {"brand": "Brand Loyalty", "whistleblower": "Whistleblower", "judas": "Judas"}
BRAND, WHISTLEBLOWER = "psychotropic:brand", "psychotropic:whistleblower"
COMPOSURE_THRESHOLD = 3

action = Actions()


def ask_behavior(scene: Scene, row: Status, host: int) -> Effect:
    behavior = scene.ask.one("behavior", "Behavior", BEHAVIORS)
    label = {"brand": "The maker", "judas": "Who gets the reports"}.get(behavior)
    whom = scene.ask.text("whom", label, most=40) if label else ""
    effect = statuses.make(row, 1, behavior, on=BEHAVIORS[behavior], host=host, whom=whom)
    return replace(effect, ends=scene.world.clock + JUDAS_LASTS) if effect.key == JUDAS else effect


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
        GM_ONLY,
    )
    if streak >= needed:
        afflictions.end(scene, victim, urge.key)
    return passed


def _make_noise(scene: Scene, victim: Character) -> None:
    rounds = scene.world.rules.conditions["making-noise"].rounds
    afflictions.condition(scene, victim, "making-noise", afflictions.end_after(scene.now, victim, rounds))
    scene.say(f"{victim.name} gives away their position for {rounds} rounds.", GM_ONLY)


def _urges(_world: World, victim: Character) -> dict[str, str]:
    return {
        each.key: str(each.details.get("on", each.name))
        for each in victim.effects
        if each.key in (BRAND, WHISTLEBLOWER)
    }


@action("trigger", "Trigger conditioning", by=By.GM, group="Matrix", offered=_urges, topic="conditioning")
def trigger(scene: Scene) -> None:
    ask, victim = scene.ask, scene.actor
    urge = victim.effect(ask.one("status", "Behavior", _urges(scene.world, victim)))
    assert urge is not None
    item, price = "", 0
    if urge.key == BRAND:
        item = ask.text(
            "item", "What they see", f"{urge.details.get('whom', 'Brand')} gear", required=True, most=100
        )
        price = ask.number("price", "Its price", 0, 100_000_000)
    scene.declare(f"{victim.name} feels an urge", audience=GM_ONLY)
    if _resists(scene, victim, urge):
        return
    if urge.key == BRAND:
        ledger.book(scene, victim, item, nuyen=-price)
        scene.say(f"{victim.name} buys {item} for {ledger.yen(price)}.", GM_ONLY)
    else:
        _make_noise(scene, victim)


def tempt_to_tell(scene: Scene, hider: Character) -> None:
    if hider.effect(WHISTLEBLOWER):
        scene.schedule("whistleblower", hider)


@action("whistleblower", "Whistleblower", by=By.QUEUE, topic="conditioning")
def whistleblower(scene: Scene) -> None:
    victim = scene.actor
    if urge := victim.effect(WHISTLEBLOWER):
        scene.declare(f"{victim.name} is a Whistleblower", audience=GM_ONLY)
        options = {"yes": "Roll Composure", "no": "Not this time"}
        if scene.choose(
            None, f"Is {victim.name} hiding from someone?", options, "yes"
        ) == "yes" and not _resists(scene, victim, urge):
            _make_noise(scene, victim)


@action("judas", "Judas", by=By.QUEUE, topic="conditioning")
def judas(scene: Scene) -> None:
    victim = scene.actor
    if urge := victim.effect(JUDAS):
        scene.declare(f"{victim.name}'s report is due", audience=GM_ONLY)
        if not _resists(scene, victim, urge):
            team = listed(each.name for each in scene.others() if each.npc == victim.npc)
            scene.say(f"A report on {team} goes to {urge.details.get('whom', 'its recipient')}.", GM_ONLY)
        afflictions.set_timers(scene, victim)
