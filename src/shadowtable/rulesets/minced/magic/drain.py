"""The day's tallies, and what running over them does to a caster."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from shadowtable.engine.actions.requests import Waiting
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.health import fatigue, injury
from shadowtable.rulesets.minced.magic import rules, talent
from shadowtable.rulesets.minced.magic.rules import Drain
from shadowtable.rulesets.minced.magic.tables import School
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Damage

SUMMONING = "summoning"
"""The tally that all spirits share."""
SENSITIVE_SYSTEM = 2


def potency_for(world: World, caster: Character, tally: str) -> int:
    spell = world.settings.spells.get(tally)
    school = School.CONJURING if tally == SUMMONING else spell.school if spell else School.COMBAT
    return talent.potency(world, caster, school).value


def overage(world: World, caster: Character, tallies: Mapping[str, int]) -> int:
    return rules.overage(tallies, {key: potency_for(world, caster, key) for key in tallies})


@dataclass(frozen=True)
class Toll:
    """What one casting takes out of its caster."""

    caster: Character
    tally: str
    force: int
    changes: tuple[Part, ...] = ()  # To what goes on the tally.

    def added(self, world: World) -> Explained:
        count = talent.background(world, self.caster)
        mystic = self.caster.build.talent is Talent.MYSTIC
        spared = mystic and self.tally != SUMMONING and not world.settings.mystic_adepts_drain
        if spared or (count and count.burn):
            return Explained("Drain")
        added = Explained("Drain", (Part("Force", self.force), *(each for each in self.changes if each.amount)))
        added = added.plus("Background count", count.drain if count else 0)
        return added.plus("At least 1", max(0, 1 - added.value))

    def tallies(self, world: World) -> dict[str, int]:
        before = world.characters[self.caster.id].aura.tallies
        return {**before, self.tally: before.get(self.tally, 0) + self.added(world).value}

    def drain(self, world: World) -> Drain:
        if not self.added(world).value:
            return Drain(0, 0)
        found = rules.drain(world.settings, self.force, overage(world, self.caster, self.tallies(world)))
        sensitive = found.damage and self.caster.build.quality("sensitive-system")
        return found._replace(damage=found.damage + SENSITIVE_SYSTEM) if sensitive else found

    def show(self, scene: Scene) -> None:
        world = scene.world
        if not scene.ask.showing:
            return
        added, drain = self.added(world), self.drain(world)
        if not added.value:
            scene.ask.note("There is no drain.")
            return
        changes = "".join(f" {each.label} {signed(each.amount)}." for each in added.parts[1:])
        scene.ask.note(f"Today's tally goes to {self._standing(world)}.{changes}")
        if drain.fatigue:
            damage = f" and {drain.damage} magical damage" if drain.damage else ""
            scene.ask.warn(f"Drain: {fatigue.stage_name(drain.fatigue)}{damage}.{self._fate(scene)}")

    def _fate(self, scene: Scene) -> str:
        trial = scene.trial()
        with suppress(Waiting):  # What follows from a fall may ask for dice.
            self.take(trial)
        after = trial.current(self.caster)
        if after.dead:
            return f" It will kill {after.name}."
        return f" It will knock {after.name} out." if stats.is_out(trial.now, after) else ""

    def take(self, scene: Scene) -> None:
        caster, world = self.caster, scene.now
        if not self.added(world).value:
            return
        drain = self.drain(world)
        scene.say(
            f"{caster.name}'s tally stands at {self._standing(world)}.",
            caster,
            audience=numbers_audience(caster),
        )
        talent.edit_aura(scene, caster).tallies = self.tallies(world)
        fatigue.set_stages(scene, caster, fatigue.DRAIN, drain.fatigue)
        if drain.damage:
            scene.say(f"Drain tears through {caster.name}.", caster)
            injury.hurt(scene, caster, drain.damage, Damage.MAGICAL, astral=True)

    def _standing(self, world: World) -> str:
        most = potency_for(world, self.caster, self.tally)
        return f"{self.tallies(world)[self.tally]}, against Force Potency {most}"


def recover(scene: Scene, sleeper: Character) -> None:
    aura = scene.current(sleeper).aura
    if aura.tallies or aura.prepared:
        rested = talent.edit_aura(scene, sleeper)
        rested.tallies, rested.prepared = {}, ()
        fatigue.set_stages(scene, sleeper, fatigue.DRAIN, 0)
        spoiled = ", and their preparations spoil" if aura.prepared else ""
        scene.say(
            f"{sleeper.name}'s tallies are cleared{spoiled}.", sleeper, audience=numbers_audience(sleeper)
        )
