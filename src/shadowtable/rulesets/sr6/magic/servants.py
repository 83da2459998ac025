"""What spirits and sprites have in common: they come, owe their caller something, and go."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.magic import sustaining, talent
from shadowtable.rulesets.sr6.state import Bond, Character, Scene, World

LEAVES = "servant-leaves"

action = Actions(Faculty.MIND)


def debt(servant: Character, owed: int | None = None) -> str:
    if owed is None:
        owed = servant.bond.owed if servant.bond else 0
    unit = "service" if talent.is_spirit(servant) else "task"
    return counted(owed, unit) if owed else f"no {unit}s"


def of(world: World, master: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.bond and each.bond.master == master.id]


def arrive(scene: Scene, name: str, build: Build, form: Effect, owed: int, stays: int) -> Character:
    """Whoever plays the actor plays it."""
    master = scene.actor
    newcomer = Character(
        name=name,
        build=build,
        npc=master.npc,
        stance=master.stance,
        hidden=master.hidden,
        owner="" if master.npc else master.owner or master.id,
        effects=(form,),
        bond=Bond(master.id, owed),
    )
    servant = stage.arrive(scene, newcomer)
    scene.schedule(LEAVES, servant, stays, why="its time is up")
    scene.say(
        f"{servant.name} comes, and owes {debt(servant)}.",
        servant,
        verdict=f"Comes: {debt(servant)}",
        tone=Tone.GOOD,
    )
    return servant


def owe(scene: Scene, servant: Character, change: int, *, serving: bool | None = None) -> int:
    """What it owes after that change."""
    bond = scene.current(servant).bond or Bond("", 0)
    left = max(0, bond.owed + change)
    scene.edit(servant).bond = replace(bond, owed=left, serving=bond.serving if serving is None else serving)
    return left


def serve(scene: Scene, servant: Character) -> None:
    """It does one thing for its master. A whole fight counts as one."""
    bond = scene.current(servant).bond
    if bond and bond.master and not bond.serving:
        left = owe(scene, servant, -1, serving=scene.now.fighting(servant))
        scene.say(
            f"{servant.name} now owes {debt(servant, left)}.", servant, audience=numbers_audience(servant)
        )
        settle(scene, servant)


def settle(scene: Scene, servant: Character) -> None:
    now = scene.current(servant)
    if now.bond and not (now.bond.owed or now.bond.serving or sustaining.kept_by(now)):
        send_away(scene, servant, "it owes nothing more")


def wear_down(scene: Scene, servant: Character, net: int, fate: str) -> None:
    """Each net hit takes one from what it owes, and with nothing left it is gone."""
    if net <= 0:
        scene.say(f"{servant.name} holds on.", servant, verdict="It holds")
    elif owe(scene, servant, -net):
        scene.say(f"{servant.name} loses {debt(servant, net)}.", servant, verdict="Hold weakened")
    else:
        scene.say(f"{servant.name} is {fate}.", servant, verdict=fate.capitalize(), tone=Tone.GOOD)
        send_away(scene, servant, f"it is {fate}")


def send_away(scene: Scene, servant: Character, why: str) -> None:
    scene.schedule(LEAVES, servant, why=why)


def on_fall(scene: Scene, who: Character) -> None:
    """In a fight it lies disrupted until the end, so that nothing which waits on it is lost."""
    if who.build.force and not scene.now.fighting(who):
        send_away(scene, who, "it is disrupted")


def on_leaving(scene: Scene, master: Character) -> None:
    """A player's go with them. An NPC's are set free."""
    for each in of(scene.now, master):
        if not each.owner and each.bond:
            scene.edit(each).bond = replace(each.bond, master="")


def after_the_fight(scene: Scene) -> None:
    for each in scene.now.characters.values():
        if each.build.force and stats.is_out(scene.now, each):
            send_away(scene, each, "it is disrupted")
        elif each.bond:
            owe(scene, each, 0, serving=False)
            settle(scene, each)


@action(LEAVES, "A spirit or sprite leaves", by=By.QUEUE, topic="spirits")
def leaves(scene: Scene) -> None:
    servant = scene.actor
    scene.declare(f"{servant.name} is gone")
    scene.say(f"{servant.name} leaves: {scene.ask.fixed('why')}.", verdict=f"{servant.name} leaves")
    sustaining.drop_all(scene, scene.current(servant))
    stage.vanish(scene, servant)


@action("command", "Give an order", group="Spirits and sprites", offered=of, topic="spirits")
def command(scene: Scene) -> None:
    ask, world, master = scene.ask, scene.world, scene.actor
    able = [
        each for each in of(world, master) if each.bond and each.bond.owed and not stats.is_out(world, each)
    ]
    ordered = ask.characters("who", "To", able, able[:1])
    fight = {"fight": "Join the fight"} if world.fight else {}
    joins = ask.one("order", "Order", fight | {"other": "One clear, bounded errand"}) == "fight"
    errand = "join the fight" if joins else ask.text("errand", "What (optional)", most=100) or "run an errand"
    ask.note("An errand counts now. A fight counts when it first attacks, and a power when it is used.")
    names = listed(each.name for each in ordered)
    scene.declare(f"{master.name} gives {names} an order", costs.actions(minors=1), about=ordered)
    scene.say(f"The order: {errand}.", verdict="Ordered")
    if joins:
        # Each is paid when it first fights.
        stage.join_fight(scene, *ordered)
        return
    for each in ordered:
        scene.say(
            f"{each.name} now owes {debt(each, owe(scene, each, -1))}.", each, audience=numbers_audience(each)
        )
        settle(scene, each)


@action("dismiss", "Dismiss", group="Spirits and sprites", offered=of, topic="spirits")
def dismiss(scene: Scene) -> None:
    servant = scene.ask.character("who", "Which", of(scene.world, scene.actor))
    scene.declare(f"{scene.actor.name} dismisses {servant.name}", costs.actions(minors=1), about=[servant])
    send_away(scene, servant, "it is dismissed")
