"""Spirits at the table: their coming and going, their services and their powers."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import map_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.magic import sustaining, talent, targeting, workings
from shadowtable.rulesets.sr2.magic.state import ASTRAL, Bond, Talent
from shadowtable.rulesets.sr2.magic.tables import Does, Range, Spell, Spirit
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.magic.workings import Working
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

LEAVES, LINGERS, BUSY = "spirit-leaves", "elemental-lingers", "holding-a-spell"
SPENT = "its Force spent"
UNSEEN = Effect(ASTRAL, "In astral space", about="Only magic reaches it, and it touches nothing physical.")

action = Actions(Faculty.MAGIC)


def kind_of(world: World, spirit: Character) -> Spirit:
    assert spirit.build.spirit is not None
    kind: Spirit = world.settings.row(spirit.build.spirit)
    return kind


def of(world: World, master: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.talent.master == master.id and each.build.spirit]


def _serving(world: World, master: Character) -> list[Character]:
    return [each for each in of(world, master) if not stats.is_out(each)]


def appear(scene: Scene, bond: Bond, *, manifest: bool, loose: bool = False) -> Character:
    """It serves the actor, unless it is `loose`."""
    master, kind = scene.actor, scene.world.settings.spirits[bond.kind]
    spirit = Character(
        name=kind.name,
        build=Build(picks=(Pick("spirits", kind.key, bond.force),)),
        npc=master.npc or loose,
        hidden=master.hidden,
        effects=() if manifest else (UNSEEN,),
    )
    if not loose:
        served = Talent(master=master.id, services=bond.services)
        spirit = replace(spirit, stance=master.stance, owner="" if master.npc else master.id, talent=served)
    spirit = stage.arrive(scene, spirit)
    if not kind.aids:
        scene.schedule(LEAVES, spirit, talent.until_twilight(scene.now), why="with the turning of the sun")
    elif not loose:
        scene.schedule(LINGERS, spirit, DAY)
    return spirit


def weaken(scene: Scene, spirit: Character, by: int) -> int:
    """Returns the Force that it has left. With none, it is the caller's to send away."""
    build = scene.current(spirit).build
    assert build.spirit is not None
    force = build.spirit.level - by
    picks = tuple(replace(pick, level=max(1, force)) if pick is build.spirit else pick for pick in build.picks)
    scene.edit(spirit).build = replace(build, picks=picks)
    return force


def send_away(scene: Scene, spirit: Character, why: str, *, for_good: bool = True) -> None:
    scene.schedule(LEAVES, spirit, why=why, back="" if for_good else "on")


@action(LEAVES, "A spirit leaves", by=By.QUEUE, topic="spirits")
def leaves(scene: Scene) -> None:
    spirit, why, back = scene.actor, scene.ask.fixed("why"), scene.ask.fixed("back")
    scene.declare(f"{spirit.name} leaves")
    scene.say(f"{spirit.name} is gone, {why}.", verdict=f"{spirit.name} leaves")
    served, master = spirit.talent, scene.now.characters.get(spirit.talent.master)
    if back and master and served.services and (pick := spirit.build.spirit):
        bond = Bond(pick.key, pick.level + served.lent + served.sapped, served.services, spent=why == SPENT)
        scene.edit(master).talent = replace(master.talent, bound=(*master.talent.bound, bond))
    sustaining.part(scene, spirit)
    stage.vanish(scene, spirit)


def disrupt(scene: Scene, who: Character) -> None:
    if who.build.spirit:
        send_away(scene, who, "disrupted")


def _serve(scene: Scene, spirit: Character) -> int:
    """Count one service off, and return how many are left."""
    served = scene.current(spirit).talent
    left = max(0, served.services - 1)
    scene.edit(spirit).talent = replace(served, services=left)
    owed = counted(left, "more service") if left else "no more services"
    scene.say(f"{spirit.name} owes {owed}.", spirit, audience=numbers_audience(spirit))
    return left


def _owes(scene: Scene, spirit: Character) -> None:
    if not spirit.talent.services:
        scene.disallow(f"{spirit.name} owes no more services.")


def settle(scene: Scene) -> None:
    """A whole fight is one service, if it did more than stand by."""
    for who, _turn in scene.now.fighters():
        if who.talent.fought:
            scene.edit(who).talent = replace(who.talent, fought=False)
            if not _serve(scene, who):
                send_away(scene, who, "its services done")


@action(LINGERS, "An elemental stays a day", by=By.QUEUE, topic="spirits")
def lingers(scene: Scene) -> None:
    spirit = scene.actor
    scene.declare(f"{spirit.name} has stayed another day")
    if _serve(scene, spirit):
        scene.schedule(LINGERS, spirit, DAY)
    else:
        send_away(scene, spirit, "its services done")


def _is_busy(world: World, spirit: Character) -> bool:
    """It does one service at a time."""
    return world.fighting(spirit) or spirit.effect(BUSY) is not None


def helper(world: World, mage: Character, category: str) -> Character | None:
    """An elemental that is at hand and free to help with spells of this category."""
    free = (each for each in _serving(world, mage) if not _is_busy(world, each))
    willing = (each for each in free if each.talent.services or each.talent.lent)
    return next((each for each in willing if kind_of(world, each).aids == category), None)


def lend(scene: Scene, spirit: Character, dice: int) -> None:
    """One service buys all its Force."""
    if not spirit.talent.lent:
        _serve(scene, spirit)
    force, served = weaken(scene, spirit, dice), scene.current(spirit).talent
    scene.edit(spirit).talent = replace(served, lent=served.lent + dice - (force < 1))
    if force < 1:
        send_away(scene, spirit, SPENT, for_good=False)


def spend_on_study(scene: Scene, spirit: Character) -> None:
    if not _serve(scene, spirit):
        send_away(scene, spirit, "its services done")


@action("order-spirit", "Order a spirit", group=MAGIC, offered=_serving, topic="spirits")
def order_spirit(scene: Scene) -> None:
    ask, world, master = scene.ask, scene.world, scene.actor
    spirit = ask.character("spirit", "Spirit", _serving(world, master))
    kind = kind_of(world, spirit)
    held = [each for each in sustaining.held(master) if each.details["category"] == kind.aids]
    orders = {"leave": "Wait to be called again" if kind.aids else "Go, and owe nothing more"}
    if not _is_busy(world, spirit):
        orders = ({"sustain": "Sustain a spell: a service"} if held else {}) | orders
        orders = ({"fight": "Join the fight: a service, when it is over"} if world.fight else {}) | orders
    order = ask.one("order", "Order", orders, None if spirit.talent.services else "leave")
    burden = sustaining.ask_burden(scene, held) if order == "sustain" else None
    if order != "leave":
        _owes(scene, spirit)
    ask.note(f"Services owed: {spirit.talent.services or 'none'}. Its powers are on its own sheet.")
    scene.declare(f"{master.name} gives {spirit.name} an order", costs.takes(costs.SIMPLE), about=[spirit])
    if burden:
        ends = scene.now.clock + talent.rating(world, spirit) * COMBAT_TURN
        name = f"{burden.details['spell']}, held by an elemental"
        sustaining.hand_over(scene, burden, name, ends)
        scene.affect(spirit, Effect(BUSY, "Holding a spell", ends=ends))
        scene.say(f"{spirit.name} takes the spell over.", spirit, verdict="Spell handed over", tone=Tone.EFFECT)
        _serve(scene, spirit)
    elif order == "fight":
        stage.join_fight(scene, spirit)
    else:
        if spirit.talent.fought:
            _serve(scene, spirit)
        send_away(scene, spirit, "dismissed", for_good=not kind.aids)


@action("manifest", "Manifest or fade", group=MAGIC, offered=lambda _, who: who.build.spirit, topic="spirits")
def manifest(scene: Scene) -> None:
    spirit, astral = scene.actor, planes.is_astral(scene.actor)
    doing = "manifests" if astral else "fades into astral space"
    scene.ask.verb = "Manifest" if astral else "Fade"
    scene.declare(f"{spirit.name} {doing}", costs.takes(costs.SIMPLE))
    if astral:
        scene.lift(spirit, ASTRAL)
    else:
        scene.affect(spirit, UNSEEN)


class Use(NamedTuple):
    power: Spell
    targets: Sequence[str]


def powers(world: World, who: Character) -> list[Spell]:
    keys = kind_of(world, who).powers if who.build.spirit else ()
    return [world.settings.spirit_powers[key] for key in keys]


def power_pool(world: World, spirit: Character, power: Spell) -> Pool:
    """Without the target number that a target sets. An attack rolls Reaction."""
    if power.does is Does.BLAST:
        route = talent.flat("Reaction", stats.of(world, spirit).values["reaction"])
    else:
        route = talent.flat("Force", talent.rating(world, spirit))
    return talent.unaimed(world, spirit, power.name, route, "spirits")


def ask_use(scene: Scene) -> Use:
    world, spirit = scene.world, scene.actor
    power = scene.ask.row("power", "Power", powers(world, spirit))
    targets = targeting.ask_targets(scene, power)
    scene.ask.want(targets, "Choose whom it is used on.")
    if not planes.is_astral(spirit):
        map_forms.check_spell(scene, spirit, targets, touch=power.range is Range.TOUCH)
    if power.target and targets:
        working = Working(power, talent.rating(world, spirit))
        targeting.show(scene, power_pool(world, spirit, power), working, targets)
    scene.ask.note(power.about)
    return Use(power, [each.id for each in targets])


@action.ordered("spirit-power", "Use a power", ask=ask_use, group=MAGIC, offered=powers, topic="spirits")
def use_power(scene: Scene, use: Use) -> None:
    world, spirit, power = scene.world, scene.actor, use.power
    targets, working = (
        [scene.character(key) for key in use.targets],
        Working(power, talent.rating(world, spirit)),
    )
    if paid := spirit.talent.master and not world.fighting(spirit):
        _owes(scene, spirit)
        scene.ask.note("It costs a service.")
    felt = any(not each.hidden for each in targets)
    scene.declare(f"{spirit.name} uses {power.name}", costs.takes(costs.COMPLEX), felt=felt)
    scores = dict.fromkeys(use.targets, 1)
    if power.target:
        scores, _rolled = targeting.roll(scene, power_pool(world, spirit, power), working, targets)
    workings.land(scene, working, targets, scores)
    if paid:
        _serve(scene, spirit)
