"""The order for a Matrix action: its pool, its Edge, its odds and who resists it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import rules
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Modifiers, Spend
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.magic.rules import half
from shadowtable.rulesets.sr6.matrix import harm, icons, persona
from shadowtable.rulesets.sr6.matrix.icons import Guard, Icon
from shadowtable.rulesets.sr6.matrix.persona import ATTACK, FIREWALL, SLEAZE
from shadowtable.rulesets.sr6.matrix.state import File
from shadowtable.rulesets.sr6.matrix.tables import Hack, Program, Software
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Damage

LEAP_DICE, LEAP_RATING, EXPLOIT, OVERCLOCK = 2, 4, 2, 2
ATTACKS = ("data-spike", "tarpit")
ON_AN_ATTACK = ("biofeedback", "blackout", "lockdown")
FIELDS = {
    "data-spike": "Cybercombat",
    "tarpit": "Cybercombat",
    "jam": "Electronic Warfare",
    "snoop": "Electronic Warfare",
}


class Attempt(NamedTuple):
    hack: Hack
    targets: Sequence[Icon] = ()  # Two with a Fork. With none, Matrix Perception looks for what runs silent.
    file: str = ""
    leap: bool = False  # From Outsider straight to Admin.
    words: str = ""
    orders: str = ""  # For a drone that is taken over.
    threshold: int = 0
    on_the_clock: bool = False  # The minutes that it takes pass for everyone.
    noise: int = 0  # Before anything takes from it.
    usual_noise: int = 0  # Without the jamming.
    modifiers: Modifiers = Modifiers()
    spend: Spend = rolling.NO_EDGE

    @property
    def stored(self) -> File | None:
        node = self.targets[0].node if self.targets else None
        return node.files.get(self.file) if node else None


def ask_noise(scene: Scene) -> tuple[int, int]:
    """That of the place, which the next form opens on, and the worst of it and any jamming."""
    ask, actor = scene.ask, scene.actor
    label = "Noise: 1 past 100 m, 3 past 1 km, 5 past 10 km, 8 past 100 km"
    noise = ask.number("noise", label, 0, 50, actor.persona.noise)
    jammers = (each for each in scene.others() if each.effects and scene.seat.sees(each))
    jamming = max((stats.added(stats.of(scene.world, each), "jamming") for each in jammers), default=0)
    jammed = jamming and ask.switch("jammed", f"In reach of the jamming: noise {jamming}")
    return noise, max(noise, jamming * jammed)


def noise_left(world: World, who: Character, noise: int) -> int:
    link = persona.rig(world, who).link
    console = link.rating if link and link.kind == "rigger console" else 0
    return max(0, noise + persona.added(world, who, "noise") - console)


def check_connection(scene: Scene, noise: int) -> None:
    world, actor = scene.world, scene.actor
    if (left := noise_left(world, actor, noise)) > persona.rating(world, actor):
        scene.disallow(f"Noise {left} is above {actor.name}'s Device Rating: there is no connection.")
    if not persona.figures(world, actor)[persona.PROCESSING]:
        scene.disallow(f"With no Data Processing, {actor.name} can do nothing in the Matrix.")


def programs_used(world: World, actor: Character, order: Attempt) -> dict[str, Program]:
    """The running ones that change this action."""
    hack = order.hack
    fitting = {"overclock", *ON_AN_ATTACK * (hack.key in ATTACKS), *["fork"] * (len(order.targets) > 1)}
    fitting |= {"exploit"} if contested(order) else set()
    return {
        key: row
        for key, row in persona.running(world, actor).items()
        if key in fitting or row.helps == hack.key
    }


def draws_overwatch(used: dict[str, Program]) -> bool:
    return any(each.kind is Software.HACKING for each in used.values())


def contested(order: Attempt) -> bool:
    """Whether Attack Rating meets Defense Rating."""
    return order.hack.illegal and bool(order.hack.resisted_by and order.targets)


def pool_of(world: World, actor: Character, order: Attempt) -> Pool:
    """Before Edge."""
    hack, figures = order.hack, persona.figures(world, actor)
    fears = [tag for each in order.targets if each.who for tag in pools.fears(actor, each.who)]
    field = FIELDS.get(hack.key, "Hacking" if hack.skill == "cracking" else "Computer")
    pool = pools.skill(world, actor, hack.skill, fears, field=field, attribute=hack.attribute)
    pool = pool._replace(title=hack.name)
    if hack.linked:
        linked, other = (ATTACK, SLEAZE) if hack.linked == "attack" else (SLEAZE, ATTACK)
        pool = pool.plus(
            f"The lower attribute, {hack.linked.capitalize()}", min(0, figures[linked] - figures[other])
        )
    for program in programs_used(world, actor, order).values():
        pool = pool.plus(program.name, program.dice)
        if program.key == "overclock":
            pool = pool._replace(wild=True).plus(program.name, OVERCLOCK)
    if hack.key == "backdoor" and (door := actor.persona.backdoors.get(order.targets[0].network)):
        pool = pool.plus("The Probe", door.net)
    pool = pool.plus("Noise", -noise_left(world, actor, order.noise))
    return order.modifiers.on(pool.plus("Damaged device", persona.damage_penalty(world, actor)))


def guard_of(world: World, order: Attempt, icon: Icon) -> Guard:
    hack, file = order.hack, order.stored
    if file and not hack.resisted_by:
        rating = {"crack-file": file.encryption, "disarm-bomb": file.bomb}.get(hack.key, 0)
        return Guard(Explained("The file resists", (Part("Twice its rating", 2 * rating),)))
    leap = [Part("Straight to Admin", LEAP_DICE)] * order.leap
    return icons.guard(world, icon, hack.resisted_by, hack.unattended, *leap)


def attack_rating(world: World, actor: Character) -> int:
    figures = persona.figures(world, actor)
    return figures[ATTACK] + figures[SLEAZE]


def _defense_rating(world: World, actor: Character, order: Attempt, icon: Icon) -> int:
    exploited = EXPLOIT * ("exploit" in persona.running(world, actor))
    return icons.defense_rating(world, icon) + LEAP_RATING * order.leap - exploited


def lead(world: World, actor: Character, order: Attempt) -> int:
    if not contested(order):
        return 0
    return attack_rating(world, actor) - max(
        _defense_rating(world, actor, order, each) for each in order.targets
    )


def edge_award(lead: int, defender: Character | None, *programs: Program) -> Cost:
    def award(scene: Scene) -> None:
        if lead >= scene.world.settings.edge_lead:
            edge.gain(scene, scene.actor, "the better Attack Rating")
        elif -lead >= scene.world.settings.edge_lead and defender:
            edge.gain(scene, defender, "the better Defense Rating")
        for each in programs:
            if each.helps and not each.dice:
                edge.gain(scene, scene.actor, each.name)

    return award


def damage_of(world: World, actor: Character, hack: Hack) -> int:
    return half(persona.figures(world, actor)[ATTACK]) if hack.key == "data-spike" else 1


def forecast(
    scene: Scene, pool: Pool, icon: Icon, guard: Guard, damage: int | None, *, soaked: bool = True
) -> Forecast:
    """An attack has its `damage`. The target's side of the odds is for those who may read it."""
    own = rolling.forecast(scene, pool)
    if not ((scene.seat.reads(icon.who) if icon.who else scene.seat.gm) and rolling.has_odds(pool)):
        return own
    soak = Successes(icon.figures[FIREWALL] if soaked and damage is not None else 0)
    blow = Harm(damage or 0, Damage.STUN)
    odds = known_odds(
        scene.world.settings, rules.attack, pool.for_odds, Successes(guard.size), soak, blow, 0, 0
    )
    hits = chance(odds, lambda struck: struck.hit)
    if damage is None:
        return replace(own, chances={"Succeeds": hits})
    room = harm.room(scene.world, icon)
    chances: dict[str, Fraction] = {
        Stake.HITS: hits,
        Stake.DROPS: chance(odds, lambda struck: struck.boxes >= room),
    }
    return replace(own, chances=chances, outcomes=odds)
