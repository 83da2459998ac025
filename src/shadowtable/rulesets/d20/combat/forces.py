"""A spell or a power as it lands on someone: their save, its damage, and what it leaves on them."""

from typing import NamedTuple

from shadowtable.engine.actions.events import EffectSet
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import lingering
from shadowtable.rulesets.d20.core import planes, pools, rolling
from shadowtable.rulesets.d20.core.pools import Check
from shadowtable.rulesets.d20.health import injury
from shadowtable.rulesets.d20.health.injury import Blow
from shadowtable.rulesets.d20.magic.tables import Gift, Lasts, Power, Spell, Working
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.vocabulary import PRONE, Harm

SIDE_EFFECTS = {
    Harm.ACID: "1d4 for each Magnitude, a round later",
    Harm.COLD: "a Strength save, or half Speed and a Constitution save against exhaustion",
    Harm.FIRE: "an Intelligence save, or they burn for 1d4 for each Magnitude",
}
_SNARE_BONUSES = (0, 2, 5)  # By steps above Medium. Anything bigger is immune.
_MENTAL = ("int", "wis", "cha")


class Force(NamedTuple):
    """A power as its user sends it."""

    power: Power
    dc: int
    raised: int = 0  # Steps of Magnitude that make it stronger.
    far: bool = False
    side_effect: bool = False

    @classmethod
    def of(cls, own: Stats, power: Power) -> "Force":
        ability = power.ability if isinstance(power, Gift) else own.casting
        fixed = power.dc if isinstance(power, Gift) else 0
        return cls(power, fixed or 8 + own.proficiency + own.modifier(ability))

    @property
    def magnitude(self) -> int:
        return (
            (self.power.cost if isinstance(self.power, Spell) else 0)
            + self.raised
            + self.far
            + self.side_effect
        )

    @property
    def mana(self) -> bool:
        return isinstance(self.power, Spell) and self.power.mana


def touches(world: World, actor: Character, who: Character, force: Force) -> bool:
    power = force.power
    if power.mind and not who.build.kind.living:
        return False
    if power.harm is Harm.POISON and power.inflicts and stats.of(world, who).guard(Harm.POISON).immune:
        return False
    return planes.reaches(world, actor, who, mana=force.mana)


def untouched(scene: Scene, who: Character) -> None:
    scene.say(f"It does nothing to {who.name}.", who, verdict="No effect")


def save_against(scene: Scene, force: Force, who: Character) -> Check:
    power = force.power
    given = pools.USUAL.tagged(Harm.POISON.value) if power.harm is Harm.POISON else pools.USUAL
    check = pools.save(scene.world, who, power.save or "dex", given)
    unhurt = power.dice == "0" and power.save in _MENTAL
    return check.helped("Astral" * (unhurt and planes.meets_the_form(scene.actor, who)))._replace(
        topic="powers"
    )


def resists(scene: Scene, force: Force, who: Character) -> bool:
    return bool(force.power.save) and rolling.passes(scene, save_against(scene, force, who), force.dc)


def befall(scene: Scene, force: Force, who: Character, rolled: int, *, saved: bool) -> None:
    power = force.power
    amount = (rolled // 2 if power.halves else 0) if saved else rolled
    if saved and not amount:
        scene.say(f"{who.name} resists.", who, verdict="Resisted")
    if amount:
        injury.hurt(scene, who, Blow(amount, power.harm, resisted=planes.meets_the_form(scene.actor, who)))
    if not saved:
        afflict(scene, force, who)


def after_a_hit(scene: Scene, force: Force, who: Character) -> None:
    """What a bolt or a weapon does besides its damage. A bolt has hit, and allows no save."""
    if scene.current(who).dead or not touches(scene.world, scene.actor, who, force):
        return
    if force.power.working is Working.SNARE:
        snare(scene, force, who)
    elif force.power.working is Working.BOLT:
        afflict(scene, force, who)
    else:
        befall(scene, force, who, 0, saved=resists(scene, force, who))


def afflict(scene: Scene, force: Force, victim: Character, **details: int) -> None:
    power, who, rows = force.power, scene.current(victim), scene.now.settings.conditions
    if who.dead:
        return
    # A condition that they have for another reason is not cut short.
    new = (key for key in power.inflicts if not (had := who.effect(key)) or "power" in had.details)
    effects = [rows[key].effect() for key in new]
    if power.modifiers or (power.working is Working.WARD and not power.inflicts):
        more = force.raised * power.more_effect if isinstance(power, Spell) else 0
        effects.append(
            replace(
                power.effect(), modifiers=tuple(replace(each, by=each.by + more) for each in power.modifiers)
            )
        )
    for effect in effects:
        scene.affect(who, effect if effect.key == PRONE else _lasting(scene, force, who, effect, details))
    if effects:
        tone = Tone.GOOD if power.working is Working.WARD else Tone.EFFECT
        names = listed(each.name for each in effects)
        scene.say(f"{who.name}: {names}.", scene.actor, who, verdict=effects[0].name, tone=tone)
        scene.tell(EffectSet(who.id))
    if force.side_effect:
        _side_effect(scene, force, who)


def _lasting(scene: Scene, force: Force, who: Character, effect: Effect, more: dict[str, int]) -> Effect:
    power, world = force.power, scene.now
    details: dict[str, int | str] = {"power": power.key, **more}
    if power.ends_on:
        details["ends_on"] = power.ends_on
    if power.saves_again and power.save:
        details |= {"save": power.save, "dc": force.dc, "toxin": int(power.harm is Harm.POISON)}
        effect = replace(effect, doing="until they save, as a turn ends")
    if isinstance(power, Spell):
        details["magnitude"] = force.magnitude
    effect = replace(effect, source=scene.actor_id, details=details)
    if power.lasts is not Lasts.ROUNDS:
        timer = who if power.lasts is Lasts.THROUGH_THEIR_TURN else scene.actor
        return lingering.timed(world, effect, power.lasts, timer)
    ends = world.clock + power.rounds * ROUND if power.rounds else None
    return replace(effect, ends=ends, kept_up=isinstance(power, Spell))


def snare(scene: Scene, force: Force, who: Character) -> None:
    steps = max(0, stats.of(scene.world, who).size.steps)
    if steps >= len(_SNARE_BONUSES):
        scene.say(f"{who.name} is too big to be held.", who, verdict="Too big")
        return

    def avoids(ability: str) -> bool:
        check = pools.save(scene.world, who, ability).plus("Size", _SNARE_BONUSES[steps])
        return rolling.passes(scene, check._replace(topic="powers"), force.dc)

    if avoids("str"):
        scene.say(f"{who.name} tears free.", who, verdict="Tears free")
        return
    if not avoids("dex"):
        scene.affect(who, scene.now.settings.conditions[PRONE].effect())
    afflict(scene, force, who, bonus=_SNARE_BONUSES[steps] + 1)


def _side_effect(scene: Scene, force: Force, who: Character) -> None:
    def fails(ability: str) -> bool:
        return not rolling.passes(
            scene, pools.save(scene.world, who, ability)._replace(topic="spells"), force.dc
        )

    harm = force.power.harm
    if harm is Harm.ACID:
        scene.schedule("burns", who, ROUND, dice=str(force.magnitude), harm=harm.value, of=scene.id)
    elif harm is Harm.FIRE and fails("int"):
        details: dict[str, int | str] = {
            "power": lingering.BURNING,
            "save": "dex",
            "dc": force.dc,
            "dice": force.magnitude,
        }
        doing, ends = f"{force.magnitude}d4 each turn", scene.now.clock + 10 * ROUND
        scene.affect(who, Effect(lingering.BURNING, "Burning", ends=ends, doing=doing, details=details))
        scene.say(f"{who.name} catches fire.", who, verdict="On fire", tone=Tone.PHYSICAL)
    elif harm is Harm.COLD and fails("str"):
        chill = Effect("chilled", "Chilled", (Modifier("half-speeds", -1),))
        scene.affect(who, lingering.timed(scene.now, chill, Lasts.THROUGH_OWN_TURN, scene.actor))
        scene.say(f"{who.name} is slowed by the cold.", who, verdict="Chilled", tone=Tone.EFFECT)
        if who.build.kind.living and fails("con"):
            injury.set_exhaustion(scene, who, scene.current(who).exhaustion + 1)
