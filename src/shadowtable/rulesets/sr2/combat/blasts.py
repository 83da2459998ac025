"""Charges, and what any blast does."""

from shadowtable.engine.actions import area_forms, stage, supplies
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, in_sight
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs, hulls, rules
from shadowtable.rulesets.sr2.core import asking, rolling
from shadowtable.rulesets.sr2.core.pools import Pool, pool_for
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.rules import DEADLY, Code
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Explosive

DEMOLITIONS = Part("Setting a charge", 2)
MOST_KILOGRAMS = 200
Caught = list[tuple[Character, int]]
"""Each with their distance in metres."""

action = Actions()


def has_explosives(world: World, actor: Character) -> bool:
    return bool(actor.build.picked("explosives"))


@action("charge", "Set off a charge", group="Fight", offered=has_explosives, topic="explosives")
def charge(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    owned = {pick.key: pick for pick in actor.build.picked("explosives")}
    row = ask.row("explosive", "Explosive", map(scene.world.settings.row, owned.values()))
    kilograms = ask.number("kilograms", "Kilograms", 1, min(MOST_KILOGRAMS, owned[row.key].count), 1)
    caught = ask_caught(scene, "from the charge")
    pool = (
        _ask_demolitions(scene, actor)
        if ask.switch("skilled", "Set with Demolitions", "demolitions" in actor.build.skills)
        else None
    )
    ask.note(f"Power {rules.charge_power(scene.world.settings, row.rating, kilograms)} before Demolitions.")
    scene.declare(
        f"{actor.name} sets off {kilograms} kg of {row.name}",
        costs.takes(costs.COMPLEX),
        *([rolling.spending(pool)] if pool else []),
        supplies.using_up("explosives", row.key, kilograms),
        felt=is_felt(caught),
    )
    if pool and not scene.seat.gm and not _skill_counts(scene, actor):
        pool = None
    _detonate(scene, row, kilograms, caught, pool)


@action("explosion", "Explosion", by=By.TABLE, group="The scene", topic="explosives")
def explosion(scene: Scene) -> None:
    ask = scene.ask
    row = ask.row("explosive", "Explosive", scene.world.settings.explosives.values())
    kilograms = ask.number("kilograms", "Kilograms", 1, MOST_KILOGRAMS, 1)
    caught = ask_caught(scene, "from the charge")
    setter = ask.character_or_none(
        "setter",
        "Demolitions by",
        (each for each in scene.everyone() if able(scene.world, each)),
        "Nobody: no skill went into it",
    )
    pool = _ask_demolitions(scene, setter) if setter else None
    ask.note(f"Power {rules.charge_power(scene.world.settings, row.rating, kilograms)} before Demolitions.")
    scene.declare(f"{kilograms} kg of {row.name} goes off", *([rolling.spending(pool)] if pool else []))
    _detonate(scene, row, kilograms, caught, pool)


def has_a_bomb(world: World, who: Character) -> bool:
    return bool(stats.of(world, who).having("bomb")) and not who.dead


@action(
    "cortex-bomb", "Set off the cortex bomb", by=By.GM, group="Sheet", offered=has_a_bomb, topic="cyberware"
)
def cortex_bomb(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.note(f"It kills {actor.name} outright.")
    scene.declare(f"{actor.name}'s cortex bomb goes off")
    fatal = replace(
        actor.monitor,
        physical=BOXES,
        overflow=actor.monitor.overflow + injury.fatal_overflow(scene.world, actor),
    )
    injury.set_monitor(scene, actor, fatal)


def explode(
    scene: Scene,
    code: Code,
    falloff: int,
    caught: Caught,
    thrown: int | None = None,
    scatter: int = 0,
    *,
    anti_vehicle: bool = False,
    area: Area | None = None,
) -> None:
    """`thrown` is the successes of a grenade's throw. Hidden NPCs follow in secret, and hold nobody up."""
    settings = scene.world.settings
    seen = _scattered(scene, [(who, metres) for who, metres in caught if not who.hidden], scatter)
    if scene.answerer.reads:
        scene.say(f"The blast is {code}.", verdict=f"Blast of {code}", tone=Tone.EFFECT)
    own_dice = settings.blast_dice and (thrown is None or settings.grenades_stage_themselves)
    successes = _reach(scene, code, falloff, seen, None if own_dice else thrown or 0, anti_vehicle)
    # The GM's own form lists the hidden as well.
    placed = [f"{who.id}:{metres}" for who, metres in caught if who.hidden]
    near = area_forms.strays(scene, area, exposed(scene.world))
    if area and placed:
        near = area_forms.written(area.catches(scene.world, (who for who, _metres in caught if who.hidden)))
    if placed or near is not None:
        numbers = {
            **code._asdict(),
            "falloff": falloff,
            "scatter": scatter,
            "successes": successes,
            "anti_vehicle": anti_vehicle,
        }
        sent = {name: str(int(value)) for name, value in numbers.items() if value is not None}
        scene.schedule("blast-unseen", None, 0, blast=scene.id, placed=",".join(placed), **sent, **near or {})


@action("blast-unseen", "The blast", by=By.QUEUE, topic="explosives")
def blast_unseen(scene: Scene) -> None:
    sent, lurking = scene.ask.fixed, _lurking(scene)
    code, falloff = Code(int(sent("power")), int(sent("level")), sent("stun") == "1"), int(sent("falloff"))
    scatter, rolled = int(sent("scatter")), sent("successes")
    placed = dict(each.split(":") for each in sent("placed").split(",") if each)
    scene.declare(f"The blast of {code} reaches those out of sight", audience=GM_ONLY)
    if lines := area_forms.near(scene):
        caught = [(who, round(lines[who.id].metres)) for who in scene.everyone() if who.id in lines]
    elif placed:
        caught = _scattered(scene, [(who, int(placed[who.id])) for who in lurking if who.id in placed], scatter)
    else:
        near = stage.caught_unseen(scene, f"the blast of {code}", lurking)
        within = range(-(-code.power // max(1, falloff)))
        caught = scene.each(
            near, lambda who: (who, _how_far(scene, f"How far is it from {who.name}?", within, 0))
        )
    _reach(scene, code, falloff, caught, int(rolled) if rolled else None, sent("anti_vehicle") == "1")


def exposed(world: World) -> list[Character]:
    return [who for who in world.characters.values() if who.exposed]


def caught_in(scene: Scene, area: Area) -> Caught:
    return [(who, round(line.metres)) for who, line in area_forms.caught(scene, area, exposed(scene.world))]


def _lurking(scene: Scene) -> list[Character]:
    return [who for who in scene.everyone() if who.hidden and who.exposed]


def is_felt(caught: Caught) -> bool:
    return bool(in_sight(who for who, _metres in caught))


def _reach(
    scene: Scene, code: Code, falloff: int, caught: Caught, shared: int | None, anti_vehicle: bool
) -> int | None:
    """Each resists the Power that reaches them. Returns the successes that all share, once they are known."""
    if shared is None and caught and not scene.world.settings.blast_rolls_for_each:
        shared = _roll_the_blast(scene, code)

    def reach(who: Character, metres: int) -> None:
        felt = Code(code.power - falloff * metres, code.level, code.stun)
        if felt.power <= 0:
            scene.say(f"{who.name} is out of its reach.", who)
            return
        successes = _roll_the_blast(scene, felt) if shared is None else shared
        if who.build.vehicle:
            hulls.strike(scene, who, felt, felt, successes, anti_vehicle=anti_vehicle)
            return
        play, victim, pool = injury.brace(scene, who, felt, "ballistic" if who.build.spirit else "impact")
        injury.suffer(
            scene, who, felt, health.resist(play, felt, successes, victim, pool), injury.force_of(felt)
        )

    scene.each(caught, lambda each: reach(*each))
    return shared


def _roll_the_blast(scene: Scene, code: Code) -> int:
    dice = rules.blast_dice(code.power)

    def roller(_readings: object) -> Roller:
        half = Explained("Dice", (Part(f"Half of Power {code.power}", dice.dice),))
        return Roller(
            None, "The blast", (half,), lambda _count: f"TN {dice.target}", topic="explosives", in_the_open=True
        )

    return scene.play(scene.world.settings, blast=roller).roll("blast", dice).successes


def ask_caught(scene: Scene, whence: str) -> Caught:
    living = sorted(
        (each for each in scene.everyone() if each.exposed),
        key=lambda each: each.stands_with(scene.actor) if scene.actor_id else not each.npc,
    )
    caught = scene.ask.characters("caught", "Who is near", living, required=False)
    return [
        (who, scene.ask.number(f"metres_{who.id}", f"{who.name}: metres {whence}", 0, 200)) for who in caught
    ]


def _scattered(scene: Scene, caught: Caught, scatter: int) -> Caught:
    """The GM knows which way it went."""

    def placed(who: Character, metres: int) -> tuple[Character, int]:
        title = f"It scatters {scatter} m. How far is it from {who.name}?"
        return who, _how_far(
            scene, title, range(abs(metres - scatter), metres + scatter + 1), max(metres, scatter)
        )

    return scene.each(caught, lambda each: placed(*each)) if scatter else caught


def _how_far(scene: Scene, title: str, metres: range, usual: int) -> int:
    if not scene.answerer.attended:
        return usual
    return int(scene.choose(None, title, {str(each): f"{each} m" for each in metres}, str(usual)))


def _ask_demolitions(scene: Scene, who: Character) -> Pool:
    route = asking.route(scene, who, "demolitions")
    pool = pool_for(scene.world, who, "Demolitions", route, DEMOLITIONS, topic="explosives")
    pool = asking.the_rest(scene, asking.tool(scene, pool, "demolitions"))
    rolling.show(scene, pool)
    return pool


def _skill_counts(scene: Scene, who: Character) -> bool:
    options = {"yes": "Yes: roll Demolitions", "no": "No skill went into it"}
    return scene.choose(None, f"Did {who.name} set the charge with skill?", options, "yes") == "yes"


def _detonate(scene: Scene, row: Explosive, kilograms: int, caught: Caught, demolitions: Pool | None) -> None:
    skill = rolling.roll(scene, demolitions).successes if demolitions else 0
    explode(
        scene,
        Code(rules.charge_power(scene.world.settings, row.rating, kilograms) + skill, DEADLY),
        row.rating,
        caught,
    )
