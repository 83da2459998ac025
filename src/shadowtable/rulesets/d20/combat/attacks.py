"""An attack on one target: a character, or a piece of cover."""

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import likeliest_first, once_more, spared
from shadowtable.engine.model import positions
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.engine.model.world import Values, ground_between
from shadowtable.errors import IllegalError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, cover, distance, lingering, shooting
from shadowtable.rulesets.d20.combat.blows import IN_THE_OPEN, TUMBLED, LinedUp, Shelter, Shot, Sight
from shadowtable.rulesets.d20.combat.distance import CLOSE, LONG, NORMAL
from shadowtable.rulesets.d20.combat.rules import Grade
from shadowtable.rulesets.d20.core import rolling
from shadowtable.rulesets.d20.core.pools import USUAL
from shadowtable.rulesets.d20.health.hindrances import able
from shadowtable.rulesets.d20.magic.tables import Lasts
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.tables import Weapon

DEADLY_AIM = "deadly-aim"

action = Actions()


def weapons_and_bolts(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(stats.of(world, who)) if not each.radius]


def direct_weapons(world: World, who: Character) -> list[Weapon]:
    return [each for each in weapons_and_bolts(world, who) if each.group != arms.SPELL]


def latest(world: World, who: Character) -> Values:
    turn = world.turn(who)
    return turn.last if turn else {}


def ask_attack(scene: Scene) -> Shot:
    world, actor, target = scene.world, scene.actor, ask_target(scene)
    # A saved game can hold a waiting bolt that was declared as an attack.
    among = (weapons_and_bolts if scene.paid else direct_weapons)(world, actor)
    return ask_shot(scene, target, arms.ask_weapon(scene, among, latest(world, actor).get("weapon")))


@action.ordered("attack", "Attack", ask=ask_attack, group="Fight", offered=direct_weapons, topic="attacks")
def attack(scene: Scene, shot: Shot) -> None:
    world, actor, weapon = scene.world, scene.actor, shot.weapon
    lined_up = LinedUp(world, actor, shot)
    target = lined_up.target
    lined_up.show(scene)
    if weapon.two_handed and not arms.hands_free(stats.of(world, actor)):
        maimed = stats.of(world, actor).value("one-handed") > 0
        hitch = f"{actor.name} has only one." if maimed else "Put the shield away first."
        scene.disallow(f"The {weapon.name.lower()} takes both hands. {hitch}")
    if actor.effects and target and lingering.charmer(actor) == target.id:
        scene.disallow(f"{actor.name} is Charmed, and cannot attack {target.name}.")
    name = target.name if target else world.covers[shot.target].name
    if target and not lined_up.victim:
        name = f"{name}'s cover"
    verb = "fires a burst at" if shot.autofire or shot.burst else "shoots" if weapon.ranged else "strikes"
    scene.declare(
        f"{actor.name} casts {weapon.name} at {name}"
        if weapon.group == arms.SPELL
        else f"{actor.name} {verb} {name} ({weapon.name})",
        shooting.attacking(weapon, plain=not (shot.autofire or shot.mount), target=target),
        shot.stance.take,
        arms.ammunition(weapon, shot.rounds(world.settings), shot.mount),
        *shot.costs,
        lambda scene: _remember(scene, shot, target),
        about=[target],
        felt=bool(target and not target.hidden),
        audience=EVERYONE if target else cover.audience_of(world, shot.target),
    )
    lined_up.play(scene)


def _remember(scene: Scene, shot: Shot, target: Character | None) -> None:
    """The next form opens on the same, and what holds for further attacks is kept."""
    actor, fire = scene.actor, "auto" if shot.autofire else "burst" if shot.burst else "single"
    if shot.deadly and scene.now.fighting(actor) and not actor.effect(DEADLY_AIM):
        aim = Effect(DEADLY_AIM, "Deadly Aim", level=shot.deadly, doing="on single shots")
        scene.affect(actor, lingering.timed(scene.now, aim, Lasts.UNTIL_OWN_TURN, actor))
    if (
        (tumbled := actor.effect(TUMBLED))
        and tumbled.details.get("foe") == shot.target
        and not shot.weapon.ranged
    ):
        scene.lift(actor, TUMBLED)
    again = {"target": shot.target, "weapon": shot.weapon.key, "range": shot.distance, "fire": fire}
    if target and "cover" in ground_between(actor, target) and shot.weapon.ranged:
        again["cover"] = f"{'soft-' * shot.shelter.soft}{shot.shelter.grade}"
    if again != latest(scene.now, actor):
        scene.edit_turn(actor).last = again


def ask_target(scene: Scene) -> str:
    """Foes who are standing come first, and cover last."""
    actor, seat = scene.actor, scene.seat
    others = likeliest_first(scene, (each for each in scene.others() if not each.dead))
    things = cover.known(scene.world, seat)
    options = scene.ask.names(others) | {key: each.name for key, each in things.items() if not each.soft}
    if not options:
        raise IllegalError("There is nobody to attack.")
    before = latest(scene.world, actor).get("target")
    return scene.ask.victim("target", "Target", options, spared(scene), once_more(scene, before))


def ask_shot(scene: Scene, key: str, weapon: Weapon, mount: Character | None = None) -> Shot:
    """The rest of the form. `key` is a character's or a piece of cover's."""
    ask, world, actor, last = scene.ask, scene.world, scene.actor, latest(scene.world, scene.actor)
    target, before = world.characters.get(key), last if last.get("target") == key else {}
    fire = _ask_fire(scene, weapon, last.get("fire"))
    autofire, deadly = fire == "auto", _ask_deadly_aim(scene, weapon) if fire == "single" else 0
    # An astral being is not held by a map.
    if target and positions.place_of(world, mount or actor) and not actor.plane:
        band, shelter = _by_the_map(scene, mount or actor, target, weapon)
    else:
        band = _ask_range(scene, target, weapon, before)
        shelter = _ask_shelter(scene, target, weapon, before) if target else Shelter(Grade.FULL, key=key)
    aimable = weapon.ranged and shelter.grade.bonus > 0
    stance = shooting.ask_stance(scene, autofire=autofire, aim_at=key if aimable else "")
    crowded, pressed = company(world, mount or actor, target) if target and weapon.ranged else (False, False)
    with ask.folded("More modifiers"):
        sight = Sight(
            crowded=weapon.ranged and _ask_fact(scene, "melee", "The target is in melee with an ally", crowded),
            pressed=weapon.ranged
            and _ask_fact(scene, "pressed", "Another watchful enemy is within 5 ft", pressed),
            unseen=ask.switch("unseen", "The attacker cannot see the target"),
            lurking=ask.switch("lurking", "The target cannot see the attacker", actor.hidden),
            flanked=hunts_in_a_pack(world, actor, weapon)
            and ask.switch("pack", "A packmate is beside them", True),
        )
        given = rolling.ask_circumstances(scene, [actor])
        spares = not (weapon.ranged or shelter.blocks) and ask.switch("spare", "Knock out instead of killing")
    if target and shelter.blocks:
        ask.note(f"{target.name} is behind full cover, so the attack is on the cover.")
    return Shot(key, weapon, band, autofire, shelter, stance, sight, given, spares, fire == "burst", deadly)


def _ask_fire(scene: Scene, weapon: Weapon, before: str | None) -> str:
    settings, options = scene.world.settings, {"single": "One shot"}
    if weapon.burst:
        options["burst"] = f"Burst: +1 die, harder by {settings.burst_penalty}"
    if weapon.autofire:
        options["auto"] = f"Autofire: +{settings.autofire_dice} dice"
    rounds = settings.burst_rounds if before == "burst" else settings.autofire_rounds
    usual = before if arms.is_loaded(scene.actor, weapon, rounds) else None
    return scene.ask.one("fire", "Fire", options, usual) if len(options) > 1 else "single"


def _ask_deadly_aim(scene: Scene, weapon: Weapon) -> int:
    own = stats.of(scene.world, scene.actor)
    if not (own.ranks[DEADLY_AIM] and weapon.ranged and weapon.group != arms.SPELL):
        return 0
    most = max(0, min(own.proficiency, arms.attack_terms(own, weapon, USUAL).bonus.value - own.proficiency))
    if held := scene.actor.effect(DEADLY_AIM):
        return min(most, held.level)
    options = {"0": "No"} | {str(step): f"Harder by {step}, +{2 * step} damage" for step in range(1, most + 1)}
    return int(scene.ask.one("deadly", "Deadly Aim", options))


def hunts_in_a_pack(world: World, who: Character, weapon: Weapon) -> bool:
    """Whether anyone who stands with them lends advantage to those beside them."""
    if weapon.ranged:
        return False
    friends = (each for each in world.characters.values() if each.id != who.id and each.stands_with(who))
    return any(not stats.is_out(each) and stats.of(world, each).value("pack") > 0 for each in friends)


def company(world: World, shooter: Character, target: Character) -> tuple[bool, bool]:
    """On a map: whether the target is in melee with an ally, and whether another enemy is at the shooter."""
    if not positions.place_of(world, shooter) or shooter.plane:
        return False, False
    others = [
        each for key, each in world.characters.items() if key not in (shooter.id, target.id) and not each.hidden
    ]

    def beside(who: Character) -> bool:
        foes = (each for each in others if each.opposes(who) and positions.in_reach(world, who, each))
        return any(not each.plane and able(world, each) for each in foes)

    return beside(target), beside(shooter)


def _ask_fact(scene: Scene, name: str, label: str, mapped: bool) -> bool:
    if not scene.world.map:
        return scene.ask.switch(name, label)
    scene.ask.note(f"{label}." * mapped)
    return (
        map_forms.decided(scene.ask, name, label, {"on": "Yes", "no": "No"}, "on" if mapped else "no") == "on"
    )


def _by_the_map(scene: Scene, shooter: Character, target: Character, weapon: Weapon) -> tuple[str, Shelter]:
    world = scene.world
    if not weapon.ranged:
        further = max(0, stats.of(world, shooter).species.reach - distance.FEET[CLOSE]) * distance.FOOT
        map_forms.check_reach(scene, shooter, target, further)
        return NORMAL if further and not positions.in_reach(world, shooter, target) else CLOSE, IN_THE_OPEN
    line = map_forms.sighted(scene, shooter, target)
    assert line
    band = distance.ask_band(scene, line, weapon, _ranges(weapon))
    behind = map_forms.decided(
        scene.ask, "cover", "Cover", distance.COVERS, distance.cover_on(world, line, target)
    )
    shelter = Shelter.of(world, target, behind)
    map_forms.tell(scene, line, band, f"{shelter.grade.label} cover")
    return band, shelter


def _ranges(weapon: Weapon) -> dict[str, str]:
    options = {CLOSE: "Within 5 ft", NORMAL: f"Up to {weapon.normal_range:,} ft"}
    if weapon.long_range > weapon.normal_range:
        options[LONG] = f"Up to {weapon.long_range:,} ft"
    return options


def _ask_range(scene: Scene, target: Character | None, weapon: Weapon, before: Values) -> str:
    if not weapon.ranged:
        reach = stats.of(scene.world, scene.actor).species.reach
        with scene.ask.folded("More modifiers"):
            return NORMAL if reach > 5 and scene.ask.switch("reach", f"From {reach} ft away") else CLOSE
    options = _ranges(weapon)
    same = before.get("weapon") == weapon.key and before.get("range") in options
    usual = before["range"] if same else distance.opening_band(weapon, scene.actor, target)
    return scene.ask.one("range", "Range", options, usual)


def _ask_shelter(scene: Scene, target: Character, weapon: Weapon, before: Values) -> Shelter:
    """In melee, the attacker has usually come round the cover."""
    ask, world = scene.ask, scene.world
    if not (weapon.ranged or cover.behind(world, target)):
        return IN_THE_OPEN
    known = {**ground_between(scene.actor, target), **before}.get("cover", "")
    usual = distance.cover_of(world, target, known) if weapon.ranged else "none"
    shelter = Shelter.of(world, target, ask.one("cover", "Cover", distance.COVERS, usual))
    # What is on the table is the GM's to say, so cover that a player names holds for this attack.
    if not (shelter.is_new and ask.switch("stays", "They stay behind it for later attacks", scene.seat.gm)):
        return shelter
    new = cover.made_of(world.settings, cover.ask_material(ask, world.settings, soft=False), shelter.grade)
    return shelter._replace(new=replace(new, secret=target.hidden))
