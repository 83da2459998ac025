"""One attack on one target, once its form is filled in: its odds, its rolls and what it does."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.d20 import arms, combat, cover, injury, modifiers, stats
from shadowtable.rulesets.d20.checks import Check
from shadowtable.rulesets.d20.combat import Attack, Grade, Outcome
from shadowtable.rulesets.d20.dice import Mode, Rolled, written
from shadowtable.rulesets.d20.injury import Blow
from shadowtable.rulesets.d20.rows import Weapon
from shadowtable.rulesets.d20.state import Character, Cover, Scene, World


class Shelter(NamedTuple):
    """The cover between attacker and target, as seen from where the attack comes."""

    grade: Grade = Grade.NONE
    soft: bool = False
    key: str = ""
    new: Cover | None = None  # It is not on the table yet.

    @property
    def blocks(self) -> bool:
        return self.grade is Grade.FULL and not self.soft


@dataclass(frozen=True, kw_only=True)
class Shot:
    world: World
    check: Check
    weapon: Weapon
    target: Character | None
    shelter: Shelter
    autofire: bool
    aimed: bool
    close: bool
    spares: bool

    @property
    def victim(self) -> Character | None:
        """Nobody, if the attack is on the cover itself."""
        return None if self.shelter.blocks else self.target

    @cached_property
    def attack(self) -> Attack:
        world, victim, die = self.world, self.victim, self.check.die
        damage = arms.damage(world, self.check.who, self.weapon, self.autofire)
        if victim is None:
            return Attack(die, world.settings.cover_ac, damage, autofire=self.autofire)
        grade = self.shelter.grade.aimed if self.aimed else self.shelter.grade
        if self.shelter.soft and world.settings.soft_cover_hampers:
            grade = Grade.NONE
        helpless = self.close and any(each.close_hits_critical for each in modifiers.conditions(world, victim))
        ac = stats.armor_class(world, victim).value
        return Attack(die, ac, damage, grade, self.shelter.soft, self.autofire, helpless, self._ambush())

    def _ambush(self) -> int:
        world, who = self.world, self.check.who
        if self.check.die.mode is not Mode.ADVANTAGE:
            return 0
        used = (turn := world.turn(who)) is not None and turn.ambushed and world.is_up(who)
        return 0 if used else max(0, stats.value(world, who, "ambush"))

    def show(self, scene: Scene) -> None:
        scene.ask.forecast(lambda: self._forecast(scene), about=[self.check.who])

    def _forecast(self, scene: Scene) -> Forecast:
        """The odds would give an NPC's AC and Hardness away."""
        world, victim, attack = self.world, self.victim, self.attack
        summary = f"{attack.die}, for {written(combat.dice_for(world.settings, attack, Outcome.HIT))}"
        own = self.check.roller(), attack.die, summary
        if victim is None:
            lands = chance(known_odds(world.settings, combat.to_hit, attack), lambda each: each.lands)
            unhurt = {Stake.HITS: Fraction(0), Stake.DROPS: Fraction(0)} if self.target else {}
            return Forecast(*own, unhurt | {"Hits cover": lands})
        if not scene.seat.reads(victim):
            return Forecast(*own, {})
        guard, threshold = stats.guard(world, victim, self.weapon.harm), stats.threshold(world, victim).value
        odds = known_odds(world.settings, combat.attack_on, attack, guard, threshold)
        enough = injury.enough_to_drop(world, victim, spares=self.spares)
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
        who, victim, key = self.check.who, self.victim, self.shelter.key
        play = scene.play(
            self.world.settings,
            attack=lambda _: self.check.roller(self._verdict),
            damage=lambda _: self._damage_roller(),
        )
        outcome, rolled = combat.strike(play, self.attack)
        if self.target and self.shelter.new:
            key = cover.place(scene, self.shelter.new)
            scene.edit(self.target).cover = key
        if victim and outcome.lands:
            critical = outcome is Outcome.CRITICAL
            scene.say(f"A {'critical hit' if critical else 'hit'} on {victim.name}.", victim)
            if self.attack.ambush:
                scene.edit_turn(who).ambushed = True
            injury.hurt(scene, victim, Blow(rolled, self.weapon.harm, critical, spares=self.spares))
        elif outcome is Outcome.MISS:
            scene.say("A miss.", self.target)
        elif not key:
            scene.say("The cover stops it.", self.target)
        else:
            cover.damage(scene, key, rolled)

    def _damage_roller(self) -> Roller:
        bonus = arms.damage_bonus(self.world, self.check.who, self.weapon, self.autofire)
        return Roller(self.check.who, "Damage", (bonus,), topic="damage")

    def _verdict(self, total: int) -> str:
        """A card knows only the total. Where that could be a natural 20, it does not call a miss."""
        die = total - self.check.die.bonus
        outcome = combat.outcome_of(self.world.settings, self.attack, Rolled(total, min(19, die)))
        if outcome.lands:
            return "hits"
        return "" if die >= 20 else "hits the cover" if outcome is Outcome.COVER else "misses"
