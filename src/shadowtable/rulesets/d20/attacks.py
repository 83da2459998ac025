"""An attack on one target: a character, or a piece of cover."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.engine.model.world import Values
from shadowtable.errors import IllegalError
from shadowtable.rulesets.d20 import arms, checks, cover, modifiers, shooting, stats
from shadowtable.rulesets.d20.checks import Check
from shadowtable.rulesets.d20.combat import Grade
from shadowtable.rulesets.d20.rows import Weapon
from shadowtable.rulesets.d20.shots import Shelter, Shot
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ADVANTAGE, DISADVANTAGE

CLOSE, NORMAL, LONG = "close", "normal", "long"
_COVERS = {
    **{grade.value: grade.label.capitalize() for grade in Grade},
    "none": "None",
    **{f"soft-{grade}": f"Soft {grade.label}" for grade in Grade if grade is not Grade.NONE},
}

action = Actions()


@modifiers.lasting
def weapons_and_bolts(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, who) if not each.radius]


@modifiers.lasting
def direct_weapons(world: World, who: Character) -> list[Weapon]:
    return [each for each in weapons_and_bolts(world, who) if each.group != arms.SPELL]


def latest(world: World, who: Character) -> Values:
    turn = world.turn(who)
    return turn.last if turn else {}


@action("attack", "Attack", group="Fight", offered=direct_weapons, topic="attacks")
def attack(scene: Scene) -> None:
    world, actor, target = scene.world, scene.actor, ask_target(scene)
    # A saved game can hold a waiting bolt that was declared as an attack.
    among = (weapons_and_bolts if scene.paid else direct_weapons)(world, actor)
    strike(scene, target, arms.ask_weapon(scene, among, latest(world, actor).get("weapon")))


def strike(scene: Scene, key: str, weapon: Weapon) -> None:
    """The rest of the form, and the attack itself. `key` is a character's or a piece of cover's."""
    ask, world, actor, last = scene.ask, scene.world, scene.actor, latest(scene.world, scene.actor)
    target = world.characters.get(key)
    name = target.name if target else world.covers[key].name
    fire = {"single": "One shot", "auto": f"Autofire: +{world.settings.autofire_dice} dice"}
    usual = last.get("fire") if arms.is_loaded(actor, weapon, world.settings.autofire_rounds) else None
    autofire = weapon.autofire and ask.one("fire", "Fire", fire, usual) == "auto"
    distance = _ask_range(scene, weapon, last if last.get("target") == key else {})
    shelter = _ask_shelter(scene, target, weapon) if target else Shelter(Grade.FULL, key=key)
    victim = None if shelter.blocks else target
    aimable = weapon.ranged and victim is not None and shelter.grade.bonus > 0
    stance = shooting.ask_stance(scene, autofire=autofire, aim_at=key if aimable else "")
    check = _check(scene, weapon, victim, distance, unseen=shelter.soft and shelter.grade is Grade.FULL)
    if shelter.soft and world.settings.soft_cover_hampers:
        check = check.hindered(
            "Soft cover" * bool((shelter.grade.aimed if stance.aims else shelter.grade).bonus)
        )
    if autofire:
        check = shooting.with_recoil(world, check, braced=stance.braced)
    with ask.folded("More modifiers"):
        spares = (
            not weapon.ranged and victim is not None and ask.switch("spare", "Knock out instead of killing")
        )
    shot = Shot(
        world=world,
        check=check,
        weapon=weapon,
        target=target,
        shelter=shelter,
        autofire=autofire,
        aimed=stance.aims,
        close=distance == CLOSE,
        spares=spares,
    )
    shot.show(scene)
    _check_hands(scene, weapon)
    if target and not victim:
        ask.note(f"{target.name} is behind full cover, so the attack is on the cover.")
        name = f"{target.name}'s cover"

    verb = "fires a burst at" if autofire else "shoots" if weapon.ranged else "strikes"
    again = {"target": key, "weapon": weapon.key, "range": distance, "fire": "auto" if autofire else "single"}
    scene.declare(
        f"{actor.name} casts {weapon.name} at {name}"
        if weapon.group == arms.SPELL
        else f"{actor.name} {verb} {name} ({weapon.name})",
        shooting.attacking(weapon, plain=not autofire),
        *stance.costs,
        arms.ammunition(weapon, world.settings.autofire_rounds if autofire else 1),
        lambda scene: scene.change_turn(actor, last=again),
        about=[target],
        felt=bool(target and not target.hidden),
        audience=EVERYONE if target else cover.audience_of(world, key),
    )
    shot.play(scene)


def ask_target(scene: Scene) -> str:
    """Foes who are standing come first, and cover last."""
    actor, seat = scene.actor, scene.seat
    others = [each for each in scene.others() if not each.dead and (not each.hidden or seat.sees(each))]
    fallen = {each.id for each in others if stats.is_out(each)}
    others.sort(key=lambda each: (each.npc == actor.npc, each.id in fallen))
    things = cover.known(scene.world, seat)
    options = {each.id: each.name for each in others} | {
        key: each.name for key, each in things.items() if not each.soft
    }
    if not options:
        raise IllegalError("There is nobody to attack.")
    before = latest(scene.world, actor).get("target")
    return scene.ask.aimed("target", "Target", options, None if before in fallen else before)


def _ask_range(scene: Scene, weapon: Weapon, last: Values) -> str:
    if not weapon.ranged:
        reach = stats.of(scene.world, scene.actor).species.reach
        with scene.ask.folded("More modifiers"):
            return NORMAL if reach > 5 and scene.ask.switch("reach", f"From {reach} ft away") else CLOSE
    options = {CLOSE: "Within 5 ft", NORMAL: f"Up to {weapon.normal_range:,} ft"}
    if weapon.long_range > weapon.normal_range:
        options[LONG] = f"Up to {weapon.long_range:,} ft"
    same = last.get("weapon") == weapon.key and last.get("range") in options
    return scene.ask.one("range", "Range", options, last["range"] if same else NORMAL)


def cover_choice(world: World, target: Character, weapon: Weapon) -> str:
    """The cover that the target has taken. In melee, the attacker has usually come round it."""
    taken = cover.behind(world, target) if weapon.ranged else None
    return f"{'soft-' if taken.soft else ''}{cover.grade(world.settings, taken)}" if taken else "none"


def _ask_shelter(scene: Scene, target: Character, weapon: Weapon) -> Shelter:
    settings, taken = scene.world.settings, cover.behind(scene.world, target)
    if not weapon.ranged and taken is None:
        return Shelter()
    chosen = scene.ask.one("cover", "Cover", _COVERS, cover_choice(scene.world, target, weapon))
    grade, soft = Grade(chosen.removeprefix("soft-")), chosen.startswith("soft-")
    if soft or grade is Grade.NONE:
        return Shelter(grade, soft)
    if taken and not taken.soft:
        return Shelter(grade, key=target.cover)
    # What is on the table is the GM's to say, so cover that a player names holds for this attack.
    if not scene.ask.switch("stays", "They stay behind it for later attacks", scene.seat.gm):
        return Shelter(grade)
    new = cover.made_of(settings, cover.ask_material(scene.ask, settings, soft=False), grade)
    return Shelter(grade, new=replace(new, secret=target.hidden))


def _check(scene: Scene, weapon: Weapon, victim: Character | None, distance: str, *, unseen: bool) -> Check:
    ask, world = scene.ask, scene.world
    with ask.folded("More modifiers"):
        crowded = weapon.ranged and ask.switch("melee", "The target is in melee with an ally")
        pressed = weapon.ranged and ask.switch("pressed", "Another watchful enemy is within 5 ft")
        unseen = ask.switch("unseen", "The attacker cannot see the target") or unseen
        lurking = ask.switch("lurking", "The target cannot see the attacker", scene.actor.hidden)
    check = arms.attack_check(world, scene.actor, weapon, checks.ask_circumstances(scene, [scene.actor]))
    watchful = victim is not None and not (
        lurking or stats.incapacitated(world, victim) or victim.effect("blinded")
    )
    check = check.helped("Unseen attacker" * lurking).hindered(
        "Long range" * (distance == LONG),
        "Enemy within 5 ft" * (pressed or (weapon.ranged and distance == CLOSE and watchful)),
        "Firing into melee" * crowded,
        "Unseen target" * unseen,
    )
    return _against(world, check, victim, distance, watchful=watchful) if victim else check


def _against(world: World, check: Check, victim: Character, distance: str, *, watchful: bool) -> Check:
    """With what the victim's own state does to attacks on them."""
    seen = ["seen"] if watchful and not check.who.effect("invisible") else []
    found = modifiers.sources(world, victim, ("attacked", "close" if distance == CLOSE else "far", *seen))
    if not found:
        return check
    helps, hinders = (
        tuple(replace(part, label=f"Target: {part.label}") for part in modifiers.reasons(found, channel))
        for channel in (ADVANTAGE, DISADVANTAGE)
    )
    return replace(
        check,
        bonus=check.bonus.including(modifiers.bonuses(found)),
        helps=check.helps + helps,
        hinders=check.hinders + hinders,
    )


def _check_hands(scene: Scene, weapon: Weapon) -> None:
    if not arms.can_wield(scene.world, scene.actor, weapon):
        scene.disallow(f"The {weapon.name.lower()} takes both hands. Put the shield away first.")
