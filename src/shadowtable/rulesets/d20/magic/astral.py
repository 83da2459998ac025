"""Going astral, and looking there."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import planes
from shadowtable.rulesets.d20.state import Character, Plane, Scene, World

action = Actions(Faculty.MAGIC)


def can_cross(world: World, who: Character) -> bool:
    own = stats.of(world, who)
    return bool(
        who.plane or who.build.kind is Kind.SPIRIT or (own.ranks["spellcasting"] and planes.perceives(own))
    )


@action("cross-planes", "Go astral, or come back", group="Magic", offered=can_cross, topic="astral")
def cross_planes(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.verb = "Come back" if actor.plane else "Go astral"
    if actor.plane:
        scene.declare(f"{actor.name} comes back from the astral", costs.action)
        scene.edit(actor).plane = Plane.PHYSICAL
        scene.say(f"{actor.name} is in the physical world.", verdict="Back again")
        return
    bodiless = actor.build.kind is Kind.SPIRIT
    scene.ask.note(
        "Only Mana spells reach the astral, or work from it." + " The body lies helpless." * (not bodiless)
    )
    scene.declare(f"{actor.name} {'goes astral' if bodiless else 'projects'}", costs.action)
    scene.edit(actor).plane = Plane.ASTRAL if bodiless else Plane.PROJECTING
    scene.say(f"{actor.name} is on the astral plane.", verdict="Gone astral", tone=Tone.EFFECT)


def can_read(world: World, who: Character) -> bool:
    return bool(who.plane) or planes.perceives(stats.of(world, who))


@action("read-aura", "Read an aura", group="Magic", offered=can_read, topic="astral")
def read_aura(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character("target", "Whose", (each for each in scene.others() if not each.dead))
    scene.declare(f"{actor.name} reads {target.name}'s aura", costs.action, about=[target])
    own = stats.of(world, target)
    signs = {
        "is a spirit": target.build.kind is Kind.SPIRIT,
        "can cast spells": own.ranks["spellcasting"],
        "is an Adept": "adept" in target.build.levels,
        "is dual-natured": own.value("dual-natured") > 0,
        "has implants": own.strain,
        "is under a spell": any("magnitude" in each.details and not each.secret for each in target.effects),
    }
    found = listed([sign for sign, shown in signs.items() if shown] or ["is mundane"])
    scene.say(f"{target.name} {found}.", actor, target, audience=player_of(actor), verdict="Aura read")


def adjourn(scene: Scene) -> None:
    for who in scene.everyone():
        if who.plane is Plane.PROJECTING and not who.dead:
            scene.edit(who).plane = Plane.PHYSICAL
            scene.say(f"{who.name} returns to their body.", who)
