"""What stands between a spell and its target: other magicians, and the target's own will."""

from collections.abc import Sequence

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import costs, turns
from shadowtable.rulesets.x07.combat.pools import astral_dodge, cannot_dodge, dodge_pool
from shadowtable.rulesets.x07.core import planes, pools, rolling
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.magic import talent
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, Scene, World


def resistance(world: World, target: Character) -> Pool:
    pool = pools.unmodified(world, target, "Spell resistance", ("wil",), "casting")
    return replace(pool, dice=pool.dice.including(stats.stat(world, target, "astral_armor").parts))


def opposition(world: World, caster: Character, spell: Spell, target: Character) -> Pool | None:
    """What an unwilling target rolls, if anything."""
    if spell.area and planes.is_astral(target) and planes.sees_astrally(caster):
        return astral_dodge(world, target)
    if spell.area:
        return None if cannot_dodge(world, target) else dodge_pool(world, target)
    return resistance(world, target) if planes.has_aura(target) else None


def margin(scene: Scene, spell: Spell, target: Character, scored: int) -> int:
    """The hits that are left once an unwilling target has rolled."""
    pool = opposition(scene.world, scene.actor, spell, target)
    if pool is None or scored <= 0:
        return scored
    play = scene.play(
        pool.settings, defence=lambda _: pool.harder("Caster's hits", scored).roller(rolling.defence_verdict)
    )
    return checks.resist(play, scored, pool.check)


def spell_defence(world: World, magician: Character) -> Pool:
    pool = pools.skill(world, magician, "sorcery").plus("Shielding", talent.metamagic(magician, "shielding"))
    return replace(pool, title="Spell defence", topic="spell-defence", needs=Faculty.MAGIC)


def ward_off(scene: Scene, spell: Spell, targets: Sequence[Character], scored: int) -> int:
    """Offer spell defence to each magician on the targets' side. Returns the hits that get past them."""
    world, caster = scene.world, scene.actor
    sides = {target.side for target in targets if target.id != caster.id}
    for magician in scene.others():
        near = world.fighting(magician) or not world.fighting(caster)
        ready = magician.side in sides and magician.build.is_magician and costs.can_disrupt(world, magician)
        if scored > 0 and near and ready and _steps_in(scene, magician, spell):
            removed = min(scored, rolling.roll(scene, spell_defence(world, magician)))
            if not removed and scene.hindrance(magician, Faculty.MAGIC):
                continue
            costs.disrupt(scene, magician)
            scene.say(f"{magician.name} wards off {counted(removed, 'hit')}.", magician)
            scored -= removed
    return scored


def _steps_in(scene: Scene, magician: Character, spell: Spell) -> bool:
    """Unasked, a magician defends unless that would give them away or lose them their action."""
    world, turn = scene.world, scene.world.turn(magician)
    affordable = turn is None or turn.done or turns.score(world, magician, turn) > costs.DISRUPTION
    usual = affordable and not magician.hidden and magician.opposes(scene.actor)
    options = {"defend": f"Defend{f', −{costs.DISRUPTION} initiative' if turn else ''}", "pass": "Let it pass"}
    question = f"Spell defence against {'a spell' if scene.actor.hidden else spell.name}, if you are near"
    default = "defend" if usual else "pass"
    return scene.choose(magician, question, options, default, needs=Faculty.MAGIC, unable="pass") == "defend"
