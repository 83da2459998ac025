"""One attack on one target at the table, from the rolls to the boxes."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.scene import RollerFor, Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import arms, rules
from shadowtable.rulesets.x07.combat.rules import Attack, Hit, Outcome
from shadowtable.rulesets.x07.combat.stings import PLAIN, Sting
from shadowtable.rulesets.x07.core import crew, pools, rolling
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.rules import Check
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

KNOCKED_DOWN = "knocked-down"


class Blow(NamedTuple):
    pool: Pool
    target: Character
    dodge: Pool | None  # None for a target who is unaware or helpless.
    damage: int
    kind: Damage
    fixed: bool = False
    close: bool = False
    wall: Character | None = None  # One that stands between attacker and target.
    pierces: bool = False  # It passes through a wall, instead of having to hole it.
    bare: bool = False  # Struck with bare hands.
    by: Character | None = None  # What is seen to deal it, if that is not the attacker's body.
    sting: Sting = PLAIN

    def _soak(self, world: World) -> Pool:
        through = stats.value(world, self.wall, "str") if self.wall and self.pierces else 0
        return self.sting.soak(world, self.target).plus("Behind a wall", through)

    def _attack(self, soak: Pool) -> Attack:
        return Attack(
            self.pool.check, self.dodge.check if self.dodge else Check(0), soak.check, self.damage, self.fixed
        )

    def show(self, scene: Scene) -> None:
        scene.ask.forecast(lambda: self._forecast(scene), about=[self.pool.who])

    def _forecast(self, scene: Scene) -> Forecast:
        own, world = rolling.forecast(self.pool), scene.world
        behind = (self.target, self.dodge and self.dodge.who, self.wall)
        if not all(scene.seat.reads(each) for each in behind if each) or (self.wall and not self.pierces):
            return own
        attack, left = self._attack(self._soak(world)), injury.boxes_left(world, self.target, self.kind)
        odds = known_odds(world.settings, rules.attack, attack)
        return replace(own, chances=_chances(world.settings, attack, left), outcomes=odds)

    def play(self, scene: Scene) -> Hit:
        """How it went for the target."""
        reached = {each.id: hit for each, hit in self._follow_through(scene)}
        return reached.get(self.target.id, Hit(Outcome.MISS))

    def struck(self, scene: Scene) -> list[Character]:
        """Play it, and name all that it hits: the wall in the way, and the target."""
        return [each for each, hit in self._follow_through(scene) if hit.outcome is Outcome.HIT]

    def _follow_through(self, scene: Scene) -> list[tuple[Character, Hit]]:
        """A wall in the way takes a blow first. If that holes it, the same hits go on, less its Strength."""
        wall = self.wall
        if wall is None or self.pierces:
            return [(self.target, self._roll(scene))]
        first = self._replace(target=wall, dodge=None, wall=None)._roll(scene)
        if first.outcome is not Outcome.HIT or not stats.is_out(scene.now, scene.current(wall)):
            scene.say(f"Nothing reaches {self.target.name}.", self.target)
            return [(wall, first)]
        rest = self._replace(damage=max(0, self.damage - stats.value(scene.world, wall, "str")))
        return [(wall, first), (self.target, rest._go_on(scene, first.margin))]

    def _roll(self, scene: Scene) -> Hit:
        soak = self._soak(scene.world)
        play = scene.play(
            soak.settings,
            attack=lambda _: self.pool.roller(),
            defence=rolling.defending(self.pool, self.dodge or soak),
            soak=soaking(soak),
        )
        return self._land(scene, rules.attack(play, self._attack(soak)))

    def _go_on(self, scene: Scene, scored: int) -> Hit:
        soak = self._soak(scene.world)
        defence = (self.dodge or soak).harder("Attacker's hits", scored).roller(rolling.defence_verdict)
        play, attack = scene.play(soak.settings, defence=defence, soak=soaking(soak)), self._attack(soak)
        margin = checks.resist(play, scored, attack.dodge)
        if margin <= 0:
            return self._land(scene, Hit(Outcome.MISS if margin else Outcome.GRAZE))
        damage = self.damage + (0 if self.fixed else margin)
        return self._land(scene, rules.struck(play, damage, attack.soak, margin))

    def _land(self, scene: Scene, hit: Hit) -> Hit:
        if scene.answerer.reads:
            self._announce(scene, hit)
        if hit.outcome is Outcome.HIT:
            land(scene, self.target, hit, self.kind, self.sting)
            if self.close:
                knock_down(scene, self.target, hit.boxes)
            if self.bare and self.target.kind is Kind.STRUCTURE:
                _rebound(scene, self.pool.who, self.target)
        return hit

    def _announce(self, scene: Scene, hit: Hit) -> None:
        attacker, target = self.by or crew.body(scene.world, self.pool.who), self.target
        if hit.outcome is Outcome.HIT:
            added = "" if self.fixed else f" + {counted(hit.margin, 'hit')}"
            dealt = f"{self.damage}{self.kind.letter}{added}, {hit.damage - hit.boxes} soaked"
            verdict, tone = verdict_of(hit.boxes, self.kind)
            scene.say(f"{attacker.name} hits: {dealt}.", attacker, target, verdict=verdict, tone=tone)
        else:
            failure = "misses" if hit.outcome is Outcome.MISS else f"only grazes {target.name}"
            verdict = "Miss" if hit.outcome is Outcome.MISS else "Graze"
            scene.say(f"{attacker.name} {failure}.", attacker, target, verdict=verdict)


@lru_cache(maxsize=1024)
def _chances(settings: Settings, attack: Attack, boxes_left: int) -> dict[str, Fraction]:
    odds = known_odds(settings, rules.attack, attack)
    return {
        Stake.HITS: chance(odds, lambda hit: hit.outcome is Outcome.HIT),
        "Wounds": chance(odds, lambda hit: hit.boxes),
        Stake.DROPS: chance(odds, lambda hit: hit.boxes >= boxes_left),
    }


def verdict_of(boxes: int, kind: Damage) -> tuple[str, Tone]:
    return (f"Hit: {boxes} {kind}", Tone(kind)) if boxes else ("Hit, but soaked", Tone.PLAIN)


def soaking(soak: Pool) -> RollerFor:
    return lambda _: soak.roller(lambda soaked: f"{max(0, soaked)} soaked")


def soak_and_hurt(scene: Scene, target: Character, damage: int, kind: Damage) -> int:
    """Damage that cannot be dodged. Returns the boxes that get through."""
    soak = pools.soak(scene.world, target)
    boxes = (
        rules.struck(scene.play(soak.settings, soak=soaking(soak)), damage, soak.check).boxes
        if damage > 0
        else 0
    )
    injury.hurt(scene, target, boxes, kind)
    return boxes


def land(scene: Scene, target: Character, hit: Hit, kind: Damage, sting: Sting = PLAIN) -> None:
    """A closed vehicle soaks the same damage separately."""
    injury.hurt(scene, target, hit.boxes, kind)
    if hit.boxes:
        sting.leave(scene, target)
    if vehicle := pools.closed_vehicle(scene.world, target):
        soak_and_hurt(scene, vehicle, hit.damage, kind)


def _rebound(scene: Scene, striker: Character, wall: Character) -> None:
    hardness = stats.value(scene.world, wall, "str")
    if 2 * hardness >= stats.value(scene.world, striker, "str"):
        scene.say(f"That hurts {striker.name}'s bare hands.", striker)
        soak_and_hurt(scene, striker, hardness, Damage.STUN)


def knock_down(scene: Scene, target: Character, boxes: int) -> None:
    if boxes > stats.value(scene.world, target, "str") and target.kind.living:
        armed = any(not weapon.natural for weapon in arms.weapons(scene.world, target))
        down, disarmed = scene.now.settings.floored
        scene.affect(target, down)
        if armed:
            scene.affect(target, disarmed)
        scene.say(
            f"{target.name} is knocked down{' and disarmed' if armed else ''}.",
            target,
            verdict="Knocked down",
            tone=Tone.EFFECT,
        )
