"""A drone carries out an intruder's order."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import aiming
from shadowtable.rulesets.x07.combat.blows import Blow, soak_and_hurt
from shadowtable.rulesets.x07.combat.pools import cannot_dodge, dodge_pool
from shadowtable.rulesets.x07.combat.stings import Sting
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health.hindrances import HIJACKED
from shadowtable.rulesets.x07.matrix.icons import DRONE, Device
from shadowtable.rulesets.x07.rigging.rules import impact
from shadowtable.rulesets.x07.state import Character, Scene
from shadowtable.rulesets.x07.tables import Damage

OBEY = "obey"

action = Actions()


def ask_victim(scene: Scene, device: Device) -> Character | None:
    itself = device.owner.id if device.owner and device.kind == DRONE else ""
    others = (each for each in aiming.targets(scene) if each.id != itself)
    return scene.ask.character_or_none("victim", "It attacks", others, "Nobody: it stands idle")


@action(OBEY, "A hijacked drone attacks", by=By.QUEUE, topic="implant-attacks")
def obey(scene: Scene) -> None:
    """On its own System, with its first gun, or else by ramming."""
    world, drone = scene.world, scene.actor
    target = world.characters.get(scene.ask.fixed("target"))
    if target is None or stats.is_out(world, drone):
        return
    gun = next((each for each in aiming.weapons(world, drone.without(HIJACKED)) if not each.area), None)
    own = pools.own_skill(
        stats.of(world, drone), stats.wounds(world, drone), gun.test if gun else "close_combat.ram"
    )
    pool = Pool(world.settings, drone, *own)
    dodge = None if cannot_dodge(world, target) else dodge_pool(world, target)
    scene.declare(
        f"{drone.name} turns on {target.name} ({gun.name if gun else 'ram'})",
        aiming.joins_in(drone, target),
        about=[target],
        felt=not target.hidden,
    )
    if gun:
        sting = Sting(gun.ignores_armor, gun.inflicts)
        Blow(
            pool.plus("Accuracy", gun.accuracy), target, dodge, gun.damage, gun.kind, gun.fixed, sting=sting
        ).play(scene)
        return
    damage = impact(stats.value(world, drone, "str"), drone.rig.speed)
    if Blow(pool, target, dodge, damage, Damage.STUN, not world.settings.hits_add_to_rams, close=True).struck(
        scene
    ):
        soak_and_hurt(scene, drone, impact(stats.value(world, target, "str"), drone.rig.speed), Damage.STUN)
