"""One attack on one target, from the attacker's hits onwards. Weapons and spells share it."""

from dataclasses import dataclass, replace

from shadowtable.engine.effects import Modifier
from shadowtable.engine.forms import DROPS, HITS, Forecast
from shadowtable.engine.odds import chance, exact
from shadowtable.rulesets.sr6 import (
    afflictions,
    combat,
    costs,
    edge,
    injury,
    pools,
    rolling,
    stats,
    statuses,
    wounds,
)
from shadowtable.rulesets.sr6.combat import Harm, Struck
from shadowtable.rulesets.sr6.pools import Pool
from shadowtable.rulesets.sr6.rolling import ADD_EDGE, JINX, SPOIL, SPOIL_A_HIT, Spend
from shadowtable.rulesets.sr6.rows import Bar, Damage, Element, Range
from shadowtable.rulesets.sr6.rules import ROUND
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.vocabulary import DEFENSE

KNOCKOUT, DISARM = "knockout", "disarm"
DIVE = 2
RANGES = {
    Range.CLOSE: "Close, to 3 m",
    Range.NEAR: "Near, to 50 m",
    Range.MEDIUM: "Medium, to 250 m",
    Range.FAR: "Far, to 500 m",
    Range.EXTREME: "Extreme",
}


def damage_code(harm: Harm) -> str:
    element = "" if harm.element is Element.NONE else f" {harm.element.capitalize()}"
    return f"{harm.damage}{harm.kind.letter}{element}"


def targets(scene: Scene) -> list[Character]:
    """Standing foes come first."""
    others = (each for each in scene.others() if not each.dead)
    return sorted(others, key=lambda each: (each.npc == scene.actor.npc, stats.is_out(scene.world, each)))


def ask_range(scene: Scene, default: str) -> Range:
    return Range(scene.ask.one("range", "Range", {band.value: text for band, text in RANGES.items()}, default))


def ask_cover(scene: Scene, target: Character) -> Character:
    """The target with the Cover that counts against this attack."""
    held = target.effect("cover")
    options = {"": f"As it stands: {held.name if held else 'none'}", "0": "None"}
    options |= {str(level): f"Cover {numeral}" for level, numeral in statuses.NUMERALS.items()}
    level = scene.ask.one("cover", "The target's cover", options)
    if not level:
        return target
    if level == "0":
        return target.without("cover")
    return target.under(statuses.make(scene.world.rules.statuses["cover"], int(level)))


def warn_if_unseen(scene: Scene, target: Character) -> None:
    for veil in statuses.of_kind(target.effects, "invisible", "invisible-improved"):
        if not veil.secret:
            scene.ask.warn(f"{target.name} is {veil.name}: noticing them takes Perception ({veil.level}).")


def full_defense(scene: Scene, who: Character) -> None:
    effect = afflictions.condition(scene, who, "full-defense", scene.now.clock + ROUND)
    scene.affect(who, replace(effect, modifiers=(Modifier(DEFENSE, stats.value(scene.now, who, "willpower")),)))


@dataclass(frozen=True)
class Blow:
    attack: Pool
    rating: int
    defense: Pool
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
            against = stats.defense_rating(scene.world, self.target).value
            versus = f" against Defense Rating {against}" if scene.seat.reads(self.target) else ""
            scene.ask.note(f"{damage_code(self.harm)} plus net hits. Attack Rating {self.rating}{versus}.")

    def _forecast(self, scene: Scene) -> Forecast:
        world, target, own = scene.world, self.target, rolling.forecast(scene, self.attack)
        if not (scene.seat.reads(target) and rolling.has_odds(self.attack)):
            return own
        soak = pools.soak(world, target, self.harm.element).for_odds
        body, armor = stats.value(world, target, "body"), stats.armor(world, target).value
        odds = exact(
            world.rules,
            combat.attack,
            self.attack.for_odds,
            self.defense.for_odds,
            soak,
            self.harm,
            body,
            armor,
        )
        sizes = stats.sizes(world, target)

        def drops(struck: Struck) -> bool:
            return wounds.unconscious(wounds.wound(target.monitor, sizes, struck.boxes, self.harm.kind), sizes)

        chances = {HITS: chance(odds, lambda struck: struck.hit), DROPS: chance(odds, drops)}
        return replace(own, chances=chances, outcomes=odds)

    @property
    def edge_award(self) -> Cost:
        """It comes with the declaration, so that the point can be spent on the rolls."""

        def award(scene: Scene) -> None:
            lead = self.rating - stats.defense_rating(scene.world, self.target).value
            if lead >= scene.world.rules.edge_lead and self.gives_edge:
                edge.gain(scene, self.attack.who, "the better Attack Rating")
            elif -lead >= scene.world.rules.edge_lead:
                edge.gain(scene, self.target, "the better Defense Rating")

        return award

    def play(self, scene: Scene, hits: int) -> None:
        target, held = self.target, 0
        if hits:
            defense, hits = self._react(scene, hits)
            if hits:
                held = rolling.roll(scene, replace(defense, twos_glitch=self.spend.key == JINX)).successes
            if self.spend.key == SPOIL:
                held = rolling.spoiled(scene, target, held)
        net = combat.net_hits(hits, held)
        if net is None:
            scene.say(f"It misses {target.name}.")
        elif self.spend.key == DISARM:
            _disarm(scene, target)
        else:
            self._land(scene, net)

    def _land(self, scene: Scene, net: int) -> None:
        world, target = scene.world, self.target
        soak = pools.soak(world, target, self.harm.element)
        code = damage_code(self.harm._replace(damage=self.harm.damage + net))
        roller = replace(soak, title=f"Soak {code}").roller()
        hit = combat.land(scene.play(world.rules, soak=roller), self.harm, net, soak.roll)
        scene.say(f"It hits {target.name} for {code}.")
        injury.suffer(scene, target, self.harm, hit)
        if self.spend.key == KNOCKOUT and hit.boxes > stats.value(world, target, "willpower"):
            now = scene.current(target)
            sizes = stats.sizes(world, now)
            room = sizes.stun - now.monitor.stun if sizes.stun else sizes.physical - now.monitor.physical
            if room > 0:
                injury.hurt(scene, target, room, Damage.STUN, "the knockout blow")

    def _react(self, scene: Scene, hits: int) -> tuple[Pool, int]:
        """The defender's choice. It gives their pool, and the attacker's hits that are left."""
        world, who, pool = scene.world, self.target, self.defense
        if pool.fails or who.keeps_rolls or (who.npc and not world.asks_gm):
            return pool, hits
        options = {"": "Just defend"} | _reactions(world, who, melee=self.melee)
        spends = {
            each.key: each
            for each in (SPOIL_A_HIT, ADD_EDGE)
            if each.points <= edge.spendable(world, who, pool.tags)
        }
        options |= {key: each.label for key, each in spends.items()}
        choice = scene.choose(who, f"Defend against {self.attack.who.name}", options, "")
        if spend := spends.get(choice):
            edge.lose(scene, who, spend.points)
            scene.say(f"{who.name} spends {spend.label}.")
            return spend.on(scene, pool), rolling.spoiled(
                scene, self.attack.who, hits
            ) if choice == SPOIL else hits
        if choice:
            costs.spend(scene, who, *((1, 0) if choice == "full" else (0, 1)))
        if choice == "full":
            full_defense(scene, who)
        elif choice == "dirt":
            afflictions.give(scene, who, "prone")
            afflictions.condition(scene, who, "hit-the-dirt")
        return pool.plus(*_bonuses(world, who).get(choice, ("", 0))), hits


def _bonuses(world: World, who: Character) -> dict[str, tuple[str, int]]:
    return {
        "dodge": ("Dodge", who.build.skills.get("athletics", 0)),
        "block": ("Block", who.build.skills.get("close_combat", 0)),
        "dirt": ("Hit the Dirt", DIVE),
        "full": ("Full Defense", stats.value(world, who, "willpower")),
    }


def _reactions(world: World, who: Character, *, melee: bool) -> dict[str, str]:
    if not world.fighting(who):
        return {}
    minor, free_to_move = costs.payment(world, who, 0, 1), not statuses.barring(who.effects, Bar.MOVING)
    payments = {
        "dodge": minor,
        "block": minor if melee else None,
        "dirt": minor if free_to_move and not melee and not who.effect("prone") else None,
        "full": None if who.effect("full-defense") else costs.payment(world, who, 1, 0),
    }
    return {
        key: f"{name} +{dice} ({costs.words(*paid)})"
        for key, (name, dice) in _bonuses(world, who).items()
        if dice and (paid := payments[key])
    }


def _disarm(scene: Scene, target: Character) -> None:
    turn, (*carried, _fists) = scene.world.turn(target), stats.weapons(scene.world, target)
    if not carried:
        scene.say(f"{target.name} has nothing to drop.")
        return
    held = next((each for each in carried if turn and each.key == turn.last.get("weapon")), carried[0])
    afflictions.condition(scene, target, "disarmed", on=held.name, weapon=held.key)
    scene.say(f"{target.name} drops the {held.name}.")
