"""What a spell that neither harms nor cures comes to, by its procedure."""

from collections.abc import Callable, Iterable

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import opposition
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.magic import cast_order, foci, sustaining, talent
from shadowtable.rulesets.sr6.magic.cast_order import Casting
from shadowtable.rulesets.sr6.magic.pools import resistance
from shadowtable.rulesets.sr6.magic.sustaining import Upkeep
from shadowtable.rulesets.sr6.magic.tables import Duration, Procedure
from shadowtable.rulesets.sr6.state import Character, Scene

INSIGHTS = ("that something is there", "what kind of thing it is", "its particulars", "its moods and workings")


class Working:
    """One casting, from the caster's hits onwards. `drain` grows with the net hits that it uses."""

    def __init__(self, scene: Scene, order: Casting, hits: int, upkeep: Upkeep | None = None) -> None:
        self.scene, self.order, self.spell, self.hits, self.drain = scene, order, order.spell, hits, order.drain
        self.upkeep = upkeep or Upkeep(scene, order.title, _details(scene, order))
        self.title = self.upkeep.title

    @classmethod
    def resumed(cls, scene: Scene, caster: Character, held: Effect) -> "Working | None":
        """A sustained area, with the hits that it has left. None if its caster has lost the spell."""
        order = (
            Casting(each, choice=str(held.details["choice"]))
            for each in stats.of(scene.world, caster).spells
            if each.key == held.details["spell"]
        )
        upkeep = Upkeep(scene, str(held.details["title"]), held.details, caster)
        return next((cls(scene, each, afflictions.number(held, "net"), upkeep) for each in order), None)

    def play(self) -> None:
        scene, order, upkeep = self.scene, self.order, self.upkeep
        if self.spell.procedure is Procedure.AFFLICT:
            scene.each(order.targets, self.afflict)
            # An area stays up with nobody in it, or its weight would tell that it had caught someone hidden.
            upkeep.strongest = self.hits if order.radius else upkeep.strongest
        else:
            self.hits = cast_order.past_the_barrier(scene, order, self.hits)
            PROCEDURES[self.spell.procedure](self)
        if self.spell.lasts:
            focus = self._focus()
            upkeep.hold(carried=bool(focus), ends=self._ends(upkeep.strongest), focus=focus)
            sustaining.note(scene, upkeep.id, drain=self.drain)

    def take_in(self, found: Iterable[Character]) -> None:
        """Those in its area whom it has yet to meet."""
        tied = sustaining.tied_to(self.scene.now, self.upkeep.id)
        met = {who.id for who, each in tied if not sustaining.is_held(each)} | set(self._resisted())
        new = [each for each in found if each.id not in met]
        if self.spell.procedure is Procedure.AFFLICT:
            self.scene.each(new, self.afflict)
            sustaining.note(self.scene, self.upkeep.id, resisted=" ".join(self._resisted()))
        else:
            self.scene.each(new, lambda who: self._lay(who, self.hits))

    def enhance(self) -> None:
        subject = self.order.target or self.scene.actor
        net = talent.health_net(self.scene.world, subject, self.hits) if self.hits else 0
        self._lay(subject, self._metered(net))

    def afflict(self, target: Character) -> None:
        net = self._against(target)
        if self.spell.choice == "attribute":
            net = min(net, stats.value(self.scene.world, target, self.order.choice) - 1)
        if net > 0:
            self._lay(target, self._metered(net))
            return
        self.scene.say(f"{target.name} shakes it off.", target, verdict="Resisted")
        if not target.hidden:
            self.upkeep.details["resisted"] = " ".join([*self._resisted(), target.id])

    def boost(self) -> None:
        if self.order.target:
            self._lay(self.order.target, self._against_the_thing())
        else:
            self.place()

    def detect(self) -> None:
        order, bearer = self.order, self.order.bearer or self.scene.actor
        sense = self._lay(bearer, self._against(order.target) if order.target else self._against_the_thing())
        if sense and self.spell.finds:
            self.scene.schedule("detect", bearer, sense=sense.key)

    def place(self) -> None:
        """On a thing or a spot, and on all who are in its area."""
        scene, upkeep = self.scene, self.upkeep
        self.hits = upkeep.strongest = self._against_the_thing()
        if not self.hits:
            cast_order.fails(scene, self.order)
            return
        upkeep.details["placed"] = 1
        effect = Effect(sustaining.SPELL, self.title, details=upkeep.details)
        result = sustaining.rated(scene.now.settings, effect, self.hits).doing or counted(self.hits, "net hit")
        scene.say(f"{self.title}: {result}.", verdict="It takes hold", tone=Tone.EFFECT)
        self.take_in(self.order.also)

    def _resisted(self) -> list[str]:
        """The ids of those who have shaken it off, and whom shifting it does not try again."""
        return str(self.upkeep.details.get("resisted", "")).split()

    def _against(self, target: Character) -> int:
        scene, order = self.scene, self.order
        names = (*self.spell.resisted_by, *[order.choice] * (self.spell.choice == "attribute"))
        barrier = cast_order.barrier_before(scene.actor, order, target)
        pool = resistance(scene.world, target, scene.actor, *names, barrier=barrier)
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

    def _ends(self, net: int) -> int | None:
        """A Limited spell's minutes run from its casting."""
        began = int(self.upkeep.details["began"])
        return began + net * MINUTE if self.spell.duration is Duration.LIMITED else None

    def _lay(self, subject: Character, net: int) -> Effect | None:
        scene, spell = self.scene, self.spell
        if net <= 0:
            cast_order.fails(scene, self.order)
            return None
        laid = self.upkeep.lay(subject, self._effect(), net, self._ends(net))
        if spell.procedure is Procedure.AREA:
            scene.say(f"{subject.name} is {'behind' if spell.barrier else 'in'} the {self.title}.", subject)
            return laid
        does = "" if spell.status or not laid.doing else f": {laid.doing}"
        verdict = laid.name.partition(" (")[0] if spell.status else "It takes hold"
        scene.say(f"{self.title} is on {subject.name}{does}.", subject, verdict=verdict, tone=Tone.EFFECT)
        analyzes = (
            spell.procedure is Procedure.DETECT and (spell.resisted_by or spell.objects) and not spell.finds
        )
        if insights := spell.insights or (INSIGHTS if analyzes else ()):
            scene.say(f"The GM tells {insights[min(net, len(insights)) - 1]}.", subject)
        return laid

    def _effect(self) -> Effect:
        settings, spell, choice = self.scene.now.settings, self.spell, self.order.choice
        if spell.status:
            marks: dict[str, int | str] = {"on": "machines only", "sensors": 1} if spell.sensors_only else {}
            return statuses.make(settings.statuses[spell.status], 1, "", **marks)
        sign = -1 if spell.procedure is Procedure.AFFLICT else 1
        chosen = (Modifier(choice, sign, per_level=True),) if spell.choice == "attribute" else ()
        details = {"immune": settings.damage_types[choice].status} if spell.choice == "element" else {}
        return Effect(
            sustaining.SPELL, self.title, (*spell.modifiers, *chosen), about=spell.about, details=details
        )

    def _focus(self) -> str:
        """The key of a sustaining focus that is free to carry it."""
        caster = self.scene.current(self.scene.actor)
        busy = {each.details.get("focus") for each in sustaining.kept_by(caster)}
        fitting = (
            foci.key_of(each)
            for each in foci.active(stats.of(self.scene.now, caster), "sustaining")
            if each.option == self.spell.category and each.level >= self.drain
        )
        return next((key for key in fitting if key not in busy), "")


def _details(scene: Scene, order: Casting) -> dict[str, int | str]:
    """What later rules ask of a spell in force. Each of its effects has them."""
    world, spell = scene.world, order.spell
    wall = world.settings.barriers[order.choice].structure if spell.choice == "wall" else 0
    optional: dict[str, int | str] = {
        "result": spell.result,
        "base": wall + stats.value(world, scene.actor, "magic") * spell.adds_magic,
        "radius": order.radius,
        "spot": sustaining.spot(world, order.area and order.area.aim),
        "barrier": spell.barrier,
        "controls": spell.controls,
        "finds": spell.finds,
        "resisted_by": " ".join(spell.resisted_by),
        "fools": ("the living" if spell.mana else "all") * spell.illusory,
    }
    return {
        "spell": spell.key,
        "category": spell.category.value,
        "choice": order.choice,
        "began": scene.now.clock,
        "per_hit": str(spell.per_hit),
    } | {name: value for name, value in optional.items() if value}


PROCEDURES: dict[Procedure, Callable[[Working], None]] = {
    Procedure.ENHANCE: Working.enhance,
    Procedure.BOOST: Working.boost,
    Procedure.DETECT: Working.detect,
    Procedure.PLACE: Working.place,
    Procedure.AREA: Working.place,
}
