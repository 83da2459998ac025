"""Spells, and the Magic Points that they cost. Once a bolt is chosen, it is an attack like any other."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import arms, attacks, costs, lingering, powers
from shadowtable.rulesets.d20.combat.blows import Shot
from shadowtable.rulesets.d20.combat.forces import SIDE_EFFECTS, Force
from shadowtable.rulesets.d20.combat.powers import Use
from shadowtable.rulesets.d20.magic.tables import Spell, Working
from shadowtable.rulesets.d20.settings import ROUND, Settings
from shadowtable.rulesets.d20.state import Character, Plane, Scene, World

Casting = Shot | Use

action = Actions(Faculty.MAGIC)


def points_left(world: World, who: Character) -> int:
    """Or casts, where a campaign counts those."""
    return max(0, stats.of(world, who).magic_points - who.spent.spells)


def price(settings: Settings, magnitude: int) -> int:
    return magnitude if settings.magic_points else min(1, magnitude)


def known(world: World, who: Character) -> list[Spell]:
    return stats.of(world, who).spells


def can_cast_now(world: World, who: Character) -> bool:
    if not ((turn := world.turn(who)) and known(world, who)):
        return False
    return (
        world.is_up(who) and not turn.acted if who.plane is Plane.PROJECTING else costs.has_action(world, who)
    )


def ask_casting(scene: Scene) -> Casting:
    ask, world, actor, own = scene.ask, scene.world, scene.actor, stats.of(scene.world, scene.actor)
    spell = ask.row("spell", "Spell", own.spells, attacks.latest(world, actor).get("weapon"))
    force = _ask_magnitude(scene, spell)
    if cost := price(world.settings, force.magnitude):
        unit = "Magic Point" if world.settings.magic_points else "cast"
        ask.note(f"It costs {cost} of {counted(points_left(world, actor), unit)} left until a long rest.")
    if spell.concentrates:
        for name in {effect.name: None for effect in stats.kept_up_by(world, actor)}:
            ask.note(f"{name} will end: a caster concentrates on one spell at a time.")
    if spell.working is not Working.BOLT:
        return powers.ask_use(scene, force)
    shot = attacks.ask_shot(scene, attacks.ask_target(scene), arms.bolt(own, spell, force.raised))
    return shot._replace(force=force)


def _ask_magnitude(scene: Scene, spell: Spell) -> Force:
    ask, own = scene.ask, stats.of(scene.world, scene.actor)
    force, room = Force.of(own, spell), own.proficiency - spell.cost
    if not (scene.world.settings.magic_points and spell.cost and room > 0):
        return force
    if spell.more_dice or spell.more_targets or spell.more_effect:
        strength = ask.scale("magnitude", "Magnitude", range(spell.cost, own.proficiency + 1), spell.cost)
        force = force._replace(raised=strength - spell.cost)
    if spell.has_options and spell.working is Working.BLAST:
        side = SIDE_EFFECTS.get(spell.harm)
        force = force._replace(
            far=ask.switch("far", f"+1 Magnitude: a range of {2 * spell.feet:,} ft"),
            side_effect=bool(side) and ask.switch("side_effect", f"+1 Magnitude: {side}"),
        )
    return force


@action.ordered("cast", "Cast a spell", ask=ask_casting, group="Magic", offered=known, topic="spells")
def cast(scene: Scene, casting: Casting) -> None:
    force = casting.force

    def pay(scene: Scene) -> None:
        lingering.end_on(scene, scene.actor, "attack-or-spell")
        if force and isinstance(force.power, Spell):
            _pay_for(scene, force.power, force.magnitude)

    if isinstance(casting, Shot):
        attacks.attack.carry_out(scene, casting._replace(costs=(pay,)) if force else casting)
    else:
        powers.carry_out(scene, casting, "casts", pay)


def _pay_for(scene: Scene, spell: Spell, magnitude: int) -> None:
    most = stats.of(scene.now, scene.actor).proficiency
    if magnitude > most:
        scene.disallow(f"That is Magnitude {magnitude}, and {scene.actor.name} can reach {most}.")
    spend(scene, price(scene.now.settings, magnitude))
    if spell.concentrates:
        stage.let_go(scene, scene.actor)


def spend(scene: Scene, points: int) -> None:
    if not points:
        return
    who = scene.current(scene.actor)
    if points > (left := points_left(scene.now, who)):
        has = counted(left, "Magic Point") if scene.now.settings.magic_points else "no casts"
        scene.disallow(f"{who.name} has {has} left until a long rest.")
    scene.edit(who).spent = replace(who.spent, spells=who.spent.spells + min(points, left))
    if points >= left and who.owner and who.build.kind is Kind.SPIRIT:
        scene.schedule("spirit-leaves", who, ROUND)


@action(
    "let-go", "Stop concentrating", group="Magic", offered=stats.kept_up_by, needs=Faculty.MIND, topic="spells"
)
def let_go(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stops concentrating")
    stage.let_go(scene, scene.actor)
