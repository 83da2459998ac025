"""One attack on one target, from the form to the damage. Weapons, spells and drones all use it."""

from dataclasses import dataclass
from fractions import Fraction

from shadowtable.engine.odds import chance, exact
from shadowtable.engine.requests import Roller
from shadowtable.rulesets.minced import combat, elements, pools, rolling, situations, stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.checks import Check
from shadowtable.rulesets.minced.combat import Attack, Outcome, Struck
from shadowtable.rulesets.minced.elements import Harmful
from shadowtable.rulesets.minced.pools import Pool
from shadowtable.rulesets.minced.rows import Element
from shadowtable.rulesets.minced.state import Character, Scene, World

COVER, PRETTY, SURPRISED, HELPLESS = "cover", "too-pretty", "surprised", "helpless"
NO_COVER, BODY, TAKEN = "none", "body", "taken"


def defenceless(world: World, target: Character) -> str:
    """Why the target can neither dodge nor defend, if they cannot."""
    if target.build.kind is Kind.BARRIER:
        return "in the way"
    caught = next((key for key in (SURPRISED, HELPLESS) if target.effect(key)), "")
    return caught or (HELPLESS if stats.absent(target) else "") or stats.hampered(world, target)


def defence(world: World, target: Character, cover: int = 0) -> Pool | None:
    """The better of dodging and defending, as they differ in nothing but their dice."""
    if defenceless(world, target):
        return None
    dodge = pools.dodge(world, target)
    if not (cover or target.build.quality("toughness")):
        return dodge
    return max(dodge, pools.defend(world, target, cover), key=lambda pool: pool.check.dice)


def ask_cover(scene: Scene, target: Character, label: str = "Their cover") -> int:
    """The defence bonus of what the target is behind."""
    barriers, taken = scene.world.rules.barriers, target.effect(COVER)
    options = {NO_COVER: "None"} | ({TAKEN: f"As taken +{taken.level}"} if taken else {})
    options |= {key: f"{row.name} +{row.bonus}" for key, row in barriers.items()}
    chosen = scene.ask.one("cover", label, options | {BODY: "A body"}, TAKEN)
    if chosen == BODY:
        return scene.ask.number("shield", "That one's Body", 1, 20, 3)
    if taken and chosen == TAKEN:
        return taken.level
    return 0 if chosen == NO_COVER else barriers[chosen].bonus


def ask_brittle(scene: Scene, source: Harmful) -> Harmful:
    if source.element is not Element.COLD:
        return source
    return source._replace(brittle=scene.ask.switch("brittle", "Their armor is of a kind that cold can break"))


@dataclass(frozen=True)
class Blow:
    pool: Pool
    target: Character
    defence: Pool | None
    source: Harmful
    skill: int  # The dice of a critical hit.
    fixed: bool = False

    def _attack(self) -> tuple[Pool, Attack]:
        pool = self.pool
        if self.target.effect(PRETTY):
            pool = pool.plus_successes("Too Pretty To Hit", -1)
        against = self.defence.check if self.defence else Check(0)
        return pool, Attack(pool.check, against, self.source.damage, self.skill, self.fixed)

    def show(self, scene: Scene) -> None:
        if not scene.ask.showing:
            return
        (pool, attack), world = self._attack(), scene.world

        def chances() -> dict[str, Fraction]:
            if not scene.seat.reads(self.target):
                return {}
            kind, pierce = elements.first_hit(scene, self.source)
            guard = stats.guard(world, self.target, kind, self.source.element, pierce)
            odds = exact(world.rules, combat.strike, attack)
            return {
                "Hits": chance(odds, lambda struck: struck.outcome is not Outcome.MISS),
                "Wounds": chance(odds, lambda struck: combat.loss(world.rules, struck.raw, guard).wound),
                "Critical": chance(odds, lambda struck: struck.outcome is Outcome.CRITICAL),
            }

        rolling.show(scene, pool, more=chances)

    def roll(self, scene: Scene) -> Struck:
        """The rolls alone. Nothing lands."""
        pool, attack = self._attack()
        play = scene.play(
            pool.rules,
            attack=pool.roller(),
            defense=lambda _: self.defence.roller() if self.defence else Roller(self.target, "Dodge"),
            critical=lambda _: Roller(pool.who, "Critical hit", verdict=_multiplier, topic="attacks"),
        )
        struck = combat.strike(play, attack)
        if struck.glitch:
            situations.glitched(scene, pool)
        return struck

    def play(self, scene: Scene) -> Struck:
        struck, target = self.roll(scene), self.target
        if struck.outcome is Outcome.MISS:
            scene.say("A miss.")
            return struck
        if self.defence is None and target.build.kind is not Kind.BARRIER:
            scene.say(f"{target.name} cannot dodge or defend.")
        scene.say(f"A {'critical ' * (struck.outcome is Outcome.CRITICAL)}hit for {struck.raw} damage.")
        elements.land(scene, target, self.source, struck.raw, struck.net)
        return struck


def _multiplier(successes: int) -> str:
    return f"damage × {1 + successes // 10}.{successes % 10}"
