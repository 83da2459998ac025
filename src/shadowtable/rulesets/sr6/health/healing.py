"""First aid and medkits. Each works once on a set of wounds, and never on Drain or Fading."""

from math import floor

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.clock import HOUR, MINUTE, duration
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.positions import within_touch
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.building.rules import essence
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import doses, injury, rules
from shadowtable.rulesets.sr6.health.remedies import HEALTH
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage
from shadowtable.rulesets.sr6.vocabulary import ACTION

FIRST_AID, MEDKIT = "first-aid", "medkit"
WINDOWS = {FIRST_AID: MINUTE, MEDKIT: HOUR}
WITHOUT_A_KIT, EASY_ESSENCE = -2, 5

action = Actions()


def untreated(patient: Character, method: str, kind: Damage) -> int:
    """The boxes that have been marked since this method was last tried on them."""
    now = patient.monitor
    old = rules.within(patient.treated.get(method, injury.UNHURT), now)
    fresh = (
        now.stun - old.stun
        if kind is Damage.STUN
        else now.physical + now.overflow - old.physical - old.overflow
    )
    return min(fresh, injury.treatable(patient, kind))


def _too_late(world: World, patient: Character, method: str) -> bool:
    return not world.fighting(patient) and 0 < patient.hurt_at < world.clock - WINDOWS[method]


def treatable(world: World, medic: Character, method: str) -> list[Character]:
    """Their own side first."""
    equipped = medic.build.has("gear", MEDKIT) and not world.fighting(medic)
    if not (equipped if method == MEDKIT else medic.build.skills.get("biotech")):
        return []
    hurt = (who for who in world.characters.values() if who.living and rules.marked(who.monitor))
    found = (who for who in hurt if any(untreated(who, method, kind) for kind in Damage))
    in_time = (who for who in found if not _too_late(world, who, method))
    return sorted(
        within_touch(world, medic, in_time), key=lambda who: (not who.stands_with(medic), who.arrived)
    )


def _why_not(world: World, patient: Character, method: str) -> str:
    if not any(injury.treatable(patient, kind) for kind in Damage):
        strain = "Fading" if patient.build.talent is Talent.TECHNOMANCER else "Drain"
        return f"has only {strain}, which takes rest"
    if _too_late(world, patient, method):
        return f"was hurt more than {duration(WINDOWS[method])} ago"
    return "has had this for those wounds already"


def _ask_patient(scene: Scene, method: str) -> Character:
    """And says why any hurt friend is not on the list."""
    world, medic = scene.world, scene.actor
    among = treatable(world, medic, method)
    patient = scene.ask.character("patient", "Who", among)
    for who in filter(scene.seat.reads, within_touch(world, medic, scene.everyone())):
        if who.living and who.stands_with(medic) and rules.marked(who.monitor) and who not in among:
            scene.ask.note(f"{who.name} {_why_not(world, who, method)}.")
    return patient


@action(
    FIRST_AID,
    "First aid",
    group=HEALTH,
    offered=lambda world, who: treatable(world, who, FIRST_AID),
    topic="healing",
)
def first_aid(scene: Scene) -> None:
    world, medic = scene.world, scene.actor
    patient = _ask_patient(scene, FIRST_AID)
    carried = any(medic.build.has("gear", key) for key in (MEDKIT, "first-aid-kit"))
    pool = pools.skill(world, medic, "biotech", field="First aid")
    if not scene.ask.switch("kit", "With a first aid kit or a medkit", carried):
        pool = pool.plus("No kit", WITHOUT_A_KIT)._replace(boostable=False)
    scene.ask.note("A net hit heals a Stun box, and two heal a Physical one.")
    _treat(scene, patient, FIRST_AID, pool, f"{medic.name} gives {patient.name} first aid")


@action(
    MEDKIT,
    "Use the medkit",
    group=HEALTH,
    offered=lambda world, who: treatable(world, who, MEDKIT),
    topic="healing",
)
def medkit(scene: Scene) -> None:
    world, medic = scene.world, scene.actor
    patient = _ask_patient(scene, MEDKIT)
    rating = max(pick.level for pick in medic.build.picked("gear") if pick.key == MEDKIT)
    by_the_kit = pools.attributes(world, medic, "Medkit", ("logic",), (ACTION,))
    by_the_kit = by_the_kit._replace(dice=by_the_kit.dice.including([Part("Medkit", rating)]))
    pool = max(pools.skill(world, medic, "biotech"), by_the_kit, key=lambda each: each.size)
    if medic.fired.get(MEDKIT) and not medic.build.has("gear", "medkit-supplies"):
        scene.disallow("The medkit is empty. It takes medkit supplies.")
    scene.ask.note("A net hit heals a box of either kind.")
    healed = _treat(scene, patient, MEDKIT, pool, f"{medic.name} treats {patient.name} with a medkit")
    scene.say(f"It takes {duration((1 + healed) * MINUTE)}.")


def _use_a_refill(scene: Scene) -> None:
    """A kit comes with one."""
    medic = scene.current(scene.actor)
    supplies = medic.build.has("gear", "medkit-supplies")
    if supplies and medic.fired.get(MEDKIT):
        doses.using_up(supplies)(scene)
    scene.edit(medic).fired = {**medic.fired, MEDKIT: 1}


def _treat(scene: Scene, patient: Character, method: str, pool: Pool, title: str) -> int:
    ask, world = scene.ask, scene.world
    if pool.fails:
        raise IllegalError(f"{scene.actor.name} cannot use {pool.title}: {pool.fails}.")
    threshold = EASY_ESSENCE - floor(essence(world.settings, patient.build))
    stun_first = ask.switch("stun_first", "Heal Stun before Physical")
    pool = rolling.ask_more(scene, pool)
    with ask.folded("Edge"):
        spend = rolling.ask_edge(scene, pool, rolling.ADD_EDGE)
    pool = spend.on(scene, pool)
    ask.forecast(lambda: rolling.forecast(scene, pool, max(1, threshold + 1)), about=[pool.who, patient])
    scene.declare(
        title,
        costs.actions(1),
        edge.earning(pool),
        spend.cost,
        _use_a_refill if method == MEDKIT else costs.free,
        about=[patient],
    )
    hits = rolling.roll(scene, pool).successes + stats.added(stats.of(world, patient), "healing_hits")
    net, healed = max(0, hits - threshold), 0
    for kind in reversed(Damage) if stun_first else Damage:
        price = 2 if method == FIRST_AID and kind is Damage.PHYSICAL else 1
        boxes = min(net // price, untreated(scene.current(patient), method, kind))
        injury.heal(scene, patient, boxes, kind)
        net, healed = net - boxes * price, healed + boxes
    if not healed:
        scene.say(f"It does {patient.name} no good.", patient, verdict="No better")
    now = scene.current(patient)
    scene.edit(patient).treated = {**now.treated, method: now.monitor}
    return healed
