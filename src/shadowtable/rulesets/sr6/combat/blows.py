"""One attack on one target, from the attacker's hits onwards. Weapons and spells share it."""

from fractions import Fraction
from typing import NamedTuple

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import reactions, rules
from shadowtable.rulesets.sr6.combat.outfit import UNARMED
from shadowtable.rulesets.sr6.combat.rules import Struck
from shadowtable.rulesets.sr6.core import crew, edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import JINX, SPOIL, Spend
from shadowtable.rulesets.sr6.core.rules import Dice, net_hits
from shadowtable.rulesets.sr6.health import afflictions, injury
from shadowtable.rulesets.sr6.health.rules import Harm, land, unconscious, wound
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Damage

KNOCKOUT, DISARM = "knockout", "disarm"


class Blow(NamedTuple):
    attack: Pool
    rating: int
    defense: Pool
    defense_rating: int
    harm: Harm
    melee: bool = False
    spend: Spend = rolling.NO_EDGE
    gives_edge: bool = True  # To the attacker.
    scoped: bool = False  # The target gains none.

    @property
    def target(self) -> Character:
        return self.defense.who

    def show(self, scene: Scene, soak: Dice | None = None) -> None:
        """`soak` is for a blow that is not soaked with Body."""
        scene.ask.forecast(lambda: self._forecast(scene, soak), about=[self.attack.who])
        if scene.ask.showing:
            versus = f" against Defense Rating {self.defense_rating}" if scene.seat.reads(self.target) else ""
            scene.ask.note(f"{self.harm.code} plus net hits. Attack Rating {self.rating}{versus}.")

    def _forecast(self, scene: Scene, soak: Dice | None) -> Forecast:
        world, target, own = scene.world, self.target, rolling.forecast(scene, self.attack)
        plain = self.spend.key not in (SPOIL, KNOCKOUT, DISARM)
        if not (plain and scene.seat.reads(target) and rolling.has_odds(self.attack)):
            return own
        soak = pools.soak(world, target, self.harm.element, self.harm.kind).for_odds if soak is None else soak
        body, armor = stats.value(world, target, "body"), stats.armor(world, target)
        odds = known_odds(
            world.settings,
            rules.attack,
            self.attack.for_odds,
            self.defense.for_odds,
            soak,
            stats.meeting(world, target, self.harm),
            body,
            armor,
        )
        sizes = stats.of(world, target).sizes

        def drops(struck: Struck) -> bool:
            return unconscious(wound(target.monitor, sizes, struck.boxes, self.harm.kind), sizes)

        chances: dict[str, Fraction] = {
            Stake.HITS: chance(odds, lambda struck: struck.hit),
            Stake.DROPS: chance(odds, drops),
        }
        return replace(own, chances=chances, outcomes=odds)

    def earns(self, world: World) -> bool:
        """Whether the attacker's rating is good for a point of Edge."""
        return self.gives_edge and self.rating - self.defense_rating >= world.settings.edge_lead

    def ask_edge(self, scene: Scene, *offers: Spend) -> Spend:
        known = scene.seat.reads(self.target) or not self.gives_edge
        return rolling.ask_earned(scene, self.attack, *offers, earns=self.earns(scene.world), known=known)

    @property
    def edge_award(self) -> Cost:
        """It comes with the declaration, so that the point can be spent on the rolls."""

        def award(scene: Scene) -> None:
            world, defender = scene.world, self.defense.thrower or self.target
            if self.earns(world):
                edge.gain(scene, self.attack.who, "the better Attack Rating")
            elif self.defense_rating - self.rating >= world.settings.edge_lead and not self.scoped:
                edge.gain(scene, defender, "the better Defense Rating")
            if self.defense.thrower and crew.rig(world, self.target):
                edge.gain(scene, defender, "the control rig")

        return award

    def play(self, scene: Scene, hits: int) -> int | None:
        return resolve(scene, self.attack.who, self.defense, self.harm, hits, self.spend, melee=self.melee)


def resolve(
    scene: Scene,
    attacker: Character,
    defense: Pool,
    harm: Harm,
    hits: int,
    spend: Spend = rolling.NO_EDGE,
    *,
    melee: bool = False,
) -> int | None:
    """The net hits, or None for a miss."""
    target, held = defense.who, 0
    if hits:
        defense = defense._replace(twos_glitch=True) if spend.key == JINX else defense
        hits, held = reactions.defend(scene, defense, attacker, hits, melee=melee)
        if spend.key == SPOIL:
            held = rolling.spoiled(scene, target, held)
    net = net_hits(hits, held)
    if net is None:
        scene.say(f"It misses {target.name}.", target, verdict="Miss")
    elif spend.key == DISARM:
        disarm(scene, target)
    else:
        _land(scene, target, harm, net, knockout=spend.key == KNOCKOUT)
    return net


def _land(scene: Scene, target: Character, harm: Harm, net: int, *, knockout: bool) -> None:
    world = scene.world
    harm = stats.meeting(world, target, harm)
    soak = pools.soak(world, target, harm.element, harm.kind)
    code = harm._replace(damage=harm.after(net)).code if scene.answerer.reads else ""
    play = scene.play(
        world.settings, soak=lambda _: edge.rationed(scene, soak)._replace(title=f"Soak {code}").roller()
    )
    hit = land(play, harm, net, soak.roll)
    scene.say(f"It hits {target.name} for {code}{'' if net else ': the attacker wins a tie'}.", target)
    injury.suffer(scene, target, harm, hit)
    if knockout and hit.boxes > stats.value(world, target, "willpower"):
        now = scene.current(target)
        sizes = stats.of(world, now).sizes
        room = sizes.stun - now.monitor.stun if sizes.stun else sizes.physical - now.monitor.physical
        if room > 0:
            injury.hurt(scene, target, room, Damage.STUN, "the knockout blow")


def disarm(scene: Scene, target: Character) -> None:
    turn, weapons = scene.world.turn(target), stats.of(scene.world, target).weapons
    carried = [each for each in weapons if not (each.key == UNARMED or each.built_in or target.machine)]
    if not carried:
        scene.say(f"{target.name} has nothing to drop.", target, verdict="Nothing to drop")
        return
    held = next((each for each in carried if turn and each.key == turn.last.get("weapon")), carried[0])
    afflictions.condition(scene, target, "disarmed", on=held.name, weapon=held.key)
    scene.say(f"{target.name} drops the {held.name}.", target, verdict="Disarmed", tone=Tone.EFFECT)
