"""One attack on one target, from the attacker's hits onwards. Weapons and spells share it."""

from fractions import Fraction
from typing import NamedTuple

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import reactions, rules
from shadowtable.rulesets.sr6.combat.rules import Struck
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import JINX, SPOIL, Spend
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.health.rules import Harm, land, unconscious, wound
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Damage, Range

KNOCKOUT, DISARM = "knockout", "disarm"
RANGES = {
    "close": "Close, to 3 m",
    "near": "Near, to 50 m",
    "medium": "Medium, to 250 m",
    "far": "Far, to 500 m",
    "extreme": "Extreme",
}
COVER = {"0": "None"} | {str(level): f"Cover {numeral}" for level, numeral in statuses.NUMERALS.items()}


def targets(scene: Scene) -> list[Character]:
    """Standing foes come first."""
    world, actor = scene.world, scene.actor
    others = [each for each in world.characters.values() if each is not actor and not each.dead]
    return sorted(others, key=lambda each: (each.npc == actor.npc, stats.is_out(world, each), each.arrived))


def ask_range(scene: Scene, default: str) -> Range:
    return Range(scene.ask.one("range", "Range", RANGES, default))


def ask_cover(scene: Scene, target: Character) -> Character:
    """The target with the Cover that counts against this attack."""
    held = target.effect("cover")
    options = {"": f"As it stands: {held.name if held else 'none'}", **COVER}
    return covered(scene.world, target, scene.ask.one("cover", "The target's cover", options))


def covered(world: World, target: Character, level: str) -> Character:
    if not level:
        return target
    if level == "0":
        return target.without("cover")
    return target.under(statuses.make(world.settings.statuses["cover"], int(level)))


def warn_if_unseen(scene: Scene, target: Character) -> None:
    for veil in statuses.of_kind(target.effects, "invisible", "invisible-improved"):
        if not veil.secret:
            scene.ask.warn(f"{target.name} is {veil.name}: noticing them takes Perception ({veil.level}).")


class Blow(NamedTuple):
    attack: Pool
    rating: int
    defense: Pool
    defense_rating: int
    harm: Harm
    melee: bool = False
    spend: Spend = rolling.NO_EDGE
    gives_edge: bool = True  # To the attacker.

    @property
    def target(self) -> Character:
        return self.defense.who

    def show(self, scene: Scene) -> None:
        scene.ask.forecast(lambda: self._forecast(scene), about=[self.attack.who])
        if scene.ask.showing:
            versus = f" against Defense Rating {self.defense_rating}" if scene.seat.reads(self.target) else ""
            scene.ask.note(f"{self.harm.code} plus net hits. Attack Rating {self.rating}{versus}.")

    def _forecast(self, scene: Scene) -> Forecast:
        world, target, own = scene.world, self.target, rolling.forecast(scene, self.attack)
        plain = self.spend.key not in (SPOIL, KNOCKOUT, DISARM)
        if not (plain and scene.seat.reads(target) and rolling.has_odds(self.attack)):
            return own
        soak = pools.soak(world, target, self.harm.element).for_odds
        body, armor = stats.value(world, target, "body"), stats.armor(world, target).value
        odds = known_odds(
            world.settings,
            rules.attack,
            self.attack.for_odds,
            self.defense.for_odds,
            soak,
            self.harm,
            body,
            armor,
        )
        sizes = stats.sizes(world, target)

        def drops(struck: Struck) -> bool:
            return unconscious(wound(target.monitor, sizes, struck.boxes, self.harm.kind), sizes)

        chances: dict[str, Fraction] = {
            Stake.HITS: chance(odds, lambda struck: struck.hit),
            Stake.DROPS: chance(odds, drops),
        }
        return replace(own, chances=chances, outcomes=odds)

    @property
    def edge_award(self) -> Cost:
        """It comes with the declaration, so that the point can be spent on the rolls."""

        def award(scene: Scene) -> None:
            lead = self.rating - self.defense_rating
            if lead >= scene.world.settings.edge_lead and self.gives_edge:
                edge.gain(scene, self.attack.who, "the better Attack Rating")
            elif -lead >= scene.world.settings.edge_lead:
                edge.gain(scene, self.target, "the better Defense Rating")

        return award

    def play(self, scene: Scene, hits: int) -> None:
        resolve(scene, self.attack.who, self.defense, self.harm, hits, self.spend, melee=self.melee)


def resolve(
    scene: Scene,
    attacker: Character,
    defense: Pool,
    harm: Harm,
    hits: int,
    spend: Spend = rolling.NO_EDGE,
    *,
    melee: bool = False,
) -> None:
    target, held = defense.who, 0
    if hits:
        defense = defense._replace(twos_glitch=True) if spend.key == JINX else defense
        hits, held = reactions.defend(scene, defense, attacker, hits, melee=melee)
        if spend.key == SPOIL:
            held = rolling.spoiled(scene, target, held)
    net = net_hits(hits, held)
    if net is None:
        scene.say(f"It misses {target.name}.", target)
    elif spend.key == DISARM:
        _disarm(scene, target)
    else:
        _land(scene, target, harm, net, knockout=spend.key == KNOCKOUT)


def _land(scene: Scene, target: Character, harm: Harm, net: int, *, knockout: bool) -> None:
    world = scene.world
    soak = pools.soak(world, target, harm.element)
    code = harm._replace(damage=harm.damage + net).code
    play = scene.play(world.settings, soak=lambda _: soak._replace(title=f"Soak {code}").roller())
    hit = land(play, harm, net, soak.roll)
    scene.say(f"It hits {target.name} for {code}{'' if net else ': the attacker wins a tie'}.", target)
    injury.suffer(scene, target, harm, hit)
    if knockout and hit.boxes > stats.value(world, target, "willpower"):
        now = scene.current(target)
        sizes = stats.sizes(world, now)
        room = sizes.stun - now.monitor.stun if sizes.stun else sizes.physical - now.monitor.physical
        if room > 0:
            injury.hurt(scene, target, room, Damage.STUN, "the knockout blow")


def _disarm(scene: Scene, target: Character) -> None:
    turn, (*carried, _fists) = scene.world.turn(target), stats.weapons(scene.world, target)
    if not carried:
        scene.say(f"{target.name} has nothing to drop.", target)
        return
    held = next((each for each in carried if turn and each.key == turn.last.get("weapon")), carried[0])
    afflictions.condition(scene, target, "disarmed", on=held.name, weapon=held.key)
    scene.say(f"{target.name} drops the {held.name}.", target)
