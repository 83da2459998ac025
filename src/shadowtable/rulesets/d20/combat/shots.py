"""One attack on one target: its order, its odds, its rolls and what it does."""

from fractions import Fraction
from typing import NamedTuple

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, cover, rules, shooting
from shadowtable.rulesets.d20.combat.ground import CLOSE, LONG
from shadowtable.rulesets.d20.combat.rules import Attack, Grade, Outcome
from shadowtable.rulesets.d20.combat.shooting import Stance
from shadowtable.rulesets.d20.core import modifiers
from shadowtable.rulesets.d20.core.dice import Mode, Rolled, written
from shadowtable.rulesets.d20.core.pools import USUAL, Check, Circumstances
from shadowtable.rulesets.d20.health import injury
from shadowtable.rulesets.d20.health.injury import Blow
from shadowtable.rulesets.d20.state import Character, Cover, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import ADVANTAGE, DISADVANTAGE


class Shelter(NamedTuple):
    """The cover between attacker and target, as seen from where the attack comes."""

    grade: Grade = Grade.NONE
    soft: bool = False
    key: str = ""
    new: Cover | None = None  # It is not on the table yet.

    @classmethod
    def of(cls, world: World, target: Character, chosen: str) -> "Shelter":
        """From a key of `ground.COVERS`."""
        grade, soft = Grade(chosen.removeprefix("soft-")), chosen.startswith("soft-")
        taken = not soft and grade is not Grade.NONE and cover.hard_grade(world, target) is not Grade.NONE
        return cls(grade, soft, target.cover if taken else "")

    @property
    def blocks(self) -> bool:
        return self.grade is Grade.FULL and not self.soft

    @property
    def is_new(self) -> bool:
        """Whether it is hard cover that the table has no piece for."""
        return not (self.soft or self.key or self.grade is Grade.NONE)


IN_THE_OPEN = Shelter()


class Sight(NamedTuple):
    crowded: bool = False  # The target is in melee with an ally.
    pressed: bool = False  # Another watchful enemy is within 5 ft.
    unseen: bool = False  # The attacker cannot see the target.
    lurking: bool = False  # The target cannot see the attacker.


class Shot(NamedTuple):
    """The order for an attack."""

    target: str  # A character, or a piece of cover.
    weapon: Weapon
    distance: str
    autofire: bool = False
    shelter: Shelter = IN_THE_OPEN
    stance: Stance = Stance()
    sight: Sight = Sight()
    given: Circumstances = USUAL
    spares: bool = False


class Exposure(NamedTuple):
    """What a victim's own state does to attacks on them."""

    bonuses: list[Part]
    helps: tuple[Part, ...]
    hinders: tuple[Part, ...]


@kept
def _exposure(own: Stats, close: bool, seen: bool) -> Exposure | None:
    found = own.sources(("attacked", "close" if close else "far", *["seen"] * seen))
    helps, hinders = (
        tuple(replace(part, label=f"Target: {part.label}") for part in modifiers.reasons(found, channel))
        for channel in (ADVANTAGE, DISADVANTAGE)
    )
    return Exposure(modifiers.bonuses(found), helps, hinders) if found else None


class LinedUp:
    """A shot, with its numbers worked out."""

    def __init__(self, world: World, who: Character, shot: Shot) -> None:
        self.world, self.who, self.shot = world, who, shot
        self.target = world.characters.get(shot.target)
        self.victim = (
            None if shot.shelter.blocks else self.target
        )  # Nobody, if the attack is on the cover itself.
        self.grade = shot.shelter.grade
        if shot.stance.aims_at or (
            shot.weapon.ranged and (turn := world.turn(who)) and turn.aimed_at == shot.target
        ):
            self.grade = self.grade.aimed
        own, theirs = stats.of(world, who), stats.of(world, self.victim) if self.victim else None
        self.check = self._check(own, theirs)
        self.attack = self._attack(own, theirs)

    def _check(self, own: Stats, theirs: Stats | None) -> Check:
        world, who, victim, shot = self.world, self.who, self.victim, self.shot
        sight, shelter, close = shot.sight, shot.shelter, shot.distance == CLOSE
        watchful = bool(
            victim and theirs and not (sight.lurking or theirs.incapacitated or victim.effect("blinded"))
        )
        check = arms.attack_check(own, who, shot.weapon, shot.given)
        check = check.helped("Unseen attacker" * sight.lurking).hindered(
            "Long range" * (shot.distance == LONG),
            "Enemy within 5 ft" * (sight.pressed or (close and watchful and shot.weapon.ranged)),
            "Firing into melee" * sight.crowded,
            "Unseen target" * (sight.unseen or (shelter.soft and shelter.grade is Grade.FULL)),
        )
        if theirs and (exposed := _exposure(theirs, close, watchful and not who.effect("invisible"))):
            check = check._replace(
                bonus=check.bonus.including(exposed.bonuses),
                helps=check.helps + exposed.helps,
                hinders=check.hinders + exposed.hinders,
            )
        if shelter.soft and world.settings.soft_cover_hampers and self.grade.bonus:
            check = check.hindered("Soft cover")
        return shooting.with_recoil(own, check, shot.stance) if shot.autofire else check

    def _attack(self, own: Stats, theirs: Stats | None) -> Attack:
        world, shot, die = self.world, self.shot, self.check.die
        damage = arms.damage(own, shot.weapon, shot.autofire)
        if theirs is None:
            return Attack(die, world.settings.cover_ac, damage, autofire=shot.autofire)
        soft = shot.shelter.soft
        grade = Grade.NONE if soft and world.settings.soft_cover_hampers else self.grade
        helpless = shot.distance == CLOSE and any(each.close_hits_critical for each in theirs.conditions)
        ambush = max(0, own.value("ambush")) if die.mode is Mode.ADVANTAGE and not self._has_ambushed() else 0
        return Attack(die, theirs.armor_class.value, damage, grade, soft, shot.autofire, helpless, ambush)

    def _has_ambushed(self) -> bool:
        return (turn := self.world.turn(self.who)) is not None and turn.ambushed and self.world.is_up(self.who)

    def show(self, scene: Scene) -> None:
        scene.ask.forecast(lambda: self._forecast(scene), about=[self.who])

    def _forecast(self, scene: Scene) -> Forecast:
        """The odds would give an NPC's AC and Hardness away."""
        world, victim, attack = self.world, self.victim, self.attack
        summary = f"{attack.die}, for {written(rules.dice_for(world.settings, attack, Outcome.HIT))}"
        own = self.check.roller(), attack.die, summary
        if victim is None:
            lands = chance(known_odds(world.settings, rules.to_hit, attack), lambda each: each.lands)
            unhurt = {Stake.HITS: Fraction(0), Stake.DROPS: Fraction(0)} if self.target else {}
            return Forecast(*own, unhurt | {"Hits cover": lands})
        if not scene.seat.reads(victim):
            return Forecast(*own, {})
        guard, threshold = (
            stats.of(world, victim).guard(self.shot.weapon.harm),
            stats.of(world, victim).threshold.value,
        )
        odds = known_odds(world.settings, rules.attack_on, attack, guard, threshold)
        enough = injury.enough_to_drop(world, victim, spares=self.shot.spares)
        chances = {
            Stake.HITS: chance(odds, lambda each: each.outcome.lands),
            "Hits cover": chance(odds, lambda each: each.outcome is Outcome.COVER),
            "Reeling": chance(odds, lambda each: each.reeling and each.damage < enough),
            Stake.DROPS: chance(odds, lambda each: each.damage >= enough),
        }
        shown = {
            label: share for label, share in chances.items() if share or label in (Stake.HITS, Stake.DROPS)
        }
        return Forecast(*own, shown, odds)

    def play(self, scene: Scene) -> None:
        who, victim, key = self.who, self.victim, self.shot.shelter.key
        play = scene.play(
            self.world.settings,
            attack=lambda _: self.check.roller(self._verdict),
            damage=lambda _: self._damage_roller(),
        )
        outcome, rolled = rules.strike(play, self.attack)
        if self.target and self.shot.shelter.new:
            key = cover.place(scene, self.shot.shelter.new)
            scene.edit(self.target).cover = key
        if victim and outcome.lands:
            critical = outcome is Outcome.CRITICAL
            scene.say(f"A {'critical hit' if critical else 'hit'} on {victim.name}.", victim)
            if self.attack.ambush:
                scene.edit_turn(who).ambushed = True
            injury.hurt(scene, victim, Blow(rolled, self.shot.weapon.harm, critical, spares=self.shot.spares))
        elif outcome is Outcome.MISS:
            scene.say("A miss.", self.target)
        elif not key:
            scene.say("The cover stops it.", self.target)
        else:
            cover.damage(scene, key, rolled)

    def _damage_roller(self) -> Roller:
        bonus = arms.damage_bonus(stats.of(self.world, self.who), self.shot.weapon, self.shot.autofire)
        return Roller(self.who, "Damage", (bonus,), topic="damage")

    def _verdict(self, total: int) -> str:
        """A card knows only the total. Where that could be a natural 20, it does not call a miss."""
        die = total - self.attack.die.bonus
        outcome = rules.outcome_of(self.world.settings, self.attack, Rolled(total, min(19, die)))
        if outcome.lands:
            return "hits"
        return "" if die >= 20 else "hits the cover" if outcome is Outcome.COVER else "misses"
