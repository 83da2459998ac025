"""What a spell that does no damage comes to, by its procedure."""

from collections.abc import Callable

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import opposition
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import afflictions, healing, injury, statuses
from shadowtable.rulesets.sr6.magic import foci, sustaining, talent
from shadowtable.rulesets.sr6.magic.casting import BARRIER, Casting
from shadowtable.rulesets.sr6.magic.pools import resistance
from shadowtable.rulesets.sr6.magic.sustaining import Upkeep
from shadowtable.rulesets.sr6.magic.tables import Duration, Procedure
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Damage

HEALED = "spell"  # As a method of treatment.
TOXIN = "toxin"  # What an Antidote has left of one.
INSIGHTS = ("that something is there", "what kind of thing it is", "its particulars", "its moods and workings")


class Working:
    """One casting, from the caster's hits onwards. `drain` grows with the net hits that it uses."""

    def __init__(self, scene: Scene, order: Casting, hits: int) -> None:
        self.scene, self.order, self.spell, self.hits, self.drain = scene, order, order.spell, hits, order.drain
        self.title = order.spell.name
        if order.choice:
            self.title += f" ({order.choice.capitalize()})"
        self.upkeep = Upkeep(scene, self.title, category=order.spell.category.value)

    def play(self) -> None:
        scene, order = self.scene, self.order
        if self.spell.procedure is Procedure.AFFLICT:
            scene.each(order.targets, self.afflict)
            # An area stays up with nobody in it, or its weight would tell that it had caught someone hidden.
            self.upkeep.strongest = max(self.upkeep.strongest, int(bool(order.widened and self.hits)))
        else:
            self.hits = self._past_the_barrier()
            PROCEDURES[self.spell.procedure](self, order.target or scene.actor)
        if self.spell.lasts:
            self._sustain()

    def spread(self, held: str, drain: int) -> None:
        """An area that an earlier action has cast reaches more."""
        self.upkeep.id = self.upkeep.details["upkeep"] = held
        self.drain = drain
        self.scene.each(self.order.also, self.afflict)
        self._note_the_spell()
        if not any(
            each.details["upkeep"] == held for each in sustaining.kept_by(self.scene.current(self.scene.actor))
        ):
            sustaining.end(self.scene, held)

    def heal(self, patient: Character) -> None:
        scene, eager = self.scene, stats.added(stats.of(self.scene.world, patient), "healing_hits")
        if self.hits and (net := talent.health_net(scene.world, patient, self.hits + eager)):
            self._mend(patient, net)
        else:
            self._fails()
        now = scene.current(patient)
        scene.edit(patient).treated = {**now.treated, HEALED: now.monitor}

    def _mend(self, patient: Character, left: int) -> None:
        scene = self.scene
        scene.say(f"{self.title} works on {patient.name}.", patient, verdict="Healed", tone=Tone.GOOD)
        for kind in Damage:
            boxes = min(left, healing.untreated(scene.current(patient), HEALED, kind))
            injury.heal(scene, patient, boxes, kind)
            left -= boxes
        afflictions.end(scene, patient, self.spell.status)

    def stabilize(self, patient: Character) -> None:
        overflow = self.scene.current(patient).monitor.overflow
        if not 0 < overflow <= self.hits:
            self._fails()
            return
        self.scene.say(f"{patient.name} is out of danger.", patient, verdict="Stable", tone=Tone.GOOD)
        injury.heal(self.scene, patient, overflow, Damage.PHYSICAL)

    def antidote(self, patient: Character) -> None:
        scene, fought = self.scene, patient.effect(TOXIN)
        if fought:
            self.drain = 0  # It is the same casting, carried on.
        power = fought.level if fought else self.order.toxin
        if power > self.hits:
            scene.affect(
                patient,
                Effect(
                    TOXIN,
                    f"Toxin {power - self.hits}",
                    (),
                    power - self.hits,
                    scene.actor_id,
                    scene.now.clock + MINUTE,
                    True,
                    doing="Antidote goes on with no new Drain",
                ),
            )
            scene.say(
                f"The toxin in {patient.name} is down to Power {power - self.hits}.",
                patient,
                verdict="Toxin weakened",
            )
        elif self.hits:
            scene.say(f"{patient.name} is purged of poison.", patient, verdict="Cured", tone=Tone.GOOD)
            afflictions.end(scene, patient, *((TOXIN, "dazed", "nauseated") if power else ()))
        else:
            self._fails()
        if self.hits:
            afflictions.end(scene, patient, "poisoned")

    def enhance(self, subject: Character) -> None:
        self._lay(
            subject, self._metered(talent.health_net(self.scene.world, subject, self.hits) if self.hits else 0)
        )

    def afflict(self, target: Character) -> None:
        net, choice = self._against(target), self.order.choice
        if self.spell.choice == "attribute":
            net = min(net, stats.value(self.scene.world, target, choice) - 1)
        if net > 0:
            self._lay(target, self._metered(net))
        else:
            self.scene.say(f"{target.name} shakes it off.", target, verdict="Resisted")

    def boost(self, subject: Character) -> None:
        if self.order.target:
            self._lay(subject, self._against_the_thing())
        else:
            self.place(subject)

    def detect(self, target: Character) -> None:
        net = self._against(target) if self.order.target else self._against_the_thing()
        self._lay(self.order.bearer or self.scene.actor, net)
        if net > 0 and (self.spell.resisted_by or self.spell.objects):
            self.scene.say(f"The GM tells {INSIGHTS[min(net, len(INSIGHTS)) - 1]}.")

    def place(self, _caster: Character) -> None:
        net = self.upkeep.strongest = self._against_the_thing()
        if not net:
            self._fails()
            return
        effect = Effect("spell", self.title, details={"title": self.title, **self._result()})
        result = sustaining.rated(self.scene.now.settings, effect, net).doing or counted(net, "net hit")
        self.scene.say(f"{self.title}: {result}.", verdict="It takes hold", tone=Tone.EFFECT)

    def _past_the_barrier(self) -> int:
        if not (self.order.barrier and self.hits) or (self.order.target and self.spell.resisted_by):
            return self.hits
        held = opposition.by_the_world(self.scene, BARRIER, Part("Twice its Force", 2 * self.order.barrier))
        return max(0, self.hits - held)

    def _against(self, target: Character) -> int:
        scene, order = self.scene, self.order
        names = (*self.spell.resisted_by, *[order.choice] * (self.spell.choice == "attribute"))
        pool = resistance(scene.world, target, scene.actor, *names).plus(BARRIER, order.barrier)
        return net_hits(self.hits, opposition.resisted(scene, pool, order.spend) if self.hits else 0) or 0

    def _against_the_thing(self) -> int:
        dice = Part("Object resistance", self.order.thing if self.hits else 0)
        return max(0, self.hits - opposition.by_the_world(self.scene, "The object resists", dice))

    def _metered(self, net: int) -> int:
        if not self.spell.metered:
            return net
        used = min(net, self.order.most)
        self.drain += max(0, used - 1)
        return used

    def _result(self) -> dict[str, int | str]:
        base = stats.value(self.scene.world, self.scene.actor, "magic") * self.spell.adds_magic
        return (
            {"result": self.spell.result, "per_hit": str(self.spell.per_hit), "base": base}
            if self.spell.result
            else {}
        )

    def _ends(self, net: int) -> int | None:
        return self.scene.now.clock + net * MINUTE if self.spell.duration is Duration.LIMITED else None

    def _lay(self, subject: Character, net: int) -> None:
        scene, spell, choice = self.scene, self.spell, self.order.choice
        if net <= 0:
            self._fails()
            return
        details, modifiers = self._result(), spell.modifiers
        if spell.choice == "attribute":
            modifiers += (Modifier(choice, -1 if spell.procedure is Procedure.AFFLICT else 1, per_level=True),)
        elif spell.choice:
            details["immune"] = scene.now.settings.damage_types[choice].status
        if spell.status:
            marks: dict[str, int | str] = {"on": "machines only", "sensors": 1} if spell.sensors_only else {}
            effect = statuses.make(scene.now.settings.statuses[spell.status], 1, "", **marks)
        else:
            effect = Effect("spell", self.title, modifiers, about=spell.about, details=details)
        laid = self.upkeep.lay(subject, effect, net, self._ends(net))
        does = "" if spell.status or not laid.doing else f": {laid.doing}"
        verdict = laid.name.partition(" (")[0] if spell.status else "It takes hold"
        scene.say(f"{self.title} is on {subject.name}{does}.", subject, verdict=verdict, tone=Tone.EFFECT)

    def _fails(self) -> None:
        self.scene.say(f"{self.title} comes to nothing.", verdict="Spell fails")

    def _sustain(self) -> None:
        scene, caster = self.scene, self.scene.current(self.scene.actor)
        busy = {each.details.get("focus") for each in sustaining.kept_by(caster)}
        fitting = (
            key
            for each in foci.active(stats.of(scene.now, caster), "sustaining")
            if each.option == self.spell.category
            and each.level >= self.drain
            and (key := foci.key_of(each)) not in busy
        )
        focus = next(fitting, "")
        placed = self.spell.procedure is Procedure.PLACE or not (self.order.target or self.order.bearer)
        details = {
            **(self._result() if placed else {}),
            "focus": focus,
            "area": int(self.spell.area or self.order.widened > 0),
        }
        self.upkeep.hold(carried=bool(focus), ends=self._ends(self.upkeep.strongest), **details)
        self._note_the_spell()

    def _note_the_spell(self) -> None:
        """For whoever would dispel it."""
        for who, effect in sustaining.tied_to(self.scene.now, self.upkeep.id):
            afflictions.note_down(self.scene, who, effect.key, drain=self.drain, spell=self.spell.key)


PROCEDURES: dict[Procedure, Callable[[Working, Character], None]] = {
    Procedure.HEAL: Working.heal,
    Procedure.STABILIZE: Working.stabilize,
    Procedure.ANTIDOTE: Working.antidote,
    Procedure.ENHANCE: Working.enhance,
    Procedure.BOOST: Working.boost,
    Procedure.DETECT: Working.detect,
    Procedure.PLACE: Working.place,
}
