"""What a spell does to its target."""

from dataclasses import dataclass

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import blows, costs
from shadowtable.rulesets.x07.combat import rules as combat
from shadowtable.rulesets.x07.combat.rules import Hit, Outcome
from shadowtable.rulesets.x07.combat.stings import Sting
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health import healing, injury
from shadowtable.rulesets.x07.magic import detection, rules, sustaining
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, Scene, World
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
            scene.say(f"{spell.name} does nothing to {target.name}.", target, verdict="No effect")
            return
        if spell.lifts and stats.value(scene.world, target, "str") > self.force:
            scene.say(f"{target.name} is too heavy for it.", target, verdict="Too heavy")
            return
        verdict = "" if spell.damage or spell.heals else f"Works: {counted(hits, 'hit')}"
        tone = Tone.EFFECT if spell.hostile else Tone.GOOD
        scene.say(
            f"{spell.name} works on {target.name} with {counted(hits, 'hit')}.",
            target,
            verdict=verdict,
            tone=tone,
        )
        if spell.damage:
            self._harm(scene, target, rules.spell_damage(spell, self.force, hits), spell.damage)
        else:
            self._sting.leave(scene, target)
        if spell.cures:
            scene.lift(target, *spell.cures)
        if spell.stabilises:
            injury.stabilise(scene, target)
        if spell.heals:
            healing.treat(scene, target, hits)
        if spell.sustained:
            self.hold(scene, target, hits)
        if spell.senses:
            detection.look(scene, target, self._sensing(hits))

    def soak(self, world: World, target: Character) -> Pool:
        """Against an area spell."""
        return self._sting.soak(world, target).plus("Glass", self.glass)

    @property
    def _sting(self) -> Sting:
        return Sting(self.spell.ignores_armor, self.spell.inflicts)

    def _sensing(self, hits: int) -> detection.Sensing:
        spell = self.spell
        return detection.Sensing(spell.name, spell.senses or "", spell.metres * self.force * hits, hits)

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
            details=self._sensing(hits)._asdict() if spell.senses else {},
        )
        scene.affect(target, effect)

    def _doing(self, hits: int) -> str:
        if self.spell.metres:
            return f"reaches {self._sensing(hits).metres} m"
        return f"{hits} m a round" if self.spell.lifts else ""

    def _harm(self, scene: Scene, target: Character, damage: int, kind: Damage) -> None:
        if not self.spell.area:
            injury.hurt(scene, target, damage, kind, verdict=True)
            self._sting.leave(scene, target)
            return
        soak = self.soak(scene.world, target)
        boxes = combat.struck(scene.play(soak.settings, soak=blows.soaking(soak)), damage, soak.check).boxes
        verdict, tone = blows.verdict_of(boxes, kind)
        scene.say(f"{damage}{kind.letter}, {damage - boxes} soaked.", target, verdict=verdict, tone=tone)
        blows.land(scene, target, Hit(Outcome.HIT, boxes, damage=damage), kind, self._sting)
