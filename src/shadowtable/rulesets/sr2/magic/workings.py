"""What a spell or a spirit's power does to those whom it reaches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import hulls
from shadowtable.rulesets.sr2.combat import rules as combat
from shadowtable.rulesets.sr2.core import gait, rolling
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.hindrances import is_dying
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.magic import defence, detection, mending, rules, sustaining, talent
from shadowtable.rulesets.sr2.magic.tables import CHOSEN, Does, Spell
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, TARGET, VOCABULARY

HALF_IMPACT = "half_impact"
SENSING, FOOTING = 4, 3
VEHICLE = Part("A vehicle", 8)


class Working(NamedTuple):
    spell: Spell
    force: int  # As it works, with what a fetish or exclusivity adds.
    choice: str = ""  # What the spell leaves to its caster: an attribute, a weight or what is sought.
    exclusive: bool = False
    burden: str = ""  # The key of the one that it hangs on, if an earlier action left that.

    @property
    def code(self) -> Code:
        return Code(self.force, self.spell.damage.step, self.spell.stun)

    @property
    def changes(self) -> list[str]:
        return [self.choice if each == CHOSEN else each for each in self.spell.changes]

    def target(self, world: World, subject: Character, *, secret: bool) -> list[Part]:
        """Its target number at one subject."""
        spell, own = self.spell, stats.of(world, subject)
        name = self.choice if spell.against == CHOSEN else spell.against
        if subject.build.vehicle and spell.does is Does.WOUND:
            base = VEHICLE
        elif name == "essence":
            essence = stats.essence(own.settings, own.build)
            base = Part(f"{spell.target} less Essence", spell.target - int(essence), secret=secret)
        elif name in own.values and spell.resisted:
            base = Part(f"Their {ATTRIBUTES.get(name, name)}", own.values[name], secret=secret)
        elif name in own.values:
            base = Part(f"Twice their {own.explained[name].name}", 2 * own.values[name], secret=secret)
        else:
            base = Part(spell.name, spell.target)
        return [base, *(own.modifiers(("being_enchanted",), TARGET) if spell.hostile else ())]

    def obstacle(self, world: World, subject: Character) -> str:
        if self.spell.mends:
            return mending.obstacle(world, self.spell, subject)
        if self.spell.over_cyberware:
            return ""
        ware = (world.settings.row(pick) for pick in subject.build.picked("ware"))
        wired = any(modifier.on in self.changes for row in ware for modifier in row.modifiers)
        return f"{self.spell.name} does not work on top of {subject.name}'s cyberware." if wired else ""


def land(scene: Scene, working: Working, targets: Sequence[Character], scores: Mapping[str, int]) -> None:
    """`scores` has the successes against each. A spell that holds burdens the actor."""
    cast = working.spell
    if scene.actor.hidden:
        working = working._replace(spell=replace(cast, name="Unseen magic", about=""))
    spell = working.spell
    reached = [each for each in targets if scores[each.id]]
    given = defence.ward(scene, spell, reached) if spell.resisted else {}

    def reach(target: Character) -> None:
        net: int | None = scores[target.id]
        if not net:
            scene.say(f"{spell.name} does not reach {target.name}.", target, verdict="No effect")
            return
        if spell.resisted or spell.does is Does.WOUND:
            net = defence.margin(scene, spell, working.force, target, net, given.get(target.id, 0))
        if net is None:
            scene.say(f"{target.name} resists {spell.name}.", target, verdict="Resisted")
        else:
            _take_hold(scene, working, target, net)

    scene.each(targets, reach)
    if (spell.sustained or spell.mends) and not working.burden:
        # An area stays up with nobody in it, or its burden would tell that it had caught someone hidden.
        area = spell.spreads and not scene.actor.build.spirit
        sustaining.sustain(scene, cast, "Over an area" * area, exclusive=working.exclusive)


def land_on_things(scene: Scene, working: Working, successes: int) -> None:
    spell, caster = working.spell, scene.actor
    if spell.harms:
        level = health.level_name(min(health.DEADLY, working.code.level + successes // 2))
        scene.say(f"What it strikes takes {level} damage.", verdict=f"{level} damage", tone=Tone.PHYSICAL)
        return
    doing = _doing(working, rules.amount(spell, working.force, successes, talent.rating(scene.world, caster)))
    scene.say(f"{spell.name} takes hold.", verdict="Takes hold", tone=Tone.EFFECT)
    scene.say(f"{doing}.", audience=numbers_audience(caster))
    if spell.sustained:
        sustaining.sustain(scene, spell, doing, exclusive=working.exclusive)


def _doing(working: Working, amount: int) -> str:
    doing = working.spell.doing.replace("#", f"{amount:,}").replace("@", working.choice)
    return doing or f"Strength of effect {amount}"


def _take_hold(scene: Scene, working: Working, target: Character, net: int) -> None:
    spell, world = working.spell, scene.world
    match spell.does:
        case Does.WOUND:
            level = rules.wound_level(world.settings, working.code, net, stats.of(world, target).values["body"])
            injury.suffer(scene, target, working.code, level)
            if target.build.vehicle:
                hulls.after_a_hit(scene, target, level)
        case Does.BLAST:
            _blast(scene, working.code, target, net)
        case Does.TREAT | Does.HEAL:
            mending.begin(scene, spell, target, net)
        case Does.CURE:
            _cure(scene, spell, target)
        case Does.TRIP:
            _trip(scene, spell, target)
        case Does.SENSE:
            _sense(scene, working, target)
        case Does.STABILISE:
            if dying := is_dying(scene.current(target)):
                injury.stabilise(scene, target)
                scene.say(f"{target.name} is stable.", target, verdict="Stable", tone=Tone.GOOD)
            if spell.sustained:
                _affect(scene, working, target, net)
            elif not dying:
                scene.say(f"{target.name} is not dying.", target, verdict="No effect")
        case Does.PACE:
            pace = gait.FASTER if scene.actor.stands_with(target) else gait.SLOWER
            _affect(scene, working._replace(choice=pace), target, net)
        case Does.EFFECT | Does.CONTROL | Does.PROBE | Does.LEVITATE:
            _affect(scene, working, target, net)


def _blast(scene: Scene, code: Code, target: Character, successes: int) -> None:
    if target.build.vehicle:
        hulls.strike(scene, target, code, code, successes)
        return
    play, victim, pool = injury.brace(scene, target, code, HALF_IMPACT)
    margin = combat.dodge(play, code, successes, victim, pool)
    if margin is None:
        scene.say(f"{target.name} gets out of the way.", target, verdict="Miss")
    else:
        injury.suffer(scene, target, code, health.resist(play, code, margin, victim))


def _cure(scene: Scene, spell: Spell, target: Character) -> None:
    ailment = scene.current(target).effect(spell.cures)
    if ailment and ailment.level <= spell.by:
        scene.lift(target, ailment.key)
        scene.say(f"{target.name} is cured.", target, verdict="Cured", tone=Tone.GOOD)
    else:
        scene.say(f"{target.name} has nothing that {spell.name} can cure.", target, verdict="No effect")


def _trip(scene: Scene, spell: Spell, target: Character) -> None:
    quickness = stats.of(scene.world, target).explained["quickness"]
    at = Part(spell.name, FOOTING)
    if rolling.bare(scene, target, "Keeping their feet", quickness, at, "sorcery", needs=Faculty.BODY):
        scene.say(f"{target.name} stays upright.", target, verdict="Stays up")
    else:
        scene.affect(target, scene.world.settings.conditions[injury.PRONE].effect())
        scene.say(f"{target.name} falls.", target, verdict="Falls", tone=Tone.EFFECT)


def _sense(scene: Scene, working: Working, subject: Character) -> None:
    """A second roll gives its range."""
    force, at = Part("Force", working.force), Part("Range", SENSING)
    successes = rolling.bare(scene, scene.actor, f"Range of {working.spell.name}", force, at, detection.TOPIC)
    if spell := _affect(scene, working, subject, successes):
        detection.look(scene, subject, spell)


def _affect(scene: Scene, working: Working, target: Character, net: int) -> Effect | None:
    """Returns what it does, unless that is too faint."""
    spell, caster = working.spell, scene.actor
    amount = rules.amount(spell, working.force, net, talent.rating(scene.world, caster))
    if not (amount or spell.less):
        scene.say(f"{spell.name} is too faint to matter to {target.name}.", target, verdict="No effect")
        return None
    modifiers = tuple(
        Modifier(on, amount, TARGET if on in VOCABULARY.tests else "") for on in working.changes if amount
    )
    doing = _doing(working, amount + spell.less) if spell.doing or not spell.changes else ""
    # Two boosts of a kind do not add up: the later takes the place of the earlier.
    kind = f"{'+'.join(working.changes)}:{spell.by > 0}" if spell.category == "health" else spell.key
    effect = Effect(
        f"spell:{kind}",
        f"{spell.name} ({ATTRIBUTES[working.choice]})" if spell.names_an_attribute else spell.name,
        modifiers,
        source=caster.id,
        kept_up=True,
        about=spell.about,
        doing="" if target.npc and "#" in spell.doing else doing,
        details={
            sustaining.CASTING: working.burden or sustaining.key_of(scene),
            "does": spell.does.value,
            "senses": spell.senses.value,
            "choice": working.choice,
            "amount": amount,
        },
    )
    if spell.sustained:
        scene.affect(target, effect)
    scene.say(f"{spell.name} takes hold of {target.name}.", target, verdict="Takes hold", tone=Tone.EFFECT)
    if does := doing or ", ".join(map(VOCABULARY.describe, modifiers)):
        scene.say(f"{target.name}: {does}.", target, audience=numbers_audience(target))
    return effect
