"""A Persona's rolls, and dumpshock. What programs do is for the GM to say."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import EffectSet
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.core.pools import USUAL, Check
from shadowtable.rulesets.d20.health import reeling
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import STUNNED

DUMPSHOCK_DC, SHAKEN_DC, STUNNED_FOR = 15, 12, 10 * ROUND

action = Actions(Faculty.MIND)


def rolls(world: World, who: Character) -> dict[str, Check]:
    """Any Firewall gives a save, and a Persona, which runs programs, the rest."""
    own = stats.of(world, who)
    if own.value("firewall") <= 0:
        return {}
    found = {"save": pools.save(world, who, "int").plus("Firewall", own.value("firewall"))}
    if own.value("program") > 0:
        quickness = pools.terms(own, "int", "initiative" in own.skills, ("check",), USUAL)
        found["initiative"] = Check(who, "", *quickness)
        found["attack"] = Check(who, "", *pools.terms(own, "int", 1, (), USUAL), naturals=True)
    return {key: check._replace(title=f"Matrix {key}", topic="matrix") for key, check in found.items()}


@action("matrix-roll", "Roll in the Matrix", group="Rolls", offered=rolls, topic="matrix")
def matrix_roll(scene: Scene) -> None:
    ask, possible = scene.ask, rolls(scene.world, scene.actor)
    key = ask.one("roll", "Roll", {key: check.title for key, check in possible.items()})
    check = possible[key].helped(
        "Hot immersion" * (key == "initiative" and ask.switch("hot", "In hot immersion"))
    )
    dc = 0 if key == "initiative" else ask.number("dc", "To reach (0: the GM says)", 0, 50)
    if dc:
        rolling.show_against(scene, check, dc)
    else:
        rolling.show(scene, check)
    scene.declare(f"{scene.actor.name}: {check.title}")
    if dc:
        rolling.passes(scene, check, dc)
    else:
        rolling.roll(scene, check)


def sheet(world: World, character: Character) -> list[Section]:
    own = stats.of(world, character)
    items = [
        Item(
            check.title,
            signed(check.bonus.value),
            button=Button(check.title, "matrix-roll", character.id, {"roll": key}),
        )
        for key, check in rolls(world, character).items()
    ]
    if items and own.value("program") > 0:
        dc = 8 + own.value("program") + own.modifier("int") + own.value("firewall")
        items += [Item("Program DC", str(dc)), Item("Agent's programs", str(max(1, own.modifier("int") - 1)))]
    return [Section("Matrix", tuple(items), "tiles")]


def _can_be_dumped(_world: World, who: Character) -> bool:
    return who.build.kind.living and not stats.is_out(who)


@action("dumpshock", "Dumpshock", by=By.GM, group="Wounds", offered=_can_be_dumped, topic="matrix")
def dumpshock(scene: Scene) -> None:
    scene.ask.note("For a Persona at 0 Matrix HP, a crashed node, or being thrown out of a drone or vehicle.")
    _dump(scene)


def vehicle_fell(scene: Scene, vehicle: Character) -> None:
    rigger = scene.now.characters.get(vehicle.operator)
    if rigger and rigger.build.has("implants", "vehicle-rigger-control"):
        scene.schedule("dumped", rigger)


@action("dumped", "Dumpshock", by=By.QUEUE, topic="matrix")
def dumped(scene: Scene) -> None:
    if _can_be_dumped(scene.world, scene.actor):
        _dump(scene)


def _dump(scene: Scene) -> None:
    who = scene.actor
    scene.declare(f"{who.name} suffers dumpshock")
    if rolling.passes(scene, pools.save(scene.world, who, "int")._replace(topic="matrix"), DUMPSHOCK_DC):
        reeling.set_reeling(scene, who, max(SHAKEN_DC, reeling.dc(scene.now, scene.current(who))))
        scene.say(f"{who.name} is Reeling.", verdict="Reeling", tone=Tone.STUN)
        return
    scene.affect(
        who, replace(scene.now.settings.conditions[STUNNED].effect(), ends=scene.now.clock + STUNNED_FOR)
    )
    scene.tell(EffectSet(who.id))
    scene.schedule("dumpshock-fades", who, STUNNED_FOR)
    scene.say(
        f"{who.name} is Stunned for 10 rounds, and will then be Reeling.", verdict="Stunned", tone=Tone.STUN
    )


@action("dumpshock-fades", "Dumpshock fades", by=By.QUEUE, topic="matrix")
def dumpshock_fades(scene: Scene) -> None:
    if _can_be_dumped(scene.world, scene.actor):
        scene.declare(f"{scene.actor.name} comes out of dumpshock, Reeling")
        reeling.set_reeling(scene, scene.actor, DUMPSHOCK_DC)
