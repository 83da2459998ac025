"""Damage landing on a character, and coming off again."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Befell, Fell
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.health import rules
from shadowtable.rulesets.minced.health.rules import Loss
from shadowtable.rulesets.minced.state import Character, Harm, Scene, World
from shadowtable.rulesets.minced.tables import Damage, Element

action = Actions()


def hurt(
    scene: Scene,
    target: Character,
    raw: int,
    kind: Damage,
    element: Element = Element.NONE,
    *,
    pierce: int = 0,
    astral: bool = False,
) -> Loss:
    """One hit, before whatever reduces it. `pierce` is the Armor that it ignores.

    An `astral` hit finds a projecting magician where they are, and any other only the body that they left.
    """
    target, settings = scene.current(target), scene.now.settings
    if kind is Damage.STUN:
        stun(scene, target, raw)
    if kind is Damage.STUN or raw <= 0 or target.dead:
        return Loss(0, 0)
    lost = rules.loss(settings, raw, stats.guard(scene.now, target, kind, element, pierce))
    lost = lost if target.build.kind.living else Loss(lost.hp_lost, 0)
    if not lost.hp_lost:
        scene.say(f"{target.name} is unharmed.", target, verdict="No harm done")
        return lost
    wounded = f", and takes wound modifier {lost.wound}" if lost.wound else ""
    scene.say(
        f"{target.name} loses {lost.hp_lost} HP to {raw} {kind} damage{wounded}.",
        target,
        audience=numbers_audience(target),
        verdict=f"{lost.hp_lost} HP lost",
        tone=Tone.PHYSICAL,
    )
    harm = target.harm
    wound = harm.wound + lost.wound if settings.wounds_add else max(harm.wound, lost.wound)
    harm = replace(harm, hp_lost=harm.hp_lost + lost.hp_lost, wound=wound, treated=())
    torn_apart = astral and lost.wound > 0 and _dies_in_astral_space(scene.now, replace(target, harm=harm))
    if torn_apart:
        scene.say(f"{target.name}'s astral form is torn apart.", target)
    set_harm(scene, target, harm, fatal=torn_apart)
    return lost


def _dies_in_astral_space(world: World, character: Character) -> bool:
    return character.effect(stats.PROJECTING) is not None and stats.wound(world, character) >= rules.CRITICAL


def stun(scene: Scene, target: Character, amount: int) -> None:
    target = scene.current(target)
    if amount > 0 and target.build.kind.living and not target.dead:
        scene.say(
            f"{target.name} takes {amount} stun.",
            target,
            audience=numbers_audience(target),
            verdict=f"Stun now {target.harm.stun + amount}",
            tone=Tone.STUN,
        )
        set_harm(scene, target, replace(target.harm, stun=target.harm.stun + amount))


def heal(scene: Scene, patient: Character, hp: int, wound: int = 0, *, by: str = "") -> None:
    """`by` names a treatment that works once for each wound. What fatigue did stays while its cause lasts."""
    patient = scene.current(patient)
    harm = patient.harm
    hp = max(0, min(hp, harm.hp_lost - (harm.worn_down if patient.hardships else 0)))
    wound = min(wound, harm.wound)
    if hp or wound:
        mended = [*([f"regains {hp} HP"] if hp else []), *([f"sheds {wound} wound modifier"] if wound else [])]
        scene.say(
            f"{patient.name} {' and '.join(mended)}.",
            patient,
            audience=numbers_audience(patient),
            verdict=f"Healed: {hp} HP" if hp else "Wound eased",
            tone=Tone.GOOD,
        )
    healed = replace(
        harm,
        hp_lost=harm.hp_lost - hp,
        wound=harm.wound - wound,
        worn_down=min(harm.worn_down, harm.hp_lost - hp),
        treated=(*harm.treated, by) if by else harm.treated,
    )
    set_harm(scene, patient, healed)


def healing_successes(world: World, patient: Character, rolled: int) -> int:
    """What a healer's successes are worth to this patient."""
    return rolled and rolled + stats.value(world, patient, "healing")


def set_harm(scene: Scene, character: Character, harm: Harm, *, fatal: bool = False) -> None:
    before = scene.current(character)
    most = stats.value(scene.now, before, "hp")
    after = scene.edit(before)
    after.harm = replace(harm, hp_lost=most) if harm.hp_lost > most else harm
    after.dead = harm.hp_lost >= most or before.dead or fatal
    announce(scene, before)


def kill(scene: Scene, character: Character) -> None:
    before = scene.current(character)
    scene.edit(character).dead = True
    announce(scene, before)


def announce(scene: Scene, before: Character) -> None:
    """Tell how a character's state has changed, and let the other chapters know of a fall."""
    world, after = scene.now, scene.current(before)
    was_out, out = stats.is_out(world, before), stats.is_out(world, after)
    died = after.dead and not before.dead
    if died:
        scene.say(
            f"{after.name} {'dies' if after.build.kind.living else 'is destroyed'}.",
            after,
            verdict="Dead" if after.build.kind.living else "Destroyed",
            tone=Tone.PHYSICAL,
        )
    elif not after.dead:
        told = scene.answerer.reads and after.harm.wound > before.harm.wound
        if told and (worse := injury(world, after)) != injury(world, before):
            scene.say(f"{after.name} has a {worse}.", after)
        if out != was_out:
            scene.say(
                f"{after.name} {'is knocked out' if out else 'comes round'}.",
                after,
                verdict="Down" if out else "Comes round",
                tone=Tone.PHYSICAL if out else Tone.GOOD,
            )
    if died or (out and not was_out):
        stage.let_go(scene, after)
        scene.schedule("fallen", after)


def effects_changed(scene: Scene, event: Befell) -> None:
    announce(scene, scene.character(event.who))


@action("fallen", "Down", by=By.QUEUE, quiet=True)
def fallen(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} is down")
    scene.tell(Fell(scene.actor_id))


def injury(world: World, character: Character) -> str:
    return rules.injury(stats.wound(world, character))
