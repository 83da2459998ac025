"""One attack on one target: its order, its odds, its rolls and what it does."""

from fractions import Fraction
from typing import NamedTuple

from shadowtable.dice.sums import Total
from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, cover, forces, lingering, rules, shooting
from shadowtable.rulesets.d20.combat.costs import Cost
from shadowtable.rulesets.d20.combat.distance import CLOSE, LONG
from shadowtable.rulesets.d20.combat.forces import Force
from shadowtable.rulesets.d20.combat.rules import Attack, Grade, Outcome
from shadowtable.rulesets.d20.combat.shooting import Stance
from shadowtable.rulesets.d20.core import modifiers, planes
from shadowtable.rulesets.d20.core.dice import Mode, Rolled, written
from shadowtable.rulesets.d20.core.pools import USUAL, Check, Circumstances
from shadowtable.rulesets.d20.health import injury
from shadowtable.rulesets.d20.health.injury import Blow
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, Cover, Plane, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import ADVANTAGE, DISADVANTAGE, INVISIBLE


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
TUMBLED = "acrobatic-strike"


class Sight(NamedTuple):
    crowded: bool = False  # The target is in melee with an ally.
    pressed: bool = False  # Another watchful enemy is within 5 ft.
    unseen: bool = False  # The attacker cannot see the target.
    lurking: bool = False  # The target cannot see the attacker.
    flanked: bool = False  # A packmate is beside them.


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
    burst: bool = False
    deadly: int = 0  # What Deadly Aim takes from the roll.
    mount: str = ""  # The vehicle whose weapon it is.
    force: Force | None = None  # The spell that it is.
    costs: tuple[Cost, ...] = ()

    def rounds(self, settings: Settings) -> int:
        return settings.autofire_rounds if self.autofire else settings.burst_rounds if self.burst else 1


class Exposure(NamedTuple):
    """What a victim's own state does to attacks on them."""

    bonuses: list[Part]
    helps: tuple[Part, ...]
    hinders: tuple[Part, ...]


@kept
def _exposure(own: Stats, close: bool, seen: bool, true_sight: bool) -> Exposure | None:
    found = own.sources(("attacked", "close" if close else "far", *["seen"] * seen))
    found = [source for source in found if not (true_sight and source[0].key == INVISIBLE)]
    helps, hinders = (
        tuple(replace(part, label=f"Target: {part.label}") for part in modifiers.reasons(found, channel))
        for channel in (ADVANTAGE, DISADVANTAGE)
    )
    return Exposure(modifiers.bonuses(found), helps, hinders) if found else None


@kept
def _force_of(own: Stats, weapon: Weapon) -> Force | None:
    """What it does on a hit, besides damage."""
    if weapon.group == arms.SPELL:
        return next(Force.of(own, each) for each in own.spells if each.key == weapon.key)
    return Force.of(own, own.settings.powers[weapon.on_a_hit]) if weapon.on_a_hit else None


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
        self.force = shot.force or _force_of(own, shot.weapon)
        self.astral = bool(self.victim and self.victim.plane and planes.meets_the_form(who, self.victim))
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
        unseen = False
        if who.effects:
            check, unseen = self._with_own_effects(check, theirs)
        if sight.flanked or shot.burst or shot.deadly:
            check = check.helped("Packmate" * sight.flanked).plus("Deadly Aim", -shot.deadly)
            check = check.plus("Burst Fire", -world.settings.burst_penalty * shot.burst)
        true_sight = own.value("truesight") > 0
        if (
            theirs
            and not self.astral
            and (exposed := _exposure(theirs, close, watchful and not unseen, true_sight))
        ):
            check = check._replace(
                bonus=check.bonus.including(exposed.bonuses),
                helps=check.helps + exposed.helps,
                hinders=check.hinders + exposed.hinders,
            )
        if shelter.soft and world.settings.soft_cover_hampers and self.grade.bonus:
            check = check.hindered("Soft cover")
        return shooting.with_recoil(own, check, shot.stance) if shot.autofire else check

    def _with_own_effects(self, check: Check, theirs: Stats | None) -> tuple[Check, bool]:
        """And whether the attacker is invisible to the victim."""
        tumbled, veil = self.who.effect(TUMBLED), self.who.effect(INVISIBLE)
        if tumbled and tumbled.details.get("foe") == self.shot.target and not self.shot.weapon.ranged:
            check = check.helped(tumbled.name)
        if veil and theirs and theirs.value("truesight") > 0:
            return check._replace(helps=tuple(each for each in check.helps if each.label != veil.name)), False
        return check, veil is not None

    def _attack(self, own: Stats, theirs: Stats | None) -> Attack:
        world, shot, die = self.world, self.shot, self.check.die
        damage = arms.damage(own, shot.weapon, shot.autofire)
        if shot.deadly:
            damage = Total(damage.handfuls, damage.bonus + 2 * shot.deadly)
        if theirs is None:
            return Attack(die, world.settings.cover_ac, damage, autofire=shot.autofire, burst=shot.burst)
        if self.astral:
            return Attack(die, planes.armor_class(theirs), damage)
        soft = shot.shelter.soft
        grade = Grade.NONE if soft and world.settings.soft_cover_hampers else self.grade
        helpless = shot.distance == CLOSE and (
            any(each.close_hits_critical for each in theirs.conditions) or self._is_empty_body()
        )
        ambush = max(0, own.value("ambush")) if die.mode is Mode.ADVANTAGE and not self._has_ambushed() else 0
        return Attack(
            die, theirs.armor_class.value, damage, grade, soft, shot.autofire, helpless, ambush, shot.burst
        )

    def _is_empty_body(self) -> bool:
        return self.victim is not None and self.victim.plane is Plane.PROJECTING

    def _reaches(self, victim: Character) -> bool:
        return planes.reaches(self.world, self.who, victim, mana=bool(self.force and self.force.mana))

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
        if not self._reaches(victim):
            return Forecast(*own, {Stake.HITS: Fraction(0), Stake.DROPS: Fraction(0)})
        if not scene.seat.reads(victim):
            return Forecast(*own, {})
        guard = stats.of(world, victim).guard(self.shot.weapon.harm)
        threshold = stats.of(world, victim).threshold.value
        guard = guard.halved() if self.shot.weapon.rending else guard
        guard = guard._replace(resistant=guard.resistant or self.astral)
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
        victim, key = self.victim, self.shot.shelter.key
        if victim and not self._reaches(victim):
            scene.say(f"It cannot touch {victim.name}, across the planes.", victim, verdict="No effect")
            return
        play = scene.play(
            self.world.settings,
            attack=lambda _: self.check.roller(self._verdict),
            damage=lambda _: self._damage_roller(),
        )
        outcome, rolled = rules.strike(play, self.attack)
        if self.target and self.shot.shelter.new:
            key = cover.place(scene, self.shot.shelter.new)
            scene.edit(self.target).cover = key
        if victim and victim.effects:
            lingering.lift_where(scene, victim, lambda each: each.details.get("ends_on") == "attacked")
        if victim and outcome.lands:
            self._land(scene, victim, rolled, critical=outcome is Outcome.CRITICAL)
        elif outcome is Outcome.MISS:
            scene.say("A miss.", self.target, verdict="Miss")
        elif not key:
            scene.say("The cover stops it.", self.target, verdict="Hits the cover")
        else:
            cover.damage(scene, key, rolled)

    def _land(self, scene: Scene, victim: Character, rolled: int, *, critical: bool) -> None:
        who, weapon, hit = self.who, self.shot.weapon, "critical hit" if critical else "hit"
        scene.say(f"A {hit} on {victim.name}.", victim, verdict=hit.capitalize(), tone=Tone.PHYSICAL)
        if self.attack.ambush:
            scene.edit_turn(who).ambushed = True
        if who.effects and not weapon.ranged:
            lingering.spend_effort(scene, who)
        blow = Blow(rolled, weapon.harm, critical, self.astral, spares=self.shot.spares, rending=weapon.rending)
        injury.hurt(scene, victim, blow)
        if self.force and (self.force.power.modifiers or self.force.power.inflicts):
            forces.after_a_hit(scene, self.force, victim)

    def _damage_roller(self) -> Roller:
        bonus = arms.damage_bonus(stats.of(self.world, self.who), self.shot.weapon, self.shot.autofire)
        return Roller(self.who, "Damage", (bonus.plus("Deadly Aim", 2 * self.shot.deadly),), topic="damage")

    def _verdict(self, total: int) -> str:
        """A card knows only the total. Where that could be a natural 20, it does not call a miss."""
        die = total - self.attack.die.bonus
        outcome = rules.outcome_of(self.world.settings, self.attack, Rolled(total, min(19, die)))
        if outcome.lands:
            return "a hit"
        return "" if die >= 20 else "into the cover" if outcome is Outcome.COVER else "a miss"
