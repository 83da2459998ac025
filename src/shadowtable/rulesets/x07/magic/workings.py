"""What a spell does to its target."""

from dataclasses import dataclass

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import blows, costs
from shadowtable.rulesets.x07.combat import rules as combat
from shadowtable.rulesets.x07.combat.rules import Hit, Outcome
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.health import care, injury
from shadowtable.rulesets.x07.magic import rules, sustaining
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, Scene
from shadowtable.rulesets.x07.tables import Damage


@dataclass(frozen=True)
class Working:
    """A spell at a Force, from the scene's actor."""

    spell: Spell
    force: int
    glass: int = 0  # Armor against a spell that starts at the caster.
    lasts: int = 0  # A sustained spell from an item holds this long by itself.

    def land(self, scene: Scene, target: Character, hits: int) -> None:
        spell, hits = self.spell, min(hits, self.force)
        if hits <= 0:
            scene.say(f"{spell.name} does nothing to {target.name}.", target)
            return
        if spell.lifts and stats.value(scene.world, target, "str") > self.force:
            scene.say(f"{target.name} is too heavy for it.", target)
            return
        scene.say(f"{spell.name} works on {target.name} with {counted(hits, 'hit')}.", target)
        if spell.damage:
            self._harm(scene, target, rules.spell_damage(spell, self.force, hits), spell.damage)
        if spell.heals:
            care.treat(scene, target, hits)
        if spell.sustained:
            self.hold(scene, target, hits)

    def hold(self, scene: Scene, target: Character, hits: int, doing: str = "") -> None:
        spell, caster = self.spell, scene.actor
        if not (self.lasts or costs.able(scene.now, scene.current(caster))):
            return
        effect = Effect(
            sustaining.SPELL + spell.key,
            spell.name,
            spell.modifiers,
            rules.half_up(hits) if spell.halved else hits,
            caster.id,
            ends=scene.now.clock + self.lasts if self.lasts else None,
            kept_up=not self.lasts,
            about=spell.about,
            doing=doing or self._doing(hits),
        )
        scene.affect(target, effect)

    def _doing(self, hits: int) -> str:
        if self.spell.metres:
            return f"reaches {self.spell.metres * self.force * hits} m"
        return f"{hits} m a round" if self.spell.lifts else ""

    def _harm(self, scene: Scene, target: Character, damage: int, kind: Damage) -> None:
        if not self.spell.area:
            injury.hurt(scene, target, damage, kind)
            return
        soak = pools.soak(scene.world, target).plus("Glass", self.glass)
        boxes = combat.struck(scene.play(soak.settings, soak=blows.soaking(soak)), damage, soak.check).boxes
        scene.say(f"{damage}{kind.letter}, {damage - boxes} soaked.", target)
        blows.land(scene, target, Hit(Outcome.HIT, boxes, damage=damage), kind)
