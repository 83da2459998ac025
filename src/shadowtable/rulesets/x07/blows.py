"""One attack on one target at the table, from the rolls to the boxes."""

from dataclasses import dataclass
from fractions import Fraction

from shadowtable.engine.explained import counted
from shadowtable.engine.odds import chance, exact
from shadowtable.engine.requests import Roller
from shadowtable.rulesets.x07 import combat, injury, inventory, pools, rolling, stats
from shadowtable.rulesets.x07.checks import Check
from shadowtable.rulesets.x07.combat import Attack, Hit, Outcome
from shadowtable.rulesets.x07.pools import Pool
from shadowtable.rulesets.x07.rows import Damage
from shadowtable.rulesets.x07.state import Character, Scene

KNOCKED_DOWN = "knocked-down"


@dataclass(frozen=True)
class Blow:
    pool: Pool
    target: Character
    dodge: Pool | None  # None for a target who is unaware or helpless.
    damage: int
    kind: Damage
    fixed: bool = False
    close: bool = False

    def _attack(self, soak: Pool) -> Attack:
        return Attack(
            self.pool.check, self.dodge.check if self.dodge else Check(0), soak.check, self.damage, self.fixed
        )

    def show(self, scene: Scene) -> None:
        def against_the_target() -> dict[str, Fraction]:
            if not scene.seat.reads(self.target):
                return {}
            odds = exact(self.pool.rules, combat.attack, self._attack(pools.soak(scene.world, self.target)))
            return {
                "Hits": chance(odds, lambda hit: hit.outcome is Outcome.HIT),
                "Wounds": chance(odds, lambda hit: hit.boxes),
            }

        rolling.show(scene, self.pool, against_the_target)

    def play(self, scene: Scene) -> Hit:
        soak = pools.soak(scene.world, self.target)
        defence = rolling.defending(self.pool, self.dodge or soak)
        play = scene.play(soak.rules, attack=self.pool.roller(), defence=defence, soak=soaking(soak))
        hit = combat.attack(play, self._attack(soak))
        attacker, target = self.pool.who.name, self.target.name
        if hit.outcome is Outcome.HIT:
            added = "" if self.fixed else f" + {counted(hit.margin, 'hit')}"
            scene.say(
                f"{attacker} hits: {self.damage}{self.kind.letter}{added}, {hit.damage - hit.boxes} soaked."
            )
            land(scene, self.target, hit, self.kind)
            if self.close:
                _knock_down(scene, self.target, hit.boxes)
        else:
            scene.say(
                f"{attacker} misses." if hit.outcome is Outcome.MISS else f"{attacker} only grazes {target}."
            )
        return hit


def soaking(soak: Pool) -> Roller:
    return soak.roller(lambda soaked: f"{soaked} soaked")


def soak_and_hurt(scene: Scene, target: Character, damage: int, kind: Damage) -> int:
    """Damage that cannot be dodged. Returns the boxes that get through."""
    soak = pools.soak(scene.world, target)
    boxes = combat.soak(scene.play(soak.rules, soak=soaking(soak)), damage, soak.check) if damage > 0 else 0
    injury.hurt(scene, target, boxes, kind)
    return boxes


def land(scene: Scene, target: Character, hit: Hit, kind: Damage) -> None:
    """A closed vehicle soaks the same damage separately."""
    injury.hurt(scene, target, hit.boxes, kind)
    if vehicle := pools.closed_vehicle(scene.world, target):
        soak_and_hurt(scene, vehicle, hit.damage, kind)


def _knock_down(scene: Scene, target: Character, boxes: int) -> None:
    if boxes > stats.value(scene.world, target, "str") and target.kind.living:
        conditions = scene.now.rules.conditions
        scene.affect(target, conditions[KNOCKED_DOWN].effect())
        armed = any(not weapon.natural for weapon in inventory.weapons(scene.world, target))
        if armed:
            scene.affect(target, conditions[inventory.DISARMED].effect())
        scene.say(f"{target.name} is knocked down{' and disarmed' if armed else ''}.")
