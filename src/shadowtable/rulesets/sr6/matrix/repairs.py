"""Mending a device."""

from shadowtable.dice.pools import Glitch
from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.downtime import waiting
from shadowtable.rulesets.sr6.matrix import persona
from shadowtable.rulesets.sr6.matrix.tables import MatrixDevice
from shadowtable.rulesets.sr6.state import Character, Device, Scene, World

action = Actions()


def damaged(world: World, mender: Character) -> dict[str, tuple[Character, MatrixDevice]]:
    """Those of their own side."""
    owners = (
        each
        for each in world.characters.values()
        if each.devices and each.stands_with(mender) and (mender.npc or not each.npc)
    )
    return {
        f"{who.id}/{device.key}": (who, device)
        for who in (() if world.fighting(mender) else owners)
        for device in persona.carried(world, who)
        if who.device(device.key).damage
    }


@action("repair-device", "Repair a device", group=persona.MENU, offered=damaged, topic="matrix-harm")
def repair(scene: Scene) -> None:
    found = damaged(scene.world, scene.actor)
    names = {key: f"{who.name}'s {each.name}" for key, (who, each) in found.items()}
    owner, device = found[scene.ask.aimed("device", "Device", names)]
    boxes = owner.device(device.key).damage
    pool, spend = rolling.ask_test(scene, pools.skill(scene.world, scene.actor, "engineering"))
    scene.ask.note(f"It takes {counted(boxes, 'hit')}, with a roll each hour. A critical glitch destroys it.")
    on_the_clock = waiting.ask(scene)
    title = f"{scene.actor.name} works on {owner.name}'s {device.name}"
    scene.declare(title, edge.earning(pool), spend.cost, about=[owner])
    total = hours = 0
    while total < boxes and hours < pool.size:
        rolled = rolling.roll(scene, pool.plus("Earlier rolls", -hours))
        if rolled.glitch is Glitch.CRITICAL:
            waiting.spend(scene, (hours + 1) * HOUR * on_the_clock)
            now = scene.current(owner)
            supplies.use_up(scene, owner, "devices", device.key)
            scene.edit(owner).devices = {key: each for key, each in now.devices.items() if key != device.key}
            scene.lift(owner, f"cybervirus:{device.key}")
            scene.say(f"The {device.name} is beyond repair.", verdict="Destroyed", tone=Tone.PHYSICAL)
            return
        total, hours = total + rolled.successes, hours + 1
    waiting.spend(scene, hours * HOUR * on_the_clock)
    if total < boxes:
        scene.say(f"After {counted(hours, 'hour')} it is no better.", verdict="Not repaired")
        return
    # One with a virus stays in quarantine.
    online = owner.device(device.key).online or not owner.as_known().effect(f"cybervirus:{device.key}")
    persona.store_device(scene, owner, device.key, Device(online))
    scene.say(f"After {counted(hours, 'hour')} it works again.", verdict="Repaired", tone=Tone.GOOD)
